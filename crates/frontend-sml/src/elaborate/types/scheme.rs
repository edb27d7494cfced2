//! Type schemes: closure (4.8) and instantiation (4.5).

use smallvec::SmallVec;

use super::{GENERIC, Sort, Time, Types};
use crate::core::{Ty, TyKind, TyVar};

pub type Tys = SmallVec<Ty, 4>;

#[derive(Clone)]
pub struct Scheme {
    pub vars: SmallVec<TyVar, 4>,
    pub ty: Ty,
}

impl From<Ty> for Scheme {
    fn from(ty: Ty) -> Self {
        Scheme {
            vars: SmallVec::new(),
            ty,
        }
    }
}

impl Types {
    /// Quantifies the unknowns and variables of `ty` that date from `since` or later, and returns
    /// them. An overloaded unknown stays as it is, for its context to decide.
    pub fn generalise(&mut self, ty: Ty, since: Time) -> SmallVec<TyVar, 4> {
        let mut found = SmallVec::new();
        let walk = self.start_walk();
        self.quantify(ty, since, walk, &mut found, 0);
        found
    }

    fn quantify(
        &mut self,
        ty: Ty,
        since: Time,
        walk: u32,
        found: &mut SmallVec<TyVar, 4>,
        depth: u32,
    ) -> Time {
        let ty = self.compress(ty);
        if self.nodes[ty].time < since || self.revisits(ty, walk) || self.spent(depth) {
            return self.nodes[ty].time;
        }
        let mut time = match (self.variable_at(ty), &self.kinds[ty]) {
            (Some(variable), _) => {
                if let Sort::Overloaded(_) = self.variables[variable].sort {
                    return self.nodes[ty].time;
                }
                self.kinds[ty] = TyKind::Var(variable);
                found.push(variable);
                GENERIC
            }
            (_, &TyKind::App(tycon, _)) => self.attributes[tycon].time.min(self.nodes[ty].time),
            _ => 0,
        };
        for part in self.parts(ty) {
            time = time.max(self.quantify(part, since, walk, found, depth + 1));
        }
        self.nodes[ty].time = time;
        time
    }

    /// Whether `variable` occurs in `ty`. It came into scope at `since`.
    pub fn mentions(&mut self, ty: Ty, variable: TyVar, since: Time) -> bool {
        let wanted = self.variables[variable].ty;
        self.any_part(ty, since, |_, part| part == wanted)
    }

    /// Whether `ty` has an unconstrained unknown that dates from `since` or later.
    pub fn has_free_unknown(&mut self, ty: Ty, since: Time) -> bool {
        self.any_part(ty, since, |types, part| match types.kinds[part] {
            TyKind::Unknown(index) => {
                matches!(types.variables[TyVar::from_u32(index)].sort, Sort::Any)
            }
            _ => false,
        })
    }

    /// Whether `ty` has a type variable that an unfinished declaration binds.
    pub(super) fn has_rigid_variable(&mut self, ty: Ty) -> bool {
        self.any_part(ty, 0, |types, part| {
            matches!(types.kinds[part], TyKind::Var(_)) && types.nodes[part].time != GENERIC
        })
    }

    /// Solves the arguments of `instance`, all unknowns, as those of `model`, whatever their scope.
    pub fn name_unknowns_after(&mut self, instance: Ty, model: Ty) {
        let (instance, model) = (self.head(instance), self.head(model));
        for (unknown, parameter) in self.parts(instance).into_iter().zip(self.parts(model)) {
            if let TyKind::Unknown(_) = self.kinds[unknown] {
                self.kinds[unknown] = TyKind::Link(parameter);
            }
        }
    }

    fn any_part(&mut self, ty: Ty, since: Time, test: impl Fn(&Self, Ty) -> bool) -> bool {
        let walk = self.start_walk();
        let mut pending = Tys::from([ty]);
        while let Some(ty) = pending.pop() {
            let ty = self.find(ty);
            if self.nodes[ty].time < since {
                continue;
            }
            if test(self, ty) {
                return true;
            }
            if !self.revisits(ty, walk) && !self.spent(0) {
                pending.extend(self.parts(ty));
            }
        }
        false
    }

    /// A fresh instance of `scheme`. The same substitution is applied to `companions`.
    pub fn instantiate(&mut self, scheme: &Scheme, companions: &mut [Ty]) -> Ty {
        if scheme.vars.is_empty() {
            return scheme.ty;
        }
        let walk = self.start_walk();
        let first = self.variables.next_key().as_u32();
        for &variable in &scheme.vars {
            let model = &self.variables[variable];
            let (ty, equality, sort) = (model.ty, model.equality, model.sort.clone());
            let fresh = self.variable(None, equality, sort);
            self.variables[fresh].insider = self.variables[variable].insider;
            self.assign(ty, self.variables[fresh].ty, walk);
        }
        for fresh in (first..first + scheme.vars.len() as u32).map(TyVar::from_u32) {
            if let Sort::Record(mut row) = self.variables[fresh].sort.clone() {
                for field in &mut row.fields {
                    field.1 = self.copy(field.1, walk, 0);
                }
                self.variables[fresh].sort = Sort::Record(row);
                self.shapes.open.push(self.variables[fresh].ty);
            }
        }
        for ty in companions {
            *ty = self.copy(*ty, walk, 0);
        }
        self.copy(scheme.ty, walk, 0)
    }

    /// `body` with `args` for the quantified variables `params`.
    pub fn substitute(&mut self, params: &[TyVar], args: &[Ty], body: Ty) -> Ty {
        let walk = self.start_walk();
        for (&param, &arg) in params.iter().zip(args) {
            self.assign(self.variables[param].ty, arg, walk);
        }
        self.copy(body, walk, 0)
    }

    fn assign(&mut self, ty: Ty, image: Ty, walk: u32) {
        let node = &mut self.nodes[ty];
        (node.walk, node.image) = (walk, image);
    }

    fn copy(&mut self, ty: Ty, walk: u32, depth: u32) -> Ty {
        let ty = self.find(ty);
        let node = self.nodes[ty];
        if node.time != GENERIC {
            return ty;
        }
        if node.walk == walk {
            return node.image;
        }
        if self.spent(depth) {
            return Self::error();
        }
        let mut parts = self.parts(ty);
        for part in &mut parts {
            *part = self.copy(*part, walk, depth + 1);
        }
        let image = match self.kinds[ty] {
            // Not `apply`, which may start a walk of its own.
            TyKind::App(tycon, _) => {
                let time = self.attributes[tycon]
                    .time
                    .max(self.latest(parts.iter().copied()));
                self.add(TyKind::App(tycon, parts[..].into()), time)
            }
            _ => self.rebuild(ty, &parts),
        };
        self.assign(ty, image, walk);
        image
    }
}
