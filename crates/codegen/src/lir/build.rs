//! Writes low-level code as Rust expressions: `if_(p.lt(end), || p.store(4, x + 1))`.

use super::{
    Arg, Args, Block, BlockData, Call, Exit, Function, Global, Inst, Op, Reg, Regs, Symbol, Ty,
    Tys, Val,
};
use crate::runtime::Var;
use cranelift_entity::packed_option::PackedOption;
use kumiki_ir::{Loc, ScalarOp, Type};
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};

/// Appends to the current block of a function.
pub(crate) struct Builder {
    func: RefCell<Function>,
    current: Cell<Block>,
    pub loc: Cell<PackedOption<Loc>>,
}

impl Builder {
    pub fn new() -> Builder {
        let mut func = Function::default();
        func.blocks.push(BlockData::default());
        Builder::extending(func)
    }

    pub fn extending(func: Function) -> Builder {
        Builder {
            func: RefCell::new(func),
            current: Cell::new(Function::ENTRY),
            loc: Cell::default(),
        }
    }

    pub fn reserve(&self, blocks: usize, regs: usize) {
        let func = &mut *self.func.borrow_mut();
        func.blocks.reserve(blocks);
        func.regs.reserve(regs);
    }

    pub fn finish(self) -> Function {
        self.func.into_inner()
    }

    pub fn ty(&self, arg: impl Into<Arg>) -> Ty {
        self.func.borrow().ty(arg.into())
    }

    pub fn tys(&self, regs: &[Reg]) -> Tys {
        regs.iter().map(|&reg| self.ty(reg)).collect()
    }

    pub fn reg(&self, ty: Ty) -> Reg {
        self.func.borrow_mut().regs.push(ty)
    }

