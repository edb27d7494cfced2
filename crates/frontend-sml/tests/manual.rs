//! Runs the examples of `docs/sml.md`, from the page's own text. `manual/` has files that they name.

use std::fs;

use kumiki_frontend_sml::{Color, Compilation, MemoryLoader, ir};

/// The fenced blocks under a heading. There must be exactly `N`, so that none goes untested.
fn blocks<const N: usize>(heading: &str) -> [String; N] {
    let page = fs::read_to_string("../../docs/sml.md").unwrap();
    let (_, section) = page.split_once(&format!("\n## {heading}\n")).unwrap();
    let section = section.split("\n## ").next().unwrap();
    let fenced = section.split("```").skip(1).step_by(2);
    let contents = fenced.map(|block| block.split_once('\n').unwrap().1.trim_end().to_owned());
    contents.collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn projects() {
    let [command, uses, mlb] = blocks("Projects");
    let mut files = MemoryLoader::default()
        .with("uses.sml", uses)
        .with("project.mlb", mlb)
        .with("queue.sig", include_str!("manual/queue.sig"))
        .with("queue.sml", include_str!("manual/queue.sml"))
        .with("main.sml", include_str!("manual/main.sml"))
        .with("lexer.sml", "val tokens = Queue.empty")
        .with("parser.sml", "val parsed = null (Queue.toList tokens)")
        .with("lib/random/random.mlb", "random.sml")
        .with("lib/random/random.sml", "structure Random = struct end");

    let inputs = command.strip_prefix("kumiki run ").unwrap().split(' ');
    let module = Compilation::new(inputs, &mut files).lower().value.unwrap();
    ir::verify(&module).unwrap();

    let mut bindings = |input| Compilation::new([input], &mut files).types().value.unwrap();
    assert_eq!(bindings("uses.sml").last().unwrap(), "val parsed : bool");
    let exported = bindings("project.mlb");
    let heads: Vec<_> = exported.iter().flat_map(|b| b.lines().next()).collect();
    assert_eq!(heads, ["signature QUEUE =", "structure Fifo :"]);
}

#[test]
fn diagnostics() {
    let [faulty, diagnostic, program, types] = blocks("Diagnostics");
    let mut files = MemoryLoader::default()
        .with("people.sml", faulty)
        .with("program.sml", program);

    let outcome = Compilation::new(["people.sml"], &mut files).check();
    let all = outcome.diagnostics.iter();
    let rendered = all.map(|d| d.render(&outcome.sources, Color::Never));
    assert_eq!(rendered.collect::<Vec<_>>().join("\n\n"), diagnostic);

    let bindings = Compilation::new(["program.sml"], &mut files).types();
    assert_eq!(bindings.value.unwrap().join("\n"), types);
}
