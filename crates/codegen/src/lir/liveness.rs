//! Which registers each block needs on entry.

use super::lists::Lists;
use super::{Block, Function, Order, Reg, TooLarge, Ty, regs};
use cranelift_entity::EntityRef;

/// The most entries that a function's live sets may have together. They can grow with the square
/// of its size, and this many take seconds and most of 2 GB.
pub(crate) const MOST_LIVE: usize = 100_000_000;

/// Live-in sets, found by walking back from each use, in time proportional to their size.
pub(crate) struct Liveness(Lists<Reg>);

struct FirstUse {
    block: Block,
    is_read: bool,
    previous: u32,
}

impl Liveness {
    /// Computes the sets for the registers whose type passes `wanted`.
    pub fn new(
        func: &Function,
        order: &Order,
        wanted: impl Fn(Ty) -> bool,
    ) -> Result<Liveness, TooLarge> {
        // For each register, a linked list of the first thing that each block does with it.
        let mut latest = vec![u32::MAX; func.regs.len()];
        let mut exposed = vec![false; func.regs.len()];
        let mut uses: Vec<FirstUse> = Vec::with_capacity(2 * func.regs.len());
        for &block in &order.blocks {
            let first = uses.len() as u32;
            let mut touch = |reg: Reg, is_read: bool| {
                let previous = latest[reg.index()];
                if (previous < first || previous == u32::MAX) && wanted(func.regs[reg]) {
                    exposed[reg.index()] |= is_read;
                    latest[reg.index()] = uses.len() as u32;
                    uses.push(FirstUse {
                        block,
                        is_read,
                        previous,
                    });
                }
            };
            let data = &func.blocks[block];
            for inst in &data.insts {
                regs(&inst.args).for_each(|reg| touch(reg, true));
                inst.results.iter().for_each(|&reg| touch(reg, false));
            }
            regs(&data.args).for_each(|reg| touch(reg, true));
        }

        let mut visited_for = vec![u32::MAX; func.blocks.len()];
        let (mut live, mut work) = (Vec::with_capacity(uses.len()), Vec::new());
        for reg in func.regs.keys().filter(|reg| exposed[reg.index()]) {
            let mut next = latest[reg.index()];
            while let Some(first_use) = uses.get(next as usize) {
                if first_use.is_read {
                    work.push(first_use.block);
                } else {
                    visited_for[first_use.block.index()] = reg.as_u32();
                }
                next = first_use.previous;
            }
            while let Some(block) = work.pop() {
                if std::mem::replace(&mut visited_for[block.index()], reg.as_u32()) != reg.as_u32()
                {
                    live.push((block, reg));
                    work.extend_from_slice(order.preds(block));
                }
            }
            if live.len() > MOST_LIVE {
                return Err(TooLarge::Liveness);
            }
        }
        Ok(Liveness(Lists::new(func.blocks.len(), &live)))
    }

    /// The registers live at the start of `block`, in increasing order.
    pub fn live_in(&self, block: Block) -> &[Reg] {
        &self.0[block]
    }

    /// The registers live at the start of any of `targets`, with repeats.
    pub fn live_out<'a>(&'a self, targets: &'a [Block]) -> impl Iterator<Item = Reg> + 'a {
        targets
            .iter()
            .flat_map(|&target| self.live_in(target))
            .copied()
    }
}
