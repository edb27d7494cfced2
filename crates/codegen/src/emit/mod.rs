//! Compiles whatever the exports reach, and assembles the module.

mod body;
mod data;
mod linker;

use crate::lir::{Function, Symbol};
use crate::program::Program;
use crate::runtime::{self, Site};
use crate::{Error, Output, lower, passes};
use cfg_structurize::Structurizer;
use linker::Linker;
use wasm_asm as asm;

fn limit(error: impl ToString) -> Error {
    Error::Limit(error.to_string())
}

pub(crate) fn link(program: &Program<'_>) -> Result<Output, Error> {
    let mut linker = Linker::new(program)?;
    let mut structurizer = Structurizer::new();
    let mut define = |linker: &mut Linker<'_>, mut func: Function, handle| {
        let locals = passes::place_values(&mut func);
        let structure = structurizer
            .run(&func, Function::ENTRY.as_u32())
            .map_err(limit)?;
        let body = body::write(linker, handle, &func, &locals, structure);
        linker.module.define(body);
        Ok(())
    };
    let mut sites: Vec<Site> = Vec::new();
    while let Some((symbol, handle)) = linker.next_pending() {
        let mut func = build(program, symbol);
        if let Some(resumer) = passes::manage_frame(program, symbol, &mut func, &mut sites) {
            let handle = linker.resumer(handle, sites.len());
            define(&mut linker, resumer, handle)?;
        }
        define(&mut linker, func, handle)?;
    }
    linker.fill_table();
    data::write(&mut linker, &sites)?;
    let source_map_url = program.options.source_map_url.clone();
    let options = asm::Options {
        strip_names: !program.options.names,
        source_map_url,
        ..asm::Options::default()
    };
    let assembly = linker.module.assemble_with(&options).map_err(limit)?;
    let source_map = options
        .source_map_url
        .map(|_| assembly.source_map.to_json());
    Ok(Output {
        wasm: assembly.bytes,
        source_map,
    })
}

fn build(program: &Program<'_>, symbol: Symbol) -> Function {
    match symbol {
        Symbol::Func(id) if program.funcs[id].import.is_some() => lower::import(program, id),
        Symbol::Func(id) => lower::function(program, id),
        Symbol::Entry(id) => lower::entry(program, id),
        Symbol::Reset => lower::reset(program),
        Symbol::Helper(helper) => runtime::build(program, helper),
        Symbol::Import(_) | Symbol::Wasi(_) | Symbol::Suspend { .. } => {
            unreachable!("{symbol:?} has no body")
        }
    }
}
