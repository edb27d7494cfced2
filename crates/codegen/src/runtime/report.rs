//! What the runtime prints: that memory ran out, and the collector's figures.

use super::{Helper, Var, WASI, frames, limit};
use crate::Options;
use crate::effects::Effects;
use crate::lir::{Arg, Builder, Call, Op, Symbol, Ty, Val, Width};
use crate::lower::call_from_host;
use crate::program::{Funcs, Program};
use std::ops::Range;

const STDERR: u32 = 2;
const MONOTONIC_CLOCK: u32 = 1;
/// The words around the collector's figures.
const REPORT: [&str; 6] = [
    "collector: ",
    " minor and ",
    " major collections, ",
    " of ",
    " ms, ",
    " KB of memory\n",
];

/// The runtime's messages, end to end.
#[derive(Default)]
pub(crate) struct Text {
    pub bytes: Vec<u8>,
    /// Empty if the program has no use for WASI, and so just traps.
    out_of_memory: Range<u32>,
    report: Vec<Range<u32>>,
}

impl Text {
    pub fn new(funcs: &Funcs<'_>, has_start: bool, options: &Options, effects: &Effects) -> Text {
        let mut text = Text::default();
        let imports_wasi = funcs.values().any(|func| {
            func.import
                .as_ref()
                .is_some_and(|import| import.module == WASI)
        });
        if effects.allocates && (imports_wasi || has_start) {
            let limit = options.heap_limit();
            let limit = if limit.is_multiple_of(1 << 20) {
                format!("{} MB", limit >> 20)
            } else {
                format!("{} KB", limit >> 10)
            };
            text.out_of_memory = text.add(&format!(
                "out of memory: the heap is limited to {limit}; {}\n",
                options.max_heap_hint
            ));
        }
        if options.collector_stats {
            text.report = REPORT.iter().map(|words| text.add(words)).collect();
        }
        text
    }

    fn add(&mut self, message: &str) -> Range<u32> {
        let start = self.bytes.len() as u32;
        self.bytes.extend(message.bytes());
        start..self.bytes.len() as u32
    }
}

fn say(program: &Program<'_>, b: &Builder, message: &Range<u32>) {
    b.run(
        Helper::Write,
        &[
            b.val(program.map.text + message.start),
            b.val(message.end - message.start),
        ],
    );
}

/// `()`: lets the program flush its output, explains, and exits.
pub(super) fn out_of_memory(program: &Program<'_>, b: &Builder) {
    // The host may call again after a trap, so the failed allocation must leave no trace.
    b.set(Var::Next, limit(program, b));
    if program.effects.recurses() {
        frames::empty_buffers(program, b);
    }
    if let Some(flush) = program.module.on_out_of_memory {
        b.set_frame(b.var(program.map.stack));
        call_from_host(program, b, flush, Default::default());
    }
    if !program.text.out_of_memory.is_empty() {
        say(program, b, &program.text.out_of_memory);
        b.run(Symbol::Wasi("proc_exit"), &[b.val(1)]);
    }
    b.trap();
}

/// `(address, bytes)`: writes to standard error.
pub(super) fn write(program: &Program<'_>, b: &Builder) {
    let [address, bytes] = b.params();
    let scratch = b.val(program.map.scratch);
    scratch.store(0, address);
    scratch.store(4, bytes);
    b.call(
        Symbol::Wasi("fd_write"),
        &[b.val(STDERR), scratch, b.val(1), scratch + 8],
    );
}

/// The time in nanoseconds.
pub(crate) fn now<'a>(program: &Program<'_>, b: &'a Builder) -> Val<'a> {
    let scratch = b.val(program.map.scratch);
    b.call_with(
        Call::plain(Symbol::Wasi("clock_time_get")),
        &[MONOTONIC_CLOCK.into(), Arg::I64(0), scratch.arg],
        &[Ty::I32],
    );
    scratch.load_as(Ty::I64, 0)
}

/// `()`: writes the collector's figures.
pub(super) fn report(program: &Program<'_>, b: &Builder) {
    let milliseconds = |nanoseconds: Val<'_>| (nanoseconds / 1_000_000).narrow().arg;
    let figures = [
        b.get(Var::Minors).arg,
        b.get(Var::Majors).arg,
        milliseconds(b.get(Var::Collecting)),
        milliseconds(now(program, b) - b.get(Var::Started)),
        (b.compute(Op::MemorySize, &[], Ty::I32) << 6).arg,
    ];
    for (index, words) in program.text.report.iter().enumerate() {
        say(program, b, words);
        if let Some(&figure) = figures.get(index) {
            b.run(Helper::WriteNumber, &[b.val(figure)]);
        }
    }
}

/// `(number)`: writes it in decimal.
pub(super) fn write_number(program: &Program<'_>, b: &Builder) {
    let [number] = b.params();
    let end = b.val(program.map.scratch + 32);
    let digit = b.var(end);
    b.repeat(|done| {
        digit.set(digit - 1);
        digit.write(Width::U8, 0, number % 10 + u32::from(b'0'));
        number.set(number / 10);
        b.jump_if(number.is_zero(), done);
    });
    b.run(Helper::Write, &[digit, end - digit]);
}
