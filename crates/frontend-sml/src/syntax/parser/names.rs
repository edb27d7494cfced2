//! Identifiers, labels and constants, and the restrictions on what may be bound (2.9, 3.5).

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::super::fixity::Fixity;
use super::super::{lexer, literal};
use super::*;
use crate::symbol::Symbol;

impl Parser<'_> {
    /// Takes the next token, which the caller knows to have a name.
    pub(super) fn take_name(&mut self) -> Ident {
        Ident {
            name: self.token(0).name,
            span: self.bump(),
        }
    }

    fn name_if(&mut self, fits: bool, wanted: &str) -> Parsed<Ident> {
        if fits {
            Ok(self.take_name())
        } else {
            Err(self.expected(wanted))
        }
    }

    pub(super) fn module_name(&mut self, wanted: &str) -> Parsed<Ident> {
        self.name_if(self.at(Kind::Alphanumeric), wanted)
    }

    pub(super) fn type_name(&mut self) -> Parsed<Ident> {
        let fits = matches!(self.peek(), Kind::Alphanumeric | Kind::Symbolic);
        self.name_if(fits, "the name of a type")
    }

    /// The name in a constructor binding or a description. As in other compilers, `op` is optional
    /// there even for an infix name.
    pub(super) fn value_name(&mut self, wanted: &str) -> Parsed<Ident> {
        self.eat(Kind::Op);
        let name = self.name_if(self.peek().is_name(), wanted)?;
        self.check_bindable(name);
        Ok(name)
    }

    /// A long identifier, or a short one as `short` reads it.
    pub(super) fn long(
        &mut self,
        short: impl FnOnce(&mut Self) -> Parsed<Ident>,
    ) -> Parsed<LongIdent> {
        if self.at(Kind::Long) {
            self.split_long()
        } else {
            short(self).map(LongIdent::from)
        }
    }

    fn split_long(&mut self) -> Parsed<LongIdent> {
        let whole = self.bump();
        let mut start = whole.start;
        let mut parts = SmallVec::<Ident, 4>::new();
        for part in self.text(whole).split(|&byte| byte == b'.') {
            let end = start + part.len() as u32;
            let name = lexer::intern(self.names, part);
            parts.push(Ident {
                name,
                span: Span {
                    start,
                    end,
                    ..whole
                },
            });
            start = end + 1;
        }
        let (&last, qualifiers) = parts.split_last().ok_or(Failed)?;
        Ok(LongIdent {
            qualifiers: qualifiers.into(),
            last,
        })
    }

    pub(super) fn long_type_name(&mut self) -> Parsed<LongIdent> {
        self.long(Self::type_name)
    }

    pub(super) fn long_structure_name(&mut self) -> Parsed<LongIdent> {
        self.long(|p| p.module_name("the name of a structure"))
    }

    /// `op? longvid`. The caller has ruled out a bare infix name.
    pub(super) fn long_value_name(&mut self) -> Parsed<LongIdent> {
        self.eat(Kind::Op);
        self.long(|p| p.name_if(p.peek().is_name() || p.at(Kind::Equals), "an identifier"))
    }

    /// The precedence and associativity of a token, if it is an infix identifier other than `=`.
    pub(super) fn infix_name(&self, token: Token) -> Option<(u8, Associativity)> {
        token
            .kind
            .is_name()
            .then(|| self.fixity(token.name))
            .flatten()
    }

    pub(super) fn fixity(&self, name: Symbol) -> Option<(u8, Associativity)> {
        match self.fixities.get(name) {
            Fixity::Infix(precedence, associativity) => Some((precedence, associativity)),
            Fixity::Nonfix | Fixity::Bound => None,
        }
    }

    /// Whether `_word` comes next, with nothing between the two tokens.
    pub(super) fn at_extension(&self, word: &str) -> bool {
        let (first, second) = (self.token(0), self.token(1));
        first.kind == Kind::Underscore
            && second.kind == Kind::Alphanumeric
            && first.end == second.start
            && &self.names[second.name] == word
    }

    pub(super) fn label(&mut self) -> Parsed<(Label, Span)> {
        if self.peek().is_name() {
            let Ident { name, span } = self.take_name();
            return Ok((Label::Name(name), span));
        }
        if !self.at(Kind::Int) {
            return Err(self.expected("a label"));
        }
        let span = self.bump();
        let text = String::from_utf8_lossy(self.text(span));
        match text.parse() {
            Ok(number) if !text.starts_with('0') => Ok((Label::Number(number), span)),
            _ => Err(self.refuse(
                span,
                "this is not a label",
                "numeric labels are 1, 2, 3, ...",
            )),
        }
    }

    /// `{label ..., ...}`, where `rest` parses what follows each label.
    #[inline(always)]
    pub(super) fn record<T>(
        &mut self,
        rest: impl Fn(&mut Self, Label, Span) -> Parsed<T>,
    ) -> Parsed<Vec<Field<T>>> {
        let fields = self.bracketed(Kind::RightBrace, |p| {
            let (label, span) = p.label()?;
            let value = rest(p, label, span)?;
            Ok(Field { label, span, value })
        })?;
        self.check_labels(&fields);
        Ok(fields)
    }

    #[inline(never)]
    pub(super) fn literal(&mut self) -> Parsed<Literal> {
        let (kind, span) = (self.peek(), self.bump());
        literal::decode(kind, self.text(span), span).or_else(|error| self.fail(error))
    }

    /// A string literal that names something outside the program.
    #[inline(never)]
    pub(super) fn quoted_name(&mut self) -> Parsed<Box<str>> {
        if !self.at(Kind::String) {
            return Err(self.expected("a name in quotes"));
        }
        let span = self.bump();
        self.name_in_quotes(span)
    }

    pub(super) fn name_in_quotes(&mut self, span: Span) -> Parsed<Box<str>> {
        let bytes = literal::string(self.text(span), span).or_else(|error| self.fail(error))?;
        match String::from_utf8(bytes) {
            Ok(name) => Ok(name.into()),
            Err(_) => self.fail(Diagnostic::error(span, "this name is not valid UTF-8")),
        }
    }

    pub(super) fn check_bindable(&mut self, Ident { name, span }: Ident) {
        use Symbol as S;
        if let S::TRUE | S::FALSE | S::NIL | S::CONS | S::REF | S::EQUALS = name {
            let message = format!("`{}` cannot be redefined", &self.names[name]);
            self.report(Diagnostic::error(span, message));
        }
    }

    #[inline(never)]
    pub(super) fn check_labels<T>(&mut self, fields: &[Field<T>]) {
        self.check_keys(
            "label",
            fields.iter().map(|field| (field.label, field.span)),
        );
    }

    #[inline(never)]
    pub(super) fn check_distinct(&mut self, what: &str, names: impl Iterator<Item = Ident>) {
        self.check_keys(what, names.map(|ident| (ident.name, ident.span)));
    }

    fn check_keys<K: Hash + Eq>(&mut self, what: &str, keys: impl Iterator<Item = (K, Span)>) {
        if keys.size_hint().1.is_some_and(|count| count < 2) {
            return;
        }
        let mut seen = FxHashMap::default();
        for (key, span) in keys {
            if let Some(first) = seen.insert(key, span) {
                let name = String::from_utf8_lossy(self.text(span));
                let error = Diagnostic::error(span, format!("the {what} `{name}` appears twice"));
                self.report(error.with_secondary(first, "first here"));
            }
        }
    }
}
