//! What the check of a functor's body decides for all its applications.
//!
//! The body is elaborated again with the argument's own types, which may tell it more than the
//! parameter's did, or less: `type 'a t = unit` forgets that a `real t` has to do with reals.

use rustc_hash::FxHashMap;

use crate::core::Ty;
use crate::elaborate::Elaborator;
use crate::elaborate::types::Equality;
use crate::source::Span;

#[derive(Default)]
pub struct Precedents {
    /// Whether each datatype admitted equality.
    equalities: FxHashMap<Span, Equality>,
    /// The type of each overloaded constant or operand, and of each flexible record.
    types: FxHashMap<Span, Ty>,
}

impl Elaborator<'_> {
    /// In a replay, the type that the phrase at `span` was found to have. Now it has type `ty`.
    pub(in crate::elaborate) fn earlier_type(&mut self, span: Span, ty: Ty) -> Option<Ty> {
        if self.cx.replaying {
            return Some(self.types.head(*self.precedents.types.get(&span)?));
        }
        if self.cx.scope.is_capturing() {
            self.precedents.types.insert(span, ty);
        }
        None
    }

    /// What the datatype declared at `span` first admitted. Now it would admit `equality`.
    pub(in crate::elaborate) fn first_equality(
        &mut self,
        span: Span,
        equality: Equality,
    ) -> Equality {
        *self.precedents.equalities.entry(span).or_insert(equality)
    }
}
