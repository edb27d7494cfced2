//! The types of a program under inference.
//!
//! One clock decides both what may be generalised and what is in scope. Each unknown, explicit type
//! variable and type name carries the time of its making, and solving an unknown ages everything in
//! the solution to the unknown's time. A declaration generalises the unknowns that are no older than
//! itself, and no unknown may stand for a name younger than itself. Each compound type keeps an
//! upper bound on the times within it, so that most walks stop at once (Rémy, "Extension of ML Type
//! System with a Sorted Equational Theory on Types", 1992).

mod abbreviation;
mod class;
mod realise;
mod records;
mod scheme;
mod unify;

use cranelift_entity::{EntityRef, PrimaryMap};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::core::{Con, Label, Ty, TyKind, TyVar, Tycon, TyconDef, TyconKind, follow_links};
use crate::source::Span;
use crate::symbol::Symbol;

pub use class::Classes;
pub use realise::Realisation;
pub(crate) use records::{Row, Shape};
pub use scheme::{Scheme, Tys};
pub use unify::{Conflict, Mismatch, Step};

pub type Time = u32;

/// The time of a quantified variable, and of each type that holds one.
const GENERIC: Time = Time::MAX;

/// How deep a type may be. It bounds every recursion over types.
const MAX_DEPTH: u32 = 1_000;

/// What making a node costs, in visits to one.
pub const NODE_COST: i64 = 32;

/// An unknown or a type variable. Generalising turns the first into the second in place.
pub struct Variable {
    pub ty: Ty,
    /// As written, if it was.
    pub name: Option<Symbol>,
    pub equality: bool,
    /// When the `abstype` ended whose body quantified this equality variable, if one did.
    pub insider: Option<Time>,
    pub sort: Sort,
}

