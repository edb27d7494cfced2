//! What the edges into a block tell: which are taken, what they tested and what was written on the way.

use super::Walk;
use super::algebra::{Origin, is_boolean};
use crate::analysis::{Places, Predecessor};
use crate::rewrite::integer::Int;
use crate::{Block, Const, Op, ScalarOp, Terminator, Value};
use cranelift_entity::EntityRef;
use smallvec::SmallVec;

/// With more blocks than this between a join and its dominator, anything may have been written.
const MAX_REGION: usize = 64;

impl Walk<'_, '_> {
    /// Learns what holds at the start of `block`, and returns whether control can get there.
    pub(super) fn enter(&mut self, block: Block) -> bool {
        self.table.block = block;
        let Some(idom) = self.doms.idom(block) else {
            return true;
        };
        let Some((time, _)) = self.walked[idom.index()] else {
            return false;
        };
        self.table.writes.truncate(time);
        let is_back =
            |pred: &Predecessor| self.cfg.position(pred.block) >= self.cfg.position(block);
        let is_live = |pred: &&Predecessor| match self.walked[pred.block.index()] {
            Some((_, taken)) => taken.is_none_or(|taken| taken == pred.index),
            None => is_back(pred),
        };
        let live: SmallVec<Predecessor, 4> = self
            .cfg
            .preds(block)
            .iter()
            .filter(is_live)
            .copied()
            .collect();
        if live
            .iter()
            .all(|pred| self.doms.dominates(block, pred.block))
        {
            return false;
        }
        if !live.iter().any(is_back) {
            for index in 0..self.func.blocks[block].params.len() {
                let mut args = live
                    .iter()
                    .map(|pred| pred.edge(self.func).argument(self.func, index));
                if let Some(Some(only)) = args.next()
                    && args.all(|arg| arg == Some(only))
                {
                    self.known[self.func.blocks[block].params[index]].alias = only.into();
                }
            }
            if let [pred] = live[..] {
                self.learn_edge(pred);
            }
        }
        if self.table.has_reads && live.iter().any(|pred| pred.block != idom) {
            let writes = self.writes_between(idom, &live);
            self.table.clobber(writes);
        }
        true
    }

    /// What may be written on the paths from the end of `idom` to these edges.
    fn writes_between(&mut self, idom: Block, edges: &[Predecessor]) -> Option<Places> {
        let mut region = SmallVec::<Block, MAX_REGION>::new();
        let mut writes = Places::default();
        let mut edges = edges;
        for next in 0.. {
            if edges.len() > MAX_REGION {
                return None;
            }
            for pred in edges.iter().filter(|pred| pred.block != idom) {
                if !region.contains(&pred.block) {
                    region.push(pred.block);
                }
            }
            let Some(&block) = region.get(next) else {
                break;
            };
            if region.len() > MAX_REGION {
                return None;
            }
            writes |= self.writes[block].get_or_insert_with(|| {
                let mut own = Places::default();
                self.cx.add_block_writes(self.func, block, &mut own);
                Box::new(own)
            });
            edges = self.cfg.preds(block);
        }
        Some(writes)
    }

    fn learn_edge(&mut self, pred: Predecessor) {
        match (
            &self.func.blocks[pred.block].term,
            pred.key(self.cx.module, self.func),
        ) {
            (&Terminator::Branch { cond, .. }, _) => {
                self.learn_test(cond, (pred.index == 0) != self.negated.contains(pred.block))
            }
            (&Terminator::Switch { value, .. }, Some(key))
                if self.func.heap_type(value).is_some() =>
            {
                self.learn_case(value, key)
            }
            (&Terminator::Switch { value, .. }, Some(key)) => {
                self.learn_equal(value, Const::I32(key))
            }
            _ => {}
        }
    }

    fn learn_equal(&mut self, value: Value, constant: Const) {
        if self.as_constant(value).is_none() {
            self.known[value].equal = Some((self.constant(constant), self.table.block));
            if let (Origin::Tag(variant), Const::I32(case)) = (self.known[value].origin, constant) {
                self.learn_case(variant, case);
            }
        }
    }

    fn learn_case(&mut self, variant: Value, case: i32) {
        let Some(ty) = self.func.heap_type(variant) else {
            return;
        };
        if self.cx.module.types[ty].fields(case as u32) == Some(&[]) {
            return self.learn_equal(variant, Const::Case(ty, case as u32));
        }
        let key = self.constant(Const::I32(case));
        match self.table.get(Op::Tag, &[variant], None) {
            Some(tag) if self.as_constant(tag).is_none() => {
                self.known[tag].equal = Some((key, self.table.block))
            }
            Some(_) => {}
            None => self.table.insert(Op::Tag, &[variant], key),
        }
    }

    fn learn_result(&mut self, op: ScalarOp, args: &[Value], holds: bool) {
        match self.table.get(Op::Scalar(op), args, None) {
            Some(result) => self.learn_equal(result, Const::I32(holds.into())),
            None => {
                let result = self.constant(Const::I32(holds.into()));
                self.table.insert(Op::Scalar(op), args, result);
            }
        }
    }

    fn learn_test(&mut self, cond: Value, holds: bool) {
        let origin = self.origin(cond);
        if !holds || is_boolean(origin) {
            self.learn_equal(cond, Const::I32(holds.into()));
        } else {
            self.learn_result(ScalarOp::I32Eqz, &[cond], false);
        }
        let Origin::Scalar(op, a, b) = origin else {
            return;
        };
        match (Int::of(op), holds) {
            (Some((Int::Eqz, ty)), true) => self.learn_equal(a, ty.zero()),
            (Some((Int::Eq, _)), true) | (Some((Int::Ne, _)), false)
                if let Some(constant) = self.as_constant(b) =>
            {
                self.learn_equal(a, constant)
            }
            (Some((int, ty)), _) if let Some(negated) = int.negated() => {
                self.learn_result(negated.at(ty), &[a, b], !holds)
            }
            _ => {}
        }
    }
}
