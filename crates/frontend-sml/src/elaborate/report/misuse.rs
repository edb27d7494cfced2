//! Errors about a phrase that is used as something it is not.

use super::counted;
use crate::core::{Scalar, Ty, TyKind, TyVar};
use crate::diagnostic::Diagnostic;
use crate::elaborate::Elaborator;
use crate::source::Span;
use crate::syntax::ast::{ExpId, Ident, LongIdent};

impl Elaborator<'_> {
    /// `function` has had the arguments `given`, which leaves a `ty`, and is given `extra`.
    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn not_a_function(
        &mut self,
        function: ExpId,
        given: &[ExpId],
        ty: Ty,
        extra: ExpId,
    ) {
        self.complain(|this| {
            let ast = this.ast();
            if let TyKind::Unknown(index) = *this.types.kind(ty)
                && this.types.variables[TyVar::from_u32(index)].equality
            {
                let span = ast[function]
                    .span
                    .to(ast[given.last().copied().unwrap_or(function)].span);
                return Diagnostic::error(span, "functions cannot be compared with `=`")
                    .with_label("this is compared elsewhere, and applied here");
            }
            let (head, extra, ty) = (ast[function].span, ast[extra].span, this.show(ty));
            let name = this.quote(head).unwrap_or_else(|| "this".into());
            let error = match given.last() {
                None => Diagnostic::error(head, format!("{name} is not a function"))
                    .with_label(format!("this has type `{ty}`"))
                    .with_secondary(extra, "but it is applied to this"),
                Some(&last) => {
                    Diagnostic::error(extra, format!("{name} is given too many arguments"))
                        .with_label("one too many")
                        .with_secondary(
                            head.to(ast[last].span),
                            format!("this is already of type `{ty}`"),
                        )
                }
            };
            let line = |at| this.syntax.sources.line_at(head.file, at);
            let before = given.last().map_or(head, |&last| ast[last].span);
            error.with_help(if line(before.end) < line(extra.start) {
                "if the next line is a separate step, put `;` between them"
            } else {
                "an operator, a comma or a pair of parentheses may be missing"
            })
        });
    }

    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn not_an_operator(&mut self, name: Ident, ty: Ty) {
        self.complain(|this| {
            let ty = this.show(ty);
            let message = format!(
                "`{}` is infix, but does not take a pair",
                &this.syntax.names[name.name]
            );
            Diagnostic::error(name.span, message).with_label(format!("this has type `{ty}`"))
        });
    }

    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn not_a_constructor(&mut self, name: &LongIdent) {
        let message = format!(
            "`{}` is not a constructor",
            self.syntax.sources.text(name.span())
        );
        let note = "a pattern is made of constructors, constants and new variables; \
                    it cannot call a function or compare with a value";
        self.report(Diagnostic::error(name.span(), message).with_note(note));
    }

    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn wrong_constructor_use(
        &mut self,
        name: &LongIdent,
        ty: Ty,
        is_applied: bool,
    ) {
        self.complain(|this| {
            let label = format!("this has type `{}`", this.show(ty));
            let text = this.syntax.sources.text(name.span());
            let error = if is_applied {
                Diagnostic::error(
                    name.span(),
                    format!("the constructor `{text}` takes no argument"),
                )
            } else {
                Diagnostic::error(
                    name.span(),
                    format!("the constructor `{text}` needs an argument"),
                )
                .with_help(format!("write `({text} _)` to match any"))
            };
            error.with_label(label)
        });
    }

    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn wrong_arity(
        &mut self,
        name: &LongIdent,
        arity: usize,
        given: usize,
        span: Span,
    ) {
        let text = self.syntax.sources.text(name.span());
        let message = format!("the type `{text}` takes {}", counted(arity, "argument"));
        let error = Diagnostic::error(span, message)
            .with_label(format!("it is given {}", counted(given, "argument")));
        self.report(match arity {
            1 => error.with_help(format!(
                "the argument comes first, as in `int {text}` or `(int * string) {text}`"
            )),
            2 => error.with_help(format!(
                "the arguments come first, as in `(int, string) {text}`"
            )),
            _ => error,
        });
    }

    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn unresolved_record(&mut self, ty: Ty, span: Span) {
        self.complain(|this| {
            Diagnostic::error(span, "the fields of this record are not known")
                .with_label(format!("all that is known is `{}`", this.show(ty)))
                .with_help(
                    "give the record's whole type in an annotation, \
                 or match it with a pattern without `...`",
                )
        });
    }

    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn out_of_range(
        &mut self,
        ty: Ty,
        scalar: Scalar,
        (least, greatest): (i128, i128),
        span: Span,
    ) {
        self.complain(|this| {
            let error = Diagnostic::error(
                span,
                format!("this constant does not fit in `{}`", this.show(ty)),
            );
            match scalar {
                Scalar::Real32 | Scalar::Real64 => error,
                _ if least == 0 => error.with_note(format!("the greatest is 0wx{greatest:X}")),
                _ => error
                    .with_note(format!("the range is ~{} to {greatest}", -least))
                    .with_help(
                        "`Int64.int` and `IntInf.int` are wider, \
                     and `--default-int` makes `int` one of them",
                    ),
            }
        });
    }

    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn cannot_cross(&mut self, ty: Ty, span: Span) {
        self.complain(|this| {
            let message = format!(
                "values of type `{}` cannot cross to or from the host",
                this.show(ty)
            );
            let int = this.scalar_type(Scalar::Int32);
            Diagnostic::error(span, message).with_note(format!(
                "arguments (several as a tuple) and results may be `unit`, `bool`, `{}`, \
                 `word`, `Int64.int`, `real`, `string` or `Word8Vector.vector`",
                this.show(int)
            ))
        });
    }
}
