//! The rules for everything in a module but its functions.

use super::{Check, Checker, only_numbers, require};
use crate::{Contents, ObjectDef, Shape, Signature, Storage, Type};
use cranelift_entity::EntityRef;
use rustc_hash::FxHashSet;

impl Checker<'_> {
    fn object(&self, object: &ObjectDef) -> Check {
        let def = self
            .module
            .types
            .get(object.ty)
            .ok_or("its type does not exist")?;
        let (storage, repeats): (Vec<Storage>, u32) = match (&object.contents, &def.shape) {
            (Contents::Bytes(_), Shape::Array(fields)) => {
                return require(fields == &[Storage::U8], "text needs an array of u8");
            }
            (Contents::Elements { len, .. }, Shape::Array(fields)) => (fields.clone(), *len),
            (Contents::Fields { case, .. }, shape) => {
                let fields = def.fields(*case).ok_or("no such record or case")?;
                require(
                    !fields.is_empty() || matches!(shape, Shape::Record(_)),
                    "a case without fields is a constant, not an object",
                )?;
                (fields.iter().map(|field| field.storage).collect(), 1)
            }
            _ => return Err("only an array has elements".into()),
        };
        let values = object.contents.constants();
        require(
            values.len() as u64 == storage.len() as u64 * u64::from(repeats),
            "it has the wrong number of fields",
        )?;
        values
            .iter()
            .zip(storage.iter().cycle())
            .try_for_each(|(&value, storage)| self.constant(value, storage.value_type()))
    }

    pub(super) fn declarations(&self, report: &mut dyn FnMut(&dyn Fn() -> String, Check)) {
        let module = self.module;
        for (id, def) in &module.types {
            let storage: Vec<_> = match &def.shape {
                Shape::Array(fields) => fields.clone(),
                Shape::Record(fields) => fields.iter().map(|field| field.storage).collect(),
                Shape::Variant(cases) => cases
                    .iter()
                    .flat_map(|case| &case.fields)
                    .map(|field| field.storage)
                    .collect(),
            };
            report(
                &|| format!("type {}", self.names().ty(Type::Ref(id))),
                storage.iter().try_for_each(|s| self.ty(s.value_type())),
            );
        }
        for (id, sig) in &module.func_types {
            report(&|| format!("sig %{}", id.index()), self.signature(sig));
        }
        for (id, global) in &module.globals {
            report(
                &|| format!("global {}", self.names().global(id)),
                self.ty(global.ty)
                    .and_then(|()| self.constant(global.init, global.ty)),
            );
        }
        for (id, object) in &module.objects {
            report(&|| format!("object &{}", id.index()), self.object(object));
        }
        let mut exported = FxHashSet::default();
        for export in &module.exports {
            let context = || format!("export {:?}", export.name);
            report(
                &context,
                module
                    .funcs
                    .get(export.func)
                    .map_or(Err("no such function".into()), |func| {
                        only_numbers(&func.sig)
                    }),
            );
            report(
                &context,
                require(exported.insert(&export.name), "the name is exported twice"),
            );
        }
        report(
            &|| "exception".into(),
            module.exception.map_or(Ok(()), |ty| self.ty(ty)),
        );
        for (address, bytes) in &module.memory.data {
            let fits = u64::from(*address) + bytes.len() as u64 <= u64::from(module.memory.size);
            report(
                &|| format!("data {address}"),
                require(fits, "it lies outside raw memory"),
            );
        }
        if let Some(hook) = module.on_out_of_memory {
            let fits = module
                .funcs
                .get(hook)
                .is_some_and(|func| func.sig == Signature::default());
            report(
                &|| "on_out_of_memory".into(),
                require(fits, "expected a function that takes and returns nothing"),
            );
        }
        for (id, location) in &module.locations {
            report(
                &|| id.to_string(),
                require(module.files.is_valid(location.file), "no such file"),
            );
        }
    }
}
