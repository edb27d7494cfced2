//! The reference semantics: runs a module directly.

mod state;

use crate::{
    Block, Callee, Const, Edge, Func, Function, Import, Module, Op, Terminator, Value, VerifyError,
    verify,
};
use cranelift_entity::EntityRef;
use smallvec::SmallVec;
use state::State;

type Constants = SmallVec<Const, 4>;

/// Why a call gave no results.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// A `trap`, or a division that traps.
    #[error("trap")]
    Trap,
    /// An exception left the export. Compiled code traps.
    #[error("uncaught exception")]
    Uncaught,
    /// The program did something whose meaning is undefined.
    #[error("undefined behaviour in `{function}`: {what}")]
    Undefined {
        /// The name of the function that did it.
        function: String,
        /// What it did.
        what: &'static str,
    },
    /// The program used more than [`Interpreter::max_cells`].
    #[error("out of memory")]
    OutOfMemory,
    /// The program used up [`Interpreter::fuel`].
    #[error("out of fuel")]
    OutOfFuel,
    /// The host stopped the program, called it wrongly or answered it wrongly.
    #[error("{0}")]
    Host(String),
}

fn undefined(what: &'static str) -> Stop {
    Stop::Undefined {
        function: String::new(),
        what,
    }
}

/// Supplies imports: given one, its arguments and raw memory, it returns the results.
pub type Host<'a> = dyn FnMut(&Import, &[Const], &mut [u8]) -> Result<Vec<Const>, Stop> + 'a;

/// An instance of a module. It reports undefined behaviour and never frees memory, so it suits
/// tests. Its call stack is on the heap.
pub struct Interpreter<'m> {
    /// How many more steps it may take; unlimited at first.
    pub fuel: u64,
    /// The limit on fields and elements ever allocated plus values on the call stack; 2²⁶ at first.
    pub max_cells: usize,
    state: State<'m>,
}

struct Frame<'m> {
    func: &'m Function,
    block: Block,
    /// The instruction that is running; the terminator comes after the last.
    index: usize,
    base: usize,
}

#[derive(Default)]
struct Stack<'m> {
    frames: Vec<Frame<'m>>,
    values: Vec<Const>,
}

/// How control leaves a frame, or comes back to it.
enum Transfer {
    Call(Func, Constants),
    Return(Constants),
    Raise(Const),
}

impl<'m> Interpreter<'m> {
    /// Verifies and instantiates `module`.
    pub fn new(module: &'m Module) -> Result<Self, VerifyError> {
        verify(module)?;
        Ok(Self {
            fuel: u64::MAX,
            max_cells: 1 << 26,
            state: State::new(module),
        })
    }

    /// Raw memory.
    pub fn memory(&mut self) -> &mut [u8] {
        &mut self.state.memory
    }

    /// Calls an export of a module that imports nothing.
    pub fn call(&mut self, export: &str, args: &[Const]) -> Result<Vec<Const>, Stop> {
        self.call_with(export, args, &mut |import, _, _| {
            Err(Stop::Host(format!(
                "nothing supplies `{}.{}`",
                import.module, import.name
            )))
        })
    }

    /// Calls an export, with `host` supplying the imports.
    pub fn call_with(
        &mut self,
        export: &str,
        args: &[Const],
        host: &mut Host,
    ) -> Result<Vec<Const>, Stop> {
        let module = self.state.module;
        let found = module.exports.iter().find(|e| e.name == export);
        let func = found
            .ok_or_else(|| Stop::Host(format!("nothing is exported as `{export}`")))?
            .func;
        self.state
            .check_from_host(args, &module.funcs[func].sig.params)?;
        let mut stack = Stack::default();
        let mut outcome = self.run(&mut stack, Transfer::Call(func, args.into()), host);
        match (&mut outcome, stack.frames.last(), module.on_out_of_memory) {
            (Err(Stop::Undefined { function, .. }), Some(frame), _) => {
                function.clone_from(&frame.func.name)
            }
            (Err(Stop::OutOfMemory), _, Some(hook)) => {
                let limit = std::mem::replace(&mut self.max_cells, usize::MAX);
                let flushed = self.run(
                    &mut Stack::default(),
                    Transfer::Call(hook, Constants::new()),
                    host,
                );
                self.max_cells = limit;
                flushed?;
            }
            _ => {}
        }
        outcome
    }

