//! Looks through a module that may be damaged, as far as it can be decoded.

use wasmparser::{KnownCustom, Parser, Payload};

pub(crate) fn payloads(bytes: &[u8]) -> impl Iterator<Item = Payload<'_>> {
    Parser::new(0).parse_all(bytes).map_while(Result::ok)
}

pub(crate) fn custom_sections(bytes: &[u8]) -> impl Iterator<Item = KnownCustom<'_>> {
    payloads(bytes).filter_map(|payload| match payload {
        Payload::CustomSection(section) => Some(section.as_known()),
        _ => None,
    })
}

/// What can be read of the name section. Damage there does not make a module invalid.
#[cfg(feature = "validate")]
pub(crate) fn name_subsections(bytes: &[u8]) -> impl Iterator<Item = wasmparser::Name<'_>> {
    let names = custom_sections(bytes).filter_map(|section| match section {
        KnownCustom::Name(names) => Some(names.map_while(Result::ok)),
        _ => None,
    });
    names.flatten()
}
