//! Sends the calls of equal functions to one of them.

use crate::analysis::CallGraph;
use crate::rewrite::{drop_unreachable, renumber_values};
use crate::{Callee, Func, Function, Module, Op};
use cranelift_entity::EntityRef;
use cranelift_entity::packed_option::ReservedValue;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

pub(super) fn run(module: &mut Module) {
    let calls = CallGraph::new(module);
    let mut targets: Vec<Func> = module.funcs.keys().collect();
    let mut firsts = FxHashMap::default();
    // While they are compared, functions call themselves by one name.
    let itself = Func::reserved_value();
    for &id in calls.components().iter().flatten() {
        let func = &mut module.funcs[id];
        drop_unreachable(func);
        renumber_values(func);
        redirect(func, |callee| {
            if callee == id {
                itself
            } else {
                targets[callee.index()]
            }
        });
        let hash =
            FxBuildHasher.hash_one((&func.sig, &func.import, func.blocks.values().as_slice()));
        let first = *firsts.entry(hash).or_insert(id);
        let (a, b) = (&module.funcs[first], &module.funcs[id]);
        if (&a.sig, &a.import, &a.blocks, &a.values) == (&b.sig, &b.import, &b.blocks, &b.values) {
            targets[id.index()] = first;
        }
    }
    for (id, func) in &mut module.funcs {
        redirect(func, |callee| {
            targets[if callee == itself { id } else { callee }.index()]
        });
    }
}

fn redirect(func: &mut Function, target: impl Fn(Func) -> Func) {
    for data in func.blocks.values_mut() {
        for inst in &mut data.insts {
            if let Op::Call(Callee::Direct(callee)) = &mut inst.op {
                *callee = target(*callee);
            }
        }
        if let Some((Callee::Direct(callee), _)) = data.term.call_mut() {
            *callee = target(*callee);
        }
    }
}
