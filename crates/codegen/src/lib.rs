#![doc = include_str!("../README.md")]

mod effects;
mod emit;
mod layout;
mod lir;
mod lower;
mod options;
mod passes;
mod program;
mod reentry;
mod runtime;

pub use kumiki_ir as ir;
pub use options::{DEFAULT_MAX_HEAP, Options};

/// The export of a module whose imports re-enter it. If an exception of the host's has passed
/// through every active export, calling this frees their frames.
pub const RESET_EXPORT: &str = "kumiki.reset";

/// The export that makes a module a WASI command.
const START_EXPORT: &str = "_start";

/// A compiled program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// The binary module.
    pub wasm: Vec<u8>,
    /// The source map's JSON text, if [`Options::source_map_url`] asked for one.
    pub source_map: Option<String>,
}

/// Why a program could not be compiled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The program is larger in some respect than WebAssembly engines accept.
    #[error("{0}")]
    Limit(String),
    /// An export has a name that the module needs for itself: `memory` or [`RESET_EXPORT`].
    #[error("the export name `{0}` is reserved")]
    ReservedExport(String),
}

/// Compiles a program that passes [`ir::verify()`].
///
/// # Errors
///
/// If the program is too large for some engine, or exports a reserved name.
///
/// # Panics
///
/// Perhaps, if the verifier refuses `module`.
pub fn compile(module: &kumiki_ir::Module, options: &Options) -> Result<Output, Error> {
    emit::link(&program::Program::new(
        module,
        reentry::run(module),
        options,
    )?)
}
