//! The static semantics of Modules (chapter 5), of programs (chapter 8) and of ML Basis files.
//!
//! Modules leave no trace in Core: a structure is its declarations in order, and a functor's body
//! is elaborated afresh at each application.

mod matching;
mod project;
mod replay;
mod sharing;
mod signature;
mod structure;

pub use matching::{Fault, Site};
pub use replay::Precedents;
