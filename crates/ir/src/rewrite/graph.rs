//! Edits to a function's control-flow graph.
//!
//! An edge's arguments belong to the *last* parameters of its target: an `Invoke` supplies the first.

use crate::analysis::Predecessor;
use crate::{Block, BlockData, Edge, Function, Module, Terminator, Type, Value};
use cranelift_entity::{EntityRef, PrimaryMap};

/// Removes the blocks that the entry does not reach, and puts the rest in reverse postorder.
pub(crate) fn drop_unreachable(func: &mut Function) {
    if func.blocks.len() > 1 {
        func.reorder_blocks(&func.reverse_postorder());
    }
}

/// Numbers values in order of definition, leaving no gaps.
pub(crate) fn renumber_values(func: &mut Function) {
    let mut numbers = vec![Value::new(0); func.values.len()];
    let mut values = PrimaryMap::with_capacity(func.values.len());
    for block in func.blocks.values_mut() {
        for value in super::definitions(block) {
            let number = values.push(func.values[*value]);
            numbers[value.index()] = number;
            *value = number;
        }
    }
    func.blocks
        .values_mut()
        .for_each(|block| block.map_uses(|value| numbers[value.index()]));
    func.values = values;
}

impl Edge {
    /// Each parameter to which the edge gives an argument, with the argument.
    pub(crate) fn bindings<'a>(
        &'a self,
        func: &'a Function,
    ) -> impl Iterator<Item = (Value, Value)> + 'a {
        let params = &func.blocks[self.block].params;
        params[params.len() - self.args.len()..]
            .iter()
            .copied()
            .zip(self.args.iter().copied())
    }

    /// The parameters that an `Invoke` supplies.
    pub(crate) fn supplied<'a>(&self, func: &'a Function) -> &'a [Value] {
        let params = &func.blocks[self.block].params;
        &params[..params.len() - self.args.len()]
    }

    /// The argument for the parameter at `index`, unless a call supplies it.
    pub(crate) fn argument(&self, func: &Function, index: usize) -> Option<Value> {
        let leading = func.blocks[self.block].params.len() - self.args.len();
        self.args.get(index.checked_sub(leading)?).copied()
    }
}

impl Terminator {
    /// The index of the edge that a branch or switch takes when its operand has this key.
    pub(crate) fn decide(&self, key: i32) -> Option<usize> {
        match self {
            Self::Branch { .. } => Some((key == 0).into()),
            // Keys usually count up from zero.
            Self::Switch { keys, .. } if keys.get(key as usize) == Some(&key) => Some(key as usize),
            Self::Switch { keys, .. } => {
                Some(keys.iter().position(|&k| k == key).unwrap_or(keys.len()))
            }
            _ => None,
        }
    }

    /// The operand of a branch or a switch.
    pub(crate) fn tested(&self) -> Option<Value> {
        match self {
            Self::Branch { cond: value, .. } | Self::Switch { value, .. } => Some(*value),
            _ => None,
        }
    }

    /// Becomes a jump along one of its edges.
    pub(crate) fn take_edge(&mut self, index: usize) {
        *self = Self::Jump(self.edges()[index].clone());
    }
}

impl Predecessor {
    /// The integer or the case that a switch must have seen to take this edge.
    pub(crate) fn key(self, module: &Module, func: &Function) -> Option<i32> {
        let Terminator::Switch { value, keys, .. } = &func.blocks[self.block].term else {
            return None;
        };
        keys.get(self.index as usize).copied().or_else(|| {
            let cases = module.case_count(func.heap_type(*value)?) as i64;
            let missing =
                || cases * (cases - 1) / 2 - keys.iter().map(|&key| i64::from(key)).sum::<i64>();
            (keys.len() as i64 + 1 == cases).then(|| missing() as i32)
        })
    }
}

