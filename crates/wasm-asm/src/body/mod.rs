//! A function's body while it is written.

mod control;
mod finish;
mod locals;
mod operand;
mod plain;
mod references;

pub use control::{BlockType, Catch, Labels};
pub(crate) use finish::{DebugInfo, Definition};
pub use operand::MemArg;

use crate::code::Code;
use crate::{Cause, Func, Limit, Location, ValType};
use control::Scopes;
use smallvec::SmallVec;

/// A function's locals and instructions, from [`Module::body`](crate::Module::body).
///
/// Each instruction is a method, named as in the text format with `_` for `.`, and with a trailing
/// `_` where Rust has the keyword. The `end` that closes the body is added for you.
///
/// A body does not borrow its module, so items can be declared while it is written. No method
/// fails: the first mistake is kept, and [`Module::assemble`](crate::Module::assemble) reports it.
#[derive(Clone, Debug)]
#[must_use = "a body has no effect until it is given to `Module::define`"]
pub struct Body {
    func: Func,
    pub(crate) code: Code,
    params: u32,
    /// How many parameters and locals there are.
    local_count: u32,
    locals: SmallVec<ValType, 8>,
    /// Where `code` holds a local's number.
    local_uses: Vec<u32>,
    scopes: Scopes,
    debug: Option<Box<DebugInfo>>,
    fault: Option<Box<Fault>>,
}

/// A mistake in a body.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub cause: Cause,
    pub location: Option<Location>,
}

/// The allocations of a finished [`Body`], kept for the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Buffers {
    code: Code,
    local_uses: Vec<u32>,
}

impl Body {
    #[inline]
    pub(crate) fn new(func: Func, params: usize, mut buffers: Buffers) -> Body {
        buffers.code.bytes.reserve(512);
        buffers.code.fixups.reserve(32);
        buffers.local_uses.reserve(128);
        Body::with_buffers(func, params, buffers)
    }

    pub(crate) fn for_const_expr() -> Body {
        Body::with_buffers(Func(u32::MAX), 0, Buffers::default())
    }

    #[inline]
    fn with_buffers(func: Func, params: usize, buffers: Buffers) -> Body {
        Body {
            func,
            code: buffers.code,
            params: params as u32,
            local_count: params as u32,
            locals: SmallVec::new(),
            local_uses: buffers.local_uses,
            scopes: Scopes::new(),
            debug: None,
            fault: None,
        }
    }

    /// The function that this is the body of.
    pub fn func(&self) -> Func {
        self.func
    }

    /// About how many bytes the instructions so far take. Final indices may be longer or shorter.
    pub fn byte_len(&self) -> usize {
        self.code.bytes.len()
    }

    /// Attaches `location` to the instructions that follow, for the source map and for errors.
    /// `None` marks them as having no source.
    pub fn at(&mut self, location: impl Into<Option<Location>>) -> &mut Body {
        let (offset, location) = (self.code.bytes.len() as u32, location.into());
        let locations = &mut self.debug().locations;
        locations.pop_if(|last| last.0 == offset);
        if locations.last().and_then(|last| last.1) != location {
            locations.push((offset, location));
        }
        self
    }

    fn debug(&mut self) -> &mut DebugInfo {
        self.debug.get_or_insert_default()
    }

    pub(crate) fn check(&mut self, limit: Limit, size: usize) {
        if let Err(cause) = limit.check(size) {
            self.fail(cause);
        }
    }

    #[cold]
    pub(crate) fn fail(&mut self, cause: Cause) {
        let location = self
            .debug
            .as_ref()
            .and_then(|debug| debug.locations.last()?.1);
        self.fault
            .get_or_insert_with(|| Box::new(Fault { cause, location }));
    }

    /// The first mistake, now that the last instruction has been written.
    #[inline]
    pub(crate) fn take_fault(&mut self) -> Option<Box<Fault>> {
        if self.depth() > 0 {
            self.fail(Cause::UnclosedBlocks(self.depth()));
        }
        if !self.hints_are_on_branches() {
            let (cause, location) = (Cause::MisplacedHint, None);
            self.fault
                .get_or_insert(Box::new(Fault { cause, location }));
        }
        self.fault.take()
    }
}
