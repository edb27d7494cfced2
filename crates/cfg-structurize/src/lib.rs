#![doc = include_str!("../README.md")]

mod check;
mod dispatch;
mod emit;
mod flow;
mod graph;
mod loops;
mod order;
mod peel;
mod scopes;
mod search;
mod structure;

pub use check::{CheckError, check};
pub use graph::{Edge, Graph};
pub use structure::{Condition, Op, Selector, Structure, Table};

/// Structures the blocks of `graph` that `entry` reaches, copying none.
///
/// # Errors
///
/// If `entry` or the target of any edge is not a block, or the graph is too large.
pub fn structurize<G: Graph + ?Sized>(graph: &G, entry: u32) -> Result<Structure, Error> {
    let mut structurizer = Structurizer::new();
    structurizer.run(graph, entry)?;
    Ok(structurizer.emitter.output)
}

/// [`structurize`] with a copy budget, and with memory that is reused from one graph to the next.
#[derive(Debug, Default)]
pub struct Structurizer {
    copy_budget: u64,
    search: search::Search,
    flow: flow::Flow,
    loops: loops::Loops,
    peeler: peel::Peeler,
    router: dispatch::Router,
    order: order::Order,
    scopes: scopes::Scopes,
    emitter: emit::Emitter,
}

impl Structurizer {
    /// A structurizer that copies no blocks.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets each later run spend up to `budget`, in units of [`Graph::copy_cost`], on
    /// copies of blocks that spare a loop with several entries its dispatcher.
    pub fn copy_budget(&mut self, budget: u64) -> &mut Self {
        self.copy_budget = budget;
        self
    }

    /// Structures the blocks of `graph` that `entry` reaches.
    ///
    /// # Errors
    ///
    /// As for [`structurize`].
    pub fn run<G: Graph + ?Sized>(&mut self, graph: &G, entry: u32) -> Result<&Structure, Error> {
        let (flow, loops) = (&mut self.flow, &mut self.loops);
        self.search.run(graph, entry, MAX_SIZE, flow, loops)?;
        self.peeler
            .run(graph, self.copy_budget, flow, loops, &mut self.search)?;
        if !loops.side_entries.is_empty() {
            self.router.run(flow, loops);
        }
        self.order.run(flow, loops);
        self.scopes.run(flow, &self.order);
        self.emitter.run(flow, &self.order, &self.scopes);
        Ok(&self.emitter.output)
    }
}

/// Why a graph was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The entry is not a block of the graph.
    #[error("the entry, block {0}, does not exist")]
    NoSuchEntry(u32),
    /// An edge leads to a block that the graph does not have.
    #[error("edge {} of block {} leads to block {target}, which does not exist", edge.index, edge.from)]
    NoSuchTarget {
        /// The edge.
        edge: Edge,
        /// Where it leads.
        target: u32,
    },
    /// Blocks and edges together exceed [`MAX_SIZE`].
    #[error("the graph has more than {MAX_SIZE} blocks and edges")]
    TooLarge,
}

/// The most blocks and edges, counted together, that a graph may have.
pub const MAX_SIZE: usize = 1 << 25;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/structurizer.md")]
struct Manual;
