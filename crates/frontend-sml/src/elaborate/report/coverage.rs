//! Warnings about matches.

use super::nearest;
use crate::core::{Con, Label, Literal, Pat, PatKind, TyKind};
use crate::diagnostic::{Diagnostic, Severity};
use crate::elaborate::Elaborator;
use crate::elaborate::language::Construct;
use crate::source::Span;

/// A pattern for values that a match lacks.
#[derive(Clone)]
pub enum Example {
    Any,
    Constant(Literal),
    Constructed(Con, Box<Example>),
    /// With whether these are all the record's fields.
    Record(Vec<(Label, Example)>, bool),
}

impl Elaborator<'_> {
    /// `missing` has an example for each argument.
    pub(in crate::elaborate) fn inexhaustive(
        &mut self,
        construct: Construct,
        span: Span,
        missing: &[Example],
        severity: Severity,
    ) {
        let (message, case) = match construct {
            Construct::Fun(name) => {
                let name = &self.syntax.names[name];
                let arguments: Vec<_> = missing
                    .iter()
                    .map(|example| self.example(example, true))
                    .collect();
                (
                    format!("the clauses of `{name}` are not exhaustive"),
                    format!("{name} {}", arguments.join(" ")),
                )
            }
            Construct::Val => (
                "this binding is not exhaustive".into(),
                self.example(&missing[0], false),
            ),
            _ => (
                "this match is not exhaustive".into(),
                self.example(&missing[0], false),
            ),
        };
        let exception = if construct == Construct::Val {
            "Bind"
        } else {
            "Match"
        };
        let label = format!("`{case}` is not matched, and would raise `{exception}`");
        self.report(Diagnostic {
            severity,
            ..Diagnostic::error(span, message).with_label(label)
        });
    }

    /// `catch_all` is an earlier rule that matches everything, with its first pattern.
    pub(in crate::elaborate) fn redundant(
        &mut self,
        span: Span,
        catch_all: Option<(Span, Pat)>,
        severity: Severity,
    ) {
        if self.is_muted() || severity == Severity::Warning && self.has_enough_warnings() {
            return;
        }
        let mut warning = Diagnostic::error(span, "this rule is redundant")
            .with_label("earlier rules match all that it does");
        if let Some((earlier, pat)) = catch_all {
            warning = warning.with_secondary(earlier, "this matches everything");
            warning.help = self.mistaken_variable(pat);
        }
        self.report(Diagnostic {
            severity,
            ..warning
        });
    }

    /// A variable that looks meant as a constructor.
    fn mistaken_variable(&mut self, pat: Pat) -> Option<String> {
        let PatKind::Var(var, _) = self.terms.pats[pat] else {
            return None;
        };
        let TyKind::App(tycon, _) = *self.types.kind(self.terms.vars[var].ty) else {
            return None;
        };
        let name = &self.syntax.names[self.terms.vars[var].name];
        let constructors = &self.types.attributes[tycon].constructors;
        match nearest(
            name,
            constructors
                .iter()
                .map(|&con| &self.syntax.names[self.terms.cons[con].name]),
        ) {
            Some(near) => Some(format!(
                "`{name}` is a new variable here; did you mean `{near}`?"
            )),
            None => name
                .starts_with(char::is_uppercase)
                .then(|| format!("no constructor `{name}` is in scope, so it is a new variable")),
        }
    }

    fn example(&self, example: &Example, is_atomic: bool) -> String {
        let text = match example {
            Example::Any => return "_".into(),
            Example::Constant(literal) => return literal.to_string(),
            Example::Record(fields, true) if Label::is_tuple(fields) => {
                let items: Vec<_> = fields
                    .iter()
                    .map(|field| self.example(&field.1, false))
                    .collect();
                return format!("({})", items.join(", "));
            }
            Example::Record(fields, is_whole) => {
                let shown = fields
                    .iter()
                    .filter(|field| !matches!(field.1, Example::Any));
                let mut items: Vec<_> = shown
                    .map(|(l, e)| format!("{} = {}", self.label_text(*l), self.example(e, false)))
                    .collect();
                items.extend((!is_whole || items.len() < fields.len()).then(|| "...".into()));
                return format!("{{{}}}", items.join(", "));
            }
            Example::Constructed(con, _) if *con == self.builtins.nil => return "[]".into(),
            Example::Constructed(con, argument) if *con == self.builtins.cons => {
                match &**argument {
                    Example::Record(pair, _) if pair.len() == 2 => {
                        let (head, tail) = (&pair[0].1, self.example(&pair[1].1, false));
                        match tail.strip_prefix('[') {
                            Some("]") => return format!("[{}]", self.example(head, false)),
                            Some(rest) if rest.ends_with(']') => {
                                return format!("[{}, {rest}", self.example(head, false));
                            }
                            _ => format!("{} :: {tail}", self.example(head, true)),
                        }
                    }
                    _ => "_ :: _".into(),
                }
            }
            Example::Constructed(con, argument) => {
                let con = &self.terms.cons[*con];
                let name = &self.syntax.names[con.name];
                if con.arg.is_none() {
                    return name.into();
                }
                format!("{name} {}", self.example(argument, true))
            }
        };
        if is_atomic { format!("({text})") } else { text }
    }
}
