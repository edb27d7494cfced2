//! Copies blocks in reverse postorder, so that every forward edge into a block is known when its
//! turn comes. A block with no edge is dropped, and a block with one continues its predecessor.

use super::Simplifier;
use crate::lower::flat::{Block, BlockData, Exit, Func, Function, Key, Op, Origin, Tag, Var, Vars};
use cranelift_entity::EntityRef;
use kumiki_ir::Const;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A block of a function being copied: an index into [`Copier::labels`].
pub(super) type Label = usize;

#[derive(Default)]
struct Arrivals {
    /// Unfinished blocks that lead here, with their arguments.
    edges: SmallVec<(Block, Vars), 1>,
    /// The copy, once it exists, for back edges.
    placed: Option<Block>,
}

/// Where a function's results go. With no label, they leave the function being built.
#[derive(Clone, Copy, Default)]
pub(super) struct Continuation {
    pub next: Option<Label>,
    pub handler: Option<Label>,
}

pub(super) struct Copier<'s, 'a> {
    pub program: &'s mut Simplifier<'a>,
    pub func: Func,
    pub out: Function,
    /// The operation that made each variable, where that reveals something.
    pub definitions: Vec<Option<(Op, Vars)>>,
    pub block: Block,
    pub origin: Origin,
    /// How many inlined calls are open.
    pub depth: usize,
    /// How much more may be inlined into inlined code.
    pub fuel: usize,
    /// The functions whose copies asked for this one, and last its own original.
    pub lineage: Vec<Func>,
    labels: Vec<Arrivals>,
    /// The one block that raises each exception without an argument.
    raises: FxHashMap<Tag, Block>,
}

impl<'s, 'a> Copier<'s, 'a> {
    pub fn new(
        program: &'s mut Simplifier<'a>,
        func: Func,
        source: &Function,
        lineage: Vec<Func>,
    ) -> Self {
        let mut out = Function {
            name: source.name.clone(),
            role: source.role,
            origin: source.origin,
            ..Function::default()
        };
        Copier {
            program,
            func,
            block: out.new_block(Vars::new()),
            out,
            definitions: Vec::new(),
            origin: None.into(),
            depth: 0,
            fuel: 500 + 20 * source.var_count as usize,
            lineage,
            labels: Vec::new(),
            raises: FxHashMap::default(),
        }
    }

    pub fn new_var(&mut self) -> Var {
        self.definitions.push(None);
        self.out.new_var()
    }

    pub fn parameter(&mut self) -> Var {
        let param = self.new_var();
        self.out.blocks[Function::ENTRY].params.push(param);
        param
    }

    /// Makes `source` applied to `args` the body of the function.
    pub fn finish(mut self, source: &Function, args: Vars) {
        self.copy(source, args, Continuation::default());
        let restarts = |block: &BlockData| block.exit.successors().any(|to| to == Function::ENTRY);
        if self.out.blocks.values().any(restarts) {
            self.separate_entry();
        }
        self.program.install(self.func, self.out);
    }

    /// Moves the first block's contents to a new block, which self tail calls may jump to.
    fn separate_entry(&mut self) {
        let contents = std::mem::take(&mut self.out.blocks[Function::ENTRY]);
        let params = contents.params.iter().map(|_| self.parameter()).collect();
        let header = self.out.blocks.push(contents);
        let targets = self
            .out
            .blocks
            .values_mut()
            .flat_map(|block| block.exit.successors_mut());
        targets
            .filter(|target| **target == Function::ENTRY)
            .for_each(|target| *target = header);
        self.out.blocks[Function::ENTRY].exit = Exit::Jump(header, params);
    }

    /// Copies a function's body onto the end of the current block.
    pub fn copy(&mut self, source: &Function, args: Vars, outer: Continuation) {
        let (base, site) = (self.labels.len(), self.origin);
        self.labels
            .resize_with(base + source.blocks.len(), Arrivals::default);
        self.goto(base, args);
        let mut vars = vec![Var::new(0); source.var_count as usize];
        let locate = |origin: Origin| if origin.is_some() { origin } else { site };
        for (block, data) in &source.blocks {
            let Some(values) = self.place(base + block.index(), data.is_loop) else {
                continue;
            };
            data.params
                .iter()
                .zip(values)
                .for_each(|(param, value)| vars[param.index()] = value);
            for inst in &data.insts {
                self.origin = locate(inst.origin);
                let args = inst.args.iter().map(|arg| vars[arg.index()]).collect();
                vars[inst.result.index()] = self.evaluate(inst.op, args);
            }
            self.origin = locate(data.exit_origin);
            let operands = data
                .exit
                .operands()
                .iter()
                .map(|var| vars[var.index()])
                .collect();
            self.copy_exit(&data.exit, operands, base, outer);
        }
        self.labels.truncate(base);
    }

