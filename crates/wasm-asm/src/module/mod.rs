//! The module while it is built.

mod items;
mod references;
mod segments;
mod types;

pub use segments::{DataSegment, ElemMode, ElemSegment, Elements};
pub(crate) use types::TypeInfo;

use crate::body::{Buffers, Definition, Fault};
use crate::code::Code;
use crate::source_map::SourceFile;
use crate::{
    Cause, ConstExpr, Data, Elem, Error, Extern, Func, Global, GlobalType, Item, Kind, Limit,
    Memory, MemoryType, Source, SubType, Table, TableType, Tag, Type,
};
use cranelift_entity::PrimaryMap;
use smallvec::SmallVec;

/// A module under construction.
///
/// Items can be added in any order. Each is given a name, which goes into errors and the name
/// section; it need not be unique, and `""` is no name. No method fails: a mistake is reported by
/// [`Module::assemble`].
#[derive(Clone, Debug, Default)]
pub struct Module {
    pub(crate) name: Text,
    pub(crate) types: PrimaryMap<Type, Entry<TypeInfo, SubType>>,
    pub(crate) funcs: PrimaryMap<Func, Entry<Type, Result<Definition, Box<Fault>>>>,
    /// A definition is the table's initial value, if that is not null.
    pub(crate) tables: PrimaryMap<Table, Entry<TableType, Option<ConstExpr>>>,
    pub(crate) memories: PrimaryMap<Memory, Entry<MemoryType, ()>>,
    pub(crate) globals: PrimaryMap<Global, Entry<GlobalType, ConstExpr>>,
    pub(crate) tags: PrimaryMap<Tag, Entry<Type, ()>>,
    pub(crate) elems: PrimaryMap<Elem, Entry<(), ElemSegment>>,
    pub(crate) datas: PrimaryMap<Data, Entry<(), DataSegment>>,
    pub(crate) imports: SmallVec<Import, 4>,
    pub(crate) exports: SmallVec<(Text, Extern), 4>,
    pub(crate) start: Option<Func>,
    pub(crate) custom_sections: Vec<(Text, Vec<u8>)>,
    pub(crate) sources: PrimaryMap<Source, SourceFile>,
    /// The code of every function.
    pub(crate) code: Code,
    /// Whether any body has names, hints or locations, and whether any field has a name. Few
    /// modules have to be searched for them.
    pub(crate) has_debug_info: bool,
    pub(crate) has_field_names: bool,
    /// The first mistake that belongs to no body.
    pub(crate) error: Option<Error>,
    /// Every name, end to end.
    strings: String,
    interner: types::Interner,
    spare: Buffers,
}

/// A range of [`Module::strings`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Text {
    start: u32,
    end: u32,
}

/// An item: what is known of it from its declaration, and its definition.
#[derive(Clone, Debug)]
pub(crate) struct Entry<T, D> {
    pub name: Text,
    pub ty: T,
    pub state: State<D>,
}

#[derive(Clone, Debug)]
pub(crate) enum State<D> {
    Declared,
    Imported,
    Defined(D),
}

impl<T, D> Entry<T, D> {
    pub fn definition(&self) -> Option<&D> {
        match &self.state {
            State::Defined(definition) => Some(definition),
            State::Declared | State::Imported => None,
        }
    }

