//! The listings in `docs/structurizer-algorithm.md` are what the crate makes of their graphs.

use crate::annotated::Annotated;
use cfg_structurize::{Condition, Op};
use std::ops::Range;

const PAGE: &str = include_str!("../../../../docs/structurizer-algorithm.md");

/// The words in some columns of a figure, without comments.
fn words(figure: &str, columns: Range<usize>) -> String {
    let code = figure.lines().map(|line| {
        let part: String = line.chars().take(columns.end).skip(columns.start).collect();
        part.split(";;").next().unwrap().to_owned()
    });
    let code = code.collect::<Vec<_>>().join(" ");
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A graph's structure in the page's notation, where block 0 is `A`.
fn listing(lists: &[&[u32]], budget: u64) -> String {
    let ops = Annotated::new(lists).structure(budget).ops;
    let words = ops.into_iter().filter_map(|op| {
        Some(match op {
            Op::Edge(_) => return None,
            Op::Code(block) => char::from(b'A' + block as u8).into(),
            Op::If(Condition::Takes(_)) => "if".into(),
            Op::If(Condition::LabelIsZero) => "label == 0 if".into(),
            Op::Br(depth) => format!("br {depth}"),
            Op::BrIf(Condition::Takes(_), depth) => format!("br_if {depth}"),
            Op::SetLabel(label) => format!("label = {label}"),
            _ => format!("{op:?}").to_lowercase(),
        })
    });
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_four_crossings() {
    let figures = PAGE.split("```text").skip(1);
    let figures: Vec<_> = figures
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    let crossings: [&[&[u32]]; 4] = [
        &[&[1, 2], &[2, 3], &[3], &[]],
        &[&[1], &[2], &[0, 3], &[1, 4], &[]],
        &[&[1], &[2, 4], &[0, 3], &[4], &[]],
        &[&[2], &[2], &[3], &[1, 4], &[]],
    ];
    assert_eq!(figures.len(), crossings.len() + 1);
    for (figure, lists) in figures.iter().zip(crossings) {
        assert_eq!(words(figure, 18..100), listing(lists, 0));
    }
    let two_entries: &[&[u32]] = &[&[1, 2], &[2], &[3], &[1, 4], &[]];
    assert_eq!(words(figures[4], 0..46), listing(two_entries, 0));
    assert_eq!(words(figures[4], 46..100), listing(two_entries, 2));
}
