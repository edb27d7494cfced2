//! Finding what identifiers stand for. A look-up that fails has reported why, if that is news.

use super::Elaborator;
use super::env::{Binding, EnvId, Key, Space, Status, TypeStructure, ValueId};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::ast::{Ident, LongIdent};

impl Elaborator<'_> {
    pub(super) fn bind(&mut self, space: Space, name: Ident, binding: Binding) {
        self.cx.scope.bind((space, name.name), binding);
    }

    /// Where `name` is, unless that is in the Basis Library.
    pub(super) fn place(&self, name: Ident) -> Option<Span> {
        self.cx.origin.unit.is_none().then_some(name.span)
    }

    pub(super) fn open(&mut self, env: EnvId) {
        self.types.fuel -= 8 * self.envs[env].len() as i64;
        self.cx.scope.open(&self.envs[env]);
    }

    /// The binding in force, without loading any unit.
    fn visible(&mut self, key: Key) -> Option<Binding> {
        self.cx.scope.get(key).or_else(|| self.ambient(key))
    }

    /// [`Self::visible`], for a question that is not a use of the name.
    pub(super) fn peek(&self, key: Key) -> Option<Binding> {
        self.cx.scope.peek(key).or_else(|| self.ambient(key))
    }

    /// What a unit of the Basis Library sees without declaring it.
    fn ambient(&self, key: Key) -> Option<Binding> {
        self.cx.origin.unit?;
        self.library.names.get(&key).copied()
    }

    pub(super) fn force(&mut self, binding: Binding, key: Key, span: Span) -> Binding {
        match binding {
            Binding::Library(unit) => self.library_binding(unit, key, span),
            Binding::DefaultInt => self.default_int().map_or(Binding::Broken, Binding::from),
            _ => binding,
        }
    }

    pub(super) fn find(&mut self, space: Space, ident: Ident) -> Binding {
        let key = (space, ident.name);
        match self.visible(key) {
            Some(binding) => self.force(binding, key, ident.span),
            None => self.unbound(space, ident),
        }
    }

    pub(super) fn find_long(&mut self, space: Space, long: &LongIdent) -> Binding {
        match long.qualifiers.first() {
            None => self.find(space, long.last),
            Some(&first) => {
                let outermost = self.find(Space::Structure, first);
                self.descend(outermost, space, long, 1)
            }
        }
    }

    /// Follows `long` from its part `start`, which is a member of `from`.
    pub(super) fn descend(
        &mut self,
        mut from: Binding,
        space: Space,
        long: &LongIdent,
        start: usize,
    ) -> Binding {
        let inner = long.qualifiers[start..]
            .iter()
            .map(|&part| (Space::Structure, part));
        for (index, (space, part)) in inner.chain([(space, long.last)]).enumerate() {
            let Binding::Env(env) = from else {
                return Binding::Broken;
            };
            from = match self.envs[env].get(&(space, part.name)) {
                Some(&binding) => binding,
                None => self.no_member(env, &long.qualifiers[..start + index], space, part),
            };
        }
        from
    }

    pub(super) fn find_value(&mut self, long: &LongIdent) -> Option<ValueId> {
        match self.find_long(Space::Value, long) {
            Binding::Value(value) => Some(value),
            _ => None,
        }
    }

    pub(super) fn find_type(&mut self, long: &LongIdent) -> Option<TypeStructure> {
        match self.find_long(Space::Type, long) {
            Binding::Type(found) => Some(found),
            _ => None,
        }
    }

    pub(super) fn find_structure(&mut self, long: &LongIdent) -> Option<EnvId> {
        self.find_long(Space::Structure, long).env()
    }

    /// The constructor or exception named `name`, if there is one. No lazy unit binds either.
    pub(super) fn constructor_named(&mut self, name: Symbol) -> Option<ValueId> {
        match self.visible((Space::Value, name))? {
            Binding::Value(value) if self.values[value].status != Status::Variable => Some(value),
            _ => None,
        }
    }

    /// A look-up that loads nothing and reports nothing.
    pub(super) fn peek_long(
        &self,
        space: Space,
        qualifiers: &[Ident],
        last: Symbol,
    ) -> Option<Binding> {
        let outer = qualifiers.iter().map(|part| (Space::Structure, part.name));
        self.peek_path(outer.chain([(space, last)]))
    }

    pub(super) fn peek_path(&self, mut path: impl Iterator<Item = Key>) -> Option<Binding> {
        let first = path.next()?;
        let binding = self.already_loaded(self.peek(first)?, first)?;
        path.try_fold(binding, |binding, key| match binding {
            Binding::Env(env) => self.envs[env].get(&key).copied(),
            _ => None,
        })
    }

    /// [`Self::force`], unless that would load a unit.
    pub(super) fn already_loaded(&self, binding: Binding, key: Key) -> Option<Binding> {
        match binding {
            Binding::Library(unit) => self.envs[self.library.loaded(unit)?].get(&key).copied(),
            _ => Some(binding),
        }
    }
}
