//! What each flattened class becomes.

use crate::rewrite::{Slot, Slots};
use crate::{Callee, Func, Function, HeapType, Module, Type, Values};
use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

/// The most values that one object may become, and the most if it is returned.
pub(super) const MAX_PARTS: usize = 12;
pub(super) const MAX_RESULTS: usize = 4;

/// The values that stand for the objects of a class.
pub(super) struct Layout {
    pub ty: HeapType,
    /// Each case, with the part that holds each field. Cases share parts.
    pub cases: Vec<(u32, Vec<usize>)>,
    /// After these comes the case number, if there are several.
    pub parts: Vec<Type>,
    /// Whether some allocation becomes unnecessary.
    pub saves: bool,
}

impl Layout {
    pub fn add(&mut self, module: &Module, case: u32) {
        let fields = module.fields(self.ty, case);
        if self.cases.len().max(fields.len()) > MAX_PARTS {
            return self.parts.resize(MAX_PARTS + 1, Type::I32);
        }
        if self.places(case).is_none() {
            let mut places = Vec::new();
            for ty in fields.iter().map(|field| field.storage.value_type()) {
                let free = (0..self.parts.len())
                    .find(|part| self.parts[*part] == ty && !places.contains(part));
                places.push(free.unwrap_or(self.parts.len()));
                self.parts.extend(free.is_none().then_some(ty));
            }
            self.cases.push((case, places));
        }
    }

    pub fn places(&self, case: u32) -> Option<&[usize]> {
        self.cases
            .iter()
            .find(|entry| entry.0 == case)
            .map(|entry| &entry.1[..])
    }

    pub fn types(&self) -> impl Iterator<Item = Type> {
        self.parts
            .iter()
            .copied()
            .chain((self.cases.len() > 1).then_some(Type::I32))
    }
}

pub(super) struct Plan<'a> {
    pub slots: &'a Slots,
    pub classes: Vec<usize>,
    pub layouts: FxHashMap<usize, Layout>,
    /// Each function's parameters, as they were.
    pub params: Vec<Values>,
}

impl Plan<'_> {
    pub fn affects(&self, id: Func, func: &Function) -> bool {
        let mut affected = (0..func.sig.results.len())
            .any(|index| self.layout(self.slots.result(id, index)).is_some());
        for data in func.blocks.values() {
            data.for_each_def(|value| {
                affected |= func.heap_type(value).is_some()
                    && self.layout(self.slots.value(id, value)).is_some()
            });
            data.for_each_call(|callee, _| {
                affected |= self.parameters(callee).any(|layout| layout.is_some())
            });
        }
        affected
    }

    pub fn layout(&self, slot: Slot) -> Option<&Layout> {
        self.layouts.get(&self.classes[slot.index()])
    }

    pub fn parameters(&self, callee: Callee) -> impl Iterator<Item = Option<&Layout>> {
        let id = if let Callee::Direct(id) = callee {
            Some(id)
        } else {
            None
        };
        id.into_iter().flat_map(move |id| {
            self.params[id.index()]
                .iter()
                .map(move |&param| self.layout(self.slots.value(id, param)))
        })
    }
}
