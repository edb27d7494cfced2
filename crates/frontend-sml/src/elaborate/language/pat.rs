//! Patterns (32 to 43). A pattern binds its variables in the scope as it goes.

use super::{Expect, Reason};
use crate::core::{Con, Label, Pat, PatKind, Ty, TyKind, Var};
use crate::diagnostic::Diagnostic;
use crate::elaborate::Elaborator;
use crate::elaborate::env::{Binding, Meaning, Space, Status, Value, ValueId};
use crate::elaborate::scope::Mark;
use crate::elaborate::types::Types;
use crate::source::Span;
use crate::syntax::ast::{self, Associativity, Chain, Field, Ident, LongIdent, PatId, TyId};

impl Elaborator<'_> {
    /// No variable may be bound twice since `mark`.
    pub(super) fn pat(&mut self, id: PatId, expect: Expect, mark: Mark) -> Pat {
        use ast::Pat as P;
        let ast = self.ast();
        let span = ast[id].span;
        match &ast[id].kind {
            _ if self.must_stop(span) => self.wildcard(),
            P::Wildcard => self.wildcard(),
            P::Literal(literal) => self.literal_pat(literal, expect, span),
            P::Var(name) => self.name_pat(name, expect, mark),
            P::Record {
                fields,
                flexible: true,
            } => self.flexible_pat(fields, expect, mark, span),
            P::Record { fields, .. } => {
                let fields = fields.iter().map(|field| (field.label, field.value));
                self.record_pat(fields, expect, mark, span)
            }
            P::Tuple(items) => self.record_pat(
                (1..).map(Label::Number).zip(items.iter().copied()),
                expect,
                mark,
                span,
            ),
            P::List(items) => self.list_pat(items, expect, mark, span),
            P::Apply(name, argument) => self.constructed_pat(name, *argument, expect, mark, span),
            P::Infix(chain) => self.chain_pat(chain, expect, mark, span),
            P::Typed(inner, ty) => {
                let annotated = self.annotate(Some(*ty), expect, span);
                self.pat(*inner, annotated, mark)
            }
            P::Layered(name, ty, inner) => self.layered_pat(*name, *ty, *inner, expect, mark),
        }
    }

    #[inline(never)]
    fn wildcard(&mut self) -> Pat {
        self.terms.pats.push(PatKind::Wild)
    }

    /// (42)
    #[inline(never)]
    pub(super) fn annotate(&mut self, ty: Option<TyId>, expect: Expect, span: Span) -> Expect {
        let Some(ty) = ty else { return expect };
        let annotated = self.annotation(ty);
        self.agree(expect, annotated.ty, span);
        annotated
    }

    /// (34)
    pub(super) fn bind_variable(&mut self, name: Ident, var: Var, mark: Mark) {
        if self
            .cx
            .scope
            .is_bound_since((Space::Value, name.name), mark)
        {
            self.complain(|this| {
                let message = format!(
                    "the variable `{}` is bound twice",
                    &this.syntax.names[name.name]
                );
                Diagnostic::error(name.span, message)
                    .with_label("bound again here")
                    .with_help(
                        "give each part its own name; a pattern cannot ask that two parts be equal",
                    )
            });
        }
        let value = Value::new(self.terms.vars[var].ty, Status::Variable, Meaning::Var(var));
        let binding = self.add_value(Value {
            place: self.place(name),
            ..value
        });
        self.bind(Space::Value, name, binding);
    }

    /// (34, 35)
    #[inline(never)]
    fn name_pat(&mut self, name: &LongIdent, expect: Expect, mark: Mark) -> Pat {
        if name.qualifiers.is_empty() && self.constructor_named(name.last.name).is_none() {
            let var = self.terms.var(name.last.name, expect.ty);
            self.bind_variable(name.last, var, mark);
            return self.terms.binder(var);
        }
        let Some((con, ty)) = self.constructor(name, false) else {
            return self.wildcard();
        };
        self.agree(expect, ty, name.span());
        self.terms.pats.push(PatKind::Con(con, None))
    }

    /// The constructor or exception that `name` must be, and an instance of its type.
    #[inline(never)]
    fn constructor(&mut self, name: &LongIdent, is_applied: bool) -> Option<(Con, Ty)> {
        let short = name
            .qualifiers
            .is_empty()
            .then(|| self.constructor_named(name.last.name));
        let id: ValueId = match short {
            Some(Some(id)) => id,
            Some(None) => return self.no_constructor(name.last),
            None => self.find_value(name)?,
        };
        let value = &self.values[id];
        let (Status::Constructor | Status::Exception, Meaning::Con(con)) =
            (value.status, value.meaning)
        else {
            self.not_a_constructor(name);
            return None;
        };
        let ty = self.types.instantiate(&value.scheme, &mut []);
        if matches!(self.types.kinds[ty], TyKind::Arrow(..)) != is_applied {
            self.wrong_constructor_use(name, ty, is_applied);
            return None;
        }
        Some((con, ty))
    }

    /// (41)
    #[inline(never)]
    fn constructed_pat(
        &mut self,
        name: &LongIdent,
        argument: PatId,
        expect: Expect,
        mark: Mark,
        span: Span,
    ) -> Pat {
        let found = self.constructor(name, true);
        let function = found.and_then(|(_, ty)| self.types.as_function(ty));
        let (from, to) = function.unwrap_or((Types::error(), Types::error()));
        self.agree(expect, to, span);
        let argument = self.pat(
            argument,
            Expect::because(from, Reason::Argument, name.span()),
            mark,
        );
        match found {
            Some((con, _)) => self.terms.pats.push(PatKind::Con(con, Some(argument))),
            None => argument,
        }
    }

    #[inline(never)]
    fn chain_pat(
        &mut self,
        chain: &Chain<PatId>,
        mut expect: Expect,
        mark: Mark,
        mut span: Span,
    ) -> Pat {
        let ast = self.ast();
        let count = chain.operators.len();
        let limit = self.syntax.max_nesting as usize;
        if count > limit {
            self.complain(|_| {
                Diagnostic::error(
                    span,
                    format!("this pattern nests more than {limit} levels deep"),
                )
            });
        }
        // From the outermost constructor inwards. Each has one plain operand and the rest.
        let is_right = chain.associativity == Associativity::Right;
        let mut links = Vec::with_capacity(count);
        for step in 0..count {
            let at = if is_right { step } else { count - 1 - step };
            let name = chain.operators[at];
            let found = self.constructor(&name.into(), true);
            let operator = self.operator_type(name, found.map_or(Types::error(), |found| found.1));
            self.agree(expect, operator.result, span);
            let (operand, own) = if is_right {
                (span.start, expect) = (ast[chain.operands[at + 1]].span.start, operator.right);
                (chain.operands[at], operator.left)
            } else {
                (span.end, expect) = (ast[chain.operands[at]].span.end, operator.left);
                (chain.operands[at + 1], operator.right)
            };
            links.push((found.map(|found| found.0), self.pat(operand, own, mark)));
        }
        let mut rest = self.pat(
            chain.operands[if is_right { count } else { 0 }],
            expect,
            mark,
        );
        for (con, operand) in links.into_iter().rev() {
            let pair = self.terms.tuple_pat(if is_right {
                [operand, rest]
            } else {
                [rest, operand]
            });
            rest = con.map_or(pair, |con| {
                self.terms.pats.push(PatKind::Con(con, Some(pair)))
            });
        }
        rest
    }

    /// (36, 39)
    #[inline(never)]
    fn record_pat(
        &mut self,
        fields: impl Iterator<Item = (Label, PatId)> + Clone,
        expect: Expect,
        mark: Mark,
        span: Span,
    ) -> Pat {
        let (tys, whole) = self.field_types(expect, fields.clone().map(|field| field.0));
        let fits = whole.is_none_or(|whole| self.agree(expect, whole, span));
        let mut out = Vec::with_capacity(tys.len());
        for ((label, id), &ty) in fields.zip(&tys) {
            out.push((
                label,
                self.pat(
                    id,
                    expect.with(if fits { ty } else { Types::error() }),
                    mark,
                ),
            ));
        }
        self.terms.pats.push(PatKind::Record(out, None))
    }

    /// (38)
    #[inline(never)]
    fn flexible_pat(
        &mut self,
        fields: &[Field<PatId>],
        expect: Expect,
        mark: Mark,
        span: Span,
    ) -> Pat {
        let known: Vec<_> = fields
            .iter()
            .map(|field| (field.label, self.types.unknown()))
            .collect();
        let record = self.flexible(known.clone(), span);
        self.agree(expect, record, span);
        let mut out = Vec::with_capacity(known.len());
        for (field, (label, ty)) in fields.iter().zip(known) {
            out.push((label, self.pat(field.value, expect.with(ty), mark)));
        }
        self.terms.pats.push(PatKind::Record(out, Some(record)))
    }

    #[inline(never)]
    fn list_pat(&mut self, items: &[PatId], expect: Expect, mark: Mark, span: Span) -> Pat {
        let (each, whole) = self.element_type(expect);
        if let Some(whole) = whole {
            self.agree(expect, whole, span);
        }
        let items = items
            .iter()
            .map(|&item| self.pat(item, each, mark))
            .collect();
        self.terms.pats.push(PatKind::List(items))
    }

    /// (43)
    #[inline(never)]
    fn layered_pat(
        &mut self,
        name: Ident,
        ty: Option<TyId>,
        inner: PatId,
        expect: Expect,
        mark: Mark,
    ) -> Pat {
        let expect = self.annotate(ty, expect, name.span);
        let var = self.terms.var(name.name, expect.ty);
        if self.constructor_named(name.name).is_some() {
            self.complain(|this| {
                let text = &this.syntax.names[name.name];
                Diagnostic::error(
                    name.span,
                    format!("`{text}` is a constructor, so it cannot stand before `as`"),
                )
            });
        } else {
            self.bind_variable(name, var, mark);
        }
        let inner = self.pat(inner, expect, mark);
        self.terms.pats.push(PatKind::Var(var, Some(inner)))
    }

    /// The values that patterns have bound since `mark`.
    pub(super) fn bound_since(&self, mark: Mark) -> impl Iterator<Item = ValueId> {
        self.cx
            .scope
            .since(mark)
            .filter_map(|(_, binding)| match binding {
                Binding::Value(value) => Some(value),
                _ => None,
            })
    }
}
