//! Gives every item its index.

use super::components::for_each_component;
use super::reach::mark_reached;
use crate::module::State;
use crate::{Cause, Error, Item, Kind, Limit, Module, Type};
use smallvec::SmallVec;
use std::ops::Range;

const REMOVED: u32 = u32::MAX;
/// Kept, but without an index so far.
const KEPT: u32 = u32::MAX - 1;
/// Kept, and waiting for its supertype to be given an index.
const WAITING: u32 = u32::MAX - 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    spaces: [Space; 8],
    /// Each item's index, by kind and then handle.
    indices: SmallVec<u32, 32>,
    /// The handles of the items that are kept, by kind and then index.
    order: SmallVec<u32, 32>,
    /// The rec groups of more than one type, as ranges of indices, in order.
    pub rec_groups: Vec<Range<usize>>,
}

/// One kind's share of [`Layout::indices`] and [`Layout::order`].
#[derive(Clone, Copy, Debug, Default)]
struct Space {
    first_slot: u32,
    slots: u32,
    first_kept: u32,
    imported: u32,
    kept: u32,
}

impl Layout {
    /// Numbers the items of `module` in a layout that is empty so far.
    pub fn fill(&mut self, module: &Module, remove_unused: bool) -> Result<(), Error> {
        let mut total = 0;
        for (space, kind) in self.spaces.iter_mut().zip(Kind::ALL) {
            space.first_slot = total;
            space.slots = module.count(kind) as u32;
            total += space.slots;
        }
        self.indices =
            smallvec::from_elem(if remove_unused { REMOVED } else { KEPT }, total as usize);
        self.order.reserve(total as usize);
        if remove_unused {
            mark_reached(module, |item| {
                self.slot(item)
                    .is_some_and(|slot| std::mem::replace(&mut self.indices[slot], KEPT) == REMOVED)
            });
        }
        for kind in Kind::ALL {
            if self.spaces[kind as usize].slots > 0 {
                self.number(module, kind)?;
            }
        }
        Limit::Types.check(self.kept(Kind::Type).len())?;
        Limit::Funcs.check(self.defined(Kind::Func).len())?;
        Limit::Globals.check(self.defined(Kind::Global).len())?;
        Limit::Tags.check(self.defined(Kind::Tag).len())?;
        Limit::Tables.check(self.kept(Kind::Table).len())?;
        Limit::Memories.check(self.kept(Kind::Memory).len())?;
        Limit::DataSegments.check(self.kept(Kind::Data).len())?;
        Limit::Imports.check(self.imported())?;
        Limit::Exports.check(module.exports.len())?;
        Ok(())
    }

    /// An item's index. Whatever a kept item mentions is kept, so only a foreign handle fails.
    #[inline]
    pub fn index(&self, item: impl Into<Item>) -> Result<u32, Cause> {
        let item = item.into();
        match self.slot(item).map(|slot| self.indices[slot]) {
            Some(index) if index != REMOVED => Ok(index),
            _ => Err(Cause::ForeignHandle(item)),
        }
    }

    /// Checks the types that something mentions, and returns the function that numbers them.
    #[inline]
    pub fn type_indices(
        &self,
        mentioned: impl IntoIterator<Item = Type>,
    ) -> Result<impl Fn(Type) -> u32 + Copy, Cause> {
        mentioned
            .into_iter()
            .try_for_each(|ty| self.index(ty).map(drop))?;
        // Types come first.
        Ok(|ty: Type| self.indices[ty.0 as usize])
    }

    /// The handles of the items of one kind, in order of index.
    #[inline]
    pub fn kept(&self, kind: Kind) -> &[u32] {
        let space = &self.spaces[kind as usize];
        &self.order[space.first_kept as usize..][..space.kept as usize]
    }

    /// [`Layout::kept`] without the imports.
    #[inline]
    pub fn defined(&self, kind: Kind) -> &[u32] {
        &self.kept(kind)[self.spaces[kind as usize].imported as usize..]
    }

