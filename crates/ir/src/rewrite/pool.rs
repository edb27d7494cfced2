//! Gives the equal constants of a function one value.

use crate::{Const, Function, Inst, Module, Op, ScalarOp, Storage, Value, Values};
use rustc_hash::FxHashMap;

/// Constants on their way to the start of a function's entry block.
#[derive(Default)]
pub(crate) struct Pool {
    values: FxHashMap<Const, Value>,
    insts: Vec<Inst>,
}

impl Pool {
    pub fn get(&mut self, module: &Module, func: &mut Function, constant: Const) -> Value {
        self.get_or(constant, || {
            func.values.push(
                module
                    .const_type(constant)
                    .expect("a verified constant has a type"),
            )
        })
    }

    /// The value of `constant`; if there is none yet, it is `fresh`, which nothing else may define.
    pub fn get_or(&mut self, constant: Const, fresh: impl FnOnce() -> Value) -> Value {
        *self.values.entry(constant).or_insert_with(|| {
            let value = fresh();
            self.insts
                .push(Inst::new(Op::Const(constant), &[], &[value]));
            value
        })
    }

    /// The instruction that defines `result` as what is read back after `value` is stored.
    pub fn narrow(
        &mut self,
        module: &Module,
        func: &mut Function,
        storage: Storage,
        value: Value,
        result: Value,
    ) -> Option<Inst> {
        let (op, mask) = storage.narrowing()?;
        let mut args = Values::from([value]);
        args.extend(mask.map(|mask| self.get(module, func, mask)));
        Some(Inst::new(Op::Scalar(op), &args, &[result]))
    }

    pub fn finish(self, func: &mut Function) {
        let entry = func.entry();
        func.blocks[entry].insts.splice(0..0, self.insts);
    }
}

impl Storage {
    /// The operation that narrows a value as this storage does, and its second operand if it has one.
    pub(crate) fn narrowing(self) -> Option<(ScalarOp, Option<Const>)> {
        match self {
            Self::U8 | Self::U16 => Some((ScalarOp::I32And, Some(self.narrow(Const::I32(-1))))),
            Self::S8 => Some((ScalarOp::I32Extend8S, None)),
            Self::S16 => Some((ScalarOp::I32Extend16S, None)),
            Self::Full(_) => None,
        }
    }
}
