//! `kumiki build` and `kumiki check`.

use crate::{Folder, HELLO, text};

#[test]
fn the_same_module_goes_to_any_output() {
    let folder = Folder::with(&[("src/hello.SML", HELLO)]);
    folder.succeeds("build src/hello.SML");
    folder.succeeds("build src/hello.SML -o other.wasm");
    assert_eq!(folder.names(), ["hello.wasm", "other.wasm", "src"]);
    let module = folder.read("hello.wasm");
    assert_eq!(folder.read("other.wasm"), module);
    assert_eq!(folder.output("build src/hello.SML -o -").stdout, module);
    assert_eq!(folder.succeeds("run hello.wasm"), "hello\n");
}

#[test]
fn every_stage_can_be_read() {
    let folder = Folder::with(&[("a.sml", HELLO)]);
    for (stage, expected) in [
        ("ast", "print"),
        ("core", "hello"),
        ("ir", "func @"),
        ("cfg", "digraph"),
        ("wat", "\n    local.get "),
        ("wat-folded", "(local.get "),
        ("hex", "code section"),
    ] {
        let shown = folder.succeeds(&format!("build a.sml --emit {stage}"));
        assert!(shown.contains(expected), "{stage}: {shown}");
    }
    assert_eq!(folder.names(), ["a.sml"]);
}

#[test]
fn the_pipeline_resumes_from_ir_and_from_a_module() {
    let folder = Folder::with(&[("a.sml", HELLO)]);
    folder.succeeds("build a.sml --emit ir -o a.kir");
    assert_eq!(folder.succeeds("run a.kir"), "hello\n");
    folder.succeeds("build a.sml");
    for stage in ["wat", "wat-folded", "hex"] {
        let shown = |file| folder.succeeds(&format!("build {file} --emit {stage}"));
        assert_eq!(shown("a.wasm"), shown("a.sml"));
    }
}

#[test]
fn an_invalid_module_can_be_listed_but_not_run() {
    let mut module = wasm_asm::Module::new();
    let func = module.func("lonely_add", &[], &[]);
    let mut body = module.body(func);
    body.i32_add();
    module.define(body);
    let folder = Folder::with(&[]);
    folder.write("a.wasm", module.assemble().unwrap());
    assert!(
        folder
            .succeeds("build a.wasm --emit hex")
            .contains("i32.add")
    );
    for command in ["check a.wasm", "run a.wasm", "build a.wasm -o b.wasm"] {
        folder.fails(command, 1, "function `lonely_add`");
    }
}

#[test]
fn an_error_has_a_position_and_leaves_the_output() {
    for (source, position) in [
        ("val x = 1\nval = 2", "a.sml:2:5"),
        ("val x = 1\nval y = z", "a.sml:2:9"),
    ] {
        let folder = Folder::with(&[("a.sml", source), ("a.wasm", "old")]);
        for command in ["build a.sml", "check a.sml", "run a.sml"] {
            let output = folder.fails(command, 1, position);
            let stderr = text(&output.stderr);
            assert!(stderr.contains(source.lines().last().unwrap()) && !stderr.contains('\x1b'));
            assert!(output.stdout.is_empty());
        }
        assert_eq!(folder.read("a.wasm"), b"old");
        assert_eq!(folder.names(), ["a.sml", "a.wasm"]);
    }
}

#[test]
fn only_so_many_diagnostics_are_shown() {
    let warnings = "fun f 1 = 1\n".repeat(53);
    let errors: String = (0..40).map(|n| format!("val _ = missing{n}\n")).collect();
    let folder = Folder::with(&[("warnings.sml", &warnings), ("errors.sml", &errors)]);
    let output = folder.fails("check warnings.sml", 0, "3 more warnings are not shown");
    assert_eq!(text(&output.stderr).matches("warning: ").count(), 50);
    let output = folder.fails("check errors.sml", 1, "missing0");
    assert_eq!(text(&output.stderr).matches("error: ").count(), 30);
}

#[test]
fn a_module_is_not_replaced_without_its_source_map() {
    let folder = Folder::with(&[
        ("a.sml", HELLO),
        ("a.wasm", "old"),
        ("a.wasm.map/in the way", ""),
    ]);
    folder.fails("build a.sml -g", 1, "cannot write `a.wasm.map`");
    assert_eq!(folder.read("a.wasm"), b"old");
    assert_eq!(folder.names(), ["a.sml", "a.wasm", "a.wasm.map"]);
    folder.fails(
        "build a.sml -o nowhere/a.wasm",
        1,
        "cannot write `nowhere/a.wasm`",
    );
}

#[test]
fn sources_are_not_overwritten() {
    let folder = Folder::with(&[("a.sml", HELLO), ("b.sml", HELLO)]);
    folder.fails("build a.sml -o ./a.sml", 1, "one of the inputs");
    folder.fails("build -o b.sml a.sml", 1, "is a source file");
    assert_eq!(
        [folder.read("a.sml"), folder.read("b.sml")],
        [HELLO.as_bytes(); 2]
    );
}

#[test]
fn debugging_information_is_a_choice() {
    let folder = Folder::with(&[("a.sml", HELLO)]);
    folder.succeeds("build a.sml -g -o a#1.wasm");
    assert!(folder.read("a#1.wasm").ends_with(b"a%231.wasm.map"));
    assert!(text(&folder.read("a#1.wasm.map")).contains("a.sml"));
    assert!(
        folder
            .succeeds("build a.sml --emit hex")
            .contains("function names")
    );
    assert!(
        !folder
            .succeeds("build a.sml --emit hex --strip")
            .contains("function names")
    );
}

#[test]
fn check_prints_only_what_is_asked() {
    let folder = Folder::with(&[("a.sml", "fun twice f x = f (f x)")]);
    assert_eq!(folder.succeeds("check a.sml"), "");
    assert!(
        folder
            .succeeds("check --types a.sml")
            .contains("('a -> 'a) -> 'a -> 'a")
    );
    assert_eq!(folder.names(), ["a.sml"]);
}

#[test]
fn path_variables_come_from_options_and_then_the_environment() {
    let project = "$(SML_LIB)/basis/basis.mlb $(WHERE)/a.sml";
    let folder = Folder::with(&[("a.mlb", project), ("lib/a.sml", HELLO)]);
    folder.fails("check a.mlb", 1, "WHERE");
    for (option, variable) in [("", "lib"), ("--path-var WHERE=lib", "elsewhere")] {
        let mut command = folder.command(&format!("check a.mlb {option}"));
        assert!(command.env("WHERE", variable).status().unwrap().success());
    }
}
