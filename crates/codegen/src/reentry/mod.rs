//! Lets long-running loops reach an engine's optimised code.
//!
//! V8 starts every function in baseline code, and switches to optimised code only at a call. So a
//! loop that few others surround, and which may therefore be entered just once, moves to a
//! function of its own that calls itself now and then in place of the next turn.

mod extract;
mod region;

use crate::program::Funcs;
use cranelift_entity::{EntitySet, SecondaryMap};
use extract::Extractor;
use kumiki_ir::analysis::{CallGraph, Cfg, Dominators, Loops};
use kumiki_ir::{Callee, Func, Module};
use region::Region;
use std::borrow::Cow;

/// A loop moves if fewer loops than this surround it, those of its callers included. One more may
/// surround a loop that has loops inside, since a call then costs it little.
const SURROUNDING: u32 = 2;

/// The loops that are to leave one function.
struct Plan {
    func: Func,
    /// How many loops surround each of them.
    outside: u32,
    regions: Vec<Region>,
}

/// The module's functions, followed by the loops that have left them.
pub(crate) fn run(module: &Module) -> Funcs<'_> {
    let mut funcs: Funcs<'_> = module.funcs.values().map(Cow::Borrowed).collect();
    let mut plans = outermost_loops(module);
    let mut extractor = Extractor::new();
    while let Some(plan) = plans.pop() {
        for region in &plan.regions {
            let moved = funcs.next_key();
            let new = extractor.run(funcs[plan.func].to_mut(), region, moved);
            if region.has_loops && plan.outside < SURROUNDING {
                let (cfg, outside) = (Cfg::new(&new), plan.outside + 1);
                let loops = Loops::new(&cfg, &Dominators::new(&cfg));
                plans.push(Plan {
                    func: moved,
                    outside,
                    regions: region::find(&new, &cfg, &loops, 2, outside),
                });
            }
            funcs.push(Cow::Owned(new));
        }
    }
    funcs
}

/// Counts the loops around each function, callers first, and plans for those that have few.
fn outermost_loops(module: &Module) -> Vec<Plan> {
    let calls = CallGraph::new(module);
    let mut around: SecondaryMap<Func, u32> = SecondaryMap::new();
    let mut exported = EntitySet::new();
    for export in &module.exports {
        exported.insert(export.func);
        // A host that calls an export often is a loop around it.
        if export.name != crate::START_EXPORT {
            around[export.func] = SURROUNDING;
        }
    }
    let mut plans = Vec::new();
    for &id in calls.components().iter().rev().flatten() {
        let (func, outside) = (&module.funcs[id], around[id]);
        if outside > SURROUNDING
            || calls.is_recursive(id)
            || func.import.is_some()
            || calls.has_unknown_callers(id) && !exported.contains(id)
        {
            for &callee in calls.callees(id) {
                around[callee] = SURROUNDING + 1;
            }
            continue;
        }
        let cfg = Cfg::new(func);
        let heads = cfg.rpo().iter().filter(|&&block| cfg.is_cycle_head(block));
        let heads = heads.count();
        if heads <= usize::from(outside >= SURROUNDING) && calls.callees(id).is_empty() {
            continue;
        }
        let loops = (heads > 0).then(|| Loops::new(&cfg, &Dominators::new(&cfg)));
        for &block in cfg.rpo() {
            let depth = loops.as_ref().map_or(0, |loops| loops.depth(block));
            func.blocks[block].for_each_call(|callee, _| {
                if let Callee::Direct(callee) = callee {
                    around[callee] = around[callee].max(outside + depth);
                }
            });
        }
        if let Some(loops) = loops
            && (loops.iter()).any(|inner| outside < SURROUNDING || loops.parent(inner).is_some())
        {
            plans.push(Plan {
                func: id,
                outside,
                regions: region::find(func, &cfg, &loops, 1, outside),
            });
        }
    }
    plans
}
