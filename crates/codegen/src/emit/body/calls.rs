//! Calls, and the padding by which the shadow stack measures the engine's.

use super::Writer;
use crate::emit::linker::widened;
use crate::layout::NATIVE_BYTES_PER_SLOT;
use crate::lir::{Arg, BlockData, Call, Function, Reg, Symbol, Ty, Tys};
use crate::passes::Locals;
use crate::runtime::padding;
use cranelift_entity::packed_option::PackedOption;
use kumiki_ir::Loc;

/// The slots that stand for a generous guess at the function's frame on an engine's stack, in any
/// tier.
fn frame_slots(func: &Function, locals: &Locals) -> u32 {
    let (mut count, mut widest) = (0, 0);
    for inst in func.blocks.values().flat_map(|data| &data.insts) {
        (count, widest) = (count + 1, widest.max(inst.args.len() + inst.results.len()));
    }
    let spill = |ty: &Ty| {
        if matches!(ty, Ty::F32 | Ty::F64) {
            16
        } else {
            8
        }
    };
    let spills: usize = locals.types.iter().map(spill).sum();
    let bytes = 64 + spills + 16 * widest.saturating_sub(8) + count / 8;
    (bytes as u32)
        .div_ceil(NATIVE_BYTES_PER_SLOT)
        .min(func.most_slots)
}

impl Writer<'_, '_> {
    /// Makes a call; without `results`, a tail call.
    pub(super) fn call(
        &mut self,
        data: &BlockData,
        call: &Call,
        args: &[Arg],
        results: Option<&[Reg]>,
        loc: PackedOption<Loc>,
    ) {
        let ty = |&arg: &Arg| match arg {
            Arg::Tree(index) => self.func.regs[data.insts[index as usize].results[0]],
            _ => self.func.ty(arg),
        };
        let types: Tys = args[..args.len() - usize::from(call.target.is_none())]
            .iter()
            .map(ty)
            .collect();
        let params = if matches!(call.target, None | Some(Symbol::Func(_))) {
            widened(&types)
        } else {
            types.clone()
        };
        let frame = &args[..call.takes_frame.into()];
        let slots = if call.recursive {
            call.slots.max(
                *self
                    .frame_slots
                    .get_or_insert_with(|| frame_slots(self.func, self.locals)),
            )
        } else {
            call.slots
        };
        self.operands(data, frame);
        if slots > 0 {
            self.body.i32_const(4 * slots as i32).i32_add();
        }
        for (index, &arg) in args.iter().enumerate().skip(frame.len()) {
            self.operand(data, arg);
            if params.get(index) != types.get(index) {
                self.body.i64_extend_i32_u();
            }
        }
        if let Some(frame) = self
            .func
            .frame
            .filter(|_| call.collects && slots > call.slots)
        {
            self.operands(data, &[frame.into(), padding(slots - call.slots).into()]);
            self.body
                .i32_store(self.linker.memory.at(4 * u64::from(call.slots)));
        }
        self.locate(loc);
        let types = results.map_or_else(
            || self.func.results.clone(),
            |regs| regs.iter().map(|&reg| self.func.regs[reg]).collect(),
        );
        if let Some(symbol) = call.target {
            let func = self.linker.func(symbol, &params, &types);
            if results.is_some() {
                self.body.call(func)
            } else {
                self.body.return_call(func)
            };
        } else {
            let (table, ty) = (self.linker.table(), self.linker.func_type(&params, &types));
            if results.is_some() {
                self.body.call_indirect(table, ty)
            } else {
                self.body.return_call_indirect(table, ty)
            };
        }
    }
}
