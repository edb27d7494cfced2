//! What the manual and `--help` show, taken from their own text.
//!
//! `crates/playground/tests/manual.spec.js` has the parts that need Node.

use std::collections::BTreeSet;

use crate::{Folder, HELLO, repository, text};

const SUBCOMMANDS: [&str; 4] = ["run", "build", "check", "opt"];

/// What stands between single backticks.
fn quoted(page: &str) -> impl Iterator<Item = &str> {
    page.lines()
        .flat_map(|line| line.split('`').skip(1).step_by(2))
}

/// The part of a page after `start` and before the next `end`.
fn between<'a>(page: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = page.split_once(start).unwrap();
    rest.split_once(end).unwrap().0
}

/// The arguments of each whole `kumiki` command, without any comment or pipeline after them.
fn commands(page: &str) -> Vec<&str> {
    (page.lines().map(str::trim).chain(quoted(page)))
        .filter_map(|line| {
            line.strip_prefix("kumiki ")
                .or(line.strip_prefix("cargo run --release -- "))
        })
        .filter_map(|line| line.split("  ").next()?.split(" |").next())
        .filter(|arguments| arguments.contains(' '))
        .collect()
}

/// A folder with every input that the examples name.
fn inputs() -> Folder {
    let folder = Folder::with(&[
        ("app.mlb", "$(SML_LIB)/basis/basis.mlb util.sml main.sml"),
        ("util.sml", r#"val greeting = "hello\n""#),
        ("loop.kir", include_str!("sum.kir")),
        ("../data/2026.csv", ""),
    ]);
    for name in ["hello", "main", "app", "fib", "report"] {
        folder.write(&format!("{name}.sml"), HELLO);
    }
    let page = repository("docs/javascript.md");
    folder.write("lib.sml", between(&page, "```sml\n", "```"));
    for path in ["examples/queens.sml", "examples/canvas/tree.sml"] {
        folder.write(path, repository(path));
    }
    folder.succeeds("build app.sml");
    folder.write("any.wasm", folder.read("app.wasm"));
    folder
}

#[test]
fn every_command_succeeds() {
    let folder = inputs();
    let help = ([""].iter().chain(&SUBCOMMANDS)).map(|name| folder.succeeds(&format!("{name} -h")));
    let pages = [
        "README.md",
        "crates/cli/README.md",
        "docs/cli.md",
        "docs/javascript.md",
        "docs/playground.md",
    ];
    let mut all = BTreeSet::new();
    for page in help.chain(pages.map(repository)) {
        let found = commands(&page);
        assert!(!found.is_empty(), "{page}");
        all.extend(found.into_iter().map(str::to_owned));
    }
    for command in all {
        folder.succeeds(&command);
    }
}

#[test]
fn the_page_and_the_help_have_the_same_options() {
    let options = |text: &str| -> BTreeSet<String> {
        text.split(|c: char| !c.is_ascii_lowercase() && c != '-')
            .filter(|word| word.starts_with("--") && !word.ends_with('-'))
            .map(str::to_owned)
            .collect()
    };
    let folder = Folder::with(&[]);
    let help = SUBCOMMANDS.map(|name| folder.succeeds(&format!("{name} -h")));
    let help = help.map(|page| page.split("Examples:").next().unwrap().to_owned());
    let page = repository("docs/cli.md");
    let (page, _) = page.split_once("## Testing programs").unwrap();
    assert_eq!(options(page), options(&help.concat()));
}

/// The names in one column of the table under a heading of the Basis's page.
fn basis_names(heading: &str, column: usize) -> Vec<String> {
    let page = repository("docs/basis.md");
    let rows = between(&page, heading, "\n## ").lines();
    let cells = rows.filter_map(|row| row.split('|').nth(column + 1));
    let names: Vec<_> = cells.flat_map(quoted).map(str::to_owned).collect();
    assert!(names.len() > 10, "{heading}");
    names
}

#[test]
fn the_basis_has_what_its_page_lists() {
    let structures = basis_names("## What is there", 1);
    let (signatures, functors): (Vec<_>, Vec<_>) = (basis_names("## What is there", 2).into_iter())
        .partition(|name| *name == name.to_uppercase());
    let declare = |kind: &str, names: &[String], form: &str| -> String {
        let declared = |name: &String| format!("{kind} {form}{name}\n");
        names.iter().map(declared).collect()
    };
    let source =
        declare("structure", &structures, "S = ") + &declare("signature", &signatures, "S = ");
    let exports = declare("functor", &functors, "");
    let project = format!("local $(SML_LIB)/basis/basis.mlb a.sml in {exports} end");
    Folder::with(&[("a.sml", &source), ("a.mlb", &project)]).succeeds("check a.mlb");
}

#[test]
fn the_basis_lacks_what_its_page_leaves_out() {
    let names = basis_names("## What is not", 0);
    let uses = names.iter().map(|name| format!("structure S = {name};\n"));
    let folder = Folder::with(&[("a.sml", &uses.collect::<String>())]);
    let stderr = text(&folder.output("check a.sml").stderr);
    for name in names {
        let message = format!("unbound structure `{name}`");
        assert!(stderr.contains(&message), "{name}: {stderr}");
    }
}
