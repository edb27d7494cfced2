//! The clauses of `fun` (the Definition, appendix B).

use super::*;

impl Parser<'_> {
    #[inline(never)]
    pub(super) fn fun_dec(&mut self) -> Parsed<Dec> {
        let start = self.here();
        let ty_vars = self.ty_vars()?;
        let functions = self.value_binds(Self::function)?;
        self.check_distinct("function", functions.iter().map(|function| function.name));
        let unguarded = self.unguarded_since(start);
        Ok(Dec::Fun {
            ty_vars,
            unguarded,
            functions,
        })
    }

    #[inline(always)]
    fn function(&mut self) -> Parsed<FunBind> {
        let mut first = None;
        let clauses = self.alternatives(|p| {
            let start = p.here();
            let (name, params) = p.clause_head()?;
            let head = p.since(start);
            match first {
                Some(first) => p.check_agreement(first, (name, params.len(), head)),
                None => first = Some((name, params.len(), head)),
            }
            let result = p.after(Kind::Colon, Self::ty)?;
            p.expect(Kind::Equals)?;
            Ok(Clause {
                params,
                result,
                body: p.exp()?,
                head,
            })
        })?;
        let (name, ..) = first.ok_or(Failed)?;
        self.check_bindable(name);
        Ok(FunBind { name, clauses })
    }

    /// Compares the name, number of parameters and head of two clauses.
    #[inline(never)]
    fn check_agreement(&mut self, first: (Ident, usize, Span), this: (Ident, usize, Span)) {
        let (wanted, found) = (&self.names[first.0.name], &self.names[this.0.name]);
        let error = if wanted != found {
            Diagnostic::error(
                this.0.span,
                format!("a clause of `{wanted}` is named `{found}`"),
            )
            .with_secondary(first.0.span, "the first clause")
            .with_help("to define another function, start it with `fun` or `and`")
        } else if first.1 != this.1 {
            let message = format!("the clauses of `{wanted}` differ in their number of arguments");
            Diagnostic::error(this.2, message)
                .with_label(format!("this has {}", this.1))
                .with_secondary(first.2, format!("this has {}", first.1))
                .with_help("a constructor with its argument needs parentheses: `(SOME x)`")
        } else {
            return;
        };
        self.report(error);
    }

    /// `op? f p1 ... pn`, `p1 f p2`, or `(p1 f p2) p3 ... pn`.
    #[inline(never)]
    fn clause_head(&mut self) -> Parsed<(Ident, Vec<PatId>)> {
        let mut params = Vec::new();
        let name = if self.infix_name(self.token(self.atom_length())).is_some() {
            let (name, pair) = self.infix_head()?;
            if self.at_atomic_pat() || self.infix_name(self.token(0)).is_some() {
                return Err(self.bad_infix_head(name));
            }
            return Ok((name, vec![pair]));
        } else if self.at(Kind::LeftParen) {
            let opening = self.bump();
            let (name, pair) = self.infix_head()?;
            self.expect_for(Kind::RightParen, opening)?;
            params.push(pair);
            name
        } else if self.infix_name(self.token(0)).is_some() {
            return Err(self.operator_without_operand("the name of a function"));
        } else {
            let explicit = self.eat(Kind::Op);
            if !(self.peek().is_name() || explicit && self.at(Kind::Equals)) {
                return Err(self.expected("the name of a function"));
            }
            self.take_name()
        };
        while self.at_atomic_pat() {
            params.push(self.atomic_pat()?);
        }
        if self.infix_name(self.token(0)).is_some() {
            let message = "an infix pattern among a function's parameters needs parentheses";
            return Err(self.refuse(
                self.here(),
                message,
                "write it as in `fun f (x :: xs) = ...`",
            ));
        }
        if params.is_empty() {
            let help = "add `()` as one, or declare a value with `val`";
            return Err(self.refuse(name.span, "this function has no parameter", help));
        }
        Ok((name, params))
    }

    fn infix_head(&mut self) -> Parsed<(Ident, PatId)> {
        let start = self.here();
        let left = self.atomic_pat()?;
        if self.infix_name(self.token(0)).is_none() {
            return Err(self.expected("the name of an infix function"));
        }
        let name = self.take_name();
        let right = self.atomic_pat()?;
        Ok((name, self.add_pat(start, Pat::Tuple(vec![left, right]))?))
    }

    fn bad_infix_head(&mut self, name: Ident) -> Failed {
        let name = &self.names[name.name];
        let message = format!("an infix clause of `{name}` has one pattern on each side");
        let help = format!("for further parameters, write `fun (a {name} b) c = ...`");
        self.refuse(self.here(), &message, &help)
    }

    /// The number of tokens in the atomic pattern that comes next.
    fn atom_length(&self) -> usize {
        let (mut length, mut open) = (0, 0);
        loop {
            let kind = self.token(length).kind;
            length += 1;
            match kind {
                Kind::LeftParen | Kind::LeftBracket | Kind::LeftBrace => open += 1,
                Kind::RightParen | Kind::RightBracket | Kind::RightBrace => open -= 1,
                Kind::Op => continue,
                Kind::EndOfFile | Kind::Fun => return length,
                _ => {}
            }
            if open <= 0 {
                return length;
            }
        }
    }
}
