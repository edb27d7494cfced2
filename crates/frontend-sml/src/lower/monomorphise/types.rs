//! Ground types, hash-consed, and the instances under which Core's types become ground.

use crate::core::{
    Arenas, Label, Scalar, Ty, TyKind, TyVar, Tycon, TyconKind, entities, follow_links,
};
use cranelift_entity::{EntityRef, PrimaryMap};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

entities! {
    /// A type with no variables, abbreviations or opaque names.
    Ground "ground";
    /// One copy of a polymorphic declaration, within a copy of those around it.
    Instance "instance";
}

/// How deep a ground type may be, which bounds the recursion here.
pub(super) const MAX_DEPTH: u32 = 1_000;
/// How many compound types may be made ground in one program.
const MAX_STEPS: usize = 20_000_000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    App(Tycon, Box<[Ground]>),
    Record(Box<[(Label, Ground)]>),
    Arrow(Ground, Ground),
    /// Not a type, but a list: earlier choices for ambient variables, and one more.
    Choices(Ground, TyVar, Ground),
}

struct InstanceDef {
    parent: Option<Instance>,
    substitution: Vec<(TyVar, Ground)>,
    /// What it and the instances around it choose for ambient variables.
    choices: Ground,
    in_library: bool,
}

pub(super) struct Types<'a> {
    core: &'a Arenas,
    shapes: IndexSet<Shape, FxBuildHasher>,
    instances: PrimaryMap<Instance, InstanceDef>,
    cache: FxHashMap<(Instance, Ty), Ground>,
    /// What each application of an abbreviation or an opaque type stands for.
    expansions: FxHashMap<Shape, Ground>,
    /// Variables that a local datatype mentions without taking them as parameters.
    /// A datatype is a different type for each value that they have.
    ambient: FxHashSet<TyVar>,
    /// The labels selected from flexible records that a use left unchosen. No value has such a
    /// type, but its fields must still have different positions.
    spare_labels: IndexSet<Label, FxBuildHasher>,
    /// Set when a limit was passed; results since then are meaningless.
    pub overflowed: bool,
}

impl<'a> Types<'a> {
    pub const UNIT: Ground = Ground(0);
    pub const LIBRARY: Instance = Instance(0);
    pub const USER: Instance = Instance(1);

    pub fn new(core: &'a Arenas) -> Self {
        let root = |parent: Option<Instance>| InstanceDef {
            parent,
            substitution: Vec::new(),
            choices: Self::UNIT,
            in_library: parent.is_none(),
        };
        Types {
            core,
            shapes: [Shape::Record(Box::default())].into_iter().collect(),
            instances: [root(None), root(Some(Self::LIBRARY))]
                .into_iter()
                .collect(),
            cache: FxHashMap::default(),
            expansions: FxHashMap::default(),
            ambient: ambient_variables(core),
            spare_labels: IndexSet::default(),
            overflowed: false,
        }
    }

    pub fn instance(&mut self, parent: Instance, substitution: Vec<(TyVar, Ground)>) -> Instance {
        let mut choices = self.instances[parent].choices;
        for &(tyvar, ty) in &substitution {
            if self.ambient.contains(&tyvar) {
                choices = self.intern(Shape::Choices(choices, tyvar, ty));
            }
        }
        self.instances.push(InstanceDef {
            parent: Some(parent),
            substitution,
            choices,
            in_library: self.in_library(parent),
        })
    }

    pub fn in_library(&self, instance: Instance) -> bool {
        self.instances[instance].in_library
    }

    /// The instance and those around it, innermost first.
    pub fn chain(&self, instance: Instance) -> impl Iterator<Item = Instance> {
        std::iter::successors(Some(instance), |&inner| self.instances[inner].parent)
    }

    pub fn shape(&self, ty: Ground) -> &Shape {
        &self.shapes[ty.index()]
    }

    /// The position of a label in a record type.
    pub fn field_index(&mut self, record: Ground, label: Label) -> u32 {
        if let Shape::Record(fields) = self.shape(record)
            && let Ok(index) = fields.binary_search_by_key(&label, |field| field.0)
        {
            return index as u32;
        }
        self.spare_labels.insert_full(label).0 as u32
    }

    /// The kind and arguments of a constructed type.
    pub fn head(&self, ty: Ground) -> Option<(&'a TyconKind, &[Ground])> {
        match self.shape(ty) {
            Shape::App(tycon, args) => Some((&self.core.tycons[*tycon].kind, args)),
            _ => None,
        }
    }