    /// How many imports of all kinds are kept.
    pub fn imported(&self) -> usize {
        self.spaces
            .iter()
            .map(|space| space.imported as usize)
            .sum()
    }

    #[inline]
    fn slot(&self, item: Item) -> Option<usize> {
        let space = &self.spaces[item.kind() as usize];
        (item.id() < space.slots).then(|| (space.first_slot + item.id()) as usize)
    }

    #[inline]
    fn is(&self, item: Item, state: u32) -> bool {
        self.slot(item)
            .is_some_and(|slot| self.indices[slot] == state)
    }

    /// Gives `item` the next index of its kind.
    #[inline]
    fn place(&mut self, item: Item) {
        let space = &mut self.spaces[item.kind() as usize];
        self.indices[(space.first_slot + item.id()) as usize] = space.kept;
        space.kept += 1;
        self.order.push(item.id());
    }

    fn number(&mut self, module: &Module, kind: Kind) -> Result<(), Error> {
        self.spaces[kind as usize].first_kept = self.order.len() as u32;
        let items = (0..self.spaces[kind as usize].slots).map(|id| Item::new(kind, id));
        for item in items.clone() {
            match module.status(item) {
                Some(State::Declared) if self.is(item, KEPT) => {
                    return Err(module.blame(item, Cause::Undefined));
                }
                Some(State::Imported) if self.is(item, KEPT) => self.place(item),
                _ => {}
            }
        }
        self.spaces[kind as usize].imported = self.spaces[kind as usize].kept;

        for item in items {
            if self.is(item, KEPT) {
                if matches!(kind, Kind::Type | Kind::Global) && self.looks_ahead(module, item) {
                    return self.number_by_dependency(module, kind);
                }
                self.place(item);
            }
        }
        Ok(())
    }

    /// Whether `item` mentions one of its own kind that has no index yet.
    fn looks_ahead(&self, module: &Module, item: Item) -> bool {
        let mut found = false;
        module.for_each_reference(item, |next| {
            found |= next.kind() == item.kind() && self.is(next, KEPT)
        });
        found
    }

    /// Numbers the remaining types or globals so that each follows those that it mentions, except
    /// within a rec group.
    fn number_by_dependency(&mut self, module: &Module, kind: Kind) -> Result<(), Error> {
        let ids = 0..module.count(kind) as u32;
        let roots: Vec<u32> = ids
            .filter(|&id| self.is(Item::new(kind, id), KEPT))
            .collect();
        for_each_component(module, kind, roots.into_iter(), |component| {
            let first = Item::new(kind, component[0]);
            if !self.is(first, KEPT) {
                // It was numbered before there was any need to search.
            } else if kind == Kind::Type {
                self.place_rec_group(module, component)?;
            } else if self.looks_ahead(module, first) {
                return Err(module.blame(first, Cause::Cycle));
            } else {
                self.place(first);
            }
            Ok(())
        })
    }

    /// Numbers a group in order of declaration, except that a supertype precedes its subtypes.
    fn place_rec_group(&mut self, module: &Module, group: &mut [u32]) -> Result<(), Error> {
        let start = self.order.len();
        group.sort_unstable();
        let mut chain = Vec::new();
        for &id in &*group {
            let mut next = Some(Type(id));
            while let Some(ty) = next.filter(|&ty| self.is(ty.into(), KEPT)) {
                self.indices[ty.0 as usize] = WAITING;
                chain.push(ty);
                next = module.type_definition(ty).and_then(|ty| ty.supertype);
            }
            if let Some(ty) = next.filter(|&ty| self.is(ty.into(), WAITING)) {
                return Err(module.blame(ty, Cause::Cycle));
            }
            chain.drain(..).rev().for_each(|ty| self.place(ty.into()));
        }
        if group.len() > 1 {
            self.rec_groups.push(start..self.order.len());
        }
        Ok(())
    }
}
