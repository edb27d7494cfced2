//! Errors and warnings that the value restriction (4.7) gives rise to.

use super::show::Printer;
use crate::diagnostic::Diagnostic;
use crate::elaborate::Elaborator;
use crate::elaborate::env::ValueId;
use crate::source::Span;
use crate::syntax::ast::Ident;

impl Elaborator<'_> {
    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn not_generalisable(&mut self, variable: Ident, exp: Span) {
        let message = format!(
            "`{}` cannot stand for any type here",
            &self.syntax.names[variable.name]
        );
        self.report(
            Diagnostic::error(variable.span, message)
                .with_secondary(exp, "this computes something, so it has only one type")
                .with_help(
                    "if it is a function, give it a parameter: \
                 `fun f x = ... x` (the value restriction)",
                ),
        );
    }

    /// Says so if a phrase at one of `spans` is a variable that might have been polymorphic.
    pub(super) fn blame_value_restriction(
        &mut self,
        error: Diagnostic,
        spans: [Span; 2],
    ) -> Diagnostic {
        let restricted = |span: Span| {
            let value = self.value_at(span)?;
            self.cx
                .pending
                .monomorphic
                .iter()
                .find(|entry| entry.0 == value)
                .map(|entry| (span, entry.1))
        };
        let Some((name, place)) = spans.into_iter().find_map(restricted) else {
            return error;
        };
        let name = self.syntax.sources.text(name);
        error
            .with_secondary(place, "this has only one type")
            .with_note(format!(
                "`{name}` is not polymorphic, because its definition computes something \
             (the value restriction), so its first use fixed its type"
            ))
    }

    /// The value at `span` is left with an unknown in its type.
    pub(in crate::elaborate) fn undetermined(&mut self, value: ValueId, span: Span) {
        if self.has_enough_warnings() {
            return;
        }
        let mut printer = Printer::for_declarations();
        printer.naming = self.naming();
        let ty = self.print(&mut printer, self.values[value].scheme.ty);
        self.report(
            Diagnostic::warning(
                span,
                "this is not polymorphic, and nothing here decides its type",
            )
            .with_label(format!("this has type `{ty}`"))
            .with_note(
                "a definition that computes something has only one type (the value restriction)",
            )
            .with_help("add a type annotation or, if it is a function, give it a parameter"),
        );
    }
}
