//! The facts about a whole program that every stage consults.

use crate::effects::Effects;
use crate::layout::{Data, Layout, MemoryMap};
use crate::lir::{Arg, Ty, Tys};
use crate::runtime::Text;
use crate::{Error, Options, START_EXPORT};
use cranelift_entity::PrimaryMap;
use kumiki_ir::{Const, Func, Function, Module};
use std::borrow::Cow;

/// The functions to compile. Only those that differ from the caller's are copies.
pub(crate) type Funcs<'a> = PrimaryMap<Func, Cow<'a, Function>>;

pub(crate) struct Program<'a> {
    /// Everything but the functions, for which `funcs` stands.
    pub module: &'a Module,
    pub funcs: Funcs<'a>,
    /// The function of [`START_EXPORT`].
    pub start: Option<Func>,
    pub options: &'a Options,
    pub layout: Layout,
    pub effects: Effects,
    pub data: Data,
    pub text: Text,
    pub map: MemoryMap,
}

impl<'a> Program<'a> {
    pub fn new(
        module: &'a Module,
        funcs: Funcs<'a>,
        options: &'a Options,
    ) -> Result<Program<'a>, Error> {
        let start = module
            .exports
            .iter()
            .find(|export| export.name == START_EXPORT);
        let layout = Layout::new(module, &funcs, options.collector)?;
        let effects = Effects::new(module, &funcs, options.collector);
        let data = Data::new(module, &layout)?;
        let text = Text::new(&funcs, start.is_some(), options, &effects);
        let map = MemoryMap::new(&funcs, options, &layout, &effects, &data, text.bytes.len())?;
        Ok(Program {
            module,
            funcs,
            start: start.map(|export| export.func),
            options,
            layout,
            effects,
            data,
            text,
            map,
        })
    }

    pub fn constant(&self, constant: Const) -> Arg {
        self.data
            .constant(self.module, &self.layout, &self.effects, constant)
    }

    /// The parameters and results that a function has in the output.
    pub fn signature(&self, func: Func) -> (Tys, Tys) {
        let sig = &self.funcs[func].sig;
        let frame = self.effects.of(func).takes_frame.then_some(Ty::I32);
        let params = frame
            .into_iter()
            .chain(sig.params.iter().map(|&ty| self.layout.ty(ty)));
        (params.collect(), self.layout.tys(&sig.results))
    }

    /// The table entry of the first site where a frame is saved.
    pub fn first_site(&self) -> u32 {
        self.effects.referenced.len() as u32 + 1
    }
}
