//! Proves that a structure has exactly a graph's paths. It shares no code with the algorithm.
//!
//! The ops are read as WebAssembly would run them. From the start, and from each
//! `Code` op reached along each edge of its block, control is followed to the
//! next `Code` op. If that is always the block that the graph names, then by
//! induction the same choices run the same blocks and moves in both. The label is
//! taken to be unknown after every block, so no path depends on an earlier one.

use crate::{Condition, Edge, Graph, Op, Selector, Structure};

/// Why a structure does not match a graph. Each `op` is an index in [`Structure::ops`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// `op` is an `else` or `end` without a scope, or opens a scope that never ends.
    #[error("op {op} does not nest")]
    Unbalanced {
        /// The op at fault.
        op: usize,
    },
    /// `op` has a depth that no open scope has, or a table that is empty or out of bounds.
    #[error("op {op} branches to a scope that is not open")]
    BadDepth {
        /// The op at fault.
        op: usize,
    },
    /// `op` names a block that the graph does not have.
    #[error("op {op} names a block that does not exist")]
    NoSuchBlock {
        /// The op at fault.
        op: usize,
    },
    /// The block at `op` has several successors, and the next op is not a test of them.
    #[error("the block at op {op} is not followed by its test")]
    MissingTest {
        /// The op at fault.
        op: usize,
    },
    /// `op` tests a block that has not just run.
    #[error("op {op} tests a block that has not just run")]
    StrayTest {
        /// The op at fault.
        op: usize,
    },
    /// `op` reads a label that was not set since the last block.
    #[error("op {op} reads the label before it is set")]
    UnsetLabel {
        /// The op at fault.
        op: usize,
    },
    /// `op` is the `Edge` op of an edge that is not being taken, or the second for one that is.
    #[error("op {op} runs moves that are not due")]
    StrayMoves {
        /// The op at fault.
        op: usize,
    },
    /// An edge with moves passes no `Edge` op.
    #[error("edge {0} skips its moves")]
    MissingMoves(Edge),
    /// Control should reach block `expected`, but stops at `op`, which is something
    /// else, the end of the ops, or part of an empty endless loop.
    #[error("control arrives at op {op} and not at block {expected}")]
    WrongTarget {
        /// Where control stops.
        op: usize,
        /// The block that the graph names.
        expected: u32,
    },
    /// The last op is an `end`, after which a function with results does not validate.
    #[error("the last op is an `end`")]
    OpenEnded,
}

/// Checks that `structure` is well nested and has exactly the paths of `graph` from `entry`.
///
/// It does not recurse. On this crate's output it takes linear time.
///
/// # Errors
///
/// The first difference found.
pub fn check<G: Graph + ?Sized>(
    graph: &G,
    entry: u32,
    structure: &Structure,
) -> Result<(), CheckError> {
    let machine = Machine::decode(structure, graph.block_count())?;
    let mut seen = vec![false; structure.ops.len()];
    let (first, _) = machine.run_to(entry, 0, None)?;
    seen[first] = true;
    let mut work = vec![(first, entry)];
    let mut successors = Vec::new();
    while let Some((op, from)) = work.pop() {
        successors.clear();
        successors.extend(graph.successors(from));
        for (index, &target) in (0..).zip(&successors) {
            let edge = Edge { from, index };
            let start = machine.take(op, edge, successors.len())?;
            let (arrival, moved) = machine.run_to(target, start, Some(edge))?;
            if !moved && graph.has_moves(edge) {
                return Err(CheckError::MissingMoves(edge));
            }
            if !std::mem::replace(&mut seen[arrival], true) {
                work.push((arrival, target));
            }
        }
    }
    Ok(())
}

/// The ops, with scopes resolved to jumps.
struct Machine<'a> {
    structure: &'a Structure,
    /// By op. For a branch, the op that opens its scope; for `if`, `else` and
    /// `br_table`, see `decode`.
    operand: Vec<usize>,
    /// The ops that open the scopes of all tables' entries.
    table_scopes: Vec<usize>,
    /// By op that opens a scope: where a branch to it goes.
    label: Vec<usize>,
    /// By op: the first op that does something when control falls into this one.
    effective: Vec<usize>,
}

