//! Turns a branch whose arms only compute a value or two, cheaply, into selects.
//! That hides the branch from `thread-jumps` and `ranges`, so it belongs after them.

use crate::analysis::Cfg;
use crate::rewrite::drop_unreachable;
use crate::rewrite::integer::Int;
use crate::{Edge, Function, Inst, Op, Terminator, Type};

const MAX_SELECTS: usize = 2;
/// The most instructions of an arm that run whichever way the branch would have gone.
const MAX_SPECULATED: usize = 2;

pub(super) fn run(func: &mut Function) -> bool {
    let cfg = Cfg::new(func);
    let mut changed = false;
    for block in func.blocks.keys() {
        let Terminator::Branch { cond, edges } = &func.blocks[block].term else {
            continue;
        };
        let [yes, no] = edges.each_ref().map(|edge| arm(func, &cfg, edge));
        let mut differing = yes.1.args.iter().zip(&no.1.args).filter(|(a, b)| a != b);
        // Engines branch to select a float. Round a loop, a select would lengthen every turn.
        if yes.1.block != no.1.block
            || yes.1.block <= block
            || differing.clone().count() > MAX_SELECTS
            || differing.any(|(&a, _)| matches!(func.values[a], Type::F32 | Type::F64))
        {
            continue;
        }
        let (cond, insts, mut edge, others) = (
            *cond,
            [yes.0, no.0].concat(),
            yes.1.clone(),
            no.1.args.clone(),
        );
        func.blocks[block].insts.extend(insts);
        for (arg, other) in edge
            .args
            .iter_mut()
            .zip(others)
            .filter(|(arg, other)| **arg != *other)
        {
            *arg = func.append(block, Op::Select, &[cond, *arg, other], func.values[other]);
        }
        func.blocks[block].term = Terminator::Jump(edge);
        changed = true;
    }
    if changed {
        drop_unreachable(func);
    }
    changed
}

/// The cheap instructions that follow an edge, and the edge after those.
fn arm<'f>(func: &'f Function, cfg: &Cfg, edge: &'f Edge) -> (&'f [Inst], &'f Edge) {
    let data = &func.blocks[edge.block];
    let is_cheap = |inst: &Inst| {
        inst.constant().is_some()
            || matches!(inst.op, Op::Scalar(op) if Int::of(op).is_some() && !op.can_trap())
    };
    let is_own = cfg.preds(edge.block).len() == 1 && data.params.is_empty() && !data.cold;
    match &data.term {
        Terminator::Jump(next)
            if is_own && data.size() <= MAX_SPECULATED && data.insts.iter().all(is_cheap) =>
        {
            (&data.insts, next)
        }
        _ => (&[], edge),
    }
}
