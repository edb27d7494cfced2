//! Signature matching (5.3 to 5.6): find the realisation, then check enrichment.

use std::rc::Rc;

use crate::core::{Ty, TyVar, Tycon, TyconKind};
use crate::elaborate::Elaborator;
use crate::elaborate::env::{
    Binding, Env, EnvId, Key, Signature, Status, TypeStructure, Value, ValueId,
};
use crate::elaborate::types::{Equality, Mismatch, Realisation, Scheme, Types, Tys};
use crate::source::Span;
use crate::symbol::Symbol;

/// Where a match is asked for.
#[derive(Clone, Copy)]
pub struct Site {
    pub span: Span,
    /// The structure expression.
    pub body: Span,
    /// Whether the structure is a functor's argument.
    pub is_argument: bool,
}

/// How a member of a structure fails its specification.
pub enum Fault {
    Missing,
    Arity {
        specified: usize,
        actual: usize,
    },
    NoEquality(Ty),
    Definition {
        specified: Ty,
        actual: Ty,
    },
    Constructors {
        specified: EnvId,
        actual: Option<EnvId>,
    },
    Status(Status),
    Type {
        specified: Ty,
        actual: Scheme,
        /// The first of the unknowns that stood for the actual scheme's variables.
        instance: TyVar,
        mismatch: Box<Mismatch>,
    },
}

struct Matching {
    site: Site,
    signature: Signature,
    /// The structures on the way to the one in hand.
    path: Vec<Symbol>,
    transparent: Realisation,
    opaque: Option<Realisation>,
}

impl Matching {
    fn result(&mut self) -> &mut Realisation {
        self.opaque.as_mut().unwrap_or(&mut self.transparent)
    }
}

