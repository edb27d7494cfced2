//! The types of values.

use crate::Type;
use wasm_encoder as raw;

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ValType {
    /// A 32-bit integer.
    I32,
    /// A 64-bit integer.
    I64,
    /// A 32-bit float.
    F32,
    /// A 64-bit float.
    F64,
    /// A 128-bit vector.
    V128,
    /// A reference.
    Ref(RefType),
}

/// The type of a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RefType {
    /// Whether it may be null.
    pub nullable: bool,
    /// What it refers to.
    pub heap: HeapType,
}

/// Calls `$with!` on the heap types that need no definition.
macro_rules! for_each_abstract_heap_type {
    ($with:ident) => {
        $with! {
            /// Any function.
            Func
            /// No function: only null.
            NoFunc
            /// Any host value.
            Extern
            /// No host value: only null.
            NoExtern
            /// Any struct, array, `i31` or converted host value.
            Any
            /// Anything that `ref.eq` compares.
            Eq
            /// An unboxed 31-bit integer.
            I31
            /// Any struct.
            Struct
            /// Any array.
            Array
            /// No struct, array or `i31`: only null.
            None
            /// Any exception.
            Exn
            /// No exception: only null.
            NoExn
        }
    };
}
#[cfg(feature = "read")]
pub(crate) use for_each_abstract_heap_type;

macro_rules! heap_types {
    ($($(#[$doc:meta])* $name:ident)*) => {
        /// What a reference refers to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum HeapType {
            $($(#[$doc])* $name,)*
            /// A type of this module.
            Concrete(Type),
        }

        impl HeapType {
            pub(crate) fn lower(self, index: impl Fn(Type) -> u32) -> raw::HeapType {
                let ty = match self {
                    $(HeapType::$name => raw::AbstractHeapType::$name,)*
                    HeapType::Concrete(ty) => return raw::HeapType::Concrete(index(ty)),
                };
                raw::HeapType::Abstract { shared: false, ty }
            }
        }
    };
}
for_each_abstract_heap_type!(heap_types);

impl HeapType {
    pub(crate) fn concrete(self) -> Option<Type> {
        match self {
            HeapType::Concrete(ty) => Some(ty),
            _ => None,
        }
    }
}

impl From<Type> for HeapType {
    fn from(ty: Type) -> HeapType {
        HeapType::Concrete(ty)
    }
}

impl RefType {
    /// `funcref`.
    pub const FUNCREF: RefType = RefType {
        nullable: true,
        heap: HeapType::Func,
    };
    /// `externref`.
    pub const EXTERNREF: RefType = RefType {
        nullable: true,
        heap: HeapType::Extern,
    };

    /// `(ref null heap)`.
    pub fn nullable(heap: impl Into<HeapType>) -> RefType {
        RefType {
            nullable: true,
            heap: heap.into(),
        }
    }

    /// `(ref heap)`.
    pub fn non_null(heap: impl Into<HeapType>) -> RefType {
        RefType {
            nullable: false,
            heap: heap.into(),
        }
    }

    pub(crate) fn lower(self, index: impl Fn(Type) -> u32) -> raw::RefType {
        raw::RefType {
            nullable: self.nullable,
            heap_type: self.heap.lower(index),
        }
    }
}

impl From<RefType> for ValType {
    fn from(ty: RefType) -> ValType {
        ValType::Ref(ty)
    }
}

impl ValType {
    #[inline]
    pub(crate) fn concrete(self) -> Option<Type> {
        match self {
            ValType::Ref(ty) => ty.heap.concrete(),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn lower(self, index: impl Fn(Type) -> u32) -> raw::ValType {
        match self {
            ValType::I32 => raw::ValType::I32,
            ValType::I64 => raw::ValType::I64,
            ValType::F32 => raw::ValType::F32,
            ValType::F64 => raw::ValType::F64,
            ValType::V128 => raw::ValType::V128,
            ValType::Ref(ty) => raw::ValType::Ref(ty.lower(index)),
        }
    }
}
