//! WebAssembly's types, with handles where the binary format has indices.

mod defined;
mod items;
mod value;

pub use defined::{CompositeType, FieldType, FuncType, StorageType, SubType};
pub use items::{GlobalType, MemoryType, TableType};
#[cfg(feature = "read")]
pub(crate) use value::for_each_abstract_heap_type;
pub use value::{HeapType, RefType, ValType};
