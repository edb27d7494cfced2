//! Runs the program on facts in place of values, until they settle.

use super::fact::{Fact, case_bit};
use crate::analysis::CallGraph;
use crate::analysis::groups::Groups;
use crate::rewrite::{Objects, Slot, Slots};
use crate::{
    Block, Callee, Const, Contents, Edge, Func, Function, HeapType, Inst, Module, Op, Terminator,
    Value,
};
use cranelift_entity::{EntityRef, PrimaryMap};
use smallvec::SmallVec;
use std::collections::VecDeque;

/// Instructions and terminators are *steps*, numbered through the module.
pub(super) struct Solution {
    slots: Slots,
    facts: Vec<Fact>,
    /// The first step of each block of each function.
    starts: PrimaryMap<Func, Vec<u32>>,
    reached: Vec<bool>,
}

struct Solver<'m> {
    /// It has no functions meanwhile, and gains objects.
    module: &'m mut Module,
    funcs: &'m PrimaryMap<Func, Function>,
    objects: Objects,
    known: Solution,
    /// The steps that depend on each slot.
    readers: Groups<Slot, u32>,
    steps: Vec<(Func, Block)>,
    queued: Vec<bool>,
    work: VecDeque<u32>,
}

impl Solution {
    pub fn new(module: &mut Module) -> Self {
        let (calls, slots) = (CallGraph::new(module), Slots::new(module));
        let (mut steps, mut starts, mut readers) = (Vec::new(), PrimaryMap::new(), Vec::new());
        for (id, func) in &module.funcs {
            let mut first = Vec::with_capacity(func.blocks.len());
            for (block, data) in &func.blocks {
                first.push(steps.len() as u32);
                for inst in &data.insts {
                    let operands = inst.args.iter().map(|&arg| slots.value(id, arg));
                    readers.extend(
                        operands
                            .chain(source(&slots, func, inst.op, &inst.args))
                            .map(|slot| (slot, steps.len() as u32)),
                    );
                    steps.push((id, block));
                }
                data.term.for_each_use(|value| {
                    readers.push((slots.value(id, value), steps.len() as u32))
                });
                let callee = data
                    .term
                    .callee()
                    .and_then(|callee| source(&slots, func, Op::Call(callee), &[]));
                readers.extend(callee.map(|slot| (slot, steps.len() as u32)));
                steps.push((id, block));
            }
            starts.push(first);
        }
        let funcs = std::mem::take(&mut module.funcs);
        let mut solver = Solver {
            objects: Objects::new(module),
            module,
            funcs: &funcs,
            readers: Groups::new(slots.count, &readers),
            known: Self {
                facts: vec![Fact::Nothing; slots.count],
                slots,
                starts,
                reached: vec![false; steps.len()],
            },
            queued: vec![false; steps.len()],
            steps,
            work: VecDeque::new(),
        };
        solver.start(&calls);
        while let Some(step) = solver.work.pop_front() {
            solver.queued[step as usize] = false;
            solver.step(step);
        }
        let known = solver.known;
        module.funcs = funcs;
        known
    }

    pub fn fact(&self, func: Func, value: Value) -> Fact {
        self.facts[self.slots.value(func, value).index()]
    }

    /// How many of a block's `count` steps may run.
    pub fn steps_reached(&self, func: Func, block: Block, count: usize) -> usize {
        self.reached[self.starts[func][block.index()] as usize..][..count]
            .partition_point(|&reached| reached)
    }
}

/// The slot, besides its operands, on which an operation's results depend.
fn source(slots: &Slots, func: &Function, op: Op, args: &[Value]) -> Option<Slot> {
    match op {
        Op::Call(Callee::Direct(callee)) => Some(slots.returns(callee)),
        Op::GlobalGet(global) => Some(slots.global(global)),
        Op::Get { case, field } => {
            Some(slots.field(func.heap_type(args[0])?, case, field as usize))
        }
        Op::ArrayLen => Some(slots.objects(func.heap_type(args[0])?)),
        _ => None,
    }
}