    pub fn param(&self, ty: Ty) -> Val<'_> {
        let reg = self.reg(ty);
        self.func.borrow_mut().params.push(reg);
        self.val(reg)
    }

    /// Names the register that holds the frame's address.
    pub fn set_frame(&self, frame: Val<'_>) {
        self.func.borrow_mut().frame = frame.arg.reg();
    }

    pub fn frame(&self) -> Val<'_> {
        self.val(self.func.borrow().frame.map_or(Arg::I32(0), Arg::Reg))
    }

    pub fn set_results(&self, results: Tys) {
        self.func.borrow_mut().results = results;
    }

    /// Adds `N` parameters of type `i32`.
    pub fn params<const N: usize>(&self) -> [Val<'_>; N] {
        std::array::from_fn(|_| self.param(Ty::I32))
    }

    /// A new register, to be [set](Val::set) again later.
    pub fn var(&self, init: impl Into<Arg>) -> Val<'_> {
        let init = self.val(init);
        self.compute(Op::Move, &[init.arg], init.ty())
    }

    pub fn emit(&self, op: Op, args: &[Arg], results: &[Reg]) {
        let inst = Inst {
            loc: self.loc.get(),
            ..Inst::new(op, args, results)
        };
        let insts = &mut self.func.borrow_mut().blocks[self.current.get()].insts;
        // Most blocks are short, and a `Vec` would start with room for four.
        if insts.is_empty() {
            insts.reserve_exact(if inst.op == Op::Move { 1 } else { 2 });
        }
        insts.push(inst);
    }

    pub fn compute(&self, op: Op, args: &[Arg], ty: Ty) -> Val<'_> {
        let result = self.reg(ty);
        self.emit(op, args, &[result]);
        self.val(result)
    }

    pub fn scalar(&self, op: ScalarOp, args: &[Arg]) -> Val<'_> {
        let ty = match op.result() {
            Type::I64 => Ty::I64,
            Type::F32 => Ty::F32,
            Type::F64 => Ty::F64,
            _ => Ty::I32,
        };
        self.compute(Op::Scalar(op), args, ty)
    }

    pub fn get(&self, var: Var) -> Val<'_> {
        self.compute(Op::GlobalGet(Global::Runtime(var)), &[], var.ty())
    }

    pub fn set(&self, var: Var, value: impl Into<Arg>) {
        self.emit(Op::GlobalSet(Global::Runtime(var)), &[value.into()], &[]);
    }

    /// Fills `reg` from the memory `offset` bytes past `base`.
    pub fn load_into(&self, reg: Reg, base: impl Into<Arg>, offset: u32) {
        self.emit(Op::load(self.ty(reg), offset), &[base.into()], &[reg]);
    }

    pub fn memory_copy(&self, to: impl Into<Arg>, from: impl Into<Arg>, bytes: impl Into<Arg>) {
        self.emit(Op::MemoryCopy, &[to.into(), from.into(), bytes.into()], &[]);
    }

    pub fn memory_fill(&self, to: impl Into<Arg>, byte: impl Into<Arg>, bytes: impl Into<Arg>) {
        self.emit(Op::MemoryFill, &[to.into(), byte.into(), bytes.into()], &[]);
    }

    pub fn call_with(&self, call: Call, args: &[Arg], results: &[Ty]) -> Regs {
        let results: Regs = results.iter().map(|&ty| self.reg(ty)).collect();
        self.emit(Op::Call(Box::new(call)), args, &results);
        results
    }

    /// Calls a function that returns nothing.
    pub fn run(&self, target: impl Into<Symbol>, args: &[Val<'_>]) {
        self.call_with(
            Call::plain(target),
            &args.iter().map(|a| a.arg).collect::<Args>(),
            &[],
        );
    }

    /// Calls a function that returns an `i32`.
    pub fn call(&self, target: impl Into<Symbol>, args: &[Val<'_>]) -> Val<'_> {
        let args: Args = args.iter().map(|a| a.arg).collect();
        self.val(self.call_with(Call::plain(target), &args, &[Ty::I32])[0])
    }

    pub fn current(&self) -> Block {
        self.current.get()
    }

    pub fn is_cold(&self, block: Block) -> bool {
        self.func.borrow().blocks[block].cold
    }

    pub fn block_with(&self, cold: bool, depth: u32) -> Block {
        self.func.borrow_mut().blocks.push(BlockData {
            cold,
            depth,
            ..BlockData::default()
        })
    }

    /// A new block that runs about as often as `other`.
    pub fn block_like(&self, other: Block) -> Block {
        let BlockData { cold, depth, .. } = self.func.borrow().blocks[other];
        self.block_with(cold, depth)
    }

    pub fn block(&self) -> Block {
        self.block_like(self.current())
    }

    pub fn cold_block(&self) -> Block {
        let block = self.block();
        self.func.borrow_mut().blocks[block].cold = true;
        block
    }

    /// A new block inside one more loop than the current one.
    pub fn loop_block(&self) -> Block {
        let block = self.block();
        self.func.borrow_mut().blocks[block].depth += 1;
        block
    }

    pub fn enter(&self, block: Block) {
        self.current.set(block);
    }

    /// Writes `block`, then returns to the current one.
    pub fn inside(&self, block: Block, write: impl FnOnce()) -> Block {
        let outer = self.current.replace(block);
        write();
        self.enter(outer);
        block
    }

    /// Ends the current block. A later exit from the same block is dead code, and is ignored.
    pub fn exit(&self, exit: Exit, args: &[Arg], targets: &[Block]) {
        let data = &mut self.func.borrow_mut().blocks[self.current.get()];
        if data.exit == Exit::Open {
            (data.exit, data.args, data.targets, data.loc) = (
                exit,
                Args::from(args),
                SmallVec::from(targets),
                self.loc.get(),
            );
        }
    }

    pub fn jump(&self, target: Block) {
        self.exit(Exit::Jump, &[], &[target]);
    }

    pub fn branch(&self, cond: impl Into<Arg>, yes: Block, no: Block) {
        match cond.into() {
            Arg::I32(0) => self.jump(no),
            Arg::I32(_) => self.jump(yes),
            cond => self.exit(Exit::Branch, &[cond], &[yes, no]),
        }
    }

    pub fn ret(&self, results: &[Val<'_>]) {
        self.set_results(results.iter().map(|result| result.ty()).collect());
        self.exit(
            Exit::Return,
            &results.iter().map(|r| r.arg).collect::<Args>(),
            &[],
        );
    }

    pub fn bail(&self) {
        self.exit(Exit::Bail, &[], &[]);
    }

    pub fn trap(&self) {
        self.exit(Exit::Trap, &[], &[]);
    }
}
