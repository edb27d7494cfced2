//! The name section.

use super::Writer;
use crate::body::DebugInfo;
use crate::leb::{Hole, Put};
use crate::{Func, Item, Kind, Type};
use wasm_encoder::SectionId;

impl<'a> Writer<'a> {
    /// Writes the name section, unless nothing has a name. Subsections are in order of their ids.
    pub(super) fn names(&mut self) {
        let module = self.module;
        let start = self.out.len();
        self.out.push(SectionId::Custom.into());
        let length = Hole::new(module.names_len(), &mut self.out);
        self.out.extend_from_slice(b"\x04name");
        let first_subsection = self.out.len();

        let own = module.text(module.name);
        if !own.is_empty() {
            subsection(0, &mut self.out, |out| name(own, out));
        }
        self.item_names(1, Kind::Func);
        if module.has_debug_info {
            self.local_and_label_names();
        }
        self.item_names(4, Kind::Type);
        self.item_names(5, Kind::Table);
        self.item_names(6, Kind::Memory);
        self.item_names(7, Kind::Global);
        self.item_names(8, Kind::Elem);
        self.item_names(9, Kind::Data);
        if module.has_field_names {
            self.field_names();
        }
        self.item_names(11, Kind::Tag);

        if self.out.len() == first_subsection {
            self.out.truncate(start);
        } else {
            length.fill_with_length(&mut self.out);
        }
    }

    /// Inlining makes `kind` a constant.
    #[inline(always)]
    fn item_names(&mut self, id: u8, kind: Kind) {
        let module = self.module;
        if module.count(kind) > 0 {
            let names = self
                .kept(kind)
                .map(|(index, id)| (index, module.name(Item::new(kind, id))));
            if names.clone().any(|(_, name)| !name.is_empty()) {
                subsection(id, &mut self.out, |out| map(names, name, out));
            }
        }
    }

    fn local_and_label_names(&mut self) {
        let module = self.module;
        let bodies = self.kept(Kind::Func).filter_map(|(index, id)| {
            let definition = module.func_definition(Func(id))?;
            Some((index, definition.debug.as_deref()?))
        });
        let locals = |debug: &DebugInfo, out: &mut Vec<u8>| {
            let names = debug.local_names.iter();
            map(names.map(|(index, name)| (*index, &**name)), name, out)
        };
        let labels = |debug: &DebugInfo, out: &mut Vec<u8>| {
            let blocks = debug.labelled_blocks.iter();
            let names =
                blocks.filter_map(|&(block, label)| Some((block, debug.label_name(label)?)));
            map(names, name, out)
        };
        subsection(2, &mut self.out, |out| map(bodies.clone(), locals, out));
        subsection(3, &mut self.out, |out| map(bodies, labels, out));
    }

    fn field_names(&mut self) {
        let (module, types) = (self.module, self.kept(Kind::Type));
        let fields = |id, out: &mut Vec<u8>| {
            let names = module.types[Type(id)].ty.field_names.iter();
            map(
                names.map(|&(field, text)| (field, module.text(text))),
                name,
                out,
            )
        };
        subsection(10, &mut self.out, |out| map(types, fields, out));
    }

    /// The index and handle of each item of one kind.
    #[inline]
    pub(super) fn kept(&self, kind: Kind) -> impl Iterator<Item = (u32, u32)> + Clone + use<'a> {
        (0..).zip(self.layout.kept(kind).iter().copied())
    }
}

// `name` and `map` return whether they wrote any name. If not, their caller takes back the bytes.

#[inline]
fn subsection(id: u8, out: &mut Vec<u8>, contents: impl FnOnce(&mut Vec<u8>) -> bool) {
    let start = out.len();
    out.push(id);
    let length = Hole::new(0, out);
    if contents(out) {
        length.fill_with_length(out);
    } else {
        out.truncate(start);
    }
}

#[inline]
fn name(name: &str, out: &mut Vec<u8>) -> bool {
    if !name.is_empty() {
        name.put(out);
    }
    !name.is_empty()
}

#[inline]
fn map<T>(
    entries: impl Iterator<Item = (u32, T)>,
    write: impl Fn(T, &mut Vec<u8>) -> bool,
    out: &mut Vec<u8>,
) -> bool {
    let (hole, mut count) = (Hole::new(0, out), 0);
    for (index, value) in entries {
        let start = out.len();
        index.put(out);
        if write(value, out) {
            count += 1;
        } else {
            out.truncate(start);
        }
    }
    hole.fill(count, out);
    count > 0
}
