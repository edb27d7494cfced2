//! Finds where the stack can grow without bound, and how those recursions nest.

use super::{Edge, Effects, Link};
use petgraph::graph::{DiGraph, NodeIndex};

/// The longest chain of calls that is left to the engine's stack unchecked.
const TALLEST: u32 = 200;

impl Effects {
    /// Finds the components, and marks those in which the stack can grow without bound.
    pub(super) fn find_recursion(&mut self, edges: &mut [Edge]) {
        let mut graph = DiGraph::<(), ()>::with_capacity(self.nodes.len(), edges.len());
        self.nodes.iter().for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(
            edges
                .iter()
                .map(|edge| (NodeIndex::new(edge.from), NodeIndex::new(edge.to))),
        );
        let components = petgraph::algo::kosaraju_scc(&graph);
        // Numbered so that callers come before their callees.
        for (number, members) in (0..).zip(components.iter().rev()) {
            members
                .iter()
                .for_each(|member| self.nodes[member.index()].component = number);
        }
        self.merge_tall_components(edges, components.len());
        let component = |node: usize| self.nodes[node].component as usize;
        let mut recursive = vec![false; components.len()];
        for edge in edges
            .iter()
            .filter(|edge| edge.link != Link::Tail && component(edge.from) == component(edge.to))
        {
            recursive[component(edge.from)] = true;
            self.recursive_calls += 1;
        }
        let mut levels = vec![0; components.len()];
        edges.sort_unstable_by_key(|edge| component(edge.from));
        for (from, to) in edges
            .iter()
            .map(|edge| (component(edge.from), component(edge.to)))
            .filter(|(from, to)| from != to)
        {
            levels[to] = levels[to].max(levels[from] + u32::from(recursive[from]));
        }
        for node in &mut self.nodes {
            (node.unwinds, node.level) = (
                recursive[node.component as usize],
                levels[node.component as usize],
            );
            if node.unwinds {
                self.deepest_level = self.deepest_level.max(node.level);
            }
        }
    }

    /// Treats the functions at the top of a very long chain of calls as one recursion, since
    /// their frames would not fit on the engine's stack either.
    fn merge_tall_components(&mut self, edges: &mut [Edge], count: usize) {
        let component = |node: usize| self.nodes[node].component as usize;
        edges.sort_unstable_by_key(|edge| std::cmp::Reverse(component(edge.from)));
        let mut heights = vec![0; count];
        for edge in edges
            .iter()
            .filter(|edge| component(edge.from) != component(edge.to))
        {
            let height = heights[component(edge.to)] + u32::from(edge.link != Link::Tail);
            heights[component(edge.from)] = height.max(heights[component(edge.from)]);
        }
        // The first of them precedes all that any of them calls.
        let is_tall = |component: u32| heights[component as usize] > TALLEST;
        let first = (0..count as u32).find(|&component| is_tall(component));
        for node in self.nodes.iter_mut().filter(|node| is_tall(node.component)) {
            node.component = first.unwrap_or_default();
        }
    }
}
