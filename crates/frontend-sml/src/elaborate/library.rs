//! The Basis Library, whose units are elaborated when first needed. `basis/README.md` has the rules.

use std::mem;
use std::rc::Rc;

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;

use super::env::{Binding, Env, EnvId, Key, Meaning, Space, UnitId};
use super::scope::Mark;
use super::{Context, Elaborator, Origin};
use crate::core::{Dec, Scalar, Tycon, Var};
use crate::diagnostic::Diagnostic;
use crate::options::DefaultInt;
use crate::source::Span;
use crate::symbol::Interner;

struct Unit {
    path: &'static str,
    text: &'static [u8],
    public: &'static [(Space, &'static str)],
    internal: &'static [(Space, &'static str)],
    overloads: &'static [&'static str],
    when: Option<DefaultInt>,
    int32: bool,
}

static UNITS: &[Unit] = include!(concat!(env!("OUT_DIR"), "/units.rs"));

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Unloaded,
    Loading,
    Loaded(EnvId),
}

pub struct Library {
    default_int: DefaultInt,
    states: SecondaryMap<UnitId, State>,
    /// What programs see.
    pub public: Env,
    /// What units see.
    pub names: FxHashMap<Key, Binding>,
    /// The declarations of the loaded units, each unit's after those that it uses.
    pub decs: Vec<Dec>,
}

impl Library {
    pub fn new(default_int: DefaultInt, names: &mut Interner) -> Self {
        let mut library = Library {
            default_int,
            states: SecondaryMap::new(),
            public: Env::default(),
            names: FxHashMap::default(),
            decs: Vec::new(),
        };
        for (id, unit) in library.units() {
            let mut entry = |&(space, name): &(Space, &str)| {
                ((space, names.intern(name)), Binding::Library(id))
            };
            library.public.extend(unit.public.iter().map(&mut entry));
            library.names.extend(unit.internal.iter().map(entry));
        }
        library.names.extend(&library.public);
        library
    }

    fn units(&self) -> impl Iterator<Item = (UnitId, &'static Unit)> + use<> {
        let default_int = self.default_int;
        let all = UNITS
            .iter()
            .enumerate()
            .map(|(index, unit)| (UnitId::new(index), unit));
        all.filter(move |(_, unit)| unit.when.is_none_or(|when| when == default_int))
    }

    /// Adds names that need no loading. They come first, so that they are preferred in messages.
    pub fn publish(&mut self, env: &Env) {
        self.names.extend(env);
        let later = mem::replace(&mut self.public, env.clone());
        self.public.extend(later);
    }

    pub fn loaded(&self, unit: UnitId) -> Option<EnvId> {
        match self.states[unit] {
            State::Loaded(env) => Some(env),
            _ => None,
        }
    }
}

