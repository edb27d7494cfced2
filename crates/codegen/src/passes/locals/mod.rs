//! Gives each register a local, and removes the moves that this makes needless.
//!
//! Registers that a move joins form a group if their live ranges allow. Groups whose ranges do not
//! overlap then share locals, which matters beyond size: an engine may spend time on every local
//! at every join.

mod assign;
mod coalesce;
mod ranges;

use crate::lir::{Arg, Function, Inst, Liveness, Op, Order, Place, Reg, Ty};
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

pub(crate) struct Locals {
    /// The type of each local, the parameters first.
    pub types: Vec<Ty>,
    /// A register that is never read has none.
    pub of: SecondaryMap<Reg, Option<u32>>,
}

pub(super) fn run(func: &mut Function, order: &Order, live: &Liveness) -> Locals {
    let usage = ranges::measure(func, order, live);
    let groups = coalesce::groups(func, &usage);
    let locals = assign::locals(func, &usage, &groups);
    for moves in usage.moves.chunk_by(|a, b| a.block == b.block) {
        for inst in &mut func.blocks[moves[0].block].insts {
            if inst.op == Op::Move && inst.place == Place::Alone {
                remove_idle_pairs(inst, &locals);
            }
        }
    }
    locals
}

/// Also puts the registers after the other operands, as [`ranges`] expects.
fn remove_idle_pairs(inst: &mut Inst, locals: &Locals) {
    let is_needed = |&(from, to): &(Arg, Reg)| match from {
        Arg::Tree(_) => true,
        Arg::Reg(from) if locals.of[from] == locals.of[to] => false,
        _ => locals.of[to].is_some(),
    };
    let pairs = inst.args.iter().copied().zip(inst.results.iter().copied());
    let mut pairs: SmallVec<_, 8> = pairs.filter(is_needed).collect();
    if pairs.is_empty() {
        inst.place = Place::Folded;
        return;
    }
    pairs.sort_by_key(|pair| pair.0.reg().is_some());
    (inst.args, inst.results) = pairs.into_iter().unzip();
}
