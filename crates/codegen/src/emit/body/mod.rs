//! Writes one function's instructions.

mod calls;
mod code;
mod control;
mod scalar;

use super::linker::{Linker, val_type};
use crate::lir::Function;
use crate::passes::Locals;
use cfg_structurize::Structure;
use wasm_asm::{Body, Func, Label, Local, ValType};

struct Writer<'a, 'p> {
    linker: &'a mut Linker<'p>,
    func: &'a Function,
    locals: &'a Locals,
    handles: Vec<Local>,
    /// The local that an irreducible loop dispatches on.
    label: Option<Local>,
    /// The least that a recursive call adds to the shadow stack, once there has been one.
    frame_slots: Option<u32>,
    body: Body,
    scopes: Vec<Label>,
}

pub(super) fn write(
    linker: &mut Linker<'_>,
    handle: Func,
    func: &Function,
    locals: &Locals,
    structure: &Structure,
) -> Body {
    let mut body = linker.module.body(handle);
    let declared = linker
        .module
        .signature(handle)
        .map_or(&[][..], |ty| ty.params());
    let declare = |(index, &ty)| match declared.get(index) {
        None => body.local(val_type(ty)),
        Some(&param) if param == val_type(ty) => body.param(index),
        Some(_) => {
            let (wide, narrow) = (body.param(index), body.local(ValType::I32));
            body.local_get(wide).i32_wrap_i64().local_set(narrow);
            narrow
        }
    };
    let handles = locals.types.iter().enumerate().map(declare).collect();
    let label = structure.uses_label().then(|| body.local(ValType::I32));
    let mut writer = Writer {
        linker,
        func,
        locals,
        handles,
        label,
        frame_slots: None,
        body,
        scopes: Vec::new(),
    };
    writer.structure(structure);
    writer.body
}
