//! From the IR to the low-level form: objects become addresses, and exceptions a status.

mod arrays;
mod boundary;
mod calls;
mod objects;
mod overflow;

pub(crate) use boundary::{entry, import, reset};
pub(crate) use calls::call_from_host;

use crate::effects::Effect;
use crate::layout::most_padded_slots;
use crate::lir::{Arg, Args, Block, Builder, Exit, Function, Global, Op, Reg, Regs, Val};
use crate::program::Program;
use crate::runtime::{Helper, RAISED, Var};
use cranelift_entity::SecondaryMap;
use kumiki_ir::analysis::{Cfg, Dominators, Loops};
use kumiki_ir::{self as ir, Edge, ScalarOp, Terminator, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cell::LazyCell;

/// Lowers a function that has a body.
pub(crate) fn function(program: &Program<'_>, id: ir::Func) -> Function {
    let func = &program.funcs[id];
    let cfg = Cfg::new(func);
    let find_dominators = || Dominators::new(&cfg);
    let dominators = LazyCell::new(&find_dominators as &dyn Fn() -> _);
    let loops = cfg.has_cycle().then(|| Loops::new(&cfg, &dominators));
    let b = Builder::new();
    b.reserve(2 * func.blocks.len() + 2, func.values.len());
    b.loc.set(func.loc);
    b.set_results(program.layout.tys(&func.sig.results));
    let effect = program.effects.of(id);
    if effect.takes_frame {
        b.set_frame(b.params::<1>()[0]);
    }
    let mut values = SecondaryMap::with_default(Arg::I32(0));
    values.resize(func.values.len());
    let mut blocks = SecondaryMap::with_default(Function::ENTRY);
    blocks.resize(func.blocks.len());
    for &block in cfg.rpo() {
        let data = &func.blocks[block];
        let fails = matches!(
            data.term,
            Terminator::Raise(_) | Terminator::Trap | Terminator::Unreachable
        );
        blocks[block] = b.block_with(
            data.cold || fails,
            loops.as_ref().map_or(0, |l| l.depth(block)),
        );
        for &param in &data.params {
            let ty = program.layout.ty(func.values[param]);
            values[param] = if block == func.entry() {
                b.param(ty).arg
            } else {
                b.reg(ty).into()
            };
        }
    }
    let propagate = b.inside(b.block_with(true, 0), || b.bail());
    let raise = b.inside(b.block_with(true, 0), || {
        b.set(Var::Status, RAISED);
        b.jump(propagate);
    });
    let mut lowering = Lowering {
        program,
        func,
        effect,
        b: &b,
        values,
        blocks,
        dominators,
        current: func.entry(),
        tests_sums: overflow::tests_sums(func),
        sums: FxHashMap::default(),
        run: objects::Run::default(),
        propagate,
        raise,
    };
    lowering.check_depth(id);
    b.jump(lowering.blocks[func.entry()]);
    cfg.rpo().iter().for_each(|&block| lowering.block(block));
    let mut lowered = b.finish();
    if effect.unwinds {
        lowered.most_slots = most_padded_slots(&program.layout, func) as u32;
    }
    lowered
}

struct Lowering<'a> {
    program: &'a Program<'a>,
    func: &'a ir::Function,
    effect: Effect,
    b: &'a Builder,
    values: SecondaryMap<Value, Arg>,
    blocks: SecondaryMap<ir::Block, Block>,
    dominators: LazyCell<Dominators, &'a dyn Fn() -> Dominators>,
    current: ir::Block,
    tests_sums: bool,
    /// The arithmetic that overflow tests share with the operations beside them.
    sums: FxHashMap<(ScalarOp, Arg, Arg), (Arg, ir::Block)>,
    run: objects::Run,
    /// Returns, leaving the status as it is.
    propagate: Block,
    /// Returns with the exception that has just been stored.
    raise: Block,
}

