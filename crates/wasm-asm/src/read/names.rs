//! Reads the name section. Validation does not look at it, so any index there may be wrong.

use super::Reader;
use crate::scan::name_subsections;
use crate::{Item, Module};
use rustc_hash::{FxHashMap, FxHashSet};
use wasmparser::{IndirectNameMap, Name, NameMap, Naming};

/// The names of each function's locals and labels, by the function's index.
#[derive(Default)]
pub(super) struct BodyNames<'a> {
    pub locals: FxHashMap<u32, NameMap<'a>>,
    pub labels: FxHashMap<u32, NameMap<'a>>,
}

impl Reader<'_> {
    /// Names the items, and returns the names that go into bodies.
    pub(super) fn names<'a>(&mut self, bytes: &'a [u8]) -> BodyNames<'a> {
        let callers = self
            .resolved
            .iter()
            .flatten()
            .map(|&item| item.into())
            .collect();
        let (mut namer, h) = (
            Namer {
                module: self.module,
                callers,
            },
            &self.handles,
        );
        let mut bodies = BodyNames::default();
        for subsection in name_subsections(bytes) {
            match subsection {
                Name::Module { name, .. } if namer.module.text(namer.module.name).is_empty() => {
                    namer.module.set_module_name(name);
                }
                Name::Type(names) => namer.name(&h.types, names),
                Name::Function(names) => namer.name(&h.funcs, names),
                Name::Table(names) => namer.name(&h.tables, names),
                Name::Memory(names) => namer.name(&h.memories, names),
                Name::Global(names) => namer.name(&h.globals, names),
                Name::Tag(names) => namer.name(&h.tags, names),
                Name::Element(names) => namer.name(&h.elems, names),
                Name::Data(names) => namer.name(&h.datas, names),
                Name::Local(maps) => bodies.locals.extend(each_map(maps)),
                Name::Label(maps) => bodies.labels.extend(each_map(maps)),
                Name::Field(maps) => {
                    for (index, names) in each_map(maps) {
                        let Some(&ty) = h.types.get(index as usize) else {
                            continue;
                        };
                        each_name(names)
                            .for_each(|field| namer.module.name_field(ty, field.index, field.name));
                    }
                }
                _ => {}
            }
        }
        bodies
    }
}

struct Namer<'a> {
    module: &'a mut Module,
    /// The items that imports were resolved to, which keep the names that they have.
    callers: FxHashSet<Item>,
}

impl Namer<'_> {
    fn name(&mut self, handles: &[impl Into<Item> + Copy], names: NameMap) {
        for Naming { index, name } in each_name(names) {
            if let Some(&item) = handles.get(index as usize)
                && !self.callers.contains(&item.into())
            {
                self.module.set_name(item, name);
            }
        }
    }
}

pub(super) fn each_name(names: NameMap<'_>) -> impl Iterator<Item = Naming<'_>> {
    names.into_iter().map_while(Result::ok)
}

fn each_map(maps: IndirectNameMap<'_>) -> impl Iterator<Item = (u32, NameMap<'_>)> {
    maps.into_iter()
        .map_while(Result::ok)
        .map(|map| (map.index, map.names))
}
