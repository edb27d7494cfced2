//! Types as the user would write them.

use rustc_hash::FxHashMap;

use super::naming::Naming;
use crate::core::{Label, Scalar, Ty, TyKind, TyVar, Tycon, TyconKind};
use crate::elaborate::Elaborator;
use crate::elaborate::builtins::SCALARS;
use crate::elaborate::env::Space;
use crate::elaborate::types::{Classes, Sort, Types};

/// How many parts of a type a message shows; the rest is `...`.
const BRIEF: usize = 60;
const MAX_DEPTH: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Arrow,
    Tuple,
    Atom,
}

/// Shows several types with one choice of names for their variables.
pub struct Printer {
    pub naming: Naming,
    pub variables: FxHashMap<TyVar, String>,
    /// Whether these are the final types of declarations: variables are renamed, and an unknown is
    /// marked as `'_a`.
    is_final: bool,
    limit: usize,
    left: usize,
    depth: usize,
}

impl Printer {
    pub fn for_declarations() -> Self {
        Printer {
            is_final: true,
            limit: 100 * BRIEF,
            ..Printer::new(Naming::default())
        }
    }

    pub fn new(naming: Naming) -> Self {
        Printer {
            naming,
            variables: FxHashMap::default(),
            is_final: false,
            limit: BRIEF,
            left: 0,
            depth: 0,
        }
    }
}

/// `a` to `z`, then `a1` and so on.
fn letter(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    if index < 26 {
        letter.into()
    } else {
        format!("{letter}{}", index / 26)
    }
}

