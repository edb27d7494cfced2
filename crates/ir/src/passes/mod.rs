//! Optimisation passes.
//!
//! A pass is any function that takes a `&mut Module`. These assume a module that passes
//! [`verify`](crate::verify()), leave one, and may run in any order. A [`Registry`] knows them by
//! name, with `-` for `_`.

mod contify;
mod dead_code;
mod dead_functions;
mod dead_parameters;
mod flatten;
mod hoist_invariants;
mod inline;
mod mark_cold;
mod merge_blocks;
mod merge_functions;
mod number_values;
mod peel_loops;
mod pipeline;
mod promote;
mod propagate_constants;
mod ranges;
mod registry;
mod rotate_loops;
mod scalar_replacement;
mod select;
mod simplify_cfg;
mod sink;
mod split_singletons;
mod tail_allocation;
mod tail_recursion;
mod thread_jumps;

pub use registry::{PassError, Registry, snapshot};

use crate::Module;
use crate::rewrite::{each_body, each_function};

macro_rules! passes {
    ($(#[doc = $summary:literal] $(#[doc = $more:literal])* $name:ident = $run:expr;)*) => {
        $(
            #[doc = $summary]
            $(#[doc = $more])*
            pub fn $name(module: &mut Module) {
                let run: fn(&mut Module) = $run;
                run(module)
            }
        )*

        const BUILT_IN: &[(&str, &str, fn(&mut Module))] = &[$((stringify!($name), $summary, $name)),*];
    };
}

passes! {
    /// Runs all the passes, in the order that gives the fastest code.
    optimize = pipeline::run;
    /// Removes unreachable and empty blocks, and joins chains of blocks.
    simplify_cfg = |module| each_function(module, simplify_cfg::run);
    /// Folds constants, reuses equal results, and forwards stores to loads.
    number_values = |module| each_function(module, number_values::run);
    /// Removes unused instructions and block parameters.
    dead_code = |module| each_function(module, dead_code::run);
    /// Removes unused parameters, results, fields and globals across the module.
    dead_parameters = dead_parameters::run;
    /// Removes the functions, globals, objects and types that no export reaches.
    dead_functions = dead_functions::run;
    /// Follows constants through branches, calls, globals and fields, and makes constant data.
    propagate_constants = propagate_constants::run;
    /// Inlines small functions, and those that have one caller.
    inline = |module| inline::run(module, inline::Round::Final, |_, _| {});
    /// Inlines a recursive function, or its base case, into itself.
    inline_recursion = |module| each_function(module, |cx, func| inline::recursion::run(cx, func, 4));
    /// Moves functions that are only tail-called into the function from which they return.
    contify = contify::run;
    /// Turns a function's tail calls to itself into a loop.
    tail_recursion = |module| each_function(module, tail_recursion::run);
    /// Turns recursion whose result goes straight into a new object into a loop.
    tail_allocation = tail_allocation::run;
    /// Skips a test on the edges where its answer is known.
    thread_jumps = |module| each_function(module, thread_jumps::run);
    /// Turns the fields of objects that do not escape into values.
    scalar_replacement = |module| each_function(module, scalar_replacement::run);
    /// Passes and returns immutable objects as their fields.
    flatten = flatten::run;
    /// Turns the fields of a record type that has one object into globals.
    split_singletons = split_singletons::run;
    /// Decides bounds checks, overflow checks and other comparisons from ranges.
    ranges = |module| each_function(module, ranges::run);
    /// Moves loop-invariant code out of loops.
    hoist_invariants = |module| each_function(module, hoist_invariants::run);
    /// Keeps a global or a field that a loop updates in a value.
    promote = |module| each_function(module, promote::run);
    /// Marks the blocks that are sure to fail as cold.
    mark_cold = |module| each_body(module, mark_cold::run);
    /// Copies an inner loop's first round, so that guarded invariants run once.
    peel_loops = |module| each_function(module, peel_loops::run);
    /// Moves the test of an inner loop to its bottom.
    rotate_loops = |module| each_function(module, rotate_loops::run);
    /// Turns a branch that only chooses a value into a select.
    select = |module| each_body(module, select::run);
    /// Moves instructions into the branch that uses them.
    sink = |module| each_function(module, sink::run);
    /// Shares equal blocks that raise or trap.
    merge_blocks = |module| each_body(module, merge_blocks::run);
    /// Sends the calls of equal functions to one of them.
    merge_functions = merge_functions::run;
}
