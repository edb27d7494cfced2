//! What a pass over one function knows of the rest of the module.

use super::drop_unreachable;
use crate::analysis::{CallGraph, Effect, Effects, Place, Places};
use crate::{Callee, Const, Func, Function, Inst, Module, Op, Value};

pub(crate) struct Context<'m> {
    /// The function being edited has no body here.
    pub module: &'m mut Module,
    /// Passes only take effects away, so these stay true while bodies change.
    pub effects: Effects,
    /// The function being edited.
    pub id: Func,
}

/// Runs a pass over one function on all of them.
pub(crate) fn each_function<T>(module: &mut Module, pass: impl Fn(&Context, &mut Function) -> T) {
    module.funcs.values_mut().for_each(drop_unreachable);
    let calls = CallGraph::new(module);
    let mut cx = Context::new(module, &calls);
    for id in cx.module.funcs.keys() {
        cx.edit(id, &pass);
    }
}

/// The same for a pass that needs to know nothing of other functions.
pub(crate) fn each_body<T>(module: &mut Module, pass: impl Fn(&mut Function) -> T) {
    for func in module
        .funcs
        .values_mut()
        .filter(|func| func.import.is_none())
    {
        drop_unreachable(func);
        pass(func);
    }
}

impl<'m> Context<'m> {
    pub fn new(module: &'m mut Module, calls: &CallGraph) -> Self {
        Self {
            effects: Effects::new(module, calls),
            module,
            id: Func::from_u32(0),
        }
    }

    /// Runs `pass` on a function, unless it is an import.
    pub fn edit<T>(&mut self, id: Func, pass: impl FnOnce(&Self, &mut Function) -> T) -> Option<T> {
        let slot = &mut self.module.funcs[id];
        if slot.blocks.is_empty() {
            return None;
        }
        let mut func = std::mem::replace(
            slot,
            Function {
                sig: slot.sig.clone(),
                ..Function::default()
            },
        );
        self.id = id;
        let result = pass(self, &mut func);
        self.module.funcs[id] = func;
        Some(result)
    }

    pub fn call(&self, func: &Function, callee: Callee, args: &[Value]) -> &Effect {
        self.effects.of_call(func, callee, args)
    }

    /// The state that an instruction reads and that can still change.
    pub fn read(&self, func: &Function, op: Op, args: &[Value]) -> Option<Place> {
        Place::accessed(self.module, func, op, args).0
    }

    /// Adds to `writes` what an instruction may write.
    pub fn add_writes(&self, func: &Function, op: Op, args: &[Value], writes: &mut Places) {
        match op {
            Op::Const(_) | Op::Scalar(_) | Op::Get { .. } | Op::New { .. } => {}
            Op::Call(callee) => *writes |= &self.call(func, callee, args).writes,
            _ => Place::accessed(self.module, func, op, args)
                .1
                .into_iter()
                .for_each(|place| writes.insert(place)),
        }
    }

    /// Adds to `writes` what a block may write before it passes control to another.
    pub fn add_block_writes(&self, func: &Function, block: crate::Block, writes: &mut Places) {
        let data = &func.blocks[block];
        data.insts
            .iter()
            .for_each(|inst| self.add_writes(func, inst.op, &inst.args, writes));
        if let Some(callee) = data.term.callee() {
            self.add_writes(func, Op::Call(callee), data.term.operands(), writes);
        }
    }

    /// Whether an instruction must run even if nothing uses its results.
    pub fn is_needed(
        &self,
        func: &Function,
        inst: &Inst,
        constant: impl Fn(Value) -> Option<Const>,
    ) -> bool {
        match inst.op {
            Op::Scalar(op) => {
                op.can_trap()
                    && matches!(
                        constant(inst.args[1]),
                        None | Some(Const::I32(-1 | 0) | Const::I64(-1 | 0))
                    )
            }
            Op::Call(callee) => !self.call(func, callee, &inst.args).is_removable(),
            // Later code may count on the length having been accepted.
            Op::ArrayNew(_) => !matches!(constant(inst.args[0]), Some(Const::I32(0..))),
            _ => inst.results.is_empty(),
        }
    }
}

impl Inst {
    /// Whether control may fail to reach the next instruction.
    pub(crate) fn may_stop(&self) -> bool {
        matches!(self.op, Op::Call(_) | Op::ArrayNew(_))
            || matches!(self.op, Op::Scalar(op) if op.can_trap())
    }
}
