//! Passes an immutable object as its fields, to blocks, to functions and back from them.
//!
//! Parameters and results between which objects flow form a class. A class is flattened if all that
//! enters it is new or constant, and all that is done with it is to read it. If it may hold several
//! cases, the case number travels too.

mod classes;
mod plan;
mod rewrite;

use crate::Module;
use crate::rewrite::Transfers;

pub(super) fn run(module: &mut Module) {
    let transfers = Transfers::new(module);
    let plan = classes::plan(module, &transfers);
    for id in module.funcs.keys().filter(|_| !plan.layouts.is_empty()) {
        if plan.affects(id, &module.funcs[id]) {
            module.funcs[id] = rewrite::function(module, &plan, id);
        }
    }
}
