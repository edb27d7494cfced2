//! Errors about names that mean nothing.

use super::{extensions, nearest};
use crate::diagnostic::Diagnostic;
use crate::elaborate::Elaborator;
use crate::elaborate::env::{Binding, EnvId, Key, Space, Status};
use crate::elaborate::scope::Mark;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::ast::{Dec, Ident, Pat, ValBind};

/// Bound where an `open` or `include` has failed, and any name might have been declared.
const UNKNOWN_NAMES: Key = (Space::Basis, Symbol::STAR);

/// Where a value that other languages have at the top level is looked for.
const EVERYDAY: [&str; 6] = ["List", "String", "Char", "Int", "Math", "Option"];

impl Elaborator<'_> {
    pub(in crate::elaborate) fn bind_unknown_names(&mut self) {
        self.cx.scope.bind(UNKNOWN_NAMES, Binding::Broken);
    }

    pub(super) fn has_unknown_names(&self, env: EnvId) -> bool {
        self.envs[env].contains_key(&UNKNOWN_NAMES)
    }

    /// The spellings in scope whose bindings pass `test`, newest first.
    fn in_scope(&self, test: impl Fn(Key, Binding) -> bool) -> impl Iterator<Item = &str> {
        let entries = self.cx.scope.since(Mark::default()).rev();
        entries
            .filter(move |&(key, binding)| test(key, binding))
            .map(|(key, _)| &self.syntax.names[key.1])
    }

    pub(super) fn members(&self, env: EnvId, space: Space) -> impl Iterator<Item = &str> {
        self.envs[env]
            .keys()
            .filter(move |key| key.0 == space)
            .map(|key| &self.syntax.names[key.1])
    }

    /// Whether this is the first complaint about a name, so that its other uses go unremarked.
    fn is_news(&mut self, env: Option<EnvId>, key: Key) -> bool {
        let might_exist = match env {
            Some(env) => self.has_unknown_names(env),
            None => self.cx.scope.peek(UNKNOWN_NAMES).is_some(),
        };
        !might_exist && self.missing.insert((env, key))
    }

    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn unbound(&mut self, space: Space, ident: Ident) -> Binding {
        if self.is_news(None, (space, ident.name)) {
            self.complain(|this| {
                let name = this.syntax.names[ident.name].to_owned();
                let error =
                    Diagnostic::error(ident.span, format!("unbound {} `{name}`", space.noun()));
                match extensions::explain(&name) {
                    Some(note) => error.with_note(note),
                    None if space == Space::Value
                        && let Some((place, label, help)) = this.declared_nearby(ident) =>
                    {
                        error.with_secondary(place, label).with_help(help)
                    }
                    None => Diagnostic {
                        help: this.guess(space, ident, &name),
                        ..error
                    },
                }
            });
        }
        Binding::Broken
    }

    /// A declaration of the value `ident` that is around or after its use, a label for it, and advice.
    fn declared_nearby(&self, ident: Ident) -> Option<(Span, &'static str, &'static str)> {
        let ast = &self.cx.origin.ast;
        let variable = |bind: &ValBind| match &ast[bind.pat].kind {
            Pat::Var(name) => Some(name.last),
            _ => None,
        };
        let mut decs = ast
            .decs
            .values()
            .filter(|dec| dec.span.file == ident.span.file && dec.span.end >= ident.span.end);
        decs.find_map(|dec| {
            let is_it = |name: &Ident| name.name == ident.name;
            let name = match &dec.kind {
                Dec::Val { plain, .. } => plain.iter().filter_map(variable).find(is_it)?,
                Dec::Fun { functions, .. } => {
                    functions.iter().map(|function| function.name).find(is_it)?
                }
                _ => return None,
            };
            Some(if dec.span.start < ident.span.start {
                (
                    name.span,
                    "this is not in scope in its own definition",
                    "a recursive function is declared with `fun` or `val rec`",
                )
            } else {
                (
                    name.span,
                    "it is declared here, later",
                    "declare it first; functions that call each other are joined with `and`",
                )
            })
        })
    }

    fn guess(&mut self, space: Space, ident: Ident, name: &str) -> Option<String> {
        if space == Space::TyVar {
            return Some(format!(
                "a type declaration lists its variables before its name, \
                 as in `type {name} t = ...`"
            ));
        }
        if self.cx.origin.unit.is_none() && self.library.public.contains_key(&(space, ident.name)) {
            return Some(
                "this file does not see the Basis Library; \
             list `$(SML_LIB)/basis/basis.mlb` before it"
                    .into(),
            );
        }
        if let Some(own) = extensions::counterpart(name) {
            return Some(format!("in SML this is written `{own}`"));
        }
        if let Some(operator) = name.strip_suffix(['~', '!', '#'])
            && let Some(symbol) = self.syntax.names.get(operator)
            && self.cx.scope.peek((space, symbol)).is_some()
        {
            let last = &name[operator.len()..];
            return Some(format!(
                "adjacent symbols make one name; write `{operator} {last}`"
            ));
        }
        if space == Space::Structure
            && self.cx.scope.peek((Space::Value, ident.name)).is_some()
            && name.starts_with(char::is_lowercase)
        {
            return Some(format!("a record's field is selected with `#field {name}`"));
        }
        let others = [
            Space::Value,
            Space::Type,
            Space::Structure,
            Space::Signature,
            Space::Functor,
        ];
        let other = others
            .into_iter()
            .find(|&other| self.cx.scope.peek((other, ident.name)).is_some());
        let other = other.map(|other| {
            format!(
                "there is a {} `{name}`, but a {} is needed here",
                other.noun(),
                space.noun()
            )
        });
        let near = nearest(name, self.in_scope(|key, _| key.0 == space)).map(String::from);
        let near = self
            .holder(space, ident)
            .map(|holder| format!("{holder}.{name}"))
            .or(near);
        near.map(|near| format!("did you mean `{near}`?")).or(other)
    }

    /// A structure in scope that has a member with this name.
    fn holder(&mut self, space: Space, ident: Ident) -> Option<String> {
        let is_wanted = |&(key, binding): &(Key, Binding)| match binding {
            Binding::Library(_) => {
                key.0 == Space::Structure && EVERYDAY.contains(&&self.syntax.names[key.1])
            }
            _ => key.0 == Space::Structure,
        };
        let mut structures: Vec<_> = self
            .cx
            .scope
            .since(Mark::default())
            .rev()
            .filter(is_wanted)
            .collect();
        structures.sort_by_key(|(key, _)| {
            EVERYDAY
                .iter()
                .position(|&name| name == &self.syntax.names[key.1])
        });
        let (key, _) = structures.into_iter().find(|&(key, binding)| {
            let env = self.force(binding, key, ident.span).env();
            env.is_some_and(|env| self.envs[env].contains_key(&(space, ident.name)))
        })?;
        Some(self.syntax.names[key.1].to_owned())
    }

    /// `env`, which is reached by `path` or else is a signature's, lacks `member`.
    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn no_member(
        &mut self,
        env: EnvId,
        path: &[Ident],
        space: Space,
        member: Ident,
    ) -> Binding {
        if self.is_news(Some(env), (space, member.name)) {
            let name = &self.syntax.names[member.name];
            let path: Vec<_> = path
                .iter()
                .map(|part| &self.syntax.names[part.name])
                .collect();
            let owner = if path.is_empty() {
                "the signature".into()
            } else {
                format!("`{}`", path.join("."))
            };
            let error = Diagnostic::error(
                member.span,
                format!("{owner} has no {} `{name}`", space.noun()),
            );
            let help = nearest(name, self.members(env, space))
                .map(|near| format!("did you mean `{near}`?"));
            self.report(Diagnostic { help, ..error });
        }
        Binding::Broken
    }

    /// A pattern applies `ident`, which is not a constructor.
    #[cold]
    #[inline(never)]
    pub(in crate::elaborate) fn no_constructor<T>(&mut self, ident: Ident) -> Option<T> {
        let key = (Space::Value, ident.name);
        match self.cx.scope.peek(key) {
            Some(Binding::Broken) => {}
            Some(_) => self.not_a_constructor(&ident.into()),
            None if self.is_news(None, key) => {
                let name = self.syntax.names[ident.name].to_owned();
                let near = self.near_constructor(&name).map(String::from);
                let near = self
                    .holder(Space::Value, ident)
                    .map(|holder| format!("{holder}.{name}"))
                    .or(near);
                let help = near
                    .map(|near| format!("did you mean `{near}`?"))
                    .or_else(|| {
                        name.starts_with(char::is_lowercase)
                            .then(|| format!("a function is declared as `fun {name} x = ...`"))
                    });
                self.report(Diagnostic {
                    help,
                    ..Diagnostic::error(ident.span, format!("unbound constructor `{name}`"))
                });
            }
            None => {}
        }
        None
    }

    fn near_constructor(&self, name: &str) -> Option<&str> {
        let is_constructor = |_, binding| match binding {
            Binding::Value(value) => self.values[value].status != Status::Variable,
            _ => false,
        };
        nearest(name, self.in_scope(is_constructor))
    }
}