impl Elaborator<'_> {
    pub(super) fn printer(&self) -> Printer {
        Printer::new(self.naming())
    }

    pub(in crate::elaborate) fn show(&mut self, ty: Ty) -> String {
        self.print(&mut self.printer(), ty)
    }

    pub(super) fn print(&mut self, printer: &mut Printer, ty: Ty) -> String {
        printer.left = printer.limit;
        self.print_at(printer, ty, Precedence::Arrow)
    }

    pub(super) fn label_text(&self, label: Label) -> String {
        label.text(&self.syntax.names).into_owned()
    }

    fn print_at(&mut self, printer: &mut Printer, ty: Ty, context: Precedence) -> String {
        if printer.left == 0 || printer.depth > MAX_DEPTH {
            return "...".into();
        }
        printer.left -= 1;
        printer.depth += 1;
        let (text, own) = self.print_bare(printer, ty);
        printer.depth -= 1;
        if own < context {
            format!("({text})")
        } else {
            text
        }
    }

    fn print_bare(&mut self, printer: &mut Printer, ty: Ty) -> (String, Precedence) {
        let (ty, name) = self.nameable(printer, ty);
        let text = match self.types.kinds[ty].clone() {
            _ if ty == Types::error() => "_".into(),
            TyKind::Arrow(from, to) => {
                let from = self.print_at(printer, from, Precedence::Tuple);
                return (
                    format!(
                        "{from} -> {}",
                        self.print_at(printer, to, Precedence::Arrow)
                    ),
                    Precedence::Arrow,
                );
            }
            TyKind::Record(fields) if fields.is_empty() => "unit".into(),
            TyKind::Record(fields) if Label::is_tuple(&fields) => {
                let items = fields
                    .iter()
                    .take(printer.left + 1)
                    .map(|field| field.1)
                    .collect::<Vec<_>>();
                let items: Vec<_> = items
                    .into_iter()
                    .map(|item| self.print_at(printer, item, Precedence::Atom))
                    .collect();
                return (items.join(" * "), Precedence::Tuple);
            }
            TyKind::Record(fields) => self.print_record(printer, fields.into_vec(), false),
            TyKind::App(..) if name == "string" => name,
            TyKind::App(_, args) => self.print_applied(printer, &args, &name),
            _ => self.print_variable(printer, ty),
        };
        (text, Precedence::Atom)
    }

    pub(super) fn print_applied(
        &mut self,
        printer: &mut Printer,
        args: &[Ty],
        name: &str,
    ) -> String {
        printer.left = printer
            .left
            .max(args.len().min(BRIEF) * usize::from(printer.depth == 0));
        match *args {
            [] => name.into(),
            [only] => format!("{} {name}", self.print_at(printer, only, Precedence::Atom)),
            _ => {
                let args: Vec<_> = args
                    .iter()
                    .map(|&arg| self.print_at(printer, arg, Precedence::Arrow))
                    .collect();
                format!("({}) {name}", args.join(", "))
            }
        }
    }

    fn print_record(
        &mut self,
        printer: &mut Printer,
        mut fields: Vec<(Label, Ty)>,
        is_flexible: bool,
    ) -> String {
        fields.sort_by_cached_key(|&(label, _)| match label {
            Label::Number(number) => (number, String::new()),
            Label::Name(_) => (u32::MAX, self.label_text(label)),
        });
        let is_cut = fields.len() > printer.left;
        fields.truncate(printer.left);
        let field = |(label, ty)| {
            format!(
                "{} : {}",
                self.label_text(label),
                self.print_at(printer, ty, Precedence::Arrow)
            )
        };
        let mut parts: Vec<_> = fields.into_iter().map(field).collect();
        parts.extend((is_flexible || is_cut).then(|| "...".into()));
        format!("{{{}}}", parts.join(", "))
    }

    fn print_variable(&mut self, printer: &mut Printer, ty: Ty) -> String {
        let Some(id) = self.types.variable_at(ty) else {
            return "_".into();
        };
        if let Some(known) = printer.variables.get(&id) {
            return known.clone();
        }
        let variable = &self.types.variables[id];
        let name = match (&variable.sort, variable.name) {
            (Sort::Overloaded(classes), _) => return classes.names().next().unwrap_or("_").into(),
            (Sort::Record(row), _) => return self.print_record(printer, row.fields.clone(), true),
            (_, Some(name)) if !printer.is_final => self.syntax.names[name].to_owned(),
            _ => {
                let primes = if variable.equality { "''" } else { "'" };
                let weak = if printer.is_final && matches!(self.types.kinds[ty], TyKind::Unknown(_))
                {
                    "_"
                } else {
                    ""
                };
                let is_written = |name: &str| {
                    self.syntax
                        .names
                        .get(name)
                        .is_some_and(|name| self.cx.scope.peek((Space::TyVar, name)).is_some())
                };
                let mut names = (printer.variables.len()..)
                    .map(|index| format!("{primes}{weak}{}", letter(index)));
                let is_taken = |name: &String| {
                    !printer.is_final && printer.variables.values().any(|used| used == name)
                };
                names
                    .find(|name| !is_written(name) && !is_taken(name))
                    .unwrap_or_default()
            }
        };
        printer.variables.insert(id, name.clone());
        name
    }

    /// `ty` with the outer abbreviations that the user has no name for expanded, and then the name
    /// of its type constructor.
    fn nameable(&mut self, printer: &Printer, ty: Ty) -> (Ty, String) {
        let mut ty = self.types.find(ty);
        while let TyKind::App(tycon, _) = self.types.kinds[ty] {
            let is_predeclared = self.types.attributes[tycon].predeclared;
            if is_predeclared && self.is_string(ty) {
                return (ty, "string".into());
            }
            let is_noise = is_predeclared
                && (self.renamed(tycon).is_some() || self.types.head(ty) == Types::unit());
            let name = self
                .number_name(tycon)
                .or_else(|| self.path_to(&printer.naming, tycon));
            match (name.filter(|_| !is_noise), self.types.expand(ty)) {
                (Some(name), _) => return (ty, name),
                (None, Some(expansion)) => ty = self.types.find(expansion),
                (None, None) => return (ty, self.hidden_name(tycon)),
            }
        }
        (ty, String::new())
    }

    pub(super) fn is_string(&mut self, ty: Ty) -> bool {
        let element = self.types.argument_of(ty, self.builtins.vector);
        element.is_some_and(|element| self.types.head(element) == self.scalar_type(Scalar::Char))
    }

    fn number_name(&mut self, tycon: Tycon) -> Option<String> {
        let is_int = self.types.attributes[tycon].class == Classes::INT;
        let is_default = is_int && self.default_int() == Some(tycon);
        match self.types.tycons[tycon].kind {
            _ if is_default => Some("int".into()),
            TyconKind::Scalar(scalar) => Some(SCALARS[scalar as usize].2.into()),
            _ => is_int.then(|| "IntInf.int".into()),
        }
    }

    /// A type that no path reaches is marked with `?.` if its name now means another.
    fn hidden_name(&self, tycon: Tycon) -> String {
        let name = self.types.tycons[tycon].name;
        let is_shadowed =
            self.cx.origin.unit.is_none() && self.cx.scope.peek((Space::Type, name)).is_some();
        format!(
            "{}{}",
            if is_shadowed { "?." } else { "" },
            &self.syntax.names[name]
        )
    }
}
