//! Functions, tables, memories, globals and tags.

use super::{Entry, Import, Module, State};
use crate::{
    Body, Cause, CompositeType, ConstExpr, Extern, Func, FuncType, Global, GlobalType, Memory,
    MemoryType, Table, TableType, Tag, Type, ValType,
};

/// Functions.
impl Module {
    /// Declares a function. It can be called at once, and given its body at any time.
    pub fn func(&mut self, name: &str, params: &[ValType], results: &[ValType]) -> Func {
        let ty = self.func_type(params, results);
        self.func_of_type(name, ty)
    }

    /// Declares a function of type `ty`.
    pub fn func_of_type(&mut self, name: &str, ty: Type) -> Func {
        let entry = self.entry(name, ty, State::Declared);
        self.funcs.push(entry)
    }

    /// Imports a function.
    pub fn import_func(
        &mut self,
        module: &str,
        name: &str,
        params: &[ValType],
        results: &[ValType],
    ) -> Func {
        let ty = self.func_type(params, results);
        self.import_func_of_type(module, name, ty)
    }

    /// Imports a function of type `ty`.
    pub fn import_func_of_type(&mut self, module: &str, name: &str, ty: Type) -> Func {
        let entry = self.import(module, name, self.funcs.next_key().into(), ty);
        self.funcs.push(entry)
    }

    /// A function's parameters and results.
    #[inline]
    pub fn signature(&self, func: Func) -> Option<&FuncType> {
        match &self.type_definition(self.funcs.get(func)?.ty)?.composite {
            CompositeType::Func(ty) => Some(ty),
            CompositeType::Struct(_) | CompositeType::Array(_) => None,
        }
    }

    /// Starts a body for `func`, whose type must be defined by now.
    #[inline]
    pub fn body(&mut self, func: Func) -> Body {
        let params = self.signature(func).map(|ty| ty.params().len());
        let mut body = Body::new(func, params.unwrap_or(0), std::mem::take(&mut self.spare));
        if params.is_none() {
            body.fail(Cause::NotAFuncType);
        }
        body
    }

    /// Gives a function its body. An imported function stops being an import.
    #[inline]
    pub fn define(&mut self, mut body: Body) {
        self.define_from(&mut body);
    }

    /// A body is too large to pass by value.
    fn define_from(&mut self, body: &mut Body) {
        if self.awaits_definition(body.func().into()) {
            let definition = body.finish(&mut self.code, &mut self.spare);
            self.has_debug_info |= definition.as_ref().is_ok_and(|it| it.debug.is_some());
            self.funcs[body.func()].state = State::Defined(definition);
        }
    }
}

/// Globals, memories, tables and tags.
impl Module {
    /// Defines a global.
    pub fn global(&mut self, name: &str, ty: GlobalType, init: ConstExpr) -> Global {
        let entry = self.entry(name, ty, State::Defined(init));
        self.globals.push(entry)
    }

    /// Declares a global whose initial value is not known yet.
    pub fn declare_global(&mut self, name: &str, ty: GlobalType) -> Global {
        let entry = self.entry(name, ty, State::Declared);
        self.globals.push(entry)
    }

    /// Gives a declared global its initial value. An imported global stops being an import.
    pub fn define_global(&mut self, global: Global, init: ConstExpr) {
        if self.awaits_definition(global.into()) {
            self.globals[global].state = State::Defined(init);
        }
    }

    /// Imports a global.
    pub fn import_global(&mut self, module: &str, name: &str, ty: GlobalType) -> Global {
        let entry = self.import(module, name, self.globals.next_key().into(), ty);
        self.globals.push(entry)
    }

    /// Defines a memory.
    pub fn memory(&mut self, name: &str, ty: MemoryType) -> Memory {
        let entry = self.entry(name, ty, State::Defined(()));
        self.memories.push(entry)
    }

    /// Imports a memory.
    pub fn import_memory(&mut self, module: &str, name: &str, ty: MemoryType) -> Memory {
        let entry = self.import(module, name, self.memories.next_key().into(), ty);
        self.memories.push(entry)
    }

    /// Changes a memory's type, as when its size is known only at the end.
    pub fn set_memory_type(&mut self, memory: Memory, ty: MemoryType) {
        if self.owns(memory.into()) {
            self.memories[memory].ty = ty;
        }
    }

    /// Defines a table of nulls.
    pub fn table(&mut self, name: &str, ty: TableType) -> Table {
        let entry = self.entry(name, ty, State::Defined(None));
        self.tables.push(entry)
    }

    /// Imports a table.
    pub fn import_table(&mut self, module: &str, name: &str, ty: TableType) -> Table {
        let entry = self.import(module, name, self.tables.next_key().into(), ty);
        self.tables.push(entry)
    }

    /// Changes a table's type, as when its size is known only at the end.
    pub fn set_table_type(&mut self, table: Table, ty: TableType) {
        if self.owns(table.into()) {
            self.tables[table].ty = ty;
        }
    }

    /// Makes every entry of a table start as `init`. An imported table stops being an import.
    pub fn set_table_init(&mut self, table: Table, init: ConstExpr) {
        if self.owns(table.into()) {
            self.tables[table].state = State::Defined(Some(init));
        }
    }

    /// Defines an exception tag, which carries the parameters of the function type `ty`.
    pub fn tag(&mut self, name: &str, ty: Type) -> Tag {
        let entry = self.entry(name, ty, State::Defined(()));
        self.tags.push(entry)
    }

    /// Imports an exception tag.
    pub fn import_tag(&mut self, module: &str, name: &str, ty: Type) -> Tag {
        let entry = self.import(module, name, self.tags.next_key().into(), ty);
        self.tags.push(entry)
    }

    /// Lists the import of `item`, and returns its entry, named after it.
    fn import<T, D>(&mut self, module: &str, name: &str, item: Extern, ty: T) -> Entry<T, D> {
        let (module, name) = (self.store(module), self.store(name));
        self.imports.push(Import { module, name, item });
        Entry {
            name,
            ty,
            state: State::Imported,
        }
    }
}
