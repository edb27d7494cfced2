//! Writes a function's body in order, with mutable variables.

use crate::ssa::{Aliases, Variable, Variables};
use crate::{
    Block, Callee, Const, Edge, Func, Function, HeapType, Inst, Loc, Module, Op, ScalarOp,
    Terminator, Type, Value, Values,
};
use cranelift_entity::packed_option::PackedOption;

/// A misuse of a [`Builder`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in function `{function}`: {message}")]
pub struct BuildError {
    /// The name of the function being built.
    pub function: String,
    /// What went wrong first.
    pub message: String,
}

/// Writes the body of one function, inferring the type of each result.
///
/// [Variables](Self::variable) may be assigned and read anywhere, and blocks filled in any order;
/// [`finish`](Self::finish) adds the block parameters that they need. After a terminator, what is
/// written is unreachable until the next [`switch_to`](Self::switch_to).
pub struct Builder<'m> {
    module: &'m mut Module,
    id: Func,
    func: Function,
    current: Option<Block>,
    loc: PackedOption<Loc>,
    variables: Variables,
    error: Option<String>,
}

impl<'m> Builder<'m> {
    /// Starts at the entry block of a new body for `id`, which `module` must already declare.
    pub fn new(module: &'m mut Module, id: Func) -> Self {
        let declared = &module.funcs[id];
        let mut func = Function::new(&declared.name, &declared.sig.params, &declared.sig.results);
        func.loc = declared.loc;
        let current = Some(func.add_block(&declared.sig.params));
        Self {
            module,
            id,
            func,
            current,
            loc: None.into(),
            variables: Variables::default(),
            error: None,
        }
    }

    /// The module, for declaring types, functions and constants along the way.
    pub fn module(&mut self) -> &mut Module {
        self.module
    }

    /// The function's parameters.
    pub fn params(&self) -> Values {
        self.block_params(self.func.entry())
    }

    /// The parameters with which `block` was made.
    pub fn block_params(&self, block: Block) -> Values {
        self.func.blocks[block].params.clone()
    }

    /// The type of a value.
    pub fn type_of(&self, value: Value) -> Type {
        self.func.values[value]
    }

    /// Makes a block with parameters of these types.
    pub fn block(&mut self, params: &[Type]) -> Block {
        self.func.add_block(params)
    }

    /// Hints that `block` rarely runs.
    pub fn set_cold(&mut self, block: Block) {
        self.func.blocks[block].cold = true;
    }

    /// Continues at the end of `block`.
    pub fn switch_to(&mut self, block: Block) {
        if self.func.blocks[block].term != Terminator::Unreachable {
            self.fail(format!("{block} already has a terminator"));
        }
        self.current = Some(block);
    }

    /// The block being written.
    pub fn current(&mut self) -> Block {
        *self.current.get_or_insert_with(|| self.func.add_block(&[]))
    }

    /// Sets the source position of what follows.
    pub fn set_loc(&mut self, loc: Option<Loc>) {
        self.loc = loc.into();
    }

    /// Declares a variable, which holds zero or null until it is assigned.
    pub fn variable(&mut self, ty: Type) -> Variable {
        self.variables.declare(ty)
    }

    /// Assigns to a variable.
    pub fn assign(&mut self, var: Variable, value: Value) {
        if self.variables.type_of(var) != Some(self.type_of(value)) {
            return self.fail(format!("{var} is assigned a value of another type"));
        }
        let block = self.current();
        self.variables.write(var, block, value);
    }

    /// What a variable holds at this point.
    pub fn read(&mut self, var: Variable) -> Value {
        let block = self.current();
        self.variables.read(&mut self.func.values, var, block)
    }

