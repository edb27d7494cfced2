//! The wording of syntax errors that many phrases share. These functions stay out of line, so that
//! the frames of the recursive ones stay small.

use super::super::MAX_ERRORS;
use super::*;

const JOIN_CONDITIONS: &str = "`and` joins declarations; conditions are joined with `andalso`";

impl Parser<'_> {
    /// Reports an error after which parsing can go on.
    #[cold]
    pub(super) fn report(&mut self, error: Diagnostic) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(error);
        }
    }

    #[cold]
    pub(super) fn fail<T>(&mut self, error: Diagnostic) -> Parsed<T> {
        self.report(error);
        Err(Failed)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn refuse(&mut self, span: Span, message: &str, help: &str) -> Failed {
        self.report(Diagnostic::error(span, message).with_help(help));
        Failed
    }

    #[cold]
    #[inline(never)]
    pub(super) fn too_deep(&mut self, span: Span) -> Failed {
        let message = format!("this is nested more than {} levels deep", self.max_nesting);
        self.refuse(
            span,
            &message,
            "give some of the inner parts names of their own",
        )
    }

    /// Reports that the next token is not `wanted`, which is a phrase such as "a pattern".
    #[cold]
    #[inline(never)]
    pub(super) fn expected(&mut self, wanted: &str) -> Failed {
        let help = self.advice_on_stray_token();
        self.mismatch(wanted, None, help)
    }

    /// Reports that the next token is not `kind`.
    #[cold]
    #[inline(never)]
    pub(super) fn missing(&mut self, kind: Kind, opening: Option<Span>) -> Failed {
        use Kind::*;
        let help = match (kind, self.peek()) {
            (FatArrow, Equals) => Some(
                "a rule is `pattern => expression`; if this is the next clause of a function, \
                 put parentheses around the `case`, `fn` or `handle` before it",
            ),
            (FatArrow, Arrow) => Some("a rule is `pattern => expression`"),
            (Equals, FatArrow | Arrow) => Some("a binding has `=`; only a rule has `=>`"),
            (Then | RightParen, And) => Some(JOIN_CONDITIONS),
            (Else, Then) => Some("a further condition is written `else if`"),
            (Else, _) => Some("every `if` has an `else`; write `else ()` to do nothing"),
            (Of, With) => Some("write `case expression of pattern => ...`"),
            (RightBracket, Semicolon) => Some("commas separate the elements of a list"),
            (In | End, _) if let Some(advice) = self.advice_after_type_dec() => Some(advice),
            (In, Alphanumeric) => {
                Some("a declaration starts with a keyword such as `val` or `fun`")
            }
            _ => None,
        };
        let wanted = format!("`{}`", kind.reserved().unwrap_or_default());
        self.mismatch(&wanted, opening, help)
    }

    fn advice_on_stray_token(&self) -> Option<&'static str> {
        use Kind::*;
        let previous = self.next.checked_sub(1).map(|at| self.tokens[at].kind);
        let is_indented = self.column(self.next) > 0;
        Some(match (previous?, self.peek()) {
            (Comma, RightParen | RightBracket | RightBrace) => "remove the comma before this",
            (Semicolon, RightParen | End) => "`;` separates expressions: remove the last one",
            (Of | Fn | Handle | Equals, Bar) => "`|` separates alternatives: remove the first one",
            (Fun, Rec) => "`fun` is always recursive: remove `rec`",
            (Hash, LeftBracket) => "SML '97 has no vector literals: write `Vector.fromList [...]`",
            (_, TyVar) if self.text(self.here())[1..].ends_with(b"'") => {
                "a character is written `#\"a\"`, and a string `\"abc\"`"
            }
            (_, Withtype) => "in SML '97, `withtype` follows only a `datatype` declaration",
            (Equals | LeftParen, Fun) if matches!(self.token(2).kind, FatArrow | Arrow) => {
                "a function without a name is written `fn x => ...`"
            }
            (Equals | FatArrow | Then | Else | In | Semicolon, Val | Fun) if is_indented => {
                "declarations inside an expression are written `let val x = ... in ... end`"
            }
            _ => return self.advice_after_type_dec(),
        })
    }

    /// For a token that tries to continue the declaration of a type that has just ended.
    fn advice_after_type_dec(&self) -> Option<&'static str> {
        let (_, dec) = self.ast.decs.last()?;
        Some(match (&dec.kind, self.peek()) {
            _ if (dec.span.file, dec.span.end) != (self.file, self.previous().end) => return None,
            (Dec::Type(_), Kind::Bar | Kind::Of) => {
                "a type with constructors is declared with `datatype`"
            }
            (Dec::Datatype { .. }, Kind::Comma | Kind::Star | Kind::LeftParen) => {
                "write it as in `datatype t = A | B of int * string`"
            }
            _ => return None,
        })
    }

    /// Adds to the last error, if it is in the head of a binding that began at token `first` and
    /// may have been meant as a condition.
    #[cold]
    #[inline(never)]
    pub(super) fn blame_and(&mut self, first: usize) {
        let in_head = self.tokens[first..self.next]
            .iter()
            .all(|token| token.kind != Kind::Equals);
        if in_head
            && self.tokens[first - 1].kind == Kind::And
            && !self.starts_line(first - 1)
            && let Some(error) = self.errors.last_mut()
        {
            error.help = Some(JOIN_CONDITIONS.into());
        }
    }

    fn mismatch(&mut self, wanted: &str, opening: Option<Span>, help: Option<&str>) -> Failed {
        let text = String::from_utf8_lossy(self.text(self.here()));
        let found = match self.peek() {
            Kind::Invalid => return Failed,
            Kind::EndOfFile if self.tokens[self.next.saturating_sub(1)].kind == Kind::Invalid => {
                return Failed;
            }
            Kind::EndOfFile => "the end of the file".to_owned(),
            Kind::String => "a string".to_owned(),
            kind if kind.reserved().is_some() && text.starts_with(char::is_alphabetic) => {
                format!("the keyword `{text}`")
            }
            _ => format!("`{text:.40}`"),
        };
        let mut error = Diagnostic::error(self.here(), format!("expected {wanted}, found {found}"));
        if let Some(opening) = opening {
            let opener = String::from_utf8_lossy(self.text(opening));
            error = error.with_secondary(opening, format!("this `{opener}` needs {wanted}"));
        } else if self.next > 0 && self.starts_line(self.next) {
            let last = self.previous();
            error = error.with_secondary(last, format!("{wanted} should follow this"));
        }
        error.help = help.map(str::to_owned);
        self.report(error);
        Failed
    }
}
