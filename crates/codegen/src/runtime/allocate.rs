//! The slow paths of allocation.

use super::{Helper, Var, report};
use crate::layout::{PAGE_SHIFT, header};
use crate::lir::{Arg, Builder, Call, Exit, Op, Ty, Val};
use crate::program::Program;
use kumiki_ir::ScalarOp;

/// Without a collector, memory is taken this much at a time.
const REFILL: u32 = 1 << 16;
/// Up to this size, a loop zeroes an array faster than `memory.fill`.
const SMALL_ARRAY: u32 = 200;

/// The lowest address that allocation may take without its slow path.
pub(crate) fn limit<'a>(program: &Program<'_>, b: &'a Builder) -> Val<'a> {
    if program.effects.collects {
        b.val(program.map.nursery)
    } else {
        b.get(Var::Limit)
    }
}

/// `(frame, bytes, refs..) -> (address, refs..)`: collects, then allocates in the nursery.
pub(super) fn collect(program: &Program<'_>, b: &Builder, kept: u8) {
    let [frame, bytes] = b.params();
    if kept > 0 {
        let offsets = (0..4 * u32::from(kept)).step_by(4);
        offsets
            .clone()
            .for_each(|offset| frame.store(offset, b.param(Ty::I32)));
        let mut results = vec![b.call(
            Helper::Collect { kept: 0 },
            &[frame + 4 * u32::from(kept), bytes],
        )];
        results.extend(offsets.map(|offset| frame.load(offset)));
        return b.ret(&results);
    }
    b.run(Helper::Reclaim, &[frame, b.val(0)]);
    let address = if program.options.stress_collector {
        b.val(program.map.nursery)
    } else {
        b.get(Var::Next) - bytes
    };
    b.set(Var::Next, address);
    b.ret(&[address]);
}

/// `(frame, bytes)`: empties the nursery, and makes room for `bytes` in the old generation.
pub(super) fn reclaim(program: &Program<'_>, b: &Builder) {
    let [frame, bytes] = b.params();
    let map = &program.map;
    let started = program
        .options
        .collector_stats
        .then(|| report::now(program, b));
    let count = |var| {
        if started.is_some() || program.options.stress_collector {
            b.set(var, b.get(var) + 1);
        }
    };
    if program.effects.recurses() {
        super::frames::clear_padding(program, b, frame);
    }
    b.run(Helper::Minor, &[frame]);
    count(Var::Minors);
    let mut due = (b.get(Var::OldTop).widen() + bytes.widen()).gt(b.get(Var::Threshold).widen());
    if program.options.stress_collector {
        // Marking checks the heap: every time while it is small, and less often as it grows.
        let period = ((b.get(Var::OldTop) - map.old) >> 7) + 1;
        due = due | (b.get(Var::Minors) % period).is_zero();
    }
    b.if_(due, || {
        b.run(Helper::Major, &[frame, bytes]);
        count(Var::Majors);
    });
    if program.options.stress_collector {
        // A stale reference then finds no plausible object.
        b.memory_fill(map.nursery, 0xfe, 256);
        b.set(Var::Next, map.nursery);
    } else {
        b.set(Var::Next, b.get(Var::NurserySize) + map.nursery);
    }
    if let Some(started) = started {
        b.set(
            Var::Collecting,
            b.get(Var::Collecting) + (report::now(program, b) - started),
        );
    }
}

/// `(bytes) -> address`: without a collector, starts a fresh region and allocates in it.
pub(super) fn refill(program: &Program<'_>, b: &Builder) {
    let [bytes] = b.params();
    let size = bytes.max(REFILL.min(program.map.room / 8) & !3);
    let start = take_old(program, b, size);
    let address = start + size - bytes;
    b.set(Var::Limit, start);
    b.set(Var::Next, address);
    b.ret(&[address]);
}

fn take_old<'a>(program: &Program<'_>, b: &'a Builder, bytes: Val<'a>) -> Val<'a> {
    let free = b.val(program.map.old + program.map.room) - b.get(Var::OldTop);
    fail_if(b, bytes.gt(free));
    b.call(Helper::Extend, &[bytes])
}

pub(super) fn fail_if(b: &Builder, exhausted: Val<'_>) {
    b.rarely(exhausted, || {
        b.run(Helper::OutOfMemory, &[]);
        b.trap();
    });
}

