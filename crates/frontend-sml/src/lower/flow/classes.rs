//! Classes of values, merged by unification (Steensgaard, "Points-to Analysis in Almost Linear
//! Time", 1996).

use crate::core::entities;
use crate::lower::flat::{Func, Tag};
use cranelift_entity::PrimaryMap;
use indexmap::IndexMap;
use kumiki_ir::{Storage, Type};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

entities! {
    Class "class";
}

pub(in crate::lower) type Fields = SmallVec<Class, 4>;

/// What the members of a class are, as far as the program shows.
#[derive(Clone, Default)]
pub(in crate::lower) enum Kind {
    #[default]
    Unknown,
    Number(Type),
    /// `shared` keeps it behind a reference.
    Tuple {
        fields: Fields,
        shared: bool,
    },
    Sum(Box<Sum>),
    Ref {
        contents: Class,
        made: Made,
    },
    Array {
        element: Class,
        narrow: Option<Storage>,
    },
    /// A frozen array of this class.
    Vector(Class),
}

/// Constructed values, or closures.
#[derive(Clone, Default)]
pub(in crate::lower) struct Sum {
    pub cases: IndexMap<Maker, Case, FxBuildHasher>,
    /// The argument and result of calling a member.
    pub call: Option<(Class, Class)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::lower) enum Maker {
    Tag(Tag),
    Func(Func),
}

#[derive(Clone, Default)]
pub(in crate::lower) struct Case {
    pub fields: Fields,
    /// Whether the program makes this case, and does not only look for it.
    pub built: bool,
}

/// How many members a class of refs can have.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::lower) enum Made {
    Never,
    Once,
    Often,
}

/// Two kinds of value met that cannot.
pub(super) struct Mismatch;

#[derive(Default)]
pub(super) struct Classes {
    parents: PrimaryMap<Class, Class>,
    pub kinds: PrimaryMap<Class, Kind>,
    pending: Vec<(Class, Class)>,
}

impl Classes {
    pub fn add(&mut self, kind: Kind) -> Class {
        self.parents.push(self.parents.next_key());
        self.kinds.push(kind)
    }

    pub fn find(&mut self, mut class: Class) -> Class {
        while self.parents[class] != class {
            self.parents[class] = self.parents[self.parents[class]];
            class = self.parents[class];
        }
        class
    }

    /// Records that a class's members are of this kind.
    pub fn require(&mut self, class: Class, kind: Kind) -> Result<(), Mismatch> {
        let root = self.find(class);
        self.absorb(root, kind)?;
        self.settle()
    }

    pub fn unify(&mut self, a: Class, b: Class) -> Result<(), Mismatch> {
        self.pending.push((a, b));
        self.settle()
    }

    /// The class of one of a tuple's fields.
    pub fn field(&mut self, tuple: Class, index: usize) -> Result<Class, Mismatch> {
        self.require(
            tuple,
            Kind::Tuple {
                fields: Fields::new(),
                shared: false,
            },
        )?;
        self.part(tuple, index, |kind| match kind {
            Kind::Tuple { fields, .. } => Some(fields),
            _ => None,
        })
    }

    /// The class of one of a case's fields.
    pub fn payload(&mut self, sum: Class, maker: Maker, index: usize) -> Result<Class, Mismatch> {
        self.sum(sum)?;
        self.part(sum, index, |kind| match kind {
            Kind::Sum(sum) => Some(&mut sum.cases.entry(maker).or_default().fields),
            _ => None,
        })
    }

    pub fn sum(&mut self, class: Class) -> Result<&mut Sum, Mismatch> {
        let root = self.find(class);
        let kind = &mut self.kinds[root];
        if let Kind::Unknown = kind {
            *kind = Kind::Sum(Box::default());
        }
        match kind {
            Kind::Sum(sum) => Ok(sum),
            _ => Err(Mismatch),
        }
    }

