//! What a caller can choose.

/// The default of [`Options::max_heap`]: 2 GiB.
pub const DEFAULT_MAX_HEAP: u64 = 2 << 30;

/// Settings for [`compile`](crate::compile).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// The most bytes that the heap, deep call stacks included, may take. A value beyond what
    /// a 32-bit memory holds means all of it, and the least is 64 KiB.
    pub max_heap: u64,
    /// Ends the out-of-memory message by telling the user how to change the limit, for example
    /// `"raise it with --max-heap"`.
    pub max_heap_hint: String,
    /// Whether garbage is collected. If not, allocation only bumps a pointer and the module is
    /// smaller, which suits short-lived programs.
    pub collector: bool,
    /// For testing: collects at every allocation, checks the heap, and traps if it is damaged.
    pub stress_collector: bool,
    /// For testing: leaves room for only a few frames on the engine's stack, so that nearly all
    /// recursion goes through the heap.
    pub stress_depth: bool,
    /// Writes the collector's counts and times to standard error when `_start` returns or the
    /// program calls WASI's `proc_exit`.
    pub collector_stats: bool,
    /// Adds a name section, for debuggers and profilers.
    pub names: bool,
    /// Makes a source map, and records in the module that it is found at this URL.
    pub source_map_url: Option<String>,
}

impl Options {
    /// [`Options::max_heap`], within what can be had.
    pub(crate) fn heap_limit(&self) -> u64 {
        self.max_heap.clamp(64 << 10, 4 << 30)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_heap: DEFAULT_MAX_HEAP,
            max_heap_hint: "compile with a larger heap limit to raise it".into(),
            collector: true,
            stress_collector: false,
            stress_depth: false,
            collector_stats: false,
            names: false,
            source_map_url: None,
        }
    }
}
