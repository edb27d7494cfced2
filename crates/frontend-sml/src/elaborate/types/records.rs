//! Flexible records (4.11).
//!
//! `#a` and `{a, ...}` have an unknown type with some known fields. That unknown can be generalised
//! like any other, since lowering copies polymorphic code for each record type it is used at. The
//! Definition wants the context to fix one set of labels, so all instances share a [`Shape`].

use std::collections::BTreeSet;

use cranelift_entity::PrimaryMap;

use super::unify::Unified;
use super::{Conflict, Sort, Step, Types};
use crate::core::{Label, Ty, TyKind, TyVar, entities};

entities! {
    /// The labels of a flexible record and of all its instances.
    Shape "shape";
}

/// What is known of a flexible record.
#[derive(Clone)]
pub struct Row {
    /// Sorted by label.
    pub fields: Vec<(Label, Ty)>,
    pub shape: Shape,
}

enum Labels {
    Same(Shape),
    AtLeast(BTreeSet<Label>),
    Exactly(BTreeSet<Label>),
}

#[derive(Default)]
pub(super) struct Shapes {
    labels: PrimaryMap<Shape, Labels>,
    /// The flexible records that may still be unknowns.
    pub open: Vec<Ty>,
}

impl Shapes {
    fn root(&mut self, mut shape: Shape) -> Shape {
        while let Labels::Same(parent) = self.labels[shape] {
            if let Labels::Same(grandparent) = self.labels[parent] {
                self.labels[shape] = Labels::Same(grandparent);
            }
            shape = parent;
        }
        shape
    }

    fn merge(&mut self, a: Shape, b: Shape) -> Unified {
        let (a, b) = (self.root(a), self.root(b));
        let Ok([first, second]) = self.labels.get_disjoint_mut([a, b]) else {
            return Ok(());
        };
        let (kept, dropped) = match (first, second) {
            (Labels::AtLeast(x), Labels::AtLeast(y)) => {
                if x.len() < y.len() {
                    std::mem::swap(x, y);
                }
                x.extend(y.iter());
                (a, b)
            }
            (Labels::Exactly(x), Labels::Exactly(y)) if x == y => (a, b),
            (Labels::Exactly(x), Labels::AtLeast(y)) if y.is_subset(x) => (a, b),
            (Labels::AtLeast(x), Labels::Exactly(y)) if x.is_subset(y) => (b, a),
            _ => return Conflict::TwoShapes.fail(),
        };
        self.labels[dropped] = Labels::Same(kept);
        Ok(())
    }
}

/// The type of a field among sorted ones.
fn field(fields: &[(Label, Ty)], label: Label) -> Option<Ty> {
    let index = fields.binary_search_by_key(&label, |field| field.0).ok()?;
    Some(fields[index].1)
}

impl Types {
    /// A record type with at least these fields.
    pub fn flexible_record(&mut self, mut fields: Vec<(Label, Ty)>) -> (Ty, Shape) {
        fields.sort_unstable();
        let labels = Labels::AtLeast(fields.iter().map(|field| field.0).collect());
        let shape = self.shapes.labels.push(labels);
        let ty = self.unknown_of(Sort::Record(Box::new(Row { fields, shape })));
        self.shapes.open.push(ty);
        (ty, shape)
    }

    pub fn row(&self, ty: Ty) -> Option<&Row> {
        match &self.variables[self.variable_at(ty)?].sort {
            Sort::Record(row) => Some(row),
            _ => None,
        }
    }

    /// The fields of `ty`, which is not a link; none unless it is a record.
    pub fn fields(&self, ty: Ty) -> &[(Label, Ty)] {
        match &self.kinds[ty] {
            TyKind::Record(fields) => fields,
            _ => &[],
        }
    }

    /// The type of a field, if `record` is already known to have it.
    pub fn field(&mut self, record: Ty, label: Label) -> Option<Ty> {
        let record = self.head(record);
        field(
            self.row(record)
                .map_or(self.fields(record), |row| &row.fields),
            label,
        )
    }