    /// Appends any instruction and returns its results.
    pub fn inst(&mut self, op: Op, args: &[Value]) -> Values {
        let ty = match self.module.op_type(op, self.func.subject_type(op, args)) {
            Ok(ty) => ty,
            Err(error) => {
                self.fail(format!("{op:?}: {error}"));
                return Values::new();
            }
        };
        let given = args.iter().map(|&arg| self.func.values[arg]);
        if !given.clone().eq(ty.params.iter().copied()) {
            self.fail(format!(
                "{op:?} takes {:?}, not {:?}",
                ty.params,
                given.collect::<Vec<_>>()
            ));
        }
        let results: Values = ty
            .results
            .iter()
            .map(|&ty| self.func.values.push(ty))
            .collect();
        let block = self.current();
        self.func.blocks[block].insts.push(Inst {
            loc: self.loc,
            ..Inst::new(op, args, &results)
        });
        results
    }

    /// Appends an instruction that has one result, and returns the result.
    pub fn value(&mut self, op: Op, args: &[Value]) -> Value {
        if let [result] = self.inst(op, args)[..] {
            return result;
        }
        self.fail(format!("{op:?} does not have one result"));
        self.func.values.push(Type::I32)
    }

    /// A constant.
    pub fn constant(&mut self, constant: Const) -> Value {
        self.value(Op::Const(constant), &[])
    }

    /// A 32-bit integer constant.
    pub fn i32(&mut self, n: i32) -> Value {
        self.constant(Const::I32(n))
    }

    /// Arithmetic, a comparison or a conversion.
    pub fn scalar(&mut self, op: ScalarOp, args: &[Value]) -> Value {
        self.value(Op::Scalar(op), args)
    }

    /// Calls a known function.
    pub fn call(&mut self, func: Func, args: &[Value]) -> Values {
        self.inst(Op::Call(Callee::Direct(func)), args)
    }

    /// Makes a record (case 0) or an object of a variant's case.
    pub fn new_object(&mut self, ty: HeapType, case: u32, fields: &[Value]) -> Value {
        self.value(Op::New { ty, case }, fields)
    }

    /// Reads a field of an object that is known to have this case.
    pub fn get(&mut self, object: Value, case: u32, field: u32) -> Value {
        self.value(Op::Get { case, field }, &[object])
    }

    /// Ends the current block with any terminator.
    pub fn terminate(&mut self, term: Terminator) {
        let block = self.current();
        let data = &mut self.func.blocks[block];
        (data.term, data.term_loc) = (term, self.loc);
        self.current = None;
    }

    /// Ends the current block with a jump.
    pub fn jump(&mut self, block: Block, args: &[Value]) {
        self.terminate(Terminator::Jump(Edge::new(block, args)));
    }

    /// Ends the current block with a branch, to blocks or along [`Edge`]s with arguments.
    pub fn branch(&mut self, cond: Value, nonzero: impl Into<Edge>, zero: impl Into<Edge>) {
        self.terminate(Terminator::Branch {
            cond,
            edges: [nonzero.into(), zero.into()],
        });
    }

    /// Ends the current block with a switch on an integer or on a variant's case.
    pub fn switch(&mut self, value: Value, arms: &[(i32, Block)], default: Block) {
        let keys = arms.iter().map(|arm| arm.0).collect();
        let edges = arms
            .iter()
            .map(|arm| arm.1)
            .chain([default])
            .map(Edge::from)
            .collect();
        self.terminate(Terminator::Switch { value, keys, edges });
    }

    /// Ends the current block with a return.
    pub fn ret(&mut self, results: &[Value]) {
        self.terminate(Terminator::Return(Values::from(results)));
    }

    /// Puts the body into the module, or reports the first misuse. Terminators and dominance are
    /// left for [`verify`](crate::verify()) to check.
    pub fn finish(mut self) -> Result<(), BuildError> {
        let entry = self.func.entry();
        if self
            .func
            .blocks
            .values()
            .flat_map(|block| block.term.edges())
            .any(|edge| edge.block == entry)
        {
            self.fail("an edge leads to the entry block".into());
        }
        if let Some(message) = self.error {
            return Err(BuildError {
                function: self.func.name,
                message,
            });
        }
        self.variables
            .resolve(&mut self.func, &mut Aliases::default());
        self.module.funcs[self.id] = self.func;
        Ok(())
    }

    fn fail(&mut self, message: String) {
        self.error.get_or_insert(message);
    }
}
