//! Declares each function, global and table of the output when code first names it.

use crate::lir::{Arg, Global, Symbol, Ty, Tys};
use crate::program::Program;
use crate::runtime::WASI;
use crate::{Error, RESET_EXPORT};
use cranelift_entity::PrimaryMap;
use kumiki_ir as ir;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::borrow::Cow;
use std::collections::VecDeque;
use wasm_asm::{
    self as asm, ConstExpr, ElemSegment, GlobalType, MemoryType, RefType, TableType, ValType,
};

/// One page short of 4 GiB, so that the end of memory is an address.
const MOST_PAGES: u64 = 65_535;

pub(super) struct Linker<'a> {
    pub program: &'a Program<'a>,
    pub module: asm::Module,
    pub memory: asm::Memory,
    table: Option<asm::Table>,
    funcs: FxHashMap<Symbol, asm::Func>,
    /// The function that stands in for each one that would compile to the same code.
    twins: FxHashMap<ir::Func, ir::Func>,
    imports: FxHashMap<(&'a str, &'a str, asm::Type), asm::Func>,
    globals: FxHashMap<Global, asm::Global>,
    pub sources: PrimaryMap<ir::File, asm::Source>,
    pending: VecDeque<(Symbol, asm::Func)>,
    /// The table's entries, from 1: function references, then one for each site.
    entries: Vec<asm::Func>,
}

pub(super) fn val_type(ty: Ty) -> ValType {
    match ty {
        Ty::Ref | Ty::I32 => ValType::I32,
        Ty::I64 => ValType::I64,
        Ty::F32 => ValType::F32,
        Ty::F64 => ValType::F64,
    }
}

/// The parameters of one of the program's functions, as the module declares them.
///
/// Wasmtime passes four integers in registers. It writes any further `i32` to the stack as four
/// bytes and reads it back as eight, which stalls the processor, so those travel as `i64`s.
pub(super) fn widened(params: &[Ty]) -> Tys {
    let mut params = Tys::from(params);
    let integers = params
        .iter_mut()
        .filter(|ty| !matches!(ty, Ty::F32 | Ty::F64));
    integers.skip(4).for_each(|ty| *ty = Ty::I64);
    params
}

