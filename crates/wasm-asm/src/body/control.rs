//! Blocks, labels and the instructions that open and close them.

use super::Body;
use crate::code::Form;
use crate::leb::{encoded_len, leb_len};
use crate::{Cause, Label, Limit, RefType, Tag, Type, ValType};
use smallvec::SmallVec;
use wasm_encoder as raw;

/// What a block takes and leaves. `()`, a [`ValType`] and a [`Type`] each convert into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlockType {
    /// Nothing.
    Empty,
    /// One result.
    Value(ValType),
    /// The parameters and results of a function type; see
    /// [`Module::block_type`](crate::Module::block_type).
    Func(Type),
}

impl From<()> for BlockType {
    fn from((): ()) -> BlockType {
        BlockType::Empty
    }
}

impl From<ValType> for BlockType {
    fn from(ty: ValType) -> BlockType {
        BlockType::Value(ty)
    }
}

impl From<RefType> for BlockType {
    fn from(ty: RefType) -> BlockType {
        BlockType::Value(ty.into())
    }
}

impl From<Type> for BlockType {
    fn from(ty: Type) -> BlockType {
        BlockType::Func(ty)
    }
}

impl BlockType {
    #[inline]
    fn lower(self) -> raw::BlockType {
        match self {
            BlockType::Empty => raw::BlockType::Empty,
            BlockType::Value(ty) => raw::BlockType::Result(ty.lower(Type::as_u32)),
            BlockType::Func(ty) => raw::BlockType::FunctionType(ty.0),
        }
    }
}

/// A handler of a `try_table`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Catch {
    /// The tag to catch, or `None` for all.
    pub tag: Option<Tag>,
    /// Where to branch: a block around the `try_table`.
    pub label: Label,
    /// Whether to pass the `exnref` too.
    pub with_ref: bool,
}

/// A run of labels from [`Body::labels`], such as one for each node of a control-flow graph.
#[derive(Clone, Copy, Debug)]
pub struct Labels {
    first: u32,
    count: u32,
}

impl Labels {
    /// The label at `position`. Past the end it is one that is never in scope.
    #[inline]
    pub fn get(self, position: usize) -> Label {
        if position < self.count as usize {
            Label(self.first + position as u32)
        } else {
            Label(u32::MAX)
        }
    }
}

/// The open blocks, and which of them each label names.
#[derive(Clone, Debug)]
pub(super) struct Scopes {
    /// For each label, the level of the innermost open block that carries it, or [`CLOSED`]. The
    /// body itself is level 0.
    levels: SmallVec<u32, 8>,
    open: SmallVec<Block, 8>,
    /// How many blocks have been opened, which is how the name section counts labels.
    opened: u32,
}

const CLOSED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Block {
    /// The block's label, and that label's level outside it.
    label: Option<(Label, u32)>,
    takes_else: bool,
}

impl Scopes {
    #[inline]
    pub fn new() -> Scopes {
        let mut levels = SmallVec::new();
        levels.push(0);
        Scopes {
            levels,
            open: SmallVec::new(),
            opened: 0,
        }
    }
}

/// Labels and blocks.
///
/// A label may be put on any number of blocks. A branch goes to the innermost open one.
impl Body {
    /// A new label.
    #[inline]
    pub fn label(&mut self) -> Label {
        self.scopes.levels.push(CLOSED);
        Label(self.scopes.levels.len() as u32 - 1)
    }

    /// A new label, which errors and the name section call `name`.
    pub fn named_label(&mut self, name: &str) -> Label {
        let label = self.label();
        self.debug().label_names.push((label, name.into()));
        label
    }

    /// `count` new labels, to be looked up by number.
    pub fn labels(&mut self, count: usize) -> Labels {
        let first = self.scopes.levels.len();
        self.scopes.levels.resize(first + count, CLOSED);
        Labels {
            first: first as u32,
            count: count as u32,
        }
    }

    /// The label of the body itself. A branch to it returns.
    pub fn return_label(&self) -> Label {
        Label(0)
    }

    /// How many blocks are open.
    #[inline]
    pub fn depth(&self) -> usize {
        self.scopes.open.len()
    }

    /// Opens a `block`. A branch to its label goes to its `end`.
    #[inline]
    pub fn block(
        &mut self,
        label: impl Into<Option<Label>>,
        ty: impl Into<BlockType>,
    ) -> &mut Body {
        let (start, ty) = (self.code.bytes.len(), ty.into());
        self.code.sink().block(ty.lower());
        self.open(start, label.into(), ty, false)
    }

    /// Opens a `loop`. A branch to its label goes to its start.
    #[inline]
    pub fn loop_(
        &mut self,
        label: impl Into<Option<Label>>,
        ty: impl Into<BlockType>,
    ) -> &mut Body {
        let (start, ty) = (self.code.bytes.len(), ty.into());
        self.code.sink().loop_(ty.lower());
        self.open(start, label.into(), ty, false)
    }

    /// Opens an `if`. A branch to its label goes to its `end`.
    #[inline]
    pub fn if_(&mut self, label: impl Into<Option<Label>>, ty: impl Into<BlockType>) -> &mut Body {
        let (start, ty) = (self.code.bytes.len(), ty.into());
        self.code.sink().if_(ty.lower());
        self.open(start, label.into(), ty, true)
    }

