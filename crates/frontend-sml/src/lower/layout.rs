//! Chooses how the values of each class are held, and declares the IR types that this needs.
//!
//! A value is a row of IR values, its slots. Small tuples, and sums of one case, are their fields'
//! slots side by side, in variables and in the heap alike. A small sum is a union: a case
//! number and its fields. A ref that exists once is a row of IR globals.

use super::flat::Program;
use super::flow::{Class, Flow, Kind, Made, Maker, Sum};
use cranelift_entity::{EntitySet, SecondaryMap};
use kumiki_ir::{Case, Field, Global, GlobalDef, HeapType, Module, Shape, Storage, Type, TypeDef};
use smallvec::SmallVec;

/// The most slots of an unboxed product that the heap holds. Copying more loses to sharing.
const STORED_WIDTH: usize = 4;
const STORED_UNION_WIDTH: usize = 2;
/// The most slots of an unboxed product, and of a union, that stays in variables.
const PASSED_WIDTH: usize = 8;
const PASSED_UNION_WIDTH: usize = 6;

pub(super) type Slots = SmallVec<Type, 2>;

#[derive(Clone, Default)]
pub(super) struct Layout {
    pub slots: Slots,
    pub form: Form,
}

#[derive(Clone, Default)]
pub(super) enum Form {
    /// A number, or the slots of some fields.
    #[default]
    Inline,
    /// A record, variant or array.
    Boxed(HeapType),
    /// Slot 0 is the case. These are the positions of each case's fields' slots.
    Union(Vec<Vec<usize>>),
    /// The contents of the only ref of its class.
    Globals(Vec<Global>),
}

pub(super) struct Layouts(SecondaryMap<Class, Layout>);

impl std::ops::Index<Class> for Layouts {
    type Output = Layout;

    fn index(&self, class: Class) -> &Layout {
        &self.0[class]
    }
}

impl Layouts {
    /// The slots of several values, in order.
    pub fn row(&self, classes: &[Class]) -> impl Iterator<Item = Type> {
        classes
            .iter()
            .flat_map(|&class| self[class].slots.iter().copied())
    }
}

struct Chooser<'a> {
    program: &'a Program,
    flow: &'a Flow,
    module: &'a mut Module,
    layouts: Layouts,
    stored: EntitySet<Class>,
    /// The classes that a global holds, which therefore live as long as the program.
    immortal: EntitySet<Class>,
}

pub(super) fn choose(program: &Program, flow: &Flow, module: &mut Module) -> Layouts {
    let mut immortal = EntitySet::new();
    flow.globals
        .values()
        .for_each(|&class| _ = immortal.insert(class));
    let layouts = Layouts(SecondaryMap::with_capacity(flow.kinds.len()));
    let mut chooser = Chooser {
        program,
        flow,
        module,
        layouts,
        stored: stored_classes(flow),
        immortal,
    };
    chooser.choose_slots();
    flow.kinds.keys().for_each(|class| chooser.define(class));
    chooser.layouts
}

fn is_product(kind: &Kind) -> bool {
    matches!(kind, Kind::Tuple { .. }) || matches!(kind, Kind::Sum(sum) if sum.cases.len() <= 1)
}

fn all_fields(sum: &Sum) -> impl Iterator<Item = Class> {
    sum.cases
        .values()
        .flat_map(|case| case.fields.iter().copied())
}

/// The classes that are, or are part of, a field of something that may be in the heap. Every sum
/// of several cases that contains itself is among them.
fn stored_classes(flow: &Flow) -> EntitySet<Class> {
    let mut pending = vec![flow.exception];
    pending.extend(flow.sum(flow.exception).into_iter().flat_map(all_fields));
    for kind in flow.kinds.values() {
        match kind {
            Kind::Ref { contents: part, .. } | Kind::Array { element: part, .. } => {
                pending.push(*part)
            }
            Kind::Tuple {
                fields,
                shared: true,
            } => pending.extend(fields),
            Kind::Sum(sum) if !is_product(kind) => pending.extend(all_fields(sum)),
            _ => {}
        }
    }
    let mut stored = EntitySet::new();
    while let Some(class) = pending.pop() {
        if stored.insert(class) && is_product(&flow.kinds[class]) {
            pending.extend(flow.fields(class, 0));
        }
    }
    stored
}

