//! The wrappers through which the host and the program call each other.

use super::call_from_host;
use crate::lir::{Arg, Args, Builder, Call, Exit, Function, Symbol, Ty};
use crate::program::Program;
use crate::runtime::{Helper, Var, WASI, now};
use kumiki_ir::Func;

/// Whether `func` is WASI's `proc_exit`, and the collector's figures are due before it.
fn reports(program: &Program<'_>, func: Func) -> bool {
    let import = program.funcs[func].import.as_ref();
    program.options.collector_stats
        && import.is_some_and(|import| import.module == WASI && import.name == "proc_exit")
}

/// Whether calls to an import go through [`import`].
pub(super) fn is_wrapped(program: &Program<'_>, func: Func) -> bool {
    program.effects.of(func).takes_frame || reports(program, func)
}

fn params(b: &Builder, program: &Program<'_>, func: Func) -> Args {
    let sig = &program.funcs[func].sig;
    b.set_results(program.layout.tys(&sig.results));
    sig.params
        .iter()
        .map(|&ty| b.param(program.layout.ty(ty)).arg)
        .collect()
}

/// What the host calls for an export.
pub(crate) fn entry(program: &Program<'_>, func: Func) -> Function {
    let b = Builder::new();
    let args = params(&b, program, func);
    if program.effects.reenters {
        b.set_frame(b.get(Var::Top));
        b.rarely(b.frame().gt(program.map.last_entry), || b.trap());
    } else {
        b.set_frame(b.var(program.map.stack));
        // An import that threw may have left saved frames behind.
        if program.effects.recurses() {
            forget_frames(&b, program);
        }
    }
    let reports = program.options.collector_stats && program.start == Some(func);
    if reports {
        b.set(Var::Started, now(program, &b));
    }
    let results = call_from_host(program, &b, func, args);
    if reports {
        b.run(Helper::Report, &[]);
    }
    b.exit(Exit::Return, &results, &[]);
    b.finish()
}

/// What the program calls for an import that needs more than a call.
pub(crate) fn import(program: &Program<'_>, func: Func) -> Function {
    let b = Builder::new();
    let frame = program
        .effects
        .of(func)
        .takes_frame
        .then(|| b.param(Ty::I32));
    let args = params(&b, program, func);
    if reports(program, func) {
        b.run(Helper::Report, &[]);
    }
    let call = || {
        b.call_with(
            Call::plain(Symbol::Import(func)),
            &args,
            &program.signature(func).1,
        )
    };
    let results = match frame.filter(|_| program.effects.reenters) {
        None => call(),
        // Restoring these also forgets any inner call that the host abandoned.
        Some(frame) => {
            let (chunk, top, floor) = (
                b.val(program.data.chunk),
                b.get(Var::Top),
                b.get(Var::Floor),
            );
            frame.store(0, chunk.load(0));
            b.set(Var::Top, frame + 4);
            let results = call();
            chunk.store(0, frame.load(0));
            b.set(Var::Top, top);
            b.set(Var::Floor, floor);
            results
        }
    };
    b.exit(
        Exit::Return,
        &results.into_iter().map(Arg::Reg).collect::<Args>(),
        &[],
    );
    b.finish()
}

/// What the host calls once an exception of its own has passed through every active export.
pub(crate) fn reset(program: &Program<'_>) -> Function {
    let b = Builder::new();
    b.set(Var::Top, program.map.stack);
    forget_frames(&b, program);
    b.ret(&[]);
    b.finish()
}

fn forget_frames(b: &Builder, program: &Program<'_>) {
    b.val(program.data.chunk).store(0, 0);
    b.set(Var::Floor, 0);
}
