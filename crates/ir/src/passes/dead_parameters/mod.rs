//! Removes the parameters, results, fields and globals on which no effect depends, across the whole
//! module, with the instructions that only feed them.

mod needs;
mod sweep;

use crate::Module;
use crate::rewrite::{Context, Transfers};

pub(super) fn run(module: &mut Module) {
    let transfers = Transfers::new(module);
    let live = needs::live_slots(&Context::new(module, &transfers.calls), &transfers);
    sweep::remove(module, transfers.slots, live);
}
