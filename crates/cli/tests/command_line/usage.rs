//! Help, completions and wrong usage.

use crate::{Folder, HELLO};

#[test]
fn wrong_usage_is_status_2() {
    let folder = Folder::with(&[("a.sml", HELLO), ("a.wasm", "\0asm\x01\0\0\0")]);
    for (arguments, message) in [
        ("", "Usage:"),
        ("run", "FILE"),
        ("biuld a.sml", "'build'"),
        ("build a.sml --emit llvm", "wat-folded"),
        ("run a.sml --max-heap lots", "as in 256M"),
        ("run a.sml --max-heap 5G", "from 1M to 4G"),
        ("run a.sml --path-var LIB", "NAME=VALUE"),
        ("opt a.kir --passes verify,nothing", "'nothing'"),
        ("build a.sml -g -o -", "source map"),
        ("run a.wasm --max-heap 1G", "already compiled"),
        ("build a.wasm --strip -o b.wasm", "already compiled"),
    ] {
        folder.fails(arguments, 2, message);
    }
}

#[test]
fn unusable_inputs_are_status_1() {
    let folder = Folder::with(&[
        ("a.sml", HELLO),
        ("a.wasm", HELLO),
        ("a.kir", "kir 1\n"),
        ("src/b.sml", ""),
    ]);
    for (arguments, message) in [
        ("check missing.sml", "missing.sml"),
        ("check missing.wasm", "cannot read `missing.wasm`"),
        ("check src", "src"),
        ("run a.wasm", "not a WebAssembly binary"),
        ("build a.wasm --emit hex", "not a WebAssembly binary"),
        ("run a.sml a.kir", "cannot be combined"),
        ("check --types a.kir", "only SML"),
        ("build a.wasm --emit ir", "has no IR"),
    ] {
        folder.fails(arguments, 1, message);
    }
}

#[test]
fn completions_know_the_options() {
    let folder = Folder::with(&[]);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            folder
                .succeeds(&format!("completions {shell}"))
                .contains("max-heap")
        );
    }
}
