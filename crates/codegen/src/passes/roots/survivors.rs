//! The references that outlive each call in a block.

use crate::lir::{Block, Function, Inst, Liveness, Reg, Ty, regs};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// One backward walk logs how the live set changes, and undoing that visits the calls in order.
/// So a block with many calls needs memory for only one set.
#[derive(Default)]
pub(super) struct Survivors {
    live: IndexSet<Reg, FxBuildHasher>,
    log: Vec<Change>,
}

enum Change {
    Added,
    /// The last register took its place.
    Removed(Reg, usize),
    Call,
}

impl Survivors {
    pub fn start(&mut self, func: &Function, block: Block, live: &Liveness) {
        let data = &func.blocks[block];
        let takes_frame = |inst: &Inst| inst.op.call().is_some_and(|call| call.takes_frame);
        let Some(first) = data.insts.iter().position(takes_frame) else {
            return;
        };
        let is_ref = |reg: &Reg| func.regs[*reg] == Ty::Ref;
        self.log.clear();
        self.live.clear();
        self.live.extend(live.live_out(&data.targets));
        self.live.extend(regs(&data.args).filter(is_ref));
        for inst in data.insts[first..].iter().rev() {
            for reg in inst.results.iter().copied().filter(is_ref) {
                if let Some((index, _)) = self.live.swap_remove_full(&reg) {
                    self.log.push(Change::Removed(reg, index));
                }
            }
            if takes_frame(inst) {
                self.log.push(Change::Call);
            }
            for reg in regs(&inst.args).filter(is_ref) {
                if self.live.insert(reg) {
                    self.log.push(Change::Added);
                }
            }
        }
    }

    /// Those of the block's next call that takes the frame.
    pub fn of_next_call(&mut self) -> impl Iterator<Item = Reg> + '_ {
        loop {
            match self.log.pop() {
                Some(Change::Added) => _ = self.live.pop(),
                Some(Change::Removed(reg, index)) => {
                    let (last, _) = self.live.insert_full(reg);
                    self.live.swap_indices(index, last);
                }
                Some(Change::Call) | None => return self.live.iter().copied(),
            }
        }
    }
}
