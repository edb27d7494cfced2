//! Sends an edge past a test whose answer is known on that edge, by copying the block that tests.
//! For a switch on a new object, this is case-of-known-constructor.

use crate::analysis::{Cfg, Dominators, Loops, Predecessor};
use crate::rewrite::{Context, Copies, Definitions};
use crate::{Block, Const, Function, Op, Terminator, Value};
use cranelift_entity::EntityRef;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The most that the copies of one block may add.
const MAX_GROWTH: usize = 16;
/// How many instructions deep a condition is evaluated.
const MAX_DEPTH: usize = 3;
/// How many edges back an earlier test is sought.
const MAX_PATH: usize = 4;
/// A switch with more keys than this gets an index.
const MAX_SEARCHED: usize = 32;

pub(super) fn run(cx: &Context, func: &mut Function) -> bool {
    if !func
        .blocks
        .values()
        .skip(1)
        .any(|data| data.term.tested().is_some())
    {
        return false;
    }
    let (cfg, defs) = (Cfg::new(func), Definitions::new(func));
    let mut loops = None;
    let mut shortcuts =
        IndexMap::<(Block, usize), SmallVec<Predecessor, 2>, rustc_hash::FxBuildHasher>::default();
    for &block in cfg.rpo() {
        let data = &func.blocks[block];
        let Some(tested) = data.term.tested().filter(|_| cfg.preds(block).len() > 1) else {
            continue;
        };
        let size = data.size() - data.term.size();
        let (first, heads_cycle) = (shortcuts.len(), cfg.is_cycle_head(block));
        let arms: Option<FxHashMap<i32, usize>> = match &data.term {
            Terminator::Switch { keys, .. } if keys.len() > MAX_SEARCHED => {
                Some(keys.iter().copied().zip(0..).collect())
            }
            _ => None,
        };
        let decide = |key| {
            arms.as_ref().map_or_else(
                || data.term.decide(key),
                |arms| Some(arms.get(&key).copied().unwrap_or(arms.len())),
            )
        };
        for &pred in cfg.preds(block) {
            let arrival = Arrival {
                cx,
                func,
                defs: &defs,
                block,
                pred,
            };
            let key = arrival
                .key(tested, MAX_DEPTH)
                .or_else(|| arrival.tested_before(&cfg, tested));
            let Some(index) = key.and_then(decide) else {
                continue;
            };
            // A shortcut into the middle of a loop would give it a second entry.
            if heads_cycle {
                let loops: &Loops =
                    loops.get_or_insert_with(|| Loops::new(&cfg, &Dominators::new(&cfg)));
                if loops
                    .headed_by(block)
                    .is_none_or(|id| loops.contains(id, data.term.edges()[index].block))
                {
                    continue;
                }
            }
            if shortcuts.contains_key(&(block, index))
                || (shortcuts.len() - first + 1) * size <= if data.cold { 0 } else { MAX_GROWTH }
            {
                shortcuts.entry((block, index)).or_default().push(pred);
            }
        }
    }
    if shortcuts.is_empty() {
        return false;
    }
    // Edges move before any block is copied, so that a copy takes its original's shortcuts.
    for (preds, copy) in shortcuts.values().zip(func.blocks.len()..) {
        preds
            .iter()
            .for_each(|pred| pred.edge_mut(func).block = Block::new(copy));
    }
    let mut copies = Copies::default();
    for &(block, index) in shortcuts.keys() {
        let jump = Terminator::Jump(func.blocks[block].term.edges()[index].clone());
        let test = std::mem::replace(&mut func.blocks[block].term, jump);
        copies.add(func, &[block]);
        func.blocks[block].term = test;
    }
    copies.repair(func);
    true
}

/// A block as one edge enters it.
struct Arrival<'a, 'm> {
    cx: &'a Context<'m>,
    func: &'a Function,
    defs: &'a Definitions,
    block: Block,
    pred: Predecessor,
}

impl Arrival<'_, '_> {
    fn argument(&self, value: Value) -> Option<Value> {
        let index = self
            .defs
            .parameter(value)
            .filter(|_| self.defs.block(value) == self.block)?;
        self.pred.edge(self.func).argument(self.func, index)
    }

    fn key(&self, value: Value, depth: usize) -> Option<i32> {
        match self.argument(value) {
            Some(arg) => self.defs.key(self.cx.module, self.func, arg),
            None => self.cx.module.key(self.constant(value, depth)?),
        }
    }

    /// What the block's own test would see, if a test on the way here has settled it.
    fn tested_before(&self, cfg: &Cfg, value: Value) -> Option<i32> {
        let value = if self.defs.block(value) == self.block {
            self.argument(value)?
        } else {
            value
        };
        let sole = |pred: &Predecessor| {
            if let [only] = cfg.preds(pred.block) {
                Some(*only)
            } else {
                None
            }
        };
        let path = std::iter::successors(Some(self.pred), sole);
        let pred = path
            .take(MAX_PATH)
            .find(|pred| self.func.blocks[pred.block].term.tested() == Some(value))?;
        match (
            &self.func.blocks[pred.block].term,
            &self.func.blocks[self.block].term,
        ) {
            (Terminator::Branch { .. }, Terminator::Branch { .. }) => {
                Some((pred.index == 0).into())
            }
            _ => pred.key(self.cx.module, self.func),
        }
    }

    fn constant(&self, value: Value, depth: usize) -> Option<Const> {
        if let Some(arg) = self.argument(value) {
            return self.defs.constant(self.func, arg);
        }
        let inst = self.defs.inst(self.func, value)?;
        match inst.op {
            Op::Const(constant) => Some(constant),
            _ if depth == 0 || self.defs.block(value) != self.block => None,
            Op::Tag => self.key(inst.args[0], depth - 1).map(Const::I32),
            Op::Scalar(op) => op.evaluate(
                &inst
                    .args
                    .iter()
                    .map(|&arg| self.constant(arg, depth - 1))
                    .collect::<Option<SmallVec<_, 2>>>()?,
            ),
            _ => None,
        }
    }
}
