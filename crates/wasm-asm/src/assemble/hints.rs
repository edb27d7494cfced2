//! The section of branch hints.

use super::Writer;
use crate::{Error, Func, Kind};
use wasm_encoder::{BranchHint, BranchHints, Section};

impl Writer<'_> {
    /// Engines read this section only before the code, so a body is relocated once just to find
    /// where its branches will be.
    pub(super) fn branch_hints(&mut self) -> Result<(), Error> {
        let module = self.module;
        let mut section = BranchHints::new();
        for (index, func) in self.kept(Kind::Func).map(|(index, id)| (index, Func(id))) {
            let Some(definition) = module.func_definition(func) else {
                continue;
            };
            let mut hints = match &definition.debug {
                Some(debug) if !debug.hints.is_empty() => debug.hints.clone(),
                _ => continue,
            };
            let start = self.out.len();
            let offsets = hints.iter_mut().map(|hint| &mut hint.0);
            self.relocate(definition.code(&module.code), offsets)
                .map_err(|cause| module.blame(func, cause))?;
            self.out.truncate(start);
            let lower = |(offset, likely): (u32, bool)| BranchHint {
                branch_func_offset: offset,
                branch_hint_value: likely.into(),
            };
            section.function_hints(index, hints.into_iter().map(lower));
        }
        if !section.is_empty() {
            section.append_to(&mut self.out);
        }
        Ok(())
    }
}