    /// Adds a field to `record`, if that is a flexible record whose labels are still open.
    pub fn add_field(&mut self, record: Ty, label: Label) -> Option<Ty> {
        let record = self.head(record);
        let (TyKind::Unknown(_), Some(variable)) = (&self.kinds[record], self.variable_at(record))
        else {
            return None;
        };
        let shape = self.shapes.root(self.row(record)?.shape);
        let Labels::AtLeast(labels) = &mut self.shapes.labels[shape] else {
            return None;
        };
        labels.insert(label);
        let field = self.variable(None, self.variables[variable].equality, Sort::Any);
        let field = self.variables[field].ty;
        self.nodes[field].time = self.nodes[record].time;
        if let Sort::Record(row) = &mut self.variables[variable].sort {
            row.fields.insert(
                row.fields.partition_point(|field| field.0 < label),
                (label, field),
            );
        }
        Some(field)
    }

    /// All the labels of a shape, once they are known.
    fn labels(&mut self, shape: Shape) -> Option<Vec<Label>> {
        let root = self.shapes.root(shape);
        match &self.shapes.labels[root] {
            Labels::Exactly(labels) => Some(labels.iter().copied().collect()),
            _ => None,
        }
    }

    /// Whether a shape's labels are unknown, unless that has been asked before.
    pub fn abandon_if_open(&mut self, shape: Shape) -> bool {
        let root = self.shapes.root(shape);
        let Labels::AtLeast(labels) = &mut self.shapes.labels[root] else {
            return false;
        };
        self.shapes.labels[root] = Labels::Exactly(std::mem::take(labels));
        true
    }

    /// Starts a region for [`Self::complete_records`].
    pub fn open_records(&self) -> usize {
        self.shapes.open.len()
    }

    /// Gives each flexible record made since `mark` the labels that other instances have shown.
    pub fn complete_records(&mut self, mark: usize) {
        for ty in self.shapes.open.split_off(mark) {
            if let TyKind::Unknown(_) = self.kinds[ty] {
                self.complete_like(ty, ty);
            }
        }
    }

    /// Gives a flexible record the labels of `model`, which is not a link, if they are known.
    pub fn complete_like(&mut self, flexible: Ty, model: Ty) {
        let labels = match self.row(model) {
            Some(row) => self.labels(row.shape),
            None => Some(self.fields(model).iter().map(|field| field.0).collect()),
        };
        if let Some(labels) = labels {
            let fields: Vec<_> = labels.into_iter().map(|l| (l, self.unknown())).collect();
            let record = self.record(fields);
            // Unless there has been an error, the labels include the row's.
            let _ = self.unify(flexible, record);
        }
    }

    fn row_of(&self, unknown: TyVar) -> Row {
        let row = self.row(self.variables[unknown].ty);
        row.expect("the caller saw a flexible record").clone()
    }

    /// Unifies two flexible records.
    pub(super) fn merge_rows(&mut self, x: TyVar, y: TyVar, depth: u32) -> Unified {
        let (a, b) = (self.variables[x].ty, self.variables[y].ty);
        self.admit(a, b)?;
        self.admit(b, a)?;
        let (mut row, other) = (self.row_of(x), self.row_of(y));
        self.fuel -= row.fields.len() as i64 / 8;
        for (label, found) in other.fields {
            match row.fields.binary_search_by_key(&label, |field| field.0) {
                Ok(at) => self.unify_part(Step::Field(label), row.fields[at].1, found, depth)?,
                Err(at) => row.fields.insert(at, (label, found)),
            }
        }
        self.shapes.merge(row.shape, other.shape)?;
        self.variables[x].sort = Sort::Record(Box::new(row));
        self.variables[y].equality |= self.variables[x].equality;
        self.link(y, a)
    }

    /// Unifies a flexible record, which is the expected type if `is_expected`, with a whole one.
    pub(super) fn close_row(
        &mut self,
        unknown: TyVar,
        record: Ty,
        is_expected: bool,
        depth: u32,
    ) -> Unified {
        self.admit(self.variables[unknown].ty, record)?;
        let (row, head) = (self.row_of(unknown), self.head(record));
        for (label, own) in row.fields {
            let Some(other) = field(self.fields(head), label) else {
                return Conflict::NoField(record, label).fail();
            };
            let (expected, found) = if is_expected {
                (own, other)
            } else {
                (other, own)
            };
            self.unify_part(Step::Field(label), expected, found, depth)?;
        }
        let labels: BTreeSet<_> = self.fields(head).iter().map(|field| field.0).collect();
        self.fuel -= 4 * labels.len() as i64;
        let whole = self.shapes.labels.push(Labels::Exactly(labels));
        self.shapes.merge(row.shape, whole)?;
        self.link(unknown, record)
    }
}