impl<'a> Linker<'a> {
    /// Starts a module with the functions that the host or a reference can call.
    pub fn new(program: &'a Program<'a>) -> Result<Linker<'a>, Error> {
        let mut module = asm::Module::new();
        let memory = module.memory(
            "memory",
            MemoryType::new(program.map.initial_pages().into(), Some(MOST_PAGES)),
        );
        module.export("memory", memory);
        let sources = program
            .module
            .files
            .values()
            .map(|path| module.source(path, None))
            .collect();
        let mut linker = Linker {
            program,
            module,
            memory,
            table: None,
            funcs: FxHashMap::default(),
            twins: super::twins::find(program),
            imports: FxHashMap::default(),
            globals: FxHashMap::default(),
            sources,
            pending: VecDeque::new(),
            entries: Vec::new(),
        };
        linker.add_exports()?;
        for &func in &program.effects.referenced {
            let (params, results) = program.signature(func);
            let entry = linker.func(Symbol::Func(func), &widened(&params), &results);
            linker.entries.push(entry);
        }
        Ok(linker)
    }

    fn add_exports(&mut self) -> Result<(), Error> {
        let program = self.program;
        for export in &program.module.exports {
            if export.name == "memory" || export.name == RESET_EXPORT {
                return Err(Error::ReservedExport(export.name.clone()));
            }
            let (data, effect) = (&program.funcs[export.func], program.effects.of(export.func));
            let params = program.layout.tys(&data.sig.params);
            let is_plain =
                !(effect.takes_frame || effect.raises || program.options.collector_stats)
                    && widened(&params) == params;
            let symbol = if is_plain {
                Symbol::Func(export.func)
            } else {
                Symbol::Entry(export.func)
            };
            let func = self.func(symbol, &params, &program.layout.tys(&data.sig.results));
            self.module.export(&export.name, func);
        }
        if program.effects.reenters {
            let reset = self.func(Symbol::Reset, &[], &[]);
            self.module.export(RESET_EXPORT, reset);
        }
        Ok(())
    }

    /// A function that is named but not yet compiled.
    pub fn next_pending(&mut self) -> Option<(Symbol, asm::Func)> {
        self.pending.pop_front()
    }

    /// Declares the function that resumes the frames of `func`, whose sites bring the total to
    /// `sites`.
    pub fn resumer(&mut self, func: asm::Func, sites: usize) -> asm::Func {
        let ty = self.func_type(&[Ty::I32; 4], &[Ty::I32]);
        let name = format!("{}.resumed", self.module.name(func));
        let resumer = self.module.func_of_type(&name, ty);
        self.entries
            .resize(self.program.effects.referenced.len() + sites, resumer);
        resumer
    }

    pub fn func_type(&mut self, params: &[Ty], results: &[Ty]) -> asm::Type {
        let types = |types: &[Ty]| {
            types
                .iter()
                .map(|&ty| val_type(ty))
                .collect::<SmallVec<_, 8>>()
        };
        self.module.func_type(&types(params), &types(results))
    }

    /// The function that `symbol` names, which is declared with this type if it is new.
    pub fn func(&mut self, mut symbol: Symbol, params: &[Ty], results: &[Ty]) -> asm::Func {
        if let Symbol::Func(id) = &mut symbol {
            *id = *self.twins.get(id).unwrap_or(id);
        }
        if let Some(&func) = self.funcs.get(&symbol) {
            return func;
        }
        let ty = self.func_type(params, results);
        let import = match symbol {
            Symbol::Import(id) => self.program.funcs[id]
                .import
                .as_ref()
                .map(|import| (&*import.module, &*import.name)),
            Symbol::Wasi(name) => Some((WASI, name)),
            _ => None,
        };
        let func = match import {
            Some((module, name)) => *self
                .imports
                .entry((module, name, ty))
                .or_insert_with(|| self.module.import_func_of_type(module, name, ty)),
            None => {
                let func = self.module.func_of_type(&self.name(symbol), ty);
                self.pending.push_back((symbol, func));
                func
            }
        };
        self.funcs.insert(symbol, func);
        func
    }

    fn name(&self, symbol: Symbol) -> Cow<'a, str> {
        let funcs = &self.program.funcs;
        match symbol {
            Symbol::Func(id) => funcs[id].name.as_str().into(),
            Symbol::Entry(id) => format!("{}.entry", funcs[id].name).into(),
            Symbol::Helper(helper) => helper.name().into(),
            _ => RESET_EXPORT.into(),
        }
    }

    pub fn global(&mut self, global: Global) -> asm::Global {
        let program = self.program;
        *self.globals.entry(global).or_insert_with(|| {
            let (name, init) = match global {
                Global::Program(id) => (
                    program.module.globals[id].name.clone(),
                    program.constant(program.module.globals[id].init),
                ),
                Global::Exception => (
                    "exception".into(),
                    program
                        .module
                        .exception
                        .map_or(Ty::I32, |ty| program.layout.ty(ty))
                        .zero(),
                ),
                Global::Runtime(var) => (format!("{var:?}"), var.initial(program)),
            };
            let (ty, init) = match init {
                Arg::I64(value) => (ValType::I64, ConstExpr::i64(value)),
                Arg::F32(bits) => (ValType::F32, ConstExpr::f32(f32::from_bits(bits))),
                Arg::F64(bits) => (ValType::F64, ConstExpr::f64(f64::from_bits(bits))),
                Arg::I32(value) => (ValType::I32, ConstExpr::i32(value)),
                Arg::Reg(_) | Arg::Tree(_) | Arg::Stacked => {
                    unreachable!("a global starts as a constant")
                }
            };
            self.module.global(&name, GlobalType::mutable(ty), init)
        })
    }

    pub fn table(&mut self) -> asm::Table {
        *self.table.get_or_insert_with(|| {
            self.module
                .table("functions", TableType::new(RefType::FUNCREF, 0, None))
        })
    }

    pub fn fill_table(&mut self) {
        let Some(table) = self.table else {
            return;
        };
        let size = self.entries.len() as u64 + 1;
        self.module
            .set_table_type(table, TableType::new(RefType::FUNCREF, size, Some(size)));
        self.module.elem(
            "",
            ElemSegment::active(table, ConstExpr::i32(1), std::mem::take(&mut self.entries)),
        );
    }
}