    /// Opens a `try_table`. A branch to its label goes to its `end`.
    pub fn try_table(
        &mut self,
        label: impl Into<Option<Label>>,
        ty: impl Into<BlockType>,
        catches: &[Catch],
    ) -> &mut Body {
        let (start, ty) = (self.code.bytes.len(), ty.into());
        self.check(Limit::Catches, catches.len());
        let lowered: SmallVec<raw::Catch, 4> = catches
            .iter()
            .map(|&catch| self.lower_catch(catch))
            .collect();
        self.code.sink().try_table(ty.lower(), lowered);
        self.open(start, label.into(), ty, false);

        // Only a nullable reference to an abstract type has a one-byte form.
        let has_prefix = match ty {
            BlockType::Value(ValType::Ref(ty)) => !ty.nullable || ty.heap.concrete().is_some(),
            _ => false,
        };
        let mut offset = start + 1 + usize::from(has_prefix);
        offset += leb_len(&self.code.bytes[offset..]) + encoded_len(catches.len());
        for catch in catches {
            // A handler is a byte for its kind, its tag if it has one, and its depth.
            offset += 1;
            if let Some(tag) = catch.tag {
                self.code.fix(offset, Form::Index, tag);
                offset += encoded_len(tag.0 as usize);
            }
            offset += leb_len(&self.code.bytes[offset..]);
        }
        self
    }

    /// Starts the second arm of the innermost block, which is an `if`.
    #[inline]
    pub fn else_(&mut self) -> &mut Body {
        match self.scopes.open.last_mut() {
            Some(block) if block.takes_else => block.takes_else = false,
            _ => self.fail(Cause::UnmatchedElse),
        }
        self.code.sink().else_();
        self
    }

    /// Closes the innermost block.
    #[inline]
    pub fn end(&mut self) -> &mut Body {
        match self.scopes.open.pop() {
            Some(Block {
                label: Some((label, outer)),
                ..
            }) => self.scopes.levels[label.0 as usize] = outer,
            Some(_) => {}
            None => self.fail(Cause::UnmatchedEnd),
        }
        self.code.sink().end();
        self
    }

    /// Branches to the target at the position on top of the stack, or else to `default`.
    pub fn br_table(
        &mut self,
        targets: impl IntoIterator<Item = Label>,
        default: Label,
    ) -> &mut Body {
        let depths: SmallVec<u32, 16> = targets
            .into_iter()
            .map(|label| self.depth_of(label))
            .collect();
        self.check(Limit::BrTable, depths.len());
        let default = self.depth_of(default);
        self.code.sink().br_table(depths.iter().copied(), default);
        self
    }

    /// Tells engines whether the condition of the next instruction, an `if` or `br_if`, is likely
    /// to hold. They move the unlikely path out of the way.
    pub fn branch_hint(&mut self, likely: bool) -> &mut Body {
        let offset = self.code.bytes.len() as u32;
        let hints = &mut self.debug().hints;
        hints.pop_if(|last| last.0 == offset);
        hints.push((offset, likely));
        self
    }

    #[inline]
    pub(super) fn hints_are_on_branches(&self) -> bool {
        const IF: u8 = 0x04;
        const BR_IF: u8 = 0x0d;
        let on_branch = |hint: &(u32, bool)| {
            matches!(self.code.bytes.get(hint.0 as usize), Some(&(IF | BR_IF)))
        };
        self.debug
            .as_ref()
            .is_none_or(|debug| debug.hints.iter().all(on_branch))
    }

    /// Enters the block whose one-byte opcode is at `start`.
    #[inline]
    fn open(
        &mut self,
        start: usize,
        label: Option<Label>,
        ty: BlockType,
        takes_else: bool,
    ) -> &mut Body {
        match ty {
            BlockType::Empty => {}
            BlockType::Value(ty) => self.code.fix_val_type(start + 1, ty),
            BlockType::Func(ty) => self.code.fix(start + 1, Form::Signed, ty),
        }
        let label = label.and_then(|label| self.bind(label));
        self.scopes.open.push(Block { label, takes_else });
        self.scopes.opened += 1;
        self
    }

    #[inline]
    fn bind(&mut self, label: Label) -> Option<(Label, u32)> {
        let level = self.depth() as u32 + 1;
        let Some(slot) = self.scopes.levels.get_mut(label.0 as usize) else {
            self.out_of_scope(label);
            return None;
        };
        if let Some(debug) = &mut self.debug
            && !debug.label_names.is_empty()
        {
            debug.labelled_blocks.push((self.scopes.opened, label));
        }
        Some((label, std::mem::replace(slot, level)))
    }

    #[inline]
    pub(super) fn depth_of(&mut self, label: Label) -> u32 {
        match self.scopes.levels.get(label.0 as usize) {
            Some(&level) if level != CLOSED => self.depth() as u32 - level,
            _ => {
                self.out_of_scope(label);
                0
            }
        }
    }

    #[cold]
    fn out_of_scope(&mut self, label: Label) {
        let name = self
            .debug
            .as_ref()
            .and_then(|debug| debug.label_name(label));
        self.fail(Cause::LabelOutOfScope(
            name.map_or_else(|| label.to_string(), String::from),
        ));
    }

    fn lower_catch(&mut self, catch: Catch) -> raw::Catch {
        let label = self.depth_of(catch.label);
        match (catch.tag, catch.with_ref) {
            (Some(Tag(tag)), false) => raw::Catch::One { tag, label },
            (Some(Tag(tag)), true) => raw::Catch::OneRef { tag, label },
            (None, false) => raw::Catch::All { label },
            (None, true) => raw::Catch::AllRef { label },
        }
    }
}
