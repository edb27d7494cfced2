//! `cargo run --release -- scaling|codegen|relooper|waffle|basic [SHAPE]` prints one Markdown table.

mod backend;
#[allow(dead_code)]
#[path = "../../../crates/codegen/examples/basic/main.rs"]
mod basic;
#[path = "../../../crates/codegen/tests/examples/gotos.rs"]
mod gotos;
#[path = "../../../crates/ir/tests/shapes/mod.rs"]
mod ir_shapes;
#[allow(dead_code)]
#[path = "../../../crates/codegen/tests/examples/node.rs"]
mod node;
#[allow(dead_code)]
#[path = "../../../crates/cfg-structurize/tests/structurize/shapes.rs"]
mod shapes;
mod timing;

use cfg_structurize::{Structurizer, check, structurize};
use shapes::{Lists, SHAPES, Shape};
use std::process::ExitCode;
use std::time::Instant;
use timing::{best, in_process, show, with_stack};

const SIZES: [u32; 5] = [10, 100, 1_000, 10_000, 100_000];
const SMALL_STACK: usize = 64 << 10;
const OUR_STACK: usize = 256 << 10;
/// The peers recurse.
const PEER_STACK: usize = 1 << 30;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let is_wanted = |name: &&str| arguments.get(1).is_none_or(|only| only == name);
    let names = SHAPES.iter().map(|shape| shape.name).filter(is_wanted);
    let ir_names = ir_shapes::SHAPES
        .iter()
        .map(|shape| shape.0)
        .filter(is_wanted);
    match arguments[..] {
        ["scaling", ..] => scaling(names),
        ["codegen", ..] => {
            codegen("Graph", "codegen", names);
            codegen("Module", "codegen-ir", ir_names);
        }
        ["relooper", ..] => compare(names, "structurize", "relooper"),
        ["waffle", ..] => compare(names, "kumiki", "waffle"),
        ["basic", ..] => basic_programs(names),
        ["one", job, shape, size] => one(job, shape, size.parse().expect("a size")),
        _ => {
            eprintln!("usage: bench-structurize scaling|codegen|relooper|waffle|basic [SHAPE]");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn scaling<'a>(shapes: impl Iterator<Item = &'a str>) {
    println!("| Shape | 100,000 | 1,000,000 | Ratio | Ratio, memory reused | Peak memory |");
    growth("scaling", shapes, [100_000, 1_000_000]);
}

/// The rows of a table that compares two sizes.
fn growth<'a>(job: &str, shapes: impl Iterator<Item = &'a str>, sizes: [u32; 2]) {
    println!("| --- | --- | --- | --- | --- | --- |");
    for shape in shapes {
        let [small, large] = least(job, shape, sizes);
        println!(
            "| {shape} | {} | {} | {:.1} | {:.1} | {:.0} MB |",
            show(small[0]),
            show(large[0]),
            large[0] / small[0],
            large[1] / small[1],
            large[2]
        );
    }
}

fn codegen<'a>(title: &str, job: &str, shapes: impl Iterator<Item = &'a str>) {
    let mut shapes = shapes.peekable();
    if shapes.peek().is_some() {
        println!("\n| {title} | 10,000 | 100,000 | Ratio | Ratio, memory reused | Peak memory |");
        growth(job, shapes, [10_000, 100_000]);
    }
}

fn basic_programs<'a>(shapes: impl Iterator<Item = &'a str>) {
    println!("| Shape | Compiles in | Times 5,000 lines | Size | Times 5,000 lines | On Node |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for shape in shapes {
        let [small, large] = least("basic", shape, [5_000, 50_000]);
        println!(
            "| {shape} | {} | {:.1} | {:.0} KB | {:.1} | {} |",
            show(large[0]),
            large[0] / small[0],
            large[1] / 1024.0,
            large[1] / small[1],
            show(large[2])
        );
    }
}

/// The least of each figure over several processes, with the sizes taking turns.
fn least(job: &str, shape: &str, sizes: [u32; 2]) -> [[f64; 3]; 2] {
    let mut least = [[f64::INFINITY; 3]; 2];
    for _ in 0..3 {
        for (least, size) in least.iter_mut().zip(sizes) {
            let figures = in_process(job, shape, size, false).expect("it finishes");
            *least = std::array::from_fn(|index| least[index].min(figures[index]));
        }
    }
    least
}

