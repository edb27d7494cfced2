//! Text and hex output.

use wasm_asm::{Module, parse_wat, to_folded_wat, to_hex, to_wat};

const SAMPLE: &str = include_str!("modules/every_section.wat");

fn sample() -> Vec<u8> {
    Module::from_wat(SAMPLE).unwrap().assemble().unwrap()
}

#[test]
fn reading_keeps_every_name() {
    assert_eq!(to_wat(&sample()), to_wat(&parse_wat(SAMPLE).unwrap()));
}

#[test]
fn folded() {
    insta::assert_snapshot!(to_folded_wat(&sample()).unwrap());
}

#[test]
fn hex() {
    insta::assert_snapshot!(to_hex(&sample()).unwrap());
}

#[test]
fn the_manual_quotes_a_real_listing() {
    let page = include_str!("../../../../docs/assembler.md");
    let excerpt = page
        .split("```text\n")
        .find(|block| block.starts_with("0000"));
    let (excerpt, _) = excerpt.unwrap().split_once("```").unwrap();
    assert!(to_hex(&sample()).unwrap().contains(excerpt));
}

#[test]
fn a_long_expression_folds() {
    let mut module = Module::new();
    crate::procedure(&mut module, "f", |f| {
        f.i32_const(0);
        (0..100_000).for_each(|_| _ = f.i32_eqz());
        f.drop();
    });
    assert_eq!(
        to_folded_wat(&module.assemble().unwrap())
            .unwrap()
            .matches("i32.eqz")
            .count(),
        100_000
    );
}

#[test]
fn text_as_editors_save_it() {
    assert_eq!(
        parse_wat(&format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"))),
        parse_wat(SAMPLE)
    );
}

#[test]
fn very_deep_labels_lose_their_names_and_nothing_else_does() {
    for (depth, named) in [(250, true), (251, false)] {
        let blocks = "block $again ".repeat(depth) + &"end ".repeat(depth);
        let text = format!("(memory $heap 1) (func $f (local $n i32) {blocks})");
        let text = to_wat(&parse_wat(&text).unwrap()).unwrap();
        assert_eq!(text.contains("$again"), named);
        assert!(["$heap", "$f", "$n"].iter().all(|name| text.contains(name)));
    }
}
