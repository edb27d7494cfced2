//! Appends IR at the current position.

use cranelift_entity::packed_option::PackedOption;
use kumiki_ir::{
    Block, Callee, Const, Edge, Func, Function, Inst, Loc, Op, ScalarOp, Terminator, Type, Value,
    Values,
};
use smallvec::SmallVec;

/// A constant gets an instruction only where it is used, and none if it ends up in constant data.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operand {
    Value(Value),
    Const(Const, Type),
}

pub(super) type Operands = SmallVec<Operand, 1>;

impl Operand {
    pub fn i32(value: i32) -> Self {
        Operand::Const(Const::I32(value), Type::I32)
    }

    pub fn zero(ty: Type) -> Self {
        Operand::Const(ty.zero(), ty)
    }

    pub fn constant(self) -> Option<Const> {
        match self {
            Operand::Const(constant, _) => Some(constant),
            Operand::Value(_) => None,
        }
    }
}

pub(super) struct Code {
    pub function: Function,
    pub block: Block,
    pub loc: PackedOption<Loc>,
}

impl Default for Code {
    fn default() -> Self {
        let function = Function::default();
        Code {
            block: function.entry(),
            function,
            loc: None.into(),
        }
    }
}

impl Code {
    /// Opens a declared function's body, and returns its parameters too.
    pub fn begin(mut function: Function) -> (Self, Operands) {
        let entry = function.add_block(&function.sig.params.clone());
        let mut code = Code {
            function,
            ..Code::default()
        };
        let params = code.enter(entry);
        (code, params)
    }

    pub fn new_block(&mut self, params: &[Type]) -> Block {
        self.function.add_block(params)
    }

    /// Moves to a block and returns its parameters.
    pub fn enter(&mut self, block: Block) -> Operands {
        self.block = block;
        self.function.blocks[block]
            .params
            .iter()
            .copied()
            .map(Operand::Value)
            .collect()
    }

    pub fn value(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Value(value) => value,
            Operand::Const(constant, ty) => {
                self.function
                    .append(self.block, Op::Const(constant), &[], ty)
            }
        }
    }

    pub fn values(&mut self, operands: &[Operand]) -> Values {
        operands
            .iter()
            .map(|&operand| self.value(operand))
            .collect()
    }

    pub fn push(&mut self, op: Op, args: &[Operand], types: &[Type]) -> Operands {
        let args = self.values(args);
        let results: Values = types
            .iter()
            .map(|&ty| self.function.values.push(ty))
            .collect();
        let operands = results.iter().copied().map(Operand::Value).collect();
        self.function.blocks[self.block].insts.push(Inst {
            op,
            args,
            results,
            loc: self.loc,
        });
        operands
    }

    pub fn compute(&mut self, op: Op, args: &[Operand], ty: Type) -> Operand {
        self.push(op, args, &[ty])[0]
    }

    pub fn scalar(&mut self, op: ScalarOp, args: &[Operand]) -> Operand {
        self.compute(Op::Scalar(op), args, op.result())
    }

    pub fn edge(&mut self, block: Block, args: &[Operand]) -> Edge {
        Edge {
            block,
            args: self.values(args),
        }
    }

    pub fn close(&mut self, term: Terminator) {
        let block = &mut self.function.blocks[self.block];
        (block.term, block.term_loc) = (term, self.loc);
    }

    pub fn jump(&mut self, block: Block, args: &[Operand]) {
        let edge = self.edge(block, args);
        self.close(Terminator::Jump(edge));
    }

    pub fn branch(&mut self, condition: Operand, yes: Block, no: Block) {
        let cond = self.value(condition);
        self.close(Terminator::Branch {
            cond,
            edges: [yes, no].map(|block| Edge::new(block, &[])),
        });
    }

    /// Continues only if the condition holds.
    pub fn guard(&mut self, condition: Operand, otherwise: Block) {
        let next = self.new_block(&[]);
        self.branch(condition, next, otherwise);
        self.block = next;
    }

    /// Branches on a value's first slot, which it need not have if there is one way to go.
    /// Without a default, the last key's block serves as one.
    pub fn switch(
        &mut self,
        subject: &[Operand],
        mut arms: Vec<(i32, Block)>,
        default: Option<Block>,
    ) {
        let Some(default) = default.or_else(|| arms.pop().map(|arm| arm.1)) else {
            return self.close(Terminator::Unreachable);
        };
        if arms.is_empty() {
            return self.jump(default, &[]);
        }
        let value = self.value(subject[0]);
        match arms[..] {
            [(0, no)] if self.function.values[value] == Type::I32 => {
                self.branch(Operand::Value(value), default, no)
            }
            _ => {
                let blocks = arms.iter().map(|arm| arm.1).chain([default]);
                let edges = blocks.map(|block| Edge::new(block, &[])).collect();
                self.close(Terminator::Switch {
                    value,
                    keys: arms.iter().map(|arm| arm.0).collect(),
                    edges,
                });
            }
        }
    }

    pub fn give_back(&mut self, results: &[Operand]) {
        let results = self.values(results);
        self.close(Terminator::Return(results));
    }

    pub fn tail_call(&mut self, func: Func, args: &[Operand]) {
        let args = self.values(args);
        self.close(Terminator::TailCall {
            callee: Callee::Direct(func),
            args,
        });
    }
}
