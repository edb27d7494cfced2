//! Removes the instructions and block parameters on which no effect and no terminator depends.

use crate::analysis::groups::Groups;
use crate::rewrite::{Context, Definitions, retain_parameters};
use crate::{Function, Value};
use cranelift_entity::EntityRef;
use std::cell::LazyCell;

pub(super) fn run(cx: &Context, func: &mut Function) -> bool {
    let Some(live) = live_values(cx, func) else {
        return false;
    };
    retain_parameters(func, |param| live[param.index()]);
    for block in func.blocks.keys() {
        let mut insts = std::mem::take(&mut func.blocks[block].insts);
        insts.retain(|inst| match inst.results.is_empty() {
            true => cx.is_needed(func, inst, |_| None),
            false => inst.results.iter().any(|result| live[result.index()]),
        });
        func.blocks[block].insts = insts;
    }
    true
}

/// Whether each value is live, or `None` if there is nothing to remove.
fn live_values(cx: &Context, func: &Function) -> Option<Vec<bool>> {
    let defs = LazyCell::new(|| Definitions::new(func));
    let mut roots = func.parameters().to_vec();
    // If the first is needed, so is the second.
    let mut needs = Vec::<(Value, Value)>::with_capacity(2 * func.values.len());
    let mut removable = Vec::with_capacity(func.values.len());
    let mut idle_call = false;
    for data in func.blocks.values() {
        data.params.iter().for_each(|&param| removable.push(param));
        for inst in &data.insts {
            let is_needed = cx.is_needed(func, inst, |value| defs.constant(func, value));
            match &inst.results[..] {
                [] if is_needed => roots.extend_from_slice(&inst.args),
                [] => idle_call = true,
                &[first, ref others @ ..] => {
                    if is_needed {
                        &mut roots
                    } else {
                        &mut removable
                    }
                    .push(first);
                    inst.args.iter().for_each(|&arg| needs.push((first, arg)));
                    others.iter().for_each(|&other| needs.push((other, first)));
                }
            }
        }
        data.term
            .operands()
            .iter()
            .for_each(|&value| roots.push(value));
        let is_invoke = data.term.callee().is_some();
        for edge in data.term.edges() {
            if is_invoke {
                roots.extend_from_slice(edge.supplied(func));
            }
            if !edge.args.is_empty() {
                needs.extend(edge.bindings(func));
            }
        }
    }
    let live = Groups::new(func.values.len(), &needs).reached(roots);
    (idle_call || removable.iter().any(|value| !live[value.index()])).then_some(live)
}
