//! What the frontend says about the files beside this one.
//!
//! - `checks/`: each line that should get a diagnostic ends in `(* error: part of it *)` or
//!   `(* warning: part of it *)`. No other line may get one.
//! - `rendered/`: the text of the diagnostics is a snapshot.
//! - `listings/`: so are the top-level types and Core.

use std::fs;
use std::path::Path;

use kumiki_frontend_sml::{Color, Compilation, MemoryLoader, Outcome};

fn compile<T>(text: impl Into<Vec<u8>>, finish: fn(Compilation) -> Outcome<T>) -> Outcome<T> {
    let mut loader = MemoryLoader::default().with("test.sml", text);
    finish(Compilation::new(["test.sml"], &mut loader))
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

/// Each mark's line, severity and text.
fn marks(text: &str) -> Vec<(u32, &str, &str)> {
    let mark = |(number, line)| {
        let (_, mark) = str::rsplit_once(line, "(* ")?;
        let (severity, part) = mark.strip_suffix(" *)")?.split_once(": ")?;
        matches!(severity, "error" | "warning").then_some((number, severity, part))
    };
    (1..).zip(text.lines()).filter_map(mark).collect()
}

/// How the diagnostics for `saved`, a form of the file `text`, differ from its marks.
fn surprises(text: &str, saved: impl Into<Vec<u8>>) -> Vec<String> {
    let Outcome {
        diagnostics,
        sources,
        ..
    } = compile(saved, |compilation| compilation.check());
    let (mut marks, mut surprises) = (marks(text), Vec::new());
    for diagnostic in diagnostics {
        let primary = diagnostic.primary.as_ref().unwrap();
        let line = sources.position(primary.span).line;
        let severity = if diagnostic.is_error() {
            "error"
        } else {
            "warning"
        };
        let said = format!("{} {}", diagnostic.message, primary.message);
        match marks
            .iter()
            .position(|mark| (mark.0, mark.1) == (line, severity) && said.contains(mark.2))
        {
            Some(index) => drop(marks.remove(index)),
            None => surprises.push(diagnostic.render(&sources, Color::Never)),
        }
    }
    surprises.extend(marks.iter().map(|mark| format!("not reported: {mark:?}")));
    surprises
}

#[test]
fn diagnostics_are_as_marked() {
    let mut failures = Vec::new();
    insta::glob!("checks/*.sml", |path| {
        let text = read(path);
        failures.extend(
            surprises(&text, &*text)
                .iter()
                .map(|s| format!("{}: {s}", path.display())),
        );
    });
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_way_a_file_is_saved_makes_no_difference() {
    let text = include_str!("checks/core.sml");
    let forms = [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace(" = ", "\t=\x0c").into_bytes(),
        format!("\u{feff}{}", text.trim_end()).into_bytes(),
        [b"(* caf\xe9 *)", text.as_bytes()].concat(),
    ];
    for form in forms {
        assert_eq!(surprises(text, form), [""; 0]);
    }
}

#[test]
fn columns_count_characters() {
    let line = ["(* é → 𝒳 ".as_bytes(), b"\xe9 \xe2\x82 *) val x = y"].concat();
    let outcome = compile(["(* ü *)\n".as_bytes(), &line].concat(), |c| c.check());
    let span = outcome.diagnostics[0].primary.as_ref().unwrap().span;
    let position = outcome.sources.position(span);
    assert_eq!((position.line, position.column), (2, 25));
}

#[test]
fn rendered() {
    insta::glob!("rendered/*.sml", |path| {
        let outcome = compile(read(path), |compilation| compilation.check());
        let rendered = outcome
            .diagnostics
            .iter()
            .map(|d| d.render(&outcome.sources, Color::Never));
        insta::assert_snapshot!(rendered.collect::<Vec<_>>().join("\n\n"));
    });
}

#[test]
fn types() {
    let outcome = compile(include_str!("listings/types.sml"), |compilation| {
        compilation.types()
    });
    insta::assert_snapshot!(outcome.value.unwrap().join("\n"));
}

#[test]
fn core() {
    let outcome = compile(include_str!("listings/core.sml"), |compilation| {
        compilation.dump_core()
    });
    insta::assert_snapshot!(outcome.value.unwrap());
}
