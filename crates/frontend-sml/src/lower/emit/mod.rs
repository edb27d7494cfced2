//! Flat to IR.
//!
//! Each Flat variable becomes the slots of its layout. A call of a closure becomes a call of its
//! class's dispatcher, which switches on the closure's case. Values made of constants become
//! constant objects. Functions are translated as they are first mentioned.

mod blocks;
mod code;
mod data;
mod derived;
mod equality;
mod instructions;

use super::flat::{self, Origin, Program};
use super::flow::{Class, Flow};
use super::layout::Layouts;
use super::shake::Reach;
use crate::core::Arenas;
use crate::source::{FileId, Sources};
use code::{Code, Operands};
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};
use indexmap::IndexSet;
use kumiki_ir::{
    Const, Export, File, Func, Function, Global, Loc, Location, Module, ObjectDef, Type,
};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The raw memory that the Basis talks to the host through.
const RAW_MEMORY: u32 = 1 << 17;

/// What an IR function stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Func(flat::Func),
    Host(flat::Host),
    /// Calls a closure of this class.
    Dispatch(Class),
    Equal(Class),
    ExnName,
    ExnText,
}

/// Where one slot of a Flat global is.
#[derive(Clone, Copy)]
enum Home {
    Constant(Const),
    Global(Global),
}

/// What lowering has worked out, and the source positions if they are wanted.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub program: &'a Program,
    pub flow: &'a Flow,
    pub layouts: &'a Layouts,
    pub positions: Option<(&'a Arenas, &'a Sources)>,
}

struct Emitter<'a> {
    program: &'a Program,
    flow: &'a Flow,
    layouts: &'a Layouts,
    positions: Option<(&'a Arenas, &'a Sources)>,
    module: Module,
    /// What each of the module's functions stands for, by number. They get their bodies in order.
    funcs: IndexSet<Source, FxBuildHasher>,
    objects: IndexSet<ObjectDef, FxBuildHasher>,
    /// Set when the global's initialiser is translated.
    homes: SecondaryMap<flat::Global, Option<Vec<Home>>>,
    files: FxHashMap<FileId, File>,
    locations: FxHashMap<crate::core::Exp, Loc>,
    code: Code,
    /// The Flat function being translated, and the slots of its variables.
    func: flat::Func,
    vars: Vec<Operands>,
}

/// Completes a module that holds the layouts' types.
pub(super) fn emit(input: Input, reach: &Reach, module: Module) -> Module {
    let Input {
        program,
        flow,
        layouts,
        positions,
    } = input;
    let mut emitter = Emitter {
        program,
        flow,
        layouts,
        positions,
        module,
        funcs: IndexSet::default(),
        objects: IndexSet::default(),
        homes: SecondaryMap::new(),
        files: FxHashMap::default(),
        locations: FxHashMap::default(),
        code: Code::default(),
        func: reach.start,
        vars: Vec::new(),
    };
    // Initialisers go first and in order, so that every reader of a global finds its home.
    for &func in reach.funcs.iter().take_while(|&&func| func != reach.start) {
        emitter.declare(Source::Func(func));
    }
    emitter.add_entry_points(reach.start);
    let mut defined = 0;
    while let Some(&source) = emitter.funcs.get_index(defined) {
        emitter.define(source, Func::new(defined));
        defined += 1;
    }
    let mut module = emitter.module;
    module.objects = emitter.objects.into_iter().collect();
    module.exception = layouts[flow.exception].slots.first().copied();
    module.memory.size = RAW_MEMORY;
    module
}

impl Emitter<'_> {
    fn add_entry_points(&mut self, start: flat::Func) {
        let exports = self
            .program
            .exports
            .iter()
            .map(|export| (&export.name[..], export.func));
        for (name, func) in [("_start", start)].into_iter().chain(exports) {
            let func = self.declare(Source::Func(func));
            self.module.exports.push(Export {
                name: name.to_owned(),
                func,
            });
        }
        let hook = self.program.out_of_memory;
        self.module.on_out_of_memory = hook.map(|func| self.declare(Source::Func(func)));
    }

    fn declare(&mut self, source: Source) -> Func {
        let (number, is_new) = self.funcs.insert_full(source);
        if is_new {
            self.module.funcs.push(self.declaration(source));
        }
        Func::new(number)
    }

    fn declaration(&self, source: Source) -> Function {
        let row = |classes: &[Class]| self.layouts.row(classes).collect::<Vec<_>>();
        let flow = self.flow;
        match source {
            Source::Func(func) => {
                let function = &self.program.funcs[func];
                let params: Vec<_> = function
                    .params()
                    .iter()
                    .map(|&var| flow.class(func, var))
                    .collect();
                Function::new(&function.name, &row(&params), &row(&[flow.result(func)]))
            }
            Source::Host(host) => {
                let (import, sig) = &self.program.imports[host.as_u32() as usize];
                let function = Function::new(&import.name, &sig.params, sig.result.as_slice());
                Function {
                    import: Some(import.clone()),
                    ..function
                }
            }
            Source::Dispatch(class) => {
                let (argument, result) = self.call_classes(class);
                Function::new("apply", &row(&[class, argument]), &row(&[result]))
            }
            Source::Equal(class) => Function::new("equal", &row(&[class, class]), &[Type::I32]),
            Source::ExnName => {
                Function::new("exnName", &row(&[flow.exception]), &row(&[flow.string]))
            }
            Source::ExnText => {
                Function::new("exnText", &row(&[flow.exception]), &row(&[flow.string]))
            }
        }
    }

    fn define(&mut self, source: Source, func: Func) {
        let params;
        (self.code, params) = Code::begin(self.module.funcs[func].clone());
        match source {
            Source::Func(func) => self.function(func, &params),
            // An import keeps its declaration, which has no blocks.
            Source::Host(_) => return,
            Source::Dispatch(class) => self.dispatcher(class, &params),
            Source::Equal(class) => self.equality_function(class, &params),
            Source::ExnName | Source::ExnText => self.exception_string(source, params[0]),
        }
        self.module.funcs[func] = std::mem::take(&mut self.code.function);
    }

    fn locate(&mut self, origin: Origin) -> PackedOption<Loc> {
        let (Some((arenas, sources)), Some(exp)) = (self.positions, origin.expand()) else {
            return None.into();
        };
        let loc = self.locations.entry(exp).or_insert_with(|| {
            let span = arenas.exps[exp].span;
            let add_file = || self.module.files.push(sources.name(span.file).to_owned());
            let file = *self.files.entry(span.file).or_insert_with(add_file);
            let position = sources.position(span);
            self.module.locations.push(Location {
                file,
                line: position.line,
                column: position.column,
            })
        });
        (*loc).into()
    }
}
