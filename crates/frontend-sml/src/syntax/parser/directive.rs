//! Top-level `use`, which is resolved at compile time.

use super::super::fixity::Fixity;
use super::*;
use crate::symbol::Symbol;

/// A file that `use` names.
#[derive(Debug)]
pub struct Use {
    pub path: Box<str>,
    pub span: Span,
}

impl Parser<'_> {
    /// Parses `use "a"`, `use ("a")` or `app use ["a", "b"]`, possibly after `val _ =` or
    /// `val () =`, if that comes next as a whole declaration.
    pub(super) fn use_directive(&mut self) -> Option<Parsed<Vec<Use>>> {
        if self.dialect.basis || self.fixities.get(Symbol::USE) != Fixity::Nonfix {
            return None;
        }
        let start = self.next;
        let whole = self.skip_use()
            && (matches!(self.peek(), Kind::Semicolon | Kind::EndOfFile)
                || self.peek().starts_item());
        if !whole {
            self.next = start;
            return None;
        }
        let tokens = &self.tokens[start..self.next];
        let paths = tokens.iter().filter(|token| token.kind == Kind::String);
        let uses = paths.map(|&token| {
            let span = self.span_of(token);
            self.name_in_quotes(span).map(|path| Use { path, span })
        });
        Some(uses.collect())
    }

    fn skip_use(&mut self) -> bool {
        use Kind::*;
        let _ = self.eat_all(&[Val, Underscore, Equals])
            || self.eat_all(&[Val, LeftParen, RightParen, Equals]);
        match self.take_text() {
            b"use" => self.eat(String) || self.eat_all(&[LeftParen, String, RightParen]),
            b"app" | b"List.app" | b"map" | b"List.map" => {
                self.take_text() == b"use" && self.eat_all(&[LeftBracket, String]) && {
                    while self.eat_all(&[Comma, String]) {}
                    self.eat(RightBracket)
                }
            }
            _ => false,
        }
    }

    fn take_text(&mut self) -> &[u8] {
        let span = self.bump();
        self.text(span)
    }

    fn eat_all(&mut self, kinds: &[Kind]) -> bool {
        let found = (0..kinds.len()).all(|ahead| self.token(ahead).kind == kinds[ahead]);
        if found {
            self.next += kinds.len();
        }
        found
    }

    /// A program that declares a `use` of its own means that one from then on.
    pub(super) fn note_own_use(&mut self, dec: DecId) {
        let is_use = |bind: &ValBind| match &self.ast[bind.pat].kind {
            Pat::Var(name) => name.last.name == Symbol::USE,
            _ => false,
        };
        let binds = match &self.ast[dec].kind {
            Dec::Fun { functions, .. } => functions.iter().any(|f| f.name.name == Symbol::USE),
            Dec::Val {
                plain, recursive, ..
            } => plain.iter().chain(recursive).any(is_use),
            _ => false,
        };
        if binds && self.fixities.get(Symbol::USE) == Fixity::Nonfix {
            self.fixities.declare(Symbol::USE, Fixity::Bound);
        }
    }
}
