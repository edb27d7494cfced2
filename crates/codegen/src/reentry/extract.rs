//! Moves a loop to a new function, and leaves a call in its place.
//!
//! The function takes the header's parameters and the loop's inputs. It returns the outputs, the
//! arguments of each exit, and the number of the exit that it took if there are several.

use super::region::Region;
use cranelift_entity::{EntityRef, SecondaryMap};
use kumiki_ir::{
    Block, BlockData, Callee, Const, Edge, Func, Function, Inst, Op, ScalarOp, Terminator, Type,
    Value, Values,
};

/// The turns between calls, for a loop without and with loops inside.
const TURNS: [i32; 2] = [4096, 8];

/// What the loop's values and blocks are in the new function. Other entries are stale.
pub(super) struct Extractor {
    values: SecondaryMap<Value, Value>,
    blocks: SecondaryMap<Block, Block>,
}

impl Extractor {
    pub fn new() -> Extractor {
        Extractor {
            values: SecondaryMap::with_default(Value::new(0)),
            blocks: SecondaryMap::with_default(Block::new(0)),
        }
    }

    /// Takes the loop out of `func`, and returns it as the function that `moved` is to name.
    pub fn run(&mut self, func: &mut Function, region: &Region, moved: Func) -> Function {
        let header = region.blocks[0];
        let params = values_like_params(func, header);
        let args: Values = params.iter().chain(&region.inputs).copied().collect();
        let (results, term) = after_call(func, region);
        let name = format!("{}.loop", func.name);
        let mut new = Function {
            loc: func.loc,
            ..Function::new(name, &types(func, &args), &types(func, &results))
        };
        // Code after the loop may use its constants, which are not among the outputs.
        let inside = region.blocks.iter().flat_map(|&b| &func.blocks[b].insts);
        let constants = inside.filter(|inst| inst.constant().is_some());
        let call = Inst::new(Op::Call(Callee::Direct(moved)), &args, &results);
        let insts = constants.cloned().chain([call]).collect();

        self.declare(&mut new, func, region);
        self.add_exits(&mut new, func, region);
        let latch = new.add_block(&types(func, &params));
        let new_header = std::mem::replace(&mut self.blocks[header], latch);
        for &block in &region.blocks {
            let place = if block == header {
                new_header
            } else {
                self.blocks[block]
            };
            new.blocks[place] = self.rename(std::mem::take(&mut func.blocks[block]));
        }
        let turns = TURNS[usize::from(region.has_loops)];
        count_turns(&mut new, moved, new_header, latch, turns);
        func.blocks[header] = BlockData {
            params,
            insts,
            term,
            ..BlockData::default()
        };
        new
    }

    /// Gives `new` its entry, and a counterpart of each block and value that the loop has or reads.
    fn declare(&mut self, new: &mut Function, func: &Function, region: &Region) {
        new.blocks
            .reserve(region.blocks.len() + region.exits.len() + 3);
        new.add_block(&new.sig.params.clone());
        let params = new.parameters().iter().rev();
        for (&input, &param) in region.inputs.iter().rev().zip(params) {
            self.values[input] = param;
        }
        for &(value, known) in &region.constants {
            self.values[value] = constant(new, known, func.values[value]);
        }
        for &block in &region.blocks {
            self.blocks[block] = new.add_block(&[]);
            func.blocks[block]
                .for_each_def(|value| self.values[value] = new.values.push(func.values[value]));
        }
    }

    /// Gives each exit a block that returns. The results that only other exits define are zero.
    fn add_exits(&mut self, new: &mut Function, func: &Function, region: &Region) {
        let result_types = new.sig.results.clone();
        let mut position = region.outputs.len();
        for (number, (&exit, live)) in (0..).zip(&region.exits) {
            let stub = new.add_block(&types(func, &func.blocks[exit].params));
            let zeros = result_types.iter().map(|&ty| constant(new, ty.zero(), ty));
            let mut results: Values = zeros.collect();
            for (output, result) in region.outputs.iter().zip(&mut results) {
                if live.contains(output) {
                    *result = self.values[*output];
                }
            }
            let args = &new.blocks[stub].params;
            results[position..][..args.len()].copy_from_slice(args);
            position += args.len();
            if let Some(last) = results.last_mut().filter(|_| region.exits.len() > 1) {
                *last = constant(new, Const::I32(number), Type::I32);
            }
            (new.blocks[stub].term, new.blocks[stub].cold) = (Terminator::Return(results), true);
            self.blocks[exit] = stub;
        }
    }

    fn rename(&self, mut data: BlockData) -> BlockData {
        data.map_uses(|value| self.values[value]);
        let results = data.insts.iter_mut().flat_map(|inst| &mut inst.results);
        for value in results.chain(&mut data.params) {
            *value = self.values[*value];
        }
        for edge in data.term.edges_mut() {
            edge.block = self.blocks[edge.block];
        }
        data
    }
}

/// The results of the call, and the terminator that passes them on to the exits.
fn after_call(func: &mut Function, region: &Region) -> (Values, Terminator) {
    let mut results: Values = region.outputs.iter().copied().collect();
    let mut edges = Vec::new();
    for &block in region.exits.keys() {
        let args = values_like_params(func, block);
        results.extend(&args);
        edges.push(Edge { block, args });
    }
    let term = match edges.len() {
        0 => Terminator::Unreachable,
        1 => Terminator::Jump(edges.remove(0)),
        count => {
            let (value, keys) = (func.values.push(Type::I32), (0..count as i32 - 1).collect());
            results.push(value);
            Terminator::Switch { value, keys, edges }
        }
    };
    (results, term)
}

/// Ends the entry and the latch, which every turn passes, so that each `turns`th one is a call.
fn count_turns(new: &mut Function, moved: Func, header: Block, latch: Block, turns: i32) {
    let (params, next) = (new.parameters().to_vec(), new.blocks[latch].params.clone());
    let (starts, inputs) = params.split_at(next.len());
    let [turns, one] = [turns, 1].map(|n| constant(new, Const::I32(n), Type::I32));
    let left = new.values.push(Type::I32);
    new.blocks[header].params.push(left);
    let turn = |args: &[Value], left| Edge {
        block: header,
        args: args.iter().copied().chain([left]).collect(),
    };
    let entry = new.entry();
    new.blocks[entry].term = Terminator::Jump(turn(starts, turns));
    let less = new.append(latch, Op::Scalar(ScalarOp::I32Sub), &[left, one], Type::I32);
    let again = new.blocks.push(BlockData {
        term: Terminator::TailCall {
            callee: Callee::Direct(moved),
            args: next.iter().chain(inputs).copied().collect(),
        },
        cold: true,
        ..BlockData::default()
    });
    new.blocks[latch].term = Terminator::Branch {
        cond: less,
        edges: [turn(&next, less), again.into()],
    };
}

fn constant(func: &mut Function, constant: Const, ty: Type) -> Value {
    func.append(func.entry(), Op::Const(constant), &[], ty)
}

fn types(func: &Function, values: &[Value]) -> Vec<Type> {
    values.iter().map(|&value| func.values[value]).collect()
}

/// New values, with the types of a block's parameters.
fn values_like_params(func: &mut Function, block: Block) -> Values {
    let params = func.blocks[block].params.iter();
    params.map(|&p| func.values.push(func.values[p])).collect()
}