/// The types that a variable may stand for.
#[derive(Clone)]
pub enum Sort {
    Any,
    Overloaded(Classes),
    Record(Box<Row>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Equality {
    Never,
    /// Structural within the `abstype` that ended at this time. A function declared there, such as
    /// `val eq = op =`, keeps that equality, since rule 19 may give it a type that is not principal.
    Within(Time),
    /// If its arguments admit equality.
    Structural,
    /// Whatever its arguments, as with `ref`.
    Always,
}

/// What the static semantics knows of a type constructor beyond its [`TyconDef`].
#[derive(Clone)]
pub struct Attributes {
    pub time: Time,
    pub equality: Equality,
    pub class: Classes,
    /// Where the user declared or specified it.
    pub place: Option<Span>,
    /// Those of a datatype, declared or specified.
    pub constructors: Vec<Con>,
    /// Part of the Basis Library, and so in scope from the start however late it was loaded.
    pub predeclared: bool,
    /// An abbreviation that ignores a parameter, or has a variable that is not one. It is expanded
    /// wherever it is applied, so that a type's variables and unknowns are the ones that it shows.
    inlined: bool,
    /// The type that it is, if it has no parameters.
    constant: Option<Ty>,
}

#[derive(Clone, Copy)]
struct Node {
    time: Time,
    /// The last walk that came here, and what that walk made of it.
    walk: u32,
    image: Ty,
}

#[derive(Default)]
pub struct Types {
    pub kinds: PrimaryMap<Ty, TyKind>,
    pub tycons: PrimaryMap<Tycon, TyconDef>,
    pub attributes: PrimaryMap<Tycon, Attributes>,
    pub variables: PrimaryMap<TyVar, Variable>,
    /// Whether new type constructors belong to the Basis Library.
    pub predeclaring: bool,
    /// The work that may still be done. Once it is negative, results mean nothing.
    pub fuel: i64,
    /// The limit on depth that cut off the fuel, if one did.
    pub too_deep: Option<u32>,
    /// `string`, the one overloaded type that is not a bare name.
    pub string: Option<Ty>,
    nodes: PrimaryMap<Ty, Node>,
    shapes: records::Shapes,
    expansions: FxHashMap<Ty, Ty>,
    /// Where each long chain of abbreviations ended when it was last followed.
    shortcuts: FxHashMap<Ty, Ty>,
    unified: FxHashSet<(Ty, Ty)>,
    clock: Time,
    walks: u32,
}

impl Types {
    pub fn new(fuel: i64) -> Self {
        let mut types = Types {
            fuel,
            ..Types::default()
        };
        types.add(TyKind::Record(Box::default()), 0);
        types.add(TyKind::Record(Box::default()), 0);
        types
    }

    pub fn unit() -> Ty {
        Ty::new(0)
    }

    /// The type of a phrase with a reported error. It agrees with every type.
    pub fn error() -> Ty {
        Ty::new(1)
    }

    /// Starts a new moment, and returns it.
    pub fn tick(&mut self) -> Time {
        self.clock += 1;
        self.clock
    }

    /// Accounts for one step of a walk, and says whether the walk must stop.
    fn spent(&mut self, depth: u32) -> bool {
        self.fuel -= 1;
        if depth > MAX_DEPTH {
            self.give_up_on_depth(MAX_DEPTH);
        }
        self.fuel < 0
    }

    pub fn give_up_on_depth(&mut self, limit: u32) {
        if self.fuel >= 0 {
            (self.fuel, self.too_deep) = (-1, Some(limit));
        }
    }

    fn start_walk(&mut self) -> u32 {
        self.walks += 1;
        self.walks
    }

    /// Marks `ty`, and says whether this walk had been there.
    fn revisits(&mut self, ty: Ty, walk: u32) -> bool {
        std::mem::replace(&mut self.nodes[ty].walk, walk) == walk
    }

    fn add(&mut self, kind: TyKind, time: Time) -> Ty {
        self.fuel -= NODE_COST;
        let image = self.kinds.push(kind);
        self.nodes.push(Node {
            time,
            walk: 0,
            image,
        })
    }

    fn time(&self, ty: Ty) -> Time {
        self.nodes[self.find(ty)].time
    }

    fn latest(&self, tys: impl Iterator<Item = Ty>) -> Time {
        tys.map(|ty| self.time(ty)).max().unwrap_or(0)
    }

    fn variable(&mut self, name: Option<Symbol>, equality: bool, sort: Sort) -> TyVar {
        let ty = self.add(TyKind::Unknown(self.variables.len() as u32), self.clock);
        self.variables.push(Variable {
            ty,
            name,
            equality,
            insider: None,
            sort,
        })
    }

    pub fn unknown(&mut self) -> Ty {
        self.unknown_of(Sort::Any)
    }

    pub fn unknown_of(&mut self, sort: Sort) -> Ty {
        let variable = self.variable(None, false, sort);
        self.variables[variable].ty
    }

    /// A type variable that is in scope from now, and equal only to itself.
    pub fn rigid(&mut self, name: Option<Symbol>, equality: bool) -> TyVar {
        let variable = self.variable(name, equality, Sort::Any);
        self.kinds[self.variables[variable].ty] = TyKind::Var(variable);
        variable
    }

    /// A variable for a type function or a scheme to quantify.
    pub fn parameter(&mut self, name: Option<Symbol>, equality: bool) -> TyVar {
        let variable = self.rigid(name, equality);
        self.nodes[self.variables[variable].ty].time = GENERIC;
        variable
    }

    pub fn of_variables(&self, variables: &[TyVar]) -> Tys {
        variables.iter().map(|&v| self.variables[v].ty).collect()
    }

    pub fn arrow(&mut self, from: Ty, to: Ty) -> Ty {
        self.add(TyKind::Arrow(from, to), self.time(from).max(self.time(to)))
    }

    pub fn record(&mut self, fields: impl IntoIterator<Item = (Label, Ty)>) -> Ty {
        let mut fields: Box<[_]> = fields.into_iter().collect();
        if fields.is_empty() {
            return Self::unit();
        }
        fields.sort_unstable();
        self.fuel -= 4 * fields.len() as i64;
        let time = self.latest(fields.iter().map(|field| field.1));
        self.add(TyKind::Record(fields), time)
    }

    pub fn tuple(&mut self, items: impl IntoIterator<Item = Ty>) -> Ty {
        self.record(Label::numbered(items))
    }

    pub fn apply(&mut self, tycon: Tycon, args: &[Ty]) -> Ty {
        let Attributes {
            time,
            inlined,
            constant,
            ..
        } = self.attributes[tycon];
        if let Some(ty) = constant {
            return ty;
        }
        let time = time.max(self.latest(args.iter().copied()));
        let ty = self.add(TyKind::App(tycon, args.into()), time);
        if inlined {
            return self.expand(ty).unwrap_or(ty);
        }
        if args.is_empty() {
            self.attributes[tycon].constant = Some(ty);
        }
        ty
    }

    /// `tycon` applied to the parameters of `owner`.
    pub fn apply_to_parameters(&mut self, tycon: Tycon, owner: Tycon) -> Ty {
        let args = self.of_variables(&self.tycons[owner].params);
        self.apply(tycon, &args)
    }

    pub fn declare(&mut self, def: TyconDef, equality: Equality) -> Tycon {
        self.fuel -= 4 * NODE_COST;
        let time = self.tick();
        self.tycons.push(def);
        self.attributes.push(Attributes {
            time,
            equality,
            class: Classes::NONE,
            place: None,
            constructors: Vec::new(),
            predeclared: self.predeclaring,
            inlined: false,
            constant: None,
        })
    }

    /// A new type name with the spelling, parameters and attributes of `model`.
    pub fn declare_like(&mut self, model: Tycon, kind: TyconKind) -> Tycon {
        let TyconDef {
            name, ref params, ..
        } = self.tycons[model];
        let def = TyconDef {
            name,
            params: params.clone(),
            kind,
        };
        let tycon = self.declare(def, self.attributes[model].equality);
        self.attributes[tycon].constructors = self.attributes[model].constructors.clone();
        self.attributes[tycon].place = self.attributes[model].place;
        tycon
    }

    pub fn arity(&self, tycon: Tycon) -> usize {
        self.tycons[tycon].params.len()
    }

    /// `ty` without its links.
    pub fn find(&self, ty: Ty) -> Ty {
        follow_links(&self.kinds, ty)
    }

    /// [`Self::find`], which also shortens the path for next time.
    fn compress(&mut self, mut ty: Ty) -> Ty {
        let root = self.find(ty);
        while let TyKind::Link(next) = &mut self.kinds[ty] {
            ty = std::mem::replace(next, root);
        }
        root
    }

    /// The immediate parts of `ty`, which is not a link. Those of a flexible record are its fields.
    fn parts(&self, ty: Ty) -> Tys {
        let fields = match &self.kinds[ty] {
            TyKind::App(_, args) => return Tys::from(&args[..]),
            &TyKind::Arrow(from, to) => return Tys::from([from, to]),
            TyKind::Record(fields) => fields,
            _ => self.row(ty).map_or(&[][..], |row| &row.fields),
        };
        fields.iter().map(|field| field.1).collect()
    }

    /// A type like `ty` whose parts are `parts`.
    fn rebuild(&mut self, ty: Ty, parts: &[Ty]) -> Ty {
        match &self.kinds[ty] {
            &TyKind::App(tycon, _) => self.apply(tycon, parts),
            TyKind::Arrow(..) => self.arrow(parts[0], parts[1]),
            TyKind::Record(fields) => {
                let labels = fields.iter().map(|field| field.0);
                let fields: Vec<_> = labels.zip(parts.iter().copied()).collect();
                self.record(fields)
            }
            _ => ty,
        }
    }

    /// The unknown or type variable that `ty`, which is not a link, is.
    pub fn variable_at(&self, ty: Ty) -> Option<TyVar> {
        match self.kinds[ty] {
            TyKind::Unknown(index) => Some(TyVar::from_u32(index)),
            TyKind::Var(variable) => Some(variable),
            _ => None,
        }
    }

    /// The classes of `ty`, which is not a link, if it is an overloaded unknown.
    pub fn classes(&self, ty: Ty) -> Option<Classes> {
        match self.variables[self.variable_at(ty)?].sort {
            Sort::Overloaded(classes) => Some(classes),
            _ => None,
        }
    }

    /// The argument and result of `ty`, which becomes a function type if it is still open.
    pub fn as_function(&mut self, ty: Ty) -> Option<(Ty, Ty)> {
        let ty = self.head(ty);
        match self.kinds[ty] {
            TyKind::Arrow(from, to) => Some((from, to)),
            _ if ty == Self::error() => Some((ty, ty)),
            TyKind::Unknown(_) => {
                let (from, to) = (self.unknown(), self.unknown());
                let function = self.arrow(from, to);
                self.unify(ty, function).ok().map(|()| (from, to))
            }
            _ => None,
        }
    }

    /// The argument of `ty`, if it is already known to be an application of `tycon`.
    pub fn argument_of(&mut self, ty: Ty, tycon: Tycon) -> Option<Ty> {
        match self.kind(ty) {
            TyKind::App(found, args) if *found == tycon => args.first().copied(),
            _ => None,
        }
    }
}
