//! Where each value is defined.

use crate::{Block, Const, Function, Inst, Module, Op, Value};
use cranelift_entity::EntityRef;

const PARAMETER: u32 = 1 << 31;

/// A block and an index for each value; valid while no instruction or parameter moves.
pub(crate) struct Definitions(Vec<(Block, u32)>);

impl Definitions {
    pub fn new(func: &Function) -> Self {
        let mut places = vec![(func.entry(), PARAMETER); func.values.len()];
        for (block, data) in &func.blocks {
            (0..)
                .zip(&data.params)
                .for_each(|(i, param)| places[param.index()] = (block, PARAMETER | i));
            for (i, inst) in (0..).zip(&data.insts) {
                inst.results
                    .iter()
                    .for_each(|result| places[result.index()] = (block, i));
            }
        }
        Self(places)
    }

    pub fn block(&self, value: Value) -> Block {
        self.0[value.index()].0
    }

    /// The value's index among its block's parameters.
    pub fn parameter(&self, value: Value) -> Option<usize> {
        self.0[value.index()]
            .1
            .checked_sub(PARAMETER)
            .map(|index| index as usize)
    }

    pub fn inst<'f>(&self, func: &'f Function, value: Value) -> Option<&'f Inst> {
        let &(block, index) = self.0.get(value.index())?;
        func.blocks[block].insts.get(index as usize)
    }

    pub fn constant(&self, func: &Function, value: Value) -> Option<Const> {
        self.inst(func, value)?.constant()
    }

    /// What a branch or a switch would see in `value`, if its definition tells.
    pub fn key(&self, module: &Module, func: &Function, value: Value) -> Option<i32> {
        match self.inst(func, value)?.op {
            Op::Const(constant) => module.key(constant),
            Op::New { case, .. } => Some(case as i32),
            _ => None,
        }
    }
}
