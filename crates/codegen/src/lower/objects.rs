//! Records and variants: allocation, fields, cases and the write barrier.

use super::Lowering;
use crate::layout::{Cases, LONGEST_RUN, TAG_BITS, header};
use crate::lir::{Arg, Block, Call, Op, Ty, Val, Width};
use crate::runtime::{Helper, Var, limit};
use kumiki_ir::{self as ir, HeapType, ScalarOp, Value};

/// Space that one check has reserved for a block's next objects, which are still to be made.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    base: Option<Arg>,
    bytes: u32,
    /// The index of the first instruction that it does not cover.
    pub end: usize,
}

impl<'a> Lowering<'a> {
    pub(super) fn heap_type(&self, value: Value) -> HeapType {
        self.func
            .heap_type(value)
            .expect("the verifier requires a reference")
    }

    pub(super) fn new_object(&mut self, ty: HeapType, case: u32, args: &[Arg]) -> Val<'a> {
        let (b, layout) = (self.b, &self.program.layout);
        if args.is_empty() {
            return b.val(self.program.data.bare_case(layout, ty, case));
        }
        let fields = layout.fields(ty, case);
        self.run.bytes -= fields.bytes;
        let (base, start) = (b.val(self.run.base.unwrap_or(Arg::I32(0))), self.run.bytes);
        base.store(start, fields.header);
        if fields.is_long() {
            base.store(start + header::LENGTH, 1);
        }
        for (&(width, offset), &value) in fields.places.iter().zip(args) {
            base.write(width, start + offset, value);
        }
        let (start, ty) = (start + layout.tag(ty, case), layout.ty(ir::Type::Ref(ty)));
        match start {
            0 => b.compute(Op::Move, &[base.arg], ty),
            _ => b.compute(Op::Scalar(ScalarOp::I32Add), &[base.arg, start.into()], ty),
        }
    }

    /// Reserves space for the objects that `insts[start..]` make before the next call. Checking
    /// before their fields are computed leaves less to keep across a collection.
    pub(super) fn start_run(&mut self, insts: &[ir::Inst], start: usize) {
        let (mut bytes, mut end) = (0, start);
        for inst in &insts[start..] {
            let more = match inst.op {
                ir::Op::New { ty, case } if !inst.args.is_empty() => {
                    self.program.layout.fields(ty, case).bytes
                }
                _ => 0,
            };
            if bytes > 0 && bytes + more > LONGEST_RUN {
                break;
            }
            (bytes, end) = (bytes + more, end + 1);
            if matches!(inst.op, ir::Op::Call(_) | ir::Op::ArrayNew(_)) {
                break;
            }
        }
        let base = (bytes > 0).then(|| self.reserve(bytes).arg);
        self.run = Run { base, bytes, end };
    }

    /// The address of `bytes` of fresh memory.
    fn reserve(&self, bytes: u32) -> Val<'a> {
        let b = self.b;
        let base = b.get(Var::Next) - bytes;
        let result = base.arg.reg();
        b.set(Var::Next, base);
        b.rarely(base.lt(limit(self.program, b)), || {
            if self.program.effects.collects {
                let collect = Call::collecting(Helper::Collect { kept: 0 });
                let args = [b.frame().arg, bytes.into()];
                b.emit(Op::Call(Box::new(collect)), &args, result.as_slice());
            } else {
                base.set(b.call(Helper::Refill, &[b.val(bytes)]));
            }
        });
        base
    }

    pub(super) fn get(&self, object: Value, case: u32, field: u32) -> Val<'a> {
        let ty = self.heap_type(object);
        let (width, offset) = self.program.layout.fields(ty, case).places[field as usize];
        let constant = self
            .program
            .module
            .field(ty, case, field)
            .is_some_and(|field| !field.mutable);
        self.val(object)
            .read(width, offset - self.program.layout.tag(ty, case), constant)
    }

    pub(super) fn set(&self, object: Value, case: u32, field: u32, value: Val<'a>) {
        let (layout, ty) = (&self.program.layout, self.heap_type(object));
        let ((width, offset), tag) = (
            layout.fields(ty, case).places[field as usize],
            layout.tag(ty, case),
        );
        self.val(object).write(width, offset - tag, value);
        if width.is_traced() && value.ty() == Ty::Ref {
            self.report_write(self.val(object) - tag);
        }
    }

    /// The write barrier: tells the collector that `object` may now refer to a young one.
    pub(super) fn report_write(&self, object: Val<'a>) {
        let watched = object.read(Width::U8, 0, false) & header::WATCHED;
        self.b
            .rarely(watched, || self.b.run(Helper::Remember, &[object]));
    }

    pub(super) fn tag(&self, object: Value) -> Val<'a> {
        let (layout, value) = (
            &self.program.layout.types[self.heap_type(object)],
            self.val(object),
        );
        let bare = (layout.cases.len() as u32).saturating_sub(1);
        match layout.kind {
            Cases::Numbered => value,
            Cases::OneBoxed(boxed) if boxed == bare => self.b.compute(
                Op::Select,
                &[value.arg, boxed.into(), value.lt(bare).arg],
                Ty::I32,
            ),
            Cases::OneBoxed(boxed) => value.lt(bare).select(value + value.ge(boxed), boxed),
            Cases::Tagged => value & TAG_BITS,
            Cases::Headed => value.read(Width::U16, header::CASE, true),
        }
    }

    /// Goes to the block whose key is a number's value, or a variant's case.
    pub(super) fn switch(
        &self,
        subject: Value,
        mut arms: Vec<(i32, Block)>,
        mut default: Option<Block>,
    ) {
        let (b, value) = (self.b, self.val(subject));
        let Some(ty) = self.func.heap_type(subject) else {
            return b.switch(value, arms, default);
        };
        let layout = &self.program.layout.types[ty];
        let count = layout.cases.len();
        arms.retain(|arm| (arm.0 as usize) < count);
        // A single case left to the default is as good as named.
        if arms.len() + 1 >= count {
            let all = (0..count as i32).fold(0, |all, key| all ^ key);
            let missing = arms.iter().fold(all, |rest, arm| rest ^ arm.0);
            let named = arms.len() == count;
            arms.extend(
                default
                    .take()
                    .filter(|_| !named)
                    .map(|block| (missing, block)),
            );
        }
        let Cases::OneBoxed(boxed) = layout.kind else {
            return b.switch(self.tag(subject), arms, default);
        };
        let position = arms.iter().position(|arm| arm.0 == boxed as i32);
        if let Some(target) = position.map(|position| arms.remove(position).1) {
            if arms.is_empty() && default.is_none() {
                return b.jump(target);
            }
            b.jump_if(
                if count == 2 {
                    value
                } else {
                    value.ge(count as u32 - 1)
                },
                target,
            );
        }
        arms.iter_mut()
            .for_each(|arm| arm.0 -= i32::from(arm.0 > boxed as i32));
        b.switch(value, arms, default);
    }
}
