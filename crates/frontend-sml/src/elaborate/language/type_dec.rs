//! Declarations of types (16 to 19, 27 to 29).

use crate::core::{ConDef, ConKind, Tycon, TyconDef, TyconKind};
use crate::elaborate::Elaborator;
use crate::elaborate::env::{Binding, Env, Meaning, Space, Status, TypeStructure, Value};
use crate::elaborate::types::{Equality, Scheme};
use crate::syntax::ast::{DatatypeBind, DecId, Ident, LongIdent, TypeBind};

impl Elaborator<'_> {
    /// (16, 27)
    #[inline(never)]
    pub(super) fn type_dec(&mut self, binds: &[TypeBind]) {
        let bindings = binds
            .iter()
            .map(|bind| (bind.name, self.type_function(bind).into()))
            .collect();
        self.bind_all(Space::Type, bindings);
    }

    pub(in crate::elaborate) fn type_function(&mut self, bind: &TypeBind) -> Tycon {
        let params = self.parameters(&bind.ty_vars);
        let body = self.ty_under(&bind.ty_vars, &params, bind.ty);
        let tycon = self.types.abbreviation(bind.name.name, params, body);
        self.types.attributes[tycon].place = self.place(bind.name);
        tycon
    }

    pub(in crate::elaborate) fn new_type_name(
        &mut self,
        ty_vars: &[Ident],
        name: Ident,
        equality: Equality,
    ) -> Tycon {
        let params = self.parameters(ty_vars);
        let tycon = self.types.declare(
            TyconDef {
                name: name.name,
                params,
                kind: TyconKind::Abstract,
            },
            equality,
        );
        self.types.attributes[tycon].place = self.place(name);
        tycon
    }

    /// (17, 28, 29)
    #[inline(never)]
    pub(super) fn datatype_dec(&mut self, datatypes: &[DatatypeBind], with_types: &[TypeBind]) {
        let tycons = self.declare_datatypes(datatypes, with_types);
        self.bind_datatypes(datatypes, &tycons);
    }

    /// (19)
    #[inline(never)]
    pub(super) fn abstype_dec(
        &mut self,
        datatypes: &[DatatypeBind],
        with_types: &[TypeBind],
        body: &[DecId],
    ) {
        let tycons = self.declare_datatypes(datatypes, with_types);
        let hidden = self.cx.scope.mark();
        self.bind_datatypes(datatypes, &tycons);
        let (shown, first) = (self.cx.scope.mark(), self.types.variables.next_key());
        self.decs(body);
        let end = self.types.tick();
        for value in self.bound_since(shown).collect::<Vec<_>>() {
            for &variable in &self.values[value].scheme.vars {
                if variable >= first {
                    self.types.variables[variable].insider = Some(end);
                }
            }
        }
        let exported: Vec<_> = self.cx.scope.since(shown).collect();
        self.cx.scope.close(hidden);
        for (bind, &tycon) in datatypes.iter().zip(&tycons) {
            self.cx
                .scope
                .amend((Space::Type, bind.name.name), tycon.into());
        }
        self.cx.scope.extend(exported);
        for tycon in tycons {
            let equality = &mut self.types.attributes[tycon].equality;
            *equality = Equality::Within(end).min(*equality);
        }
    }

    fn declare_datatypes(
        &mut self,
        datatypes: &[DatatypeBind],
        with_types: &[TypeBind],
    ) -> Vec<Tycon> {
        let tycons = self.datatypes(datatypes, with_types);
        for &tycon in &tycons {
            self.types.tycons[tycon].kind =
                TyconKind::Data(self.types.attributes[tycon].constructors.clone());
        }
        tycons
    }

    /// Makes the type names of datatypes and binds them, as yet without their constructors.
    pub(in crate::elaborate) fn datatypes(
        &mut self,
        datatypes: &[DatatypeBind],
        with_types: &[TypeBind],
    ) -> Vec<Tycon> {
        let name = |bind: &DatatypeBind| {
            let tycon = self.new_type_name(&bind.ty_vars, bind.name, Equality::Structural);
            self.bind(Space::Type, bind.name, tycon.into());
            tycon
        };
        let tycons: Vec<_> = datatypes.iter().map(name).collect();
        self.type_dec(with_types);
        for (bind, &tycon) in datatypes.iter().zip(&tycons) {
            let params = self.types.tycons[tycon].params.clone();
            for (index, constructor) in (0..).zip(&bind.constructors) {
                let arg = constructor
                    .argument
                    .map(|ty| self.ty_under(&bind.ty_vars, &params, ty));
                let def = ConDef {
                    name: constructor.name.name,
                    arg,
                    kind: ConKind::Data { tycon, index },
                };
                self.types.attributes[tycon]
                    .constructors
                    .push(self.terms.cons.push(def));
            }
        }
        self.maximise_equality(&tycons);
        // A functor's argument may admit more equality than its parameter, but the result may not.
        for (bind, &tycon) in datatypes.iter().zip(&tycons) {
            let now = self.types.attributes[tycon].equality;
            self.types.attributes[tycon].equality = self.first_equality(bind.name.span, now);
        }
        tycons
    }

    /// Section 4.9. A sweep each way settles a chain of any length, so few are needed.
    fn maximise_equality(&mut self, tycons: &[Tycon]) {
        let mut candidates = tycons.to_vec();
        loop {
            let before = candidates.len();
            candidates.retain(|&tycon| {
                let constructors = self.types.attributes[tycon].constructors.clone();
                let mut args = constructors
                    .iter()
                    .filter_map(|&con| self.terms.cons[con].arg);
                let admits = args.all(|arg| self.types.require_equality(arg).is_ok());
                if !admits {
                    self.types.attributes[tycon].equality = Equality::Never;
                }
                admits
            });
            if candidates.len() == before {
                return;
            }
            candidates.reverse();
        }
    }

    pub(in crate::elaborate) fn bind_datatypes(
        &mut self,
        datatypes: &[DatatypeBind],
        tycons: &[Tycon],
    ) {
        for (bind, &tycon) in datatypes.iter().zip(tycons) {
            let constructors = self.constructor_env(tycon);
            let env = self.add_env(constructors);
            let structure = TypeStructure {
                tycon,
                constructors: Some(env),
            };
            self.cx
                .scope
                .amend((Space::Type, bind.name.name), Binding::Type(structure));
            self.open(env);
        }
    }

    pub(in crate::elaborate) fn constructor_env(&mut self, tycon: Tycon) -> Env {
        let result = self.types.apply_to_parameters(tycon, tycon);
        let mut env = Env::default();
        for con in self.types.attributes[tycon].constructors.clone() {
            let ConDef { name, arg, .. } = self.terms.cons[con];
            let ty = arg.map_or(result, |arg| self.types.arrow(arg, result));
            let scheme = Scheme {
                vars: self.types.tycons[tycon].params[..].into(),
                ty,
            };
            let value = Value::new(scheme, Status::Constructor, Meaning::Con(con));
            env.insert((Space::Value, name), self.add_value(value));
        }
        env
    }

    /// (18, 72)
    #[inline(never)]
    pub(in crate::elaborate) fn replicate(&mut self, name: Ident, original: &LongIdent) {
        match self.find_type(original) {
            Some(structure) => {
                self.bind(Space::Type, name, Binding::Type(structure));
                if let Some(constructors) = structure.constructors {
                    self.open(constructors);
                }
            }
            None => {
                self.bind(Space::Type, name, Binding::Broken);
                self.bind_unknown_names();
            }
        }
    }
}
