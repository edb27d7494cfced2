//! Edits to a module's constant data.

use crate::{Const, Contents, HeapType, Module, Object, ObjectDef, Op, Shape};
use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

/// The immutable records and cases among a module's constant data.
pub(crate) struct Objects(FxHashMap<ObjectDef, Object>);

impl Objects {
    pub fn new(module: &Module) -> Self {
        let records = module
            .objects
            .iter()
            .filter(|(_, def)| matches!(def.contents, Contents::Fields { .. }));
        Self(records.map(|(object, def)| (def.clone(), object)).collect())
    }

    /// The constant with these fields, which is added to the module if it is new.
    pub fn get(
        &mut self,
        module: &mut Module,
        ty: HeapType,
        case: u32,
        values: Vec<Const>,
    ) -> Const {
        if values.is_empty() && matches!(module.types[ty].shape, Shape::Variant(_)) {
            return Const::Case(ty, case);
        }
        let def = ObjectDef {
            ty,
            contents: Contents::Fields { case, values },
        };
        Const::Object(
            *self
                .0
                .entry(def)
                .or_insert_with_key(|def| module.objects.push(def.clone())),
        )
    }
}

impl Module {
    /// Replaces each mention of an object that has an entry in `by`, and drops those objects.
    pub(crate) fn replace_objects(&mut self, by: &[Option<Const>]) {
        let mut constants = Vec::with_capacity(by.len());
        for (object, def) in std::mem::take(&mut self.objects) {
            constants
                .push(by[object.index()].unwrap_or_else(|| Const::Object(self.objects.push(def))));
        }
        let replace = |constant: &mut Const| {
            if let Const::Object(object) = *constant {
                *constant = constants[object.index()];
            }
        };
        self.globals
            .values_mut()
            .for_each(|global| replace(&mut global.init));
        self.objects
            .values_mut()
            .flat_map(|def| def.contents.constants_mut())
            .for_each(replace);
        for inst in self
            .funcs
            .values_mut()
            .flat_map(|func| func.blocks.values_mut())
            .flat_map(|block| &mut block.insts)
        {
            if let Op::Const(constant) = &mut inst.op {
                replace(constant);
            }
        }
    }
}