    fn status(&self) -> State<()> {
        match self.state {
            State::Declared => State::Declared,
            State::Imported => State::Imported,
            State::Defined(_) => State::Defined(()),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Import {
    pub module: Text,
    pub name: Text,
    pub item: Extern,
}

/// Evaluates `$result` with `$entry` bound to the entry of `$item`, which `$get` looks up.
macro_rules! with_entry {
    ($module:ident.$get:ident($item:expr), |$entry:ident| $result:expr) => {
        match $item {
            Item::Type(handle) => $module.types.$get(handle).map(|$entry| $result),
            Item::Func(handle) => $module.funcs.$get(handle).map(|$entry| $result),
            Item::Table(handle) => $module.tables.$get(handle).map(|$entry| $result),
            Item::Memory(handle) => $module.memories.$get(handle).map(|$entry| $result),
            Item::Global(handle) => $module.globals.$get(handle).map(|$entry| $result),
            Item::Tag(handle) => $module.tags.$get(handle).map(|$entry| $result),
            Item::Elem(handle) => $module.elems.$get(handle).map(|$entry| $result),
            Item::Data(handle) => $module.datas.$get(handle).map(|$entry| $result),
        }
    };
}

/// The module as a whole.
impl Module {
    /// An empty module.
    #[inline]
    pub fn new() -> Module {
        Module::default()
    }

    /// Names the module itself.
    pub fn set_module_name(&mut self, name: &str) {
        self.name = self.store(name);
    }

    /// Names or renames an item.
    pub fn set_name(&mut self, item: impl Into<Item>, name: &str) {
        let (item, name) = (item.into(), self.store(name));
        if self.owns(item) {
            with_entry!(self.get_mut(item), |entry| entry.name = name);
        }
    }

    /// An item's name, or `""`.
    #[inline]
    pub fn name(&self, item: impl Into<Item>) -> &str {
        with_entry!(self.get(item.into()), |entry| entry.name).map_or("", |name| self.text(name))
    }

    /// Exports an item.
    pub fn export(&mut self, name: &str, item: impl Into<Extern>) {
        let (name, item) = (self.store(name), item.into());
        if self.owns(item.into()) {
            self.exports.push((name, item));
        }
    }

    /// Withdraws an export, and returns its item.
    pub fn remove_export(&mut self, name: &str) -> Option<Extern> {
        let position = self.exports().position(|export| export.0 == name)?;
        Some(self.exports.remove(position).1)
    }

    /// The exports by name, in the order in which they were made.
    pub fn exports(&self) -> impl Iterator<Item = (&str, Extern)> {
        self.exports
            .iter()
            .map(|&(name, item)| (self.text(name), item))
    }

    /// The imports by module and name, in the order in which they were made.
    pub fn imports(&self) -> impl Iterator<Item = (&str, &str, Extern)> {
        self.imports
            .iter()
            .filter(|import| matches!(self.status(import.item.into()), Some(State::Imported)))
            .map(|import| {
                (
                    self.text(import.module),
                    self.text(import.name),
                    import.item,
                )
            })
    }

    /// Makes `func` run when the module is instantiated, in place of any earlier choice.
    pub fn set_start(&mut self, func: Func) {
        if self.owns(func.into()) {
            self.start = Some(func);
        }
    }

    /// Adds a custom section, which goes after the standard ones.
    pub fn custom_section(&mut self, name: &str, contents: impl Into<Vec<u8>>) {
        let name = self.store(name);
        self.custom_sections.push((name, contents.into()));
    }

    /// Registers a source file. The source map embeds `contents` if they are given.
    pub fn source(&mut self, path: &str, contents: Option<&str>) -> Source {
        self.sources.push(SourceFile {
            path: path.into(),
            contents: contents.map(Into::into),
        })
    }

    #[inline]
    fn store(&mut self, text: &str) -> Text {
        let start = self.strings.len();
        if start == 0 {
            self.strings.reserve(256);
        }
        if let Err(cause) = Limit::ModuleSize.check(start + text.len()) {
            self.error.get_or_insert(cause.into());
            return Text::default();
        }
        self.strings.push_str(text);
        Text {
            start: start as u32,
            end: self.strings.len() as u32,
        }
    }

    #[inline]
    fn entry<T, D>(&mut self, name: &str, ty: T, state: State<D>) -> Entry<T, D> {
        let name = self.store(name);
        Entry { name, ty, state }
    }

    /// The length of all names together.
    pub(crate) fn names_len(&self) -> usize {
        self.strings.len()
    }

    #[inline]
    pub(crate) fn text(&self, text: Text) -> &str {
        &self.strings[text.start as usize..text.end as usize]
    }

    #[inline]
    pub(crate) fn count(&self, kind: Kind) -> usize {
        match kind {
            Kind::Type => self.types.len(),
            Kind::Func => self.funcs.len(),
            Kind::Table => self.tables.len(),
            Kind::Memory => self.memories.len(),
            Kind::Global => self.globals.len(),
            Kind::Tag => self.tags.len(),
            Kind::Elem => self.elems.len(),
            Kind::Data => self.datas.len(),
        }
    }

    #[inline]
    pub(crate) fn status(&self, item: Item) -> Option<State<()>> {
        with_entry!(self.get(item), |entry| entry.status())
    }

    /// An error that names `item`.
    #[cold]
    pub(crate) fn blame(&self, item: impl Into<Item>, cause: Cause) -> Error {
        let item = item.into();
        let name = match self.name(item) {
            "" => item.to_string(),
            name => name.to_owned(),
        };
        Error::from(cause).within(item.kind(), name)
    }

    /// Whether `item` is one of this module's. It is a mistake if not.
    #[inline]
    fn owns(&mut self, item: Item) -> bool {
        let owned = (item.id() as usize) < self.count(item.kind());
        if !owned {
            self.error.get_or_insert(Cause::ForeignHandle(item).into());
        }
        owned
    }

    /// Whether `item` can be given a definition. It is a mistake if not.
    #[inline]
    fn awaits_definition(&mut self, item: Item) -> bool {
        if let Some(State::Defined(())) = self.status(item) {
            let error = self.blame(item, Cause::DefinedTwice);
            self.error.get_or_insert(error);
            return false;
        }
        self.owns(item)
    }
}
