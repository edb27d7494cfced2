//! Leaves no unreachable block, no empty block that an edge could skip, no parameter that always
//! gets one value, and no jump to a block with one predecessor.

use crate::analysis::{Cfg, Predecessor};
use crate::rewrite::{Context, Definitions, retain_parameters};
use crate::ssa::Aliases;
use crate::{
    Block, BlockData, Const, Edge, Function, Inst, Op, ScalarOp, Terminator, Type, Value, Values,
};
use cranelift_entity::EntityRef;
use cranelift_entity::packed_option::PackedOption;

/// Each round is linear. Further ones find something only in contrived code.
const ROUNDS: usize = 4;

pub(super) fn run(cx: &Context, func: &mut Function) -> bool {
    let mut changed = false;
    for _ in 0..ROUNDS {
        let defs = Definitions::new(func);
        let (mut progress, mut shared) = (false, None);
        for block in func.blocks.keys().rev() {
            progress |= skip_empty_blocks(func, block, &mut shared);
            progress |= simplify_terminator(cx, func, &defs, block);
            progress |= simplify_calls(cx, func, block);
        }
        if func.blocks.len() == 1 {
            return changed | progress;
        }
        let cfg = Cfg::new(func);
        let mut aliases = Aliases::default();
        for (_, data) in func
            .blocks
            .iter_mut()
            .filter(|(block, _)| !cfg.is_reachable(*block))
        {
            *data = BlockData::default();
        }
        progress |= remove_constant_parameters(func, &cfg, &mut aliases);
        let order = merge_chains(func, &cfg);
        progress |= order.len() < func.blocks.len();
        func.reorder_blocks(&order);
        aliases.apply(func);
        changed |= progress;
        if !progress {
            break;
        }
    }
    changed
}

/// For each block parameter, whether a block other than its own uses it.
fn shared_values(func: &Function) -> Vec<bool> {
    let mut shared = vec![false; func.values.len()];
    let mut last_seen = vec![PackedOption::default(); func.values.len()];
    for (block, data) in &func.blocks {
        let mut mention = |value: Value| {
            let before = std::mem::replace(&mut last_seen[value.index()], block.into());
            shared[value.index()] |= before.is_some() && before != block.into();
        };
        data.params.iter().copied().for_each(&mut mention);
        data.for_each_use(mention);
    }
    shared
}

/// `values` as seen from the start of `edge`, unless they use a parameter that a call supplies.
fn substitute(func: &Function, edge: &Edge, values: &[Value]) -> Option<Values> {
    let params = &func.blocks[edge.block].params;
    values
        .iter()
        .map(|&value| {
            params
                .iter()
                .position(|&p| p == value)
                .map_or(Some(value), |i| edge.argument(func, i))
        })
        .collect()
}

fn skip_empty_blocks(func: &mut Function, block: Block, shared: &mut Option<Vec<bool>>) -> bool {
    /// Substitution is quadratic in the number of parameters.
    const MAX_PARAMS: usize = 64;
    let mut changed = false;
    for index in 0..func.blocks[block].term.edges().len() as u32 {
        let pred = Predecessor { block, index };
        let edge = pred.edge(func);
        let target = &func.blocks[edge.block];
        if !target.insts.is_empty() || target.params.len() > MAX_PARAMS {
            continue;
        }
        let is_local =
            |param: &Value| !shared.get_or_insert_with(|| shared_values(func))[param.index()];
        match (&target.term, &func.blocks[block].term) {
            (Terminator::Jump(next), _)
                if next.block != edge.block && target.params.iter().all(is_local) =>
            {
                if let Some(args) = next
                    .args
                    .strip_prefix(edge.supplied(func))
                    .and_then(|rest| substitute(func, edge, rest))
                {
                    *pred.edge_mut(func) = Edge {
                        block: next.block,
                        args,
                    };
                    changed = true;
                }
            }
            (Terminator::Return(results), Terminator::Jump(_)) => {
                func.blocks[block].term =
                    Terminator::Return(substitute(func, edge, results).unwrap_or_default());
                changed = true;
            }
            _ => {}
        }
    }
    changed
}

fn is_dead_end(func: &Function, edge: &Edge) -> bool {
    let target = &func.blocks[edge.block];
    target.insts.is_empty() && target.term == Terminator::Unreachable
}

fn simplify_terminator(
    cx: &Context,
    func: &mut Function,
    defs: &Definitions,
    block: Block,
) -> bool {
    let term = &func.blocks[block].term;
    let Some(tested) = term.tested() else {
        return false;
    };
    let edges = term.edges();
    let mut possible = (0..edges.len()).filter(|&i| !is_dead_end(func, &edges[i]));
    let first = possible.next().unwrap_or(0);
    let known = defs
        .key(cx.module, func, tested)
        .and_then(|key| term.decide(key));
    if let Some(index) =
        known.or_else(|| possible.all(|i| edges[i] == edges[first]).then_some(first))
    {
        func.blocks[block].term.take_edge(index);
        return true;
    }
    let Terminator::Switch { keys, .. } = term else {
        return false;
    };
    // Other passes learn more from a comparison than from a switch.
    if let (&[key], [yes, no], None) = (&keys[..], edges, func.heap_type(tested)) {
        let edges = [yes.clone(), no.clone()];
        let key = func.append(block, Op::Const(Const::I32(key)), &[], Type::I32);
        let cond = func.append(
            block,
            Op::Scalar(ScalarOp::I32Eq),
            &[tested, key],
            Type::I32,
        );
        func.blocks[block].term = Terminator::Branch { cond, edges };
        return true;
    }
    let last = keys.len();
    let covered = func
        .heap_type(tested)
        .is_some_and(|ty| cx.module.case_count(ty) == last);
    let default = match covered || is_dead_end(func, &edges[last]) {
        true => (0..last)
            .rfind(|&i| !is_dead_end(func, &edges[i]))
            .unwrap_or(last),
        false => last,
    };
    let keep = |&i: &usize| edges[i] != edges[default] && !is_dead_end(func, &edges[i]);
    if (0..last).all(|i| keep(&i)) {
        return false;
    }
    let (keys, mut kept): (Vec<_>, Vec<_>) = (0..last)
        .filter(keep)
        .map(|i| (keys[i], edges[i].clone()))
        .unzip();
    kept.push(edges[default].clone());
    func.blocks[block].term = Terminator::Switch {
        value: tested,
        keys,
        edges: kept,
    };
    true
}

