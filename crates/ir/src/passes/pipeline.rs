//! The order in which `optimize` runs the passes.

use super::inline::Round;
use super::*;
use crate::Function;
use crate::rewrite::Context;

pub(super) fn run(module: &mut Module) {
    dead_functions(module);
    each_function(module, |cx, func| {
        mark_cold::run(func);
        tail_recursion::run(cx, func);
    });
    split_singletons(module);
    propagate(module);
    inline::run(module, Round::Early, simplify);
    dead_functions(module);
    split_singletons(module);
    flatten(module);
    propagate(module);
    contify(module);
    dead_functions(module);
    inline::run(module, Round::Final, simplify);
    dead_functions(module);
    flatten(module);
    propagate(module);
    each_function(module, |cx, func| {
        simplify(cx, func);
        remove_checks(cx, func);
    });
    tail_allocation(module);
    let generosity = inline::generosity(module);
    each_function(module, |cx, func| {
        if inline::recursion::run(cx, func, generosity) {
            simplify(cx, func);
            remove_checks(cx, func);
        }
        finish(cx, func);
    });
    merge_functions(module);
    dead_functions(module);
}

fn propagate(module: &mut Module) {
    propagate_constants(module);
    dead_functions(module);
    dead_parameters(module);
}

/// The passes that only make a function smaller, and that feed one another.
fn simplify(cx: &Context, func: &mut Function) {
    const ROUNDS: usize = 4;
    simplify_cfg::run(cx, func);
    for round in 1..=ROUNDS {
        number_values::run(cx, func);
        dead_code::run(cx, func);
        simplify_cfg::run(cx, func);
        if round == ROUNDS
            || !(tail_recursion::run(cx, func)
                | scalar_replacement::run(cx, func)
                | thread_jumps::run(cx, func))
        {
            break;
        }
        simplify_cfg::run(cx, func);
    }
}

fn remove_checks(cx: &Context, func: &mut Function) {
    // A check that goes may uncover the shape of a loop.
    for _ in 0..2 {
        if !ranges::run(cx, func) {
            break;
        }
        simplify(cx, func);
    }
}

fn finish(cx: &Context, func: &mut Function) {
    if func.may_loop() {
        if promote::run(cx, func) {
            simplify(cx, func);
            remove_checks(cx, func);
        }
        simplify_cfg::run(cx, func);
        rotate_loops::run(cx, func);
        promote::run(cx, func);
        hoist_invariants::run(cx, func);
        simplify(cx, func);
        if peel_loops::run(cx, func) {
            simplify(cx, func);
        }
    }
    if select::run(func) {
        simplify(cx, func);
    }
    mark_cold::run(func);
    sink::run(cx, func);
    merge_blocks::run(func);
}