    fn part(
        &mut self,
        class: Class,
        index: usize,
        fields: impl Fn(&mut Kind) -> Option<&mut Fields>,
    ) -> Result<Class, Mismatch> {
        let root = self.find(class);
        loop {
            let fresh = self.kinds.next_key();
            let fields = fields(&mut self.kinds[root]).ok_or(Mismatch)?;
            if let Some(&field) = fields.get(index) {
                return Ok(field);
            }
            fields.push(fresh);
            self.add(Kind::Unknown);
        }
    }

    fn settle(&mut self) -> Result<(), Mismatch> {
        while let Some((a, b)) = self.pending.pop() {
            let (a, b) = (self.find(a), self.find(b));
            if a != b {
                let (root, other) = (a.min(b), a.max(b));
                self.parents[other] = root;
                let kind = std::mem::take(&mut self.kinds[other]);
                self.absorb(root, kind)?;
            }
        }
        Ok(())
    }

    fn absorb(&mut self, root: Class, other: Kind) -> Result<(), Mismatch> {
        let pending = &mut self.pending;
        match (&mut self.kinds[root], other) {
            (_, Kind::Unknown) => {}
            (kind @ Kind::Unknown, other) => *kind = other,
            (Kind::Number(a), Kind::Number(b)) if *a == b => {}
            (
                Kind::Tuple { fields, shared },
                Kind::Tuple {
                    fields: others,
                    shared: also,
                },
            ) => {
                *shared |= also;
                merge_fields(fields, others, pending);
            }
            (Kind::Sum(sum), Kind::Sum(other)) => merge_sums(sum, *other, pending),
            (
                Kind::Ref { contents, made },
                Kind::Ref {
                    contents: other,
                    made: also,
                },
            ) => {
                pending.push((*contents, other));
                *made = match (*made, also) {
                    (Made::Never, only) | (only, Made::Never) => only,
                    _ => Made::Often,
                };
            }
            (
                Kind::Array { element, narrow },
                Kind::Array {
                    element: other,
                    narrow: also,
                },
            ) => {
                pending.push((*element, other));
                *narrow = narrow.or(also);
            }
            (Kind::Vector(a), Kind::Vector(b)) => pending.push((*a, b)),
            _ => return Err(Mismatch),
        }
        Ok(())
    }

    /// Makes every class that a kind mentions the representative of its set.
    pub fn canonicalise(&mut self) {
        for class in self.kinds.keys() {
            let mut kind = std::mem::take(&mut self.kinds[class]);
            let mut find = |class: &mut Class| *class = self.find(*class);
            match &mut kind {
                Kind::Unknown | Kind::Number(_) => {}
                Kind::Tuple { fields, .. } => fields.iter_mut().for_each(find),
                Kind::Ref { contents: part, .. }
                | Kind::Array { element: part, .. }
                | Kind::Vector(part) => find(part),
                Kind::Sum(sum) => {
                    sum.cases.retain(|_, case| case.built);
                    sum.cases.sort_unstable_keys();
                    sum.cases
                        .values_mut()
                        .flat_map(|case| &mut case.fields)
                        .for_each(&mut find);
                    sum.call
                        .iter_mut()
                        .flat_map(|call| [&mut call.0, &mut call.1])
                        .for_each(find);
                }
            }
            self.kinds[class] = kind;
        }
    }
}

fn merge_fields(fields: &mut Fields, others: Fields, pending: &mut Vec<(Class, Class)>) {
    pending.extend(fields.iter().copied().zip(others.iter().copied()));
    fields.extend(others.into_iter().skip(fields.len()));
}

fn merge_sums(sum: &mut Sum, mut other: Sum, pending: &mut Vec<(Class, Class)>) {
    if sum.cases.len() < other.cases.len() {
        std::mem::swap(sum, &mut other);
    }
    if let (Some(a), Some(b)) = (sum.call, other.call) {
        pending.extend([(a.0, b.0), (a.1, b.1)]);
    }
    sum.call = sum.call.or(other.call);
    for (maker, case) in other.cases {
        let own = sum.cases.entry(maker).or_default();
        own.built |= case.built;
        merge_fields(&mut own.fields, case.fields, pending);
    }
}