/// Uses what is known of how callees end, and makes a call whose results are returned a tail call.
fn simplify_calls(cx: &Context, func: &mut Function, block: Block) -> bool {
    let data = &func.blocks[block];
    let ends = |inst: &Inst| matches!(inst.op, Op::Call(callee) if !cx.call(func, callee, &inst.args).returns);
    if let Some(index) = data.insts.iter().position(ends) {
        let data = &mut func.blocks[block];
        let changed = index + 1 < data.insts.len() || data.term != Terminator::Unreachable;
        data.insts.truncate(index + 1);
        data.term = Terminator::Unreachable;
        return changed;
    }
    match (&data.term, data.insts.last()) {
        (
            Terminator::Invoke {
                callee,
                args,
                edges: [to, catch],
            },
            _,
        ) => {
            let effect = cx.call(func, *callee, args);
            let handler = &func.blocks[catch.block];
            let passes_on =
                handler.insts.is_empty() && handler.term == Terminator::Raise(handler.params[0]);
            if effect.raises && !passes_on {
                if effect.returns || is_dead_end(func, to) {
                    return false;
                }
                let dead_end = crate::rewrite::split_edge(func, Predecessor { block, index: 0 });
                func.blocks[dead_end].term = Terminator::Unreachable;
                return true;
            }
            let (mut call, mut edge) = (Inst::new(Op::Call(*callee), args, &[]), to.clone());
            let supplied = func.blocks[edge.block].params.len() - edge.args.len();
            call.results = func.blocks[edge.block].params[..supplied]
                .iter()
                .map(|&p| func.values.push(func.values[p]))
                .collect();
            edge.args.insert_from_slice_copy(0, &call.results);
            let data = &mut func.blocks[block];
            data.insts.push(Inst {
                loc: data.term_loc,
                ..call
            });
            data.term = Terminator::Jump(edge);
            true
        }
        (
            Terminator::Return(returned),
            Some(Inst {
                op: Op::Call(callee),
                args,
                results,
                loc,
            }),
        ) if returned == results => {
            let tail = (
                Terminator::TailCall {
                    callee: *callee,
                    args: args.clone(),
                },
                *loc,
            );
            let data = &mut func.blocks[block];
            data.insts.pop();
            (data.term, data.term_loc) = tail;
            true
        }
        _ => false,
    }
}

/// Replaces each parameter whose arguments are all one value, or the parameter itself.
fn remove_constant_parameters(func: &mut Function, cfg: &Cfg, aliases: &mut Aliases) -> bool {
    let mut removed = Vec::new();
    // Forwards for chains of joins, backwards for nests of loops.
    let has_params = |block: &&Block| !func.blocks[**block].params.is_empty();
    let joins: Vec<_> = cfg.rpo()[1..].iter().filter(has_params).collect();
    for &&block in joins.iter().chain(joins.iter().rev()) {
        for (index, &param) in func.blocks[block].params.iter().enumerate() {
            if aliases.resolve(param) != param {
                continue;
            }
            let args = cfg.preds(block).iter().map(|pred| {
                pred.edge(func)
                    .argument(func, index)
                    .map(|arg| aliases.resolve(arg))
            });
            let mut others = args.filter(|&arg| arg != Some(param));
            if let Some(Some(only)) = others.next()
                && others.all(|arg| arg == Some(only))
            {
                aliases.set(param, only);
                removed.resize(func.values.len(), false);
                removed[param.index()] = true;
            }
        }
    }
    if !removed.is_empty() {
        retain_parameters(func, |param| !removed[param.index()]);
    }
    !removed.is_empty()
}

/// Appends to each block the blocks that only it jumps to, and returns those that remain.
fn merge_chains(func: &mut Function, cfg: &Cfg) -> Vec<Block> {
    let mut order = cfg.rpo().to_vec();
    let mut merged = vec![false; func.blocks.len()];
    order.retain(|&block| {
        while let Terminator::Jump(edge) = &func.blocks[block].term
            && cfg.preds(edge.block).len() == 1
        {
            let next = edge.block;
            merged[next.index()] = true;
            let mut tail = std::mem::take(&mut func.blocks[next]);
            let data = &mut func.blocks[block];
            data.insts.append(&mut tail.insts);
            (data.term, data.term_loc) = (tail.term, tail.term_loc);
            data.cold |= tail.cold && block.index() != 0;
        }
        !merged[block.index()]
    });
    order
}
