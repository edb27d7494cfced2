//! Deep recursion: saving frames to the heap, and resuming them one at a time.
//!
//! As the stack unwinds, each frame appends its slots to one buffer, and its site and numbers to
//! another. The innermost frame comes first, and is the first to be resumed. The buffers then
//! become a *chunk*: an array of references that starts with the previous chunk and an array of
//! bytes, which in turn starts with how far each has been read.

use super::{BAILED, Helper, RAISED, UNWINDING, Var};
use crate::layout::header;
use crate::lir::{Builder, Call, Ty, Val};
use crate::program::Program;

/// Offsets in a chunk.
const PREVIOUS: u32 = header::ELEMENTS;
const WORDS: u32 = PREVIOUS + 4;
const FIRST_REF: u32 = WORDS + 4;
/// Offsets in its array of bytes.
const NEXT_REF: u32 = header::ELEMENTS;
const NEXT_WORD: u32 = NEXT_REF + 4;
const FIRST_WORD: u32 = NEXT_WORD + 4;

/// A place where a frame is saved. Its number is the table entry of the code that resumes it.
pub(crate) struct Site {
    /// The word that describes it to the runtime.
    pub descriptor: u32,
}

impl Site {
    /// A site that saves these slots and this many bytes of numbers, if they fit.
    pub fn new(slots: u32, bytes: u32, catches: bool) -> Option<Site> {
        let (refs, words) = (
            u16::try_from(4 * slots).ok()?,
            u16::try_from(bytes + 4).ok()?,
        );
        let descriptor = u32::from(refs) << 16 | u32::from(words) | u32::from(catches);
        Some(Site { descriptor })
    }
}

/// A site's descriptor, read at run time.
#[derive(Clone, Copy)]
struct Descriptor<'a>(Val<'a>);

impl<'a> Descriptor<'a> {
    fn of(program: &Program<'_>, site: Val<'a>) -> Descriptor<'a> {
        Descriptor(((site - program.first_site()) << 2).load(program.map.sites))
    }

    fn ref_bytes(self) -> Val<'a> {
        self.0 >> 16
    }

    fn word_bytes(self) -> Val<'a> {
        self.0 & 0xfffc
    }

    fn catches(self) -> Val<'a> {
        self.0 & 1
    }
}

/// Whether resumed frames pass these results as one `i32`, rather than through memory.
pub(crate) fn returns_directly(results: &[Ty]) -> bool {
    matches!(results, [Ty::I32 | Ty::Ref])
}

/// What stands in the first of some unused slots of a frame: zero, or minus their size.
pub(crate) fn padding(slots: u32) -> u32 {
    if slots == 1 {
        0
    } else {
        (4 * slots).wrapping_neg()
    }
}

/// Zeroes the unused slots of the shadow stack, so that the collector can read them all.
pub(super) fn clear_padding(program: &Program<'_>, b: &Builder, frame: Val<'_>) {
    b.each(b.val(program.map.stack), frame, 4, |slot| {
        let word = slot.load(0);
        b.if_(word.ge(padding(1 << 22)), || {
            b.each(slot, slot - word, 4, |unused| unused.store(0, 0))
        });
    });
}

/// `(frame, site, numbers..) -> BAILED`: saves a frame, unless an exception is passing. The caller
/// has stored any further numbers where they follow these.
pub(super) fn save(program: &Program<'_>, b: &Builder, passed: u8) {
    let [frame, site] = b.params();
    let words = b.get(Var::SavedWords);
    words.store(0, site);
    (1..=u32::from(passed)).for_each(|index| words.store(4 * index, b.param(Ty::I32)));
    b.if_(b.get(Var::Status).eq(UNWINDING), || {
        let descriptor = Descriptor::of(program, site);
        b.set(Var::SavedWords, words + descriptor.word_bytes());
        if program.effects.collects {
            let to = b.var(b.get(Var::SavedRefs));
            b.each(frame, frame + descriptor.ref_bytes(), 4, |slot| {
                to.store(0, slot.load(0));
                to.set(to + 4);
            });
            b.set(Var::SavedRefs, to);
        }
    });
    b.ret(&[b.val(BAILED)]);
}

