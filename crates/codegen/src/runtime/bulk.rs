//! The operations that are too long to write in line.

use super::Helper;
use crate::layout::header;
use crate::lir::{Arg, Builder, Ty, Width};
use kumiki_ir::ScalarOp;

/// `(to, from, bytes)`: like `memory.copy`, which leaves the module and so is slow on short runs.
pub(super) fn copy(b: &Builder) {
    let [to, from, bytes] = b.params();
    b.if_(bytes.gt(32), || {
        b.memory_copy(to, from, bytes);
        b.ret(&[]);
    });
    // Pieces from both ends meet in the middle. All are read first, as the runs may overlap.
    let (word, half) = (Width::Full(Ty::I64), Width::Full(Ty::I32));
    for (width, count) in [
        (word, 2),
        (word, 1),
        (half, 1),
        (Width::U16, 1),
        (Width::U8, 1),
    ] {
        let size = count * width.bytes();
        b.if_(bytes.ge(size), || {
            let rest = bytes - size;
            let ends = if size == 1 {
                vec![(to, from)]
            } else {
                vec![(to, from), (to + rest, from + rest)]
            };
            let offsets = (0..size).step_by(8);
            let pieces = ends.iter().flat_map(|&(to, from)| {
                offsets
                    .clone()
                    .map(move |offset| (to, offset, from.read(width, offset, false)))
            });
            pieces
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|(to, offset, value)| to.write(width, offset, value));
            b.ret(&[]);
        });
    }
}

/// `(array, to, from, bytes)`: copies elements that hold references. The addresses lack the offset
/// of the elements.
pub(super) fn copy_refs(b: &Builder) {
    let [array, to, from, bytes] = b.params();
    b.run(
        Helper::Copy,
        &[to + header::ELEMENTS, from + header::ELEMENTS, bytes],
    );
    b.run(Helper::Touch, &[array, to, bytes]);
}

/// `(x, y) -> overflows`, for `i64`s.
pub(super) fn product_overflows(b: &Builder) {
    let (x, y) = (b.param(Ty::I64), b.param(Ty::I64));
    let bias = Arg::I64(1 << 31);
    b.if_(
        (((x + bias) | (y + bias)) >> 32).is_zero() | x.is_zero(),
        || b.ret(&[b.val(0)]),
    );
    b.if_(x.eq(-1), || b.ret(&[y.eq(Arg::I64(i64::MIN))]));
    b.ret(&[b.scalar(ScalarOp::I64DivS, &[(x * y).arg, x.arg]).ne(y)]);
}
