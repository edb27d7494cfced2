//! The low-level form that lies between the IR and WebAssembly.
//!
//! It is a control-flow graph over registers, which may be assigned many times. Its operations
//! are WebAssembly's, so objects are addresses; but a register that holds a managed reference
//! still says so, which lets [`roots`](crate::passes::roots) keep it where the collector looks.

mod build;
mod control;
mod lists;
mod liveness;
mod order;
mod switch;
mod val;

pub(crate) use build::Builder;
pub(crate) use liveness::{Liveness, MOST_LIVE};
pub(crate) use order::Order;
pub(crate) use switch::MOST_ENTRIES;
pub(crate) use val::Val;

use crate::runtime::{Helper, Var};
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, entity_impl};
use kumiki_ir::{self as ir, Loc, ScalarOp};
use smallvec::SmallVec;

/// Why a function cannot be compiled.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum TooLarge {
    #[error("too many values stay live for too long; keep them in an object or split the function")]
    Liveness,
    #[error("too many values are live across a recursive call")]
    SavedFrame,
}

/// A virtual register.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Reg(u32);
entity_impl!(Reg, "r");

/// A basic block.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Block(u32);
entity_impl!(Block, "b");

/// The type of a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Ty {
    /// An `i32` that the collector must see, and may change.
    Ref,
    I32,
    I64,
    F32,
    F64,
}

impl Ty {
    /// The type that WebAssembly sees.
    pub fn untraced(self) -> Ty {
        if self == Ty::Ref { Ty::I32 } else { self }
    }

    pub fn bytes(self) -> u32 {
        if matches!(self, Ty::I64 | Ty::F64) {
            8
        } else {
            4
        }
    }

    pub fn zero(self) -> Arg {
        match self {
            Ty::Ref | Ty::I32 => Arg::I32(0),
            Ty::I64 => Arg::I64(0),
            Ty::F32 => Arg::F32(0),
            Ty::F64 => Arg::F64(0),
        }
    }
}

/// How a value is held in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Width {
    U8,
    S8,
    U16,
    S16,
    Full(Ty),
}

impl Width {
    pub fn bytes(self) -> u32 {
        match self {
            Width::U8 | Width::S8 => 1,
            Width::U16 | Width::S16 => 2,
            Width::Full(ty) => ty.bytes(),
        }
    }

    /// Whether it holds a value that the collector follows.
    pub fn is_traced(self) -> bool {
        self == Width::Full(Ty::Ref)
    }

    pub fn ty(self) -> Ty {
        if let Width::Full(ty) = self {
            ty
        } else {
            Ty::I32
        }
    }
}

/// An operand. Constants never occupy a register, so they are neither spilled nor saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Arg {
    Reg(Reg),
    I32(i32),
    I64(i64),
    F32(u32),
    F64(u64),
    /// The result of the block's instruction of this index, computed here on the operand stack.
    Tree(u32),
    /// The result that the instruction before has left on the operand stack. Only scalar
    /// operations give and take one.
    Stacked,
}

impl Arg {
    pub fn reg(self) -> Option<Reg> {
        if let Arg::Reg(reg) = self {
            Some(reg)
        } else {
            None
        }
    }
}

impl From<Reg> for Arg {
    fn from(reg: Reg) -> Arg {
        Arg::Reg(reg)
    }
}

impl From<i32> for Arg {
    fn from(value: i32) -> Arg {
        Arg::I32(value)
    }
}

impl From<u32> for Arg {
    fn from(value: u32) -> Arg {
        Arg::I32(value as i32)
    }
}

/// The registers among `args`.
pub(crate) fn regs(args: &[Arg]) -> impl Iterator<Item = Reg> + '_ {
    args.iter().filter_map(|arg| arg.reg())
}

pub(crate) type Args = SmallVec<Arg, 2>;
pub(crate) type Tys = SmallVec<Ty, 16>;
pub(crate) type Regs = SmallVec<Reg, 2>;

/// A function of the output. Each is compiled when it is first named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Symbol {
    /// A function of the program, or the wrapper that lets the program call an import.
    Func(ir::Func),
    /// An import itself.
    Import(ir::Func),
    /// The wrapper that lets the host call a function.
    Entry(ir::Func),
    /// The export that forgets calls which the host abandoned.
    Reset,

    /// Not a function: a call to it marks a place where the caller's frame is saved, and from
    /// which it is resumed with the results. It says whether the frame catches exceptions.
    Suspend { catches: bool },
    /// A part of the runtime.
    Helper(Helper),
    /// A WASI function that the runtime uses.
    Wasi(&'static str),
}

/// A WebAssembly global.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Global {
    Program(ir::Global),
    /// The value being raised.
    Exception,
    Runtime(Var),
}