/// Each cell holds our time, the peer's as a multiple of it, and our bytes as a share of the peer's.
fn compare<'a>(shapes: impl Iterator<Item = &'a str>, us: &str, peer: &str) {
    println!("| Shape | 10 | 100 | 1,000 | 10,000 | 100,000 |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for shape in shapes {
        print!("| {shape} |");
        let mut theirs = Ok(vec![]);
        for size in SIZES {
            let ours = in_process(us, shape, size, false).expect("it finishes");
            // A peer that runs out of something is spared the larger sizes.
            if matches!(theirs, Ok(_) | Err("panics")) {
                theirs = in_process(peer, shape, size, true);
            }
            print!(" {}, ", show(ours[0]));
            match theirs.as_deref() {
                Ok([time]) => print!("{:.0}x |", time / ours[0]),
                Ok([time, bytes, ..]) => {
                    print!("{:.1}x, {:.0}% |", time / ours[0], 100.0 * ours[1] / bytes);
                }
                Ok([]) => unreachable!("every job prints a time"),
                Err(failure) => print!("{failure} |"),
            }
        }
        println!();
    }
}

/// Measures one job and prints its figures, seconds first.
fn one(job: &str, shape: &str, size: u32) {
    let figures = if job == "codegen-ir" {
        let shape = ir_shapes::SHAPES
            .iter()
            .find(|s| s.0 == shape)
            .expect("a shape");
        time_codegen(&ir_shapes::build(shape.1, size as usize))
    } else {
        let shape = SHAPES.iter().find(|s| s.name == shape).expect("a shape");
        on_graph(job, shape, size)
    };
    figures.iter().for_each(|figure| println!("{figure}"));
}

fn on_graph(job: &str, shape: &Shape, size: u32) -> Vec<f64> {
    let lists = &(shape.build)(size);
    match job {
        "scaling" => with_stack(OUR_STACK, || time_and_check(lists)),
        "codegen" => time_codegen(&backend::kumiki(lists)),
        "structurize" => with_stack(OUR_STACK, || {
            vec![best(50, || lists, |l| structurize(l, 0)).0]
        }),
        "relooper" => with_stack(PEER_STACK, || {
            let input = || (0_u32..).zip(lists.clone()).collect();
            vec![best(50, input, |blocks| relooper::reloop(blocks, 0)).0]
        }),
        "kumiki" => with_stack(OUR_STACK, || {
            let (module, options) = (&backend::kumiki(lists), &Default::default());
            let (time, output) = best(50, || module, |m| kumiki_codegen::compile(m, options));
            let wasm = output.expect("it compiles").wasm;
            waffle::wasmparser::validate(&wasm).expect("a valid module");
            vec![time, backend::code_bytes(&wasm)]
        }),
        "waffle" => with_stack(PEER_STACK, || {
            let module = &backend::waffle(lists);
            let (time, wasm) = best(50, || module, waffle::Module::to_wasm_bytes);
            vec![time, backend::code_bytes(&wasm.expect("it compiles"))]
        }),
        "basic" => with_stack(OUR_STACK, || {
            let gotos::Program { source, output } = gotos::program(*shape, size as usize);
            let (time, wasm) = best(0, || source.as_str(), basic::compile);
            let (wasm, start) = (wasm.expect("it compiles"), Instant::now());
            assert_eq!(node::run_unoptimised(&wasm), Ok(output));
            vec![time, wasm.len() as f64, start.elapsed().as_secs_f64()]
        }),
        _ => panic!("no job is called {job}"),
    }
}

/// The same figures as [`time_and_check`], for `kumiki_codegen::compile`.
fn time_codegen(module: &kumiki_ir::Module) -> Vec<f64> {
    let compile =
        |module| kumiki_codegen::compile(module, &Default::default()).expect("it compiles");
    let [first, reused] = with_stack(SMALL_STACK, || {
        [0, 500].map(|millis| best(millis, || module, compile).0)
    });
    vec![first, reused, timing::peak_megabytes()]
}

/// Seconds for the first run, seconds with its memory reused, and the peak in megabytes.
fn time_and_check(lists: &Lists) -> Vec<f64> {
    let mut structurizer = Structurizer::new();
    let [(first, _), (reused, _)] =
        [0, 50].map(|millis| best(millis, || lists, |lists| structurizer.run(lists, 0).is_ok()));
    let structure = structurizer.run(lists, 0).expect("a valid graph");
    check(lists, 0, structure).expect("the same paths");
    vec![first, reused, timing::peak_megabytes()]
}
