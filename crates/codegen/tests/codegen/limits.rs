//! Large programs compile on a small stack, to modules that engines accept.

use crate::engine::{Instance, small};
use crate::{program, shapes};
use kumiki_codegen::{Error, compile};
use kumiki_ir::{Const, Interpreter, Module};
use std::fmt::Write;

fn run(text: String, args: &[i32]) -> Vec<i32> {
    run_module(&program(&text), args)
}

/// Compiles on a 64 KB stack, and calls `f`.
fn run_module(module: &Module, args: &[i32]) -> Vec<i32> {
    let thread = std::thread::Builder::new().stack_size(64 << 10);
    let wasm = std::thread::scope(|scope| {
        let job = thread.spawn_scoped(scope, || compile(module, &small()).unwrap().wasm);
        job.unwrap().join().unwrap()
    });
    let mut instance = Instance::load(&wasm, |_| {});
    args.iter()
        .map(|&arg| instance.call("f", arg).unwrap())
        .collect()
}

#[test]
fn every_hard_shape_agrees_with_the_interpreter() {
    for (name, shape) in shapes::SHAPES {
        let module = shapes::build(shape, 10_000);
        let expected = Interpreter::new(&module)
            .unwrap()
            .call("f", &[Const::I32(12_345)])
            .unwrap();
        assert_eq!(
            [Const::I32(run_module(&module, &[12_345])[0])],
            expected[..],
            "{name}"
        );
    }
}

#[test]
fn a_long_function() {
    let steps = 20_000;
    let mut text = String::from(
        "kir 1\ntype $box = record(i32)\nexport \"f\" @f\nfunc @f(n: i32) -> i32 {\nfirst = new $box(0)\njump b0(first)\n",
    );
    for i in 0..steps {
        let next = i + 1;
        writeln!(
            text,
            "b{i}(box{i}: $box):\nc{i} = i32.gt_s n, {i}\nbranch c{i}, a{i}, b{next}(box{i})"
        )
        .unwrap();
        writeln!(text, "a{i}:\nx{i} = get $box[0] box{i}\ny{i} = i32.add x{i}, 1\nz{i} = new $box(y{i})\njump b{next}(z{i})").unwrap();
    }
    writeln!(
        text,
        "b{steps}(last: $box):\nresult = get $box[0] last\nreturn result\n}}"
    )
    .unwrap();
    assert_eq!(run(text, &[0, 12_345]), [0, 12_345]);
}

#[test]
fn long_loops_carry_on_across_their_own_calls() {
    let text = "kir 1\nexport \"_start\" @f\nfunc @f(n: i32) -> i32 {\njump outer(20, 0)
        outer(i: i32, total: i32):\njump inner(n, total)
        inner(j: i32, sum: i32):\nmore = i32.add sum, i\nk = i32.sub j, 1\nbranch k, inner(k, more), next
        next:\nless = i32.sub i, 1\nbranch less, outer(less, more), done\ndone:\nreturn more\n}";
    assert_eq!(
        Instance::new(&program(text), &small())
            .call::<i32>("_start", 10_000)
            .unwrap(),
        210 * 10_000
    );
}

#[test]
fn a_constant_made_in_a_long_loop_outlives_it() {
    let mut module = program(
        "kir 1\nexport \"_start\" @f\nfunc @f(n: i32) -> i32 {\njump loop\nloop:\nbranch n, loop, done\ndone:\nreturn 7\n}",
    );
    let mut blocks = module
        .funcs
        .values_mut()
        .flat_map(|func| func.blocks.values_mut());
    let (entry, header) = (blocks.next().unwrap(), blocks.next().unwrap());
    header.insts.append(&mut entry.insts);
    assert_eq!(
        Instance::new(&module, &small())
            .call::<i32>("_start", 0)
            .unwrap(),
        7
    );
}

#[test]
fn a_long_expression() {
    let steps = 60_000;
    let mut text = String::from("kir 1\nexport \"f\" @f\nfunc @f(x0: i32) -> i32 {\n");
    (0..steps).for_each(|i| writeln!(text, "x{} = i32.add 1, x{i}", i + 1).unwrap());
    writeln!(text, "return x{steps}\n}}").unwrap();
    assert_eq!(run(text, &[5]), [steps + 5]);
}

