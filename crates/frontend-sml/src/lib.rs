#![doc = include_str!("../README.md")]

mod compilation;
mod core;
mod diagnostic;
mod elaborate;
mod interface;
mod label;
mod lower;
mod options;
mod outcome;
mod project;
mod source;
mod symbol;
mod syntax;

pub use compilation::Compilation;
pub use diagnostic::{Color, Diagnostic, Label, Severity};
pub use interface::{HostFunction, HostImport, HostType, Interface};
pub use kumiki_ir as ir;
pub use options::{DefaultInt, Options};
pub use outcome::Outcome;
pub use project::{Loader, MemoryLoader};
pub use source::{FileId, Position, Sources, Span};
