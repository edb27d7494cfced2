//! The static semantics of the Core language (chapter 4).

mod application;
mod coverage;
mod dec;
mod exp;
mod expansiveness;
mod host;
mod overloading;
mod pat;
mod pending;
mod ty;
mod type_dec;
mod value_dec;

pub use coverage::Construct;
pub use host::Host;
pub use overloading::Overloads;
pub use pending::Pending;

use super::Elaborator;
use super::types::Tys;
use crate::core::{Label, Ty, TyKind};
use crate::source::Span;

/// The type that a phrase must have, and why. Carrying it inwards puts each error on the smallest
/// phrase that is wrong.
#[derive(Clone, Copy)]
pub struct Expect {
    pub ty: Ty,
    pub reason: Reason,
    /// The other phrase that the reason is about.
    pub source: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    None,
    Annotation,
    Argument,
    Operand,
    Condition,
    Connective,
    Raised,
    Caught,
    Handled,
    Branch,
    Rule,
    Element,
    Pattern,
    Subject,
    EarlierPattern,
}

impl Expect {
    fn because(ty: Ty, reason: Reason, source: Span) -> Self {
        Expect { ty, reason, source }
    }

    /// The same reason, for a part of the phrase.
    fn with(self, ty: Ty) -> Self {
        Expect { ty, ..self }
    }
}

impl From<Ty> for Expect {
    fn from(ty: Ty) -> Self {
        Expect::because(ty, Reason::None, Span::default())
    }
}

impl Elaborator<'_> {
    /// Requires the phrase at `span`, of type `found`, to be as expected. Says whether it is.
    fn agree(&mut self, expect: Expect, found: Ty, span: Span) -> bool {
        let outcome = self.types.unify(expect.ty, found);
        outcome
            .map_err(|mismatch| self.mismatch(expect, found, span, &mismatch))
            .is_ok()
    }

    /// What the siblings of the phrase at `first` must be, given what was expected of that one.
    /// Call it before elaborating the phrase: if nothing is expected yet, the phrase is the reason.
    fn following(&mut self, expect: Expect, reason: Reason, first: Span) -> Expect {
        match self.types.kind(expect.ty) {
            TyKind::Unknown(_) => Expect::because(expect.ty, reason, first),
            _ => expect,
        }
    }

    /// The type of each of a record's fields, and the type of the record if it is still to be
    /// compared with the expected one.
    fn field_types(
        &mut self,
        expect: Expect,
        labels: impl Iterator<Item = Label> + Clone,
    ) -> (Tys, Option<Ty>) {
        let record = self.types.head(expect.ty);
        let count = self.types.fields(record).len();
        let known: Option<Tys> = labels
            .clone()
            .map(|l| self.types.field(record, l))
            .collect();
        if let Some(known) = known.filter(|known| count > 0 && known.len() == count) {
            return (known, None);
        }
        let fresh: Tys = labels.clone().map(|_| self.types.unknown()).collect();
        let whole = self.types.record(labels.zip(fresh.iter().copied()));
        (fresh, Some(whole))
    }

    /// The same for a list: what its elements must be, and its type if that is still to be compared.
    fn element_type(&mut self, expect: Expect) -> (Expect, Option<Ty>) {
        if let Some(known) = self.types.argument_of(expect.ty, self.builtins.list) {
            return (expect.with(known), None);
        }
        let fresh = self.types.unknown();
        (
            fresh.into(),
            Some(self.types.apply(self.builtins.list, &[fresh])),
        )
    }
}
