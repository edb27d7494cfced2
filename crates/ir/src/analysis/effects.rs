//! What a call may do besides giving its results.

use super::{CallGraph, Cfg, Place, Places};
use crate::{Callee, Func, FuncType, Function, Module, Op, Shape, Terminator, Type, Value};
use cranelift_entity::{EntityRef, SecondaryMap};

/// What a call may do, in the callee or in anything that it calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    /// It may return normally.
    pub returns: bool,
    /// It may end with an exception.
    pub raises: bool,
    /// It may allocate.
    pub allocates: bool,
    /// It may trap.
    pub traps: bool,
    /// It may loop or recurse.
    pub loops: bool,
    /// It may call an import.
    pub calls_host: bool,
    /// It may call an import that calls an export.
    pub reenters: bool,
    /// The state that it may read.
    pub reads: Places,
    /// The state that it may write.
    pub writes: Places,
}

impl Effect {
    /// Whether a call whose results are unused can be removed.
    pub fn is_removable(&self) -> bool {
        !(self.raises || self.traps || self.loops || self.calls_host) && self.writes.is_empty()
    }

    /// Adds everything but the ways in which `other` may end.
    fn absorb(&mut self, other: &Self) {
        self.allocates |= other.allocates;
        self.traps |= other.traps;
        self.loops |= other.loops;
        self.calls_host |= other.calls_host;
        self.reenters |= other.reenters;
        self.reads |= &other.reads;
        self.writes |= &other.writes;
    }
}

/// The [`Effect`] of calling each function of a module.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    funcs: SecondaryMap<Func, Effect>,
    indirect: SecondaryMap<FuncType, Effect>,
}

impl Effects {
    /// Computes the effects, callees first.
    pub fn new(module: &Module, calls: &CallGraph) -> Self {
        let mut this = Self::default();
        for component in calls.components() {
            let mut shared = Effect {
                loops: calls.is_recursive(component[0]),
                ..Effect::default()
            };
            for &func in component {
                this.gather(module, calls, &module.funcs[func], &mut shared);
            }
            component.iter().for_each(|&func| this.funcs[func] = shared);
        }
        for sig in module.func_types.keys() {
            for &target in calls.targets(sig) {
                this.indirect[sig].absorb(&this.funcs[target]);
            }
        }
        this.find_endings(module, calls);
        this
    }

    /// The effect of calling `func`.
    pub fn of(&self, func: Func) -> &Effect {
        &self.funcs[func]
    }

    /// The effect of a call that `caller` makes with these arguments.
    pub fn of_call(&self, caller: &Function, callee: Callee, args: &[Value]) -> &Effect {
        match callee {
            Callee::Direct(func) => &self.funcs[func],
            Callee::Indirect => &self.indirect[reference_type(caller, args)],
        }
    }

    fn gather(&self, module: &Module, calls: &CallGraph, func: &Function, effect: &mut Effect) {
        if let Some(import) = &func.import {
            effect.calls_host = true;
            effect.reads.insert(Place::Memory);
            effect.writes.insert(Place::Memory);
            if import.reenters {
                effect.reenters = true;
                module
                    .exports
                    .iter()
                    .for_each(|export| effect.absorb(self.of(export.func)));
            }
            return;
        }
        let mut sigs = Vec::new();
        for block in func.blocks.values() {
            effect.traps |= matches!(block.term, Terminator::Trap);
            block.for_each_call(|callee, args| match callee {
                Callee::Direct(callee) => effect.absorb(self.of(callee)),
                Callee::Indirect => sigs.push(reference_type(func, args)),
            });
            for inst in &block.insts {
                match inst.op {
                    Op::Const(_) => {}
                    Op::Scalar(op) => effect.traps |= op.can_trap(),
                    Op::New { ty, .. } => {
                        effect.allocates |= !inst.args.is_empty()
                            || matches!(module.types[ty].shape, Shape::Record(_))
                    }
                    Op::ArrayNew(_) => effect.allocates = true,
                    op => {
                        let (read, written) = Place::accessed(module, func, op, &inst.args);
                        read.into_iter()
                            .for_each(|place| effect.reads.insert(place));
                        written
                            .into_iter()
                            .for_each(|place| effect.writes.insert(place));
                    }
                }
            }
        }
        sigs.sort_unstable();
        sigs.dedup();
        sigs.iter()
            .flat_map(|&sig| calls.targets(sig))
            .for_each(|&f| effect.absorb(self.of(f)));
        effect.loops = effect.loops || func.may_loop() && Cfg::new(func).has_cycle();
    }

    /// Spreads `returns` through tail calls, and `raises` through calls that catch nothing.
    fn find_endings(&mut self, module: &Module, calls: &CallGraph) {
        let count = module.funcs.len();
        // Callers of each function, then of each signature, with whether the call is a tail call.
        let mut callers = vec![Vec::new(); count + module.func_types.len()];
        let mut work = Vec::new();
        for (id, func) in &module.funcs {
            let node = |callee, args: &[Value]| match callee {
                Callee::Direct(callee) => callee.index(),
                Callee::Indirect => count + reference_type(func, args).index(),
            };
            let (mut returns, mut raises) = (func.import.is_some(), false);
            for block in func.blocks.values() {
                for inst in &block.insts {
                    if let Op::Call(callee) = inst.op {
                        callers[node(callee, &inst.args)].push((id.index(), false));
                    }
                }
                match &block.term {
                    Terminator::TailCall { callee, args } => {
                        callers[node(*callee, args)].push((id.index(), true))
                    }
                    Terminator::Return(_) => returns = true,
                    Terminator::Raise(_) => raises = true,
                    _ => {}
                }
            }
            work.push((id.index(), returns, raises));
        }
        for sig in module.func_types.keys() {
            calls
                .targets(sig)
                .iter()
                .for_each(|f| callers[f.index()].push((count + sig.index(), true)));
        }
        while let Some((node, returns, raises)) = work.pop() {
            let effect = match node.checked_sub(count) {
                None => &mut self.funcs[Func::new(node)],
                Some(sig) => &mut self.indirect[FuncType::new(sig)],
            };
            if returns && !effect.returns || raises && !effect.raises {
                effect.returns |= returns;
                effect.raises |= raises;
                work.extend(
                    callers[node]
                        .iter()
                        .map(|&(caller, tail)| (caller, returns && tail, raises)),
                );
            }
        }
    }
}

fn reference_type(caller: &Function, args: &[Value]) -> FuncType {
    match caller.values[args[0]] {
        Type::Func(sig) => sig,
        _ => unreachable!("a verified indirect call starts with a function reference"),
    }
}
