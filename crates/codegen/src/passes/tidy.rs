//! Removes the empty blocks and needless jumps that lowering leaves.

use crate::lir::{Block, Exit, Function, Place};
use cranelift_entity::EntityRef;

/// Bypasses empty blocks, and joins each block to its only predecessor.
pub(super) fn run(func: &mut Function) {
    bypass_empty_blocks(func);
    let mut edges_into = vec![0_u32; func.blocks.len()];
    // Each block follows the source of its first edge, so a chain is joined from its head.
    let mut reached = Vec::with_capacity(func.blocks.len());
    reached.push(Function::ENTRY);
    let mut next = 0;
    while let Some(&block) = reached.get(next) {
        next += 1;
        for &target in &func.blocks[block].targets {
            edges_into[target.index()] += 1;
            if edges_into[target.index()] == 1 {
                reached.push(target);
            }
        }
    }
    for block in reached {
        while let (Exit::Jump, &[next]) =
            (&func.blocks[block].exit, &func.blocks[block].targets[..])
            && edges_into[next.index()] == 1
        {
            let mut tail = std::mem::take(&mut func.blocks[next]);
            let head = &mut func.blocks[block];
            head.insts.append(&mut tail.insts);
            std::mem::swap(&mut head.insts, &mut tail.insts);
            (tail.cold, tail.depth) = (head.cold, head.depth);
            *head = tail;
        }
    }
}

/// Points each edge past the blocks that only jump, first noting which branches lead to cold ones.
pub(super) fn bypass_empty_blocks(func: &mut Function) {
    let onward = |block: Block| {
        let data = &func.blocks[block];
        (data.exit == Exit::Jump && data.insts.iter().all(|inst| inst.place != Place::Alone))
            .then(|| data.targets[0])
    };
    let mut ends: Vec<Option<Block>> = vec![None; func.blocks.len()];
    let mut path = Vec::new();
    for mut block in func.blocks.keys() {
        // Each block of the path stands for itself meanwhile, which ends a cycle of empty blocks.
        while ends[block.index()].is_none() {
            ends[block.index()] = Some(block);
            path.push(block);
            block = onward(block).unwrap_or(block);
        }
        let end = ends[block.index()];
        path.drain(..).for_each(|block| ends[block.index()] = end);
    }
    let cold: Vec<bool> = func.blocks.values().map(|data| data.cold).collect();
    for data in func.blocks.values_mut() {
        let end = |block: Block| ends[block.index()].unwrap_or(block);
        if let (Exit::Branch, &[yes, no]) = (&data.exit, &data.targets[..]) {
            let is_cold = |block: Block| cold[block.index()] || cold[end(block).index()];
            data.likely = data
                .likely
                .or((is_cold(yes) != is_cold(no)).then(|| is_cold(no)));
        }
        data.targets
            .iter_mut()
            .for_each(|target| *target = end(*target));
    }
}
