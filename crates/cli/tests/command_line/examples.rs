//! The programs in `examples/`.

use std::fs::File;

use crate::{Folder, repository, text};

fn run(name: &str, arguments: &str, input: &str) -> String {
    let source = repository(&format!("examples/{name}.sml"));
    let folder = Folder::with(&[("example.sml", &source), ("input", input)]);
    let mut command = folder.command(&format!("run example.sml -- {arguments}"));
    let output = command
        .stdin(File::open(folder.path("input")).unwrap())
        .output()
        .unwrap();
    assert_eq!(text(&output.stderr), "");
    assert!(output.status.success());
    text(&output.stdout)
}

#[test]
fn hello() {
    assert_eq!(run("hello", "", ""), "Hello, world!\n");
}

#[test]
fn queens() {
    assert!(run("queens", "", "").ends_with("\n92 solutions\n"));
    assert_eq!(
        run("queens", "4", ""),
        ". Q . .\n. . . Q\nQ . . .\n. . Q .\n2 solutions\n"
    );
    assert_eq!(run("queens", "3", ""), "no solution\n");
}

#[test]
fn calculator() {
    let answers = run("calculator", "", "2 ^ 100 / (1 + 2)\n1 / 0\n(1\n");
    let expected =
        "422550200076076467165567735125\ndivision by zero\nexpected a closing parenthesis\n";
    assert_eq!(answers, expected);
}

#[test]
fn word_count() {
    let counts = run("word-count", "", "To be, or not to be");
    assert_eq!(counts, "     2 be\n     2 to\n     1 not\n     1 or\n");
}

#[test]
fn deep() {
    assert_eq!(run("deep", "", ""), "50000005000000\n");
}

#[test]
fn mandelbrot() {
    let picture = run("mandelbrot", "", "");
    let rows: Vec<_> = picture.lines().collect();
    assert_eq!(rows.len(), 23);
    assert!(rows[11].starts_with(&format!("   {}-", "@".repeat(59))));
    assert_eq!(rows[10], rows[12]);
}
