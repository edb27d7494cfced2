//! Keeps one of each set of equal blocks that fail: that raise, trap, or are cold and only jump.

use crate::rewrite::{definitions, drop_unreachable};
use crate::{Block, BlockData, Function, Terminator, Value};
use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

const MAX_INSTS: usize = 8;

pub(super) fn run(func: &mut Function) -> bool {
    let mut firsts = FxHashMap::default();
    let mut targets: Vec<Block> = func.blocks.keys().collect();
    let mut changed = false;
    for (block, data) in func.blocks.iter().skip(1) {
        let fails = match data.term {
            Terminator::Raise(_) | Terminator::Trap | Terminator::Unreachable => {
                data.insts.len() + data.params.len() <= MAX_INSTS
            }
            Terminator::Jump(_) => data.cold && data.insts.is_empty() && data.params.is_empty(),
            _ => false,
        };
        if fails {
            let types: crate::Types = data
                .params
                .iter()
                .map(|&param| func.values[param])
                .collect();
            targets[block.index()] = *firsts
                .entry((anonymous(func, data), types))
                .or_insert(block);
            changed |= targets[block.index()] != block;
        }
    }
    if changed {
        func.blocks
            .values_mut()
            .flat_map(|data| data.term.edges_mut())
            .for_each(|edge| edge.block = targets[edge.block.index()]);
        drop_unreachable(func);
    }
    changed
}

/// The block with its own values numbered from past the function's last.
fn anonymous(func: &Function, data: &BlockData) -> BlockData {
    let (mut data, mut own) = (data.clone(), Vec::new());
    let name = |index| Value::new(func.values.len() + index);
    for (index, value) in definitions(&mut data).enumerate() {
        own.push(std::mem::replace(value, name(index)));
    }
    data.map_uses(|value| {
        own.iter()
            .position(|&other| other == value)
            .map_or(value, name)
    });
    data
}
