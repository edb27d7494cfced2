//! Finds the classes, and chooses those to flatten.

use super::plan::{Layout, MAX_PARTS, MAX_RESULTS, Plan};
use crate::rewrite::{Definitions, Slot, Slots, Transfer, Transfers};
use crate::{Const, Func, Function, HeapType, Module, Op, Value};
use cranelift_entity::EntityRef;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

pub(super) fn plan<'a>(module: &Module, transfers: &'a Transfers) -> Plan<'a> {
    let slots = &transfers.slots;
    let mut flow = Flow {
        module,
        slots,
        classes: UnionFind::new(slots.count),
        opaque: vec![false; slots.count],
        sources: Vec::new(),
    };
    for (id, func) in &module.funcs {
        let defs = Definitions::new(func);
        transfers.of(module, id, |transfer| match transfer {
            Transfer::Pass(value, into) => flow.pass(id, func, &defs, value, into),
            Transfer::Receive(a, b) => _ = flow.classes.union(a.index(), b.index()),
            Transfer::Outside(slot) => flow.opaque[slot.index()] = true,
        });
        for inst in func.insts() {
            let hidden: [&[Value]; 2] = match inst.op {
                Op::Call(_) | Op::Const(_) | Op::Scalar(_) | Op::Tag => continue,
                Op::Get { .. } => [&[], &inst.results],
                Op::New { .. } => [&inst.args, &[]],
                _ => [&inst.args, &inst.results],
            };
            for &value in hidden.into_iter().flatten() {
                flow.opaque[slots.value(id, value).index()] = true;
            }
        }
    }
    flow.plan()
}

/// A new or constant object on its way into a class.
struct Source {
    into: Slot,
    ty: HeapType,
    case: u32,
    /// The new object.
    new: Option<Slot>,
}

struct Flow<'m, 'a> {
    module: &'m Module,
    slots: &'a Slots,
    classes: UnionFind<usize>,
    /// Whether the value comes from, or goes to, somewhere that needs the object itself.
    opaque: Vec<bool>,
    sources: Vec<Source>,
}

impl<'a> Flow<'_, 'a> {
    fn pass(&mut self, id: Func, func: &Function, defs: &Definitions, value: Value, into: Slot) {
        let Some(ty) = func.heap_type(value) else {
            return;
        };
        let from = self.slots.value(id, value);
        match defs.inst(func, value).map(|inst| inst.op) {
            Some(Op::New { case, .. }) => self.sources.push(Source {
                into,
                ty,
                case,
                new: Some(from),
            }),
            Some(Op::Const(Const::Null(_))) => {}
            Some(Op::Const(constant)) => match self.module.key(constant) {
                Some(case) => self.sources.push(Source {
                    into,
                    ty,
                    case: case as u32,
                    new: None,
                }),
                None => self.opaque[into.index()] = true,
            },
            _ => _ = self.classes.union(from.index(), into.index()),
        }
    }

    fn plan(mut self) -> Plan<'a> {
        let classes = self.classes.into_labeling();
        for (slot, &class) in classes.iter().enumerate() {
            self.opaque[class] |= self.opaque[slot];
        }
        for source in &self.sources {
            let class = classes[source.into.index()];
            self.opaque[class] |= self
                .module
                .fields(source.ty, source.case)
                .iter()
                .any(|field| field.mutable);
            source
                .new
                .iter()
                .for_each(|new| self.opaque[new.index()] |= self.opaque[class]);
        }
        let mut layouts = FxHashMap::<usize, Layout>::default();
        for source in self
            .sources
            .iter()
            .filter(|source| !self.opaque[classes[source.into.index()]])
        {
            let layout = layouts
                .entry(classes[source.into.index()])
                .or_insert_with(|| Layout {
                    ty: source.ty,
                    cases: Vec::new(),
                    parts: Vec::new(),
                    saves: false,
                });
            layout.saves |= source.new.is_some_and(|new| !self.opaque[new.index()]);
            layout.add(self.module, source.case);
        }
        layouts.retain(|_, layout| layout.saves && layout.types().count() <= MAX_PARTS);
        for (id, func) in &self.module.funcs {
            for class in (0..func.sig.results.len())
                .map(|index| classes[self.slots.result(id, index).index()])
            {
                if layouts
                    .get(&class)
                    .is_some_and(|layout| layout.types().count() > MAX_RESULTS)
                {
                    layouts.remove(&class);
                }
            }
        }
        let params = self
            .module
            .funcs
            .values()
            .map(|func| func.parameters().into())
            .collect();
        Plan {
            slots: self.slots,
            classes,
            layouts,
            params,
        }
    }
}
