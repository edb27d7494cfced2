//! Type expressions (44 to 49), and the scope of explicit type variables (4.6).

use super::{Expect, Reason};
use crate::core::{Ty, TyVar};
use crate::diagnostic::Diagnostic;
use crate::elaborate::Elaborator;
use crate::elaborate::env::{Binding, Space};
use crate::elaborate::types::{Types, Tys};
use crate::source::Span;
use crate::syntax::ast::{self, Ident, LongIdent, TyId};

impl Elaborator<'_> {
    pub(in crate::elaborate) fn ty(&mut self, id: TyId) -> Ty {
        let ast = self.ast();
        match &ast[id].kind {
            ast::Ty::Var(name) => match self.find(Space::TyVar, *name) {
                Binding::TyVar(ty) => ty,
                _ => Types::error(),
            },
            ast::Ty::Record(fields) => {
                let fields: Vec<_> = fields.iter().map(|f| (f.label, self.ty(f.value))).collect();
                self.types.record(fields)
            }
            ast::Ty::Tuple(items) => {
                let items: Tys = items.iter().map(|&item| self.ty(item)).collect();
                self.types.tuple(items)
            }
            ast::Ty::Apply(args, name) => {
                let args: Tys = args.iter().map(|&arg| self.ty(arg)).collect();
                self.constructed_ty(&args, name, ast[id].span)
            }
            &ast::Ty::Arrow(from, to) => {
                let (from, to) = (self.ty(from), self.ty(to));
                self.types.arrow(from, to)
            }
        }
    }

    /// (46)
    #[inline(never)]
    fn constructed_ty(&mut self, args: &[Ty], name: &LongIdent, span: Span) -> Ty {
        match self.find_type(name) {
            Some(found) if self.types.arity(found.tycon) == args.len() => {
                self.types.apply(found.tycon, args)
            }
            Some(found) if !args.contains(&Types::error()) => {
                self.wrong_arity(name, self.types.arity(found.tycon), args.len(), span);
                Types::error()
            }
            _ => Types::error(),
        }
    }

    pub(super) fn annotation(&mut self, ty: TyId) -> Expect {
        Expect::because(self.ty(ty), Reason::Annotation, self.cx.origin.ast[ty].span)
    }

    fn is_equality_name(&self, name: Ident) -> bool {
        self.syntax.names[name.name].starts_with("''")
    }

    /// New parameters for a type function or a specification's scheme. They are not yet in scope.
    pub(in crate::elaborate) fn parameters(&mut self, names: &[Ident]) -> Vec<TyVar> {
        let parameter = |&name: &Ident| {
            self.types
                .parameter(Some(name.name), self.is_equality_name(name))
        };
        names.iter().map(parameter).collect()
    }

    /// Elaborates `ty` with `names` standing for `params`.
    pub(in crate::elaborate) fn ty_under(
        &mut self,
        names: &[Ident],
        params: &[TyVar],
        ty: TyId,
    ) -> Ty {
        let mark = self.cx.scope.mark();
        for (&name, &param) in names.iter().zip(params) {
            self.bind(
                Space::TyVar,
                name,
                Binding::TyVar(self.types.variables[param].ty),
            );
        }
        let ty = self.ty(ty);
        self.cx.scope.close(mark);
        ty
    }

    /// Brings into scope the type variables that a value declaration binds, by listing them or by
    /// being the outermost to mention them unguarded.
    #[inline(never)]
    pub(super) fn scope_type_variables(
        &mut self,
        listed: &[Ident],
        unguarded: &[Ident],
    ) -> Vec<(Ident, TyVar)> {
        let mut scoped = Vec::new();
        for (index, &name) in listed.iter().chain(unguarded).enumerate() {
            if self.cx.scope.peek((Space::TyVar, name.name)).is_none() {
                let variable = self
                    .types
                    .rigid(Some(name.name), self.is_equality_name(name));
                self.bind(
                    Space::TyVar,
                    name,
                    Binding::TyVar(self.types.variables[variable].ty),
                );
                scoped.push((name, variable));
            } else if index < listed.len() {
                let text = &self.syntax.names[name.name];
                let message = format!("`{text}` is already bound by an enclosing declaration");
                self.report(Diagnostic::error(name.span, message).with_help("choose another name"));
            }
        }
        scoped
    }
}
