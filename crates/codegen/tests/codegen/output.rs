//! What the module looks like.

use crate::engine::Instance;
use crate::program;
use kumiki_codegen::{Options, compile};

const PLAIN: &str = include_str!("programs/plain.kir");

fn wat(text: &str) -> String {
    let options = Options {
        names: true,
        ..Options::default()
    };
    wasm_asm::to_folded_wat(&compile(&program(text), &options).unwrap().wasm).unwrap()
}

#[test]
fn a_plain_program_carries_no_runtime() {
    insta::assert_snapshot!(wat(PLAIN));
}

#[test]
fn copies_that_come_to_the_same_code_are_shared() {
    let text = include_str!("programs/twins.kir");
    let listing = wat(text);
    let is_copy = |line: &&str| line.starts_with("  (func") && line.contains("second");
    assert_eq!(listing.lines().filter(is_copy).count(), 2, "{listing}");
    let mut instance = Instance::new(&program(text), &Options::default());
    assert_eq!(instance.call::<i32>("main", ()).unwrap(), 321);
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let module = program(include_str!("programs/deep.kir"));
    assert_eq!(
        compile(&module, &Options::default()),
        compile(&module, &Options::default())
    );
}

#[test]
fn a_source_map_names_its_files() {
    let options = Options {
        source_map_url: Some("gcd.wasm.map".into()),
        ..Options::default()
    };
    let output = compile(&program(PLAIN), &options).unwrap();
    assert!(output.wasm.ends_with(b"gcd.wasm.map"));
    insta::assert_snapshot!(output.source_map.unwrap());
}