/// Puts a new block on an edge. It has a parameter for each value that an `Invoke` supplies.
pub(crate) fn split_edge(func: &mut Function, pred: Predecessor) -> Block {
    let mut edge = pred.edge(func).clone();
    let target = &func.blocks[edge.block];
    let leading: Vec<Type> = edge
        .supplied(func)
        .iter()
        .map(|&p| func.values[p])
        .collect();
    let cold = target.cold || func.blocks[pred.block].cold;
    let block = func.add_block(&leading);
    let data = &mut func.blocks[block];
    edge.args.insert_from_slice_copy(0, &data.params);
    (data.term, data.cold) = (Terminator::Jump(edge), cold);
    *pred.edge_mut(func) = block.into();
    block
}

/// Gives each `Invoke` a block of its own to return to, whose parameters are
/// exactly the call's results.
pub(super) fn isolate_returns(func: &mut Function) {
    for block in func.blocks.keys() {
        if matches!(func.blocks[block].term, Terminator::Invoke { .. }) {
            split_edge(func, Predecessor { block, index: 0 });
        }
    }
}

/// Moves the entry's contents to a new block, to which the entry jumps and edges may lead.
pub(crate) fn split_entry(func: &mut Function) -> Block {
    let entry = func.entry();
    let old = std::mem::take(&mut func.blocks[entry]);
    let params: crate::Values = func
        .sig
        .params
        .iter()
        .map(|&ty| func.values.push(ty))
        .collect();
    let block = func.blocks.push(old);
    func.blocks[entry] = BlockData {
        term: Terminator::Jump(Edge::new(block, &params)),
        params,
        ..BlockData::default()
    };
    block
}

/// Removes the parameters and results that `keep` rejects from a list that parallels them.
pub(crate) fn retain_parallel<T, List>(list: &mut List, keep: impl Fn(usize) -> bool)
where
    List: Default + AsRef<[T]> + IntoIterator<Item = T> + FromIterator<T>,
{
    if !(0..list.as_ref().len()).all(&keep) {
        *list = std::mem::take(list)
            .into_iter()
            .enumerate()
            .filter(|entry| keep(entry.0))
            .map(|entry| entry.1)
            .collect();
    }
}

/// Removes the block parameters that `keep` rejects, with their arguments. The entry's stay, and
/// `keep` must accept those that an `Invoke` supplies.
pub(crate) fn retain_parameters(func: &mut Function, keep: impl Fn(Value) -> bool) {
    for block in func.blocks.keys() {
        for index in 0..func.blocks[block].term.edges().len() as u32 {
            let pred = Predecessor { block, index };
            let edge = pred.edge(func);
            if !edge.args.is_empty() && edge.bindings(func).any(|(param, _)| !keep(param)) {
                let args = edge
                    .bindings(func)
                    .filter(|b| keep(b.0))
                    .map(|b| b.1)
                    .collect();
                pred.edge_mut(func).args = args;
            }
        }
    }
    func.blocks
        .values_mut()
        .skip(1)
        .for_each(|block| block.params.retain(|param| keep(*param)));
}

/// Moves the instructions from `index` on, and the terminator, to a new block.
pub(crate) fn split_block(func: &mut Function, block: Block, index: usize) -> Block {
    let data = &mut func.blocks[block];
    let rest = BlockData {
        params: Default::default(),
        insts: data.insts.split_off(index),
        term: std::mem::take(&mut data.term),
        term_loc: data.term_loc,
        cold: data.cold,
    };
    func.blocks.push(rest)
}

/// Makes a block's tail call, if it has one, a call and a return.
pub(crate) fn lower_tail_call(func: &mut Function, block: Block, types: &[Type]) {
    let data = &mut func.blocks[block];
    let Terminator::TailCall { callee, args } = &data.term else {
        return;
    };
    let results: crate::Values = types.iter().map(|&ty| func.values.push(ty)).collect();
    data.insts.push(crate::Inst {
        loc: data.term_loc,
        ..crate::Inst::new(crate::Op::Call(*callee), args, &results)
    });
    data.term = Terminator::Return(results);
}
