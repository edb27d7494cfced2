//! Finds the functions that differ only in their types, as the copies of a polymorphic one do.

use crate::lower;
use crate::program::Program;
use kumiki_ir::Func;
use rustc_hash::FxHashMap;

/// Larger functions are seldom copies.
const MOST_BLOCKS: usize = 64;

/// For each function whose name and low-level code are those of an earlier one, that one.
pub(super) fn find(program: &Program<'_>) -> FxHashMap<Func, Func> {
    // A frame that may be saved gets places of its own to resume at.
    let mut candidates: Vec<_> = (program.funcs.iter())
        .filter(|&(id, func)| {
            (1..=MOST_BLOCKS).contains(&func.blocks.len()) && !program.effects.of(id).unwinds
        })
        .map(|(id, func)| ((func.blocks.len(), &func.name), id))
        .collect();
    candidates.sort_unstable();
    let mut twins = FxHashMap::default();
    let groups = candidates.chunk_by(|a, b| a.0 == b.0);
    for alike in groups.filter(|alike| alike.len() > 1) {
        let mut firsts = FxHashMap::default();
        for &(_, id) in alike {
            let first = *firsts.entry(lower::function(program, id)).or_insert(id);
            if first != id {
                twins.insert(id, first);
            }
        }
    }
    twins
}