#[test]
fn a_long_condition() {
    let mut text = String::from("kir 1\nexport \"f\" @f\nfunc @f(x0: i32) -> i32 {\n");
    (0..100).for_each(|i| writeln!(text, "x{} = i32.add x{i}, 1", i + 1).unwrap());
    text += "branch x100, hot, rare\nhot:\nreturn 1\nrare cold:\nreturn 0\n}";
    assert_eq!(run(text, &[0, -100]), [1, 0]);
}

#[test]
fn a_switch_longer_than_a_table() {
    let keys = (0..70_000).chain([i32::MIN, i32::MAX]);
    let arms: String = keys
        .map(|key| format!("{key}: done({}), ", key & 3))
        .collect();
    let text = format!(
        "kir 1\nexport \"f\" @f\nfunc @f(n: i32) -> i32 {{\nswitch n {{ {arms}else done(-1) }}\ndone(x: i32):\nreturn x\n}}"
    );
    let wat = wasm_asm::to_wat(&compile(&program(&text), &small()).unwrap().wasm).unwrap();
    assert!(
        wat.lines()
            .all(|line| line.matches("(;@").count() <= 65_520)
    );
    assert_eq!(
        run(text, &[1, 35_002, 69_999, 70_000, -1, i32::MAX, i32::MIN]),
        [1, 2, 3, -1, -1, 3, 0]
    );
}

#[test]
fn a_record_too_large_for_a_short_header() {
    let (fields, values) = (
        vec!["mut $box"; 3000].join(", "),
        vec!["box"; 3000].join(", "),
    );
    let text = format!(
        "kir 1\ntype $box = record(i32)\ntype $big = record({fields})\nexport \"f\" @f\nfunc @f(n: i32) -> i32 {{
        box = new $box(0)\nbig = new $big({values})\njump loop(n)
        loop(left: i32):\nold = get $big[2999] big\nx = get $box[0] old\ny = i32.add x, 1\nyoung = new $box(y)
        set $big[2999] big, young\nless = i32.sub left, 1\nbranch less, loop(less), done\ndone:\nreturn y\n}}"
    );
    assert_eq!(run(text, &[300_000]), [300_000]);
}

#[test]
fn what_engines_refuse_is_an_error() {
    let params: Vec<_> = (0..1001).map(|i| format!("p{i}: i32")).collect();
    let module = program(&format!(
        "kir 1\nexport \"f\" @f\nfunc @f({}) {{\nreturn\n}}",
        params.join(", ")
    ));
    assert!(matches!(compile(&module, &small()), Err(Error::Limit(_))));
    let module = program("kir 1\nexport \"memory\" @f\nfunc @f() {\nreturn\n}");
    assert_eq!(
        compile(&module, &small()),
        Err(Error::ReservedExport("memory".into()))
    );
}

/// The error for a function that keeps `count` numbers live while `between` runs.
fn refusal(count: usize, between: &str) -> String {
    let mut text =
        String::from("kir 1\nglobal @g: f64 = 0.0\nexport \"f\" @f\nfunc @f(n: i32) {\n");
    (0..count).for_each(|i| writeln!(text, "x{i} = global.get @g").unwrap());
    text += between;
    (0..count).for_each(|i| writeln!(text, "global.set @g x{i}").unwrap());
    compile(&program(&(text + "return\n}")), &small())
        .unwrap_err()
        .to_string()
}

#[test]
fn too_many_live_values_are_an_error_that_names_the_function() {
    assert_eq!(
        refusal(9000, "call @f(n)\n"),
        "function `f`: too many values are live across a recursive call"
    );
    let tests: String = (0..11_000)
        .map(|i| format!("branch n, b{i}, b{i}\nb{i}:\n"))
        .collect();
    assert!(refusal(10_000, &tests).starts_with("function `f`: too many values stay live"));
}

#[test]
fn a_dispatcher_with_more_entries_than_one_table_holds() {
    // A ladder with an entry at each end. A walk counts its way up or down to one of them.
    let top = 70_000;
    let mut text = format!(
        "kir 1\nexport \"f\" @f\nfunc @f(up: i32) -> i32 {{\nbranch up, b1(0), b{top}(0)
        b0(n0: i32):\nreturn n0\nb{0}(n{0}: i32):\nreturn n{0}\n",
        top + 1
    );
    for i in 1..=top {
        let (above, below) = (i + 1, i - 1);
        writeln!(
            text,
            "b{i}(n{i}: i32):\nm{i} = i32.add n{i}, 1\nbranch up, b{above}(m{i}), b{below}(m{i})"
        )
        .unwrap();
    }
    assert_eq!(run(text + "}", &[0, 1]), [top, top]);
}
