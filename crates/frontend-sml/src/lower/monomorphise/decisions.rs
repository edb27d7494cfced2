//! Compiles a match to a decision tree (Maranget, "Compiling Pattern Matching to Good Decision
//! Trees", 2008), whose leaves jump to one block for each clause.
//!
//! A tree copies a row into every branch of a test that the row ignores, which can be exponential.
//! Once a match has used its budget of copies, the rest backtracks, which copies nothing.

use super::Translator;
use super::cursor::Destination;
use super::patterns::{Expect, Matrix, Place, Test};
use crate::core::{Clause, Con, Exp, Pat, PatKind};
use crate::lower::flat::{Block, Exit, Op, Var};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// A row that can still match.
#[derive(Clone)]
struct Candidate {
    row: usize,
    /// The tests still to pass, last first.
    tests: Vec<Test>,
}

/// A node of the tree that is still to be compiled.
struct Node {
    block: Block,
    /// Last first.
    candidates: Vec<Candidate>,
    /// Where to go if none matches.
    failure: Block,
    /// How much of what the matrix has loaded is available here.
    mark: usize,
}

impl Candidate {
    fn test_of(&self, place: Place) -> Option<usize> {
        self.tests.iter().rposition(|test| test.place == place)
    }
}

impl<'a> Translator<'a> {
    /// Matches clauses of one pattern. If none fits, raises `unmatched`, or else `Match`.
    pub(super) fn case(
        &mut self,
        subject: Var,
        clauses: &'a [Clause],
        unmatched: Option<Var>,
        destination: Destination,
    ) {
        let mut matrix = self.matrix(1, clauses.iter().map(|clause| &clause.pats[..]));
        matrix.supply(matrix.roots().zip([subject]));
        self.run_clauses(matrix, clauses, unmatched, destination);
    }

    pub(super) fn run_clauses(
        &mut self,
        matrix: Matrix,
        clauses: &'a [Clause],
        unmatched: Option<Var>,
        destination: Destination,
    ) {
        let arms = self.decide(matrix, unmatched, self.source.builtins.match_);
        for (arm, clause) in arms.into_iter().zip(clauses) {
            if let Some(arm) = arm {
                self.enter(arm);
                self.deliver(clause.body, destination);
            }
        }
    }

    /// Binds a `val`'s pattern, or raises `Bind`.
    pub(super) fn match_value(&mut self, pat: Pat, exp: Exp) {
        let value = self.value(exp);
        match self.core.pats[pat] {
            PatKind::Var(var, None) => self.bind(var, value),
            _ => self.destructure(pat, value),
        }
    }

    /// Out of line, so that nested declarations take little stack.
    #[inline(never)]
    fn destructure(&mut self, pat: Pat, value: Var) {
        let mut matrix = self.matrix(1, [&[pat][..]].into_iter());
        matrix.supply(matrix.roots().zip([value]));
        if let [Some(arm)] = self.decide(matrix, None, self.source.builtins.bind)[..] {
            self.enter(arm);
        }
    }

    /// Emits the tests and binds each row's variables. Returns the block of each row that can match.
    fn decide(
        &mut self,
        mut matrix: Matrix,
        unmatched: Option<Var>,
        error: Con,
    ) -> Vec<Option<Block>> {
        let mut candidates = Vec::with_capacity(matrix.rows.len());
        for (row, def) in matrix.rows.iter_mut().enumerate().rev() {
            def.tests.reverse();
            candidates.push(Candidate {
                row,
                tests: std::mem::take(&mut def.tests),
            });
        }
        let mut budget = 256 + 8 * candidates.iter().map(|c| c.tests.len()).sum::<usize>();
        let mut arms = vec![None; candidates.len()];
        let failure = self.new_block(0);
        let (block, mark) = (self.cursor.block, matrix.mark());
        let mut nodes = vec![Node {
            block,
            candidates,
            failure,
            mark,
        }];
        while let Some(node) = nodes.pop() {
            self.enter(node.block);
            matrix.rewind(node.mark);
            match node
                .candidates
                .last()
                .map(|first| (first.row, first.tests.last()))
            {
                None => self.jump(node.failure),
                Some((row, None)) => self.leaf(&mut matrix, row, &mut arms[row]),
                Some((_, Some(&test))) => {
                    self.split(&mut matrix, node, test, &mut budget, &mut nodes)
                }
            }
        }
        self.enter(failure);
        let exception = unmatched.unwrap_or_else(|| self.construct(error, None));
        self.raise(exception);
        arms
    }

