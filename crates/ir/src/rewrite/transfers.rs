//! How values pass between blocks and between functions, for whole-program analyses.

use super::{Slot, Slots, drop_unreachable, isolate_returns};
use crate::analysis::CallGraph;
use crate::{Callee, Func, Module, Op, Terminator, Value};

pub(crate) enum Transfer {
    /// A value goes to a parameter, or to a result of its function.
    Pass(Value, Slot),
    /// The first receives the second, which is a callee's result.
    Receive(Slot, Slot),
    /// Unknown code supplies it or receives it.
    Outside(Slot),
}

pub(crate) struct Transfers {
    pub slots: Slots,
    pub calls: CallGraph,
}

impl Transfers {
    /// Also gives each `Invoke` a block of its own to return to.
    pub fn new(module: &mut Module) -> Self {
        for func in module.funcs.values_mut() {
            drop_unreachable(func);
            isolate_returns(func);
        }
        Self {
            slots: Slots::new(module),
            calls: CallGraph::new(module),
        }
    }

    /// Visits the transfers that one function makes.
    pub fn of(&self, module: &Module, id: Func, mut visit: impl FnMut(Transfer)) {
        let func = &module.funcs[id];
        let slot = |value: &Value| self.slots.value(id, *value);
        let results = (0..func.sig.results.len()).map(|index| self.slots.result(id, index));
        if self.is_fixed(module, id) {
            let outside = results.clone().chain(func.parameters().iter().map(slot));
            outside.for_each(|slot| visit(Transfer::Outside(slot)));
        }
        for data in func.blocks.values() {
            for inst in &data.insts {
                if let Op::Call(callee) = inst.op {
                    let receivers = inst.results.iter().map(slot);
                    self.call(module, id, callee, &inst.args, receivers, &mut visit);
                }
            }
            for (param, arg) in data
                .term
                .edges()
                .iter()
                .flat_map(|edge| edge.bindings(func))
            {
                visit(Transfer::Pass(arg, slot(&param)));
            }
            match &data.term {
                Terminator::Return(values) => values
                    .iter()
                    .zip(results.clone())
                    .for_each(|(&value, result)| visit(Transfer::Pass(value, result))),
                Terminator::Invoke {
                    callee,
                    args,
                    edges: [to, catch],
                } => {
                    let receivers = func.blocks[to.block].params.iter().map(slot);
                    self.call(module, id, *callee, args, receivers, &mut visit);
                    visit(Transfer::Outside(slot(&func.blocks[catch.block].params[0])));
                }
                Terminator::TailCall { callee, args } => {
                    self.call(module, id, *callee, args, results.clone(), &mut visit)
                }
                Terminator::Raise(value) => visit(Transfer::Outside(slot(value))),
                _ => {}
            }
        }
    }

    /// Whether the function's signature must stay as it is.
    fn is_fixed(&self, module: &Module, id: Func) -> bool {
        self.calls.has_unknown_callers(id) || module.funcs[id].import.is_some()
    }

    fn call(
        &self,
        module: &Module,
        caller: Func,
        callee: Callee,
        args: &[Value],
        receivers: impl Iterator<Item = Slot>,
        visit: &mut impl FnMut(Transfer),
    ) {
        match callee {
            Callee::Direct(callee) if !self.is_fixed(module, callee) => {
                for (&arg, &param) in args.iter().zip(module.funcs[callee].parameters()) {
                    visit(Transfer::Pass(arg, self.slots.value(callee, param)));
                }
                for (index, receiver) in receivers.enumerate() {
                    visit(Transfer::Receive(
                        receiver,
                        self.slots.result(callee, index),
                    ));
                }
            }
            _ => args
                .iter()
                .map(|&arg| self.slots.value(caller, arg))
                .chain(receivers)
                .for_each(|slot| visit(Transfer::Outside(slot))),
        }
    }
}
