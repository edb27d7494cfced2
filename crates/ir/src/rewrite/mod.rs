//! Machinery that several passes share.

mod constants;
mod context;
mod copy;
mod definitions;
mod graph;
pub(crate) mod integer;
mod nest;
mod objects;
mod pool;
mod size;
mod slots;
mod transfers;

pub(crate) use context::{Context, each_body, each_function};
pub(crate) use copy::{Copies, append_body, definitions};
pub(crate) use definitions::Definitions;
pub(crate) use graph::*;
pub(crate) use nest::Nest;
pub(crate) use objects::Objects;
pub(crate) use pool::Pool;
pub(crate) use size::call_size;
pub(crate) use slots::{Slot, Slots};
pub(crate) use transfers::{Transfer, Transfers};
