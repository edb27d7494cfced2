//! Proves `a ≤ b + k` on demand, following definitions and tests back from the question, and going
//! round loops by induction (Bodík, Gupta and Sarkar, "ABCD: Eliminating Array Bounds Checks on
//! Demand", 2000).

use super::facts::{At, Facts};
use crate::Value;
use crate::rewrite::integer::Int;
use smallvec::SmallVec;

/// The steps that one question may take, and how deep they may go.
const FUEL: u32 = 80;
const MAX_DEPTH: usize = 12;

/// `None` is zero.
type Term = Option<Value>;

struct Goal {
    a: Term,
    b: Term,
    k: i128,
    /// Whether it is being proved of a block parameter's next value, and so holds of this one.
    assumed: bool,
}

struct Prover<'a> {
    facts: &'a Facts<'a>,
    goals: SmallVec<Goal, MAX_DEPTH>,
    fuel: u32,
}

impl Facts<'_> {
    pub(super) fn proves(&self, a: impl Into<Term>, b: impl Into<Term>, k: i128, at: At) -> bool {
        Prover {
            facts: self,
            goals: SmallVec::new(),
            fuel: FUEL,
        }
        .prove(a.into(), b.into(), k, at)
    }
}

impl Prover<'_> {
    fn prove(&mut self, a: Term, b: Term, k: i128, at: At) -> bool {
        if a == b {
            return k >= 0;
        }
        let (left, right) = (self.facts.range(a, at), self.facts.range(b, at));
        if left.hi <= right.lo + k || left.lo > right.hi + k {
            return left.hi <= right.lo + k;
        }
        match (a, left.single(), b, right.single()) {
            (Some(_), Some(n), ..) => return self.prove(None, b, k - n, at),
            (_, _, Some(_), Some(n)) => return self.prove(a, None, k + n, at),
            _ => {}
        }
        let same = |goal: &&Goal| (goal.a, goal.b) == (a, b);
        if self
            .goals
            .iter()
            .filter(same)
            .any(|goal| goal.assumed && goal.k <= k)
        {
            return true;
        }
        let asked_here = self
            .goals
            .iter()
            .rev()
            .take_while(|goal| !goal.assumed)
            .filter(same)
            .any(|goal| goal.k >= k);
        if asked_here || self.fuel == 0 || self.goals.len() == MAX_DEPTH {
            return false;
        }
        self.fuel -= 1;
        self.goals.push(Goal {
            a,
            b,
            k,
            assumed: false,
        });
        let holds = a.is_some_and(|a| self.through(a, true, b, k, at))
            || b.is_some_and(|b| self.through(b, false, a, k, at));
        self.goals.pop();
        holds
    }

    /// Proves the goal with a bound in place of `value`, which is on the `left` or on the right.
    fn through(&mut self, value: Value, left: bool, other: Term, k: i128, at: At) -> bool {
        let facts = self.facts;
        let prove = |this: &mut Self, bound: Term, other: Term, k, at| {
            if left {
                this.prove(bound, other, k, at)
            } else {
                this.prove(other, bound, k, at)
            }
        };
        for fact in facts.about(value, at).filter(|_| left || other.is_none()) {
            let relation = if left {
                Some(fact.relation)
            } else {
                fact.relation.swapped()
            };
            let upper = if left { fact.other } else { Some(value) };
            let slack = match relation {
                Some(Int::LtS) => 1,
                Some(Int::LeS | Int::Eq) => 0,
                Some(Int::LtU | Int::LeU) if facts.range(upper, at).lo >= 0 => {
                    (relation == Some(Int::LtU)).into()
                }
                Some(Int::Ne)
                    if prove(self, fact.other, other, k + 1, at)
                        && prove(self, Some(value), fact.other, 0, at) =>
                {
                    return true;
                }
                _ => continue,
            };
            if prove(self, fact.other, other, k + slack, at) {
                return true;
            }
        }
        if let Some(index) = facts.defs.parameter(value) {
            let block = facts.defs.block(value);
            let is_invariant = |other| {
                facts.defs.block(other) != block
                    && facts.doms.dominates(facts.defs.block(other), block)
            };
            let goal = self.goals.len() - 1;
            let been_round = self.goals.iter().any(|old| {
                old.assumed && (old.a, old.b) == (self.goals[goal].a, self.goals[goal].b)
            });
            if block == facts.func.entry() || been_round || !other.is_none_or(is_invariant) {
                return false;
            }
            self.goals[goal].assumed = true;
            let holds = facts.cfg.preds(block).len() <= FUEL as usize
                && facts.cfg.preds(block).iter().all(|&pred| {
                    pred.edge(facts.func)
                        .argument(facts.func, index)
                        .is_some_and(|arg| prove(self, Some(arg), other, k, pred.into()))
                });
            self.goals[goal].assumed = false;
            return holds;
        }
        self.bounds(value, left, at)
            .into_iter()
            .any(|(bound, offset)| {
                prove(
                    self,
                    Some(bound),
                    other,
                    if left { k - offset } else { k + offset },
                    at,
                )
            })
    }

    /// Values and offsets whose sums are, by its definition, at least `value` if `above`, or at most.
    fn bounds(&self, value: Value, above: bool, at: At) -> SmallVec<(Value, i128), 2> {
        let Some((op, a, b)) = self.facts.binary(value) else {
            return SmallVec::new();
        };
        let (x, y) = (self.facts.range(a, at), self.facts.range(b, at));
        // Wrapping makes a sum with something positive less, and with something negative greater.
        let offset = |lo: i128, hi: i128| match above {
            true => (lo >= 0 || self.facts.exact(op, a, b, at).is_some()).then_some(hi),
            false => (hi <= 0 || self.facts.exact(op, a, b, at).is_some()).then_some(lo),
        };
        let candidates = match op {
            Int::Add => [offset(y.lo, y.hi), offset(x.lo, x.hi)],
            Int::Sub => [offset(-y.hi, -y.lo), None],
            Int::And if above => [(x.lo >= 0).then_some(0), (y.lo >= 0).then_some(0)],
            Int::ShrS | Int::ShrU | Int::DivU if above => [(x.lo >= 0).then_some(0), None],
            Int::DivS if above => [(x.lo >= 0 && y.lo >= 0).then_some(0), None],
            Int::RemS | Int::RemU if above => [None, (y.lo >= 0).then_some(-1)],
            _ => [None; 2],
        };
        let variables = [(a, x), (b, y)]
            .into_iter()
            .zip(candidates)
            .filter(|((_, range), _)| range.single().is_none());
        variables
            .filter_map(|((bound, _), offset)| Some((bound, offset?)))
            .collect()
    }
}
