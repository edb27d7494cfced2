//! Turns a multi-way choice into tests and tables.

use super::{Block, Builder, Exit, Val};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// Up to this many keys are tested one by one, and up to this many by halving. Processors predict
/// such tests better than a table's indirect jump.
const MOST_TESTS: usize = 3;
const MOST_HALVED: usize = 6;
/// V8 refuses a `br_table` much longer than this.
pub(crate) const MOST_ENTRIES: usize = 65_000;

impl Builder {
    /// Goes to the block whose key equals `value`, or else to `default`. Without a default,
    /// some key matches.
    pub fn switch(&self, value: Val<'_>, mut arms: Vec<(i32, Block)>, default: Option<Block>) {
        let Some(default) = default.or_else(|| self.commonest(&arms)) else {
            return self.trap();
        };
        arms.retain(|arm| arm.1 != default);
        arms.sort_unstable();
        self.search(value, &arms, default);
    }

    /// The target with the most keys; among equals a hot one, and then the last key's.
    fn commonest(&self, arms: &[(i32, Block)]) -> Option<Block> {
        let mut arms = arms.to_vec();
        arms.sort_unstable_by_key(|arm| (arm.1, arm.0));
        let runs = arms.chunk_by(|a, b| a.1 == b.1);
        runs.max_by_key(|run| (run.len(), !self.is_cold(run[0].1), run[0].0))
            .map(|run| run[0].1)
    }

    fn search(&self, value: Val<'_>, arms: &[(i32, Block)], default: Block) {
        let (Some(&(low, first)), Some(&(high, _))) = (arms.first(), arms.last()) else {
            return self.jump(default);
        };
        let span = i64::from(high) - i64::from(low) + 1;
        if arms.len() > 1 && span == arms.len() as i64 && arms.iter().all(|arm| arm.1 == first) {
            self.branch((value - low).lt(span as u32), first, default);
        } else if let [rest @ .., (key, target)] = arms
            && arms.len() <= MOST_TESTS
        {
            for &(key, target) in rest {
                self.jump_if(value.eq(key), target);
            }
            self.branch(value.eq(*key), *target, default);
        } else if arms.len() > MOST_HALVED && span <= MOST_ENTRIES.min(8 * arms.len() + 16) as i64 {
            // A few more entries are cheaper than a subtraction.
            let base = if (0..8).contains(&low) { 0 } else { low };
            self.table(value - base, arms, base, default);
        } else {
            let (below, above) = arms.split_at(arms.len() / 2);
            let lower = self.inside(self.block(), || self.search(value, below, default));
            self.jump_if(value.lt_signed(above[0].0), lower);
            self.search(value, above, default);
        }
    }

    fn table(&self, index: Val<'_>, arms: &[(i32, Block)], base: i32, default: Block) {
        let mut targets: IndexSet<Block, FxBuildHasher> = arms.iter().map(|arm| arm.1).collect();
        let missing = targets.insert_full(default).0 as u32;
        let mut entries = Vec::new();
        for &(key, target) in arms {
            entries.resize(key.wrapping_sub(base) as usize, missing);
            entries.push(targets.insert_full(target).0 as u32);
        }
        entries.push(missing);
        let mut targets: Vec<Block> = targets.into_iter().collect();
        // The structurizer takes a block with two successors for a branch.
        targets.resize(targets.len().max(3), default);
        self.exit(Exit::Table(entries), &[index.arg], &targets);
    }
}
