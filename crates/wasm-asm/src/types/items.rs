//! The types of globals, tables and memories.

use crate::{RefType, Type, ValType};
use wasm_encoder as raw;

/// The type of a global.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlobalType {
    /// What it holds.
    pub value: ValType,
    /// Whether it can be set.
    pub mutable: bool,
}

impl GlobalType {
    /// A global that keeps its first value.
    pub fn constant(value: impl Into<ValType>) -> GlobalType {
        GlobalType {
            value: value.into(),
            mutable: false,
        }
    }

    /// A global that can be set.
    pub fn mutable(value: impl Into<ValType>) -> GlobalType {
        GlobalType {
            value: value.into(),
            mutable: true,
        }
    }

    pub(crate) fn lower(self, index: impl Fn(Type) -> u32) -> raw::GlobalType {
        raw::GlobalType {
            val_type: self.value.lower(index),
            mutable: self.mutable,
            shared: false,
        }
    }
}

/// The type of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableType {
    /// What it holds.
    pub element: RefType,
    /// Its initial size.
    pub min: u64,
    /// The size that it may grow to.
    pub max: Option<u64>,
    /// Whether it is indexed by `i64`.
    pub is_64: bool,
}

impl TableType {
    /// A table indexed by `i32`.
    pub fn new(element: RefType, min: u64, max: Option<u64>) -> TableType {
        TableType {
            element,
            min,
            max,
            is_64: false,
        }
    }

    pub(crate) fn lower(self, index: impl Fn(Type) -> u32) -> raw::TableType {
        raw::TableType {
            element_type: self.element.lower(index),
            table64: self.is_64,
            minimum: self.min,
            maximum: self.max,
            shared: false,
        }
    }
}

/// The type of a memory. Sizes count pages of 64 KiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemoryType {
    /// Its initial size.
    pub min: u64,
    /// The size that it may grow to.
    pub max: Option<u64>,
    /// Whether it is addressed by `i64`.
    pub is_64: bool,
    /// Whether threads can share it.
    pub shared: bool,
}

impl MemoryType {
    /// An unshared memory addressed by `i32`.
    pub fn new(min: u64, max: Option<u64>) -> MemoryType {
        MemoryType {
            min,
            max,
            is_64: false,
            shared: false,
        }
    }

    pub(crate) fn lower(self) -> raw::MemoryType {
        raw::MemoryType {
            minimum: self.min,
            maximum: self.max,
            memory64: self.is_64,
            shared: self.shared,
            page_size_log2: None,
        }
    }
}
