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
        let successors = Successors::new(func);
        let mut tree = Vec::with_capacity(func.blocks.len());
        let order = successors.search(|block, parent| tree.push((block, parent)));
        let mut position = vec![UNREACHABLE; func.blocks.len()];
        for (i, block) in (0..).zip(&order) {
            position[block.index()] = i;
        }
        let edges = order.iter().flat_map(|&block| {
            let targets = successors.0[block].iter().enumerate();
            targets.map(move |(index, &target)| {
                (
                    target,
                    Predecessor {
                        block,
                        index: index as u32,
                    },
                )
            })
        });
        Self {
            preds: Groups::collect(
                position.len(),
                edges.filter(|edge| edge.0.index() < position.len()),
            ),
            order,
            position,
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

/// The edges alone. Blocks are large, so a search of this copy misses the cache far less.
struct Successors(Groups<Block, Block>);

impl Successors {
    fn new(func: &Function) -> Self {
        let targets = func
            .blocks
            .values()
            .map(|data| data.term.edges().iter().map(|edge| edge.block));
        Self(Groups::from_lists(targets))
    }

    /// The reverse postorder. `enter` gets each block in preorder, with its parent's place in that.
    fn search(&self, mut enter: impl FnMut(Block, u32)) -> Vec<Block> {
        let count = self.0.keys();
        let mut seen = vec![false; count];
        let (mut order, mut entered) = (Vec::with_capacity(count), 0);
        let entry = [Block::new(0)];
        let mut stack = Vec::with_capacity(count + 1);
        stack.push((entry[0], 0, &entry[..]));
        // Last edge first, so that the reverse postorder lists a branch's arms as written.
        while let Some((block, number, targets)) = stack.last_mut() {
            let Some(&target) = targets.split_off_last() else {
                order.push(*block);
                stack.pop();
                continue;
            };
            if seen.get(target.index()) == Some(&false) {
                seen[target.index()] = true;
                enter(target, *number);
                stack.push((target, entered, &self.0[target]));
                entered += 1;
            }
        }
        // The last is the frame that led to the entry.
        order.pop();
        order.reverse();
        order
    }
}

impl Function {
    /// The same as [`Cfg::rpo`], for less.
    pub(crate) fn reverse_postorder(&self) -> Vec<Block> {
        Successors::new(self).search(|_, _| {})
    }

    /// A quick test that is false only if there is no cycle.
    pub(crate) fn may_loop(&self) -> bool {
        self.blocks
            .iter()
            .any(|(block, data)| data.term.edges().iter().any(|edge| edge.block <= block))
    }
}
