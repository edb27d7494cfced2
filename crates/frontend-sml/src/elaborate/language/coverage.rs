//! Redundant and inexhaustive matches (4.11).
//!
//! One search answers both questions. It splits the values by constructor, column after column, as
//! a decision tree would (Maranget, "Warnings for pattern matching", 2007). A rule is useful if it
//! is the first in some leaf, and a leaf with no rule is a missing case. A search that outgrows its
//! allowance reports nothing.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::overloading::range;
use crate::core::{Con, ConKind, Exp, Label, Literal, Pat, PatKind, Scalar};
use crate::diagnostic::Severity;
use crate::elaborate::Elaborator;
use crate::elaborate::report::Example;
use crate::project::Report;
use crate::source::Span;
use crate::symbol::Symbol;

const MAX_DEPTH: u32 = 200;
/// The cells that a search may copy for each rule.
const ALLOWANCE: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Construct {
    Val,
    Fn,
    Case,
    Handle,
    Fun(Symbol),
}

pub struct Match {
    construct: Construct,
    span: Span,
    heads: Vec<Span>,
    /// The patterns of each rule in turn.
    pats: Vec<Pat>,
}

#[derive(Clone, Copy)]
enum Cell {
    Any,
    Pat(Pat),
    /// The elements of a list pattern from this one on.
    Tail(Pat, u32),
    /// The argument of the first `::` of such a tail.
    Pair(Pat, u32),
}

/// What a cell tests for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Test<'a> {
    /// A constructor's place in its datatype. Copies of a signature share that, but no [`Con`].
    Variant(u32),
    Exception(Con),
    Constant(&'a Literal),
    Big(Exp),
}

enum View<'a> {
    Any,
    Record,
    Test(Test<'a>, Option<Con>, Cell),
}

#[derive(Clone)]
struct Row {
    rule: usize,
    /// The first column is last.
    cells: Vec<Cell>,
}

/// Examples for the columns, the first last.
type Missing = Option<Vec<Example>>;

struct Search<'a, 'b> {
    elaborator: &'a Elaborator<'b>,
    useful: Vec<bool>,
    allowance: usize,
}

