//! Unification, with equality attributes, overloading classes and the scope of type names.

use super::{Classes, Equality, GENERIC, Sort, Time, Types};
use crate::core::{Label, Ty, TyKind, TyVar, Tycon, TyconKind};

/// Below this depth, pairs are remembered, so that types that share parts take linear time.
const SHALLOW: u32 = 4;

/// Why two types do not unify.
pub struct Mismatch {
    pub conflict: Conflict,
    /// The way to the conflict, innermost first.
    pub path: Vec<Step>,
}

#[derive(Clone, Copy)]
pub enum Conflict {
    /// The expected part and the found part.
    Different(Ty, Ty),
    /// An unknown, and a type that contains it.
    Circular(Ty, Ty),
    NoEquality(Ty),
    /// The expected part and the found part, one of which is an operand in one of these classes.
    NotInClass(Classes, Ty, Ty),
    /// A type name or explicit type variable, out of its scope.
    Escapes(Ty),
    /// A record type without the label.
    NoField(Ty, Label),
    /// One flexible record, used with two sets of labels.
    TwoShapes,
}

#[derive(Clone, Copy)]
pub enum Step {
    Argument,
    Result,
    Field(Label),
    Parameter(Tycon),
}

pub(super) type Unified = Result<(), Box<Mismatch>>;

impl Conflict {
    pub(super) fn fail(self) -> Unified {
        Err(Box::new(Mismatch {
            conflict: self,
            path: Vec::new(),
        }))
    }
}

impl Types {
    /// Makes two types equal. A failure may leave some of their unknowns solved.
    pub fn unify(&mut self, expected: Ty, found: Ty) -> Unified {
        if !self.unified.is_empty() {
            self.unified = Default::default();
        }
        self.unify_at(expected, found, 0)
    }

    fn unify_at(&mut self, expected: Ty, found: Ty, depth: u32) -> Unified {
        let (expected, found) = (self.compress(expected), self.compress(found));
        if expected == found || self.spent(depth) {
            return Ok(());
        }
        let (a, b) = (self.head(expected), self.head(found));
        let different = Conflict::Different(expected, found);
        let open = |index| TyVar::from_u32(index);
        match (&self.kinds[a], &self.kinds[b]) {
            _ if a == b => Ok(()),
            (&TyKind::Unknown(x), &TyKind::Unknown(y)) => {
                self.merge(open(x), open(y), different, depth)
            }
            (&TyKind::Unknown(x), _) => self.solve(open(x), found, true, depth),
            (_, &TyKind::Unknown(y)) => self.solve(open(y), expected, false, depth),
            _ if a == Self::error() || b == Self::error() => {
                self.poison(a, depth);
                self.poison(b, depth);
                Ok(())
            }
            _ if depth > SHALLOW && !self.unified.insert((a, b)) => Ok(()),
            (&TyKind::Arrow(p, r), &TyKind::Arrow(q, s)) => {
                self.unify_part(Step::Argument, p, q, depth)?;
                self.unify_part(Step::Result, r, s, depth)
            }
            (&TyKind::App(c, _), &TyKind::App(d, _)) if c == d => {
                let mut pairs = self.parts(a).into_iter().zip(self.parts(b));
                pairs.try_for_each(|(x, y)| self.unify_part(Step::Parameter(c), x, y, depth))
            }
            (TyKind::Record(xs), TyKind::Record(ys))
                if xs.iter().map(|x| x.0).eq(ys.iter().map(|y| y.0)) =>
            {
                for index in 0..xs.len() {
                    let ((label, x), (_, y)) = (self.fields(a)[index], self.fields(b)[index]);
                    self.unify_part(Step::Field(label), x, y, depth)?;
                }
                Ok(())
            }
            _ => different.fail(),
        }
    }

    pub(super) fn unify_part(
        &mut self,
        step: Step,
        expected: Ty,
        found: Ty,
        depth: u32,
    ) -> Unified {
        self.unify_at(expected, found, depth + 1)
            .map_err(|mut mismatch| {
                mismatch.path.push(step);
                mismatch
            })
    }

    /// Gives up on the unknowns of `ty`, so that they cause no further errors.
    fn poison(&mut self, ty: Ty, depth: u32) {
        let mut pending = vec![ty];
        let walk = self.start_walk();
        while let Some(ty) = pending.pop() {
            let ty = self.find(ty);
            if !self.revisits(ty, walk) && !self.spent(depth) {
                pending.extend(self.parts(ty));
                if let TyKind::Unknown(_) = self.kinds[ty] {
                    self.kinds[ty] = TyKind::Link(Self::error());
                }
            }
        }
    }

    /// Unifies two unknowns.
    #[inline(never)]
    fn merge(&mut self, x: TyVar, y: TyVar, different: Conflict, depth: u32) -> Unified {
        let (a, b) = (self.variables[x].ty, self.variables[y].ty);
        match (&self.variables[x].sort, &self.variables[y].sort) {
            (_, Sort::Any) => self.link(y, a),
            (Sort::Any, _) => self.link(x, b),
            (&Sort::Overloaded(c), &Sort::Overloaded(d)) if c.meets(d) => {
                self.variables[x].sort = Sort::Overloaded(c & d);
                self.link(y, a)
            }
            (Sort::Record(_), Sort::Record(_)) => self.merge_rows(x, y, depth),
            (&Sort::Overloaded(c), Sort::Overloaded(_)) if c.names().count() > 1 => {
                Conflict::NotInClass(c, a, b).fail()
            }
            _ => different.fail(),
        }
    }

