//! Reads an existing module into the builder.
//!
//! The module is validated first, so every index in it is in range and it uses no proposal that
//! the builder lacks.

mod code;
mod hints;
mod lift;
mod names;
mod sections;

use crate::{
    Cause, Data, Elem, Error, Extern, Func, Global, Item, Kind, Memory, Module, Table, Tag, Type,
};
use wasmparser::{Parser, Payload, TypeRef};

/// The binary form of a module in the text format.
#[cfg(feature = "wat")]
pub fn parse_wat(text: &str) -> Result<Vec<u8>, Error> {
    let text = text.trim_prefix('\u{feff}');
    wat::parse_str(text).map_err(|error| Cause::Text(error.to_string()).into())
}

/// Reading.
impl Module {
    /// Reads a valid module, with its names and branch hints. [`Module::exports`] and
    /// [`Module::imports`] give handles to its items.
    ///
    /// Custom sections are kept, except those that hold indices or code offsets, which assembling
    /// would make wrong: DWARF, source map links, other code annotations and object-file relocations.
    pub fn from_wasm(bytes: &[u8]) -> Result<Module, Error> {
        let mut module = Module::new();
        for (name, item) in module.link(bytes, |_, _| None)? {
            module.export(&name, item);
        }
        Ok(module)
    }

    /// [`Module::from_wasm`] for the text format.
    #[cfg(feature = "wat")]
    pub fn from_wat(text: &str) -> Result<Module, Error> {
        Module::from_wasm(&parse_wat(text)?)
    }

    /// Adds the contents of a valid module to this one, and returns that module's exports, without
    /// exporting them. After an error this module is as it was.
    ///
    /// `resolve` is given each import's module and name. It returns the item that stands for the
    /// import, which may so far be only declared, or `None` to keep it an import. If both modules
    /// have a start function, this one's runs first.
    ///
    /// ```
    /// # use wasm_asm::{MemoryType, Module, parse_wat};
    /// let runtime = parse_wat(r#"(import "env" "memory" (memory 1))
    ///     (func (export "peek") (param i32) (result i32) (i32.load (local.get 0)))"#)?;
    /// let mut module = Module::new();
    /// let heap = module.memory("heap", MemoryType::new(1, None));
    /// let exports = module.link(&runtime, |_, name| (name == "memory").then_some(heap.into()))?;
    /// assert_eq!(exports[0].0, "peek");
    /// assert_eq!(module.imports().count(), 0);
    /// # Ok::<(), wasm_asm::Error>(())
    /// ```
    pub fn link(
        &mut self,
        bytes: &[u8],
        resolve: impl FnMut(&str, &str) -> Option<Extern>,
    ) -> Result<Vec<(String, Extern)>, Error> {
        crate::validate(bytes)?;
        let resolved = resolve_imports(bytes, resolve)?;
        let mut reader = Reader {
            module: self,
            handles: Handles::default(),
            resolved,
            exports: Vec::new(),
        };
        let mut bodies = Vec::new();
        for payload in Parser::new(0).parse_all(bytes) {
            match payload? {
                Payload::CodeSectionEntry(body) => bodies.push(body),
                section => reader.section(section)?,
            }
        }
        // Bodies come last, since they mention data segments and take names from the name section.
        let (names, hints) = (reader.names(bytes), hints::read(bytes));
        let imported = reader.handles.funcs.len() - bodies.len();
        for (index, body) in (imported as u32..).zip(&bodies) {
            reader.function(index, body, &names, &hints)?;
        }
        Ok(reader.exports)
    }
}

fn resolve_imports(
    bytes: &[u8],
    mut resolve: impl FnMut(&str, &str) -> Option<Extern>,
) -> Result<Vec<Option<Extern>>, Error> {
    let mut resolved = Vec::new();
    for payload in Parser::new(0).parse_all(bytes) {
        let Payload::ImportSection(imports) = payload? else {
            continue;
        };
        for import in imports.into_imports() {
            let wasmparser::Import { module, name, ty } = import?;
            let expected = match ty {
                TypeRef::Func(_) | TypeRef::FuncExact(_) => Kind::Func,
                TypeRef::Table(_) => Kind::Table,
                TypeRef::Memory(_) => Kind::Memory,
                TypeRef::Global(_) => Kind::Global,
                TypeRef::Tag(_) => Kind::Tag,
            };
            let item = resolve(module, name);
            if let Some(found) = item
                .map(|item| Item::from(item).kind())
                .filter(|&kind| kind != expected)
            {
                let (module, name) = (module.to_owned(), name.to_owned());
                return Err(Cause::ImportMismatch {
                    module,
                    name,
                    expected,
                    found,
                }
                .into());
            }
            resolved.push(item);
        }
        break;
    }
    Ok(resolved)
}

struct Reader<'a> {
    module: &'a mut Module,
    handles: Handles,
    /// What the caller gave for each import.
    resolved: Vec<Option<Extern>>,
    exports: Vec<(String, Extern)>,
}

/// The handle for each index of the module being read.
#[derive(Default)]
struct Handles {
    types: Vec<Type>,
    funcs: Vec<Func>,
    tables: Vec<Table>,
    memories: Vec<Memory>,
    globals: Vec<Global>,
    tags: Vec<Tag>,
    elems: Vec<Elem>,
    datas: Vec<Data>,
}