/// `(bytes) -> address`: adds to the old generation without collecting.
pub(super) fn extend(b: &Builder) {
    let [bytes] = b.params();
    let start = b.get(Var::OldTop);
    b.run(Helper::Ensure, &[start, bytes]);
    b.set(Var::OldTop, start + bytes);
    b.ret(&[start]);
}

/// `(start, bytes)`: grows memory until it holds this range, and a little beyond.
pub(super) fn ensure(b: &Builder) {
    let [start, bytes] = b.params();
    let size = b.compute(Op::MemorySize, &[], Ty::I32);
    let missing = (start >> PAGE_SHIFT) + (bytes >> PAGE_SHIFT) + 3 - size;
    let refused = |pages: Val<'_>| {
        b.compute(Op::MemoryGrow, &[pages.arg], Ty::I32)
            .lt_signed(0)
    };
    b.if_(missing.gt_signed(0), || {
        // Growing is slow on some engines, so it asks for more first.
        b.if_(refused(missing + (size >> 3)), || {
            fail_if(b, refused(missing))
        });
    });
}

/// `(frame, len, header, element size) -> array`: its elements are left as they happen to be.
pub(super) fn allocate(program: &Program<'_>, b: &Builder) {
    let [frame, len, head, stride] = b.params();
    let map = &program.map;
    let wide = len.unary(ScalarOp::I64ExtendI32S) * stride.widen() + (header::ELEMENTS + 3);
    fail_if(b, len.lt_signed(0) | wide.gt(b.val(map.room).widen()));
    let bytes = wide.narrow() & !3;
    let array = b.var(0);
    let large = || {
        if program.effects.collects {
            let due = (b.get(Var::OldTop).widen() + wide).gt(b.get(Var::Threshold).widen());
            b.if_(
                if program.options.stress_collector {
                    b.val(1)
                } else {
                    due
                },
                || b.run(Helper::Reclaim, &[frame, bytes]),
            );
            array.set(b.call(Helper::Extend, &[bytes]));
            head.set(head | header::WATCHED);
        } else {
            array.set(take_old(program, b, bytes));
        }
    };
    let small = || {
        let limit = limit(program, b);
        let next = b.get(Var::Next);
        array.set(next - bytes);
        b.set(Var::Next, array);
        b.rarely((next - limit).lt(bytes), || {
            array.set(if program.effects.collects {
                b.call(Helper::Collect { kept: 0 }, &[frame, bytes])
            } else {
                b.call(Helper::Refill, &[bytes])
            });
        });
    };
    b.if_else(
        bytes.le(if program.effects.collects {
            map.largest_young
        } else {
            REFILL / 8
        }),
        small,
        large,
    );
    array.store(0, head);
    array.store(header::LENGTH, len);
    b.ret(&[array]);
}

/// `(frame, len, header, element size) -> array`: its elements are zero. It makes a small one
/// without a call, so that it needs no frame of the engine's.
pub(super) fn new_array(program: &Program<'_>, b: &Builder) {
    let params @ [_, len, head, stride] = b.params();
    let bytes = (len * stride + (header::ELEMENTS + 3)) & !3;
    let array = b.get(Var::Next) - bytes;
    let limit = limit(program, b);
    let slow = b.inside(b.cold_block(), || {
        b.exit(
            Exit::TailCall(Box::new(Call::plain(Helper::NewLongArray))),
            &params.map(Arg::from),
            &[],
        );
    });
    b.jump_if((len | stride).ge(256), slow);
    b.jump_if(bytes.gt(SMALL_ARRAY), slow);
    b.jump_if(array.lt(limit), slow);
    b.set(Var::Next, array);
    // From the end, so that any excess falls on the length.
    let at = b.var(array + bytes - 8);
    b.repeat(|done| {
        at.store(0, Arg::I64(0));
        b.jump_if(at.le(array + header::ELEMENTS), done);
        at.set(at - 8);
    });
    array.store(0, head);
    array.store(header::LENGTH, len);
    b.ret(&[array]);
}

/// Like [`new_array`], for any size.
pub(super) fn new_long_array(b: &Builder) {
    let params @ [_, len, _, stride] = b.params();
    let array = b.call(Helper::Allocate, &params);
    b.memory_fill(array + header::ELEMENTS, 0, len * stride);
    b.ret(&[array]);
}
