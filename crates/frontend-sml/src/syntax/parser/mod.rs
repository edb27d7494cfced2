//! A recursive-descent parser: long things by loops, nested things by counted recursion.
//!
//! This file has the parser's state and its steps over tokens; each sort of phrase has its own.

mod dec;
mod directive;
mod errors;
mod exp;
mod function;
mod infix;
mod module;
mod names;
mod pat;
mod program;
mod recovery;
mod signature;
mod ty;

use super::Dialect;
use super::ast::*;
use super::fixity::Fixities;
use super::token::{Kind, Token};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};
use crate::symbol::Interner;

pub use directive::Use;
pub use program::Reader;

/// A syntax error that has been reported.
struct Failed;

type Parsed<T> = Result<T, Failed>;

struct Parser<'a> {
    file: FileId,
    bytes: &'a [u8],
    dialect: Dialect,
    tokens: &'a [Token],
    /// The index of the next token. It never passes the end-of-file token.
    next: usize,
    names: &'a mut Interner,
    ast: &'a mut Ast,
    fixities: &'a mut Fixities,
    errors: &'a mut Vec<Diagnostic>,
    max_nesting: u32,
    /// How deep the parser has recursed.
    depth: u32,
    /// The start and height of each finished tree that has no parent yet. A tree can be higher
    /// than the parser is deep, because postfix and infix forms grow it from below.
    orphans: Vec<(u32, u32)>,
    /// The uses of type variables that no finished declaration has accounted for, in order.
    unguarded: Vec<Ident>,
}

macro_rules! node_builders {
    ($($name:ident: $arena:ident $kind:ident => $id:ident,)*) => {$(
        /// Adds a node that runs from `start` to the last token taken.
        #[inline(never)]
        fn $name(&mut self, start: Span, kind: $kind) -> Parsed<$id> {
            let span = self.adopt(start)?;
            Ok(self.ast.$arena.push(Node { kind, span }))
        }
    )*};
}

impl<'a> Parser<'a> {
    node_builders! {
        add_exp: exps Exp => ExpId,
        add_pat: pats Pat => PatId,
        add_ty: tys Ty => TyId,
        add_dec: decs Dec => DecId,
        add_str_exp: str_exps StrExp => StrExpId,
        add_sig_exp: sig_exps SigExp => SigExpId,
        add_spec: specs Spec => SpecId,
    }

    /// Makes the trees since `start` the children of a new node, and returns its span.
    fn adopt(&mut self, start: Span) -> Parsed<Span> {
        let mut height = 1;
        while let Some((_, child)) = self.orphans.pop_if(|orphan| orphan.0 >= start.start) {
            height = height.max(child + 1);
        }
        if height > self.max_nesting {
            return Err(self.too_deep(start));
        }
        self.orphans.push((start.start, height));
        Ok(self.since(start))
    }

    /// Every cycle in the parser's call graph passes through here.
    #[inline(always)]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= self.max_nesting {
            return Err(self.too_deep(self.here()));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Keeps the fixity directives of a phrase to that phrase.
    #[inline(always)]
    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let mark = self.fixities.mark();
        let result = parse(self);
        self.fixities.close(mark);
        result
    }

    fn token(&self, ahead: usize) -> Token {
        self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Kind {
        self.tokens[self.next].kind
    }

    fn at(&self, kind: Kind) -> bool {
        self.peek() == kind
    }

    fn span_of(&self, token: Token) -> Span {
        Span {
            file: self.file,
            start: token.start,
            end: token.end,
        }
    }

    /// The span of the next token.
    fn here(&self) -> Span {
        self.span_of(self.tokens[self.next])
    }

    /// The span of the last token taken.
    fn previous(&self) -> Span {
        self.span_of(self.tokens[self.next.saturating_sub(1)])
    }

    /// From `start` to the last token taken.
    fn since(&self, start: Span) -> Span {
        let end = self.previous().end.max(start.start);
        Span { end, ..start }
    }

    fn text(&self, span: Span) -> &'a [u8] {
        &self.bytes[span.range()]
    }

    fn bump(&mut self) -> Span {
        let span = self.here();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        span
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        if found {
            self.next += 1;
        }
        found
    }

    fn expect(&mut self, kind: Kind) -> Parsed<()> {
        if self.eat(kind) {
            Ok(())
        } else {
            Err(self.missing(kind, None))
        }
    }

    /// Takes a token that the one at `opening` calls for.
    fn expect_for(&mut self, kind: Kind, opening: Span) -> Parsed<()> {
        if self.eat(kind) {
            Ok(())
        } else {
            Err(self.missing(kind, Some(opening)))
        }
    }

    /// One item or more.
    #[inline(always)]
    fn separated<T>(
        &mut self,
        separator: Kind,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::with_capacity(1);
        loop {
            items.push(item(self)?);
            if !self.eat(separator) {
                return Ok(items);
            }
        }
    }

    /// The bindings of a `val` or a `fun`.
    #[inline(always)]
    fn value_binds<T>(&mut self, mut bind: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.separated(Kind::And, |p| {
            let (first, errors) = (p.next, p.errors.len());
            let parsed = bind(p);
            if parsed.is_err() && p.errors.len() > errors {
                p.blame_and(first);
            }
            parsed
        })
    }

    /// One item or more, between bars.
    #[inline(always)]
    fn alternatives<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if self.dialect.leading_bar {
            self.eat(Kind::Bar);
        }
        self.separated(Kind::Bar, item)
    }

    /// An opening bracket, any number of items between commas, and `close`.
    #[inline(always)]
    fn bracketed<T>(
        &mut self,
        close: Kind,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let opening = self.bump();
        if self.eat(close) {
            return Ok(Vec::new());
        }
        let items = self.separated(Kind::Comma, item)?;
        self.expect_for(close, opening)?;
        Ok(items)
    }

    /// `item` after `introducer`, if that comes next.
    fn after<T>(
        &mut self,
        introducer: Kind,
        item: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        self.eat(introducer).then(|| item(self)).transpose()
    }
}
