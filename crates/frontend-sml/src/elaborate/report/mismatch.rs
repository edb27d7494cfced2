//! Errors about types that do not agree.

use super::naming::Naming;
use super::show::Printer;
use super::{listed, nearest};
use crate::core::{Label, Ty, TyKind};
use crate::diagnostic::Diagnostic;
use crate::elaborate::Elaborator;
use crate::elaborate::env::{Binding, Meaning, Space, ValueId};
use crate::elaborate::language::{Expect, Reason};
use crate::elaborate::types::{Conflict, Mismatch, Step};
use crate::source::Span;

/// Types longer than this together go on lines of their own.
const SHORT: usize = 50;

fn ordinal(number: u32) -> String {
    let words = ["first", "second", "third", "fourth", "fifth"];
    words.get(number as usize - 1).map_or_else(
        || format!("component {number}"),
        |word| format!("the {word} component"),
    )
}

impl Elaborator<'_> {
    /// The phrase at `span` has type `found`, against what was expected.
    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn mismatch(
        &mut self,
        expect: Expect,
        found: Ty,
        span: Span,
        mismatch: &Mismatch,
    ) {
        if self.is_muted() {
            return;
        }
        // If the first of several branches is the odd one, the others all differ from it alike.
        // There may be thousands, so this comes before the search for the types' names.
        let bare = &mut Printer::new(Naming::default());
        let key = (
            expect.source,
            self.print(bare, expect.ty),
            self.print(bare, found),
        );
        if !self.mismatches.insert(key) && expect.reason != Reason::None {
            return;
        }
        let printer = &mut self.printer();
        let (wanted, got) = (self.print(printer, expect.ty), self.print(printer, found));
        let mismatch = &self.as_user_sees(expect, mismatch);
        let mut error = self.headline(printer, expect, span, mismatch);
        if let Conflict::Different(..) | Conflict::Circular(..) = mismatch.conflict {
            let room = if mismatch.path.is_empty() {
                2 * SHORT
            } else {
                SHORT
            };
            error = match wanted.len() + got.len() <= room {
                true => error.with_label(format!("expected `{wanted}`, found `{got}`")),
                false => error.with_note(format!("expected `{wanted}`\n   found `{got}`")),
            };
            error = self.give_reason(error, expect, &wanted);
        } else {
            error = error.with_label(format!("this has type `{got}`"));
        }
        error = self.explain(error, printer, mismatch);
        error.help = error
            .help
            .take()
            .or_else(|| self.advice(expect, (found, span), mismatch));
        let error = self.blame_value_restriction(error, [expect.source, span]);
        self.report(error);
    }

    /// The value that the text at `span` names, if it is a name.
    pub(super) fn value_at(&self, span: Span) -> Option<ValueId> {
        self.quote(span)?;
        let text = self.syntax.sources.text(span);
        let names = text
            .trim_start_matches("op ")
            .split('.')
            .map(|part| self.syntax.names.get(part));
        let mut keys: Vec<_> = names
            .map(|name| Some((Space::Structure, name?)))
            .collect::<Option<_>>()?;
        keys.last_mut()?.0 = Space::Value;
        match self.peek_path(keys.into_iter())? {
            Binding::Value(value) => Some(value),
            _ => None,
        }
    }

    /// To its author, `fun f x = x + x` takes an `int`; only the operator itself is overloaded.
    fn as_user_sees(&mut self, expect: Expect, mismatch: &Mismatch) -> Mismatch {
        let meaning = self
            .value_at(expect.source)
            .map(|value| self.values[value].meaning);
        let conflict = match mismatch.conflict {
            Conflict::NotInClass(_, expected, found)
                if !matches!(meaning, Some(Meaning::Overloaded(_))) =>
            {
                Conflict::Different(expected, found)
            }
            other => other,
        };
        Mismatch {
            conflict,
            path: mismatch.path.clone(),
        }
    }

    /// The text at `span`, if it is short enough to quote.
    pub(super) fn quote(&self, span: Span) -> Option<String> {
        let text = (span.range().len() <= 40).then(|| self.syntax.sources.text(span))?;
        (!text.is_empty() && !text.contains(['\n', '\r'])).then(|| format!("`{text}`"))
    }

    fn headline(
        &mut self,
        printer: &mut Printer,
        expect: Expect,
        span: Span,
        mismatch: &Mismatch,
    ) -> Diagnostic {
        let message = match mismatch.conflict {
            Conflict::Different(..) => "mismatched types".into(),
            Conflict::Circular(..) => "this would need a type that contains itself".into(),
            Conflict::NoEquality(ty) => format!(
                "values of type `{}` cannot be compared with `=`",
                self.print(printer, ty)
            ),
            Conflict::NotInClass(_, _, found) => {
                let operator = self.quote(expect.source).unwrap_or_default();
                format!(
                    "{operator} is not defined for `{}`",
                    self.print(printer, found)
                )
            }
            Conflict::Escapes(ty) => format!(
                "the type `{}` would be used outside its scope",
                self.print(printer, ty)
            ),
            Conflict::NoField(_, label) => {
                format!("this record has no field `{}`", self.label_text(label))
            }
            Conflict::TwoShapes => {
                "one flexible record is used with two different sets of fields".into()
            }
        };
        Diagnostic::error(span, message)
    }

    fn give_reason(&self, error: Diagnostic, expect: Expect, wanted: &str) -> Diagnostic {
        let wanted = if wanted.len() <= SHORT {
            format!("`{wanted}`")
        } else {
            "the expected type".into()
        };
        let callee = || {
            self.quote(expect.source)
                .unwrap_or_else(|| "this function".into())
        };
        let label = match expect.reason {
            Reason::None => return error,
            Reason::Condition => return error.with_note("a condition is a `bool`"),
            Reason::Connective => {
                return error.with_note("`andalso` and `orelse` join values of type `bool`");
            }
            Reason::Raised => return error.with_note("only an exception can be raised"),
            Reason::Caught => return error.with_note("the patterns of a handler match exceptions"),
            Reason::Annotation => "expected because of this annotation".into(),
            Reason::Pattern => "expected because of this pattern".into(),
            Reason::Argument | Reason::Operand => format!("{} needs {wanted} here", callee()),
            Reason::Handled => "a handler's result must agree with this".into(),
            Reason::Branch => "expected because of this earlier branch".into(),
            Reason::Rule => "expected because of this earlier result".into(),
            Reason::Element => "expected because of this earlier element".into(),
            Reason::EarlierPattern => "expected because of this earlier pattern".into(),
            Reason::Subject => "the value being matched".into(),
        };
        error.with_secondary(expect.source, label)
    }

    /// Adds what the conflict itself has to say.
    pub(super) fn explain(
        &mut self,
        error: Diagnostic,
        printer: &mut Printer,
        mismatch: &Mismatch,
    ) -> Diagnostic {
        match mismatch.conflict {
            Conflict::Different(expected, found) => {
                self.difference(error, printer, (expected, found), &mismatch.path)
            }
            Conflict::Circular(unknown, ty) => {
                let (unknown, ty) = (self.print(printer, unknown), self.print(printer, ty));
                error.with_note(format!("`{unknown}` would have to be `{ty}`"))
            }
            Conflict::NoEquality(ty) => error.with_help(self.equality_advice(ty)),
            Conflict::NotInClass(classes, ..) => error.with_note(format!(
                "the operator works on {}",
                listed(classes.names(), "and")
            )),
            Conflict::Escapes(ty) if self.types.variable_at(ty).is_some() => error.with_note(
                "a type variable stands for any type, so a value from \
                 outside its declaration cannot have it",
            ),
            Conflict::Escapes(_) => error.with_note(
                "a type cannot leave the `let` that declares it, \
                 nor be part of the type of an older value",
            ),
            Conflict::NoField(record, label) => {
                let record = self.types.head(record);
                let labels: Vec<_> = self
                    .types
                    .fields(record)
                    .iter()
                    .map(|field| self.label_text(field.0))
                    .collect();
                match nearest(&self.label_text(label), labels.iter().map(String::as_str)) {
                    Some(near) => error.with_help(format!("did you mean `{near}`?")),
                    None => error,
                }
            }
            Conflict::TwoShapes => error
                .with_note("a `#label` or a pattern with `...` works on only one set of fields"),
        }
    }

    fn difference(
        &mut self,
        mut error: Diagnostic,
        printer: &mut Printer,
        (expected, found): (Ty, Ty),
        path: &[Step],
    ) -> Diagnostic {
        let (wanted, got) = (self.print(printer, expected), self.print(printer, found));
        if !path.is_empty() {
            let mut path = path.to_vec();
            path.dedup_by(|a, b| matches!((a, b), (Step::Result, Step::Result)));
            let steps: Vec<_> = path.iter().take(4).map(|&step| self.step(step)).collect();
            let rest = if path.len() > steps.len() {
                " of ..."
            } else {
                ""
            };
            error = error.with_note(format!(
                "they differ in {}{rest}: expected `{wanted}`, found `{got}`",
                steps.join(" of ")
            ));
        }
        let (expected, found) = (self.types.head(expected), self.types.head(found));
        let note = match (&self.types.kinds[expected], &self.types.kinds[found]) {
            (TyKind::Record(xs), TyKind::Record(ys)) if xs.is_empty() || ys.is_empty() => {
                return error;
            }
            (TyKind::Record(xs), TyKind::Record(ys))
                if Label::is_tuple(xs) && Label::is_tuple(ys) =>
            {
                format!(
                    "expected a tuple of {}, found one of {}",
                    xs.len(),
                    ys.len()
                )
            }
            (TyKind::Record(_), TyKind::Record(_)) => self.label_difference(expected, found),
            (&TyKind::App(a, _), &TyKind::App(b, _))
                if self.types.tycons[a].name == self.types.tycons[b].name =>
            {
                "these are different types with the same name: \
                 each `datatype` and each `:>` makes a new one"
                    .into()
            }
            (TyKind::Var(_), _) => {
                format!("`{wanted}` stands for any type, so it is the same only as itself")
            }
            (_, TyKind::Var(_)) => {
                format!("`{got}` stands for any type, so it is the same only as itself")
            }
            _ => return error,
        };
        error.with_note(note)
    }

    fn label_difference(&mut self, expected: Ty, found: Ty) -> String {
        let mut parts = Vec::new();
        for (one, other, word) in [
            (expected, found, "missing"),
            (found, expected, "unexpected"),
        ] {
            let mut labels: Vec<_> = self.types.fields(one).iter().map(|field| field.0).collect();
            labels.retain(|&label| self.types.field(other, label).is_none());
            if !labels.is_empty() {
                let noun = if labels.len() == 1 { "field" } else { "fields" };
                parts.push(format!(
                    "{word} {noun} {}",
                    listed(labels.iter().map(|&l| self.label_text(l)), "and")
                ));
            }
        }
        parts.join("; ")
    }

    fn step(&self, step: Step) -> String {
        match step {
            Step::Argument => "the argument".into(),
            Step::Result => "the result".into(),
            Step::Field(Label::Number(number)) => ordinal(number),
            Step::Field(label) => format!("the field `{}`", self.label_text(label)),
            Step::Parameter(tycon) if tycon == self.builtins.list => "the elements".into(),
            Step::Parameter(tycon) => format!(
                "the contents of the `{}`",
                &self.syntax.names[self.types.tycons[tycon].name]
            ),
        }
    }
}
