//! Expressions.

use super::dec::Level;
use super::infix::Operand;
use super::*;
use crate::symbol::Symbol;

impl Operand for ExpId {
    #[inline(always)]
    fn parse(parser: &mut Parser) -> Parsed<Self> {
        parser.application()
    }

    fn operator(parser: &Parser) -> Option<(u8, Associativity)> {
        match parser.peek() {
            Kind::Equals => parser.fixity(Symbol::EQUALS),
            _ => parser.infix_name(parser.token(0)),
        }
    }

    fn join(parser: &mut Parser, start: Span, chain: Chain<Self>) -> Parsed<Self> {
        parser.add_exp(start, Exp::Infix(chain))
    }
}

impl Parser<'_> {
    pub(super) fn exp(&mut self) -> Parsed<ExpId> {
        self.nested(|p| {
            let start = p.here();
            let first = p.condition()?;
            match p.peek() {
                Kind::AndAlso | Kind::OrElse | Kind::Handle => p.connectives(start, first),
                _ => Ok(first),
            }
        })
    }

    /// The `andalso`s, `orelse`s and `handle` that follow `first`.
    #[inline(never)]
    fn connectives(&mut self, start: Span, first: ExpId) -> Parsed<ExpId> {
        let mut exp = self.conjunction(start, first)?;
        if self.at(Kind::OrElse) {
            let mut operands = vec![exp];
            while self.eat(Kind::OrElse) {
                let start = self.here();
                let first = self.condition()?;
                operands.push(self.conjunction(start, first)?);
            }
            exp = self.add_exp(start, Exp::OrElse(operands))?;
        }
        match self.after(Kind::Handle, Self::rules)? {
            Some(rules) => self.add_exp(start, Exp::Handle(exp, rules)),
            None => Ok(exp),
        }
    }

    fn conjunction(&mut self, start: Span, first: ExpId) -> Parsed<ExpId> {
        if !self.at(Kind::AndAlso) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.eat(Kind::AndAlso) {
            operands.push(self.condition()?);
        }
        self.add_exp(start, Exp::AndAlso(operands))
    }

    /// An operand of `andalso`.
    fn condition(&mut self) -> Parsed<ExpId> {
        if self.peek().starts_open_exp() {
            return self.open_exp();
        }
        if self.at(Kind::Underscore) {
            return self.extension();
        }
        let start = self.here();
        let exp = self.infix()?;
        if self.peek().starts_open_exp() {
            return Err(self.needs_parentheses());
        }
        self.annotated_exp(start, exp)
    }

    fn annotated_exp(&mut self, start: Span, mut exp: ExpId) -> Parsed<ExpId> {
        while let Some(ty) = self.after(Kind::Colon, Self::ty)? {
            exp = self.add_exp(start, Exp::Typed(exp, ty))?;
        }
        Ok(exp)
    }

    #[inline(never)]
    fn open_exp(&mut self) -> Parsed<ExpId> {
        let (keyword, start) = (self.peek(), self.bump());
        let exp = match keyword {
            Kind::Fn => Exp::Fn(self.rules()?),
            Kind::Raise => Exp::Raise(self.exp()?),
            Kind::Case => Exp::Case(self.exp_before(Kind::Of, start)?, self.rules()?),
            Kind::While => Exp::While(self.exp_before(Kind::Do, start)?, self.exp()?),
            _ => {
                let (mut arms, mut opening) = (Vec::new(), start);
                loop {
                    let condition = self.exp_before(Kind::Then, opening)?;
                    arms.push((condition, self.exp_before(Kind::Else, opening)?));
                    opening = self.here();
                    if !self.eat(Kind::If) {
                        break Exp::If(arms, self.exp()?);
                    }
                }
            }
        };
        self.add_exp(start, exp)
    }

    #[inline(always)]
    fn exp_before(&mut self, keyword: Kind, opening: Span) -> Parsed<ExpId> {
        let exp = self.exp()?;
        self.expect_for(keyword, opening)?;
        Ok(exp)
    }

    fn rules(&mut self) -> Parsed<Vec<Rule>> {
        self.alternatives(|p| {
            let pat = p.pat()?;
            p.expect(Kind::FatArrow)?;
            Ok(Rule {
                pat,
                body: p.exp()?,
            })
        })
    }

    /// `_import` or `_prim`.
    #[inline(never)]
    fn extension(&mut self) -> Parsed<ExpId> {
        let import = self.at_extension("import");
        if !(import || self.dialect.basis && self.at_extension("prim")) {
            return Err(self.expected("an expression"));
        }
        let start = self.bump();
        self.bump();
        let module = import.then(|| self.quoted_name()).transpose()?;
        let name = self.quoted_name()?;
        self.expect(Kind::Colon)?;
        let ty = self.ty()?;
        let exp = match module {
            Some(module) => Exp::Import { module, name, ty },
            None => Exp::Prim { name, ty },
        };
        self.add_exp(start, exp)
    }

    pub(super) fn at_atomic_exp(&self) -> bool {
        (self.peek().starts_atom() || matches!(self.peek(), Kind::Let | Kind::Hash | Kind::Equals))
            && ExpId::operator(self).is_none()
    }

    #[inline(always)]
    fn application(&mut self) -> Parsed<ExpId> {
        if !self.at_atomic_exp() {
            return Err(self.not_an_operand());
        }
        let start = self.here();
        let function = self.atomic_exp()?;
        let mut arguments = Vec::new();
        while self.at_atomic_exp() {
            arguments.push(self.atomic_exp()?);
        }
        if arguments.is_empty() {
            return Ok(function);
        }
        self.add_exp(start, Exp::Apply(function, arguments))
    }

    #[inline(always)]
    fn atomic_exp(&mut self) -> Parsed<ExpId> {
        match self.peek() {
            Kind::LeftParen => self.parenthesized_exp(),
            Kind::Let => self.let_exp(),
            _ => self.other_atomic_exp(),
        }
    }

    #[inline(never)]
    fn other_atomic_exp(&mut self) -> Parsed<ExpId> {
        let start = self.here();
        let exp = match self.peek() {
            Kind::LeftBracket => Exp::List(self.bracketed(Kind::RightBracket, Self::exp)?),
            Kind::LeftBrace => Exp::Record(self.record(Self::field)?),
            Kind::Hash => {
                self.bump();
                Exp::Selector(self.label()?.0)
            }
            kind if kind.is_literal() => Exp::Literal(self.literal()?),
            _ => Exp::Var(self.long_value_name()?),
        };
        self.add_exp(start, exp)
    }

    fn field(&mut self, label: Label, span: Span) -> Parsed<ExpId> {
        match label {
            Label::Name(name) if self.dialect.record_puns && !self.at(Kind::Equals) => {
                let variable = self.add_exp(span, Exp::Var(Ident { name, span }.into()))?;
                self.annotated_exp(span, variable)
            }
            _ => self.expect(Kind::Equals).and_then(|()| self.exp()),
        }
    }

    /// `first`, or the sequence that it starts.
    #[inline(never)]
    fn sequence(&mut self, start: Span, first: ExpId, close: Kind) -> Parsed<ExpId> {
        if !self.at(Kind::Semicolon) {
            return Ok(first);
        }
        let mut steps = vec![first];
        while self.eat(Kind::Semicolon) {
            steps.push(if self.dialect.trailing_semicolon && self.at(close) {
                let semicolon = self.previous();
                self.add_exp(semicolon, Exp::Tuple(Vec::new()))?
            } else {
                self.exp()?
            });
        }
        self.add_exp(start, Exp::Sequence(steps))
    }

    #[inline(never)]
    fn parenthesized_exp(&mut self) -> Parsed<ExpId> {
        let start = self.bump();
        if self.eat(Kind::RightParen) {
            return self.add_exp(start, Exp::Tuple(Vec::new()));
        }
        let inner = self.here();
        let first = self.exp()?;
        if !self.at(Kind::Comma) {
            let exp = self.sequence(inner, first, Kind::RightParen)?;
            self.expect_for(Kind::RightParen, start)?;
            return Ok(exp);
        }
        let mut items = vec![first];
        while self.eat(Kind::Comma) {
            items.push(self.exp()?);
        }
        self.expect_for(Kind::RightParen, start)?;
        self.add_exp(start, Exp::Tuple(items))
    }

    #[inline(never)]
    fn let_exp(&mut self) -> Parsed<ExpId> {
        let start = self.bump();
        self.scoped(|p| {
            let decs = p.decs(Level::Core)?;
            p.expect_for(Kind::In, start)?;
            let body_start = p.here();
            let first = p.exp()?;
            let body = p.sequence(body_start, first, Kind::End)?;
            p.expect_for(Kind::End, start)?;
            p.add_exp(start, Exp::Let(decs, body))
        })
    }

    #[cold]
    #[inline(never)]
    fn not_an_operand(&mut self) -> Failed {
        if self.peek().starts_open_exp() {
            self.needs_parentheses()
        } else if ExpId::operator(self).is_some() {
            self.operator_without_operand("an expression")
        } else {
            self.expected("an expression")
        }
    }

    #[cold]
    #[inline(never)]
    fn needs_parentheses(&mut self) -> Failed {
        let keyword = self.peek().reserved().unwrap_or_default();
        let message = format!("`{keyword}` cannot start an argument or an operand");
        let help = format!(
            "put parentheses around the whole `{keyword}`, \
             or `;` before it if it is a separate step"
        );
        self.refuse(self.here(), &message, &help)
    }
}
