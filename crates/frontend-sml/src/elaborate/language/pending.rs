//! What a phrase leaves for its context to settle (4.11, appendix E).
//!
//! Overloading is settled at the end of each run of Core declarations at the level of structures,
//! which is the largest context that the Definition allows. Flexible records are settled at the end
//! of each functor body and top-level declaration.

use super::coverage::Match;
use super::overloading::Overloaded;
use crate::core::{Label, Ty};
use crate::elaborate::Elaborator;
use crate::elaborate::env::{Binding, Meaning, Space, ValueId};
use crate::elaborate::types::{Shape, Time};
use crate::source::Span;

#[derive(Default)]
pub struct Pending {
    pub(super) overloaded: Vec<Overloaded>,
    /// Matches wait for the values of their constants.
    pub(super) matches: Vec<Match>,
    records: Vec<(Ty, Shape, Span)>,
    /// The values that the value restriction has kept from being polymorphic.
    pub monomorphic: Vec<(ValueId, Span)>,
}

/// The start of a context.
#[derive(Clone, Copy)]
pub struct Region {
    overloaded: usize,
    matches: usize,
    records: usize,
    open_records: usize,
    monomorphic: usize,
    errors: usize,
}

impl Elaborator<'_> {
    /// A record type with at least these fields, for the phrase at `span`.
    pub(super) fn flexible(&mut self, fields: Vec<(Label, Ty)>, span: Span) -> Ty {
        let (ty, shape) = self.types.flexible_record(fields);
        self.cx.pending.records.push((ty, shape, span));
        if let Some(earlier) = self.earlier_type(span, ty) {
            self.types.complete_like(ty, earlier);
        }
        ty
    }

    pub(super) fn note_monomorphic(&mut self, values: &[ValueId], since: Time, span: Span) {
        for &value in values {
            if self
                .types
                .has_free_unknown(self.values[value].scheme.ty, since)
            {
                self.cx.pending.monomorphic.push((value, span));
            }
        }
    }

    pub(in crate::elaborate) fn region(&self) -> Region {
        let pending = &self.cx.pending;
        Region {
            overloaded: pending.overloaded.len(),
            matches: pending.matches.len(),
            records: pending.records.len(),
            open_records: self.types.open_records(),
            monomorphic: pending.monomorphic.len(),
            errors: self.errors,
        }
    }

    #[inline(never)]
    pub(in crate::elaborate) fn settle_overloading(&mut self, region: Region) {
        for overloaded in self.cx.pending.overloaded.split_off(region.overloaded) {
            self.resolve(overloaded);
        }
        for pending in self.cx.pending.matches.split_off(region.matches) {
            // Faulty patterns have become wildcards, which would make for false warnings.
            if self.errors == 0 {
                self.check_coverage(&pending);
            }
        }
    }

    /// Rules 87 to 89 allow no free type variable at the top level. A later use may still decide it.
    pub(in crate::elaborate) fn warn_of_undetermined(&mut self, region: Region) {
        for index in region.monomorphic..self.cx.pending.monomorphic.len() {
            let (value, span) = self.cx.pending.monomorphic[index];
            let Meaning::Var(var) = self.values[value].meaning else {
                continue;
            };
            let visible = self
                .cx
                .scope
                .peek((Space::Value, self.terms.vars[var].name));
            if self.errors == 0
                && visible == Some(Binding::Value(value))
                && self.types.has_free_unknown(self.values[value].scheme.ty, 0)
            {
                self.undetermined(value, span);
            }
        }
    }

    #[inline(never)]
    pub(in crate::elaborate) fn settle_records(&mut self, region: Region) {
        self.types.complete_records(region.open_records);
        let is_sound = self.errors == region.errors;
        for (ty, shape, span) in self.cx.pending.records.split_off(region.records) {
            if is_sound && self.types.abandon_if_open(shape) {
                self.unresolved_record(ty, span);
            }
        }
    }
}
