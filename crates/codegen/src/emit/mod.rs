//! Compiles whatever the exports reach, and assembles the module.

mod body;
mod data;
mod linker;
mod twins;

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
    let mut sites = Vec::new();
    while let Some((symbol, handle)) = linker.next_pending() {
        compile(&mut linker, &mut structurizer, &mut sites, symbol, handle).map_err(|cause| {
            limit(format!(
                "function `{}`: {cause}",
                linker.module.name(handle)
            ))
        })?;
    }
    linker.fill_table();
    data::write(&mut linker, &sites);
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

/// Defines the function that `symbol` names, and the one that resumes its frames.
fn compile(
    linker: &mut Linker<'_>,
    structurizer: &mut Structurizer,
    sites: &mut Vec<Site>,
    symbol: Symbol,
    handle: asm::Func,
) -> Result<(), Box<dyn std::error::Error>> {
    let mut func = build(linker.program, symbol);
    let resumer = passes::manage_frame(linker.program, symbol, &mut func, sites)?;
    let resumer = resumer.map(|resumer| (resumer, linker.resumer(handle, sites.len())));
    for (mut func, handle) in resumer.into_iter().chain([(func, handle)]) {
        let locals = passes::place_values(&mut func)?;
        let structure = structurizer.run(&func, Function::ENTRY.as_u32())?;
        let body = body::write(linker, handle, &func, &locals, structure);
        linker.module.define(body);
    }
    Ok(())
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
