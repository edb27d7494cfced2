//! Long, deep and explosive programs, on a small stack.

use kumiki_frontend_sml::{Color, Compilation, MemoryLoader, Options};

/// The first error in a file, if there is one. Every diagnostic must have a position, and render.
fn first_error(text: String) -> Option<String> {
    let check = move || {
        let mut loader = MemoryLoader::default().with("test.sml", text);
        let options = Options {
            locations: true,
            ..Options::default()
        };
        let outcome = Compilation::new(["test.sml"], &mut loader)
            .options(options)
            .lower();
        for diagnostic in &outcome.diagnostics {
            assert!(
                diagnostic
                    .render(&outcome.sources, Color::Never)
                    .contains("-->")
            );
        }
        outcome
            .diagnostics
            .into_iter()
            .find(|d| d.is_error())
            .map(|error| error.message)
    };
    std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(check)
        .unwrap()
        .join()
        .unwrap()
}

#[track_caller]
fn accepts(text: String) {
    assert_eq!(first_error(text), None);
}

#[track_caller]
fn refuses(text: String, reason: &str) {
    let error = first_error(text).unwrap();
    assert!(error.contains(reason), "{error}");
}

/// `count` copies of `item`, with `#` for each one's number and `$` for the next.
fn repeat(count: usize, item: &str) -> String {
    let copy = |index: usize| {
        item.replace('#', &index.to_string())
            .replace('$', &(index + 1).to_string())
    };
    (0..count).map(copy).collect()
}

#[test]
fn long_programs() {
    accepts(format!("val l = [{}0]", repeat(100_000, "#, ")));
    accepts(format!("val l = {}[]", repeat(20_000, "[#] @ ")));
    accepts(format!(
        "val x0 = 0 {}",
        repeat(50_000, "val x$ = x# + 1\n")
    ));
    accepts(format!("fun f x = {}x", repeat(20_000, "x + ")));
    accepts(format!("fun {} f _ = 0", repeat(10_000, "f # = $ | ")));
    accepts(format!(
        "fun f x = {}0",
        repeat(3_000, "if x = # then $ else ")
    ));
    accepts(format!(
        "type t0 = int {}",
        repeat(20_000, "type t$ = t# val x : t$ = 1\n")
    ));
    accepts(format!(
        "structure S0 = struct end {}",
        repeat(20_000, "structure S$ = struct structure A = S# end\n")
    ));
}

#[test]
fn long_chains_of_types() {
    let aliases = repeat(3_000, "type t$ = t#\n");
    accepts(format!(
        "type t0 = int {aliases} val n = length ([] : t3000 list)"
    ));
    let pairs = repeat(60, "type 'a t$ = 'a t# * 'a t#\n");
    accepts(format!(
        "type 'a t0 = 'a {pairs} val n = length ([] : int t60 list)"
    ));
    let (group, uses) = (
        repeat(4_000, "and f# x = x\n"),
        repeat(4_000, "val _ = f# 1\n"),
    );
    accepts(format!("fun g x = x {group} {uses}"));
}

#[test]
fn one_fault_among_many_items() {
    let types = repeat(10_000, "type t# = int\n");
    let items = repeat(20_000, ", #");
    refuses(
        format!("{types} val l = [\"a\"{items}]"),
        "mismatched types",
    );
}

#[test]
fn deep_programs() {
    let forms = [
        ("(", ")"),
        ("[", "]"),
        ("1 + (", ")"),
        ("(", ") + 1 + 2 + 3"),
        ("1 + (", ") + 2 + 3"),
        ("1 :: 2 :: 3 :: (", ")"),
        ("hd [] (", ") 2 3 4 5 6"),
        ("(", " handle Div => 1)"),
        ("case ", " of 0 => 1 | n => n"),
        ("if ", " then true else false"),
        ("fn _ => ", ""),
        ("case 1 of _ => ", ""),
        ("{a = ", "}"),
    ];
    for (open, close) in forms {
        let nested = |depth| {
            format!(
                "val x = {}(hd []){}",
                open.repeat(depth),
                close.repeat(depth)
            )
        };
        accepts(nested(490));
        refuses(nested(100_000), "more than 500 levels");
    }
    let (open, close) = (
        "let val (y, _) = (".repeat(160),
        ", 0) in y end".repeat(160),
    );
    accepts(format!("val x = {open}1{close}"));
    accepts(format!(
        "val x = {}Real.toString 1.0{}",
        "let fun f _ = ".repeat(240),
        " in f () end".repeat(240)
    ));
}

#[test]
fn explosions() {
    refuses(
        format!("fun f0 x = (x, x) {}", repeat(40, "fun f$ x = f# (f# x)\n")),
        "levels deep",
    );
    refuses(
        format!("fun f0 x = x {}", repeat(60, "val f$ = (f#, f#)\n")),
        "too large",
    );
    let doubling = repeat(
        60,
        "functor F$ () = struct structure A = F# () and B = F# () end\n",
    );
    refuses(
        format!("functor F0 () = struct end {doubling}"),
        "too large",
    );
    refuses(
        format!(
            "functor F0 () = struct end {}",
            repeat(1_000, "functor F$ () = F# ()\n")
        ),
        "levels deep",
    );
    let doubling = repeat(60, "signature S$ = sig structure A : S# and B : S# end\n");
    refuses(
        format!("signature S0 = sig type t end {doubling}"),
        "too large",
    );
}