impl<'a> Search<'a, '_> {
    fn kind(&self, mut pat: Pat) -> (Pat, &'a PatKind) {
        let pats = &self.elaborator.terms.pats;
        while let PatKind::Var(_, Some(inner)) = pats[pat] {
            pat = inner;
        }
        (pat, &pats[pat])
    }

    fn constructed(&self, con: Con, argument: Cell) -> View<'a> {
        let test = match self.elaborator.terms.cons[con].kind {
            ConKind::Data { index, .. } => Test::Variant(index),
            ConKind::Ref => Test::Variant(0),
            ConKind::Exception => Test::Exception(con),
        };
        View::Test(test, Some(con), argument)
    }

    fn view(&self, cell: Cell) -> View<'a> {
        let (pat, start) = match cell {
            Cell::Any => return View::Any,
            Cell::Pair(..) => return View::Record,
            Cell::Pat(pat) => (pat, 0),
            Cell::Tail(pat, start) => (pat, start),
        };
        let builtins = &self.elaborator.builtins;
        match self.kind(pat) {
            (_, PatKind::Wild | PatKind::Var(..)) => View::Any,
            (_, PatKind::Record(..)) => View::Record,
            (_, PatKind::Literal(literal)) => View::Test(Test::Constant(literal), None, Cell::Any),
            (_, &PatKind::Equals(exp)) => View::Test(Test::Big(exp), None, Cell::Any),
            (_, &PatKind::Con(con, argument)) => {
                self.constructed(con, argument.map_or(Cell::Any, Cell::Pat))
            }
            (_, PatKind::List(items)) if start as usize == items.len() => {
                self.constructed(builtins.nil, Cell::Any)
            }
            (pat, PatKind::List(_)) => self.constructed(builtins.cons, Cell::Pair(pat, start)),
        }
    }

    /// The fields of a cell, and whether they are all that its record has.
    fn fields(&self, cell: Cell) -> (Vec<(Label, Cell)>, bool) {
        let (Cell::Pat(pat) | Cell::Pair(pat, _)) = cell else {
            return (Vec::new(), false);
        };
        match (cell, self.kind(pat).1) {
            (Cell::Pair(_, start), PatKind::List(items)) => {
                let pair = [Cell::Pat(items[start as usize]), Cell::Tail(pat, start + 1)];
                (Label::numbered(pair).collect(), true)
            }
            (_, PatKind::Record(fields, flexible)) => (
                fields
                    .iter()
                    .map(|&(label, pat)| (label, Cell::Pat(pat)))
                    .collect(),
                flexible.is_none(),
            ),
            _ => (Vec::new(), false),
        }
    }

    fn spend(&mut self, cells: usize) {
        self.allowance = self.allowance.saturating_sub(cells + 1);
    }

    fn search(&mut self, mut rows: Vec<Row>, width: usize, depth: u32) -> Missing {
        if depth > MAX_DEPTH {
            self.allowance = 0;
        }
        let is_any = |cell: &Cell| matches!(self.view(*cell), View::Any);
        let Some(first) = rows.first() else {
            return Some(vec![Example::Any; width]);
        };
        if first.cells.iter().all(is_any) || self.allowance == 0 {
            self.useful[first.rule] = true;
            return None;
        }
        let mut left = width;
        while rows.iter().all(|row| is_any(&row.cells[left - 1])) {
            left -= 1;
        }
        rows.iter_mut().for_each(|row| row.cells.truncate(left));
        let is_record = rows
            .iter()
            .any(|row| matches!(self.view(row.cells[left - 1]), View::Record));
        let mut missing = if is_record {
            self.widen(rows, left, depth)
        } else {
            self.split(rows, left, depth)
        }?;
        missing.resize(width, Example::Any);
        Some(missing)
    }

    /// Replaces a column of records with a column for each label.
    #[inline(never)]
    fn widen(&mut self, mut rows: Vec<Row>, width: usize, depth: u32) -> Missing {
        let records: Vec<_> = rows
            .iter()
            .map(|row| self.fields(row.cells[width - 1]))
            .collect();
        let is_whole = records.iter().any(|record| record.1);
        let mut labels: Vec<_> = records
            .iter()
            .flat_map(|record| &record.0)
            .map(|field| field.0)
            .collect();
        labels.sort_unstable();
        labels.dedup();
        let wider = width - 1 + labels.len();
        for (row, (fields, _)) in rows.iter_mut().zip(records) {
            self.spend(labels.len());
            row.cells.pop();
            row.cells.resize(wider, Cell::Any);
            for (label, cell) in fields {
                row.cells[wider - 1 - labels.partition_point(|&other| other < label)] = cell;
            }
        }
        let mut missing = self.search(rows, wider, depth + 1)?;
        let fields = labels
            .into_iter()
            .zip(missing.drain(width - 1..).rev())
            .collect();
        missing.push(Example::Record(fields, is_whole));
        Some(missing)
    }

    /// Searches each constructor or constant of the first column, and then all other values.
    #[inline(never)]
    fn split(&mut self, rows: Vec<Row>, width: usize, depth: u32) -> Missing {
        let mut groups = IndexMap::<Test, (Option<Con>, Vec<Row>), FxBuildHasher>::default();
        let mut others: Vec<Row> = Vec::new();
        for mut row in rows {
            let copies = if let View::Test(test, con, argument) = self.view(row.cells[width - 1]) {
                row.cells[width - 1] = argument;
                let is_new = !groups.contains_key(&test);
                groups
                    .entry(test)
                    .or_insert_with(|| (con, others.clone()))
                    .1
                    .push(row);
                if is_new { others.len() } else { 0 }
            } else {
                groups
                    .values_mut()
                    .for_each(|group| group.1.push(row.clone()));
                others.push(row);
                groups.len()
            };
            self.spend(copies * (width + 4));
            if self.allowance == 0 {
                return None;
            }
        }
        let mut found = None;
        if let Some(absent) = self.absent(&groups) {
            found = self.search(others, width, depth + 1).map(|mut missing| {
                missing[width - 1] = absent;
                missing
            });
        }
        for (test, (con, rows)) in groups {
            if let (Some(mut missing), None) = (self.search(rows, width, depth + 1), &found) {
                let argument = missing.pop()?;
                missing.push(match (con, test) {
                    (Some(con), _) => Example::Constructed(con, Box::new(argument)),
                    (_, Test::Constant(literal)) => Example::Constant(literal.clone()),
                    _ => Example::Any,
                });
                found = Some(missing);
            }
        }
        found
    }

    /// A value that passes none of the tests.
    #[inline(never)]
    fn absent(
        &self,
        groups: &IndexMap<Test, (Option<Con>, Vec<Row>), FxBuildHasher>,
    ) -> Option<Example> {
        let is_absent = |literal: &Literal| !groups.contains_key(&Test::Constant(literal));
        let (test, &(con, _)) = groups.first()?;
        match (test, con.map(|con| self.elaborator.terms.cons[con].kind)) {
            (_, Some(ConKind::Ref)) => None,
            (_, Some(ConKind::Data { tycon, .. })) => {
                let mut all = (0..).zip(&self.elaborator.types.attributes[tycon].constructors);
                let (_, &con) =
                    all.find(|&(index, _)| !groups.contains_key(&Test::Variant(index)))?;
                Some(Example::Constructed(con, Box::new(Example::Any)))
            }
            (&Test::Constant(&Literal::Scalar(scalar, _)), _) => {
                let (least, greatest) = range(scalar);
                let start = if scalar == Scalar::Char {
                    b'a'.into()
                } else {
                    0
                };
                let all = (start..=greatest).chain(least..start);
                all.map(|n| Literal::Scalar(scalar, n as u64))
                    .find(is_absent)
                    .map(Example::Constant)
            }
            (Test::Constant(_), _) => {
                let all = (0..).map(|length| Literal::String(vec![b'a'; length].into()));
                all.take(groups.len() + 1)
                    .find(is_absent)
                    .map(Example::Constant)
            }
            _ => Some(Example::Any),
        }
    }
}

