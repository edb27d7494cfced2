//! Classes of mutable state, by which passes tell whether a write can disturb a read.

use crate::{Function, Global, HeapType, Module, Op, Value};
use cranelift_entity::EntityRef;
use std::ops::BitOrAssign;

/// A class of mutable state. Types are nominal, so different classes never overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A global.
    Global(Global),
    /// One mutable field, by case and index, of every object of a type.
    Field(HeapType, u32, u32),
    /// The elements of every array of a type.
    Elements(HeapType),
    /// Raw memory.
    Memory,
}

impl Place {
    /// The class that `op` reads and the class that it writes, not counting calls.
    pub fn accessed(
        module: &Module,
        func: &Function,
        op: Op,
        args: &[Value],
    ) -> (Option<Self>, Option<Self>) {
        let elements = |i: usize| func.heap_type(args[i]).map(Self::Elements);
        let mutable = |case, field| {
            let ty = func.heap_type(args[0])?;
            module
                .field(ty, case, field)?
                .mutable
                .then_some(Self::Field(ty, case, field))
        };
        match op {
            Op::GlobalGet(global) => (Some(Self::Global(global)), None),
            Op::GlobalSet(global) => (None, Some(Self::Global(global))),
            Op::Get { case, field } => (mutable(case, field), None),
            Op::Set { case, field } => (None, mutable(case, field)),
            Op::ArrayGet(_) => (elements(0), None),
            Op::ArraySet(_) | Op::ArrayFill => (None, elements(0)),
            Op::ArrayCopy => (elements(0), elements(0)),
            Op::ArrayToMemory => (elements(1), Some(Self::Memory)),
            Op::ArrayFromMemory => (Some(Self::Memory), elements(0)),
            Op::Load { .. } => (Some(Self::Memory), None),
            Op::Store { .. } | Op::MemoryFill => (None, Some(Self::Memory)),
            Op::MemoryCopy => (Some(Self::Memory), Some(Self::Memory)),
            _ => (None, None),
        }
    }

    /// The bit that stands for this class in a [`Places`].
    pub(crate) fn bit(self) -> usize {
        match self {
            Self::Memory => 0,
            Self::Elements(ty) => 1 + ty.index() % 127,
            Self::Global(global) => 128 + global.index() % 192,
            Self::Field(ty, case, field) => {
                320 + (ty.index() + 67 * case as usize + 29 * field as usize) % 191
            }
        }
    }
}

/// A set of [`Place`]s of fixed size, which may hold more than was put in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Places([u64; 8]);

impl Places {
    /// Adds a class.
    pub fn insert(&mut self, place: Place) {
        self.0[place.bit() / 64] |= 1 << (place.bit() % 64);
    }

    /// Whether the class may be in the set.
    pub fn contains(&self, place: Place) -> bool {
        self.0[place.bit() / 64] >> (place.bit() % 64) & 1 == 1
    }

    /// Whether nothing was added.
    pub fn is_empty(&self) -> bool {
        self.0 == [0; 8]
    }
}

impl BitOrAssign<&Places> for Places {
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(a, b)| *a |= b);
    }
}
