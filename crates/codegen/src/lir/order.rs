//! The order in which passes visit blocks.

use super::lists::Lists;
use super::{Block, BlockData, Function};
use cranelift_entity::EntityRef;
use std::cmp::Reverse;

const UNREACHED: u32 = u32::MAX;

/// The reachable blocks in a reverse postorder that keeps each loop's blocks together, and each cold
/// block near the branch to it.
pub(crate) struct Order {
    pub blocks: Vec<Block>,
    positions: Vec<u32>,
    preds: Lists<Block>,
}

impl Order {
    pub fn new(func: &Function) -> Order {
        let count = func.blocks.len();
        let mut positions = vec![UNREACHED; count];
        let mut blocks = Vec::with_capacity(count);
        let mut edge_count = 0;
        // Blocks to search from and, marked `true` below their successors, blocks to finish.
        let mut stack = Vec::with_capacity(count);
        stack.push((Function::ENTRY, false));
        while let Some((block, is_searched)) = stack.pop() {
            if is_searched {
                blocks.push(block);
            } else if std::mem::replace(&mut positions[block.index()], 0) == UNREACHED {
                stack.push((block, true));
                let first = stack.len();
                for &target in &func.blocks[block].targets {
                    edge_count += 1;
                    if positions[target.index()] == UNREACHED {
                        stack.push((target, false));
                    }
                }
                // What the search takes first ends up last.
                let rank = |data: &BlockData| (!data.cold, Reverse(data.depth));
                stack[first..].sort_by_key(|&(target, _)| rank(&func.blocks[target]));
            }
        }
        blocks.reverse();
        let mut edges = Vec::with_capacity(edge_count);
        for (position, &block) in (0..).zip(&blocks) {
            positions[block.index()] = position;
            edges.extend(func.blocks[block].targets.iter().map(|&to| (to, block)));
        }
        Order {
            blocks,
            positions,
            preds: Lists::new(count, &edges),
        }
    }

    pub fn position(&self, block: Block) -> u32 {
        self.positions[block.index()]
    }

    pub fn reaches(&self, block: Block) -> bool {
        self.position(block) != UNREACHED
    }

    /// The source of each edge into `block`, in order of position.
    pub fn preds(&self, block: Block) -> &[Block] {
        &self.preds[block]
    }
}
