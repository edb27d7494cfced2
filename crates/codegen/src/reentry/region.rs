//! Finds the loops of a function that should move, and the values that cross their borders.

use super::SURROUNDING;
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use indexmap::{IndexMap, IndexSet};
use kumiki_ir::analysis::{Cfg, Liveness, Loop, Loops};
use kumiki_ir::{Block, Const, Function, Inst, Value};
use rustc_hash::FxBuildHasher;

/// A loop that takes or gives more values than this stays where it is.
const MOST_VALUES: usize = 48;

/// A loop that is to move.
pub(super) struct Region {
    /// The header comes first.
    pub blocks: Vec<Block>,
    pub has_loops: bool,
    /// What it reads and does not define, apart from constants.
    pub inputs: Vec<Value>,
    pub constants: Vec<(Value, Const)>,
    /// The blocks that it leaves for, each with the loop's values that are live there.
    pub exits: IndexMap<Block, Vec<Value>, FxBuildHasher>,
    /// All of those values.
    pub outputs: IndexSet<Value, FxBuildHasher>,
}

/// The loops at this depth in `func` that should move, when `outside` loops surround each.
pub(super) fn find(
    func: &Function,
    cfg: &Cfg,
    loops: &Loops,
    depth: u32,
    outside: u32,
) -> Vec<Region> {
    let mut owners: SecondaryMap<Loop, Option<Loop>> = SecondaryMap::new();
    let mut members: IndexMap<Loop, Vec<Block>, FxBuildHasher> = IndexMap::default();
    let mut defined_in: SecondaryMap<Value, PackedOption<Loop>> = SecondaryMap::new();
    for &block in cfg.rpo() {
        if let Some(id) = loops.headed_by(block) {
            owners[id] = if loops.depth(block) == depth {
                Some(id)
            } else {
                loops.parent(id).and_then(|parent| owners[parent])
            };
        }
        if let Some(owner) = loops.innermost(block).and_then(|id| owners[id]) {
            members.entry(owner).or_default().push(block);
            func.blocks[block].for_each_def(|value| defined_in[value] = owner.into());
        }
    }
    let live = Liveness::of(func, cfg, |value| defined_in[value].is_some());
    let mut known: SecondaryMap<Value, Option<&Inst>> = SecondaryMap::new();
    for inst in func.insts().filter(|inst| inst.constant().is_some()) {
        known[inst.results[0]] = Some(inst);
    }
    let region = |(id, blocks): (Loop, Vec<Block>)| {
        let has_loops = blocks.iter().any(|&block| loops.depth(block) > depth);
        if outside >= SURROUNDING + u32::from(has_loops) || func.blocks[blocks[0]].cold {
            return None;
        }
        let is_own = |value: &Value| defined_in[*value] == id.into();
        let mut reads: IndexSet<Value, FxBuildHasher> = IndexSet::default();
        let mut exits = IndexMap::default();
        for data in blocks.iter().map(|&block| &func.blocks[block]) {
            data.for_each_use(|value| reads.extend((!is_own(&value)).then_some(value)));
            let targets = data.term.edges().iter().map(|edge| edge.block);
            for exit in targets.filter(|&target| !loops.contains(id, target)) {
                let own = live.live_in(exit).iter().copied().filter(is_own);
                exits.entry(exit).or_insert_with(|| own.collect::<Vec<_>>());
            }
        }
        let (mut inputs, mut constants) = (Vec::new(), Vec::new());
        for value in reads {
            match known[value].and_then(|inst| inst.constant()) {
                Some(constant) => constants.push((value, constant)),
                None => inputs.push(value),
            }
        }
        let outputs: IndexSet<_, _> = exits.values().flatten().copied().collect();
        let borders = exits.keys().chain(&blocks[..1]);
        let params: usize = borders.map(|&block| func.blocks[block].params.len()).sum();
        (params + inputs.len() + outputs.len() <= MOST_VALUES).then_some(Region {
            blocks,
            has_loops,
            inputs,
            constants,
            exits,
            outputs,
        })
    };
    members.into_iter().filter_map(region).collect()
}
