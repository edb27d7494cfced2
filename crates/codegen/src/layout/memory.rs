//! The regions of linear memory that follow the constant data.
//!
//! All but the old generation have fixed addresses, so the limits that hot code tests are
//! constants. A page that is never touched costs nothing.

use super::{Data, Layout};
use crate::effects::Effects;
use crate::lir::Ty;
use crate::program::Funcs;
use crate::{Error, Options};
use kumiki_ir::Function;
use rustc_hash::FxHashMap;

pub(crate) const PAGE_SHIFT: u32 = 16;
/// A card stands for 256 bytes.
pub(crate) const CARD_SHIFT: u32 = 8;
/// One check covers the allocation of at most this many bytes, or of one object.
pub(crate) const LONGEST_RUN: u32 = 1024;
/// A recursive call takes at least one shadow-stack slot for this much of the engine's stack.
pub(crate) const NATIVE_BYTES_PER_SLOT: u32 = 128;
/// The slots that recursion may take before it moves to the heap: 320 KB of the engine's stack at
/// most, where Wasmtime and a browser's worker have about 500 KB.
const DEPTH_BUDGET: u32 = 2560;
/// The heap ends by this address, which leaves room for the collector's tables.
const HEAP_CEILING: u64 = 0xf000_0000;
const MB: u64 = 1 << 20;

pub(crate) struct MemoryMap {
    /// The shadow stack, which grows up. The other roots lie just below it.
    pub stack: u32,
    /// An export must not be entered above this.
    pub last_entry: u32,
    results: u32,
    /// 64 bytes for the runtime's calls to WASI.
    pub scratch: u32,
    /// The runtime's messages.
    pub text: u32,
    /// One word for each place where a frame can be saved.
    pub sites: u32,
    /// Where frames leave their references as the stack unwinds.
    pub saved_refs: u32,
    /// Where they leave their sites and numbers.
    pub saved_words: u32,
    /// The nursery's lowest address. Allocation works down towards it.
    pub nursery: u32,
    pub smallest_nursery: u32,
    pub largest_nursery: u32,
    /// Arrays above this size are born old.
    pub largest_young: u32,
    /// One byte for each card of memory, set when an element that starts in it is written.
    pub cards: u32,
    /// The old generation, which grows up.
    pub old: u32,
    /// The most bytes that the old generation may take.
    pub room: u32,
    /// The slots that resumed frames may always add, however deep the stack is.
    pub resume_slack: u32,
    depth_budget: u32,
    levels: u32,
}

