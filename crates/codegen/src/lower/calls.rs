//! Calls, and what follows one that returns with a status.

use super::Lowering;
use crate::effects::Effect;
use crate::lir::{Arg, Args, Block, Builder, Call, Exit, Op, Reg, Regs, Symbol, Ty};
use crate::program::Program;
use crate::runtime::{BAILED, Helper, UNWINDING, Var, returns_directly};
use kumiki_ir::{self as ir, Callee, Value};

/// The call of `callee`, and its operands.
fn prepare(
    program: &Program<'_>,
    b: &Builder,
    callee: Callee,
    effect: Effect,
    mut args: Args,
) -> (Call, Args) {
    let target = match callee {
        Callee::Direct(func)
            if program.funcs[func].import.is_some()
                && !super::boundary::is_wrapped(program, func) =>
        {
            Some(Symbol::Import(func))
        }
        Callee::Direct(func) => Some(Symbol::Func(func)),
        Callee::Indirect => {
            args.rotate_left(1);
            None
        }
    };
    if effect.takes_frame {
        args.insert(0, b.frame().arg);
    }
    (
        Call {
            target,
            takes_frame: effect.takes_frame,
            collects: effect.collects,
            recursive: false,
            slots: 0,
        },
        args,
    )
}

/// Runs `then` if the call that gave `results` set the status.
fn if_status(b: &Builder, results: &[Reg], then: impl FnOnce()) {
    // The first result is in a register, where the status is a load or two away.
    match results.first().map(|&first| b.val(first)) {
        Some(first) if first.ty() == Ty::Ref => b.rarely(first.gt(BAILED - 1), then),
        Some(first) if first.ty() == Ty::I32 => {
            b.rarely(first.eq(BAILED), || b.if_(b.get(Var::Status), then))
        }
        _ => b.rarely(b.get(Var::Status), then),
    }
}

/// Follows a call from outside a recursion: resumes the frames that it saved, if any, and goes
/// to `raised` with an exception.
fn settle(program: &Program<'_>, b: &Builder, effect: Effect, results: &[Reg], raised: Block) {
    if effect.unwinds {
        if_status(b, results, || {
            if effect.raises {
                b.jump_if(b.get(Var::Status).ne(UNWINDING), raised);
            }
            let drive = Op::Call(Box::new(Call::collecting(Helper::Drive)));
            if returns_directly(&b.tys(results)) {
                b.emit(drive, &[b.frame().arg], results);
            } else {
                b.emit(drive, &[b.frame().arg], &[b.reg(Ty::I32)]);
                for (address, &result) in program.map.results().zip(results) {
                    b.load_into(result, address, 0);
                }
            }
            if effect.raises {
                b.jump_if(b.get(Var::Status), raised);
            }
        });
    } else if effect.raises {
        if_status(b, results, || b.jump(raised));
    }
}

/// Calls `func` to completion, and traps if it raises.
pub(crate) fn call_from_host(
    program: &Program<'_>,
    b: &Builder,
    func: ir::Func,
    args: Args,
) -> Args {
    let effect = program.effects.of(func);
    let (call, args) = prepare(program, b, Callee::Direct(func), effect, args);
    let results: Regs = b.call_with(call, &args, &program.signature(func).1);
    let raised = b.inside(b.cold_block(), || {
        b.set(Var::Status, 0);
        b.trap();
    });
    settle(program, b, effect, &results, raised);
    results.into_iter().map(Arg::Reg).collect()
}

impl Lowering<'_> {
    fn is_recursive(&self, callee: Effect) -> bool {
        callee.component == self.effect.component
    }

    fn makes_recursive_call(&self) -> bool {
        let recurs = |callee, args: &[Value]| {
            self.is_recursive(self.program.effects.of_call(self.func, callee, args))
        };
        let calls = |inst: &ir::Inst| match inst.op {
            ir::Op::Call(callee) => recurs(callee, &inst.args),
            _ => false,
        };
        let invokes = |block: &ir::BlockData| match &block.term {
            ir::Terminator::Invoke { callee, args, .. } => recurs(*callee, args),
            _ => false,
        };
        self.effect.unwinds
            && (self.func.insts().any(calls) || self.func.blocks.values().any(invokes))
    }

    /// In a function that makes a recursive call, starts to unwind if the stack is too deep.
    pub(super) fn check_depth(&self, id: ir::Func) {
        if !self.makes_recursive_call() {
            return;
        }
        let b = self.b;
        b.rarely(
            b.frame()
                .gt(self.program.map.depth_limit(self.effect.level)),
            || {
                b.if_(b.frame().gt(b.get(Var::Floor)), || {
                    b.set(Var::Status, UNWINDING);
                    self.suspend(false, &[]);
                    self.tail_call(Callee::Direct(id), self.func.parameters());
                });
            },
        );
    }

    fn suspend(&self, catches: bool, results: &[Reg]) {
        let call = Call::collecting(Symbol::Suspend { catches });
        self.b
            .emit(Op::Call(Box::new(call)), &[self.b.frame().arg], results);
    }

    pub(super) fn call(
        &self,
        callee: Callee,
        args: &[Value],
        results: &[Reg],
        handler: Option<Block>,
    ) {
        let b = self.b;
        let effect = self.program.effects.of_call(self.func, callee, args);
        let (call, args) = prepare(self.program, b, callee, effect, self.args(args));
        let recursive = self.is_recursive(effect);
        b.emit(
            Op::Call(Box::new(Call { recursive, ..call })),
            &args,
            results,
        );
        if !recursive {
            return settle(
                self.program,
                b,
                effect,
                results,
                handler.unwrap_or(self.propagate),
            );
        }
        if_status(b, results, || match handler.filter(|_| effect.raises) {
            None => self.suspend(false, results),
            Some(handler) => {
                b.jump_if(b.get(Var::Status).ne(UNWINDING), handler);
                self.suspend(true, results);
                b.jump_if(b.get(Var::Status), handler);
            }
        });
    }

    pub(super) fn tail_call(&self, callee: Callee, args: &[Value]) {
        let effect = self.program.effects.of_call(self.func, callee, args);
        let (call, args) = prepare(self.program, self.b, callee, effect, self.args(args));
        self.b.exit(Exit::TailCall(Box::new(call)), &args, &[]);
    }
}
