//! `val` and `fun` (15, 25, 26), with closure and the value restriction (4.7, 4.8).

use smallvec::SmallVec;

use super::coverage::Construct;
use super::exp::result_span;
use super::{Expect, Reason};
use crate::core::{Clause, Dec, Exp, ExpKind, Pat, PatKind, Ty, TyVar, Var};
use crate::elaborate::Elaborator;
use crate::elaborate::env::{Binding, Meaning, ValueId};
use crate::elaborate::scope::Mark;
use crate::elaborate::types::{Time, Types};
use crate::symbol::Symbol;
use crate::syntax::ast::{self, FunBind, Ident, PatId, ValBind};

type Values = SmallVec<ValueId, 2>;

/// A declaration in progress.
struct Closure {
    since: Time,
    outside: Mark,
    explicit: Vec<(Ident, TyVar)>,
}

/// One `pat = exp` that is not recursive.
struct Plain {
    pat: Pat,
    expect: Expect,
    values: Values,
}

/// One function of a recursive group.
struct Recursive {
    var: Var,
    expect: Expect,
    values: Values,
}

impl Elaborator<'_> {
    fn begin(&mut self, listed: &[Ident], unguarded: &[Ident]) -> Closure {
        let (since, outside) = (self.types.tick(), self.cx.scope.mark());
        Closure {
            since,
            outside,
            explicit: self.scope_type_variables(listed, unguarded),
        }
    }

    #[inline(never)]
    pub(super) fn val_dec(
        &mut self,
        listed: &[Ident],
        unguarded: &[Ident],
        plain: &[ValBind],
        recursive: &[ValBind],
    ) {
        let closure = self.begin(listed, unguarded);
        let (mark, missing) = (self.cx.scope.mark(), self.missing.len());
        let heads: Vec<_> = plain
            .iter()
            .map(|bind| self.plain_head(bind.pat, mark))
            .collect();
        let inner = self.cx.scope.mark();
        let group: Vec<_> = recursive
            .iter()
            .map(|bind| self.recursive_head(bind.pat, mark))
            .collect();
        let functions: Vec<_> = self.cx.scope.since(inner).collect();
        let bindings: Vec<_> = self.cx.scope.since(mark).collect();
        self.cx.scope.close(mark);
        if self.missing.len() > missing {
            // In `val f x = ...`, the right side may well use `x`.
            self.cx
                .scope
                .extend(bindings.iter().map(|&(key, _)| (key, Binding::Broken)));
        }
        let mut exps = Vec::with_capacity(plain.len() + recursive.len());
        for (bind, head) in plain.iter().zip(&heads) {
            exps.push(self.right_side(*bind, head.expect, &head.values));
        }
        self.cx.scope.extend(functions);
        for (bind, head) in recursive.iter().zip(&group) {
            exps.push(self.right_side(*bind, head.expect, &head.values));
        }
        self.cx.scope.close(closure.outside);
        for ((bind, head), &exp) in plain.iter().zip(heads).zip(&exps) {
            self.close_plain(&closure, *bind, head, exp);
        }
        self.close_recursive(&closure, group, &exps[plain.len()..]);
        self.cx.scope.extend(bindings);
    }

    #[inline(never)]
    fn plain_head(&mut self, id: PatId, mark: Mark) -> Plain {
        let (own, ty) = (self.cx.scope.mark(), self.types.unknown());
        let pat = self.pat(id, ty.into(), mark);
        let ast = &self.cx.origin.ast;
        let expect = match ast[id].kind {
            ast::Pat::Typed(_, annotation) => {
                Expect::because(ty, Reason::Annotation, ast[annotation].span)
            }
            ast::Pat::Var(_) | ast::Pat::Wildcard => ty.into(),
            _ => Expect::because(ty, Reason::Pattern, ast[id].span),
        };
        Plain {
            pat,
            expect,
            values: self.bound_since(own).collect(),
        }
    }

    /// (26). The names here are variables even if they were constructors, and all name one function.
    #[inline(never)]
    fn recursive_head(&mut self, mut id: PatId, mark: Mark) -> Recursive {
        let ast = self.ast();
        let (own, ty) = (self.cx.scope.mark(), self.types.unknown());
        let var = self.terms.var(Symbol::IT, ty);
        let mut expect = Expect::from(ty);
        loop {
            let (name, annotation, inner) = match ast[id].kind {
                ast::Pat::Typed(inner, annotation) => (None, Some(annotation), Some(inner)),
                ast::Pat::Layered(name, annotation, inner) => (Some(name), annotation, Some(inner)),
                ast::Pat::Var(ref name) if name.qualifiers.is_empty() => {
                    (Some(name.last), None, None)
                }
                ast::Pat::Wildcard => (None, None, None),
                _ => {
                    self.pat(id, expect, mark);
                    expect = Expect::because(ty, Reason::Pattern, ast[id].span);
                    (None, None, None)
                }
            };
            expect = self.annotate(annotation, expect, ast[id].span);
            if let Some(name) = name {
                self.terms.vars[var].name = name.name;
                self.bind_variable(name, var, mark);
            }
            match inner {
                Some(inner) => id = inner,
                None => {
                    return Recursive {
                        var,
                        expect,
                        values: self.bound_since(own).collect(),
                    };
                }
            }
        }
    }

    fn right_side(&mut self, bind: ValBind, expect: Expect, values: &[ValueId]) -> Exp {
        let errors = self.errors;
        let exp = self.exp(bind.exp, expect);
        if self.errors > errors && expect.reason != Reason::Annotation {
            self.distrust(values);
        }
        exp
    }

    /// The types inferred for a faulty definition may not be what its uses rightly assume.
    fn distrust(&mut self, values: &[ValueId]) {
        for &value in values {
            self.values[value].scheme = Types::error().into();
        }
    }

    #[inline(never)]
    fn close_plain(&mut self, closure: &Closure, bind: ValBind, head: Plain, exp: Exp) {
        let Plain {
            pat,
            expect,
            values,
        } = head;
        let ast = self.ast();
        let (is_value, mut tyvars) = (self.is_value(bind.exp), Vec::new());
        if is_value {
            tyvars = self.types.generalise(expect.ty, closure.since).into_vec();
            values
                .iter()
                .for_each(|&value| self.close_value(value, closure.since));
        } else {
            for &(name, variable) in &closure.explicit {
                if values.iter().any(|&v| {
                    self.types
                        .mentions(self.values[v].scheme.ty, variable, closure.since)
                }) {
                    self.not_generalisable(name, ast[bind.exp].span);
                    self.distrust(&values);
                }
            }
            self.note_monomorphic(&values, closure.since, ast[bind.pat].span);
        }
        if is_value
            && let (PatKind::Var(_, None), &[value]) = (&self.terms.pats[pat], &values[..])
            && self.forward(value, exp, closure.since)
        {
            return;
        }
        let span = ast[bind.pat].span;
        self.note_match(Construct::Val, span, [(span, &[pat][..])].into_iter());
        self.cx.decs.push(Dec::Val { tyvars, pat, exp });
    }

    /// If `exp` is just a name, makes `value` another name for the same thing, and says so.
    fn forward(&mut self, value: ValueId, exp: Exp, since: Time) -> bool {
        let value = &mut self.values[value];
        (value.meaning, value.args) = match &self.terms.exps[exp].kind {
            ExpKind::Var(var, args) => (Meaning::Var(*var), args[..].into()),
            &ExpKind::Con(con) => (Meaning::Con(con), SmallVec::new()),
            _ => return false,
        };
        for &arg in &value.args {
            self.types.generalise(arg, since);
        }
        true
    }

    fn close_value(&mut self, value: ValueId, since: Time) {
        let value = &mut self.values[value];
        value.scheme.vars = self.types.generalise(value.scheme.ty, since);
        value.args = self.types.of_variables(&value.scheme.vars);
        if let Meaning::Var(var) = value.meaning {
            self.terms.vars[var].tyvars = value.scheme.vars.to_vec();
        }
    }

    #[inline(never)]
    fn close_recursive(&mut self, closure: &Closure, group: Vec<Recursive>, exps: &[Exp]) {
        if group.is_empty() {
            return;
        }
        let mut tyvars = Vec::new();
        for function in &group {
            tyvars.extend(self.types.generalise(function.expect.ty, closure.since));
            function
                .values
                .iter()
                .for_each(|&value| self.close_value(value, closure.since));
        }
        tyvars.sort_unstable();
        tyvars.dedup();
        let funs = group
            .iter()
            .map(|function| function.var)
            .zip(exps.iter().copied())
            .collect();
        self.cx.decs.push(Dec::Rec { tyvars, funs });
    }

    #[inline(never)]
    pub(super) fn fun_dec(&mut self, listed: &[Ident], unguarded: &[Ident], functions: &[FunBind]) {
        let closure = self.begin(listed, unguarded);
        let mark = self.cx.scope.mark();
        let group: Vec<_> = functions
            .iter()
            .map(|function| self.function_head(function, mark))
            .collect();
        let mut exps = Vec::with_capacity(group.len());
        for (function, head) in functions.iter().zip(&group) {
            let errors = self.errors;
            exps.push(self.clauses(function, head.expect.ty));
            if self.errors > errors && function.clauses[0].result.is_none() {
                self.distrust(&head.values);
            }
        }
        self.cx.scope.close_local(closure.outside, mark);
        self.close_recursive(&closure, group, &exps);
    }

    #[inline(never)]
    fn function_head(&mut self, function: &FunBind, mark: Mark) -> Recursive {
        let mut ty = self.types.unknown();
        for _ in &function.clauses[0].params {
            let param = self.types.unknown();
            ty = self.types.arrow(param, ty);
        }
        let (own, var) = (self.cx.scope.mark(), self.terms.var(function.name.name, ty));
        self.bind_variable(function.name, var, mark);
        Recursive {
            var,
            expect: ty.into(),
            values: self.bound_since(own).collect(),
        }
    }

    /// The clauses of a function of type `ty`, which has an arrow for each parameter.
    #[inline(never)]
    fn clauses(&mut self, function: &FunBind, mut ty: Ty) -> Exp {
        let ast = self.ast();
        let mut params = Vec::new();
        for _ in &function.clauses[0].params {
            let (param, rest) = self
                .types
                .as_function(ty)
                .unwrap_or((Types::error(), Types::error()));
            params.push(Expect::from(param));
            ty = rest;
        }
        let mut result = Expect::from(ty);
        let mut clauses = Vec::with_capacity(function.clauses.len());
        for clause in &function.clauses {
            let mark = self.cx.scope.mark();
            let mut pats = Vec::with_capacity(params.len());
            for (&pat, expect) in clause.params.iter().zip(&mut params) {
                let next = self.following(*expect, Reason::EarlierPattern, ast[pat].span);
                pats.push(self.pat(pat, *expect, mark));
                *expect = next;
            }
            if let Some(annotation) = clause.result {
                result = self.annotate(clause.result, result, ast[annotation].span);
            }
            let next = self.following(result, Reason::Rule, result_span(&ast, clause.body));
            clauses.push(Clause {
                pats,
                body: self.exp(clause.body, result),
            });
            result = next;
            self.cx.scope.close(mark);
        }
        let heads = function.clauses.iter().map(|clause| clause.head);
        let rows = heads.zip(clauses.iter().map(|clause| &clause.pats[..]));
        self.note_match(
            Construct::Fun(function.name.name),
            function.clauses[0].head,
            rows,
        );
        self.terms
            .exp(ExpKind::Fn(clauses), function.clauses[0].head)
    }
}