impl MemoryMap {
    pub fn new(
        funcs: &Funcs<'_>,
        options: &Options,
        layout: &Layout,
        effects: &Effects,
        data: &Data,
        text_bytes: usize,
    ) -> Result<MemoryMap, Error> {
        let (collects, recurses) = (effects.collects, effects.recurses());
        let (depth_budget, resume_slack) = if options.stress_depth {
            (4, 2)
        } else {
            (DEPTH_BUDGET, 32)
        };
        let max_heap = options.heap_limit();
        let cases = layout.types.values().flat_map(|ty| &ty.cases);
        let longest_run = u64::from(cases.map(|case| case.bytes).fold(LONGEST_RUN, u32::max));
        let largest_nursery = ((max_heap / 8).min(16 * MB) & !7).max(2 * longest_run);
        let smallest_nursery = largest_nursery.min(MB.max(2 * longest_run));
        let most_values = funcs
            .values()
            .map(|func| func.values.len() as u64)
            .max()
            .unwrap_or(0);
        let most_results = funcs
            .values()
            .map(|func| func.sig.results.len() as u64)
            .max()
            .unwrap_or(0);
        // Twice what one unwinding saves, as the rest of an earlier one may join it.
        let saved = 2 * (u64::from(DEPTH_BUDGET * NATIVE_BYTES_PER_SLOT) + 32 * most_values);

        let mut next = u64::from(data.end);
        let mut take = |needed: bool, bytes: u64| {
            let address = next;
            next = if needed {
                (next + bytes).next_multiple_of(8)
            } else {
                next
            };
            address as u32
        };
        // It is longer than any run of allocations, so that the allocation pointer cannot wrap.
        let stack_bytes = stack_bytes(funcs, layout, effects) + 4 * u64::from(DEPTH_BUDGET);
        let stack = take(
            effects.allocates || options.collector_stats,
            stack_bytes.max(longest_run),
        );
        take(effects.reenters, MB);
        let results = take(recurses, 8 * most_results.max(1));
        let scratch = take(effects.allocates || options.collector_stats, 64);
        let text = take(text_bytes > 0, text_bytes as u64);
        // A function has a site for each recursive call, and one for its entry.
        let sites = take(recurses, 8 * u64::from(effects.recursive_calls));
        let saved_refs = take(recurses, saved);
        let saved_words = take(recurses, saved);
        // The collector reads a little past the objects that it copies.
        let nursery = take(collects, largest_nursery + 16);
        let cards = take(false, 0);
        // The major collection's tables take 3/64 of what they describe.
        let room = if collects {
            max_heap.saturating_sub(2 * largest_nursery) / 21 * 20
        } else {
            max_heap
        };
        let card_bytes = ((next + room + room / 2 + 64 * MB).min(1 << 32) >> CARD_SHIFT) + 8;
        let has_cards = collects && (layout.has_ref_arrays || recurses);
        let old = (next + if has_cards { card_bytes } else { 0 }).next_multiple_of(256);
        if old + MB > HEAP_CEILING {
            return Err(Error::Limit(
                "the program's data leaves no room for a heap".into(),
            ));
        }
        Ok(MemoryMap {
            stack,
            last_entry: stack + MB as u32,
            results,
            scratch,
            text,
            sites,
            saved_refs,
            saved_words,
            nursery,
            smallest_nursery: smallest_nursery as u32,
            largest_nursery: largest_nursery as u32,
            largest_young: if options.stress_collector {
                512
            } else {
                smallest_nursery as u32 / 2
            },
            cards,
            old: old as u32,
            room: room.min(HEAP_CEILING - old) as u32,
            resume_slack,
            depth_budget,
            levels: effects.deepest_level,
        })
    }

    /// The frame address above which a recursive function of this level moves to the heap.
    ///
    /// Inner recursions get more, so that one that is called from an outer recursion at the edge
    /// of its budget still has room.
    pub fn depth_limit(&self, level: u32) -> u32 {
        let shared = u64::from(self.depth_budget / 2);
        let withheld =
            shared * u64::from(self.levels.saturating_sub(level)) / u64::from(self.levels.max(8));
        self.stack + 4 * (self.depth_budget - withheld as u32)
    }

    /// Where a resumed frame leaves each of its results.
    pub fn results(&self) -> impl Iterator<Item = u32> {
        (self.results..).step_by(8)
    }

    pub fn initial_pages(&self) -> u32 {
        self.old.div_ceil(1 << PAGE_SHIFT)
    }
}

/// A bound on the shadow stack that lies beyond the depth budget. A component has at most three
/// frames there: one that crossed the limit, one resumed, and the callee that finds it crossed.
fn stack_bytes(funcs: &Funcs<'_>, layout: &Layout, effects: &Effects) -> u64 {
    let mut components = FxHashMap::default();
    for (func, data) in funcs
        .iter()
        .filter(|&(func, _)| effects.of(func).takes_frame)
    {
        let effect = effects.of(func);
        let slots = if effect.unwinds {
            3 * most_padded_slots(layout, data)
        } else {
            2 * count_refs(layout, data) + 16
        };
        let most = components.entry(effect.component).or_insert(0);
        *most = slots.max(*most);
    }
    4 * components.values().sum::<u64>()
}

/// The most slots that a recursive function's frame may take, its padding included.
pub(crate) fn most_padded_slots(layout: &Layout, func: &Function) -> u64 {
    let mut most_args = 0;
    for block in func.blocks.values() {
        block.for_each_call(|_, args| most_args = most_args.max(args.len() as u64));
    }
    (2 * count_refs(layout, func) + func.values.len() as u64 + 32).max(most_args / 4)
}

fn count_refs(layout: &Layout, func: &Function) -> u64 {
    func.values
        .values()
        .filter(|&&ty| layout.ty(ty) == Ty::Ref)
        .count() as u64
}