    pub fn is_string(&self, ty: Ground) -> bool {
        matches!(self.head(ty), Some((TyconKind::Vector, &[element]))
            if matches!(self.head(element), Some((TyconKind::Scalar(Scalar::Char), _))))
    }

    pub fn ground(&mut self, ty: Ty, instance: Instance) -> Ground {
        self.ground_at(ty, instance, 0)
    }

    fn lookup(&self, tyvar: TyVar, instance: Instance) -> Option<Ground> {
        let mut pairs = self
            .chain(instance)
            .flat_map(|i| &self.instances[i].substitution);
        pairs.find(|pair| pair.0 == tyvar).map(|pair| pair.1)
    }

    fn ground_at(&mut self, ty: Ty, instance: Instance, depth: u32) -> Ground {
        let core = self.core;
        let ty = follow_links(&core.types, ty);
        if let TyKind::Var(tyvar) = core.types[ty] {
            return self.lookup(tyvar, instance).unwrap_or(Self::UNIT);
        }
        if let Some(&known) = self.cache.get(&(instance, ty)) {
            return known;
        }
        self.overflowed |= depth > MAX_DEPTH || self.cache.len() > MAX_STEPS;
        if self.overflowed {
            return Self::UNIT;
        }
        let mut part = |ty| self.ground_at(ty, instance, depth + 1);
        let result = match &core.types[ty] {
            TyKind::Link(_) | TyKind::Var(_) | TyKind::Unknown(_) => Self::UNIT,
            TyKind::Arrow(from, to) => {
                let shape = Shape::Arrow(part(*from), part(*to));
                self.intern(shape)
            }
            TyKind::Record(fields) => {
                let fields = fields
                    .iter()
                    .map(|&(label, ty)| (label, part(ty)))
                    .collect();
                self.intern(Shape::Record(fields))
            }
            TyKind::App(tycon, args) => {
                let args = args.iter().map(|&arg| part(arg)).collect();
                self.apply(*tycon, args, instance, depth)
            }
        };
        self.cache.insert((instance, ty), result);
        result
    }

    /// Follows a chain of abbreviations by a loop, since it may be as long as the program.
    fn apply(
        &mut self,
        mut tycon: Tycon,
        mut args: Vec<Ground>,
        mut at: Instance,
        depth: u32,
    ) -> Ground {
        let (core, choices) = (self.core, self.instances[at].choices);
        let mut synonyms = Vec::new();
        let result = loop {
            let def = &core.tycons[tycon];
            let shape = Shape::App(tycon, args.iter().copied().chain([choices]).collect());
            let body = match def.kind {
                TyconKind::Alias(body) | TyconKind::Opaque(body) => body,
                TyconKind::Data(_) => break self.intern(shape),
                _ => break self.intern(Shape::App(tycon, args.into())),
            };
            if let Some(&known) = self.expansions.get(&shape) {
                break known;
            }
            synonyms.push(shape);
            if !args.is_empty() {
                at = self.instance(at, def.params.iter().copied().zip(args).collect());
            }
            let TyKind::App(next, parts) = &core.types[follow_links(&core.types, body)] else {
                break self.ground_at(body, at, depth + 1);
            };
            tycon = *next;
            args = parts
                .iter()
                .map(|&part| self.ground_at(part, at, depth + 1))
                .collect();
        };
        self.expansions
            .extend(synonyms.into_iter().map(|shape| (shape, result)));
        result
    }

    fn intern(&mut self, shape: Shape) -> Ground {
        Ground::new(self.shapes.insert_full(shape).0)
    }
}

fn ambient_variables(core: &Arenas) -> FxHashSet<TyVar> {
    let (mut found, mut seen) = (FxHashSet::default(), FxHashSet::default());
    for def in core.tycons.values() {
        let TyconKind::Data(cons) = &def.kind else {
            continue;
        };
        let mut pending: Vec<Ty> = cons.iter().filter_map(|&con| core.cons[con].arg).collect();
        while let Some(ty) = pending.pop() {
            match &core.types[ty] {
                TyKind::Var(tyvar) if !def.params.contains(tyvar) => drop(found.insert(*tyvar)),
                _ if !seen.insert(ty) => {}
                TyKind::Var(_) | TyKind::Unknown(_) => {}
                TyKind::Link(next) => pending.push(*next),
                TyKind::App(_, args) => pending.extend(args),
                TyKind::Record(fields) => pending.extend(fields.iter().map(|field| field.1)),
                TyKind::Arrow(from, to) => pending.extend([from, to]),
            }
        }
    }
    found
}
