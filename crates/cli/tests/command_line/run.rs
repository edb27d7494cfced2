//! `kumiki run`.

use wasm_asm::ValType::I32;
use wasm_asm::{Body, Func, Module};

use crate::{Folder, HELLO, text};

/// A command whose `_start` may call one import.
fn command_module(from: &str, write: impl FnOnce(&mut Body, Func)) -> Vec<u8> {
    let mut module = Module::new();
    let exit = module.import_func(from, "proc_exit", &[I32], &[]);
    let start = module.func("main", &[], &[]);
    let mut body = module.body(start);
    write(&mut body, exit);
    module.define(body);
    module.export("_start", start);
    module.assemble().unwrap()
}

#[test]
fn the_status_is_the_programs() {
    let folder = Folder::with(&[]);
    for status in [0, 3, 200] {
        let exit = |f: &mut Body, exit| _ = f.i32_const(status).call(exit);
        folder.write("a.wasm", command_module("wasi_snapshot_preview1", exit));
        assert!(folder.fails("run a.wasm", status, "").stderr.is_empty());
    }
}

#[test]
fn a_module_that_cannot_run_is_explained() {
    let folder = Folder::with(&[("empty.wasm", "\0asm\x01\0\0\0")]);
    folder.fails("run empty.wasm", 1, "not a WASI command");
    folder.write("a.wasm", command_module("env", |_, _| {}));
    folder.fails("run a.wasm", 1, r#"imports "env" "proc_exit""#);
    folder.write(
        "a.wasm",
        command_module("wasi_snapshot_preview1", |f, _| _ = f.unreachable()),
    );
    let stderr = folder.fails("run a.wasm", 1, "`unreachable`").stderr;
    assert!(text(&stderr).contains("main"));
}

#[test]
fn a_write_takes_a_list_of_buffers_in_memory() {
    let source = include_str!("write.kir");
    let output = Folder::with(&[("a.kir", source)]).fails("run a.kir", 8, "");
    assert_eq!(output.stdout, b"hi");
}

#[test]
fn an_unhandled_exception_follows_the_output() {
    let source = r#"val () = TextIO.output (TextIO.stdOut, "so far") val () = raise Fail "why""#;
    let output = Folder::with(&[("a.sml", source)]).fails("run a.sml", 1, "Fail");
    assert_eq!(output.stdout, b"so far");
    assert!(text(&output.stderr).contains("why"));
}

#[test]
fn arguments_and_the_environment_reach_the_program() {
    let source = r#"val () = print (String.concatWith "|"
        (CommandLine.name () :: valOf (OS.Process.getEnv "GREETING") :: CommandLine.arguments ()))"#;
    let folder = Folder::with(&[("empty.sml", ""), ("show.sml", source)]);
    let mut command = folder.command("run empty.sml show.sml -- --help");
    let output = command
        .args(["é b", ""])
        .env("GREETING", "hi")
        .output()
        .unwrap();
    assert_eq!(text(&output.stdout), "show|hi|--help|é b|");
}

#[test]
fn a_program_sees_only_the_folders_that_it_is_given() {
    let source =
        "val () = app (print o TextIO.inputAll o TextIO.openIn) (CommandLine.arguments ())";
    let folder = Folder::with(&[
        ("cat.sml", source),
        ("near", "1"),
        ("../data/far", "2"),
        ("../private", "3"),
    ]);
    folder.succeeds("build cat.sml");
    assert_eq!(
        folder.succeeds("run cat.wasm --dir ../data -- near ../data/far"),
        "12"
    );
    folder.fails("run cat.wasm -- ../data/far", 1, "--dir");
    folder.fails(
        "run cat.wasm --dir ../data -- ../data/../private",
        1,
        "--dir",
    );
    folder.fails(
        "run cat.wasm --dir ../missing",
        1,
        "cannot open the folder `../missing`",
    );
}

#[test]
fn the_heap_can_be_limited() {
    let source = "val () = print (Int.toString (length (List.tabulate (2000000, fn i => i))))";
    let folder = Folder::with(&[("a.sml", source)]);
    folder.fails("run a.sml --max-heap 4M", 1, "--max-heap");
    assert_eq!(folder.succeeds("run a.sml --max-heap 0.5G"), "2000000");
}

#[test]
fn timings_go_to_standard_error() {
    let output = Folder::with(&[("a.sml", HELLO)]).output("run a.sml --timings");
    assert_eq!(output.stdout, b"hello\n");
    let stderr = text(&output.stderr);
    for phase in [
        "parse",
        "optimize",
        "codegen",
        "native code",
        "run",
        "total",
    ] {
        assert!(
            stderr
                .lines()
                .any(|line| line.starts_with(phase) && line.ends_with(" ms")),
            "{stderr}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn native_code_is_cached() {
    let folder = Folder::with(&[]);
    folder.write(
        "a.wasm",
        command_module("wasi_snapshot_preview1", |_, _| {}),
    );
    let cache = folder.path("../.cache/wasmtime/modules");
    folder.succeeds("run a.wasm --no-cache");
    assert!(!cache.exists());
    for _ in 0..2 {
        folder.succeeds("run a.wasm");
        assert!(cache.exists());
    }
}