impl Solver<'_> {
    fn start(&mut self, calls: &CallGraph) {
        let (slots, mut initial) = (&self.known.slots, Vec::new());
        for (global, def) in &self.module.globals {
            initial.push((
                slots.global(global),
                if def.once {
                    Fact::Placeholder
                } else {
                    Fact::of(def.init)
                },
            ));
        }
        for def in self.module.objects.values() {
            let length = |len| (slots.objects(def.ty), Fact::Const(Const::I32(len)));
            match &def.contents {
                Contents::Fields { case, values } => initial.extend(
                    values
                        .iter()
                        .enumerate()
                        .map(|(i, &value)| (slots.field(def.ty, *case, i), Fact::of(value))),
                ),
                Contents::Elements { len, .. } => initial.push(length(*len as i32)),
                Contents::Bytes(bytes) => initial.push(length(bytes.len() as i32)),
            }
        }
        initial
            .into_iter()
            .for_each(|(slot, fact)| _ = self.raise(slot, fact));
        for (id, func) in self.funcs {
            if func.import.is_some() {
                self.leave(id, &vec![Fact::Anything; func.sig.results.len()]);
            } else if calls.has_unknown_callers(id) {
                self.follow(
                    id,
                    &func.entry().into(),
                    &vec![Fact::Anything; func.sig.params.len()],
                );
            }
        }
    }

    fn raise(&mut self, slot: Slot, fact: Fact) -> bool {
        let old = self.known.facts[slot.index()];
        let new = old.join(fact, self.module);
        if new != old {
            self.known.facts[slot.index()] = new;
            self.wake(slot);
        }
        new != old
    }

    fn wake(&mut self, slot: Slot) {
        for &step in &self.readers[slot] {
            if self.known.reached[step as usize]
                && !std::mem::replace(&mut self.queued[step as usize], true)
            {
                self.work.push_back(step);
            }
        }
    }

    fn reach(&mut self, step: u32) {
        if !std::mem::replace(&mut self.known.reached[step as usize], true) {
            self.queued[step as usize] = true;
            self.work.push_front(step);
        }
    }

    fn facts(&self, id: Func, values: &[Value]) -> SmallVec<Fact, 4> {
        values
            .iter()
            .map(|&value| self.known.fact(id, value))
            .collect()
    }

    fn define(&mut self, id: Func, values: &[Value], facts: &[Fact]) {
        for (&value, &fact) in values.iter().zip(facts) {
            self.raise(self.known.slots.value(id, value), fact);
        }
    }

    fn follow(&mut self, id: Func, edge: &Edge, supplied: &[Fact]) {
        let params = &self.funcs[id].blocks[edge.block].params;
        self.define(id, params, supplied);
        self.define(id, &params[supplied.len()..], &self.facts(id, &edge.args));
        self.reach(self.known.starts[id][edge.block.index()]);
    }

    fn leave(&mut self, id: Func, results: &[Fact]) {
        let returns = self.known.slots.returns(id);
        let mut changed = false;
        for (index, &fact) in results.iter().enumerate() {
            changed |= self.raise(self.known.slots.result(id, index), fact);
        }
        if !self.raise(returns, Fact::Anything) && changed {
            self.wake(returns);
        }
    }

    /// The `count` results of a call, if it may return.
    fn call(&mut self, callee: Callee, args: &[Fact], count: usize) -> Option<SmallVec<Fact, 4>> {
        let Callee::Direct(callee) = callee else {
            return Some(smallvec::from_elem(Fact::Anything, count));
        };
        if self.funcs[callee].import.is_none() {
            self.follow(callee, &self.funcs[callee].entry().into(), args);
        }
        let Solution { slots, facts, .. } = &self.known;
        (facts[slots.returns(callee).index()] != Fact::Nothing).then(|| {
            (0..count)
                .map(|index| facts[slots.result(callee, index).index()])
                .collect()
        })
    }

    fn step(&mut self, step: u32) {
        let (id, block) = self.steps[step as usize];
        let func = &self.funcs[id];
        let data = &func.blocks[block];
        let Some(inst) = data
            .insts
            .get((step - self.known.starts[id][block.index()]) as usize)
        else {
            return self.terminator(id, func, &data.term);
        };
        let args = self.facts(id, &inst.args);
        if let Op::Call(callee) = inst.op {
            let Some(results) = self.call(callee, &args, inst.results.len()) else {
                return;
            };
            self.define(id, &inst.results, &results);
        } else {
            let result = self.evaluate(func, inst, &args);
            self.define(id, &inst.results, &[result]);
        }
        self.reach(step + 1);
    }

    fn terminator(&mut self, id: Func, func: &Function, term: &Terminator) {
        let operands = self.facts(id, term.operands());
        match term {
            Terminator::Jump(edge) => self.follow(id, edge, &[]),
            Terminator::Branch { .. } | Terminator::Switch { .. } => {
                operands[0]
                    .edges(self.module, term)
                    .into_iter()
                    .for_each(|index| self.follow(id, &term.edges()[index], &[]));
            }
            Terminator::Invoke {
                callee,
                edges: [to, catch],
                ..
            } => {
                if let Some(results) = self.call(
                    *callee,
                    &operands,
                    func.blocks[to.block].params.len() - to.args.len(),
                ) {
                    self.follow(id, to, &results);
                }
                self.follow(id, catch, &[Fact::Anything]);
            }
            Terminator::TailCall { callee, .. } => {
                if let Some(results) = self.call(*callee, &operands, func.sig.results.len()) {
                    self.leave(id, &results);
                }
            }
            Terminator::Return(_) => self.leave(id, &operands),
            Terminator::Raise(_) | Terminator::Trap | Terminator::Unreachable => {}
        }
    }

    fn evaluate(&mut self, func: &Function, inst: &Inst, args: &[Fact]) -> Fact {
        let slots = &self.known.slots;
        let subject = inst.args.first().and_then(|&first| func.heap_type(first));
        let (written, fact) = match (inst.op, subject) {
            (Op::GlobalSet(global), _) => (slots.global(global), args[0]),
            (Op::Set { case, field }, Some(ty)) => (slots.field(ty, case, field as usize), args[1]),
            (Op::ArrayNew(ty), _) => (slots.objects(ty), args[0]),
            (Op::New { ty, case }, _) => return self.allocate(ty, case, args),
            _ => return self.read(func, inst, args, subject),
        };
        self.raise(written, fact);
        Fact::Anything
    }

    fn read(&self, func: &Function, inst: &Inst, args: &[Fact], subject: Option<HeapType>) -> Fact {
        match (inst.op, args) {
            (Op::Const(constant), _) => return Fact::of(constant),
            (Op::Select, &[Fact::Const(cond), a, b]) => {
                return if cond == Const::I32(0) { b } else { a };
            }
            (Op::Select, &[Fact::Anything, a, b]) => return a.join(b, self.module),
            (Op::Tag, &[Fact::Cases(cases)])
                if cases.is_power_of_two() && cases != case_bit(63) =>
            {
                return Fact::Const(Const::I32(cases.ilog2() as i32));
            }
            _ if args.contains(&Fact::Placeholder) => return Fact::Placeholder,
            _ => {}
        }
        let constants: Option<SmallVec<Const, 3>> = args.iter().map(|arg| arg.constant()).collect();
        if let Some(constant) = constants.and_then(|args| self.module.read_constant(inst.op, &args))
        {
            return Fact::of(constant);
        }
        match (
            inst.op,
            source(&self.known.slots, func, inst.op, &inst.args)
                .map(|slot| self.known.facts[slot.index()]),
        ) {
            (Op::Get { case, field }, Some(Fact::Const(constant))) if let Some(ty) = subject => {
                Fact::Const(
                    self.module.fields(ty, case)[field as usize]
                        .storage
                        .narrow(constant),
                )
            }
            (_, Some(fact)) => fact.join(Fact::Placeholder, self.module),
            (_, None) => Fact::Anything,
        }
    }

    fn allocate(&mut self, ty: HeapType, case: u32, args: &[Fact]) -> Fact {
        for (field, &fact) in args.iter().enumerate() {
            self.raise(self.known.slots.field(ty, case, field), fact);
        }
        let constant = |(field, &fact): (&crate::Field, &Fact)| match fact {
            _ if field.mutable => None,
            Fact::Placeholder => Some(field.storage.value_type().zero()),
            _ => fact
                .constant()
                .map(|constant| field.storage.narrow(constant)),
        };
        match self
            .module
            .fields(ty, case)
            .iter()
            .zip(args)
            .map(constant)
            .collect()
        {
            Some(values) => Fact::Const(self.objects.get(self.module, ty, case, values)),
            None => Fact::Cases(case_bit(case)),
        }
    }
}
