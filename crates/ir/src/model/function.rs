//! Functions, blocks and the terminators that connect them.

use crate::{Block, Func, Inst, Loc, Signature, Type, Value};
use cranelift_entity::PrimaryMap;
use cranelift_entity::packed_option::PackedOption;
use smallvec::SmallVec;

/// A short list of values.
pub type Values = SmallVec<Value, 4>;

/// A function, defined or imported.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Function {
    /// A name for people; it need not be unique.
    pub name: String,
    /// Its parameters and results.
    pub sig: Signature,
    /// Set when the host supplies the function, which then has no blocks, takes and returns
    /// only numbers, and does not raise.
    pub import: Option<Import>,
    /// The body. [`Function::entry`] receives the parameters and has no predecessor.
    pub blocks: PrimaryMap<Block, BlockData>,
    /// The type of each value. An entry that nothing defines or uses is allowed.
    pub values: PrimaryMap<Value, Type>,
    /// Where the function is declared.
    pub loc: PackedOption<Loc>,
}

impl Function {
    /// The block where a call starts: always the first.
    pub fn entry(&self) -> Block {
        Block::from_u32(0)
    }
}

/// Where an imported function comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Import {
    /// The host's module name.
    pub module: String,
    /// The name within that module.
    pub name: String,
    /// Whether the host may call an export before the import returns.
    pub reenters: bool,
}

/// A basic block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BlockData {
    /// The values that each edge into the block supplies.
    pub params: Values,
    /// The instructions, in order.
    pub insts: Vec<Inst>,
    /// Where control goes next.
    pub term: Terminator,
    /// The source position of the terminator.
    pub term_loc: PackedOption<Loc>,
    /// A hint that the block rarely runs.
    pub cold: bool,
}

/// A transfer of control to a block, with the arguments for its parameters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    /// The destination.
    pub block: Block,
    /// The arguments.
    pub args: Values,
}

/// What a call calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    /// A known function.
    Direct(Func),
    /// The function reference that is the call's first argument; the callee gets the rest.
    Indirect,
}

/// The end of a block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Terminator {
    /// Takes the edge.
    Jump(Edge),
    /// Takes the first edge if `cond` is not zero, and the second if it is.
    Branch {
        /// An `I32`.
        cond: Value,
        /// The edges for true and for false.
        edges: [Edge; 2],
    },
    /// Takes the edge whose key equals the value, or the last edge if there is none.
    Switch {
        /// An `I32`; or a variant, whose case number is then the key.
        value: Value,
        /// Distinct keys, in any order.
        keys: Vec<i32>,
        /// One edge a key, then the default.
        edges: Vec<Edge>,
    },
    /// A call whose exception is caught.
    Invoke {
        /// What to call.
        callee: Callee,
        /// The arguments.
        args: Values,
        /// The edges for a return and for an exception. The first block receives the call's
        /// results, and the second the raised value, ahead of the edge's own arguments.
        edges: [Edge; 2],
    },
    /// Calls a function with the same results in place of this one, in constant space.
    TailCall {
        /// What to call.
        callee: Callee,
        /// The arguments.
        args: Values,
    },
    /// Returns the results.
    Return(Values),
    /// Leaves the function with an exception.
    Raise(Value),
    /// Stops the program.
    Trap,
    /// Control never gets here; the optimiser may assume so.
    #[default]
    Unreachable,
}

impl Terminator {
    /// The outgoing edges.
    pub fn edges(&self) -> &[Edge] {
        match self {
            Self::Jump(edge) => std::slice::from_ref(edge),
            Self::Branch { edges, .. } | Self::Invoke { edges, .. } => edges,
            Self::Switch { edges, .. } => edges,
            _ => &[],
        }
    }

    /// The outgoing edges, for editing.
    pub fn edges_mut(&mut self) -> &mut [Edge] {
        match self {
            Self::Jump(edge) => std::slice::from_mut(edge),
            Self::Branch { edges, .. } | Self::Invoke { edges, .. } => edges,
            Self::Switch { edges, .. } => edges,
            _ => &mut [],
        }
    }

    /// The values that the terminator itself reads, without its edges' arguments.
    pub fn operands(&self) -> &[Value] {
        match self {
            Self::Branch { cond: value, .. } | Self::Switch { value, .. } | Self::Raise(value) => {
                std::slice::from_ref(value)
            }
            Self::Invoke { args, .. } | Self::TailCall { args, .. } | Self::Return(args) => args,
            Self::Jump(_) | Self::Trap | Self::Unreachable => &[],
        }
    }

    /// The values that the terminator itself reads, for editing.
    pub fn operands_mut(&mut self) -> &mut [Value] {
        match self {
            Self::Branch { cond: value, .. } | Self::Switch { value, .. } | Self::Raise(value) => {
                std::slice::from_mut(value)
            }
            Self::Invoke { args, .. } | Self::TailCall { args, .. } | Self::Return(args) => args,
            Self::Jump(_) | Self::Trap | Self::Unreachable => &mut [],
        }
    }
}