    fn copy_exit(&mut self, exit: &Exit, operands: Vars, base: Label, outer: Continuation) {
        let label = |block: Block| base + block.index();
        match *exit {
            Exit::Jump(target, _) => self.goto(label(target), operands),
            Exit::Switch {
                ref keys,
                ref targets,
                ..
            } => {
                self.switch(operands[0], keys, targets.iter().copied().map(label));
            }
            Exit::Call {
                callee,
                next,
                handler,
                ..
            } => {
                let next = next.map(label).or(outer.next);
                let handler = handler.map(label).or(outer.handler);
                self.call(callee, operands, Continuation { next, handler });
            }
            Exit::Return(_) => match outer.next {
                Some(next) => self.goto(next, operands),
                None => self.close(Exit::Return(operands[0])),
            },
            Exit::Raise(_) => match outer.handler {
                Some(handler) => self.goto(handler, operands),
                None => self.raise(operands[0]),
            },
            Exit::Unreachable => self.close(Exit::Unreachable),
        }
    }

    /// Moves to the copy of a block and returns its parameters' values, unless nothing leads there.
    fn place(&mut self, label: Label, is_loop: bool) -> Option<Vars> {
        let mut edges = std::mem::take(&mut self.labels[label].edges);
        if edges.len() <= 1 && !is_loop {
            let (block, args) = edges.pop()?;
            self.block = block;
            return Some(args);
        }
        let first = &edges.first()?.1;
        let params: Vars = first.iter().map(|_| self.new_var()).collect();
        let mut values = params.clone();
        for (position, value) in values.iter_mut().enumerate() {
            if !is_loop && edges.iter().all(|edge| edge.1[position] == first[position]) {
                *value = first[position];
            }
        }
        self.block = self.out.new_block(params);
        self.labels[label].placed = Some(self.block);
        for (from, args) in edges {
            self.out.blocks[from].exit = Exit::Jump(self.block, args);
        }
        Some(values)
    }

    pub fn close(&mut self, exit: Exit) {
        let block = &mut self.out.blocks[self.block];
        (block.exit, block.exit_origin) = (exit, self.origin);
    }

    fn goto(&mut self, label: Label, args: Vars) {
        self.connect(self.block, label, args);
    }

    fn connect(&mut self, from: Block, label: Label, args: Vars) {
        match self.labels[label].placed {
            Some(target) => self.out.blocks[from].exit = Exit::Jump(target, args),
            None => self.labels[label].edges.push((from, args)),
        }
    }

    /// A new block that passes its parameters on to a label.
    pub fn edge(&mut self, label: Label, arity: usize) -> Block {
        let params: Vars = (0..arity).map(|_| self.new_var()).collect();
        let block = self.out.new_block(params.clone());
        self.connect(block, label, params);
        block
    }

    fn switch(&mut self, value: Var, keys: &[Key], mut labels: impl Iterator<Item = Label>) {
        let key = match self.shape(value) {
            Some((Op::Number(Const::I32(number)), _)) => Key::Number(number),
            Some((Op::Construct(tag), _)) => Key::Tag(tag),
            _ => {
                let targets = labels.map(|label| self.edge(label, 0)).collect();
                return self.close(Exit::Switch {
                    value,
                    keys: keys.to_vec(),
                    targets,
                });
            }
        };
        match labels.nth(
            keys.iter()
                .position(|&other| other == key)
                .unwrap_or(keys.len()),
        ) {
            Some(label) => self.goto(label, Vars::new()),
            None => self.close(Exit::Unreachable),
        }
    }

    fn raise(&mut self, exception: Var) {
        let Some((Op::Construct(tag), 0)) = self.shape(exception) else {
            return self.close(Exit::Raise(exception));
        };
        if let Some(&shared) = self.raises.get(&tag) {
            return self.close(Exit::Jump(shared, [].into()));
        }
        let shared = self.out.new_block(Vars::new());
        self.raises.insert(tag, shared);
        self.close(Exit::Jump(shared, [].into()));
        self.block = shared;
        let exception = self.evaluate(Op::Construct(tag), Vars::new());
        self.close(Exit::Raise(exception));
    }
}
