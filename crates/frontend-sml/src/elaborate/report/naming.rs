//! The names by which the user can reach each type constructor.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::core::{TyKind, Tycon, TyconKind};
use crate::elaborate::Elaborator;
use crate::elaborate::env::{Binding, EnvId, Key, Space};
use crate::elaborate::scope::Mark;
use crate::symbol::Symbol;

/// Longer paths, and a type's further names, help nobody.
const MAX_PATH: usize = 6;
const MAX_NAMES: usize = 16;

#[derive(Default)]
pub struct Naming {
    /// Paths that once led to each type constructor. Later declarations may have hidden some.
    paths: FxHashMap<Tycon, Vec<Vec<Symbol>>>,
    visited: FxHashSet<EnvId>,
}

impl Elaborator<'_> {
    /// The names in the present scope.
    pub(super) fn naming(&self) -> Naming {
        let mut naming = Naming::default();
        for (key, binding) in self.cx.scope.since(Mark::default()) {
            self.learn(&mut naming, key, binding);
        }
        naming
    }

    pub(super) fn learn(&self, naming: &mut Naming, key: Key, binding: Binding) {
        if !matches!(key.0, Space::Type | Space::Structure) {
            return;
        }
        let mut pending = VecDeque::from([(vec![key.1], self.already_loaded(binding, key))]);
        while let Some((path, binding)) = pending.pop_front() {
            match binding {
                Some(Binding::Type(found)) => {
                    for tycon in self.synonyms(found.tycon) {
                        let paths = naming.paths.entry(tycon).or_default();
                        if paths.len() < MAX_NAMES || path.len() == 1 && tycon == found.tycon {
                            paths.push(path.clone());
                        }
                    }
                }
                Some(Binding::Env(env)) if path.len() < MAX_PATH && naming.visited.insert(env) => {
                    let members = self.envs[env]
                        .iter()
                        .filter(|(key, _)| key.0 != Space::Value);
                    pending
                        .extend(members.map(|(key, &binding)| {
                            ([&path[..], &[key.1]].concat(), Some(binding))
                        }));
                }
                _ => {}
            }
        }
    }

    /// The type constructor that `tycon` merely renames.
    pub(super) fn renamed(&self, tycon: Tycon) -> Option<Tycon> {
        let def = &self.types.tycons[tycon];
        let TyconKind::Alias(body) = def.kind else {
            return None;
        };
        match &self.types.kinds[self.types.find(body)] {
            TyKind::App(other, args) if args[..] == self.types.of_variables(&def.params)[..] => {
                Some(*other)
            }
            _ => None,
        }
    }

    fn synonyms(&self, tycon: Tycon) -> impl Iterator<Item = Tycon> {
        std::iter::successors(Some(tycon), |&tycon| self.renamed(tycon)).take(MAX_NAMES)
    }

    /// The shortest path that leads to `tycon` now, preferring one that ends in its own name.
    pub(super) fn path_to(&self, naming: &Naming, tycon: Tycon) -> Option<String> {
        let leads_there = |path: &&Vec<Symbol>| {
            let space = |index| {
                if index + 1 == path.len() {
                    Space::Type
                } else {
                    Space::Structure
                }
            };
            let keys = path
                .iter()
                .enumerate()
                .map(|(index, &name)| (space(index), name));
            matches!(self.peek_path(keys), Some(Binding::Type(found))
                if self.synonyms(found.tycon).any(|synonym| synonym == tycon))
        };
        let own = self.types.tycons[tycon].name;
        let paths = naming.paths.get(&tycon)?.iter().filter(leads_there);
        let best = paths.min_by_key(|path| (path.last() != Some(&own), path.len()))?;
        Some(
            best.iter()
                .map(|&name| &self.syntax.names[name])
                .collect::<Vec<_>>()
                .join("."),
        )
    }
}
