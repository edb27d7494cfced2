//! The minor collection: Cheney's algorithm, from the nursery to the end of the old generation.

use super::scan::{self, Long};
use super::{Helper, Var};
use crate::layout::{CARD_SHIFT, TAG_BITS, header};
use crate::lir::{Builder, Ty, Val, Width};
use crate::program::Program;

/// `(frame)`: promotes every young object that is in use.
pub(super) fn minor(program: &Program<'_>, b: &Builder) {
    let [frame] = b.params();
    let start = b.get(Var::OldTop);
    b.run(Helper::Ensure, &[start, b.get(Var::NurserySize)]);
    scan::roots(program, b, Helper::Promote, frame);
    b.each(
        b.get(Var::Remembered),
        b.get(Var::RememberedNext),
        4,
        |entry| rescan(program, b, entry.load(0)),
    );
    b.set(Var::RememberedNext, b.get(Var::Remembered));

    let object = b.var(start);
    b.repeat(|done| {
        object.set(b.call(Helper::PromoteShort, &[object]));
        b.jump_if(object.eq(b.get(Var::OldTop)), done);
        let long = Long::new(program, object, object.load(0));
        long.visit(b, Helper::Promote);
        object.set(object + long.size());
    });
    resize(program, b, object - start);
}

/// `(object) -> object`: promotes what the copies from here on refer to, up to the first long one.
/// It makes no calls, so that engines keep its variables in registers.
pub(super) fn promote_short(program: &Program<'_>, b: &Builder) {
    let [object] = b.params();
    let top = b.var(b.get(Var::OldTop));
    b.repeat(|done| {
        b.jump_if(object.eq(top), done);
        let head = object.load(0);
        b.jump_if(head & header::LONG, done);
        let next = object + header::bytes(head);
        scan::fields(b, object, head, |slot| {
            forward(program, b, slot, header::FIELDS, top)
        });
        object.set(next);
    });
    b.set(Var::OldTop, top);
    b.ret(&[object]);
}

/// Gives objects longer to die if many survived.
fn resize(program: &Program<'_>, b: &Builder, survived: Val<'_>) {
    let size = b.get(Var::NurserySize);
    b.if_(survived.gt(size >> 6), || {
        b.set(
            Var::NurserySize,
            (size << 1).min(program.map.largest_nursery),
        )
    });
}

/// Promotes what a remembered object refers to, and watches it again.
fn rescan(program: &Program<'_>, b: &Builder, object: Val<'_>) {
    let head = object.load(0);
    object.store(0, head | header::WATCHED);
    let short = || {
        let first = object + header::FIELDS;
        b.run(
            Helper::Promote,
            &[first, first + header::ref_bytes(head), b.val(4), b.val(4)],
        );
    };
    let long = || {
        let long = Long::new(program, object, head);
        if program.layout.has_ref_arrays || program.effects.recurses() {
            written_cards(program, b, object, long);
        } else {
            long.visit(b, Helper::Promote);
        }
    };
    b.if_else(head & header::LONG, long, short);
}

/// Visits the elements in marked cards. The first and last card may be another object's too, so
/// their marks are neither trusted nor cleared.
fn written_cards<'a>(program: &Program<'_>, b: &'a Builder, array: Val<'a>, long: Long<'a>) {
    let cards = program.map.cards;
    let (card, last) = (
        b.var(array >> CARD_SHIFT),
        (array + long.extent) >> CARD_SHIFT,
    );
    let from = b.var(0);
    b.repeat(|done| {
        let to = (((card + 1) << CARD_SHIFT) - array).min(long.extent);
        let aligned = (from + long.stride - 1) / long.stride * long.stride;
        long.visit_part(b, Helper::Promote, aligned, to);
        b.jump_if(card.eq(last), done);
        b.repeat(|found| {
            card.set(card + 1);
            b.while_(
                || (card + 8).le(last) & card.load_as(Ty::I64, cards).is_zero(),
                || card.set(card + 8),
            );
            b.jump_if(card.eq(last), found);
            b.if_(card.read(Width::U8, cards, false), || {
                card.write(Width::U8, cards, 0);
                b.jump(found);
            });
        });
        from.set((card << CARD_SHIFT) - array);
    });
}

/// The visitor that promotes.
pub(super) fn promote(program: &Program<'_>, b: &Builder) {
    let params = b.params();
    let top = b.var(b.get(Var::OldTop));
    scan::visitor(b, params, |slot| forward(program, b, slot, 0, top));
    b.set(Var::OldTop, top);
}

/// If the reference at `slot + offset` is young, points it to its object's copy at `top`.
fn forward<'a>(program: &Program<'_>, b: &'a Builder, slot: Val<'a>, offset: u32, top: Val<'a>) {
    let value = slot.load(offset);
    b.if_(
        (value - program.map.nursery).lt(program.map.largest_nursery),
        || {
            let object = value & !TAG_BITS;
            let head = b.var(object.load(0));
            b.if_(head & header::PRESENT, || {
                let size = b.var(header::bytes(head));
                b.rarely(head & header::LONG, || {
                    size.set(Long::new(program, object, head).size())
                });
                // Copying too much is harmless, and spares most objects a loop.
                let piece = |to: Val<'_>, from: Val<'_>| {
                    [4, 12]
                        .into_iter()
                        .for_each(|at| to.store(at, from.load_as(Ty::I64, at)))
                };
                piece(top, object);
                b.each(b.val(16), size - 4, 16, |at| piece(top + at, object + at));
                top.store(0, head | header::WATCHED);
                object.store(0, top);
                head.set(top);
                top.set(top + size);
            });
            slot.store(offset, head | (value & TAG_BITS));
        },
    );
}
