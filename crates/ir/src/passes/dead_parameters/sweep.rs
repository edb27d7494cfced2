//! Removes what is not live.

use crate::rewrite::{Slot, Slots, retain_parallel, retain_parameters};
use crate::{Callee, Const, Contents, Func, Function, Inst, Module, Op, Shape, Terminator, Values};
use cranelift_entity::EntityRef;

pub(super) fn remove(module: &mut Module, slots: Slots, live: Vec<bool>) {
    let params = module
        .funcs
        .values()
        .map(|func| func.import.is_none().then(|| func.parameters().into()))
        .collect();
    let sweep = Sweep {
        slots,
        live,
        params,
    };
    sweep.declarations(module);
    for (id, func) in &mut module.funcs {
        sweep.function(id, func);
    }
}

struct Sweep {
    slots: Slots,
    live: Vec<bool>,
    /// Each defined function's parameters, as they were.
    params: Vec<Option<Values>>,
}

impl Sweep {
    fn is_live(&self, slot: Slot) -> bool {
        self.live[slot.index()]
    }

    fn declarations(&self, module: &mut Module) {
        for (ty, def) in &mut module.types {
            let cases: Vec<_> = match &mut def.shape {
                Shape::Record(fields) => vec![fields],
                Shape::Variant(cases) => cases.iter_mut().map(|case| &mut case.fields).collect(),
                Shape::Array(_) => continue,
            };
            for (case, fields) in (0..).zip(cases) {
                retain_parallel(fields, |field| {
                    self.is_live(self.slots.field(ty, case, field))
                });
            }
        }
        // An object of a case that has lost all its fields is now a plain constant.
        let mut emptied = vec![None; module.objects.len()];
        for (object, def) in &mut module.objects {
            if let Contents::Fields { case, values } = &mut def.contents {
                retain_parallel(values, |field| {
                    self.is_live(self.slots.field(def.ty, *case, field))
                });
                if values.is_empty() && matches!(module.types[def.ty].shape, Shape::Variant(_)) {
                    emptied[object.index()] = Some(Const::Case(def.ty, *case));
                }
            }
        }
        if emptied.iter().any(Option::is_some) {
            module.replace_objects(&emptied);
        }
    }

    fn arguments(&self, callee: Callee, args: &mut Values) {
        if let Callee::Direct(callee) = callee
            && let Some(params) = &self.params[callee.index()]
        {
            retain_parallel(args, |index| {
                self.is_live(self.slots.value(callee, params[index]))
            });
        }
    }

    fn function(&self, id: Func, func: &mut Function) {
        let Some(params) = &self.params[id.index()] else {
            return;
        };
        let is_live = |value| self.is_live(self.slots.value(id, value));
        let returns = |index| self.is_live(self.slots.result(id, index));
        retain_parallel(&mut func.sig.params, |index| is_live(params[index]));
        retain_parallel(&mut func.sig.results, returns);
        retain_parameters(func, is_live);
        let entry = func.entry();
        func.blocks[entry].params.retain(|param| is_live(*param));
        for block in func.blocks.keys() {
            let mut insts = std::mem::take(&mut func.blocks[block].insts);
            insts.retain_mut(|inst| {
                inst.results
                    .retain(|result| is_live(*result) || !matches!(inst.op, Op::Call(_)));
                inst.results.first().is_none_or(|&result| is_live(result)) && self.inst(func, inst)
            });
            func.blocks[block].insts = insts;
            match &mut func.blocks[block].term {
                Terminator::Return(values) => retain_parallel(values, returns),
                Terminator::Invoke { callee, args, .. } | Terminator::TailCall { callee, args } => {
                    self.arguments(*callee, args)
                }
                _ => {}
            }
        }
    }

    /// Drops dead operands and renumbers fields. Returns whether the instruction stays.
    fn inst(&self, func: &Function, inst: &mut Inst) -> bool {
        match &mut inst.op {
            Op::Call(callee) => self.arguments(*callee, &mut inst.args),
            Op::GlobalSet(global) => return self.is_live(self.slots.global(*global)),
            Op::New { ty, case } => retain_parallel(&mut inst.args, |field| {
                self.is_live(self.slots.field(*ty, *case, field))
            }),
            Op::Get { case, field } | Op::Set { case, field }
                if let Some(ty) = func.heap_type(inst.args[0]) =>
            {
                let is_live =
                    |field: &u32| self.is_live(self.slots.field(ty, *case, *field as usize));
                let stays = is_live(field);
                *field = (0..*field).filter(is_live).count() as u32;
                return stays;
            }
            _ => {}
        }
        true
    }
}