impl<'a> Machine<'a> {
    fn decode(structure: &'a Structure, block_count: usize) -> Result<Self, CheckError> {
        let ops = &structure.ops;
        let mut operand = vec![0; ops.len()];
        let mut label = vec![0; ops.len()];
        let mut table_scopes = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        for (op, &kind) in ops.iter().enumerate() {
            let bad_depth = CheckError::BadDepth { op };
            let scope = |depth: u32| {
                open.iter()
                    .nth_back(depth as usize)
                    .copied()
                    .ok_or(bad_depth)
            };
            match kind {
                Op::Block | Op::Loop | Op::If(_) => open.push(op),
                // An `if` records where a false condition goes, and its `else` records the `if`.
                Op::Else => match open.last() {
                    Some(&start) if matches!(ops[start], Op::If(_)) && operand[start] == 0 => {
                        operand[start] = op + 1;
                        operand[op] = start;
                    }
                    _ => return Err(CheckError::Unbalanced { op }),
                },
                Op::End => {
                    let start = open.pop().ok_or(CheckError::Unbalanced { op })?;
                    label[start] = if ops[start] == Op::Loop { start } else { op };
                    if operand[start] == 0 {
                        operand[start] = op;
                    }
                }
                Op::Br(depth) | Op::BrIf(_, depth) => operand[op] = scope(depth)?,
                // A `br_table` records where its entries begin in `table_scopes`.
                Op::BrTable(_, table) => {
                    operand[op] = table_scopes.len();
                    let rest = structure.depths.get(table.start as usize..);
                    let depths = rest.and_then(|rest| rest.get(..table.len as usize));
                    for &depth in depths.filter(|d| !d.is_empty()).ok_or(bad_depth)? {
                        table_scopes.push(scope(depth)?);
                    }
                }
                Op::Code(block) if block as usize >= block_count => {
                    return Err(CheckError::NoSuchBlock { op });
                }
                Op::Code(_) | Op::Edge(_) | Op::SetLabel(_) | Op::Unreachable => {}
            }
        }
        if let Some(&op) = open.last() {
            return Err(CheckError::Unbalanced { op });
        }
        if ops.last() == Some(&Op::End) {
            return Err(CheckError::OpenEnded);
        }

        let mut effective = vec![ops.len(); ops.len() + 1];
        for (op, kind) in ops.iter().enumerate().rev() {
            effective[op] = match kind {
                Op::Block | Op::Loop | Op::End => effective[op + 1],
                Op::Else => effective[label[operand[op]]],
                _ => op,
            };
        }
        Ok(Self {
            structure,
            operand,
            table_scopes,
            label,
            effective,
        })
    }

    /// Where control goes when the `if` or `br_if` at `op` sees `value`.
    fn branch(&self, op: usize, value: bool) -> usize {
        match (self.structure.ops[op], value) {
            (Op::If(_), false) => self.operand[op],
            (Op::BrIf(..), true) => self.label[self.operand[op]],
            _ => op + 1,
        }
    }

    /// Where control goes when the `br_table` at `op` takes entry `index`.
    fn switch(&self, op: usize, index: u32) -> usize {
        self.label[self.table_scopes[self.operand[op] + index as usize]]
    }

    /// Where control goes when the block at `op`, which has `arity` edges, takes `edge`.
    fn take(&self, op: usize, edge: Edge, arity: usize) -> Result<usize, CheckError> {
        let test = op + 1;
        match self.structure.ops.get(test) {
            _ if arity == 1 => Ok(test),
            Some(&(Op::If(Condition::Takes(tested)) | Op::BrIf(Condition::Takes(tested), _)))
                if arity == 2 && tested.from == edge.from && tested.index < 2 =>
            {
                Ok(self.branch(test, tested == edge))
            }
            Some(&Op::BrTable(Selector::Block(block), table))
                if block == edge.from && table.len as usize == arity =>
            {
                Ok(self.switch(test, edge.index))
            }
            _ => Err(CheckError::MissingTest { op }),
        }
    }

    /// Runs from `op` to the next block, which must be `expected`. Returns that
    /// block's op, and whether the moves of `edge` ran on the way.
    fn run_to(
        &self,
        expected: u32,
        mut op: usize,
        edge: Option<Edge>,
    ) -> Result<(usize, bool), CheckError> {
        let mut label = None;
        let mut moved = false;
        // Brent's cycle detection: compare with the state at the last power of two.
        let mut remembered = None;
        let mut steps = 0_u64;
        loop {
            op = self.effective[op];
            if remembered == Some((op, label)) {
                return Err(CheckError::WrongTarget { op, expected });
            }
            steps += 1;
            if steps.is_power_of_two() {
                remembered = Some((op, label));
            }
            let value = label.ok_or(CheckError::UnsetLabel { op });
            op = match self.structure.ops.get(op) {
                Some(&Op::Code(block)) if block == expected => return Ok((op, moved)),
                Some(&Op::Edge(passed)) if Some(passed) == edge && !moved => {
                    moved = true;
                    op + 1
                }
                Some(Op::Edge(_)) => return Err(CheckError::StrayMoves { op }),
                Some(&Op::SetLabel(value)) => {
                    label = Some(value);
                    op + 1
                }
                Some(Op::Br(_)) => self.label[self.operand[op]],
                Some(Op::If(condition) | Op::BrIf(condition, _)) => match condition {
                    Condition::LabelIsZero => self.branch(op, value? == 0),
                    Condition::LabelIsNonZero => self.branch(op, value? != 0),
                    Condition::Takes(_) => return Err(CheckError::StrayTest { op }),
                },
                Some(Op::BrTable(selector, table)) => match selector {
                    Selector::Label => self.switch(op, value?.min(table.len - 1)),
                    Selector::Block(_) => return Err(CheckError::StrayTest { op }),
                },
                _ => return Err(CheckError::WrongTarget { op, expected }),
            };
        }
    }
}
