//! The graph of which item mentions which.

use super::{ElemMode, Elements, Module};
use crate::body::Definition;
use crate::code::CodeSlice;
use crate::{ConstExpr, Func, Item, SubType};

impl Module {
    /// A function's definition, if it has one without a mistake.
    pub(crate) fn func_definition(&self, func: Func) -> Option<&Definition> {
        self.funcs[func].definition()?.as_ref().ok()
    }

    pub(crate) fn func_code(&self, func: Func) -> Option<CodeSlice<'_>> {
        Some(self.func_definition(func)?.code(&self.code))
    }

    /// Visits everything that `item` needs. That includes the rest of its rec group, and handles
    /// that are not this module's.
    pub(crate) fn for_each_reference(&self, item: Item, mut visit: impl FnMut(Item)) {
        match item {
            Item::Type(ty) => {
                let entry = &self.types[ty];
                let mentioned = entry.definition().into_iter().flat_map(SubType::references);
                visit_all(mentioned.chain(entry.ty.next_in_group), visit);
            }
            Item::Func(func) => {
                visit(self.funcs[func].ty.into());
                let fixups = self.func_code(func).map_or(&[][..], |code| code.fixups);
                fixups.iter().for_each(|fixup| visit(fixup.item()));
            }
            Item::Table(table) => {
                let entry = &self.tables[table];
                visit_all(entry.ty.element.heap.concrete(), &mut visit);
                if let Some(Some(init)) = entry.definition() {
                    init.references().for_each(visit);
                }
            }
            Item::Memory(_) => {}
            Item::Global(global) => {
                let entry = &self.globals[global];
                visit_all(entry.ty.value.concrete(), &mut visit);
                if let Some(init) = entry.definition() {
                    init.references().for_each(visit);
                }
            }
            Item::Tag(tag) => visit(self.tags[tag].ty.into()),
            Item::Elem(elem) => {
                let Some(segment) = self.elems[elem].definition() else {
                    return;
                };
                if let ElemMode::Active(table, offset) = &segment.mode {
                    visit((*table).into());
                    offset.references().for_each(&mut visit);
                }
                match &segment.elements {
                    Elements::Funcs(funcs) => visit_all(funcs.iter().copied(), visit),
                    Elements::Exprs(ty, exprs) => {
                        visit_all(ty.heap.concrete(), &mut visit);
                        exprs.iter().flat_map(ConstExpr::references).for_each(visit);
                    }
                }
            }
            Item::Data(data) => {
                let segment = self.datas[data].definition();
                if let Some((memory, offset)) = segment.and_then(|data| data.target.as_ref()) {
                    visit((*memory).into());
                    offset.references().for_each(visit);
                }
            }
        }
    }
}

fn visit_all(handles: impl IntoIterator<Item: Into<Item>>, visit: impl FnMut(Item)) {
    handles.into_iter().map(Into::into).for_each(visit);
}
