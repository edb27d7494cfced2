//! Flat: a monomorphic, first-order language of basic blocks.
//!
//! It carries no types, so rewriting it is cheap; `flow` infers them again, finer than the
//! source's, and thereby checks it. A closure is a function applied to all but its last parameter.

mod tidy;

use crate::core::{self, HostSignature, Primitive, entities};
use cranelift_entity::PrimaryMap;
use cranelift_entity::packed_option::PackedOption;
use indexmap::IndexSet;
use kumiki_ir::{Const, Import, Storage};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

entities! {
    /// Numbered across the program before lifting, and within its function after.
    Var "v";
    Block "b";
    Func "f";
    /// Written once, by an initialiser, before any read.
    Global "g";
    /// A constructor of a datatype, or an exception.
    Tag "tag";
    Text "text";
    Host "host";
}

pub(super) type Vars = SmallVec<Var, 4>;

/// The user's expression that code came from; the Basis's code has none.
pub(super) type Origin = PackedOption<core::Exp>;

#[derive(Default)]
pub(super) struct Program {
    pub funcs: PrimaryMap<Func, Function>,
    /// The name of each global.
    pub globals: PrimaryMap<Global, String>,
    pub tags: PrimaryMap<Tag, TagDef>,
    /// Indexed by [`Text`].
    pub texts: IndexSet<Box<[u8]>, FxBuildHasher>,
    /// Indexed by [`Host`].
    pub imports: IndexSet<(Import, HostSignature), FxBuildHasher>,
    /// The top-level declarations, each a function of no parameters, in running order.
    pub initialisers: Vec<Func>,
    pub exports: Vec<Export>,
    /// Takes an exception that left an initialiser.
    pub uncaught: PackedOption<Func>,
    pub out_of_memory: PackedOption<Func>,
}

impl Program {
    /// The functions, other than initialisers, that run without being called by another.
    pub fn entry_points(&self) -> Vec<Func> {
        let hooks = [self.uncaught.expand(), self.out_of_memory.expand()];
        let exports = self.exports.iter().map(|export| export.func);
        hooks.into_iter().flatten().chain(exports).collect()
    }
}

pub(super) struct Export {
    pub name: String,
    pub func: Func,
    pub sig: HostSignature,
}

pub(super) struct TagDef {
    pub name: String,
    /// Whether this is an exception whose last field is a string.
    pub carries_text: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Ordinary,
    /// Only gathers or takes apart arguments for another function.
    Wrapper,
    /// Runs once.
    Initialiser,
}

/// The first block receives the parameters and has no predecessor.
#[derive(Clone, Default)]
pub(super) struct Function {
    pub name: String,
    pub role: Role,
    pub origin: Origin,
    pub blocks: PrimaryMap<Block, BlockData>,
    pub var_count: u32,
}

impl Function {
    pub const ENTRY: Block = Block(0);

    pub fn params(&self) -> &[Var] {
        &self.blocks[Self::ENTRY].params
    }

    pub fn new_var(&mut self) -> Var {
        self.var_count += 1;
        Var(self.var_count - 1)
    }

    pub fn new_block(&mut self, params: Vars) -> Block {
        self.blocks.push(BlockData {
            params,
            ..BlockData::default()
        })
    }

    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.values().flat_map(|block| &block.insts)
    }

    /// The functions that this one calls directly or makes closures of.
    pub fn mentions(&self) -> impl Iterator<Item = Func> {
        let closures = self.insts().filter_map(|inst| match inst.op {
            Op::Closure(func) => Some(func),
            _ => None,
        });
        closures.chain(self.blocks.values().filter_map(|b| b.exit.direct_callee()))
    }

    pub fn has_loop(&self) -> bool {
        self.blocks.values().any(|block| block.is_loop)
    }
}

#[derive(Clone, Default)]
pub(super) struct BlockData {
    pub params: Vars,
    pub insts: Vec<Inst>,
    pub exit: Exit,
    pub exit_origin: Origin,
    /// Whether a later block jumps here; set by [`Function::tidy`].
    pub is_loop: bool,
}

#[derive(Clone)]
pub(super) struct Inst {
    pub result: Var,
    pub op: Op,
    pub args: Vars,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) enum Op {
    Number(Const),
    Text(Text),
    Tuple,
    /// A tuple of captured variables, shared by reference however few they are.
    Environment,
    Field(u32),
    Construct(Tag),
    /// A field of a value known to have this tag.
    Payload(Tag, u32),
    Closure(Func),
    GetGlobal(Global),
    SetGlobal(Global),
    NewRef,
    /// With the storage of its elements, if they are narrow.
    NewArray(Option<Storage>),
    Primitive(Primitive),
    Import(Host),
}

impl Op {
    /// Whether it must run even if its result is not used.
    pub fn has_effect(self) -> bool {
        use Primitive::*;
        match self {
            Op::SetGlobal(_) | Op::Import(_) => true,
            Op::Primitive(primitive) => matches!(
                primitive,
                RefSet
                    | ArraySet
                    | ArrayFill
                    | ArrayCopy
                    | ArrayToMemory
                    | ArrayFromMemory
                    | Store(_)
                    | MemoryCopy
                    | Trap
            ),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub(super) enum Key {
    Number(i32),
    Tag(Tag),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callee {
    Direct(Func),
    /// The first of two arguments is a closure.
    Closure,
}

#[derive(Clone, Default)]
pub(super) enum Exit {
    Jump(Block, Vars),
    /// One target a key, and then a default unless the keys are exhaustive.
    Switch {
        value: Var,
        keys: Vec<Key>,
        targets: Vec<Block>,
    },
    /// Each block takes one parameter. With neither, this is a tail call.
    Call {
        callee: Callee,
        args: Vars,
        next: Option<Block>,
        handler: Option<Block>,
    },
    Return(Var),
    Raise(Var),
    #[default]
    Unreachable,
}

impl Exit {
    pub fn direct_callee(&self) -> Option<Func> {
        match *self {
            Exit::Call {
                callee: Callee::Direct(func),
                ..
            } => Some(func),
            _ => None,
        }
    }

    pub fn operands(&self) -> &[Var] {
        match self {
            Exit::Jump(_, args) | Exit::Call { args, .. } => args,
            Exit::Switch { value, .. } | Exit::Return(value) | Exit::Raise(value) => {
                std::slice::from_ref(value)
            }
            Exit::Unreachable => &[],
        }
    }

    pub fn operands_mut(&mut self) -> &mut [Var] {
        match self {
            Exit::Jump(_, args) | Exit::Call { args, .. } => args,
            Exit::Switch { value, .. } | Exit::Return(value) | Exit::Raise(value) => {
                std::slice::from_mut(value)
            }
            Exit::Unreachable => &mut [],
        }
    }

    pub fn successors(&self) -> impl DoubleEndedIterator<Item = Block> {
        let (first, second): (&[Block], &[Block]) = match self {
            Exit::Jump(target, _) => (std::slice::from_ref(target), &[]),
            Exit::Switch { targets, .. } => (targets, &[]),
            Exit::Call { next, handler, .. } => (next.as_slice(), handler.as_slice()),
            _ => (&[], &[]),
        };
        first.iter().chain(second).copied()
    }

    pub fn successors_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let (first, second): (&mut [Block], &mut [Block]) = match self {
            Exit::Jump(target, _) => (std::slice::from_mut(target), &mut []),
            Exit::Switch { targets, .. } => (targets, &mut []),
            Exit::Call { next, handler, .. } => (next.as_mut_slice(), handler.as_mut_slice()),
            _ => (&mut [], &mut []),
        };
        first.iter_mut().chain(second)
    }
}
