//! Writes the loads and stores that move references between registers and the frame.

use super::homes::{Home, IN_REG, Slots, State, packed};
use super::survivors::Survivors;
use crate::lir::{
    Arg, Block, Call, Function, Inst, Liveness, MOST_LIVE, Op, Reg, Symbol, TooLarge, Ty, Width,
    regs,
};
use crate::runtime::Helper;
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

/// The most references that pass through the collector as arguments, which is the shortest code.
const MOST_KEPT: usize = 8;

/// What is where, at the instruction in hand.
pub(super) struct Frame {
    address: Reg,
    pub homes: SecondaryMap<Reg, Home>,
    /// As in [`State`].
    pub zeros: u64,
    survivors: Survivors,
    /// How many survivors all calls so far have had.
    survived: usize,
    out: Vec<Inst>,
}

/// A slot's bit in [`State::zeros`], if it has one.
fn bit(slot: u32) -> u64 {
    1_u64.checked_shl(slot).unwrap_or(0)
}

impl Frame {
    pub fn new(address: Reg) -> Frame {
        Frame {
            address,
            homes: SecondaryMap::with_default(IN_REG),
            zeros: 0,
            survivors: Survivors::default(),
            survived: 0,
            out: Vec::new(),
        }
    }

    /// Rewrites a block that starts in `state`.
    pub fn block(
        &mut self,
        func: &mut Function,
        block: Block,
        live: &Liveness,
        state: &State,
    ) -> Result<(), TooLarge> {
        for (&reg, &home) in live.live_in(block).iter().zip(&state.homes) {
            self.homes[reg] = home;
        }
        self.zeros = state.zeros;
        self.survivors.start(func, block, live);
        let data = &mut func.blocks[block];
        for mut inst in data.insts.drain(..) {
            let mut kept = SmallVec::<Reg, MOST_KEPT>::new();
            match &mut inst.op {
                Op::Call(call) if call.takes_frame => {
                    let mut across: SmallVec<Reg, 16> = self.survivors.of_next_call().collect();
                    self.survived += across.len();
                    if self.survived > MOST_LIVE {
                        return Err(TooLarge::Liveness);
                    }
                    if let Some(Symbol::Helper(Helper::Collect { kept: count })) = &mut call.target
                    {
                        let in_regs = across.iter().copied().filter(|&reg| self.homes[reg].in_reg);
                        kept.extend(in_regs.take(MOST_KEPT));
                        across.retain(|reg| self.homes[*reg].slot.is_some() || !kept.contains(reg));
                        inst.args.extend(kept.iter().map(|&reg| Arg::Reg(reg)));
                        *count = kept.len() as u8;
                    }
                    self.call(call, &inst.args, &across, data.cold);
                }
                _ => self.load_all(&inst.args),
            }
            for &reg in &inst.results {
                self.homes[reg] = IN_REG;
            }
            for reg in kept {
                self.homes[reg].in_reg = true;
                inst.results.push(reg);
            }
            self.out.push(inst);
        }
        self.load_all(&data.args);
        data.insts.reserve_exact(self.out.len());
        data.insts.append(&mut self.out);
        Ok(())
    }

    /// Readies the frame for a call that the references `across` must survive.
    fn call(&mut self, call: &mut Call, args: &[Arg], across: &[Reg], cold: bool) {
        if !call.collects {
            self.load_all(args);
            call.slots = across
                .iter()
                .filter_map(|&reg| self.homes[reg].slot)
                .max()
                .map_or(0, |last| last + 1);
            self.zeros &= bit(call.slots).wrapping_sub(1);
            return;
        }
        let current = across.iter().map(|&reg| self.homes[reg].slot);
        let mut slots = packed(current.clone(), u32::MAX);
        let mut junk = self.junk(&slots);
        // Closing the gaps takes a store and perhaps a load for each reference that moves.
        let moving = slots
            .iter()
            .filter(|&&slot| slot as usize >= slots.len())
            .count();
        if junk.len() > 2 * moving + if cold { 8 } else { 0 } {
            (slots, junk) = (packed(current, across.len() as u32), Slots::new());
        }
        let stores: SmallVec<_, 8> = across
            .iter()
            .copied()
            .zip(slots.iter().copied())
            .filter(|&(reg, slot)| self.homes[reg].slot != Some(slot))
            .collect();
        stores.iter().for_each(|store| self.load(store.0));
        // An operand is loaded last, so that it can stay on the stack, unless its slot is reused.
        for reg in regs(args) {
            if self.homes[reg].slot.is_some_and(|slot| {
                junk.contains(&slot) || stores.iter().any(|store| store.1 == slot)
            }) {
                self.load(reg);
            }
        }
        for (reg, slot) in stores {
            self.store(slot, reg.into());
            self.homes[reg].slot = Some(slot);
        }
        junk.into_iter()
            .for_each(|slot| self.store(slot, Arg::I32(0)));
        self.load_all(args);
        across
            .iter()
            .for_each(|&reg| self.homes[reg].in_reg = false);
        call.slots = slots.iter().max().map_or(0, |last| last + 1);
        self.zeros &= bit(call.slots).wrapping_sub(1);
    }

    /// The gaps among `slots` that may hold something other than zero.
    fn junk(&self, slots: &[u32]) -> Slots {
        let mut gaps: SmallVec<bool, 64> = smallvec::from_elem(
            true,
            slots.iter().max().map_or(0, |&last| last as usize + 1),
        );
        slots.iter().for_each(|&slot| gaps[slot as usize] = false);
        (0..)
            .zip(gaps)
            .filter(|&(slot, gap)| gap && self.zeros & bit(slot) == 0)
            .map(|gap| gap.0)
            .collect()
    }

    /// The instructions that take these references from one arrangement to another.
    pub fn reconcile(
        &mut self,
        regs: &[Reg],
        from: State<&[Home]>,
        to: State<&[Home]>,
    ) -> Vec<Inst> {
        let changes = || {
            regs.iter()
                .zip(from.homes)
                .zip(to.homes)
                .filter(|((_, from), to)| from != to)
        };
        for ((&reg, &from), to) in changes() {
            if to.in_reg || to.slot != from.slot {
                self.homes[reg] = from;
                self.load(reg);
            }
        }
        for ((&reg, from), to) in changes() {
            if let Some(slot) = to.slot.filter(|_| to.slot != from.slot) {
                self.store(slot, reg.into());
            }
        }
        let mut due = to.zeros & !from.zeros;
        while due != 0 {
            self.store(due.trailing_zeros(), Arg::I32(0));
            due &= due - 1;
        }
        std::mem::take(&mut self.out)
    }

    fn load_all(&mut self, args: &[Arg]) {
        regs(args).for_each(|reg| self.load(reg));
    }

    fn load(&mut self, reg: Reg) {
        if let Home {
            in_reg: false,
            slot: Some(slot),
        } = self.homes[reg]
        {
            let load = Op::load(Ty::Ref, 4 * slot);
            self.out
                .push(Inst::new(load, &[self.address.into()], &[reg]));
            self.homes[reg].in_reg = true;
        }
    }

    fn store(&mut self, slot: u32, value: Arg) {
        let store = Op::Store {
            width: Width::Full(Ty::Ref),
            offset: 4 * slot,
        };
        self.out
            .push(Inst::new(store, &[self.address.into(), value], &[]));
        self.zeros = self.zeros & !bit(slot) | if value == Arg::I32(0) { bit(slot) } else { 0 };
    }
}
