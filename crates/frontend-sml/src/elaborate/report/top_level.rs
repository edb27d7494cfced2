//! The bindings of a program, as an interactive system prints them.

use super::show::Printer;
use crate::core::{Tycon, TyconKind};
use crate::elaborate::Elaborator;
use crate::elaborate::env::{Binding, EnvId, Key, Space, Status, TypeStructure, ValueId};
use crate::elaborate::scope::Mark;
use crate::elaborate::types::Equality;

/// A top-level binding shows this many levels of structures, and this many members in all.
const MAX_DEPTH: usize = 6;
const MAX_MEMBERS: usize = 10_000;

struct Listing {
    printer: Printer,
    members: usize,
}

impl Elaborator<'_> {
    /// Each top-level binding in order, with types named as they were at that point.
    pub fn top_level(mut self) -> Vec<String> {
        let scope = std::mem::take(&mut self.cx.scope);
        let mut listing = Listing {
            printer: Printer::for_declarations(),
            members: 0,
        };
        let entries: Vec<_> = scope.since(Mark::default()).collect();
        self.list_entries(&mut listing, &entries, 0)
    }

    /// Binds each entry in turn, and describes it.
    fn list_entries(
        &mut self,
        listing: &mut Listing,
        entries: &[(Key, Binding)],
        depth: usize,
    ) -> Vec<String> {
        let mut lines = Vec::new();
        // Types that are declared together may mention each other.
        for run in
            entries.chunk_by(|a, b| a.0.0 == Space::Type && b.0.0 == Space::Type && a.0 != b.0)
        {
            for &(key, binding) in run {
                self.cx.scope.bind(key, binding);
                self.learn(&mut listing.printer.naming, key, binding);
            }
            for &(key, binding) in run {
                if depth > 0 || self.library.public.get(&key) != Some(&binding) {
                    listing.members = if depth == 0 { 0 } else { listing.members + 1 };
                    listing.printer.variables.clear();
                    lines.extend(self.entry(listing, key, binding, depth));
                }
            }
        }
        lines
    }

    fn entry(
        &mut self,
        listing: &mut Listing,
        key: Key,
        binding: Binding,
        depth: usize,
    ) -> Option<String> {
        let name = self.syntax.names[key.1].to_owned();
        let printer = &mut listing.printer;
        Some(match binding {
            Binding::Value(value) => match self.values[value].status {
                Status::Variable => format!(
                    "val {name} : {}",
                    self.print(printer, self.values[value].scheme.ty)
                ),
                Status::Exception => format!(
                    "exception {}",
                    self.constructor_line(printer, &name, value, None)
                ),
                Status::Constructor => return None,
            },
            Binding::Type(structure) => self.type_line(printer, &name, structure)?,
            Binding::Env(env) if key.0 == Space::Structure => format!(
                "structure {name} :{}",
                self.signature_text(listing, env, depth)
            ),
            Binding::Signature(signature) => format!(
                "signature {name} ={}",
                self.signature_text(listing, signature.env, depth)
            ),
            Binding::Functor(functor) => {
                let functor = &self.functors[functor];
                let (param, argument, result) =
                    (functor.bind.param, functor.param.env, functor.result?);
                let mark = self.cx.scope.mark();
                let inside = self.signature_text(listing, argument, depth);
                let named =
                    param.map(|param| ((Space::Structure, param.name), Binding::Env(argument)));
                for (key, binding) in
                    named.map_or_else(|| self.entries(argument), |named| vec![named])
                {
                    self.cx.scope.bind(key, binding);
                    self.learn(&mut listing.printer.naming, key, binding);
                }
                let result = self.signature_text(listing, result, depth);
                self.cx.scope.close(mark);
                let param = param.map_or(String::new(), |param| {
                    format!("{} :", &self.syntax.names[param.name])
                });
                let inside = if param.is_empty() {
                    inside.trim_start_matches(' ')
                } else {
                    &inside
                };
                format!("functor {name} ({param}{inside}) :{result}")
            }
            _ => return None,
        })
    }

    fn entries(&self, env: EnvId) -> Vec<(Key, Binding)> {
        self.envs[env]
            .iter()
            .map(|(&key, &binding)| (key, binding))
            .collect()
    }

    fn signature_text(&mut self, listing: &mut Listing, env: EnvId, depth: usize) -> String {
        if depth >= MAX_DEPTH || listing.members > MAX_MEMBERS {
            return " sig ... end".into();
        }
        let mark = self.cx.scope.mark();
        let lines = self.list_entries(listing, &self.entries(env), depth + 1);
        self.cx.scope.close(mark);
        if lines.is_empty() {
            return " sig end".into();
        }
        format!(
            "\n  sig\n    {}\n  end",
            lines.join("\n").replace('\n', "\n    ")
        )
    }

    fn type_line(
        &mut self,
        printer: &mut Printer,
        name: &str,
        TypeStructure {
            tycon,
            constructors,
        }: TypeStructure,
    ) -> Option<String> {
        let params = self.types.of_variables(&self.types.tycons[tycon].params);
        let head = self.print_applied(printer, &params, name);
        if let Some(constructors) = constructors {
            let mut alternatives = Vec::new();
            for (key, binding) in self.entries(constructors) {
                if let Binding::Value(value) = binding {
                    let name = self.syntax.names[key.1].to_owned();
                    alternatives.push(self.constructor_line(printer, &name, value, Some(tycon)));
                }
            }
            return Some(format!("datatype {head} = {}", alternatives.join(" | ")));
        }
        Some(match self.types.tycons[tycon].kind {
            TyconKind::Alias(body) => match self.print(printer, body) {
                same if same == head => format!("type {head}"),
                body => format!("type {head} = {body}"),
            },
            _ if self.types.attributes[tycon].equality < Equality::Structural => {
                format!("type {head}")
            }
            _ => format!("eqtype {head}"),
        })
    }

    /// `name` or `name of ty`, in terms of the parameters of its datatype.
    fn constructor_line(
        &mut self,
        printer: &mut Printer,
        name: &str,
        value: ValueId,
        datatype: Option<Tycon>,
    ) -> String {
        let ty = self.types.instantiate(&self.values[value].scheme, &mut []);
        let Some((argument, result)) = self.types.as_function(ty) else {
            return name.into();
        };
        if let Some(tycon) = datatype {
            let whole = self.types.apply_to_parameters(tycon, tycon);
            self.types.name_unknowns_after(result, whole);
        }
        format!("{name} of {}", self.print(printer, argument))
    }
}
