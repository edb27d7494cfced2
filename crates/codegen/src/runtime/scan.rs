//! How the collector finds references. Each of its phases has a visitor: a helper that takes
//! `(first, end, stride, bytes)` and treats the first `bytes` of each element as references.

use super::{Helper, Var};
use crate::layout::header;
use crate::lir::{Builder, Val};
use crate::program::Program;

/// Writes a visitor, whose `treat` is given the address of each reference.
pub(super) fn visitor<'a>(b: &'a Builder, params: [Val<'a>; 4], treat: impl FnOnce(Val<'a>)) {
    let [first, end, stride, bytes] = params;
    b.each(first, end, stride, |element| {
        b.each(element, element + bytes, 4, treat)
    });
}

/// Visits the globals, the shadow stack up to `frame`, and the frames on their way to the heap.
pub(super) fn roots(program: &Program<'_>, b: &Builder, visitor: Helper, frame: Val<'_>) {
    b.run(
        visitor,
        &[b.val(program.data.chunk), frame, b.val(4), b.val(4)],
    );
    if program.effects.recurses() {
        b.run(
            visitor,
            &[
                b.val(program.map.saved_refs),
                b.get(Var::SavedRefs),
                b.val(4),
                b.val(4),
            ],
        );
    }
}

/// The layout of a long object.
#[derive(Clone, Copy)]
pub(super) struct Long<'a> {
    object: Val<'a>,
    shape: Val<'a>,
    shapes: u32,
    pub stride: Val<'a>,
    /// The bytes of all the elements.
    pub extent: Val<'a>,
}

impl<'a> Long<'a> {
    pub fn new(program: &Program<'_>, object: Val<'a>, head: Val<'a>) -> Long<'a> {
        let (shape, shapes) = (header::shape(head), program.data.shapes);
        let stride = shape.load(shapes);
        Long {
            object,
            shape,
            shapes,
            stride,
            extent: object.load(header::LENGTH) * stride,
        }
    }

    pub fn size(self) -> Val<'a> {
        (self.extent + (header::ELEMENTS + 3)) & !3
    }

    /// The bytes of the references in an element.
    pub fn ref_bytes(self) -> Val<'a> {
        self.shape.load(self.shapes + 4)
    }

    /// Visits the elements that start from `from` bytes after the first one to before `to`.
    pub fn visit_part(self, b: &Builder, visitor: Helper, from: Val<'a>, to: Val<'a>) {
        let first = self.object + header::ELEMENTS;
        b.run(
            visitor,
            &[first + from, first + to, self.stride, self.ref_bytes()],
        );
    }

    pub fn visit(self, b: &'a Builder, visitor: Helper) {
        b.if_(self.ref_bytes(), || {
            self.visit_part(b, visitor, b.val(0), self.extent)
        });
    }
}

/// Runs `treat` on the address of each reference of a short object, less the fields' offset.
pub(super) fn fields<'a>(
    b: &'a Builder,
    object: Val<'a>,
    head: Val<'a>,
    treat: impl FnOnce(Val<'a>),
) {
    b.each(object, object + header::ref_bytes(head), 4, treat);
}
