//! The sections from types to start.

use super::Writer;
use crate::leb::Put;
use crate::{
    Cause, CompositeType, Error, Extern, Func, Global, Item, Kind, Limit, Memory, Module, SubType,
    Table, Tag, Type,
};
use smallvec::SmallVec;
use wasm_encoder::{self as raw, Encode, EntityType, ExportKind, Section, SectionId};

impl Writer<'_> {
    /// Writes a section that is a vector of `count` entries, unless there are none.
    #[inline]
    pub(super) fn section(
        &mut self,
        id: SectionId,
        count: usize,
        entries: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if count > 0 {
            self.out.push(id.into());
            self.sized(count, |writer| {
                count.put(&mut writer.out);
                entries(writer)
            })?;
        }
        Ok(())
    }

    /// Writes a section with an entry for each defined item of one kind.
    #[inline]
    fn definitions(
        &mut self,
        id: SectionId,
        kind: Kind,
        mut entry: impl FnMut(&mut Self, u32) -> Result<(), Cause>,
    ) -> Result<(), Error> {
        let (module, ids) = (self.module, self.layout.defined(kind));
        self.section(id, ids.len(), |writer| {
            ids.iter().try_for_each(|&id| {
                entry(writer, id).map_err(|cause| module.blame(Item::new(kind, id), cause))
            })
        })
    }

    pub(super) fn types(&mut self) -> Result<(), Error> {
        let (module, layout) = (self.module, self.layout);
        let ids = layout.kept(Kind::Type);
        let checked = |&id: &u32| {
            let ty = module.type_definition(Type(id)).ok_or(Cause::Undefined);
            ty.and_then(|ty| {
                Ok((
                    check_limits(module, ty)?,
                    layout.type_indices(ty.references())?,
                ))
            })
            .map_err(|cause| blame_type(module, Type(id), cause))
        };
        let mut section = raw::TypeSection::new();
        let mut groups = layout.rec_groups.iter().peekable();
        let mut next = 0;
        while next < ids.len() {
            if let Some(group) = groups.next_if(|group| group.start == next) {
                let members = ids[group.clone()]
                    .iter()
                    .map(|id| checked(id).map(|(ty, index)| ty.lower(index)));
                section.ty().rec(members.collect::<Result<Vec<_>, _>>()?);
                next = group.end;
                continue;
            }
            let (ty, index) = checked(&ids[next])?;
            if let Some(ty) = ty.as_plain_func() {
                // The usual case, which this way needs no allocation.
                let lower = |ty: &crate::ValType| ty.lower(index);
                let (params, results) = (ty.params().iter(), ty.results().iter());
                section.ty().function(params.map(lower), results.map(lower));
            } else {
                section.ty().subtype(&ty.lower(index));
            }
            next += 1;
        }
        if !section.is_empty() {
            section.append_to(&mut self.out);
        }
        Ok(())
    }

    pub(super) fn imports(&mut self) -> Result<(), Error> {
        let (module, layout) = (self.module, self.layout);
        self.section(SectionId::Import, layout.imported(), |writer| {
            for (from, name, item) in module
                .imports()
                .filter(|import| layout.index(import.2).is_ok())
            {
                let ty = writer
                    .entity_type(item)
                    .map_err(|cause| module.blame(item, cause))?;
                writer.name(from)?;
                writer.name(name)?;
                ty.encode(&mut writer.out);
            }
            Ok(())
        })
    }

    pub(super) fn functions(&mut self) -> Result<(), Error> {
        self.definitions(SectionId::Function, Kind::Func, |writer, id| {
            writer
                .layout
                .index(writer.module.funcs[Func(id)].ty)?
                .put(&mut writer.out);
            Ok(())
        })
    }

    pub(super) fn tables(&mut self) -> Result<(), Error> {
        let mut section = raw::TableSection::new();
        for table in self.layout.defined(Kind::Table).iter().copied().map(Table) {
            let module = self.module;
            let blame = |cause| module.blame(table, cause);
            let ty = self.table_type(table).map_err(blame)?;
            match module.tables[table].definition() {
                Some(Some(init)) => {
                    section.table_with_init(ty, &self.lower_const_expr(init).map_err(blame)?)
                }
                _ => section.table(ty),
            };
        }
        if !section.is_empty() {
            section.append_to(&mut self.out);
        }
        Ok(())
    }

    pub(super) fn memories(&mut self) -> Result<(), Error> {
        self.definitions(SectionId::Memory, Kind::Memory, |writer, id| {
            writer.module.memories[Memory(id)]
                .ty
                .lower()
                .encode(&mut writer.out);
            Ok(())
        })
    }

    pub(super) fn tags(&mut self) -> Result<(), Error> {
        self.definitions(SectionId::Tag, Kind::Tag, |writer, id| {
            writer.tag_type(Tag(id))?.encode(&mut writer.out);
            Ok(())
        })
    }

    pub(super) fn globals(&mut self) -> Result<(), Error> {
        self.definitions(SectionId::Global, Kind::Global, |writer, id| {
            writer.global_type(Global(id))?.encode(&mut writer.out);
            writer.const_expr(
                writer.module.globals[Global(id)]
                    .definition()
                    .ok_or(Cause::Undefined)?,
            )
        })
    }

    pub(super) fn exports(&mut self) -> Result<(), Error> {
        let module = self.module;
        let mut names: SmallVec<&str, 8> = module.exports().map(|export| export.0).collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Cause::DuplicateExport(pair[0].to_owned()).into());
        }
        self.section(SectionId::Export, names.len(), |writer| {
            for (name, item) in module.exports() {
                let kind = match item {
                    Extern::Func(_) => ExportKind::Func,
                    Extern::Table(_) => ExportKind::Table,
                    Extern::Memory(_) => ExportKind::Memory,
                    Extern::Global(_) => ExportKind::Global,
                    Extern::Tag(_) => ExportKind::Tag,
                };
                writer.name(name)?;
                kind.encode(&mut writer.out);
                writer.layout.index(item)?.put(&mut writer.out);
            }
            Ok(())
        })
    }

    pub(super) fn start(&mut self) -> Result<(), Error> {
        if let Some(func) = self.module.start {
            raw::StartSection {
                function_index: self.layout.index(func)?,
            }
            .append_to(&mut self.out);
        }
        Ok(())
    }

    fn entity_type(&self, item: Extern) -> Result<EntityType, Cause> {
        Ok(match item {
            Extern::Func(func) => {
                EntityType::Function(self.layout.index(self.module.funcs[func].ty)?)
            }
            Extern::Table(table) => self.table_type(table)?.into(),
            Extern::Memory(memory) => self.module.memories[memory].ty.lower().into(),
            Extern::Global(global) => self.global_type(global)?.into(),
            Extern::Tag(tag) => self.tag_type(tag)?.into(),
        })
    }

    fn table_type(&self, table: Table) -> Result<raw::TableType, Cause> {
        let ty = self.module.tables[table].ty;
        Ok(ty.lower(self.layout.type_indices(ty.element.heap.concrete())?))
    }

    fn global_type(&self, global: Global) -> Result<raw::GlobalType, Cause> {
        let ty = self.module.globals[global].ty;
        Ok(ty.lower(self.layout.type_indices(ty.value.concrete())?))
    }

    fn tag_type(&self, tag: Tag) -> Result<raw::TagType, Cause> {
        let func_type_idx = self.layout.index(self.module.tags[tag].ty)?;
        Ok(raw::TagType {
            kind: raw::TagKind::Exception,
            func_type_idx,
        })
    }
}

fn check_limits<'a>(module: &Module, ty: &'a SubType) -> Result<&'a SubType, Cause> {
    // Supertypes are checked first, so this chain is short.
    let supertypes =
        std::iter::successors(ty.supertype, |&ty| module.type_definition(ty)?.supertype);
    Limit::SubtypeDepth.check(supertypes.count())?;
    match &ty.composite {
        CompositeType::Func(func) => {
            Limit::Params.check(func.params().len())?;
            Limit::Results.check(func.results().len())?;
        }
        CompositeType::Struct(fields) => Limit::StructFields.check(fields.len())?,
        CompositeType::Array(_) => {}
    }
    Ok(ty)
}

/// An error in a type, which is put down to a function if the type has no name of its own.
fn blame_type(module: &Module, ty: Type, cause: Cause) -> Error {
    match module.funcs.iter().find(|func| func.1.ty == ty) {
        Some((func, _)) if module.name(ty).is_empty() => module.blame(func, cause),
        _ => module.blame(ty, cause),
    }
}
