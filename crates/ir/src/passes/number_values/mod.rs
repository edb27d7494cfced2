//! Value numbering in one walk down the dominator tree.
//!
//! It folds constants, applies identities, reuses earlier results, forwards stores and allocations
//! to loads, and decides the tests that dominating tests settle. Afterwards every constant is made
//! once, in the entry block.

mod algebra;
mod edges;
mod instructions;
mod table;

use crate::analysis::{Cfg, Dominators, Places};
use crate::rewrite::{Context, Pool, drop_unreachable};
use crate::{Block, BlockData, Callee, Const, Function, Op, ScalarOp, Terminator, Value, Values};
use algebra::Origin;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use table::Table;

#[derive(Clone, Copy, Default)]
struct Known {
    origin: Origin,
    /// The value that replaces this one everywhere.
    alias: PackedOption<Value>,
    /// A constant that it equals, from a block on.
    equal: Option<(Value, Block)>,
}

struct Walk<'a, 'm> {
    cx: &'a Context<'m>,
    func: &'a mut Function,
    cfg: &'a Cfg,
    doms: &'a Dominators,
    table: Table<'a>,
    pool: Pool,
    known: SecondaryMap<Value, Known>,
    fields: Vec<Value>,
    /// For each block walked, how many writes precede its end, and the one edge it takes if known.
    walked: Vec<Option<(usize, Option<u32>)>>,
    /// What each block writes, once asked.
    writes: SecondaryMap<Block, Option<Box<Places>>>,
    /// The branches whose condition was negated. Their edges stay as `cfg` has them until the end.
    negated: EntitySet<Block>,
    changed: bool,
}

pub(super) fn run(cx: &Context, func: &mut Function) -> bool {
    let cfg = Cfg::new(func);
    let doms = Dominators::new(&cfg);
    let mut walk = Walk {
        cx,
        cfg: &cfg,
        doms: &doms,
        table: Table::new(&doms, func.values.len()),
        pool: Pool::default(),
        known: SecondaryMap::with_capacity(func.values.len()),
        fields: Vec::new(),
        walked: vec![None; func.blocks.len()],
        writes: SecondaryMap::new(),
        negated: EntitySet::new(),
        changed: false,
        func,
    };
    for &block in doms.preorder() {
        if walk.enter(block) {
            let mut insts = std::mem::take(&mut walk.func.blocks[block].insts);
            insts.retain_mut(|inst| walk.inst(inst));
            walk.func.blocks[block].insts = insts;
            walk.walked[block.index()] = Some((0, None));
            let taken = walk.terminator(block);
            walk.walked[block.index()] = Some((walk.table.writes.len(), taken));
        }
    }
    let Walk {
        pool,
        walked,
        negated,
        changed,
        ..
    } = walk;
    let mut cut = false;
    for ((block, data), walked) in func.blocks.iter_mut().zip(walked) {
        match walked {
            None => *data = BlockData::default(),
            Some((_, Some(taken))) => data.term.take_edge(taken as usize),
            Some(_) => {
                if negated.contains(block) {
                    data.term.edges_mut().swap(0, 1);
                }
                continue;
            }
        }
        cut = true;
    }
    pool.finish(func);
    if cut {
        drop_unreachable(func);
    }
    changed | cut
}

impl Walk<'_, '_> {
    fn resolve(&self, value: Value) -> Value {
        let value = self.known[value].alias.expand().unwrap_or(value);
        self.known[value]
            .equal
            .filter(|fact| self.table.in_scope(fact.1))
            .map_or(value, |fact| fact.0)
    }

    fn origin(&self, value: Value) -> Origin {
        self.known[self.resolve(value)].origin
    }

    fn as_constant(&self, value: Value) -> Option<Const> {
        match self.origin(value) {
            Origin::Const(constant) => Some(constant),
            _ => None,
        }
    }

    fn constant(&mut self, constant: Const) -> Value {
        let value = self.pool.get(self.cx.module, self.func, constant);
        self.known[value].origin = Origin::Const(constant);
        value
    }

    /// An integer's value or a variant's case, if it is known here.
    fn key(&self, value: Value) -> Option<i32> {
        match (self.origin(value), self.func.heap_type(value)) {
            (Origin::Const(constant), _) => self.cx.module.key(constant),
            (Origin::New(case, _), _) => Some(case as i32),
            (_, Some(ty)) if self.cx.module.case_count(ty) == 1 => Some(0),
            (_, Some(_)) => {
                self.cx
                    .module
                    .key(self.as_constant(self.table.get(Op::Tag, &[value], None)?)?)
            }
            _ => None,
        }
    }

    fn truth(&self, cond: Value) -> Option<bool> {
        let negation = || {
            self.key(
                self.table
                    .get(Op::Scalar(ScalarOp::I32Eqz), &[cond], None)?,
            )
        };
        self.key(cond)
            .map(|n| n != 0)
            .or_else(|| negation().map(|n| n == 0))
    }

    /// A simpler condition, and whether it is the negation.
    fn condition(&self, cond: Value) -> (Value, bool) {
        match self.origin(cond) {
            Origin::Scalar(ScalarOp::I32Eqz, operand, _) => (self.resolve(operand), true),
            Origin::Scalar(ScalarOp::I32Ne, operand, zero) if self.key(zero) == Some(0) => {
                (self.resolve(operand), false)
            }
            _ => (cond, false),
        }
    }

    /// Calls a function by name, if the reference to it is a constant.
    fn make_direct(&self, callee: &mut Callee, args: &mut Values) {
        if *callee == Callee::Indirect
            && let Some(Const::Func(_, func)) = self.as_constant(args[0])
        {
            *callee = Callee::Direct(func);
            args.remove(0);
        }
    }

    /// Simplifies a terminator, and returns the one edge that it takes if that is known.
    fn terminator(&mut self, block: Block) -> Option<u32> {
        let mut term = std::mem::take(&mut self.func.blocks[block].term);
        term.map_uses(|value| self.resolve(value));
        let mut key = None;
        match &mut term {
            Terminator::Branch { cond, .. } => {
                let negated;
                (*cond, negated) = self.condition(*cond);
                key = self.truth(*cond).map(|holds| i32::from(holds != negated));
                if negated {
                    self.negated.insert(block);
                }
            }
            Terminator::Switch { value, .. } => key = self.key(*value),
            Terminator::Invoke { callee, args, .. } | Terminator::TailCall { callee, args } => {
                self.make_direct(callee, args);
                self.table
                    .clobber(Some(self.cx.call(self.func, *callee, args).writes));
            }
            _ => {}
        }
        let taken = key.and_then(|key| term.decide(key));
        self.func.blocks[block].term = term;
        taken.map(|index| index as u32)
    }
}
