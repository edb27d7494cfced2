//! The code that a module carries beside the program's: each part only if something calls it.

mod allocate;
mod barrier;
mod bulk;
mod frames;
mod major;
mod minor;
mod report;
mod scan;

pub(crate) use allocate::limit;
pub(crate) use frames::{Site, padding, returns_directly};
pub(crate) use report::{Text, now};

use crate::lir::{Arg, Builder, Exit, Function, Symbol, Ty};
use crate::program::Program;

pub(crate) const WASI: &str = "wasi_snapshot_preview1";
/// The status of a call that raised.
pub(crate) const RAISED: u32 = 1;
/// The status of a call whose frames have been saved, and whose caller is to save its own.
pub(crate) const UNWINDING: u32 = 2;

/// What a call that sets the status returns for its `i32` results. It is no reference, a rare
/// number, and one byte in both WebAssembly and machine code.
pub(crate) const BAILED: i32 = -61;

/// A variable of the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Var {
    /// Zero, [`RAISED`] or [`UNWINDING`].
    Status,
    /// The allocation pointer: the address of the newest object.
    Next,
    /// Without a collector, the lowest address that allocation may take.
    Limit,
    /// The bytes of the nursery that are in use.
    NurserySize,
    /// The end of the old generation.
    OldTop,
    /// The end of the old generation at which a major collection is due.
    Threshold,
    /// The start of the remembered set.
    Remembered,
    /// The end of its entries.
    RememberedNext,
    /// The end of its room.
    RememberedEnd,
    /// During a major collection, where the table's entry for address zero would be.
    Table,
    /// During a major collection, the top of the stack of objects to visit.
    MarkNext,
    /// During a major collection, the address below which nothing moves.
    DenseEnd,
    /// The end of the references that unwinding has saved.
    SavedRefs,
    /// The end of the other words that it has saved.
    SavedWords,
    /// No frame at or below this address starts to unwind, so resumed frames make progress.
    Floor,
    /// The saved words of the frame that is being resumed.
    Resumed,
    /// What the frame before that one returned.
    LastResult,
    /// Where an export's frame starts.
    Top,
    Minors,
    Majors,
    /// The clock, in nanoseconds, when the program started.
    Started,
    /// The nanoseconds that the collector has taken.
    Collecting,
}

impl Var {
    pub fn ty(self) -> Ty {
        if matches!(self, Var::Started | Var::Collecting) {
            Ty::I64
        } else {
            Ty::I32
        }
    }

    pub fn initial(self, program: &Program<'_>) -> Arg {
        let map = &program.map;
        match self {
            Var::Next if program.effects.collects && program.options.stress_collector => {
                map.nursery.into()
            }
            Var::Next if program.effects.collects => (map.nursery + map.smallest_nursery).into(),
            Var::Next | Var::Limit | Var::OldTop => map.old.into(),
            Var::NurserySize => map.smallest_nursery.into(),
            Var::Threshold => (map.old + major::HEADROOM.min(map.room)).into(),
            Var::SavedRefs => map.saved_refs.into(),
            Var::SavedWords => map.saved_words.into(),
            Var::Top => map.stack.into(),
            _ => self.ty().zero(),
        }
    }
}

/// A function of the runtime. Each is described where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Helper {
    Collect { kept: u8 },
    Reclaim,
    Refill,
    Extend,
    Ensure,
    Allocate,
    NewArray,
    NewLongArray,
    Minor,
    Promote,
    PromoteShort,
    Major,
    Mark,
    Update,
    Remember,
    Touch,
    Copy,
    CopyRefs,
    ProductOverflows,
    Save { passed: u8 },
    Stash,
    Drive,
    OutOfMemory,
    Write,
    Report,
    WriteNumber,
}

impl Helper {
    pub fn name(self) -> String {
        match self {
            Helper::Collect { kept: count } => format!("kumiki.Collect{count}"),
            Helper::Save { passed: count } => format!("kumiki.Save{count}"),
            _ => format!("kumiki.{self:?}"),
        }
    }
}

impl From<Helper> for Symbol {
    fn from(helper: Helper) -> Symbol {
        Symbol::Helper(helper)
    }
}

pub(crate) fn build(program: &Program<'_>, helper: Helper) -> Function {
    let builder = Builder::new();
    let b = &builder;
    match helper {
        Helper::Collect { kept } => allocate::collect(program, b, kept),
        Helper::Reclaim => allocate::reclaim(program, b),
        Helper::Refill => allocate::refill(program, b),
        Helper::Extend => allocate::extend(b),
        Helper::Ensure => allocate::ensure(b),
        Helper::Allocate => allocate::allocate(program, b),
        Helper::NewArray => allocate::new_array(program, b),
        Helper::NewLongArray => allocate::new_long_array(b),
        Helper::Minor => minor::minor(program, b),
        Helper::Promote => minor::promote(program, b),
        Helper::PromoteShort => minor::promote_short(program, b),
        Helper::Major => major::major(program, b),
        Helper::Mark => major::mark(program, b),
        Helper::Update => major::update(b),
        Helper::Remember => barrier::remember(b),
        Helper::Touch => barrier::touch(program, b),
        Helper::Copy => bulk::copy(b),
        Helper::CopyRefs => bulk::copy_refs(b),
        Helper::ProductOverflows => bulk::product_overflows(b),
        Helper::Save { passed } => frames::save(program, b, passed),
        Helper::Stash => frames::stash(program, b),
        Helper::Drive => frames::drive(program, b),
        Helper::OutOfMemory => report::out_of_memory(program, b),
        Helper::Write => report::write(program, b),
        Helper::Report => report::report(program, b),
        Helper::WriteNumber => report::write_number(program, b),
    }
    // A helper without results just runs off its end.
    b.exit(Exit::Return, &[], &[]);
    builder.finish()
}
