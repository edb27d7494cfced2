//! Removes the functions, globals, objects and types that no export reaches.

use crate::rewrite::renumber_values;
use crate::{
    Callee, Const, Func, FuncType, Function, Global, HeapType, Module, Object, Op, Shape,
    Signature, Storage, Type,
};
use cranelift_entity::{EntityRef, PrimaryMap};

/// A mention of one of the module's entities.
enum Name<'a> {
    Func(&'a mut Func),
    Global(&'a mut Global),
    Object(&'a mut Object),
    Type(&'a mut HeapType),
    Sig(&'a mut FuncType),
}

impl Name<'_> {
    /// Which table, and where in it.
    fn position(&self) -> (usize, usize) {
        match self {
            Name::Func(id) => (0, id.index()),
            Name::Global(id) => (1, id.index()),
            Name::Object(id) => (2, id.index()),
            Name::Type(id) => (3, id.index()),
            Name::Sig(id) => (4, id.index()),
        }
    }

    fn set(self, index: usize) {
        match self {
            Name::Func(id) => *id = Func::new(index),
            Name::Global(id) => *id = Global::new(index),
            Name::Object(id) => *id = Object::new(index),
            Name::Type(id) => *id = HeapType::new(index),
            Name::Sig(id) => *id = FuncType::new(index),
        }
    }
}

pub(super) fn run(module: &mut Module) {
    // The type of a value that nothing defines may be about to go.
    module.funcs.values_mut().for_each(renumber_values);
    let sizes = [
        module.funcs.len(),
        module.globals.len(),
        module.objects.len(),
        module.types.len(),
        module.func_types.len(),
    ];
    let mut reached = sizes.map(|size| vec![false; size]);
    let mut work = Vec::new();
    let mut next = None;
    loop {
        let mut visitor = Visitor(|name: Name| {
            let (table, index) = name.position();
            if !std::mem::replace(&mut reached[table][index], true) {
                work.push((table, index));
            }
        });
        match next {
            None => visitor.roots(module),
            Some((table, index)) => visitor.entity(module, table, index),
        }
        next = work.pop();
        if next.is_none() {
            break;
        }
    }
    if reached.iter().flatten().all(|&reached| reached) {
        return;
    }
    let numbers = reached.each_ref().map(|table| {
        let running = |count: &mut usize, &reached| {
            Some(std::mem::replace(count, *count + usize::from(reached)))
        };
        table.iter().scan(0, running).collect::<Vec<_>>()
    });
    let mut visitor = Visitor(|name: Name| {
        let (table, index) = name.position();
        name.set(numbers[table][index]);
    });
    visitor.roots(module);
    for (table, reached) in reached.iter().enumerate() {
        (0..reached.len())
            .filter(|&index| reached[index])
            .for_each(|index| visitor.entity(module, table, index));
    }
    retain(&mut module.funcs, &reached[0]);
    retain(&mut module.globals, &reached[1]);
    retain(&mut module.objects, &reached[2]);
    retain(&mut module.types, &reached[3]);
    retain(&mut module.func_types, &reached[4]);
}

fn retain<K: EntityRef, V>(table: &mut PrimaryMap<K, V>, keep: &[bool]) {
    *table = std::mem::take(table)
        .into_iter()
        .filter(|entry| keep[entry.0.index()])
        .map(|entry| entry.1)
        .collect();
}

struct Visitor<F>(F);

impl<F: FnMut(Name)> Visitor<F> {
    fn roots(&mut self, module: &mut Module) {
        let exported = module.exports.iter_mut().map(|export| &mut export.func);
        exported
            .chain(&mut module.on_out_of_memory)
            .for_each(|func| self.0(Name::Func(func)));
        module.exception.iter_mut().for_each(|ty| self.ty(ty));
    }

    fn entity(&mut self, module: &mut Module, table: usize, index: usize) {
        match table {
            0 => self.function(&mut module.funcs[Func::new(index)]),
            1 => {
                let global = &mut module.globals[Global::new(index)];
                self.ty(&mut global.ty);
                self.constant(&mut global.init);
            }
            2 => {
                let object = &mut module.objects[Object::new(index)];
                self.0(Name::Type(&mut object.ty));
                object
                    .contents
                    .constants_mut()
                    .iter_mut()
                    .for_each(|constant| self.constant(constant));
            }
            3 => match &mut module.types[HeapType::new(index)].shape {
                Shape::Array(element) => {
                    element.iter_mut().for_each(|storage| self.storage(storage))
                }
                Shape::Record(fields) => fields
                    .iter_mut()
                    .for_each(|field| self.storage(&mut field.storage)),
                Shape::Variant(cases) => cases
                    .iter_mut()
                    .flat_map(|case| &mut case.fields)
                    .for_each(|field| self.storage(&mut field.storage)),
            },
            _ => self.signature(&mut module.func_types[FuncType::new(index)]),
        }
    }

    fn function(&mut self, func: &mut Function) {
        self.signature(&mut func.sig);
        func.values.values_mut().for_each(|ty| self.ty(ty));
        for block in func.blocks.values_mut() {
            for inst in &mut block.insts {
                match &mut inst.op {
                    Op::Const(constant) => self.constant(constant),
                    Op::Call(Callee::Direct(callee)) => self.0(Name::Func(callee)),
                    Op::GlobalGet(global) | Op::GlobalSet(global) => self.0(Name::Global(global)),
                    Op::New { ty, .. } | Op::ArrayNew(ty) => self.0(Name::Type(ty)),
                    _ => {}
                }
            }
            if let Some((Callee::Direct(callee), _)) = block.term.call_mut() {
                self.0(Name::Func(callee));
            }
        }
    }

    fn signature(&mut self, sig: &mut Signature) {
        sig.params
            .iter_mut()
            .chain(&mut sig.results)
            .for_each(|ty| self.ty(ty));
    }

    fn storage(&mut self, storage: &mut Storage) {
        if let Storage::Full(ty) = storage {
            self.ty(ty);
        }
    }

    fn ty(&mut self, ty: &mut Type) {
        match ty {
            Type::Ref(heap) => self.0(Name::Type(heap)),
            Type::Func(sig) => self.0(Name::Sig(sig)),
            _ => {}
        }
    }

    fn constant(&mut self, constant: &mut Const) {
        match constant {
            Const::Case(ty, _) => self.0(Name::Type(ty)),
            Const::Object(object) => self.0(Name::Object(object)),
            Const::Null(ty) => self.ty(ty),
            Const::Func(sig, func) => {
                self.0(Name::Sig(sig));
                self.0(Name::Func(func));
            }
            _ => {}
        }
    }
}
