//! Scopes and branches, as the structurizer arranges them.

use super::{Writer, scalar};
use crate::lir::{Arg, Block, BlockData, Exit, Function, Inst, MOST_ENTRIES, Op, Place};
use cfg_structurize::{Condition, Edge, Graph, Op as Step, Selector, Structure};
use kumiki_ir::ScalarOp;
use wasm_asm::{BlockType, Body, Label};

impl Graph for Function {
    fn block_count(&self) -> usize {
        self.blocks.len()
    }

    fn successors(&self, block: u32) -> impl Iterator<Item = u32> {
        self.blocks[Block::from_u32(block)]
            .targets
            .iter()
            .map(|target| target.as_u32())
    }

    fn has_moves(&self, _: Edge) -> bool {
        false
    }

    fn is_cold(&self, block: u32) -> bool {
        self.blocks[Block::from_u32(block)].cold
    }
}

/// Which steps are an `if` that has no `else` and guards the hot path, the last first.
fn hot_guards(func: &Function, steps: &[Step]) -> Vec<usize> {
    let guards = |edge: Edge| {
        let data = &func.blocks[Block::from_u32(edge.from)];
        // A `block` would hide an operand that is already on the stack.
        let has_stacked = |inst: &Inst| inst.args.contains(&Arg::Stacked);
        data.likely == Some(edge.index == 0)
            && func.blocks[data.targets[1 - edge.index as usize]].cold
            && !data.insts.iter().any(has_stacked)
    };
    let (mut found, mut has_else) = (Vec::new(), Vec::new());
    for (index, &step) in steps.iter().enumerate().rev() {
        match step {
            Step::End => has_else.push(false),
            Step::Else => {
                has_else.pop();
                has_else.push(true);
            }
            Step::If(Condition::Takes(edge)) => {
                found.extend((has_else.pop() == Some(false) && guards(edge)).then_some(index));
            }
            Step::Block | Step::Loop | Step::If(_) => _ = has_else.pop(),
            _ => {}
        }
    }
    found
}

impl<'a> Writer<'a, '_> {
    pub(super) fn structure(&mut self, structure: &Structure) {
        let mut guards = hot_guards(self.func, &structure.ops);
        for (index, &step) in structure.ops.iter().enumerate() {
            match (guards.pop_if(|guard| *guard == index), step) {
                // Only for a `br_if` out of a `block` does Wasmtime take the hint that what
                // follows is cold.
                (Some(_), Step::If(Condition::Takes(edge))) => {
                    let other = Edge {
                        index: 1 - edge.index,
                        ..edge
                    };
                    self.step(Step::Block, structure, false);
                    self.step(Step::BrIf(Condition::Takes(other), 0), structure, false);
                }
                _ => self.step(step, structure, index + 1 == structure.ops.len()),
            }
        }
    }

    fn block(&self, block: u32) -> &'a BlockData {
        &self.func.blocks[Block::from_u32(block)]
    }

    fn step(&mut self, step: Step, structure: &Structure, is_last: bool) {
        let scope = |scopes: &[Label], depth: u32| scopes[scopes.len() - 1 - depth as usize];
        match step {
            Step::Code(block) => self.code(self.block(block), is_last),
            Step::Edge(_) => {}
            Step::Block | Step::Loop | Step::If(_) => {
                let label = self.body.label();
                self.scopes.push(label);
                match step {
                    Step::If(condition) => self.condition(condition).if_(label, BlockType::Empty),
                    Step::Loop => self.body.loop_(label, BlockType::Empty),
                    _ => self.body.block(label, BlockType::Empty),
                };
            }
            Step::Else => _ = self.body.else_(),
            Step::End => {
                self.scopes.pop();
                self.body.end();
            }
            Step::Br(depth) => _ = self.body.br(scope(&self.scopes, depth)),
            Step::BrIf(condition, depth) => {
                let label = scope(&self.scopes, depth);
                self.condition(condition).br_if(label);
            }
            Step::BrTable(selector, table) => {
                let depths = structure.table(table).iter();
                let labels: Vec<_> = depths.map(|&depth| scope(&self.scopes, depth)).collect();
                match selector {
                    Selector::Label => self.dispatch(&labels),
                    Selector::Block(block) => self.switch(self.block(block), &labels),
                }
            }
            Step::SetLabel(value) => {
                if let Some(label) = self.label {
                    self.body.i32_const(value as i32).local_set(label);
                }
            }
            Step::Unreachable => _ = self.body.unreachable(),
        }
    }

    fn switch(&mut self, data: &BlockData, targets: &[Label]) {
        self.operands(data, &data.args);
        if let Exit::Table(entries) = &data.exit
            && let [entries @ .., default] = &entries[..]
        {
            let target = |&entry: &u32| targets[entry as usize];
            self.body
                .br_table(entries.iter().map(target), target(default));
        }
    }

    /// Branches on the label, through as many tables as the engines' limit requires.
    fn dispatch(&mut self, targets: &[Label]) {
        for (start, table) in (0..)
            .step_by(MOST_ENTRIES)
            .zip(targets.chunks(MOST_ENTRIES))
        {
            let onward = (start + table.len() < targets.len()).then(|| self.body.label());
            if let Some(onward) = onward {
                self.body.block(onward, BlockType::Empty);
            }
            self.get_label();
            if start > 0 {
                self.body.i32_const(start as i32).i32_sub();
            }
            let last = table.len() - 1;
            match onward {
                Some(onward) => self.body.br_table(table.iter().copied(), onward).end(),
                None => self
                    .body
                    .br_table(table[..last].iter().copied(), table[last]),
            };
        }
    }

    fn get_label(&mut self) {
        if let Some(label) = self.label {
            self.body.local_get(label);
        }
    }

    fn condition(&mut self, condition: Condition) -> &mut Body {
        match condition {
            Condition::Takes(edge) => {
                let data = self.block(edge.from);
                self.test(data, data.args[0], edge.index == 0);
                if let Some(likely) = data.likely {
                    self.body.branch_hint(likely == (edge.index == 0));
                }
            }
            Condition::LabelIsNonZero => self.get_label(),
            Condition::LabelIsZero => {
                self.get_label();
                self.body.i32_eqz();
            }
        }
        &mut self.body
    }

    /// Pushes something that is not zero exactly when the truth of `arg` is `sense`.
    fn test(&mut self, data: &BlockData, arg: Arg, sense: bool) {
        if let Arg::Tree(index) = arg
            && let Inst {
                op: Op::Scalar(op),
                args,
                place: Place::Folded,
                ..
            } = &data.insts[index as usize]
        {
            match (op, &args[..]) {
                (ScalarOp::I32Eqz, &[inner]) | (ScalarOp::I32Eq, &[inner, Arg::I32(0)]) => {
                    return self.test(data, inner, !sense);
                }
                (ScalarOp::I32Ne, &[inner, Arg::I32(0)]) => return self.test(data, inner, sense),
                _ => {}
            }
            if let Some(negation) = scalar::negation(*op).filter(|_| !sense) {
                self.operands(data, args);
                scalar::write(&mut self.body, negation);
                return;
            }
        }
        self.operand(data, arg);
        if !sense {
            self.body.i32_eqz();
        }
    }
}