impl<'a> Lowering<'a> {
    fn val(&self, value: Value) -> Val<'a> {
        self.b.val(self.values[value])
    }

    fn args(&self, values: &[Value]) -> Args {
        values.iter().map(|&value| self.values[value]).collect()
    }

    /// A new register for `value`.
    fn define(&mut self, value: Value) -> Reg {
        let reg = self.b.reg(self.program.layout.ty(self.func.values[value]));
        self.values[value] = reg.into();
        reg
    }

    fn block(&mut self, block: ir::Block) {
        let data = &self.func.blocks[block];
        self.current = block;
        self.run = objects::Run::default();
        self.b.enter(self.blocks[block]);
        for (index, inst) in data.insts.iter().enumerate() {
            self.b.loc.set(inst.loc);
            if index >= self.run.end {
                self.start_run(&data.insts, index);
            }
            if let Some(result) = self.inst(inst) {
                self.values[inst.results[0]] = result.arg;
            }
        }
        self.b.loc.set(data.term_loc);
        self.terminator(&data.term);
    }

    /// Lowers `inst`, and returns its result unless that is already defined.
    fn inst(&mut self, inst: &ir::Inst) -> Option<Val<'a>> {
        let (b, program) = (self.b, self.program);
        let args = self.args(&inst.args);
        let arg = |index: usize| b.val(args[index]);
        match inst.op {
            ir::Op::Const(constant) => return Some(b.val(program.constant(constant))),
            ir::Op::Scalar(op) => return Some(self.scalar(op, &args)),
            ir::Op::Select => b.emit(
                Op::Select,
                &[args[1], args[2], args[0]],
                &[self.define(inst.results[0])],
            ),
            ir::Op::Call(callee) => {
                let results: Regs = inst
                    .results
                    .iter()
                    .map(|&result| self.define(result))
                    .collect();
                self.call(callee, &inst.args, &results, None);
            }
            ir::Op::GlobalGet(global) => {
                let ty = program.layout.ty(program.module.globals[global].ty);
                return Some(match program.data.globals[global] {
                    Some(address) => b.val(address).load_as(ty, 0),
                    None => b.compute(Op::GlobalGet(Global::Program(global)), &[], ty),
                });
            }
            ir::Op::GlobalSet(global) => match program.data.globals[global] {
                Some(address) => b.val(address).store(0, args[0]),
                None => b.emit(Op::GlobalSet(Global::Program(global)), &args, &[]),
            },
            ir::Op::New { ty, case } => return Some(self.new_object(ty, case, &args)),
            ir::Op::Get { case, field } => return Some(self.get(inst.args[0], case, field)),
            ir::Op::Set { case, field } => self.set(inst.args[0], case, field, arg(1)),
            ir::Op::Tag => return Some(self.tag(inst.args[0])),
            ir::Op::RefEq => return Some(arg(0).eq(args[1])),
            ir::Op::Load { storage, offset } => {
                return Some(arg(0).read(program.layout.width(storage), offset, false));
            }
            ir::Op::Store { storage, offset } => {
                arg(0).write(program.layout.width(storage), offset, args[1])
            }
            ir::Op::MemoryCopy => b.run(Helper::Copy, &[arg(0), arg(1), arg(2)]),
            ir::Op::MemoryFill => b.memory_fill(args[0], args[1], args[2]),
            _ => return self.array(inst, &args),
        }
        None
    }

    fn terminator(&mut self, term: &Terminator) {
        let b = self.b;
        match term {
            Terminator::Jump(edge) => self.take(edge, &[]),
            Terminator::Branch { cond, edges } => b.branch(
                self.val(*cond),
                self.target(&edges[0]),
                self.target(&edges[1]),
            ),
            Terminator::Switch { value, keys, edges } => {
                let mut known = FxHashMap::with_capacity_and_hasher(edges.len(), FxBuildHasher);
                let mut target = |edge| *known.entry(edge).or_insert_with(|| self.target(edge));
                let arms = keys
                    .iter()
                    .zip(edges)
                    .map(|(&key, edge)| (key, target(edge)))
                    .collect();
                let default = edges
                    .last()
                    .filter(|edge| !self.is_unreachable(edge.block))
                    .map(target);
                self.switch(*value, arms, default);
            }
            Terminator::Invoke {
                callee,
                args,
                edges,
            } => {
                let params = &self.func.blocks[edges[0].block].params;
                let types = params[..params.len() - edges[0].args.len()].iter();
                let results: Regs = types.map(|&param| b.reg(self.val(param).ty())).collect();
                let handler = b.inside(b.cold_block(), || {
                    let ty = self.val(self.func.blocks[edges[1].block].params[0]).ty();
                    b.set(Var::Status, 0);
                    self.take(
                        &edges[1],
                        &[b.compute(Op::GlobalGet(Global::Exception), &[], ty).arg],
                    );
                });
                self.call(*callee, args, &results, Some(handler));
                self.take(
                    &edges[0],
                    &results.iter().map(|&reg| reg.into()).collect::<Args>(),
                );
            }
            Terminator::TailCall { callee, args } => self.tail_call(*callee, args),
            Terminator::Return(results) => b.exit(Exit::Return, &self.args(results), &[]),
            Terminator::Raise(value) => {
                b.emit(
                    Op::GlobalSet(Global::Exception),
                    &[self.values[*value]],
                    &[],
                );
                b.jump(self.raise);
            }
            Terminator::Trap | Terminator::Unreachable => b.trap(),
        }
    }

    fn is_unreachable(&self, block: ir::Block) -> bool {
        let data = &self.func.blocks[block];
        data.insts.is_empty() && data.term == Terminator::Unreachable
    }

    /// A block that takes `edge`.
    fn target(&self, edge: &Edge) -> Block {
        let block = self.blocks[edge.block];
        if edge.args.is_empty() {
            return block;
        }
        self.b
            .inside(self.b.block_like(block), || self.take(edge, &[]))
    }

    /// Ends the current block by taking `edge`, with `leading` ahead of its arguments.
    fn take(&self, edge: &Edge, leading: &[Arg]) {
        let data = &self.func.blocks[edge.block];
        let args = edge.args.iter().map(|&value| self.values[value]);
        let args = leading.iter().copied().chain(args);
        if data.insts.is_empty()
            && matches!(&data.term, Terminator::Return(results) if *results == data.params)
        {
            return self.b.exit(Exit::Return, &args.collect::<Args>(), &[]);
        }
        let (mut sources, mut params) = (Args::new(), Regs::new());
        for (arg, &param) in args.zip(&data.params) {
            if let Some(param) = self.values[param].reg().filter(|&reg| arg != reg.into()) {
                sources.push(arg);
                params.push(param);
            }
        }
        if !params.is_empty() {
            self.b.emit(Op::Move, &sources, &params);
        }
        self.b.jump(self.blocks[edge.block]);
    }
}
