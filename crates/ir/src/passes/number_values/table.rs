//! The results that are available at a point of a walk down the dominator tree.

use crate::analysis::{Dominators, Place, Places};
use crate::rewrite::integer::Int;
use crate::{Block, Op, Value};
use cranelift_entity::packed_option::ReservedValue;
use rustc_hash::FxHashMap;

/// A read is not reused across more writes than this, which bounds the cost of a lookup.
const MAX_WRITES_CROSSED: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key(Op, [Value; 3]);

impl Key {
    fn new(mut op: Op, args: &[Value]) -> Self {
        let mut operands = [Value::reserved_value(); 3];
        operands[..args.len()].copy_from_slice(args);
        if let (Op::Scalar(scalar), &[a, b]) = (op, args)
            && a > b
            && let Some((int, ty)) = Int::of(scalar)
            && let Some(swapped) = int.swapped()
        {
            op = Op::Scalar(swapped.at(ty));
            operands.swap(0, 1);
        }
        Self(op, operands)
    }
}

pub(super) struct Table<'a> {
    doms: &'a Dominators,
    /// Each result, the block from which it holds, and how many writes had come before.
    results: FxHashMap<Key, (Value, Block, u32)>,
    /// What may have been written on the way here, oldest first.
    pub writes: Vec<Option<Places>>,
    /// Whether any result is of a kind that a write can change.
    pub has_reads: bool,
    pub block: Block,
}

impl<'a> Table<'a> {
    pub fn new(doms: &'a Dominators, capacity: usize) -> Self {
        let results = FxHashMap::with_capacity_and_hasher(capacity, Default::default());
        Self {
            doms,
            results,
            writes: Vec::new(),
            has_reads: false,
            block: Block::from_u32(0),
        }
    }

    /// Whether something recorded in `block` holds here.
    pub fn in_scope(&self, block: Block) -> bool {
        self.doms.dominates(block, self.block)
    }

    /// An earlier result of the operation, provided that `read` cannot have changed since.
    pub fn get(&self, op: Op, args: &[Value], read: Option<Place>) -> Option<Value> {
        let &(value, _, time) = self
            .results
            .get(&Key::new(op, args))
            .filter(|entry| self.in_scope(entry.1))?;
        let Some(place) = read else {
            return Some(value);
        };
        let since = &self.writes[time as usize..];
        let spared = |writes: &Option<Places>| {
            writes
                .as_ref()
                .is_some_and(|writes| !writes.contains(place))
        };
        (since.len() <= MAX_WRITES_CROSSED && since.iter().all(spared)).then_some(value)
    }

    pub fn insert(&mut self, op: Op, args: &[Value], value: Value) {
        self.has_reads |= !matches!(op, Op::Scalar(_) | Op::Select | Op::Tag | Op::ArrayLen);
        self.results.insert(
            Key::new(op, args),
            (value, self.block, self.writes.len() as u32),
        );
    }

    /// Records writes; `None` stands for anything.
    pub fn clobber(&mut self, writes: Option<Places>) {
        if writes.is_none_or(|writes| !writes.is_empty()) {
            self.writes.push(writes);
        }
    }
}
