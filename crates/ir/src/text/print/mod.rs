//! A module as text.

mod function;

pub(crate) use function::FunctionPrinter;

use super::VERSION;
use super::names::{Names, commas, quoted};
use crate::{Const, Contents, Field, Module, ObjectDef, Shape, Type};
use cranelift_entity::EntityRef;
use std::fmt::{self, Display, Formatter, from_fn};

impl Display for Module {
    /// Writes the module in the `.kir` format.
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let names = Names::new(self);
        writeln!(f, "kir {VERSION}")?;
        let declarations = from_fn(|f| declarations(f, &names)).to_string();
        if !declarations.is_empty() {
            write!(f, "\n{declarations}")?;
        }
        self.funcs
            .keys()
            .try_for_each(|func| write!(f, "\n{}", FunctionPrinter::new(&names, func)))
    }
}

fn declarations(f: &mut Formatter, names: &Names) -> fmt::Result {
    let module = names.module;
    for (file, path) in &module.files {
        writeln!(f, "file !{} = {}", file.index(), quoted(path.as_bytes()))?;
    }
    for (ty, def) in &module.types {
        write!(f, "type {} = ", names.ty(Type::Ref(ty)))?;
        match &def.shape {
            Shape::Record(list) => writeln!(f, "record({})", fields(names, list))?,
            Shape::Array(list) => writeln!(
                f,
                "array({})",
                commas(list.iter().map(|&s| names.storage(s)))
            )?,
            Shape::Variant(cases) => {
                let cases = (0..).zip(cases).map(|(i, case)| {
                    from_fn(move |f| match &case.fields[..] {
                        [] => f.write_str(names.case(ty, i)),
                        list => write!(f, "{}({})", names.case(ty, i), fields(names, list)),
                    })
                });
                writeln!(f, "variant {{ {} }}", commas(cases))?;
            }
        }
    }
    for (id, sig) in &module.func_types {
        writeln!(
            f,
            "sig %{} = {}{}",
            id.index(),
            names.types(&sig.params),
            names.results(&sig.results)
        )?;
    }
    if let Some(ty) = module.exception {
        writeln!(f, "exception {}", names.ty(ty))?;
    }
    if module.memory.size > 0 {
        writeln!(f, "memory {}", module.memory.size)?;
    }
    for (address, bytes) in &module.memory.data {
        writeln!(f, "data {address} {}", quoted(bytes))?;
    }
    for (id, def) in &module.objects {
        writeln!(f, "object &{} = {}", id.index(), object(names, def))?;
    }
    for (id, global) in &module.globals {
        writeln!(
            f,
            "global {}: {}{} = {}",
            names.global(id),
            if global.once { "once " } else { "" },
            names.ty(global.ty),
            names.constant(global.init)
        )?;
    }
    for export in &module.exports {
        writeln!(
            f,
            "export {} {}",
            quoted(export.name.as_bytes()),
            names.func(export.func)
        )?;
    }
    module.on_out_of_memory.map_or(Ok(()), |func| {
        writeln!(f, "on_out_of_memory {}", names.func(func))
    })
}

fn fields(names: &Names, fields: &[Field]) -> impl Display {
    commas(fields.iter().map(move |field| {
        from_fn(move |f| {
            write!(
                f,
                "{}{}",
                if field.mutable { "mut " } else { "" },
                names.storage(field.storage)
            )
        })
    }))
}

fn object(names: &Names, def: &ObjectDef) -> impl Display {
    from_fn(move |f| {
        let ty = names.ty(Type::Ref(def.ty));
        let constants =
            |values: &[Const]| commas(values.iter().map(|&c| names.constant(c))).to_string();
        match &def.contents {
            Contents::Fields { case, values } => write!(
                f,
                "{}({})",
                names.type_and_case(def.ty, *case),
                constants(values)
            ),
            Contents::Bytes(bytes) => write!(f, "{ty} {}", quoted(bytes)),
            Contents::Elements { len, values } => {
                let elements = match names.module.element(def.ty).map_or(1, <[_]>::len) {
                    0 => commas((0..*len).map(|_| "()")).to_string(),
                    1 => constants(values),
                    width => commas(
                        values
                            .chunks(width)
                            .map(|element| format!("({})", constants(element))),
                    )
                    .to_string(),
                };
                write!(f, "{ty} [{elements}]")
            }
        }
    })
}
