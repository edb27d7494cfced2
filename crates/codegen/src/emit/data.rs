//! The data segments.

use super::Linker;
use crate::runtime::Site;
use wasm_asm::{ConstExpr, DataSegment};

/// A run of zeros this long is left out of the data, since memory starts as zeros.
const LONGEST_ZEROS: usize = 24;
/// Constant data is cut into at most this many segments, as engines limit their number.
const MOST_PIECES: usize = 10_000;

pub(super) fn write(linker: &mut Linker<'_>, sites: &[Site]) {
    let program = linker.program;
    let mut add = |address: u32, bytes: &[u8]| {
        if !bytes.is_empty() {
            let segment = DataSegment::active(linker.memory, ConstExpr::i32(address as i32), bytes);
            linker.module.data("", segment);
        }
    };
    // These may overlap, so their zeros matter.
    for (address, bytes) in &program.module.memory.data {
        add(*address, bytes);
    }
    let image = program
        .data
        .image(program.module, &program.layout, &program.effects);
    let gap = LONGEST_ZEROS.max(image.len() / MOST_PIECES);
    let mut rest = &image[..];
    while let Some(start) = rest.iter().position(|&byte| byte != 0) {
        rest = &rest[start..];
        let mut end = 1;
        while let Some(last) = rest[end..].iter().take(gap).rposition(|&byte| byte != 0) {
            end += last + 1;
        }
        add(program.data.end - rest.len() as u32, &rest[..end]);
        rest = &rest[end..];
    }
    add(program.map.text, &program.text.bytes);
    let descriptors = sites.iter().flat_map(|site| site.descriptor.to_le_bytes());
    add(program.map.sites, &descriptors.collect::<Vec<_>>());
}
