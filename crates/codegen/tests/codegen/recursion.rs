//! Recursion is limited by the heap. The engine here allows 4,000 frames.

use crate::engine::{Instance, modes, small};
use crate::program;
use kumiki_codegen::Options;
use std::fmt::Write;

const DEEP: &str = include_str!("programs/deep.kir");
const EXPORTS: [&str; 9] = [
    "direct", "mutual", "indirect", "lists", "mixed", "handlers", "raises", "in_loop", "nested",
];

fn all_reach(depth: i32, options: &Options) {
    let mut instance = Instance::new(&program(DEEP), options);
    for export in EXPORTS {
        assert_eq!(
            instance.call::<i32>(export, depth).unwrap(),
            depth,
            "{export} {options:?}"
        );
    }
}

#[test]
fn goes_deep() {
    all_reach(
        200_000,
        &Options {
            max_heap: 64 << 20,
            ..Options::default()
        },
    );
}

#[test]
fn works_in_every_mode() {
    modes().for_each(|options| all_reach(3000, &options));
}

#[test]
fn large_frames_keep_their_values() {
    let count = 300;
    let mut text = String::from(
        "kir 1\ntype $box = record(i32)\nexport \"f\" @f\nfunc @f(n: i32) -> i32 {\nbranch n, more, done\nmore:\n",
    );
    for i in 0..count {
        writeln!(
            text,
            "a{i} = i32.add n, {i}\nb{i} = new $box(a{i})\nc{i} = f64.convert_i32_s a{i}"
        )
        .unwrap();
    }
    text += "less = i32.sub n, 1\nbelow = call @f(less)\ns0 = i32.add below, 1\n";
    for i in 0..count {
        let next = i + 1;
        writeln!(text, "d{i} = get $box[0] b{i}\ne{i} = i32.trunc_sat_f64_s c{i}\nx{i} = i32.sub d{i}, e{i}\ns{next} = i32.add s{i}, x{i}").unwrap();
    }
    writeln!(text, "return s{count}\ndone:\nreturn 0\n}}").unwrap();
    for options in modes() {
        assert_eq!(
            Instance::new(&program(&text), &options)
                .call::<i32>("f", 100)
                .unwrap(),
            100
        );
    }
}

#[test]
fn the_readme_goes_deep() {
    let (_, text) = include_str!("../../README.md").split_once("r#\"").unwrap();
    let (text, _) = text.split_once("\"#").unwrap();
    let mut instance = Instance::new(&program(text), &Options::default());
    assert_eq!(
        instance.call::<i32>("length", 1_000_000).unwrap(),
        1_000_000
    );
}

#[test]
fn a_long_function_with_few_values_keeps_within_the_shadow_stack() {
    let filler = "global.set @g n\n".repeat(400_000);
    let text = include_str!("programs/padded.kir").replace("; filler\n", &filler);
    let options = Options {
        stress_collector: true,
        ..small()
    };
    let mut instance = Instance::new(&program(&text), &options);
    assert_eq!(instance.call::<i32>("f", 1000).unwrap(), 1000);
}

#[test]
fn a_long_loop_resumes_in_place() {
    let padding: String = (0..700)
        .map(|i| format!("p{} = i32.xor p{i}, index\n", i + 1))
        .collect();
    let text = DEEP.replace(
        "sum = i32.add total, below",
        &format!("p0 = i32.add total, 0\n{padding}sum = i32.add p700, below"),
    );
    for options in modes() {
        assert_eq!(
            Instance::new(&program(&text), &options)
                .call::<i32>("in_loop", 3000)
                .unwrap(),
            3000
        );
    }
}

#[test]
fn a_long_chain_of_calls_counts_as_recursion() {
    let length = 6000;
    let mut text = format!("kir 1\nexport \"f\" @f0\nfunc @f{length}() -> i32 {{\nreturn 0\n}}\n");
    for i in 0..length {
        writeln!(
            text,
            "func @f{i}() -> i32 {{\nx = call @f{}()\ny = i32.add x, 1\nreturn y\n}}",
            i + 1
        )
        .unwrap();
    }
    assert_eq!(
        Instance::new(&program(&text), &small())
            .call::<i32>("f", ())
            .unwrap(),
        length
    );
}
