//! Marks as cold the blocks from which every path soon fails: raises, traps or stops the program.

use crate::{Function, Terminator};
use cranelift_entity::EntityRef;

/// Blocks are in reverse postorder, so one sweep sees every edge that closes no cycle.
pub(super) fn run(func: &mut Function) {
    let mut fails = vec![false; func.blocks.len()];
    for (block, data) in func.blocks.iter().rev() {
        fails[block.index()] = match &data.term {
            Terminator::Return(_) | Terminator::TailCall { .. } => false,
            term => term.edges().iter().all(|edge| fails[edge.block.index()]),
        };
    }
    // A function that always fails does so as a matter of course.
    if fails[0] {
        return;
    }
    func.blocks
        .values_mut()
        .zip(fails)
        .for_each(|(data, fails)| data.cold |= fails);
}
