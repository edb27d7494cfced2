//! Data and element segments.

use super::{Module, State};
use crate::{ConstExpr, Data, Elem, Func, Memory, RefType, Table};

/// Bytes for a memory or an array.
#[derive(Clone, Debug)]
pub struct DataSegment {
    /// The memory and offset that they are copied to at instantiation, or `None` if passive.
    pub target: Option<(Memory, ConstExpr)>,
    /// The bytes.
    pub bytes: Vec<u8>,
}

impl DataSegment {
    /// Bytes that are copied into `memory` at instantiation.
    pub fn active(memory: Memory, offset: ConstExpr, bytes: impl Into<Vec<u8>>) -> DataSegment {
        DataSegment {
            target: Some((memory, offset)),
            bytes: bytes.into(),
        }
    }

    /// Bytes that wait for an instruction such as `memory.init`.
    pub fn passive(bytes: impl Into<Vec<u8>>) -> DataSegment {
        DataSegment {
            target: None,
            bytes: bytes.into(),
        }
    }
}

/// References for a table or an array.
#[derive(Clone, Debug)]
pub struct ElemSegment {
    /// When they are used.
    pub mode: ElemMode,
    /// The references.
    pub elements: Elements,
}

/// When an element segment is used.
#[derive(Clone, Debug)]
pub enum ElemMode {
    /// At instantiation, by being copied into this table at this offset.
    Active(Table, ConstExpr),
    /// By an instruction such as `table.init`.
    Passive,
    /// Never. It lets `ref.func` name its functions, which is otherwise done for you.
    Declared,
}

/// The contents of an element segment. A `Vec<Func>` converts into them.
#[derive(Clone, Debug)]
pub enum Elements {
    /// Functions.
    Funcs(Vec<Func>),
    /// References of any one type.
    Exprs(RefType, Vec<ConstExpr>),
}

impl From<Vec<Func>> for Elements {
    fn from(funcs: Vec<Func>) -> Elements {
        Elements::Funcs(funcs)
    }
}

impl ElemSegment {
    /// References that are copied into `table` at instantiation.
    pub fn active(table: Table, offset: ConstExpr, elements: impl Into<Elements>) -> ElemSegment {
        ElemSegment {
            mode: ElemMode::Active(table, offset),
            elements: elements.into(),
        }
    }

    /// References that wait for an instruction such as `table.init`.
    pub fn passive(elements: impl Into<Elements>) -> ElemSegment {
        ElemSegment {
            mode: ElemMode::Passive,
            elements: elements.into(),
        }
    }
}

/// Segments. Active ones are applied in the order in which they were declared.
impl Module {
    /// Defines a data segment.
    pub fn data(&mut self, name: &str, segment: DataSegment) -> Data {
        let data = self.declare_data(name);
        self.define_data(data, segment);
        data
    }

    /// Declares a data segment whose contents are not known yet.
    pub fn declare_data(&mut self, name: &str) -> Data {
        let entry = self.entry(name, (), State::Declared);
        self.datas.push(entry)
    }

    /// Defines a declared data segment.
    pub fn define_data(&mut self, data: Data, segment: DataSegment) {
        if self.awaits_definition(data.into()) {
            self.datas[data].state = State::Defined(segment);
        }
    }

    /// Defines an element segment.
    pub fn elem(&mut self, name: &str, segment: ElemSegment) -> Elem {
        let elem = self.declare_elem(name);
        self.define_elem(elem, segment);
        elem
    }

    /// Declares an element segment whose contents are not known yet.
    pub fn declare_elem(&mut self, name: &str) -> Elem {
        let entry = self.entry(name, (), State::Declared);
        self.elems.push(entry)
    }

    /// Defines a declared element segment.
    pub fn define_elem(&mut self, elem: Elem, segment: ElemSegment) {
        if self.awaits_definition(elem.into()) {
            self.elems[elem].state = State::Defined(segment);
        }
    }
}
