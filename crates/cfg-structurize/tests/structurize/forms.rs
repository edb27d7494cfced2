//! Which instructions each reducible idiom becomes.

use crate::annotated::Annotated;

#[track_caller]
pub fn assert_form(graph: &Annotated, budget: u64, expected: &str) {
    let mut structure = graph.structure(budget);
    structure.ops.retain(|op| match *op {
        cfg_structurize::Op::Edge(edge) => graph.moves.contains(&(edge.from, edge.index)),
        _ => true,
    });
    let text = structure.to_string();
    assert_eq!(
        text.lines().map(str::trim).collect::<Vec<_>>().join("; "),
        expected
    );
}

#[track_caller]
fn assert_plain(lists: &[&[u32]], expected: &str) {
    assert_form(&Annotated::new(lists), 0, expected);
}

#[test]
fn a_chain_in_any_order_falls_through() {
    assert_plain(&[&[3], &[], &[1], &[2]], "b0; b3; b2; b1");
}

#[test]
fn conditionals() {
    assert_plain(&[&[1, 2], &[2], &[]], "b0; if (b0.0); b1; end; b2");
    assert_plain(&[&[2, 1], &[2], &[]], "b0; if (b0.1); b1; end; b2");
    assert_plain(&[&[1, 2], &[], &[]], "b0; if (b0.0); b1; end; b2");
    assert_plain(
        &[&[1, 2], &[3], &[3], &[]],
        "b0; if (b0.0); b1; else; b2; end; b3",
    );
    assert_plain(
        &[&[1, 2], &[5], &[3, 4], &[5], &[5], &[]],
        "b0; if (b0.0); b1; else; b2; if (b2.0); b3; else; b4; end; end; b5",
    );
}

#[test]
fn short_circuits_share_one_scope() {
    assert_plain(
        &[&[1, 3], &[2, 3], &[3], &[]],
        "b0; if (b0.0); b1; br_if 0 (b1.1); b2; end; b3",
    );
}

#[test]
fn loops() {
    assert_plain(&[&[0]], "loop; b0; br 0; end; unreachable");
    assert_plain(&[&[1, 0], &[]], "loop; b0; br_if 0 (b0.1); end; b1");
    assert_plain(
        &[&[2, 1], &[0], &[]],
        "loop; b0; if (b0.1); b1; br 1; end; end; b2",
    );
}

#[test]
fn a_loops_exit_paths_follow_it() {
    assert_plain(
        &[&[1, 2], &[], &[0, 3], &[]],
        "block; loop; b0; br_if 1 (b0.0); b2; br_if 0 (b2.0); end; b3; end; b1",
    );
}

#[test]
fn a_switch_goes_straight_to_shared_targets() {
    assert_plain(
        &[&[1, 2, 2, 3], &[3], &[3], &[]],
        "block; block; block; b0; br_table [0, 1, 1, 2] (b0); end; b1; br 1; end; b2; end; b3",
    );
}

#[test]
fn repeated_edges_keep_their_own_moves() {
    let mut graph = Annotated::new(&[&[1, 1], &[]]);
    assert_form(&graph, 0, "b0; if (b0.0); end; b1");
    graph.moves = vec![(0, 0), (0, 1)];
    assert_form(
        &graph,
        0,
        "b0; if (b0.0); edge b0.0; else; edge b0.1; end; b1",
    );
}

#[test]
fn moves_on_a_back_edge_stay_in_the_loop_and_those_on_an_exit_leave_it() {
    let mut graph = Annotated::new(&[&[0, 1], &[]]);
    graph.moves = vec![(0, 0)];
    assert_form(
        &graph,
        0,
        "loop; b0; if (b0.0); edge b0.0; br 1; end; end; b1",
    );
    graph.moves = vec![(0, 1)];
    assert_form(&graph, 0, "loop; b0; br_if 0 (b0.0); end; edge b0.1; b1");
}

#[test]
fn unreachable_blocks_and_cycles_leave_no_trace() {
    assert_plain(&[&[1], &[], &[3, 1], &[2, 0]], "b0; b1");
}

#[test]
fn cold_exits_go_last() {
    let graph = Annotated::new(&[&[1, 2], &[5], &[3, 4], &[], &[], &[]]).cold(&[1]);
    assert_form(
        &graph,
        0,
        "b0; if (b0.1); b2; if (b2.0); b3; end; b4; end; b1; b5",
    );
}

#[test]
fn a_cold_way_round_a_loop_follows_the_hot_one() {
    let graph = Annotated::new(&[&[1, 2], &[0], &[0]]).cold(&[1]);
    let expected = "loop; b0; if (b0.1); b2; br 1; end; b1; br 0; end; unreachable";
    assert_form(&graph, 0, expected);
}

#[test]
fn one_branch_skips_a_cold_detour() {
    let graph = Annotated::new(&[&[2, 1], &[3], &[3], &[]]).cold(&[1]);
    assert_form(&graph, 0, "b0; if (b0.1); b1; else; b2; end; b3");
}
