//! A function's loops, with what the loop passes need to know of each.

use super::Context;
use crate::analysis::groups::Groups;
use crate::analysis::{Cfg, Dominators, Loop, Loops, Places, Predecessor};
use crate::{Block, Edge, Function, Terminator, Type};
use cranelift_entity::SecondaryMap;

/// What a loop does, with the loops inside it.
#[derive(Clone, Default)]
pub(crate) struct Body {
    pub writes: Places,
    /// Whether it calls, other than in cold blocks.
    pub calls: bool,
    /// How deeply loops nest inside it.
    pub height: u32,
}

pub(crate) struct Nest {
    pub cfg: Cfg,
    pub doms: Dominators,
    pub loops: Loops,
    /// The blocks that are in each loop and in none inside it, in reverse postorder.
    pub blocks: Groups<Loop, Block>,
    pub bodies: SecondaryMap<Loop, Body>,
}

impl Nest {
    /// `None` if nothing in the function repeats.
    pub fn new(cx: &Context, func: &Function) -> Option<Self> {
        let cfg = func.may_loop().then(|| Cfg::new(func))?;
        let doms = Dominators::new(&cfg);
        let loops = Loops::new(&cfg, &doms);
        let members: Vec<_> = cfg
            .rpo()
            .iter()
            .filter_map(|&block| Some((loops.innermost(block)?, block)))
            .collect();
        let blocks = Groups::new(loops.iter().count(), &members);
        let mut bodies = SecondaryMap::<Loop, Body>::new();
        for id in loops.iter() {
            for &block in &blocks[id] {
                cx.add_block_writes(func, block, &mut bodies[id].writes);
                func.blocks[block]
                    .for_each_call(|_, _| bodies[id].calls |= !func.blocks[block].cold);
            }
            if let Some(parent) = loops.parent(id) {
                let inner = bodies[id].clone();
                let outer = &mut bodies[parent];
                outer.writes |= &inner.writes;
                outer.calls |= inner.calls;
                outer.height = outer.height.max(inner.height + 1);
            }
        }
        Some(Self {
            cfg,
            doms,
            loops,
            blocks,
            bodies,
        })
    }

    /// The same, after giving each loop a block of its own that jumps to its header.
    pub fn with_preheaders(cx: &Context, func: &mut Function) -> Option<Self> {
        let nest = Self::new(cx, func)?;
        let count = func.blocks.len();
        for id in nest
            .loops
            .iter()
            .filter(|&id| nest.preheader(func, id).is_none())
            .collect::<Vec<_>>()
        {
            let header = nest.loops.header(id);
            let types: Vec<Type> = func.blocks[header]
                .params
                .iter()
                .map(|&param| func.values[param])
                .collect();
            let block = func.add_block(&types);
            func.blocks[block].term =
                Terminator::Jump(Edge::new(header, &func.blocks[block].params));
            nest.entries(id)
                .for_each(|pred| pred.edge_mut(func).block = block);
        }
        if func.blocks.len() == count {
            Some(nest)
        } else {
            Self::new(cx, func)
        }
    }

    pub fn preheader(&self, func: &Function, id: Loop) -> Option<Block> {
        let mut entries = self.entries(id).map(|pred| pred.block);
        entries.next().filter(|&block| {
            matches!(func.blocks[block].term, Terminator::Jump(_)) && entries.next().is_none()
        })
    }

    /// The edges into the loop.
    pub fn entries(&self, id: Loop) -> impl Iterator<Item = Predecessor> {
        self.cfg
            .preds(self.loops.header(id))
            .iter()
            .copied()
            .filter(move |pred| !self.loops.contains(id, pred.block))
    }

    /// The edges back to the loop's header.
    pub fn latches(&self, id: Loop) -> impl Iterator<Item = Predecessor> {
        self.cfg
            .preds(self.loops.header(id))
            .iter()
            .copied()
            .filter(move |pred| self.loops.contains(id, pred.block))
    }

    /// The loop's own blocks that run in every whole round.
    pub fn spine(&self, id: Loop) -> impl Iterator<Item = Block> {
        let last = self
            .latches(id)
            .map(|pred| pred.block)
            .reduce(|a, b| self.doms.common(a, b));
        self.blocks[id]
            .iter()
            .copied()
            .filter(move |&block| last.is_some_and(|last| self.doms.dominates(block, last)))
    }
}
