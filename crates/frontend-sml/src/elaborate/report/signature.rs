//! Errors about a structure that does not match a signature.

use super::{counted, listed, nearest};
use crate::core::{Ty, TyVar};
use crate::diagnostic::Diagnostic;
use crate::elaborate::Elaborator;
use crate::elaborate::env::{Binding, EnvId, Key, Status};
use crate::elaborate::modules::{Fault, Site};
use crate::elaborate::types::Conflict;
use crate::source::Span;
use crate::symbol::Symbol;

impl Elaborator<'_> {
    /// The member `key` of `actual`, which is at `path` in the structure, is not as `specified`.
    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn unmatched(
        &mut self,
        site: Site,
        (path, key): (&[Symbol], Key),
        actual: EnvId,
        specified: Binding,
        fault: &Fault,
    ) {
        let is_constructor =
            matches!(specified, Binding::Value(v) if self.values[v].status == Status::Constructor);
        let is_missing = matches!(fault, Fault::Missing);
        // A missing constructor has been reported with its datatype.
        if is_missing && (is_constructor || self.has_unknown_names(actual)) {
            return;
        }
        self.complain(|this| {
            let name: Vec<_> = path
                .iter()
                .chain([&key.1])
                .map(|&part| &this.syntax.names[part])
                .collect();
            let member = format!("the {} `{}`", key.0.noun(), name.join("."));
            let (whole, signature) = match site.is_argument {
                true => ("the functor's argument", "the functor's parameter"),
                false => ("this structure", "the signature"),
            };
            let message = match is_missing {
                true => format!("{whole} lacks {member}"),
                false => format!("{member} does not match {signature}"),
            };
            let place = this.envs[actual]
                .get(&key)
                .and_then(|&binding| this.place_of(binding));
            let asked = Span {
                end: site.span.end.min(this.line_end(site.span)),
                ..site.span
            };
            // A structure declared elsewhere may be right as it is, and the fault be in its use.
            let mut error = match place {
                Some(place) if site.body.file == place.file && site.body.to(place) == site.body => {
                    Diagnostic::error(place, message)
                        .with_label("declared here")
                        .with_secondary(asked, "the match is asked for here")
                }
                Some(place) => {
                    Diagnostic::error(asked, message).with_secondary(place, "declared here")
                }
                None => Diagnostic::error(asked, message),
            };
            if let Some(specification) = this.place_of(specified) {
                error = error.with_secondary(specification, "specified here");
            }
            // Types are named as they are inside the structure.
            let mark = this.cx.scope.mark();
            this.open(actual);
            let error = this.describe(error, fault, actual, key);
            this.cx.scope.close(mark);
            error
        });
    }

    fn line_end(&self, span: Span) -> u32 {
        let sources = &self.syntax.sources;
        sources
            .line_range(span.file, sources.line_at(span.file, span.start))
            .end as u32
    }

    fn place_of(&self, binding: Binding) -> Option<Span> {
        match binding {
            Binding::Value(value) => self.values[value].place,
            Binding::Type(found) => self.types.attributes[found.tycon].place,
            _ => None,
        }
    }

    fn definition(&mut self, ty: Ty) -> Ty {
        self.types.expand(self.types.find(ty)).unwrap_or(ty)
    }

    fn describe(
        &mut self,
        error: Diagnostic,
        fault: &Fault,
        actual: EnvId,
        (space, name): Key,
    ) -> Diagnostic {
        let printer = &mut self.printer();
        let contrast =
            |specified, actual| format!("specified as `{specified}`\n declared as `{actual}`");
        match *fault {
            Fault::Missing => {
                let near = nearest(&self.syntax.names[name], self.members(actual, space));
                Diagnostic {
                    help: near.map(|near| format!("it has `{near}`; is that a misspelling?")),
                    ..error
                }
            }
            Fault::Arity { specified, actual } => error.with_note(format!(
                "it is specified with {}, and declared with {}",
                counted(specified, "parameter"),
                counted(actual, "parameter")
            )),
            Fault::NoEquality(ty) => {
                let ty = self.definition(ty);
                error.with_note(format!(
                    "it must admit equality, and `{}` does not",
                    self.print(printer, ty)
                ))
            }
            Fault::Definition { specified, actual } => {
                let (specified, actual) = (self.definition(specified), self.definition(actual));
                error.with_note(contrast(
                    self.print(printer, specified),
                    self.print(printer, actual),
                ))
            }
            Fault::Constructors { actual: None, .. } => {
                error.with_note("it is specified as a datatype, and is not declared as one")
            }
            Fault::Constructors {
                specified,
                actual: Some(actual),
            } => {
                let sides = [
                    (specified, actual, "specified"),
                    (actual, specified, "declared"),
                ];
                sides.into_iter().fold(error, |error, (one, other, verb)| {
                    let only = self.envs[one]
                        .keys()
                        .filter(|&key| !self.envs[other].contains_key(key));
                    match listed(only.map(|key| &self.syntax.names[key.1]), "and") {
                        none if none.is_empty() => error,
                        some => error.with_note(format!("only the {verb} datatype has {some}")),
                    }
                })
            }
            Fault::Status(Status::Exception) => {
                error.with_note("it is specified as an exception, and is not one")
            }
            Fault::Status(_) => error.with_note("it is specified as a constructor, and is not one"),
            Fault::Type {
                specified,
                ref actual,
                instance,
                ref mismatch,
            } => {
                let error = error.with_note(contrast(
                    self.print(printer, specified),
                    self.print(printer, actual.ty),
                ));
                for (unknown, variable) in (instance.as_u32()..).zip(&actual.vars) {
                    if let Some(name) = printer.variables.get(variable) {
                        printer
                            .variables
                            .insert(TyVar::from_u32(unknown), name.clone());
                    }
                }
                match mismatch.conflict {
                    Conflict::Escapes(ty) if self.types.variable_at(ty).is_some() => error
                        .with_note(
                            "it is not polymorphic, \
                         because its definition computes something (the value restriction)",
                        ),
                    _ => self.explain(error, printer, mismatch),
                }
            }
        }
    }
}