/// What a call calls, and what that asks of the caller.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Call {
    /// `None` calls the table entry that the last operand names.
    pub target: Option<Symbol>,
    /// Whether the first operand is the caller's frame, to which the size of that frame
    /// is still to be added.
    pub takes_frame: bool,
    /// Whether the collector may run.
    pub collects: bool,
    /// Whether the call may lead back to the caller, so that it counts towards the depth.
    pub recursive: bool,
    /// The slots of the caller's frame that are in use.
    pub slots: u32,
}

impl Call {
    /// A call that asks nothing of the caller.
    pub fn plain(target: impl Into<Symbol>) -> Call {
        Call {
            target: Some(target.into()),
            takes_frame: false,
            collects: false,
            recursive: false,
            slots: 0,
        }
    }

    /// A call that takes the frame, and may run the collector.
    pub fn collecting(target: impl Into<Symbol>) -> Call {
        Call {
            takes_frame: true,
            collects: true,
            ..Call::plain(target)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    /// Reads every operand, then writes every result.
    Move,
    Scalar(ScalarOp),
    /// `(a, b, cond)`.
    Select,
    /// `constant` says that only the collector changes what is read.
    Load {
        width: Width,
        offset: u32,
        constant: bool,
    },
    Store {
        width: Width,
        offset: u32,
    },
    GlobalGet(Global),
    GlobalSet(Global),
    MemoryCopy,
    MemoryFill,
    MemorySize,
    MemoryGrow,
    Call(Box<Call>),
}

impl Op {
    /// Reads a whole value that may change.
    pub fn load(ty: Ty, offset: u32) -> Op {
        Op::Load {
            width: Width::Full(ty),
            offset,
            constant: false,
        }
    }

    /// Whether it does nothing but compute its results.
    pub fn is_removable(&self) -> bool {
        match self {
            Op::Scalar(op) => !op.can_trap(),
            Op::Move | Op::Select | Op::Load { .. } | Op::GlobalGet(_) => true,
            _ => false,
        }
    }

    pub fn call(&self) -> Option<&Call> {
        if let Op::Call(call) = self {
            Some(call)
        } else {
            None
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Inst {
    pub op: Op,
    pub args: Args,
    pub results: Regs,
    pub loc: PackedOption<Loc>,
    pub place: Place,
}

/// Where an instruction runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    /// At its position in the block.
    Alone,
    /// Where an [`Arg::Tree`] names it, if one does. Its register is not written.
    Folded,
    /// Where an [`Arg::Tree`] names it, and its register is written too.
    Teed,
}

impl Inst {
    pub fn new(op: Op, args: &[Arg], results: &[Reg]) -> Inst {
        Inst {
            op,
            args: Args::from(args),
            results: Regs::from(results),
            loc: None.into(),
            place: Place::Alone,
        }
    }
}

/// How a block ends. Its operands and targets are in [`BlockData`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Exit {
    /// Not ended yet. If it stays so, control never gets here.
    #[default]
    Open,
    Jump,
    /// Goes to the first target unless the operand is zero.
    Branch,
    /// Indexes this list of positions among the targets; the last entry is the default.
    Table(Vec<u32>),
    Return,
    /// Returns [`BAILED`](crate::runtime::BAILED) or zero for each result, as the status is set.
    Bail,
    TailCall(Box<Call>),
    Trap,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct BlockData {
    pub insts: Vec<Inst>,
    pub exit: Exit,
    pub args: Args,
    pub targets: SmallVec<Block, 2>,
    pub loc: PackedOption<Loc>,
    pub cold: bool,
    /// Whether a branch is expected to go to its first target, if that is known.
    pub likely: Option<bool>,
    /// How many loops hold it.
    pub depth: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Function {
    pub params: Vec<Reg>,
    pub results: Tys,
    /// The address of this call's frame on the shadow stack.
    pub frame: Option<Reg>,
    /// The most slots that a recursive call may pad the frame to.
    pub most_slots: u32,
    pub regs: PrimaryMap<Reg, Ty>,
    pub blocks: PrimaryMap<Block, BlockData>,
}

impl Function {
    /// Where a call starts. No edge leads to it.
    pub const ENTRY: Block = Block(0);

    /// The type of an operand that is not a tree.
    pub fn ty(&self, arg: Arg) -> Ty {
        match arg {
            Arg::Reg(reg) => self.regs[reg],
            Arg::I32(_) | Arg::Tree(_) | Arg::Stacked => Ty::I32,
            Arg::I64(_) => Ty::I64,
            Arg::F32(_) => Ty::F32,
            Arg::F64(_) => Ty::F64,
        }
    }
}