impl Chooser<'_> {
    /// The classes whose slots decide this one's.
    fn parts(&self, class: Class) -> Vec<Class> {
        match &self.flow.kinds[class] {
            Kind::Vector(array) => vec![*array],
            Kind::Tuple { shared: true, .. } => Vec::new(),
            _ if class == self.flow.exception => Vec::new(),
            kind if is_product(kind) => self.flow.fields(class, 0).to_vec(),
            Kind::Sum(sum) if self.may_be_union(class, sum) => all_fields(sum).collect(),
            _ => Vec::new(),
        }
    }

    /// In the heap, only a sum like `option` may be one: it has at most one field in all.
    fn may_be_union(&self, class: Class, sum: &Sum) -> bool {
        !self.stored.contains(class) || all_fields(sum).nth(1).is_none()
    }

    /// Visits parts before wholes. A class that turns out to contain itself is boxed. Sums go
    /// first, since a box costs them least: their cases without fields need none.
    fn choose_slots(&mut self) {
        let (mut entered, mut chosen) = (EntitySet::new(), EntitySet::new());
        let known = self
            .flow
            .kinds
            .iter()
            .filter(|class| !matches!(class.1, Kind::Unknown));
        let mut stack: Vec<_> = known.map(|(class, _)| (class, false)).collect();
        stack.sort_by_key(|&(class, _)| !is_product(&self.flow.kinds[class]));
        while let Some((class, ready)) = stack.pop() {
            if entered.insert(class) {
                stack.push((class, true));
                stack.extend(self.parts(class).into_iter().map(|part| (part, false)));
            } else if chosen.insert(class) {
                let unboxed = if ready { self.unboxed(class) } else { None };
                self.layouts.0[class] = unboxed.unwrap_or_else(|| self.boxed());
            }
        }
    }

    fn boxed(&mut self) -> Layout {
        let ty = self.module.types.push(TypeDef {
            name: String::new(),
            shape: Shape::Record(Vec::new()),
        });
        Layout {
            slots: [Type::Ref(ty)].into(),
            form: Form::Boxed(ty),
        }
    }

    fn unboxed(&self, class: Class) -> Option<Layout> {
        let inline = |slots| {
            Some(Layout {
                slots,
                form: Form::Inline,
            })
        };
        let stored = self.stored.contains(class);
        match &self.flow.kinds[class] {
            Kind::Unknown => inline(Slots::new()),
            Kind::Number(ty) => inline([*ty].into()),
            Kind::Vector(array) => Some(self.layouts[*array].clone()),
            Kind::Ref {
                made: Made::Once, ..
            } if self.immortal.contains(class) => Some(Layout {
                slots: Slots::new(),
                form: Form::Globals(Vec::new()),
            }),
            Kind::Ref { .. } | Kind::Array { .. } | Kind::Tuple { shared: true, .. } => None,
            _ if class == self.flow.exception => None,
            kind @ Kind::Sum(sum) if !is_product(kind) => {
                let limit = if stored {
                    STORED_UNION_WIDTH
                } else {
                    PASSED_UNION_WIDTH
                };
                self.may_be_union(class, sum)
                    .then(|| self.union(sum, limit))?
            }
            Kind::Sum(_) | Kind::Tuple { .. } => {
                let slots: Slots = self.layouts.row(self.flow.fields(class, 0)).collect();
                let limit = if stored { STORED_WIDTH } else { PASSED_WIDTH };
                (slots.len() <= limit).then(|| inline(slots))?
            }
        }
    }

    /// Lays the cases over each other, sharing slots of the same type.
    fn union(&self, sum: &Sum, limit: usize) -> Option<Layout> {
        let mut slots: Slots = [Type::I32].into();
        let mut cases = Vec::new();
        for case in sum.cases.values() {
            let mut positions = Vec::new();
            for ty in self.layouts.row(&case.fields) {
                let free = (1..slots.len()).find(|i| slots[*i] == ty && !positions.contains(i));
                positions.push(free.unwrap_or(slots.len()));
                slots.extend(free.is_none().then_some(ty));
                if slots.len() > limit {
                    return None;
                }
            }
            cases.push(positions);
        }
        Some(Layout {
            slots,
            form: Form::Union(cases),
        })
    }

    /// Fills in the types and globals of a class, now that all slots are known.
    fn define(&mut self, class: Class) {
        let kind = &self.flow.kinds[class];
        match (&self.layouts[class].form, kind) {
            (_, Kind::Vector(_)) => {}
            (&Form::Boxed(ty), _) => self.module.types[ty] = self.definition(class),
            (Form::Globals(_), Kind::Ref { contents, .. }) => {
                let global = |ty: Type| {
                    self.module.globals.push(GlobalDef {
                        name: "ref".to_owned(),
                        ty,
                        init: ty.zero(),
                        once: false,
                    })
                };
                let globals = self.layouts.row(&[*contents]).map(global).collect();
                self.layouts.0[class].form = Form::Globals(globals);
            }
            _ => {}
        }
    }

    fn fields(&self, classes: &[Class], mutable: bool) -> Vec<Field> {
        self.layouts
            .row(classes)
            .map(|ty| Field {
                storage: Storage::Full(ty),
                mutable,
            })
            .collect()
    }

    fn definition(&self, class: Class) -> TypeDef {
        let (name, shape) = match &self.flow.kinds[class] {
            &Kind::Ref { contents, .. } => (
                "ref".to_owned(),
                Shape::Record(self.fields(&[contents], true)),
            ),
            &Kind::Array {
                narrow: Some(storage),
                ..
            } => ("bytes".to_owned(), Shape::Array(vec![storage])),
            &Kind::Array { element, .. } => (
                "array".to_owned(),
                Shape::Array(self.layouts.row(&[element]).map(Storage::Full).collect()),
            ),
            kind @ Kind::Sum(sum) if !is_product(kind) || class == self.flow.exception => {
                self.variant(class, sum)
            }
            _ => (
                "tuple".to_owned(),
                Shape::Record(self.fields(self.flow.fields(class, 0), false)),
            ),
        };
        TypeDef {
            name,
            shape: with_some_field(shape),
        }
    }

    fn variant(&self, class: Class, sum: &Sum) -> (String, Shape) {
        let case = |(maker, case): (&Maker, &super::flow::Case)| Case {
            name: match *maker {
                Maker::Tag(tag) => self.program.tags[tag].name.clone(),
                Maker::Func(func) => self.program.funcs[func].name.clone(),
            },
            fields: self.fields(&case.fields, false),
        };
        let mut cases: Vec<Case> = sum.cases.iter().map(case).collect();
        if cases.is_empty() {
            cases.push(Case {
                name: "none".to_owned(),
                fields: Vec::new(),
            });
        }
        let name = match sum.call {
            _ if class == self.flow.exception => "exn",
            Some(_) => "closure",
            None if cases.iter().any(|case| case.name == "::") => "list",
            None => "data",
        };
        (name.to_owned(), Shape::Variant(cases))
    }
}

/// A record of nothing would have no identity, which a `unit ref` needs.
fn with_some_field(shape: Shape) -> Shape {
    match shape {
        Shape::Record(fields) if fields.is_empty() => Shape::Record(vec![Field {
            storage: Storage::Full(Type::I32),
            mutable: true,
        }]),
        shape => shape,
    }
}
