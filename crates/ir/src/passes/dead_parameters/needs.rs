//! Finds the slots on which an effect depends.

use crate::analysis::groups::Groups;
use crate::rewrite::{Context, Definitions, Slot, Slots, Transfer, Transfers};
use crate::{Func, Function, HeapType, Inst, Op, Type, Value};

pub(super) fn live_slots(cx: &Context, transfers: &Transfers) -> Vec<bool> {
    let slots = &transfers.slots;
    let mut needs = Needs {
        cx,
        slots,
        roots: Vec::new(),
        edges: Vec::new(),
    };
    for (id, func) in &cx.module.funcs {
        transfers.of(cx.module, id, |transfer| match transfer {
            Transfer::Pass(value, into) => needs.edges.push((into, slots.value(id, value))),
            // What receives a result stays or goes with the result.
            Transfer::Receive(a, b) => needs.edges.extend([(a, b), (b, a)]),
            Transfer::Outside(slot) => needs.roots.push(slot),
        });
        let defs = Definitions::new(func);
        for data in func.blocks.values() {
            data.insts
                .iter()
                .for_each(|inst| needs.inst(id, func, &defs, inst));
            needs
                .roots
                .extend(data.term.tested().map(|value| slots.value(id, value)));
        }
    }
    cx.module.types.keys().for_each(|ty| needs.comparisons(ty));
    Groups::new(slots.count, &needs.edges).reached(needs.roots)
}

struct Needs<'a, 'm> {
    cx: &'a Context<'m>,
    slots: &'a Slots,
    roots: Vec<Slot>,
    /// If the first is needed, so is the second.
    edges: Vec<(Slot, Slot)>,
}

impl Needs<'_, '_> {
    fn inst(&mut self, id: Func, func: &Function, defs: &Definitions, inst: &Inst) {
        let slots = self.slots;
        let slot = |value: &Value| slots.value(id, *value);
        let (args, mut results) = (inst.args.iter().map(slot), inst.results.iter().map(slot));
        let subject = inst.args.first().and_then(|&first| func.heap_type(first));
        match (inst.op, subject) {
            (Op::Call(_), _) => {}
            (Op::GlobalGet(global), _) => self
                .edges
                .extend(results.map(|result| (result, slots.global(global)))),
            (Op::GlobalSet(global), _) => self
                .edges
                .extend(args.map(|arg| (slots.global(global), arg))),
            (Op::Set { case, field }, Some(ty)) => self
                .edges
                .extend(args.map(|arg| (slots.field(ty, case, field as usize), arg))),
            (Op::New { ty, case }, _) => self.edges.extend(
                args.enumerate()
                    .map(|(field, arg)| (slots.field(ty, case, field), arg)),
            ),
            _ => {
                let Some(result) = results.next() else {
                    return self.roots.extend(args);
                };
                self.edges.extend(args.map(|arg| (result, arg)));
                if self
                    .cx
                    .is_needed(func, inst, |value| defs.constant(func, value))
                {
                    self.roots.push(result);
                }
                match (inst.op, subject) {
                    (Op::Get { case, field }, Some(ty)) => self
                        .edges
                        .push((result, slots.field(ty, case, field as usize))),
                    (Op::RefEq, Some(ty)) => self.edges.push((result, slots.objects(ty))),
                    _ => {}
                }
            }
        }
    }

    /// Objects that `ref.eq` may see must go on differing. One mutable field gives an object its
    /// identity. One with none may be shared with any that is equal to it, all the way down.
    fn comparisons(&mut self, ty: HeapType) {
        let (module, slots) = (&*self.cx.module, self.slots);
        for case in 0..module.case_count(ty) as u32 {
            let fields = module.fields(ty, case);
            let mut need = |slot| self.edges.push((slots.objects(ty), slot));
            if let Some(mutable) = fields.iter().position(|field| field.mutable) {
                need(slots.field(ty, case, mutable));
                continue;
            }
            for (index, field) in fields.iter().enumerate() {
                need(slots.field(ty, case, index));
                if let Type::Ref(inner) = field.storage.value_type() {
                    need(slots.objects(inner));
                }
            }
        }
    }
}
