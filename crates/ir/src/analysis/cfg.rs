//! Block order and predecessors.

use super::groups::Groups;
use crate::{Block, Edge, Function};
use cranelift_entity::EntityRef;

const UNREACHABLE: u32 = u32::MAX;

/// An edge, named from its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Predecessor {
    /// The block that the edge leaves.
    pub block: Block,
    /// Its index among that block's [edges](crate::Terminator::edges).
    pub index: u32,
}

impl Predecessor {
    /// The edge itself.
    pub fn edge(self, func: &Function) -> &Edge {
        &func.blocks[self.block].term.edges()[self.index as usize]
    }

    /// The edge itself, for editing.
    pub fn edge_mut(self, func: &mut Function) -> &mut Edge {
        &mut func.blocks[self.block].term.edges_mut()[self.index as usize]
    }
}

/// The control-flow graph of the blocks that the entry reaches.
#[derive(Clone, Debug)]
pub struct Cfg {
    order: Vec<Block>,
    position: Vec<u32>,
    preds: Groups<Block, Predecessor>,
    /// The depth-first tree in preorder: each block with the index of its parent.
    pub(super) tree: Vec<(Block, u32)>,
}

impl Cfg {
    /// Computes the graph. An import has an empty one.
    pub fn new(func: &Function) -> Self {
        let count = func.blocks.len();
        let mut position = vec![UNREACHABLE; count];
        let mut order = Vec::with_capacity(count);
        let mut tree = Vec::with_capacity(count);
        let mut stack = Vec::new();
        if let Some(entry) = func.blocks.get(func.entry()) {
            position[0] = 0;
            tree.push((func.entry(), 0));
            stack.push((0u32, entry.term.edges()));
        }
        // Last edge first, so that the reverse postorder lists a branch's arms as written.
        while let Some((node, edges)) = stack.last_mut() {
            let node = *node;
            let Some(edge) = edges.split_off_last() else {
                order.push(tree[node as usize].0);
                stack.pop();
                continue;
            };
            if position.get(edge.block.index()) == Some(&UNREACHABLE) {
                position[edge.block.index()] = 0;
                stack.push((tree.len() as u32, func.blocks[edge.block].term.edges()));
                tree.push((edge.block, node));
            }
        }
        order.reverse();
        let mut pairs = Vec::with_capacity(2 * order.len());
        for (i, &block) in order.iter().enumerate() {
            position[block.index()] = i as u32;
            for (index, edge) in (0..).zip(func.blocks[block].term.edges()) {
                if edge.block.index() < count {
                    pairs.push((edge.block, Predecessor { block, index }));
                }
            }
        }
        Self {
            order,
            position,
            preds: Groups::new(count, &pairs),
            tree,
        }
    }

    /// The reachable blocks in reverse postorder: each after its dominators.
    pub fn rpo(&self) -> &[Block] {
        &self.order
    }

    /// The block's index in [`rpo`](Self::rpo), or `u32::MAX` if it is unreachable.
    pub fn position(&self, block: Block) -> u32 {
        self.position
            .get(block.index())
            .copied()
            .unwrap_or(UNREACHABLE)
    }

    /// Whether a path leads from the entry to `block`.
    pub fn is_reachable(&self, block: Block) -> bool {
        self.position(block) != UNREACHABLE
    }

    /// The edges into `block` from reachable blocks, in reverse postorder of their sources.
    pub fn preds(&self, block: Block) -> &[Predecessor] {
        &self.preds[block]
    }

    /// Whether an edge leads back to `block`. Every cycle, irreducible or not, has such a block.
    pub fn is_cycle_head(&self, block: Block) -> bool {
        self.preds(block)
            .last()
            .is_some_and(|pred| self.position(pred.block) >= self.position(block))
    }

    /// Whether any block can run twice in one call.
    pub fn has_cycle(&self) -> bool {
        self.order.iter().any(|&block| self.is_cycle_head(block))
    }

    pub(super) fn block_count(&self) -> usize {
        self.position.len()
    }
}

impl Function {
    /// A quick test that is false only if there is no cycle.
    pub(crate) fn may_loop(&self) -> bool {
        self.blocks
            .iter()
            .any(|(block, data)| data.term.edges().iter().any(|edge| edge.block <= block))
    }
}
