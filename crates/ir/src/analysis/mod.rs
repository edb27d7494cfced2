//! Facts computed from a function or a module that passes [`verify`](crate::verify()).
//!
//! An analysis is a snapshot: compute it again after an edit. None of them recurses.

mod call_graph;
mod cfg;
mod dominators;
mod effects;
mod frontiers;
pub(crate) mod groups;
mod liveness;
mod loops;
mod places;

pub use call_graph::CallGraph;
pub use cfg::{Cfg, Predecessor};
pub use dominators::Dominators;
pub use effects::{Effect, Effects};
pub(crate) use frontiers::Frontiers;
pub use liveness::Liveness;
pub use loops::{Loop, Loops};
pub use places::{Place, Places};
