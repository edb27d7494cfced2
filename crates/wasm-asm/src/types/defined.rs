//! The types that a module defines: functions, structs and arrays.

use crate::{Type, ValType};
use smallvec::SmallVec;
use wasm_encoder as raw;

/// What a struct field or array element holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StorageType {
    /// A packed 8-bit integer.
    I8,
    /// A packed 16-bit integer.
    I16,
    /// A whole value.
    Val(ValType),
}

impl<T: Into<ValType>> From<T> for StorageType {
    fn from(ty: T) -> StorageType {
        StorageType::Val(ty.into())
    }
}

/// The type of a struct field or array element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldType {
    /// What it holds.
    pub storage: StorageType,
    /// Whether it can be set.
    pub mutable: bool,
}

impl FieldType {
    /// A field that keeps its first value.
    pub fn constant(storage: impl Into<StorageType>) -> FieldType {
        FieldType {
            storage: storage.into(),
            mutable: false,
        }
    }

    /// A field that can be set.
    pub fn mutable(storage: impl Into<StorageType>) -> FieldType {
        FieldType {
            storage: storage.into(),
            mutable: true,
        }
    }

    fn concrete(self) -> Option<Type> {
        match self.storage {
            StorageType::Val(ty) => ty.concrete(),
            StorageType::I8 | StorageType::I16 => None,
        }
    }

    fn lower(self, index: impl Fn(Type) -> u32) -> raw::FieldType {
        let element_type = match self.storage {
            StorageType::I8 => raw::StorageType::I8,
            StorageType::I16 => raw::StorageType::I16,
            StorageType::Val(ty) => raw::StorageType::Val(ty.lower(index)),
        };
        raw::FieldType {
            element_type,
            mutable: self.mutable,
        }
    }
}

/// A function's parameters and results.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FuncType {
    params_then_results: SmallVec<ValType, 6>,
    params: usize,
}

impl FuncType {
    /// The type of a function from `params` to `results`.
    #[inline]
    pub fn new(params: &[ValType], results: &[ValType]) -> FuncType {
        let params_then_results = params.iter().chain(results).copied().collect();
        FuncType {
            params_then_results,
            params: params.len(),
        }
    }

    /// The parameters.
    pub fn params(&self) -> &[ValType] {
        &self.params_then_results[..self.params]
    }

    /// The results.
    pub fn results(&self) -> &[ValType] {
        &self.params_then_results[self.params..]
    }
}

/// The shape of a defined type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CompositeType {
    /// A function.
    Func(FuncType),
    /// A struct with these fields.
    Struct(Vec<FieldType>),
    /// An array of these elements.
    Array(FieldType),
}

/// A type's definition. A [`CompositeType`] converts into a final one without a supertype.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SubType {
    /// Whether it can have no subtypes.
    pub is_final: bool,
    /// The type that it extends.
    pub supertype: Option<Type>,
    /// Its shape.
    pub composite: CompositeType,
}

impl From<CompositeType> for SubType {
    fn from(composite: CompositeType) -> SubType {
        SubType {
            is_final: true,
            supertype: None,
            composite,
        }
    }
}

impl SubType {
    /// The signature, if this is a final function type without a supertype.
    #[inline]
    pub(crate) fn as_plain_func(&self) -> Option<&FuncType> {
        match &self.composite {
            CompositeType::Func(ty) if self.is_final && self.supertype.is_none() => Some(ty),
            _ => None,
        }
    }

    /// Every type that this one mentions.
    pub(crate) fn references(&self) -> impl Iterator<Item = Type> {
        let (values, fields): (&[ValType], &[FieldType]) = match &self.composite {
            CompositeType::Func(func) => (&func.params_then_results, &[]),
            CompositeType::Struct(fields) => (&[], fields),
            CompositeType::Array(element) => (&[], std::slice::from_ref(element)),
        };
        let values = values.iter().filter_map(|ty| ty.concrete());
        let fields = fields.iter().filter_map(|field| field.concrete());
        self.supertype.into_iter().chain(values).chain(fields)
    }

    pub(crate) fn lower(&self, index: impl Fn(Type) -> u32 + Copy) -> raw::SubType {
        let inner = match &self.composite {
            CompositeType::Func(func) => raw::CompositeInnerType::Func(raw::FuncType::new(
                func.params().iter().map(|ty| ty.lower(index)),
                func.results().iter().map(|ty| ty.lower(index)),
            )),
            CompositeType::Struct(fields) => raw::CompositeInnerType::Struct(raw::StructType {
                fields: fields.iter().map(|field| field.lower(index)).collect(),
            }),
            CompositeType::Array(element) => {
                raw::CompositeInnerType::Array(raw::ArrayType(element.lower(index)))
            }
        };
        raw::SubType {
            is_final: self.is_final,
            supertype_idxs: self.supertype.into_iter().map(index).collect(),
            composite_type: raw::CompositeType {
                inner,
                shared: false,
                descriptor: None,
                describes: None,
            },
        }
    }
}
