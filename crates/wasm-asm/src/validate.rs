//! Validation, with errors traced to the function at fault.

use crate::scan::{name_subsections, payloads};
use crate::{Cause, Error, Kind, Module, Options};
use wasmparser::{Name, Payload, TypeRef, Validator, WasmFeatures};

/// Checks that `bytes` are a valid WebAssembly 3.0 module, with threads allowed. An error in a
/// function's code gives that function's name from the name section, or else its index.
pub fn validate(bytes: &[u8]) -> Result<(), Error> {
    let Err(error) = Validator::new_with_features(WasmFeatures::WASM3).validate_all(bytes) else {
        return Ok(());
    };
    Err(match function_at(bytes, error.offset()) {
        Some(index) => {
            let name = function_name(bytes, index).map_or_else(|| index.to_string(), String::from);
            Error::from(error).within(Kind::Func, name)
        }
        None => error.into(),
    })
}

/// Validation.
impl Module {
    /// Assembles the module and [`validate`]s it. An error also gives the location attached to the
    /// instruction at fault.
    pub fn validate(&self) -> Result<(), Error> {
        self.validate_with(&Options::default())
    }

    /// [`Module::validate`] for the module as `options` leave it.
    pub fn validate_with(&self, options: &Options) -> Result<(), Error> {
        let assembly = self.assemble_with(&Options {
            strip_names: false,
            ..options.clone()
        })?;
        validate(&assembly.bytes).map_err(|error| {
            let &Cause::Invalid { offset, .. } = error.cause() else {
                return error;
            };
            let location = assembly.source_map.lookup(offset as usize);
            error.located(location.and_then(|at| at.describe(&self.sources)))
        })
    }
}

/// The index of the function whose body covers `offset`.
fn function_at(bytes: &[u8], offset: u64) -> Option<u32> {
    let mut index = 0;
    for payload in payloads(bytes) {
        match payload {
            Payload::ImportSection(imports) => {
                let imports = imports.into_imports().map_while(Result::ok);
                index += imports
                    .filter(|import| matches!(import.ty, TypeRef::Func(_)))
                    .count() as u32;
            }
            Payload::CodeSectionEntry(body) if body.range().contains(&offset) => {
                return Some(index);
            }
            Payload::CodeSectionEntry(_) => index += 1,
            _ => {}
        }
    }
    None
}

fn function_name(bytes: &[u8], index: u32) -> Option<&str> {
    name_subsections(bytes).find_map(|subsection| {
        let Name::Function(names) = subsection else {
            return None;
        };
        Some(
            names
                .into_iter()
                .map_while(Result::ok)
                .find(|naming| naming.index == index)?
                .name,
        )
    })
}
