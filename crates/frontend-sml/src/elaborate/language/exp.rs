//! Expressions and matches (1 to 14), with their derived forms (appendix A).
//!
//! Each form has a function of its own, so that a deep expression takes little stack.

use super::coverage::Construct;
use super::{Expect, Reason};
use crate::core::{Clause, Exp, ExpKind, Label, Primitive, Ty};
use crate::diagnostic::Diagnostic;
use crate::elaborate::Elaborator;
use crate::elaborate::env::{Meaning, ValueId};
use crate::elaborate::types::Types;
use crate::source::Span;
use crate::syntax::ast::{self, Ast, DecId, ExpId, LongIdent, Rule, TyId};

/// Where the value of an expression comes from.
pub fn result_span(ast: &Ast, mut id: ExpId) -> Span {
    loop {
        id = match &ast[id].kind {
            ast::Exp::Let(_, body) => *body,
            ast::Exp::Sequence(steps) => steps[steps.len() - 1],
            _ => return ast[id].span,
        };
    }
}

impl Elaborator<'_> {
    pub(super) fn exp(&mut self, id: ExpId, expect: Expect) -> Exp {
        use ast::Exp as E;
        let ast = self.ast();
        let span = ast[id].span;
        if self.must_stop(span) {
            return self.terms.hole(span);
        }
        match &ast[id].kind {
            E::Literal(literal) => self.literal_exp(literal, expect, span),
            E::Var(name) => self.variable(name, expect, span),
            E::Record(fields) => {
                let fields = fields.iter().map(|field| (field.label, field.value));
                self.record(fields, expect, span)
            }
            E::Tuple(items) => self.record(
                (1..).map(Label::Number).zip(items.iter().copied()),
                expect,
                span,
            ),
            &E::Selector(label) => self.selector(label, expect, span),
            E::List(items) => self.list(items, expect, span),
            E::Sequence(steps) => self.sequence(steps, expect, span),
            E::Let(decs, body) => self.let_exp(decs, *body, expect, span),
            E::Apply(function, arguments) => self.application(*function, arguments, expect, span),
            E::Infix(chain) => self.chain(chain, expect, span),
            E::Typed(inner, ty) => self.typed(*inner, *ty, expect, span),
            E::AndAlso(operands) => self.connective(ExpKind::AndAlso, operands, expect, span),
            E::OrElse(operands) => self.connective(ExpKind::OrElse, operands, expect, span),
            E::Handle(body, rules) => self.handle(*body, rules, expect, span),
            E::Raise(exception) => self.raise(*exception, span),
            E::If(arms, otherwise) => self.conditional(arms, *otherwise, expect, span),
            E::While(condition, body) => self.while_loop(*condition, *body, expect, span),
            E::Case(subject, rules) => self.case(*subject, rules, expect, span),
            E::Fn(rules) => self.function(rules, expect, span),
            E::Import { module, name, ty } => self.import(module, name, *ty, expect, span),
            E::Prim { name, ty } => self.primitive(name, *ty, expect, span),
        }
    }

    pub(super) fn infer(&mut self, id: ExpId) -> (Exp, Ty) {
        let ty = self.types.unknown();
        (self.exp(id, ty.into()), ty)
    }

    /// (2)
    #[inline(never)]
    fn variable(&mut self, name: &LongIdent, expect: Expect, span: Span) -> Exp {
        let (exp, ty) = self.named_value(name, span);
        self.agree(expect, ty, span);
        exp
    }

    #[inline(never)]
    pub(super) fn named_value(&mut self, name: &LongIdent, span: Span) -> (Exp, Ty) {
        match self.find_value(name) {
            Some(value) => self.instance(value, span),
            None => (self.terms.hole(span), Types::error()),
        }
    }

    pub(super) fn instance(&mut self, value: ValueId, span: Span) -> (Exp, Ty) {
        let value = &self.values[value];
        let mut args = value.args.clone();
        let ty = self.types.instantiate(&value.scheme, &mut args);
        let kind = match value.meaning {
            Meaning::Var(var) => ExpKind::Var(var, args[..].into()),
            Meaning::Con(con) => ExpKind::Con(con),
            Meaning::Equal => ExpKind::Primitive(Primitive::Equal, ty),
            Meaning::Overloaded(name) => return (self.overloaded(name, args[0], span), ty),
            Meaning::Specified => return (self.terms.hole(span), ty),
        };
        (self.terms.exp(kind, span), ty)
    }

    /// (3, 6)
    #[inline(never)]
    fn record(
        &mut self,
        fields: impl Iterator<Item = (Label, ExpId)> + Clone,
        expect: Expect,
        span: Span,
    ) -> Exp {
        let (tys, whole) = self.field_types(expect, fields.clone().map(|field| field.0));
        let each = if whole.is_none() {
            expect
        } else {
            expect.ty.into()
        };
        let mut out = Vec::with_capacity(tys.len());
        for ((label, id), &ty) in fields.zip(&tys) {
            out.push((label, self.exp(id, each.with(ty))));
        }
        if let Some(whole) = whole {
            self.agree(expect, whole, span);
        }
        self.terms.exp(ExpKind::Record(out), span)
    }

    #[inline(never)]
    fn selector(&mut self, label: Label, expect: Expect, span: Span) -> Exp {
        let field = self.types.unknown();
        let record = self.flexible(vec![(label, field)], span);
        let ty = self.types.arrow(record, field);
        self.agree(expect, ty, span);
        self.terms.exp(ExpKind::Select(label, record), span)
    }

    #[inline(never)]
    fn list(&mut self, items: &[ExpId], expect: Expect, span: Span) -> Exp {
        let (mut each, whole) = self.element_type(expect);
        let mut out = Vec::with_capacity(items.len());
        for &item in items {
            let next = self.following(each, Reason::Element, self.cx.origin.ast[item].span);
            out.push(self.exp(item, each));
            each = if each.reason == Reason::Element {
                each
            } else {
                next
            };
        }
        if let Some(whole) = whole {
            self.agree(expect, whole, span);
        }
        self.terms.exp(ExpKind::List(out), span)
    }

    #[inline(never)]
    fn sequence(&mut self, steps: &[ExpId], expect: Expect, span: Span) -> Exp {
        let mut out = Vec::with_capacity(steps.len());
        for &step in &steps[..steps.len() - 1] {
            out.push(self.infer(step).0);
        }
        out.push(self.exp(steps[steps.len() - 1], expect));
        self.terms.exp(ExpKind::Seq(out), span)
    }

    /// (4). The expected type is older than the local type names, so it cannot come to hold one.
    #[inline(never)]
    fn let_exp(&mut self, decs: &[DecId], body: ExpId, expect: Expect, span: Span) -> Exp {
        let mark = self.cx.scope.mark();
        let outer = std::mem::take(&mut self.cx.decs);
        self.decs(decs);
        let decs = std::mem::replace(&mut self.cx.decs, outer);
        let body = self.exp(body, expect);
        self.cx.scope.close(mark);
        self.terms.let_in(decs, body, span)
    }

    /// (9)
    #[inline(never)]
    fn typed(&mut self, inner: ExpId, ty: TyId, expect: Expect, span: Span) -> Exp {
        let annotated = self.annotation(ty);
        let exp = self.exp(inner, annotated);
        self.agree(expect, annotated.ty, span);
        exp
    }

    #[inline(never)]
    fn connective(
        &mut self,
        kind: fn(Vec<Exp>) -> ExpKind,
        operands: &[ExpId],
        expect: Expect,
        span: Span,
    ) -> Exp {
        let each = Expect::because(self.builtins.bool, Reason::Connective, span);
        let operands = operands
            .iter()
            .map(|&operand| self.exp(operand, each))
            .collect();
        self.agree(expect, each.ty, span);
        self.terms.exp(kind(operands), span)
    }

    /// (10)
    #[inline(never)]
    fn handle(&mut self, body: ExpId, rules: &[Rule], expect: Expect, span: Span) -> Exp {
        let later = self.following(
            expect,
            Reason::Handled,
            result_span(&self.cx.origin.ast, body),
        );
        let body = self.exp(body, expect);
        let caught = Expect::because(self.builtins.exn, Reason::Caught, span);
        let clauses = self.rules(rules, caught, later, Construct::Handle, span);
        self.terms.exp(ExpKind::Handle(body, clauses), span)
    }

    /// (11)
    #[inline(never)]
    fn raise(&mut self, exception: ExpId, span: Span) -> Exp {
        let exception = self.exp(
            exception,
            Expect::because(self.builtins.exn, Reason::Raised, span),
        );
        self.terms.exp(ExpKind::Raise(exception), span)
    }

    #[inline(never)]
    fn conditional(
        &mut self,
        arms: &[(ExpId, ExpId)],
        otherwise: ExpId,
        mut expect: Expect,
        span: Span,
    ) -> Exp {
        let test = Expect::because(self.builtins.bool, Reason::Condition, span);
        let mut out = Vec::with_capacity(arms.len());
        for &(condition, result) in arms {
            let condition = self.exp(condition, test);
            let next = self.following(
                expect,
                Reason::Branch,
                result_span(&self.cx.origin.ast, result),
            );
            out.push((condition, self.exp(result, expect)));
            expect = next;
        }
        let otherwise = self.exp(otherwise, expect);
        self.terms.exp(ExpKind::If(out, otherwise), span)
    }

    #[inline(never)]
    fn while_loop(&mut self, condition: ExpId, body: ExpId, expect: Expect, span: Span) -> Exp {
        let condition = self.exp(
            condition,
            Expect::because(self.builtins.bool, Reason::Condition, span),
        );
        let (body, _) = self.infer(body);
        self.agree(expect, Types::unit(), span);
        self.terms.exp(ExpKind::While(condition, body), span)
    }

    #[inline(never)]
    fn case(&mut self, subject: ExpId, rules: &[Rule], expect: Expect, span: Span) -> Exp {
        let source = self.cx.origin.ast[subject].span;
        let (subject, ty) = self.infer(subject);
        let from = Expect::because(ty, Reason::Subject, source);
        let clauses = self.rules(
            rules,
            from,
            expect,
            Construct::Case,
            Span {
                end: source.end,
                ..span
            },
        );
        self.terms.exp(ExpKind::Case(subject, clauses), span)
    }

    /// (12)
    #[inline(never)]
    fn function(&mut self, rules: &[Rule], expect: Expect, span: Span) -> Exp {
        let known = self.types.as_function(expect.ty);
        let (from, to) = match known {
            Some((from, to)) => (expect.with(from), expect.with(to)),
            None => (self.types.unknown().into(), self.types.unknown().into()),
        };
        let clauses = self.rules(rules, from, to, Construct::Fn, span);
        if known.is_none() {
            let ty = self.types.arrow(from.ty, to.ty);
            self.agree(expect, ty, span);
        }
        self.terms.exp(ExpKind::Fn(clauses), span)
    }

    /// (13, 14)
    #[inline(never)]
    fn rules(
        &mut self,
        rules: &[Rule],
        mut from: Expect,
        mut to: Expect,
        construct: Construct,
        span: Span,
    ) -> Vec<Clause> {
        let ast = self.ast();
        let mut clauses = Vec::with_capacity(rules.len());
        for &Rule { pat, body } in rules {
            let mark = self.cx.scope.mark();
            let next = self.following(from, Reason::EarlierPattern, ast[pat].span);
            let pats = vec![self.pat(pat, from, mark)];
            from = next;
            let next = self.following(to, Reason::Rule, result_span(&ast, body));
            clauses.push(Clause {
                pats,
                body: self.exp(body, to),
            });
            to = next;
            self.cx.scope.close(mark);
        }
        let heads = rules.iter().map(|rule| ast[rule.pat].span);
        self.note_match(
            construct,
            span,
            heads.zip(clauses.iter().map(|clause| &clause.pats[..])),
        );
        clauses
    }

    #[inline(never)]
    fn primitive(&mut self, name: &str, ty: TyId, expect: Expect, span: Span) -> Exp {
        let ty = self.ty(ty);
        self.agree(expect, ty, span);
        let Some(primitive) = Primitive::from_name(name) else {
            self.report(Diagnostic::error(
                span,
                format!("there is no primitive `{name}`"),
            ));
            return self.terms.hole(span);
        };
        self.terms.exp(ExpKind::Primitive(primitive, ty), span)
    }
}
