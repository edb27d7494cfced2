//! The major collection: marks the old generation and slides it down, in place.
//!
//! A table past the heap has an entry for each 256 bytes: a bit for each of their words that is
//! live, and then the new address of the first such word. An object's new address takes one lookup
//! and a population count, so one pass both updates and moves (Kermany and Petrank, "The
//! Compressor", 2006). The nursery is empty throughout.

use super::allocate::fail_if;
use super::scan::{self, Long};
use super::{Helper, Var};
use crate::layout::{PAGE_SHIFT, TAG_BITS, header};
use crate::lir::{Arg, Builder, Ty, Val};
use crate::program::Program;
use kumiki_ir::ScalarOp;

/// What the old generation may always grow by between major collections.
pub(super) const HEADROOM: u32 = 6 << 20;
const ENTRY_BYTES: u32 = 12;
/// The offset in an entry of the new address.
const DESTINATION: u32 = 8;
const ONES: Arg = Arg::I64(-1);

fn entry<'a>(table: Val<'a>, address: Val<'a>) -> Val<'a> {
    table + (address >> 8) * ENTRY_BYTES
}

/// The number of the word at `address`. Shifts take it modulo 64, which picks its bit.
fn word(address: Val<'_>) -> Val<'_> {
    (address >> 2).widen()
}

fn bits(entry: Val<'_>) -> Val<'_> {
    entry.load_as(Ty::I64, 0)
}

fn live_bytes(bits: Val<'_>) -> Val<'_> {
    bits.unary(ScalarOp::I64Popcnt).narrow() << 2
}

/// `(frame, bytes)`: compacts, and fails unless that leaves room for `bytes` more.
pub(super) fn major(program: &Program<'_>, b: &Builder) {
    let [frame, wanted] = b.params();
    let map = &program.map;
    let top = b.get(Var::OldTop);
    let first = (top + 7) & !7;
    let size = ((top - map.old) >> 8) * ENTRY_BYTES + 2 * ENTRY_BYTES;
    b.run(Helper::Ensure, &[first, size]);
    b.memory_fill(first, 0, size);
    let (table, end) = (first - (map.old >> 8) * ENTRY_BYTES, first + size);
    b.set(Var::Table, table);
    b.set(Var::MarkNext, end);
    scan::roots(program, b, Helper::Mark, frame);
    drain(program, b, table, end);

    let (next, dense_end) = (b.var(map.old), b.var(map.old));
    b.each(first, end, ENTRY_BYTES, |entry| {
        entry.store(DESTINATION, next);
        next.set(next + live_bytes(bits(entry)));
        dense_end.set(
            (next - map.old)
                .eq((entry + ENTRY_BYTES - first) / ENTRY_BYTES * 256)
                .select(next, dense_end),
        );
    });
    b.set(Var::DenseEnd, dense_end);
    // With almost no room left, it would collect again and again.
    let needed = (next - map.old).widen() + wanted.widen();
    fail_if(b, needed.gt(b.val(map.room - map.room / 32).widen()));
    let allowed = ((needed * 5) >> 1) + HEADROOM;
    let is_full = allowed.ge(b.val(map.room).widen());
    b.set(
        Var::Threshold,
        is_full.select(map.room, allowed.narrow()) + map.old,
    );
    if !program.options.stress_collector {
        // While a heap only grows, there is too little garbage to be worth a pass.
        b.if_(
            (top - next).lt((top - map.old) >> 3) & is_full.is_zero(),
            || b.ret(&[]),
        );
    }
    scan::roots(program, b, Helper::Update, frame);
    slide(program, b, table, top, dense_end);
    b.set(Var::OldTop, next);
    [Var::Remembered, Var::RememberedNext, Var::RememberedEnd]
        .into_iter()
        .for_each(|var| b.set(var, 0));
}

/// Marks what the objects on the stack reach. The stack starts at `bottom`.
fn drain<'a>(program: &Program<'_>, b: &'a Builder, table: Val<'a>, bottom: Val<'a>) {
    let next = b.var(b.get(Var::MarkNext));
    b.while_(
        || next.gt(bottom),
        || {
            next.set(next - 4);
            let object = next.load(0);
            let head = object.load(0);
            let long = || {
                b.set(Var::MarkNext, next);
                Long::new(program, object, head).visit(b, Helper::Mark);
                next.set(b.get(Var::MarkNext));
            };
            // The first field is visited first, so a list of objects keeps the stack short.
            b.seldom_else(head & header::LONG, long, || {
                let slot = b.var(object + header::ref_bytes(head));
                b.while_(
                    || slot.gt(object),
                    || {
                        push(program, b, table, slot.load(0), next);
                        slot.set(slot - 4);
                    },
                );
            });
        },
    );
}

/// The visitor that marks.
pub(super) fn mark(program: &Program<'_>, b: &Builder) {
    let params = b.params();
    let (table, next) = (b.get(Var::Table), b.var(b.get(Var::MarkNext)));
    scan::visitor(b, params, |slot| {
        push(program, b, table, slot.load(0), next)
    });
    b.set(Var::MarkNext, next);
}

/// If the object that `value` refers to is old and not yet marked, marks its words and pushes it
/// on the stack at `next`.
fn push<'a>(program: &Program<'_>, b: &'a Builder, table: Val<'a>, value: Val<'a>, next: Val<'a>) {
    let object = value & !TAG_BITS;
    if program.options.stress_collector {
        check(program, b, object);
    }
    b.if_(object.ge(program.map.old), || {
        let at = b.var(entry(table, object));
        let first = word(object);
        b.if_(((bits(at) >> first).narrow() & 1).is_zero(), || {
            let head = object.load(0);
            let size = b.var(header::bytes(head));
            b.rarely(head & header::LONG, || {
                size.set(Long::new(program, object, head).size())
            });
            let (mask, end) = (b.var(b.val(ONES) << first), b.var((object & 255) + size));
            b.while_(
                || end.ge(256),
                || {
                    at.store(0, bits(at) | mask);
                    mask.set(ONES);
                    at.set(at + ENTRY_BYTES);
                    end.set(end - 256);
                },
            );
            at.store(0, bits(at) | (mask ^ (b.val(ONES) << word(end))));
            b.rarely((next << (32 - PAGE_SHIFT)).is_zero(), || {
                b.run(Helper::Ensure, &[next, b.val(0)])
            });
            // A short object without references needs no visit.
            next.store(0, object);
            next.set(next + ((head & (header::LONG | header::REFS)).ne(0) << 2));
        });
    });
}

/// Traps unless `object` is constant data, or an old object that is watched.
fn check(program: &Program<'_>, b: &Builder, object: Val<'_>) {
    b.if_(object.ge(program.data.end), || {
        b.rarely(
            object.lt(program.map.old) | object.ge(b.get(Var::OldTop)),
            || b.trap(),
        );
        let flags = header::PRESENT | header::WATCHED;
        b.rarely((object.load(0) & flags).ne(flags), || b.trap());
    });
}

/// Updates each live object's references, and moves each run of such objects down.
fn slide<'a>(
    program: &Program<'_>,
    b: &'a Builder,
    table: Val<'a>,
    top: Val<'a>,
    dense_end: Val<'a>,
) {
    let (object, run, to) = (
        b.var(program.map.old),
        b.var(program.map.old),
        b.var(program.map.old),
    );
    b.repeat(|done| {
        let ahead = || bits(entry(table, object)) >> word(object);
        b.if_((ahead().narrow() & 1).is_zero(), || {
            let bytes = object - run;
            b.if_(to.ne(run), || b.run(Helper::Copy, &[to, run, bytes]));
            to.set(to + bytes);
            b.repeat(|found| {
                b.jump_if(object.ge(top), done);
                b.jump_if(ahead().ne(0), found);
                object.set((object | 255) + 1);
            });
            object.set(object + (ahead().unary(ScalarOp::I64Ctz).narrow() << 2));
            run.set(object);
        });
        let head = object.load(0);
        let long = || {
            let long = Long::new(program, object, head);
            long.visit(b, Helper::Update);
            object.set(object + long.size());
        };
        b.seldom_else(head & header::LONG, long, || {
            scan::fields(b, object, head, |slot| {
                relocate(b, table, dense_end, slot, header::FIELDS)
            });
            object.set(object + header::bytes(head));
        });
    });
}

/// The visitor that updates.
pub(super) fn update(b: &Builder) {
    let params = b.params();
    let (table, dense_end) = (b.get(Var::Table), b.get(Var::DenseEnd));
    scan::visitor(b, params, |slot| relocate(b, table, dense_end, slot, 0));
}

fn relocate<'a>(b: &'a Builder, table: Val<'a>, dense_end: Val<'a>, slot: Val<'a>, offset: u32) {
    let object = slot.load(offset);
    b.if_(object.ge(dense_end), || {
        let entry = entry(table, object);
        let before = bits(entry) & ((b.val(ONES) << word(object)) ^ ONES);
        slot.store(
            offset,
            entry.load(DESTINATION) + live_bytes(before) + (object & TAG_BITS),
        );
    });
}
