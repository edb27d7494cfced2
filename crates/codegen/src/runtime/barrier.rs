//! The remembered set: the old objects that were written since the last collection.
//!
//! An object is listed once, as listing it clears its [`WATCHED`](header::WATCHED) bit. The list
//! lives in the old generation, where a major collection drops it.

use super::{Helper, Var};
use crate::layout::{CARD_SHIFT, header};
use crate::lir::Builder;
use crate::program::Program;

/// `(object)`: lists a watched object.
pub(super) fn remember(b: &Builder) {
    let [object] = b.params();
    object.store(0, object.load(0) ^ header::WATCHED);
    let next = b.var(b.get(Var::RememberedNext));
    b.rarely(next.eq(b.get(Var::RememberedEnd)), || {
        let old = b.get(Var::Remembered);
        let used = next - old;
        let size = used * 2 + 64;
        let new = b.call(Helper::Extend, &[size]);
        b.memory_copy(new, old, used);
        b.set(Var::Remembered, new);
        b.set(Var::RememberedEnd, new + size);
        next.set(new + used);
    });
    next.store(0, object);
    b.set(Var::RememberedNext, next + 4);
}

/// `(array, first, bytes)`: the barrier for a run of elements, whose first is at `first` plus the
/// offset of the elements.
pub(super) fn touch(program: &Program<'_>, b: &Builder) {
    let [array, first, bytes] = b.params();
    b.if_(array.ge(program.map.old), || {
        let card = first >> CARD_SHIFT;
        let count = ((first + bytes) >> CARD_SHIFT) - card + 1;
        b.memory_fill(card + program.map.cards, 1, count);
        b.if_(array.load(0) & header::WATCHED, || {
            b.run(Helper::Remember, &[array])
        });
    });
}