/// `(frame, own) -> added`: moves the buffers to a new chunk, and says whether that made one more.
/// `own` is how many of the chunks belong to this driver.
pub(super) fn stash(program: &Program<'_>, b: &Builder) {
    let [frame, own] = b.params();
    let (map, root) = (&program.map, b.val(program.data.chunk));
    let added = b.var(1);
    // What is left of a chunk that is mostly read joins the new one, so at most half is waste.
    b.if_(own, || {
        let chunk = root.load(0);
        let words = chunk.load(WORDS);
        let (next_ref, next_word) = (words.load(NEXT_REF), words.load(NEXT_WORD));
        let refs_left = (chunk.load(header::LENGTH) << 2) + header::ELEMENTS - next_ref;
        let words_left = words.load(header::LENGTH) + header::ELEMENTS - next_word;
        b.if_((refs_left + words_left).lt(next_ref + next_word), || {
            for (var, from, bytes) in [
                (Var::SavedRefs, chunk + next_ref, refs_left),
                (Var::SavedWords, words + next_word, words_left),
            ] {
                b.memory_copy(b.get(var), from, bytes);
                b.set(var, b.get(var) + bytes);
            }
            root.store(0, chunk.load(PREVIOUS));
            added.set(0);
        });
    });
    let word_bytes = b.get(Var::SavedWords) - map.saved_words;
    let words = b.call(
        Helper::Allocate,
        &[frame, word_bytes + 8, b.val(header::BYTE_ARRAY), b.val(1)],
    );
    words.store(NEXT_REF, FIRST_REF);
    words.store(NEXT_WORD, FIRST_WORD);
    b.memory_copy(words + FIRST_WORD, b.val(map.saved_words), word_bytes);
    frame.store(0, words);

    let ref_bytes = b.get(Var::SavedRefs) - map.saved_refs;
    let chunk = b.call(
        Helper::Allocate,
        &[
            frame + 4,
            (ref_bytes >> 2) + 2,
            b.val(header::REF_ARRAY),
            b.val(4),
        ],
    );
    chunk.store(PREVIOUS, root.load(0));
    chunk.store(WORDS, frame.load(0));
    b.memory_copy(chunk + FIRST_REF, b.val(map.saved_refs), ref_bytes);
    if program.effects.collects {
        b.run(Helper::Touch, &[chunk, chunk, ref_bytes + 8]);
    }
    root.store(0, chunk);
    empty_buffers(program, b);
    b.ret(&[added]);
}

pub(super) fn empty_buffers(program: &Program<'_>, b: &Builder) {
    b.set(Var::SavedWords, program.map.saved_words);
    b.set(Var::SavedRefs, program.map.saved_refs);
}

/// `(frame) -> result`: if the stack was unwinding, runs the saved frames to completion.
pub(super) fn drive(program: &Program<'_>, b: &Builder) {
    let [frame] = b.params();
    let root = b.val(program.data.chunk);
    let (floor, own, result) = (b.get(Var::Floor), b.var(0), b.var(0));
    b.set(Var::Floor, frame + 4 * program.map.resume_slack);
    b.repeat(|done| {
        b.rarely(b.get(Var::Status).eq(UNWINDING), || {
            b.set(Var::Status, 0);
            own.set(own + b.call(Helper::Stash, &[frame, own]));
        });
        b.jump_if(own.is_zero(), done);
        let chunk = root.load(0);
        let words = chunk.load(WORDS);
        let (next_ref, next_word) = (words.load(NEXT_REF), words.load(NEXT_WORD));
        let saved = words + next_word;
        let site = saved.load(0);
        let descriptor = Descriptor::of(program, site);
        if program.effects.collects {
            // The chunk lets go of them, so that they can die.
            let from = b.var(chunk + next_ref);
            b.each(frame, frame + descriptor.ref_bytes(), 4, |slot| {
                slot.store(0, from.load(0));
                from.store(0, 0);
                from.set(from + 4);
            });
            words.store(NEXT_REF, from - chunk);
        }
        let after = next_word + descriptor.word_bytes();
        words.store(NEXT_WORD, after);
        b.rarely(
            (after - header::ELEMENTS).eq(words.load(header::LENGTH)),
            || {
                root.store(0, chunk.load(PREVIOUS));
                own.set(own - 1);
            },
        );
        b.if_(b.get(Var::Status).ne(RAISED) | descriptor.catches(), || {
            let resume = Call {
                target: None,
                ..Call::plain(Helper::Drive)
            };
            result.set(
                b.call_with(
                    resume,
                    &[frame.arg, site.arg, saved.arg, result.arg, site.arg],
                    &[Ty::I32],
                )[0],
            );
        });
    });
    b.set(Var::Floor, floor);
    b.ret(&[result]);
}
