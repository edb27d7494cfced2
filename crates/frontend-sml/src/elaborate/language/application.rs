//! Applications (8), curried and infix. However long one is, its Core is shallow.

use super::{Expect, Reason};
use crate::core::{Dec, Exp, ExpKind, Label, Ty};
use crate::elaborate::Elaborator;
use crate::elaborate::env::Space;
use crate::elaborate::types::Types;
use crate::source::Span;
use crate::syntax::ast::{self, Associativity, Chain, ExpId, Ident};

/// Past this many operators, or twice as many arguments, intermediate results get names. A long
/// phrase may hold others like it, so it gets to deepen Core by less.
fn unnamed_steps(phrase: Span) -> usize {
    if phrase.range().len() <= 100 { 3 } else { 1 }
}

/// One use of an infix operator.
pub struct Operator {
    pub left: Expect,
    pub right: Expect,
    pub result: Ty,
}

impl Elaborator<'_> {
    #[inline(never)]
    pub(super) fn application(
        &mut self,
        function: ExpId,
        arguments: &[ExpId],
        expect: Expect,
        span: Span,
    ) -> Exp {
        let ast = self.ast();
        let head = ast[function].span;
        let mut rest = arguments;
        let (mut exp, mut ty) = match &ast[function].kind {
            ast::Exp::Var(name) => self.named_value(name, head),
            &ast::Exp::Selector(label) => {
                rest = &arguments[1..];
                self.selection(label, head, arguments[0])
            }
            _ => self.infer(function),
        };
        // An unknown operator, as in `a == b`, is the whole of the fault.
        if arguments
            .iter()
            .any(|&argument| self.is_unknown_operator(argument))
        {
            ty = Types::error();
        }
        let (errors, mut saved) = (self.errors, Vec::new());
        for (index, &argument) in rest.iter().enumerate() {
            if index >= 2 * unnamed_steps(span) {
                exp = self.terms.save(exp, ty, &mut saved);
            }
            let known = self.types.as_function(ty);
            let (from, to) = known.unwrap_or((Types::error(), Types::error()));
            let value = self.exp(argument, Expect::because(from, Reason::Argument, head));
            if known.is_none() && self.errors == errors && !self.is_unbound(argument) {
                let given = &arguments[..arguments.len() - rest.len() + index];
                self.not_a_function(function, given, ty, argument);
            }
            (exp, ty) = (
                self.terms.apply(exp, value, head.to(ast[argument].span)),
                to,
            );
        }
        // A wrong argument often means a wrong idea of the function, and so of its result.
        self.agree(
            expect,
            if self.errors == errors {
                ty
            } else {
                Types::error()
            },
            span,
        );
        self.terms.let_in(saved, exp, span)
    }

    fn is_unknown_operator(&self, exp: ExpId) -> bool {
        matches!(&self.cx.origin.ast[exp].kind, ast::Exp::Var(name)
            if name.qualifiers.is_empty()
                && !self.syntax.names[name.last.name].starts_with(char::is_alphabetic)
                && self.peek((Space::Value, name.last.name)).is_none())
    }

    /// Whether `exp` is a name that has been reported.
    fn is_unbound(&self, exp: ExpId) -> bool {
        matches!(&self.cx.origin.ast[exp].kind, ast::Exp::Var(name)
            if self.missing.contains(&(None, (Space::Value, name.last.name))))
    }

    /// `#label record`, which needs no flexible record if the record's type is known.
    #[inline(never)]
    fn selection(&mut self, label: Label, selector: Span, record: ExpId) -> (Exp, Ty) {
        let span = self.cx.origin.ast[record].span;
        let (record, ty) = self.infer(record);
        // A replay may need a flexible record where the check does not.
        self.earlier_type(selector, ty);
        let field = self
            .types
            .field(ty, label)
            .or_else(|| self.types.add_field(ty, label));
        let field = field.unwrap_or_else(|| {
            let field = self.types.unknown();
            let wanted = self.flexible(vec![(label, field)], selector);
            self.agree(
                Expect::because(wanted, Reason::Argument, selector),
                ty,
                span,
            );
            field
        });
        let select = self.terms.exp(ExpKind::Select(label, ty), selector);
        (self.terms.apply(select, record, selector.to(span)), field)
    }

    /// Takes apart `ty`, the type of the infix identifier `name`.
    #[inline(never)]
    pub(super) fn operator_type(&mut self, name: Ident, ty: Ty) -> Operator {
        let pair = self.types.as_function(ty).and_then(|(from, result)| {
            let (operands, whole) =
                self.field_types(from.into(), [1, 2].map(Label::Number).into_iter());
            let fits = whole.is_none_or(|whole| self.types.unify(from, whole).is_ok());
            fits.then(|| [operands[0], operands[1], result])
        });
        let [left, right, result] = pair.unwrap_or_else(|| {
            self.not_an_operator(name, ty);
            [Types::error(); 3]
        });
        let operand = |ty| Expect::because(ty, Reason::Operand, name.span);
        Operator {
            left: operand(left),
            right: operand(right),
            result,
        }
    }

    fn infix_value(&mut self, name: Ident) -> (Exp, Operator) {
        let (exp, ty) = self.named_value(&name.into(), name.span);
        (exp, self.operator_type(name, ty))
    }

    fn apply_infix(&mut self, operator: Exp, left: Exp, right: Exp, span: Span) -> Exp {
        let pair = self.terms.tuple([left, right], span);
        self.terms.apply(operator, pair, span)
    }

    #[inline(always)]
    pub(super) fn chain(&mut self, chain: &Chain<ExpId>, expect: Expect, span: Span) -> Exp {
        match chain.associativity {
            Associativity::Left => self.left_chain(chain, expect, span),
            Associativity::Right => self.right_chain(chain, expect, span),
        }
    }

    #[inline(never)]
    fn left_chain(&mut self, chain: &Chain<ExpId>, expect: Expect, span: Span) -> Exp {
        let mut reach = self.cx.origin.ast[chain.operands[0]].span;
        let (mut exp, mut ty) = self.infer(chain.operands[0]);
        let mut saved = Vec::new();
        for (index, (&name, &right)) in chain.operators.iter().zip(&chain.operands[1..]).enumerate()
        {
            if index >= unnamed_steps(span) {
                exp = self.terms.save(exp, ty, &mut saved);
            }
            let errors = self.errors;
            let (function, operator) = self.infix_value(name);
            let fits = self.agree(operator.left, ty, reach);
            reach = reach.to(self.cx.origin.ast[right].span);
            let right = self.exp(
                right,
                if fits {
                    operator.right
                } else {
                    Types::error().into()
                },
            );
            exp = self.apply_infix(function, exp, right, reach);
            ty = if self.errors == errors {
                operator.result
            } else {
                Types::error()
            };
        }
        self.agree(expect, ty, span);
        self.terms.let_in(saved, exp, span)
    }

    #[inline(never)]
    fn right_chain(&mut self, chain: &Chain<ExpId>, mut expect: Expect, span: Span) -> Exp {
        let mut links = Vec::with_capacity(chain.operators.len());
        for (&name, &left) in chain.operators.iter().zip(&chain.operands) {
            let (function, operator) = self.infix_value(name);
            let start = self.cx.origin.ast[left].span.start;
            let left = self.exp(left, operator.left);
            self.agree(expect, operator.result, Span { start, ..span });
            links.push((function, left, operator.left.ty, operator.right.ty));
            expect = operator.right;
        }
        let last = self.exp(chain.operands[links.len()], expect);
        self.fold_right(links, last, span)
    }

    /// Each link is an operator, its left operand, and the types of its two operands.
    #[inline(never)]
    fn fold_right(&mut self, mut links: Vec<(Exp, Exp, Ty, Ty)>, mut exp: Exp, span: Span) -> Exp {
        let is = |exp: Exp, con| matches!(self.terms.exps[exp].kind, ExpKind::Con(c) if c == con);
        let is_empty =
            matches!(&self.terms.exps[exp].kind, ExpKind::List(items) if items.is_empty());
        if (is_empty || is(exp, self.builtins.nil))
            && links.iter().all(|link| is(link.0, self.builtins.cons))
        {
            return self.terms.exp(
                ExpKind::List(links.iter().map(|link| link.1).collect()),
                span,
            );
        }
        let (is_long, mut saved) = (links.len() > unnamed_steps(span), Vec::<Dec>::new());
        if is_long {
            for (_, left, ty, _) in &mut links {
                *left = self.terms.save(*left, *ty, &mut saved);
            }
        }
        for (function, left, _, ty) in links.into_iter().rev() {
            if is_long {
                exp = self.terms.save(exp, ty, &mut saved);
            }
            exp = self.apply_infix(
                function,
                left,
                exp,
                self.terms.exps[left].span.to(self.terms.exps[exp].span),
            );
        }
        self.terms.let_in(saved, exp, span)
    }
}