impl Elaborator<'_> {
    /// The view of `actual` through `signature`. It has every specified member, whatever the errors.
    #[inline(never)]
    pub(super) fn match_signature(
        &mut self,
        actual: Option<EnvId>,
        signature: Signature,
        opaque: bool,
        site: Site,
    ) -> EnvId {
        let new = || Realisation::new(signature.since);
        let mut matching = Matching {
            site,
            signature,
            path: Vec::new(),
            transparent: new(),
            opaque: opaque.then(new),
        };
        self.discover(actual, signature.env, &mut matching, 0);
        self.enrich(actual, signature.env, &mut matching)
    }

    fn member(&self, env: Option<EnvId>, key: Key) -> Option<Binding> {
        self.envs[env?].get(&key).copied()
    }

    /// Gives each flexible name the type that `actual` has in the name's first place.
    fn discover(
        &mut self,
        actual: Option<EnvId>,
        specified: EnvId,
        matching: &mut Matching,
        depth: u32,
    ) {
        self.types.fuel -= self.envs[specified].len() as i64;
        if self.is_too_deep(depth) {
            return;
        }
        for (&key, &binding) in self.env(specified).iter() {
            match binding {
                Binding::Env(inner) => {
                    let member = self.member(actual, key).and_then(Binding::env);
                    self.discover(member, inner, matching, depth + 1);
                }
                Binding::Type(structure) => {
                    self.discover_type(self.member(actual, key), structure.tycon, matching)
                }
                _ => {}
            }
        }
    }

    #[inline(never)]
    fn discover_type(
        &mut self,
        actual: Option<Binding>,
        specified: Tycon,
        matching: &mut Matching,
    ) {
        let flexible = self
            .types
            .flexible_name(specified, matching.signature.since);
        let Some(name) = flexible.filter(|&name| !matching.transparent.covers(name)) else {
            return;
        };
        let meaning = match actual {
            Some(Binding::Type(found))
                if self.types.arity(found.tycon) == self.types.arity(name) =>
            {
                found.tycon
            }
            _ => self
                .types
                .declare_like(name, TyconKind::Alias(Types::error())),
        };
        matching.transparent.insert(name, meaning);
        if let Some(opaque) = &mut matching.opaque {
            let hidden = self.types.apply_to_parameters(meaning, name);
            opaque.insert(
                name,
                self.types.declare_like(name, TyconKind::Opaque(hidden)),
            );
        }
    }

    fn enrich(
        &mut self,
        actual: Option<EnvId>,
        specified: EnvId,
        matching: &mut Matching,
    ) -> EnvId {
        if self.is_too_deep(matching.path.len() as u32) {
            return specified;
        }
        let mut result = Rc::unwrap_or_clone(self.env(specified));
        for (&key, binding) in &mut result {
            let member = self.member(actual, key);
            let wanted = *binding;
            let mut fault = member.is_none().then_some(Fault::Missing);
            *binding = match wanted {
                Binding::Env(inner) => {
                    matching.path.push(key.1);
                    let view = self.enrich(member.and_then(Binding::env), inner, matching);
                    matching.path.pop();
                    Binding::Env(view)
                }
                Binding::Type(structure) => {
                    self.enrich_type(member, structure, matching, &mut fault)
                }
                Binding::Value(value) => self.enrich_value(member, value, matching, &mut fault),
                _ => continue,
            };
            if let (Some(fault), Some(actual)) = (fault, actual) {
                self.unmatched(matching.site, (&matching.path, key), actual, wanted, &fault);
            }
        }
        self.attach_constructors(&mut result);
        self.add_env(result)
    }

    /// Points each datatype of a view at the view's own constructors.
    #[inline(never)]
    fn attach_constructors(&mut self, view: &mut Env) {
        for index in 0..view.len() {
            if let Binding::Type(TypeStructure {
                tycon,
                constructors: Some(specified),
            }) = view[index]
            {
                let own = self.envs[specified]
                    .keys()
                    .filter_map(|key| Some((*key, *view.get(key)?)));
                let constructors = Some(self.add_env(own.collect()));
                view[index] = Binding::Type(TypeStructure {
                    tycon,
                    constructors,
                });
            }
        }
    }

    #[inline(never)]
    fn enrich_type(
        &mut self,
        member: Option<Binding>,
        specified: TypeStructure,
        matching: &mut Matching,
        fault: &mut Option<Fault>,
    ) -> Binding {
        if let Some(Binding::Type(actual)) = member {
            *fault = self.type_fault(actual, specified, matching);
        }
        Binding::Type(TypeStructure {
            tycon: self.types.realise_tycon(matching.result(), specified.tycon),
            ..specified
        })
    }

    fn type_fault(
        &mut self,
        actual: TypeStructure,
        specified: TypeStructure,
        matching: &mut Matching,
    ) -> Option<Fault> {
        let (arity, found) = (
            self.types.arity(specified.tycon),
            self.types.arity(actual.tycon),
        );
        if arity != found {
            return Some(Fault::Arity {
                specified: arity,
                actual: found,
            });
        }
        let realised = self
            .types
            .realise_tycon(&mut matching.transparent, specified.tycon);
        let own = self.types.apply_to_parameters(actual.tycon, actual.tycon);
        if realised != actual.tycon {
            // Neither side has an unknown, so this only compares.
            let wanted = self.types.apply_to_parameters(realised, actual.tycon);
            if self.types.unify(wanted, own).is_err() {
                return Some(Fault::Definition {
                    specified: wanted,
                    actual: own,
                });
            }
        }
        if let Some(wanted) = specified.constructors {
            let is_same = actual.constructors.is_some_and(|own| {
                let (own, wanted) = (&self.envs[own], &self.envs[wanted]);
                own.len() == wanted.len() && wanted.keys().all(|key| own.contains_key(key))
            });
            if !is_same {
                return Some(Fault::Constructors {
                    specified: wanted,
                    actual: actual.constructors,
                });
            }
        }
        let name = self
            .types
            .flexible_name(specified.tycon, matching.signature.since)?;
        let lacks = self.types.attributes[name].equality != Equality::Never
            && self.types.require_equality(own).is_err();
        lacks.then_some(Fault::NoEquality(own))
    }

    /// The actual scheme must generalise the specified one, whose variables are held rigid.
    #[inline(never)]
    fn enrich_value(
        &mut self,
        member: Option<Binding>,
        specified: ValueId,
        matching: &mut Matching,
        fault: &mut Option<Fault>,
    ) -> Binding {
        let specified = self.values[specified].clone();
        let shown = self.types.realise(matching.result(), specified.scheme.ty);
        let Some(Binding::Value(actual)) = member else {
            return self.add_value(Value {
                scheme: Scheme {
                    ty: shown,
                    ..specified.scheme
                },
                ..specified
            });
        };
        let since = self.types.tick();
        let rigid = |&variable: &_| {
            let model = &self.types.variables[variable];
            self.types.rigid(model.name, model.equality)
        };
        let vars: smallvec::SmallVec<_, 4> = specified.scheme.vars.iter().map(rigid).collect();
        let images = self.types.of_variables(&vars);
        let wanted = self
            .types
            .realise(&mut matching.transparent, specified.scheme.ty);
        let wanted = self
            .types
            .substitute(&specified.scheme.vars, &images, wanted);
        let actual = &self.values[actual];
        let mut args: Tys = actual.args.clone();
        let instance = self.types.variables.next_key();
        let found = self.types.instantiate(&actual.scheme, &mut args);
        if specified.status != Status::Variable && specified.status != actual.status {
            *fault = Some(Fault::Status(specified.status));
        } else if let Err(mismatch) = self.types.unify(wanted, found) {
            *fault = Some(Fault::Type {
                specified: wanted,
                actual: actual.scheme.clone(),
                instance,
                mismatch,
            });
        }
        let ty = match matching.opaque {
            Some(_) => self
                .types
                .substitute(&specified.scheme.vars, &images, shown),
            None => wanted,
        };
        if !vars.is_empty() {
            for &part in args.iter().chain(&images).chain([&ty]) {
                self.types.generalise(part, since);
            }
        }
        let meaning = if fault.is_some() {
            specified.meaning
        } else {
            actual.meaning
        };
        let place = actual.place;
        self.add_value(Value {
            scheme: Scheme { vars, ty },
            status: specified.status,
            meaning,
            args,
            place,
        })
    }
}
