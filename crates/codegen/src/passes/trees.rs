//! Folds instructions into the expressions that use them, so that values stay on the operand
//! stack, and drops those that nothing uses.
//!
//! Each block is read backwards. An operand's definition is folded if nothing else runs between
//! the two, or if it only computes a value that has no other use and its inputs still hold.

use crate::lir::{
    Arg, Args, Block, BlockData, Function, Inst, Liveness, Op, Order, Place, Reg, regs,
};
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

/// Trees stay shallow, since later passes walk them recursively.
const DEEPEST: u32 = 24;
const NONE: u32 = u32::MAX;

pub(super) fn run(func: &mut Function, order: &Order, live: &Liveness) {
    let mut folder = Folder {
        marks: SecondaryMap::with_default(NONE),
        ..Folder::default()
    };
    folder.marks.resize(func.regs.len());
    for &block in &order.blocks {
        if is_settled(&func.blocks[block], live) {
            continue;
        }
        folder.survey(func, block, live);
        let data = &mut func.blocks[block];
        folder.fold(&mut data.insts, &mut data.args);
    }
}

/// Whether a block plainly has nothing to fold or drop, like the many that only hold an edge's moves.
fn is_settled(data: &BlockData, live: &Liveness) -> bool {
    match (&data.insts[..], &data.targets[..]) {
        ([], _) => true,
        ([inst], &[target]) => {
            let is_live = |reg| live.live_in(target).binary_search(reg).is_ok();
            data.args.is_empty() && inst.results.iter().any(is_live)
        }
        _ => false,
    }
}

/// What is known of one instruction, or of the block's exit.
#[derive(Default)]
struct Facts {
    /// The instruction of this block that defines each operand.
    sources: SmallVec<u32, 4>,
    /// How often its results are read; a later block counts as many times.
    uses: u32,
    /// The last position at which it would still compute the same.
    holds_until: u32,
}

#[derive(Default)]
struct Folder {
    facts: Vec<Facts>,
    /// A position for each register, and [`NONE`] between scans.
    marks: SecondaryMap<Reg, u32>,
    /// The position of the tree's root.
    root: u32,
    /// One past the last instruction before the root that is not folded.
    cursor: usize,
    /// The registers that the tree reads to the left of the operand in hand.
    earlier: Vec<Arg>,
}

impl Folder {
    fn survey(&mut self, func: &Function, block: Block, live: &Liveness) {
        let data = &func.blocks[block];
        self.facts.clear();
        let steps = data
            .insts
            .iter()
            .map(|inst| (&inst.args, &inst.results[..]));
        for (position, (args, results)) in (0..).zip(steps.chain([(&data.args, &[][..])])) {
            let mut sources = SmallVec::new();
            for arg in args {
                let source = arg.reg().map_or(NONE, |reg| self.marks[reg]);
                self.count(source, 1);
                sources.push(source);
            }
            results.iter().for_each(|&reg| self.marks[reg] = position);
            self.facts.push(Facts {
                sources,
                ..Facts::default()
            });
        }
        live.live_out(&data.targets)
            .for_each(|reg| self.count(self.marks[reg], 2));
        let results = || data.insts.iter().flat_map(|inst| &inst.results);
        results().for_each(|&reg| self.marks[reg] = NONE);

        let (mut next_store, mut next_global_set, mut next_call) = (NONE, NONE, NONE);
        for (position, inst) in data.insts.iter().enumerate().rev() {
            let inputs = regs(&inst.args).map(|reg| self.marks[reg]);
            let state = match inst.op {
                Op::Load { constant: true, .. } => next_call,
                Op::Load { .. } => next_call.min(next_store),
                Op::GlobalGet(_) => next_call.min(next_global_set),
                _ => NONE,
            };
            self.facts[position].holds_until = inputs.fold(state, u32::min);
            let position = position as u32;
            match inst.op {
                Op::Call(_) => next_call = position,
                Op::GlobalSet(_) => next_global_set = position,
                Op::Store { .. } | Op::MemoryCopy | Op::MemoryFill => next_store = position,
                _ => {}
            }
            inst.results
                .iter()
                .for_each(|&reg| self.marks[reg] = position);
        }
        results().for_each(|&reg| self.marks[reg] = NONE);
    }

    fn count(&mut self, source: u32, uses: i32) {
        if let Some(facts) = self.facts.get_mut(source as usize) {
            facts.uses = facts.uses.saturating_add_signed(uses);
        }
    }

    fn fold(&mut self, insts: &mut [Inst], exit_args: &mut Args) {
        for (position, inst) in insts.iter_mut().enumerate().rev() {
            if self.facts[position].uses == 0 && inst.op.is_removable() {
                inst.place = Place::Folded;
                std::mem::take(&mut self.facts[position].sources)
                    .into_iter()
                    .for_each(|source| self.count(source, -1));
            }
        }
        (self.root, self.cursor) = (insts.len() as u32, insts.len());
        self.operands(insts, insts.len(), exit_args, 0);
        while let Some(root) = self.previous(insts) {
            (self.root, self.cursor) = (root as u32, root);
            self.grow(insts, root, 0);
        }
    }

    /// The instruction that runs just before the tree.
    fn previous(&mut self, insts: &[Inst]) -> Option<usize> {
        self.cursor = insts[..self.cursor]
            .iter()
            .rposition(|inst| inst.place == Place::Alone)
            .map_or(0, |last| last + 1);
        self.cursor.checked_sub(1)
    }

    fn grow(&mut self, insts: &mut [Inst], position: usize, depth: u32) {
        let mut args = std::mem::take(&mut insts[position].args);
        self.operands(insts, position, &mut args, depth);
        insts[position].args = args;
    }

    fn operands(&mut self, insts: &mut [Inst], user: usize, args: &mut Args, depth: u32) {
        self.earlier.extend_from_slice(args);
        for (index, arg) in args.iter_mut().enumerate().rev() {
            self.earlier.pop();
            let source = self.facts[user].sources[index] as usize;
            if insts
                .get(source)
                .is_none_or(|inst| inst.place != Place::Alone || inst.results.len() != 1)
            {
                continue;
            }
            let Facts {
                uses, holds_until, ..
            } = self.facts[source];
            if depth == DEEPEST {
                // A tree's first operand can wait on the stack, as the root of the tree before.
                let is_scalar = |position: usize| matches!(insts[position].op, Op::Scalar(_));
                if uses == 1
                    && self.earlier.is_empty()
                    && is_scalar(user)
                    && is_scalar(source)
                    && self.previous(insts) == Some(source)
                {
                    insts[source].results.clear();
                    *arg = Arg::Stacked;
                }
                continue;
            }
            let sinks = uses == 1 && holds_until >= self.root && insts[source].op.is_removable();
            if sinks
                || self.previous(insts) == Some(source)
                    && (uses == 1 || !self.earlier.contains(arg))
            {
                insts[source].place = if uses == 1 {
                    Place::Folded
                } else {
                    Place::Teed
                };
                *arg = Arg::Tree(source as u32);
                self.grow(insts, source, depth + 1);
            }
        }
    }
}
