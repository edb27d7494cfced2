//! Chooses the homes at a loop's head, before its back edges have been seen.

use super::homes::{IN_REG, State, packed};
use crate::lir::{Function, Order, Reg, Ty};

/// What happens in each range of positions.
pub(super) struct LoopFacts {
    /// How many hot blocks before each position call something that may collect.
    calls_before: Vec<u32>,
    reads: Vec<(Reg, u32)>,
    writes: Vec<(Reg, u32)>,
}

impl LoopFacts {
    pub fn new(func: &Function, order: &Order) -> LoopFacts {
        let mut facts = LoopFacts {
            calls_before: vec![0],
            reads: Vec::new(),
            writes: Vec::new(),
        };
        let is_ref = |reg: &Reg| func.regs[*reg] == Ty::Ref;
        let mut calls = 0;
        for (position, &block) in (0..).zip(&order.blocks) {
            let data = &func.blocks[block];
            let args = data
                .insts
                .iter()
                .flat_map(|inst| &inst.args)
                .chain(&data.args);
            facts.reads.extend(
                args.filter_map(|arg| arg.reg())
                    .filter(is_ref)
                    .map(|reg| (reg, position)),
            );
            let results = data
                .insts
                .iter()
                .flat_map(|inst| inst.results.iter().copied());
            facts
                .writes
                .extend(results.filter(is_ref).map(|reg| (reg, position)));
            calls += u32::from(
                !data.cold
                    && data
                        .insts
                        .iter()
                        .any(|inst| inst.op.call().is_some_and(|call| call.collects)),
            );
            facts.calls_before.push(calls);
        }
        facts.reads.sort_unstable();
        facts.writes.sort_unstable();
        facts
    }

    /// Moves out of the loop at positions `first..=last` the stores, or else the loads, that each
    /// turn would repeat.
    pub fn adapt(&self, state: &mut State, regs: &[Reg], first: u32, last: u32) {
        let within = |list: &[(Reg, u32)], reg| {
            list.get(list.partition_point(|&entry| entry < (reg, first)))
                .is_some_and(|&entry| entry <= (reg, last))
        };
        let calls = self.calls_before[last as usize + 1] > self.calls_before[first as usize];
        state.zeros = 0;
        let mut settled = Vec::new();
        for (home, &reg) in state.homes.iter_mut().zip(regs) {
            if within(&self.writes, reg) {
                *home = IN_REG;
            } else if calls {
                home.in_reg = false;
                settled.push(home);
            } else {
                home.in_reg |= within(&self.reads, reg);
            }
        }
        let slots = packed(settled.iter().map(|home| home.slot), settled.len() as u32);
        settled
            .into_iter()
            .zip(slots)
            .for_each(|(home, slot)| home.slot = Some(slot));
    }
}
