//! `kumiki build --js`. The tests in `crates/playground` run what it writes.

use crate::{Folder, text};

const LIBRARY: &str = r#"
val log = _import "host" "log" : string -> unit
_export "greet" : string * Int64.int -> bool = fn (name, n) => (log name; n > 0)
"#;

#[test]
fn the_files_go_beside_the_same_module() {
    let folder = Folder::with(&[("lib.sml", LIBRARY)]);
    folder.succeeds("build lib.sml -o a.b.wasm --js");
    assert_eq!(
        folder.names(),
        ["a.b.d.mts", "a.b.mjs", "a.b.wasm", "lib.sml"]
    );
    assert_eq!(
        folder.read("a.b.wasm"),
        folder.output("build lib.sml -o -").stdout
    );
    let declarations = text(&folder.read("a.b.d.mts"));
    assert!(declarations.contains(r#""greet": (a0: string, a1: bigint) => boolean;"#));
    assert!(declarations.contains(r#""log"(a0: string): void;"#));
}

#[test]
fn only_generated_javascript_is_replaced() {
    for name in ["lib.mjs", "lib.d.mts"] {
        let folder = Folder::with(&[("lib.sml", LIBRARY), (name, "// Mine.")]);
        folder.fails("build lib.sml --js", 1, "Kumiki did not write it");
        assert_eq!(folder.read(name), b"// Mine.");
        assert_eq!(folder.names(), [name, "lib.sml"]);
    }
    let folder = Folder::with(&[("lib.sml", LIBRARY)]);
    for _ in 0..2 {
        folder.succeeds("build lib.sml --js");
    }
}

#[test]
fn what_javascript_could_not_load_is_refused() {
    let folder = Folder::with(&[
        ("lib.sml", LIBRARY),
        ("then.sml", r#"_export "then" : int -> int = ~"#),
        ("sum.kir", include_str!("sum.kir")),
    ]);
    folder.fails("build lib.sml --js -o -", 2, "ends in `.wasm`");
    folder.fails("build lib.sml --js -o lib.mjs", 2, "ends in `.wasm`");
    folder.fails("build lib.sml --js --emit wat", 2, "cannot be used with");
    folder.fails("build then.sml --js", 1, "promise");
    folder.fails("build sum.kir --js", 1, "only SML");
    assert_eq!(folder.names(), ["lib.sml", "sum.kir", "then.sml"]);
}

#[test]
fn a_type_that_cannot_cross_is_told_which_can() {
    let folder = Folder::with(&[("a.sml", r#"_export "f" : int list -> int = length"#)]);
    folder.fails("build a.sml --js", 1, "Word8Vector.vector");
}

#[test]
fn run_names_an_import_that_it_lacks() {
    let folder = Folder::with(&[("lib.sml", LIBRARY)]);
    folder.fails("run lib.sml", 1, r#""host" "log""#);
}