    fn leaf(&mut self, matrix: &mut Matrix, row: usize, arm: &mut Option<Block>) {
        let bindings = matrix.rows[row].bindings.clone();
        let args = bindings
            .iter()
            .map(|&(_, place)| self.load(matrix, place))
            .collect();
        let target = *arm.get_or_insert_with(|| self.new_block(bindings.len()));
        self.finish(Exit::Jump(target, args));
        for (&(var, _), param) in bindings.iter().zip(self.enter(target)) {
            self.bind(var, param);
        }
    }

    /// Branches on the place of the first row's first test.
    fn split(
        &mut self,
        matrix: &mut Matrix,
        node: Node,
        test: Test,
        budget: &mut usize,
        nodes: &mut Vec<Node>,
    ) {
        let (mut candidates, mut failure) = (node.candidates, node.failure);
        let value = self.load(matrix, test.place);
        let mut queue = |candidates, failure| {
            let block = self.new_block(0);
            nodes.push(Node {
                block,
                candidates,
                failure,
                mark: matrix.mark(),
            });
            block
        };
        let indifferent = |candidate: &Candidate| candidate.test_of(test.place).is_none();
        if *budget > 0 {
            *budget = budget.saturating_sub(copying_cost(&candidates, test.place));
        }
        if *budget == 0
            && let Some(last) = candidates.iter().rposition(indifferent)
        {
            let leading = candidates.split_off(last + 1);
            (candidates, failure) = (leading, queue(candidates, failure));
        }
        let (branches, otherwise) = partition(candidates, test.place);
        let exhaustive = test.alternatives == Some(branches.len());
        let default = (!exhaustive).then(|| queue(otherwise, failure));
        let branches = branches
            .into_iter()
            .map(|(expect, rows)| (expect, queue(rows, failure)));
        let branches = branches.rev().collect();
        self.dispatch(value, branches, default);
    }

    fn dispatch(&mut self, value: Var, branches: Vec<(Expect, Block)>, default: Option<Block>) {
        let (mut keys, mut targets) = (Vec::new(), Vec::new());
        for (expect, target) in branches {
            let expected = match expect {
                Expect::Key(key) => {
                    keys.push(key);
                    targets.push(target);
                    continue;
                }
                Expect::Wide(number) => self.push(Op::Number(number), []),
                Expect::Text(text) => self.push(Op::Text(text), []),
            };
            let (same, next) = (self.equal(value, expected), self.new_block(0));
            self.branch(same, target, next);
            self.enter(next);
        }
        targets.extend(default);
        match targets[..] {
            [only] => self.jump(only),
            _ => self.finish(Exit::Switch {
                value,
                keys,
                targets,
            }),
        }
    }
}

type Branches = IndexMap<Expect, Vec<Candidate>, FxBuildHasher>;

/// The rows that remain for each value expected of a place, and for all other values.
fn partition(candidates: Vec<Candidate>, place: Place) -> (Branches, Vec<Candidate>) {
    let mut branches = Branches::default();
    let mut otherwise: Vec<Candidate> = Vec::new();
    for mut candidate in candidates {
        if let Some(index) = candidate.test_of(place) {
            let expect = candidate.tests.remove(index).expect;
            branches
                .entry(expect)
                .or_insert_with(|| otherwise.clone())
                .push(candidate);
        } else {
            branches
                .values_mut()
                .for_each(|branch| branch.push(candidate.clone()));
            otherwise.push(candidate);
        }
    }
    (branches, otherwise)
}

/// How much a tree would copy to branch on a place.
fn copying_cost(candidates: &[Candidate], place: Place) -> usize {
    let (mut expected, mut copied) = (rustc_hash::FxHashSet::default(), 0);
    for candidate in candidates {
        match candidate.test_of(place) {
            Some(index) => drop(expected.insert(candidate.tests[index].expect)),
            None => copied += 1 + candidate.tests.len(),
        }
    }
    copied * expected.len()
}