impl Elaborator<'_> {
    pub(super) fn load_prelude(&mut self) {
        let prelude = self
            .library
            .units()
            .find(|(_, unit)| unit.path == "basis/prelude.sml");
        if let Some(env) = prelude.and_then(|(id, _)| self.load(id, Span::default())) {
            self.library.publish(&self.envs[env]);
        }
    }

    /// Loads the unit that overloads the operators at the built-in type named `name`.
    pub(super) fn load_overloads(&mut self, name: &str, span: Span) {
        if let Some((id, _)) = self
            .library
            .units()
            .find(|(_, unit)| unit.overloads.contains(&name))
        {
            self.load(id, span);
        }
    }

    /// What `unit`, which is needed at `span`, binds `key` to.
    #[inline(never)]
    pub(super) fn library_binding(&mut self, unit: UnitId, key: Key, span: Span) -> Binding {
        let Some(env) = self.load(unit, span) else {
            return Binding::Broken;
        };
        self.envs[env].get(&key).copied().unwrap_or_else(|| {
            let (path, name) = (UNITS[unit.index()].path, &self.syntax.names[key.1]);
            self.report(Diagnostic::error(
                span,
                format!("{path} does not declare `{name}`"),
            ));
            Binding::Broken
        })
    }

    fn load(&mut self, unit: UnitId, span: Span) -> Option<EnvId> {
        let Unit { path, text, .. } = UNITS[unit.index()];
        match self.library.states[unit] {
            State::Loaded(env) => return Some(env),
            State::Loading => {
                self.report(Diagnostic::error(span, format!("{path} depends on itself")));
                return None;
            }
            State::Unloaded => self.library.states[unit] = State::Loading,
        }
        let file = self.syntax.sources.add(path, text);
        let program = self.syntax.parse_basis(file).unwrap_or_else(|errors| {
            errors.into_iter().for_each(|error| self.report(error));
            Default::default()
        });
        let origin = Origin {
            ast: Rc::new(mem::take(&mut self.syntax.ast)),
            unit: Some(unit),
        };
        let outer = mem::replace(
            &mut self.cx,
            Context {
                origin,
                ..Context::default()
            },
        );
        let predeclaring = mem::replace(&mut self.types.predeclaring, true);
        let depth = mem::take(&mut self.module_depth);
        self.program(&program);
        (self.types.predeclaring, self.module_depth) = (predeclaring, depth);
        let mut inner = mem::replace(&mut self.cx, outer);
        self.library.decs.append(&mut inner.decs);
        let env = self.add_env(inner.scope.since(Mark::default()).collect());
        self.library.states[unit] = State::Loaded(env);
        Some(env)
    }

    /// What a structure of the Basis Library, public or internal, binds a name to.
    fn library_member(&mut self, structure: &str, space: Space, name: &str) -> Option<Binding> {
        let key = (Space::Structure, self.syntax.names.get(structure)?);
        let Binding::Env(env) = self.force(*self.library.names.get(&key)?, key, Span::default())
        else {
            return None;
        };
        self.envs[env]
            .get(&(space, self.syntax.names.get(name)?))
            .copied()
    }

    /// A monomorphic function of the Basis Library that generated code calls.
    pub(super) fn library_function(&mut self, structure: &str, name: &str) -> Option<Var> {
        if let Some(Binding::Value(value)) = self.library_member(structure, Space::Value, name)
            && let Meaning::Var(var) = self.values[value].meaning
        {
            return Some(var);
        }
        self.report(Diagnostic::unplaced(format!(
            "the Basis Library lacks `{structure}.{name}`"
        )));
        None
    }

    /// The type that `int` is here.
    pub(super) fn default_int(&mut self) -> Option<Tycon> {
        let width = match self.cx.origin.unit {
            Some(unit) if UNITS[unit.index()].int32 => DefaultInt::Int32,
            _ => self.library.default_int,
        };
        match width {
            DefaultInt::Int32 => Some(self.builtins.scalar(Scalar::Int32)),
            DefaultInt::Int64 => Some(self.builtins.scalar(Scalar::Int64)),
            DefaultInt::IntInf => match self.library_member("IntInfKernel", Space::Type, "int")? {
                Binding::Type(found) => Some(found.tycon),
                _ => None,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Project;
    use crate::syntax::Syntax;
    use crate::{Color, Options};

    /// Loads the chosen units, and each name that they promise, into a fresh elaborator.
    fn complaints(default_int: DefaultInt, chosen: impl Fn(UnitId) -> bool) -> Vec<String> {
        let (mut syntax, mut diagnostics) = (Syntax::default(), Vec::new());
        let options = Options {
            default_int,
            ..Options::default()
        };
        let mut elaborator =
            Elaborator::run(&Project::default(), &mut syntax, &options, &mut diagnostics);
        for (id, unit) in elaborator.library.units().filter(|unit| chosen(unit.0)) {
            elaborator.load(id, Span::default());
            for &(space, name) in unit.public.iter().chain(unit.internal) {
                let key = (space, elaborator.syntax.names.intern(name));
                assert!(
                    elaborator.library.names[&key] == Binding::Library(id),
                    "two units provide {name}"
                );
                elaborator.library_binding(id, key, Span::default());
            }
        }
        diagnostics
            .iter()
            .map(|d| d.render(&syntax.sources, Color::Never))
            .collect()
    }

    #[test]
    fn every_unit_checks_under_each_default_int() {
        for default_int in [DefaultInt::Int32, DefaultInt::Int64, DefaultInt::IntInf] {
            let complaints = complaints(default_int, |_| true);
            assert!(
                complaints.is_empty(),
                "{default_int:?}\n{}",
                complaints.join("\n")
            );
        }
    }
}
