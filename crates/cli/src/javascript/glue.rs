//! The `.mjs` file: the runtime, then a wrapper for each import and export.
//!
//! Each wrapper is written out, rather than made from a table, so that the engine sees one callee
//! at each call and can inline it.

use std::fmt::{Formatter, Result};
use std::path::Path;

use kumiki_frontend_sml::{HostFunction, HostType, Interface};

use super::{HEADER, commas, quoted};
use crate::url::relative_url;

/// ES modules that import only from earlier ones, each import on one line.
const RUNTIME: [&str; 5] = [
    include_str!("runtime/wasi.js"),
    include_str!("runtime/streams.js"),
    include_str!("runtime/load.js"),
    include_str!("runtime/values.js"),
    include_str!("runtime/program.js"),
];

pub fn write(f: &mut Formatter, interface: &Interface, wasm: &Path) -> Result {
    writeln!(f, "{HEADER}\n")?;
    for file in RUNTIME {
        for line in file.lines().filter(|line| !line.starts_with("import ")) {
            writeln!(f, "{}", line.trim_prefix("export "))?;
        }
        writeln!(f)?;
    }
    let name = wasm.file_stem().unwrap_or_default().to_string_lossy();
    writeln!(f, "export async function instantiate(options = {{}}) {{")?;
    writeln!(f, "  const program = new Program();")?;
    // Bundlers look for exactly this form.
    let url = format!("./{}", relative_url(wasm));
    writeln!(
        f,
        "  const url = new URL({}, import.meta.url);",
        quoted(&url)
    )?;
    writeln!(
        f,
        "  await program.start({}, url, options, [",
        quoted(&name)
    )?;
    for import in &interface.imports {
        let (module, name) = (quoted(&import.module), quoted(&import.function.name));
        write!(
            f,
            "    [{module}, {name}, {}, (call) => ",
            quoted(&import.field)
        )?;
        import_wrapper(f, &import.function)?;
        writeln!(f, "],")?;
    }
    writeln!(f, "  ]);")?;
    for (index, export) in interface.exports.iter().enumerate() {
        writeln!(
            f,
            "  const call{index} = program.exports[{}];",
            quoted(&export.name)
        )?;
    }
    writeln!(f, "  return {{")?;
    for (index, export) in interface.exports.iter().enumerate() {
        // A computed key makes even `__proto__` an ordinary property.
        write!(f, "    [{}]: ", quoted(&export.name))?;
        export_wrapper(f, index, export)?;
        writeln!(f, ",")?;
    }
    writeln!(f, "  }};\n}}")
}

fn export_wrapper(f: &mut Formatter, index: usize, export: &HostFunction) -> Result {
    let params = || export.params.iter().copied().enumerate();
    writeln!(
        f,
        "({}) => {{",
        commas(params().map(|(i, _)| format!("a{i}")))
    )?;
    // Every argument is checked before any is sent.
    for (i, ty) in params().filter(|&(_, ty)| ty != HostType::Unit) {
        writeln!(f, "      const x{i} = {};", lower(ty, &format!("a{i}")))?;
    }
    for (i, ty) in params().rev().filter(|(_, ty)| ty.is_sequence()) {
        writeln!(f, "      {};", send(ty, &format!("x{i}")))?;
    }
    writeln!(f, "      program.enter();")?;
    writeln!(f, "      const result = call{index}({});", numbers(export))?;
    writeln!(f, "      program.leave();")?;
    write!(f, "      return {};\n    }}", lift(export.result, "result"))
}

fn import_wrapper(f: &mut Formatter, import: &HostFunction) -> Result {
    let params = import.params.iter().enumerate();
    let arguments = commas(params.map(|(i, &ty)| lift(ty, &format!("x{i}"))));
    let result = lower(import.result, &format!("call({arguments})"));
    let (statement, placeholder) = match import.result {
        ty if ty.is_sequence() => (send(ty, &result), "0"),
        HostType::Unit => (result, "0"),
        HostType::Int64 => (format!("result = {result}"), "0n"),
        _ => (format!("result = {result}"), "0"),
    };
    writeln!(f, "({}) => {{", numbers(import))?;
    writeln!(f, "      let result = {placeholder};")?;
    writeln!(f, "      program.running = false;")?;
    writeln!(f, "      try {{\n        {statement};")?;
    writeln!(
        f,
        "      }} catch (error) {{\n        program.raise(error);\n      }}"
    )?;
    writeln!(f, "      program.enter();")?;
    write!(f, "      return result;\n    }}")
}

/// The parameters that the function has in the module.
fn numbers(function: &HostFunction) -> String {
    let params = function.params.iter().enumerate();
    commas(params.filter_map(|(i, ty)| ty.number().map(|_| format!("x{i}"))))
}

/// Checks a value of JavaScript's on its way in.
fn lower(ty: HostType, value: &str) -> String {
    let check = match ty {
        HostType::Unit => return value.into(),
        HostType::Bool => "fromBool",
        HostType::Int => "fromInt",
        HostType::Word => "fromWord",
        HostType::Int64 => "fromInt64",
        HostType::Real => "fromReal",
        HostType::String => "fromString",
        HostType::Bytes => "fromBytes",
    };
    format!("{check}({value})")
}

fn send(ty: HostType, value: &str) -> String {
    let kind = if ty == HostType::String {
        "String"
    } else {
        "Bytes"
    };
    format!("program.send{kind}({value})")
}

/// JavaScript's value for one on its way out, which is in `number` if it is one.
fn lift(ty: HostType, number: &str) -> String {
    match ty {
        HostType::Unit => "undefined".into(),
        HostType::Bool => format!("{number} !== 0"),
        HostType::Word => format!("{number} >>> 0"),
        HostType::Int | HostType::Int64 | HostType::Real => number.into(),
        HostType::String => "program.receiveString()".into(),
        HostType::Bytes => "program.receiveBytes()".into(),
    }
}