    /// Unifies an unknown, which is the expected type if `is_expected`, with any other type.
    #[inline(never)]
    fn solve(&mut self, unknown: TyVar, ty: Ty, is_expected: bool, depth: u32) -> Unified {
        let (own, head) = (self.variables[unknown].ty, self.head(ty));
        let (expected, found) = if is_expected { (own, ty) } else { (ty, own) };
        let different = Conflict::Different(expected, found);
        match self.variables[unknown].sort.clone() {
            Sort::Any => {}
            _ if head == Self::error() => self.poison(own, depth),
            Sort::Overloaded(classes) if self.is_in(classes, head, depth) => {}
            Sort::Overloaded(classes) if classes.names().count() > 1 => {
                return Conflict::NotInClass(classes, expected, found).fail();
            }
            Sort::Record(_) if matches!(self.kinds[head], TyKind::Record(_)) => {
                return self.close_row(unknown, ty, is_expected, depth);
            }
            _ => return different.fail(),
        }
        self.link(unknown, ty)
    }

    fn is_in(&mut self, classes: Classes, head: Ty, depth: u32) -> bool {
        let TyKind::App(tycon, _) = self.kinds[head] else {
            return false;
        };
        match (&self.tycons[tycon].kind, self.string) {
            (TyconKind::Vector, Some(string)) if classes.meets(Classes::STRING) => {
                self.unify_at(string, head, depth + 1).is_ok()
            }
            _ => classes.meets(self.attributes[tycon].class),
        }
    }

    /// Makes `ty`, which is of the right sort, the solution of `unknown`.
    pub(super) fn link(&mut self, unknown: TyVar, ty: Ty) -> Unified {
        let own = self.variables[unknown].ty;
        self.admit(own, ty)?;
        if self.variables[unknown].equality {
            self.require_equality_for(ty, self.variables[unknown].insider)?;
        }
        self.kinds[own] = TyKind::Link(ty);
        Ok(())
    }

    /// Checks that `ty` may be, or be part of, the solution of `unknown`, and ages it to match.
    pub(super) fn admit(&mut self, unknown: Ty, ty: Ty) -> Unified {
        let walk = self.start_walk();
        match self.age(ty, unknown, self.nodes[unknown].time, walk, 0) {
            Ok(()) => Ok(()),
            Err(part) if part == unknown => Conflict::Circular(unknown, ty).fail(),
            Err(part) => Conflict::Escapes(part).fail(),
        }
    }

    /// Fails with the part of `ty` that is `unknown` itself, or a name younger than `time`.
    fn age(&mut self, ty: Ty, unknown: Ty, time: Time, walk: u32, depth: u32) -> Result<(), Ty> {
        let ty = self.compress(ty);
        if ty == unknown {
            return Err(ty);
        }
        if self.nodes[ty].time < time || self.revisits(ty, walk) || self.spent(depth) {
            return Ok(());
        }
        match self.kinds[ty] {
            TyKind::Var(_) if self.nodes[ty].time > time => return Err(ty),
            TyKind::App(tycon, _)
                if self.attributes[tycon].time > time && !self.attributes[tycon].predeclared =>
            {
                let expansion = self.expand(ty).ok_or(ty)?;
                self.age(expansion, unknown, time, walk, depth + 1)?;
            }
            _ => {}
        }
        for part in self.parts(ty) {
            self.age(part, unknown, time, walk, depth + 1)?;
        }
        self.nodes[ty].time = time;
        Ok(())
    }

    /// Makes `ty` admit equality (4.4). The parameters of a type function count as admitting it.
    pub fn require_equality(&mut self, ty: Ty) -> Unified {
        self.require_equality_for(ty, None)
    }

    fn require_equality_for(&mut self, ty: Ty, insider: Option<Time>) -> Unified {
        let walk = self.start_walk();
        let mut pending = super::Tys::from([ty]);
        while let Some(written) = pending.pop() {
            let ty = self.head(written);
            if self.revisits(ty, walk) || self.spent(0) {
                continue;
            }
            let admits = match self.kinds[ty] {
                TyKind::Arrow(..) => false,
                TyKind::Var(variable) => {
                    self.variables[variable].equality || self.nodes[ty].time == GENERIC
                }
                TyKind::App(tycon, _) => match self.attributes[tycon].equality {
                    Equality::Always => continue,
                    Equality::Within(end) => insider == Some(end),
                    equality => equality == Equality::Structural,
                },
                TyKind::Unknown(index) => {
                    let variable = &mut self.variables[TyVar::from_u32(index)];
                    let possible = match &mut variable.sort {
                        Sort::Overloaded(Classes::REAL) => false,
                        Sort::Overloaded(classes) => {
                            *classes = *classes & Classes::WITH_EQUALITY;
                            true
                        }
                        _ => true,
                    };
                    variable.insider =
                        insider.filter(|_| !variable.equality || variable.insider == insider);
                    variable.equality |= possible;
                    possible
                }
                TyKind::Record(_) | TyKind::Link(_) => true,
            };
            if !admits {
                return Conflict::NoEquality(written).fail();
            }
            pending.extend(self.parts(ty));
        }
        Ok(())
    }
}
