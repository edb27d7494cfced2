//! Arrays.

use super::Lowering;
use crate::layout::{CARD_SHIFT, Fields, header};
use crate::lir::{Arg, Call, Ty, Val, Width};
use crate::runtime::Helper;
use kumiki_ir as ir;

impl<'a> Lowering<'a> {
    /// Lowers an operation on an array, and returns its result.
    pub(super) fn array(&self, inst: &ir::Inst, args: &[Arg]) -> Option<Val<'a>> {
        let (b, layout) = (self.b, &self.program.layout);
        let arg = |index: usize| b.val(args[index]);
        if let ir::Op::ArrayNew(ty) = inst.op {
            let element = layout.fields(ty, 0);
            let call = Call {
                collects: self.program.effects.collects,
                takes_frame: self.effect.takes_frame,
                ..Call::plain(Helper::NewArray)
            };
            let args = [
                b.frame().arg,
                args[0],
                element.header.into(),
                element.bytes.into(),
            ];
            return Some(b.val(b.call_with(call, &args, &[layout.ty(ir::Type::Ref(ty))])[0]));
        }
        let subject = inst.op.subject().unwrap_or(0);
        let element = layout.fields(self.heap_type(inst.args[subject]), 0);
        // The address of an element, less the offset of the elements.
        let at = |array: usize, index: usize| arg(array) + arg(index) * element.bytes;
        let start = |array: usize, index: usize| at(array, index) + header::ELEMENTS;
        // A small constant index goes into the access's own offset.
        let place = |field: u32| {
            let (width, offset) = element.places[field as usize];
            match args[1] {
                Arg::I32(index @ 0..4096) if element.bytes < 4096 => {
                    (arg(0), width, offset + index as u32 * element.bytes)
                }
                _ => (at(0, 1), width, offset),
            }
        };
        match inst.op {
            ir::Op::ArrayLen => {
                return Some(arg(0).read(Width::Full(Ty::I32), header::LENGTH, true));
            }
            ir::Op::ArrayGet(field) => {
                let (base, width, offset) = place(field);
                return Some(base.read(width, offset, false));
            }
            ir::Op::ArraySet(field) => {
                let (width, offset) = element.places[field as usize];
                if width.is_traced() && arg(2).ty() == Ty::Ref {
                    let address = at(0, 1);
                    address.write(width, offset, args[2]);
                    (address >> CARD_SHIFT).write(Width::U8, self.program.map.cards, 1);
                    self.report_write(arg(0));
                } else {
                    let (base, width, offset) = place(field);
                    base.write(width, offset, args[2]);
                }
            }
            ir::Op::ArrayFill => self.fill(
                element,
                arg(0),
                at(0, 1),
                arg(2) * element.bytes,
                &args[3..],
            ),
            ir::Op::ArrayCopy if element.has_refs() => b.run(
                Helper::CopyRefs,
                &[arg(0), at(0, 1), at(2, 3), arg(4) * element.bytes],
            ),
            ir::Op::ArrayCopy => b.run(
                Helper::Copy,
                &[start(0, 1), start(2, 3), arg(4) * element.bytes],
            ),
            ir::Op::ArrayToMemory => b.run(Helper::Copy, &[arg(0), start(1, 2), arg(3)]),
            ir::Op::ArrayFromMemory => b.run(Helper::Copy, &[start(0, 1), arg(2), arg(3)]),
            _ => unreachable!("every other operation is lowered elsewhere"),
        }
        None
    }

    fn fill(
        &self,
        element: &Fields,
        array: Val<'a>,
        first: Val<'a>,
        bytes: Val<'a>,
        values: &[Arg],
    ) {
        let b = self.b;
        match (element.bytes, values) {
            (0, _) => {}
            (1, &[value]) => b.memory_fill(first + header::ELEMENTS, value, bytes),
            _ => b.each(
                first.untraced(),
                first.untraced() + bytes,
                element.bytes,
                |at| {
                    for (&(width, offset), &value) in element.places.iter().zip(values) {
                        at.write(width, offset, value);
                    }
                },
            ),
        }
        if values.iter().any(|&value| b.ty(value) == Ty::Ref) {
            b.run(Helper::Touch, &[array, first, bytes]);
        }
    }
}
