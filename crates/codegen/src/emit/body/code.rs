//! The instructions of one block.

use super::{Writer, scalar};
use crate::lir::{Arg, BlockData, Exit, Inst, Op, Place, Reg, Ty, Width};
use crate::runtime::BAILED;
use cranelift_entity::packed_option::PackedOption;
use kumiki_ir::Loc;
use wasm_asm::Local;

impl Writer<'_, '_> {
    pub(super) fn locate(&mut self, loc: PackedOption<Loc>) {
        let program = self.linker.program;
        if let Some(loc) = loc
            .expand()
            .filter(|_| program.options.source_map_url.is_some())
        {
            let at = program.module.locations[loc];
            self.body
                .at(self.linker.sources[at.file].at(at.line, at.column));
        }
    }

    pub(super) fn code(&mut self, data: &BlockData, is_last: bool) {
        for inst in data.insts.iter().filter(|inst| inst.place == Place::Alone) {
            self.inst(data, inst);
            for &reg in inst.results.iter().rev() {
                match self.local(reg) {
                    Some(local) => self.body.local_set(local),
                    None => self.body.drop(),
                };
            }
        }
        self.locate(data.loc);
        match &data.exit {
            Exit::Jump | Exit::Branch | Exit::Table(_) => return,
            Exit::Open | Exit::Trap => {
                self.body.unreachable();
                return;
            }
            Exit::TailCall(call) => return self.call(data, call, &data.args, None, data.loc),
            Exit::Return => self.operands(data, &data.args),
            Exit::Bail => {
                for ty in &self.func.results {
                    let is_marked = ty.untraced() == Ty::I32;
                    self.operand(data, if is_marked { BAILED.into() } else { ty.zero() });
                }
            }
        }
        if !is_last {
            self.body.return_();
        }
    }

    fn local(&self, reg: Reg) -> Option<Local> {
        self.locals.of[reg].map(|index| self.handles[index as usize])
    }

    pub(super) fn operands(&mut self, data: &BlockData, args: &[Arg]) {
        args.iter().for_each(|&arg| self.operand(data, arg));
    }

    pub(super) fn operand(&mut self, data: &BlockData, arg: Arg) {
        match arg {
            Arg::Reg(reg) => self
                .body
                .local_get(self.handles[self.locals.of[reg].unwrap_or_default() as usize]),
            Arg::Stacked => return,
            Arg::I32(value) => self.body.i32_const(value),
            Arg::I64(value) => self.body.i64_const(value),
            Arg::F32(bits) => self.body.f32_const(f32::from_bits(bits)),
            Arg::F64(bits) => self.body.f64_const(f64::from_bits(bits)),
            Arg::Tree(index) => {
                let inst = &data.insts[index as usize];
                self.inst(data, inst);
                match self
                    .local(inst.results[0])
                    .filter(|_| inst.place == Place::Teed)
                {
                    Some(local) => self.body.local_tee(local),
                    None => return,
                }
            }
        };
    }

    /// Leaves the instruction's results on the stack.
    fn inst(&mut self, data: &BlockData, inst: &Inst) {
        self.locate(inst.loc);
        if let Op::Call(call) = &inst.op {
            return self.call(data, call, &inst.args, Some(&inst.results), inst.loc);
        }
        self.operands(data, &inst.args);
        self.locate(inst.loc);
        let (body, memory) = (&mut self.body, self.linker.memory);
        match inst.op {
            Op::Move | Op::Call(_) => body,
            Op::Scalar(op) => scalar::write(body, op),
            Op::Select => body.select(),
            Op::Load { width, offset, .. } => match (width, memory.at(offset.into())) {
                (Width::U8, at) => body.i32_load8_u(at),
                (Width::S8, at) => body.i32_load8_s(at),
                (Width::U16, at) => body.i32_load16_u(at),
                (Width::S16, at) => body.i32_load16_s(at),
                (Width::Full(Ty::Ref | Ty::I32), at) => body.i32_load(at),
                (Width::Full(Ty::I64), at) => body.i64_load(at),
                (Width::Full(Ty::F32), at) => body.f32_load(at),
                (Width::Full(Ty::F64), at) => body.f64_load(at),
            },
            Op::Store { width, offset } => match (width, memory.at(offset.into())) {
                (Width::U8 | Width::S8, at) => body.i32_store8(at),
                (Width::U16 | Width::S16, at) => body.i32_store16(at),
                (Width::Full(Ty::Ref | Ty::I32), at) => body.i32_store(at),
                (Width::Full(Ty::I64), at) => body.i64_store(at),
                (Width::Full(Ty::F32), at) => body.f32_store(at),
                (Width::Full(Ty::F64), at) => body.f64_store(at),
            },
            Op::GlobalGet(global) => body.global_get(self.linker.global(global)),
            Op::GlobalSet(global) => body.global_set(self.linker.global(global)),
            Op::MemoryCopy => body.memory_copy(memory, memory),
            Op::MemoryFill => body.memory_fill(memory),
            Op::MemorySize => body.memory_size(memory),
            Op::MemoryGrow => body.memory_grow(memory),
        };
    }
}
