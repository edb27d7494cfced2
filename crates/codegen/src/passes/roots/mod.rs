//! Keeps references where the collector can find them.
//!
//! Afterwards, at each call that may collect, every live reference is in a slot of the frame and
//! every other slot in use is zero, so nothing dead is kept. A reference is written to its slot
//! once, as late as possible, and read back only when it is used.
//!
//! Blocks are visited in order, each with the places that its hot predecessors agree on; every
//! edge then gets the loads and stores that take it from one arrangement to the next.

mod frame;
mod homes;
mod loops;
mod survivors;

use crate::lir::{Block, BlockData, Exit, Function, Inst, Liveness, Order, TooLarge, Ty};
use cranelift_entity::SecondaryMap;
use frame::Frame;
use homes::{Home, State};
use loops::LoopFacts;
use smallvec::SmallVec;
use std::ops::Range;

/// A [`State`] that is kept, with its homes in a list that all share.
#[derive(Clone, PartialEq)]
struct Kept {
    homes: Range<usize>,
    zeros: u64,
}

/// An edge into a block, and where the references are as it is taken.
#[derive(Clone)]
struct Arrival {
    from: Block,
    index: u32,
    cold: bool,
    state: Kept,
}

impl Kept {
    fn new(all: &mut Vec<Home>, homes: impl Iterator<Item = Home>, zeros: u64) -> Kept {
        let start = all.len();
        all.extend(homes);
        Kept {
            homes: start..all.len(),
            zeros,
        }
    }

    fn get<'a>(&self, all: &'a [Home]) -> State<&'a [Home]> {
        State {
            homes: &all[self.homes.clone()],
            zeros: self.zeros,
        }
    }
}

pub(super) fn run(func: &mut Function) -> Result<(), TooLarge> {
    let has_refs = || func.regs.values().any(|&ty| ty == Ty::Ref);
    let Some(mut frame) = func.frame.filter(|_| has_refs()).map(Frame::new) else {
        return Ok(());
    };
    let order = Order::new(func);
    let live = Liveness::new(func, &order, |ty| ty == Ty::Ref)?;
    let has_loops = order
        .blocks
        .iter()
        .any(|&block| last_latch(&order, block).is_some());
    let loops = has_loops.then(|| LoopFacts::new(func, &order));
    let (mut all, mut state) = (Vec::new(), State::default());
    let mut entries = Vec::with_capacity(order.blocks.len());
    let mut arrivals: SecondaryMap<Block, SmallVec<Arrival, 1>> = SecondaryMap::new();
    arrivals.resize(func.blocks.len());
    for (position, &block) in (0..).zip(&order.blocks) {
        let regs = live.live_in(block);
        let all_cold = arrivals[block].iter().all(|edge| edge.cold);
        let hot = arrivals[block].iter().filter(|edge| all_cold || !edge.cold);
        state.meet(hot.map(|edge| edge.state.get(&all)), regs.len());
        if let Some(loops) = &loops
            && let Some(last) = last_latch(&order, block)
        {
            loops.adapt(&mut state, regs, position, last);
        }
        entries.push(match order.preds(block) {
            [_] => arrivals[block][0].state.clone(),
            _ => Kept::new(&mut all, state.homes.iter().copied(), state.zeros),
        });
        frame.block(func, block, &live, &state)?;
        let data = &func.blocks[block];
        for (index, &target) in (0..).zip(&data.targets) {
            let homes = live.live_in(target).iter().map(|&reg| frame.homes[reg]);
            arrivals[target].push(Arrival {
                from: block,
                index,
                cold: data.cold,
                state: Kept::new(&mut all, homes, frame.zeros),
            });
        }
    }
    for (&block, entry) in order.blocks.iter().zip(&entries) {
        for edge in arrivals[block].iter().filter(|edge| edge.state != *entry) {
            let insts = frame.reconcile(live.live_in(block), edge.state.get(&all), entry.get(&all));
            if !insts.is_empty() {
                insert_on_edge(func, edge, block, insts);
            }
        }
    }
    Ok(())
}

/// The last position from which an edge leads back to `block`.
fn last_latch(order: &Order, block: Block) -> Option<u32> {
    let last = order.position(*order.preds(block).last()?);
    (last >= order.position(block)).then_some(last)
}

fn insert_on_edge(func: &mut Function, edge: &Arrival, target: Block, mut insts: Vec<Inst>) {
    if func.blocks[edge.from].targets.len() == 1 {
        return func.blocks[edge.from].insts.append(&mut insts);
    }
    let BlockData { cold, depth, .. } = func.blocks[target];
    let targets = [target].into_iter().collect();
    let block = func.blocks.push(BlockData {
        insts,
        exit: Exit::Jump,
        targets,
        cold: cold || edge.cold,
        depth,
        ..BlockData::default()
    });
    func.blocks[edge.from].targets[edge.index as usize] = block;
}
