//! What each call may do, over the whole program, so that most calls spill and test nothing.

mod recursion;

use crate::layout::allocated_type;
use crate::program::Funcs;
use cranelift_entity::EntityRef;
use indexmap::IndexSet;
use kumiki_ir::{Callee, Const, Func, Function, Module, Op, Terminator, Type, Value};
use rustc_hash::FxBuildHasher;

/// What a call to one function, or through one type of reference, may do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effect {
    /// It may run the collector before it returns.
    pub collects: bool,
    /// It may return with an exception.
    pub raises: bool,
    /// It may return having saved its frames to the heap, for the caller to resume.
    pub unwinds: bool,
    /// It needs the shadow stack's pointer, for roots or to measure depth.
    pub takes_frame: bool,
    /// Its strongly connected component. A call within one is recursive.
    pub component: u32,
    /// The most recursive components that can be on the stack below it.
    pub level: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Link {
    Call,
    Invoke,
    Tail,
}

struct Edge {
    from: usize,
    to: usize,
    link: Link,
}

#[derive(Default)]
pub(crate) struct Effects {
    /// One for each function, then one for each type of function reference.
    nodes: Vec<Effect>,
    funcs: usize,
    /// The functions that references name. Table entry 0 is null, and these follow.
    pub referenced: IndexSet<Func, FxBuildHasher>,
    /// Whether the program allocates at all, be it only to save frames.
    pub allocates: bool,
    /// Whether the program has a collector.
    pub collects: bool,
    /// Whether the host may call an export from within an import.
    pub reenters: bool,
    /// How many calls are recursive.
    pub recursive_calls: u32,
    /// The greatest [`Effect::level`] of a recursive component.
    pub deepest_level: u32,
}

impl Effects {
    pub fn new(module: &Module, funcs: &Funcs<'_>, collector: bool) -> Effects {
        let mut this = Effects {
            nodes: vec![Effect::default(); funcs.len() + module.func_types.len()],
            funcs: funcs.len(),
            ..Effects::default()
        };
        let mut edges = this.scan(module, funcs);
        this.find_recursion(&mut edges);
        this.allocates = this.recurses() || this.nodes.iter().any(|node| node.collects);
        this.collects = this.allocates && collector;

        edges.sort_unstable_by_key(|edge| edge.to);
        this.spread(&edges, |link| link != Link::Invoke, |node| &mut node.raises);
        this.spread(&edges, |link| link == Link::Tail, |node| &mut node.unwinds);
        // Whoever calls into a recursion from outside moves its frames to the heap.
        for edge in edges.iter().filter(|edge| edge.link != Link::Tail) {
            let callee = this.nodes[edge.to];
            let caller = &mut this.nodes[edge.from];
            caller.collects |= callee.unwinds && callee.component != caller.component;
        }
        for (func, data) in funcs {
            if data.import.as_ref().is_some_and(|import| import.reenters)
                && (this.collects || this.recurses())
            {
                this.reenters = true;
                this.nodes[func.index()].collects = true;
                this.nodes[func.index()].takes_frame = true;
            }
        }
        for node in &mut this.nodes {
            node.collects &= collector;
            node.takes_frame |= node.collects || node.unwinds;
        }
        this.spread(&edges, |_| true, |node| &mut node.collects);
        this.spread(&edges, |_| true, |node| &mut node.takes_frame);
        // Every function that a reference may name must agree on the extra parameter.
        if this.nodes[funcs.len()..]
            .iter()
            .any(|node| node.takes_frame)
        {
            this.nodes[funcs.len()..]
                .iter_mut()
                .for_each(|node| node.takes_frame = true);
            this.referenced
                .iter()
                .for_each(|func| this.nodes[func.index()].takes_frame = true);
            this.spread(&edges, |_| true, |node| &mut node.takes_frame);
        }
        this
    }

    /// Whether any frame is ever saved to the heap.
    pub fn recurses(&self) -> bool {
        self.recursive_calls > 0
    }

    pub fn of(&self, func: Func) -> Effect {
        self.nodes[func.index()]
    }

    /// The effect of a call that `caller` makes.
    pub fn of_call(&self, caller: &Function, callee: Callee, args: &[Value]) -> Effect {
        self.nodes[self.node(caller, callee, args)]
    }

    fn node(&self, caller: &Function, callee: Callee, args: &[Value]) -> usize {
        match (callee, args.first().map(|&first| caller.values[first])) {
            (Callee::Direct(func), _) => func.index(),
            (_, Some(Type::Func(sig))) => self.funcs + sig.index(),
            _ => unreachable!("the verifier requires a function reference"),
        }
    }

    /// Notes what each function does itself, and lists the calls.
    fn scan(&mut self, module: &Module, funcs: &Funcs<'_>) -> Vec<Edge> {
        let mut edges = Vec::new();
        let mut constants: Vec<Const> = module.globals.values().map(|global| global.init).collect();
        constants.extend(
            module
                .objects
                .values()
                .flat_map(|object| object.contents.constants()),
        );
        for (func, data) in funcs {
            let from = func.index();
            for block in data.blocks.values() {
                for inst in &block.insts {
                    match inst.op {
                        Op::Const(constant @ Const::Func(..)) => constants.push(constant),
                        Op::Call(callee) => edges.push(Edge {
                            from,
                            to: self.node(data, callee, &inst.args),
                            link: Link::Call,
                        }),
                        op => self.nodes[from].collects |= allocated_type(module, op).is_some(),
                    }
                }
                self.nodes[from].raises |= matches!(block.term, Terminator::Raise(_));
                if let Some(callee) = block.term.callee() {
                    let link = if block.term.edges().is_empty() {
                        Link::Tail
                    } else {
                        Link::Invoke
                    };
                    edges.push(Edge {
                        from,
                        to: self.node(data, callee, block.term.operands()),
                        link,
                    });
                }
            }
        }
        for constant in constants {
            if let Const::Func(sig, func) = constant {
                self.referenced.insert(func);
                edges.push(Edge {
                    from: self.funcs + sig.index(),
                    to: func.index(),
                    link: Link::Tail,
                });
            }
        }
        edges
    }

    /// Passes a flag from callees to their callers. `edges` is sorted by callee.
    fn spread(
        &mut self,
        edges: &[Edge],
        crosses: impl Fn(Link) -> bool,
        flag: impl Fn(&mut Effect) -> &mut bool,
    ) {
        let mut work: Vec<usize> = (0..self.nodes.len())
            .filter(|&node| *flag(&mut self.nodes[node]))
            .collect();
        while let Some(callee) = work.pop() {
            let callers = edges[edges.partition_point(|edge| edge.to < callee)..].iter();
            for edge in callers.take_while(|edge| edge.to == callee) {
                if crosses(edge.link) && !std::mem::replace(flag(&mut self.nodes[edge.from]), true)
                {
                    work.push(edge.from);
                }
            }
        }
    }
}
