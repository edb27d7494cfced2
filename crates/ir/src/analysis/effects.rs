//! What a call may do besides giving its results.

use super::groups::Groups;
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
        let mut endings = Endings::default();
        for component in calls.components() {
            let mut shared = Effect {
                loops: calls.is_recursive(component[0]),
                ..Effect::default()
            };
            for &func in component {
                this.gather(module, calls, func, &mut shared, &mut endings);
            }
            component.iter().for_each(|&func| this.funcs[func] = shared);
        }
        for sig in module.func_types.keys() {
            for &target in calls.targets(sig) {
                this.indirect[sig].absorb(&this.funcs[target]);
            }
        }
        this.spread_endings(module, calls, endings);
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

    fn gather(
        &self,
        module: &Module,
        calls: &CallGraph,
        id: Func,
        effect: &mut Effect,
        endings: &mut Endings,
    ) {
        let func = &module.funcs[id];
        if let Some(import) = &func.import {
            endings.work.push((id, true, false));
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
        let (mut returns, mut raises, mut goes_back) = (false, false, false);
        let mut sigs = Vec::new();
        let mut call = |effect: &mut Effect, callee, args: &[Value]| match callee {
            Callee::Direct(callee) => {
                effect.absorb(self.of(callee));
                callee
            }
            Callee::Indirect => {
                let sig = reference_type(func, args);
                sigs.push(sig);
                indirect_node(module, sig)
            }
        };
        for (block, data) in &func.blocks {
            goes_back |= data.term.edges().iter().any(|edge| edge.block <= block);
            match &data.term {
                Terminator::Invoke { callee, args, .. } => _ = call(effect, *callee, args),
                Terminator::TailCall { callee, args } => endings
                    .callers
                    .push((call(effect, *callee, args), (id, true))),
                Terminator::Return(_) => returns = true,
                Terminator::Raise(_) => raises = true,
                Terminator::Trap => effect.traps = true,
                _ => {}
            }
            for inst in &data.insts {
                match inst.op {
                    Op::Const(_) => {}
                    Op::Call(callee) => endings
                        .callers
                        .push((call(effect, callee, &inst.args), (id, false))),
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
        endings.work.push((id, returns, raises));
        sigs.sort_unstable();
        sigs.dedup();
        sigs.iter()
            .flat_map(|&sig| calls.targets(sig))
            .for_each(|&f| effect.absorb(self.of(f)));
        effect.loops = effect.loops || goes_back && Cfg::new(func).has_cycle();
    }

    /// Spreads `returns` through tail calls, and `raises` through calls that catch nothing.
    fn spread_endings(&mut self, module: &Module, calls: &CallGraph, endings: Endings) {
        let Endings {
            mut callers,
            mut work,
        } = endings;
        for sig in module.func_types.keys() {
            let node = indirect_node(module, sig);
            callers.extend(calls.targets(sig).iter().map(|&func| (func, (node, true))));
        }
        let count = module.funcs.len();
        let callers = Groups::new(count + module.func_types.len(), &callers);
        while let Some((node, returns, raises)) = work.pop() {
            let effect = match node.index().checked_sub(count) {
                None => &mut self.funcs[node],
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

/// How functions end by themselves, and whose endings become whose.
#[derive(Default)]
struct Endings {
    /// A callee, its caller, and whether the call is a tail call.
    callers: Vec<(Func, (Func, bool))>,
    /// A function, whether it may return and whether it may raise.
    work: Vec<(Func, bool, bool)>,
}

/// A number past the module's functions, which stands for any of this signature.
fn indirect_node(module: &Module, sig: FuncType) -> Func {
    Func::new(module.funcs.len() + sig.index())
}

fn reference_type(caller: &Function, args: &[Value]) -> FuncType {
    match caller.values[args[0]] {
        Type::Func(sig) => sig,
        _ => unreachable!("a verified indirect call starts with a function reference"),
    }
}