impl Elaborator<'_> {
    /// Queues a match, given the place and the patterns of each rule.
    #[inline(never)]
    pub(super) fn note_match<'p>(
        &mut self,
        construct: Construct,
        span: Span,
        rules: impl Iterator<Item = (Span, &'p [Pat])>,
    ) {
        if self.cx.replaying || self.cx.origin.unit.is_some() {
            return;
        }
        let mut queued = Match {
            construct,
            span,
            heads: Vec::new(),
            pats: Vec::new(),
        };
        let mut rules = rules.peekable();
        while let Some((head, pats)) = rules.next() {
            if queued.heads.is_empty() && rules.peek().is_none() && self.are_plain(pats) {
                return;
            }
            queued.heads.push(head);
            queued.pats.extend(pats);
        }
        self.cx.pending.matches.push(queued);
    }

    /// Whether each pattern is `_` or a variable.
    fn are_plain(&self, pats: &[Pat]) -> bool {
        pats.iter()
            .all(|&pat| matches!(self.terms.pats[pat], PatKind::Wild | PatKind::Var(_, None)))
    }

    pub(super) fn check_coverage(&mut self, queued: &Match) {
        let Match { heads, pats, .. } = queued;
        let width = pats.len() / heads.len();
        let row = |(rule, pats): (_, &[Pat])| Row {
            rule,
            cells: pats.iter().rev().map(|&pat| Cell::Pat(pat)).collect(),
        };
        let rows = pats.chunks(width).enumerate().map(row).collect();
        let mut search = Search {
            elaborator: self,
            useful: vec![false; heads.len()],
            allowance: ALLOWANCE * heads.len().min(500),
        };
        let missing = search.search(rows, width, 0);
        let Search {
            useful, allowance, ..
        } = search;
        let severity = |report| match report {
            Report::Warn if allowance > 0 => Some(Severity::Warning),
            Report::Error if allowance > 0 => Some(Severity::Error),
            _ => None,
        };
        let settings = self.cx.warnings;
        let inexhaustive = match queued.construct {
            Construct::Handle => Report::Ignore,
            Construct::Val => settings.nonexhaustive_bind,
            _ => settings.nonexhaustive_match,
        };
        if let (Some(mut missing), Some(severity)) = (missing, severity(inexhaustive)) {
            missing.reverse();
            self.inexhaustive(queued.construct, queued.span, &missing, severity);
        }
        if let Some(severity) = severity(settings.redundant_match) {
            let mut catch_all = None;
            for ((&head, pats), is_useful) in heads.iter().zip(pats.chunks(width)).zip(useful) {
                if !is_useful {
                    self.redundant(head, catch_all, severity);
                } else if self.are_plain(pats) {
                    catch_all = Some((head, pats[0]));
                }
            }
        }
    }
}
