//! Which expressions may be polymorphic (4.7).

use crate::core::ConKind;
use crate::elaborate::Elaborator;
use crate::elaborate::env::{Binding, Meaning, Space, Status};
use crate::syntax::ast::{self, ExpId, LongIdent};

impl Elaborator<'_> {
    /// Whether an expression is non-expansive.
    pub(super) fn is_value(&self, id: ExpId) -> bool {
        use ast::Exp as E;
        let ast = &self.cx.origin.ast;
        match &ast[id].kind {
            E::Literal(_)
            | E::Var(_)
            | E::Selector(_)
            | E::Fn(_)
            | E::Prim { .. }
            | E::Import { .. } => true,
            E::Record(fields) => fields.iter().all(|field| self.is_value(field.value)),
            E::Tuple(items) | E::List(items) => items.iter().all(|&item| self.is_value(item)),
            &E::Typed(inner, _) => self.is_value(inner),
            E::Apply(function, arguments) => {
                let mut function = *function;
                while let E::Typed(inner, _) = ast[function].kind {
                    function = inner;
                }
                matches!((&ast[function].kind, &arguments[..]), (E::Var(name), &[argument])
                    if self.only_builds(name) && self.is_value(argument))
            }
            E::Infix(chain) => {
                chain
                    .operators
                    .iter()
                    .all(|&operator| self.only_builds(&operator.into()))
                    && chain.operands.iter().all(|&operand| self.is_value(operand))
            }
            _ => false,
        }
    }

    /// Whether `name` is an exception, or a constructor other than `ref`.
    fn only_builds(&self, name: &LongIdent) -> bool {
        let Some(Binding::Value(value)) =
            self.peek_long(Space::Value, &name.qualifiers, name.last.name)
        else {
            return false;
        };
        let value = &self.values[value];
        let Meaning::Con(con) = value.meaning else {
            return false;
        };
        value.status != Status::Variable && self.terms.cons[con].kind != ConKind::Ref
    }
}