    fn run(
        &mut self,
        stack: &mut Stack<'m>,
        mut transfer: Transfer,
        host: &mut Host,
    ) -> Result<Vec<Const>, Stop> {
        loop {
            match transfer {
                Transfer::Call(func, args) => {
                    let func = &self.state.module.funcs[func];
                    if let Some(import) = &func.import {
                        let results = host(import, &args, &mut self.state.memory)?;
                        self.state.check_from_host(&results, &func.sig.results)?;
                        transfer = Transfer::Return(results.into());
                        continue;
                    }
                    let mut frame = Frame {
                        func,
                        block: func.entry(),
                        index: 0,
                        base: stack.values.len(),
                    };
                    stack
                        .values
                        .resize(frame.base + func.values.len() + 1, Const::I32(0));
                    frame.follow(&mut stack.values, &func.entry().into(), &args);
                    stack.frames.push(frame);
                    if self.state.cells + stack.values.len() > self.max_cells {
                        return Err(Stop::OutOfMemory);
                    }
                }
                Transfer::Return(results) => {
                    let Some(frame) = stack.frames.last_mut() else {
                        return Ok(results.into_vec());
                    };
                    let block = &frame.func.blocks[frame.block];
                    match block.insts.get(frame.index) {
                        Some(call) => frame.complete(&mut stack.values, &call.results, &results),
                        None => frame.follow(&mut stack.values, &block.term.edges()[0], &results),
                    }
                }
                Transfer::Raise(exception) => {
                    let frame = stack.frames.last_mut().ok_or(Stop::Uncaught)?;
                    let block = &frame.func.blocks[frame.block];
                    if frame.index < block.insts.len() {
                        stack.pop();
                        continue;
                    }
                    frame.follow(&mut stack.values, &block.term.edges()[1], &[exception]);
                }
            }
            transfer = self.run_frame(stack)?;
        }
    }

    /// Runs the top frame until it calls or ends.
    fn run_frame(&mut self, stack: &mut Stack<'m>) -> Result<Transfer, Stop> {
        let top = stack.frames.len() - 1;
        let (frame, values) = (&mut stack.frames[top], &mut stack.values);
        loop {
            self.fuel = self.fuel.checked_sub(1).ok_or(Stop::OutOfFuel)?;
            let block = &frame.func.blocks[frame.block];
            if let Some(inst) = block.insts.get(frame.index) {
                let args = frame.read(values, &inst.args);
                if let Op::Call(callee) = inst.op {
                    return call(callee, args);
                }
                let result = self.state.execute(
                    inst.op,
                    &args,
                    self.max_cells.saturating_sub(values.len()),
                )?;
                frame.complete(values, &inst.results, result.as_slice());
                continue;
            }
            let operands = frame.read(values, block.term.operands());
            let edge = match &block.term {
                Terminator::Jump(edge) => edge,
                Terminator::Branch { edges, .. } => {
                    &edges[usize::from(operands[0] == Const::I32(0))]
                }
                Terminator::Switch { keys, edges, .. } => {
                    let key = self.state.key(operands[0])?;
                    &edges[keys.iter().position(|&k| k == key).unwrap_or(keys.len())]
                }
                Terminator::Invoke { callee, .. } => return call(*callee, operands),
                Terminator::Trap => return Err(Stop::Trap),
                Terminator::Unreachable => return Err(undefined("reached `unreachable`")),
                leaving => {
                    let transfer = match leaving {
                        Terminator::TailCall { callee, .. } => call(*callee, operands)?,
                        Terminator::Raise(_) => Transfer::Raise(operands[0]),
                        _ => Transfer::Return(operands),
                    };
                    stack.pop();
                    return Ok(transfer);
                }
            };
            frame.follow(values, edge, &[]);
        }
    }
}

fn call(callee: Callee, args: Constants) -> Result<Transfer, Stop> {
    match (callee, &args[..]) {
        (Callee::Direct(func), _) => Ok(Transfer::Call(func, args)),
        (_, [Const::Func(_, func), rest @ ..]) => Ok(Transfer::Call(*func, rest.into())),
        _ => Err(undefined("called null")),
    }
}

impl Stack<'_> {
    fn pop(&mut self) {
        self.values
            .truncate(self.frames.pop().map_or(0, |frame| frame.base));
    }
}

impl Frame<'_> {
    fn read(&self, values: &[Const], names: &[Value]) -> Constants {
        names
            .iter()
            .map(|name| values[self.base + name.index()])
            .collect()
    }

    /// Defines `names` and moves to the next instruction.
    fn complete(&mut self, values: &mut [Const], names: &[Value], results: &[Const]) {
        names
            .iter()
            .zip(results)
            .for_each(|(name, &result)| values[self.base + name.index()] = result);
        self.index += 1;
    }

    fn follow(&mut self, values: &mut [Const], edge: &Edge, leading: &[Const]) {
        let mut args = self.read(values, &edge.args);
        args.insert_from_slice_copy(0, leading);
        self.complete(values, &self.func.blocks[edge.block].params, &args);
        (self.block, self.index) = (edge.block, 0);
    }
}
