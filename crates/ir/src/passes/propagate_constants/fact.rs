//! The lattice.

use crate::{Const, Module, Terminator};
use smallvec::SmallVec;

/// What a slot may hold, from least to most.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fact {
    Nothing,
    /// Null, or what a `once` global holds before it is written. Anything may stand for it.
    Placeholder,
    Const(Const),
    /// A bit for each possible case; the last stands for all that remain.
    Cases(u64),
    Anything,
}

pub(super) fn case_bit(case: u32) -> u64 {
    1 << case.min(63)
}

impl Fact {
    pub fn of(constant: Const) -> Self {
        if matches!(constant, Const::Null(_)) {
            Self::Placeholder
        } else {
            Self::Const(constant)
        }
    }

    pub fn constant(self) -> Option<Const> {
        if let Self::Const(constant) = self {
            Some(constant)
        } else {
            None
        }
    }

    fn cases(self, module: &Module) -> Option<u64> {
        match self {
            Self::Const(constant @ (Const::Case(..) | Const::Object(_))) => {
                module.key(constant).map(|case| case_bit(case as u32))
            }
            Self::Cases(cases) => Some(cases),
            _ => None,
        }
    }

    pub fn join(self, other: Self, module: &Module) -> Self {
        match (self, other) {
            (Self::Nothing, fact)
            | (fact, Self::Nothing)
            | (Self::Placeholder, fact)
            | (fact, Self::Placeholder) => fact,
            _ if self == other => self,
            _ => self
                .cases(module)
                .zip(other.cases(module))
                .map_or(Self::Anything, |(a, b)| Self::Cases(a | b)),
        }
    }

    /// The edges of a branch or a switch that may be taken on this operand.
    pub fn edges(self, module: &Module, term: &Terminator) -> SmallVec<usize, 4> {
        match (self, term) {
            (Self::Nothing | Self::Placeholder, _) => SmallVec::new(),
            (Self::Const(constant), _) => module
                .key(constant)
                .and_then(|key| term.decide(key))
                .into_iter()
                .collect(),
            (Self::Cases(cases), Terminator::Switch { keys, .. }) => {
                let listed = keys
                    .iter()
                    .fold(0, |bits, &key| bits | case_bit(key as u32))
                    & !case_bit(63);
                let taken = (0..keys.len()).filter(|&i| cases & case_bit(keys[i] as u32) != 0);
                taken
                    .chain((cases & !listed != 0).then_some(keys.len()))
                    .collect()
            }
            _ => (0..term.edges().len()).collect(),
        }
    }
}
