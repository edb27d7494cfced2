//! Guesses at the cause of a mismatch, for the slips that people often make.

use crate::core::{Label, Ty, TyKind};
use crate::elaborate::Elaborator;
use crate::elaborate::language::{Expect, Reason};
use crate::elaborate::types::{Classes, Conflict, Mismatch, Types};
use crate::source::Span;
use crate::syntax::ast::Exp;

impl Elaborator<'_> {
    pub(super) fn equality_advice(&mut self, ty: Ty) -> &'static str {
        let is_real = self.class(ty) == Classes::REAL;
        match self.types.kind(ty) {
            _ if is_real => "compare reals with `Real.==`, or test whether they are close",
            TyKind::Arrow(..) => "functions have no equality; is an argument missing?",
            TyKind::Var(_) => {
                "a type variable that admits equality is written with two primes, as `''a`"
            }
            _ => {
                "a type has no equality if it is abstract or holds a function, \
                 a real or an exception; use pattern matching"
            }
        }
    }

    /// The overloading classes that `ty` is or may be in.
    fn class(&mut self, ty: Ty) -> Classes {
        let ty = self.types.head(ty);
        let is_string = self.is_string(ty);
        match self.types.kinds[ty] {
            _ if is_string => Classes::STRING,
            TyKind::App(tycon, _) => self.types.attributes[tycon].class,
            _ => self.types.classes(ty).unwrap_or(Classes::NONE),
        }
    }

    /// A guess at the fix for a common slip.
    pub(super) fn advice(
        &mut self,
        expect: Expect,
        (found, span): (Ty, Span),
        mismatch: &Mismatch,
    ) -> Option<String> {
        let is_pattern = matches!(
            expect.reason,
            Reason::Subject | Reason::EarlierPattern | Reason::Caught
        );
        if is_pattern && self.may_belong_to_outer_match(span) {
            let advice =
                "if this rule belongs to an outer match, put parentheses around the inner one";
            return Some(advice.into());
        }
        let is_action = [Types::unit(), self.builtins.exn].contains(&self.types.head(found));
        let operator = self
            .quote(expect.source)
            .filter(|_| expect.reason == Reason::Operand);
        let (wanted, got) = (self.class(expect.ty), self.class(found));
        let advice = match (operator.as_deref(), wanted, got) {
            _ if !mismatch.path.is_empty()
                || matches!(mismatch.conflict, Conflict::Circular(..)) =>
            {
                return None;
            }
            (Some("`+`"), _, Classes::STRING) => "strings are joined with `^`",
            (Some("`^`"), ..) if is_action => {
                "a call binds tighter than any operator; write it as in `print (a ^ b)`"
            }
            (Some("`:=`"), ..) if span.start < expect.source.start => {
                "only a reference can be assigned to; make one as in `val x = ref 0`"
            }
            (Some("`/`"), _, Classes::INT) => {
                "integers are divided with `div`; `real n` converts one to a real"
            }
            (Some("`div`"), _, Classes::REAL) => "reals are divided with `/`",
            (_, Classes::REAL, Classes::INT) => {
                "write a real constant with a point, as `1.0`, or convert with `real`"
            }
            (_, Classes::INT, Classes::REAL) => {
                "there is no implicit conversion; \
                 `real` converts one way, and `round` or `floor` the other"
            }
            (_, Classes::STRING, Classes::INT) => "`Int.toString` turns an integer into a string",
            (_, Classes::STRING, Classes::REAL) => "`Real.toString` turns a real into a string",
            (_, Classes::STRING, Classes::CHAR) => "`str` turns a character into a string",
            (_, Classes::CHAR, Classes::STRING) => "a character is written as `#\"a\"`",
            (_, Classes::WORD, Classes::INT) => "a word constant is written as `0w1`",
            _ if is_pattern => return None,
            _ => {
                return self
                    .structural_advice(expect, found, operator.as_deref())
                    .map(String::from);
            }
        };
        Some(advice.into())
    }

    /// Whether the pattern at `span` is of a later rule of a match that ends another match's rule.
    fn may_belong_to_outer_match(&self, span: Span) -> bool {
        let ast = &self.cx.origin.ast;
        let holds = |outer: Span| outer.file == span.file && outer.to(span) == outer;
        // A node comes after those inside it.
        let mut around = ast.exps.values().filter_map(|exp| match &exp.kind {
            Exp::Case(_, rules) | Exp::Handle(_, rules) | Exp::Fn(rules) if holds(exp.span) => {
                Some((exp.span.end, rules))
            }
            _ => None,
        });
        let (Some((end, rules)), Some((outer_end, _))) = (around.next(), around.next()) else {
            return false;
        };
        end == outer_end && rules[1..].iter().any(|rule| holds(ast[rule.pat].span))
    }

    fn structural_advice(
        &mut self,
        expect: Expect,
        found: Ty,
        operator: Option<&str>,
    ) -> Option<&'static str> {
        let is_curried = self.value_at(expect.source).is_some_and(|value| {
            let TyKind::Arrow(_, result) = *self.types.kind(self.values[value].scheme.ty) else {
                return false;
            };
            matches!(self.types.kind(result), TyKind::Arrow(..))
        });
        let (wanted, got) = (self.types.head(expect.ty), self.types.head(found));
        if got == self.builtins.bool && self.quote(expect.source).as_deref() == Some("`!`") {
            return Some("`!` reads a reference; a `bool` is negated with `not`");
        }
        let name = |kind: &TyKind| match *kind {
            TyKind::App(tycon, _) => &self.syntax.names[self.types.tycons[tycon].name],
            _ => "",
        };
        let (wanted, got) = (&self.types.kinds[wanted], &self.types.kinds[got]);
        Some(match (wanted, got) {
            (TyKind::Record(_), TyKind::Record(_)) => return None,
            (_, TyKind::Record(fields)) if is_curried && fields.len() > 1 => {
                "this function takes its arguments one after another, as in `f a b`"
            }
            (TyKind::Arrow(..), _) => return None,
            (_, TyKind::Arrow(..)) => {
                "this is a function; an argument may be missing, or the parentheses around a call"
            }
            _ if name(got) == "ref" => "`!` reads the contents of a reference",
            _ if name(got) == "option" => {
                "take the value out of the option with `case`, `valOf` or `getOpt`"
            }
            _ if name(wanted) == "option" => "`SOME` makes an option of a value",
            _ if name(wanted) == "list" && matches!(operator, Some("`::`" | "`@`")) => {
                "`::` puts one element before a list, and `@` joins two lists"
            }
            (TyKind::Record(fields), _)
                if expect.reason == Reason::Argument
                    && fields.len() > 1
                    && Label::is_tuple(fields) =>
            {
                "this function takes its arguments together, as in `f (a, b)`"
            }
            _ => return None,
        })
    }
}
