//! Carries out the plan.

use super::plan::{Layout, Plan};
use crate::rewrite::{Definitions, Pool};
use crate::ssa::Aliases;
use crate::{Const, Func, Function, Inst, Module, Op, Terminator, Type, Value, Values};
use cranelift_entity::SecondaryMap;

pub(super) fn function(module: &Module, plan: &Plan, id: Func) -> Function {
    let original = &module.funcs[id];
    Rewrite {
        module,
        plan,
        id,
        original,
        defs: Definitions::new(original),
        func: original.clone(),
        parts: SecondaryMap::new(),
        pool: Pool::default(),
    }
    .run()
}

struct Rewrite<'a> {
    module: &'a Module,
    plan: &'a Plan<'a>,
    id: Func,
    original: &'a Function,
    defs: Definitions,
    func: Function,
    parts: SecondaryMap<Value, Values>,
    pool: Pool,
}

impl<'a> Rewrite<'a> {
    fn layout(&self, value: Value) -> Option<&'a Layout> {
        self.plan.layout(self.plan.slots.value(self.id, value))
    }

    fn run(mut self) -> Function {
        let (plan, id, original) = (self.plan, self.id, self.original);
        let results = || {
            (0..original.sig.results.len()).map(|index| plan.layout(plan.slots.result(id, index)))
        };
        let mut aliases = Aliases::default();
        // Blocks are in reverse postorder, so a value has its parts before any use.
        for (block, data) in &original.blocks {
            self.func.blocks[block].params = self.define(&data.params);
            self.func.blocks[block].insts = data
                .insts
                .iter()
                .filter_map(|inst| self.inst(inst, &mut aliases))
                .collect();
            let mut term = data.term.clone();
            for edge in term.edges_mut() {
                let layouts: Vec<_> = edge
                    .bindings(original)
                    .map(|(param, _)| self.layout(param))
                    .collect();
                edge.args = self.spread(&edge.args, layouts.into_iter());
            }
            match &mut term {
                Terminator::Return(values) => *values = self.spread(values, results()),
                Terminator::Invoke { callee, args, .. } | Terminator::TailCall { callee, args } => {
                    *args = self.spread(args, plan.parameters(*callee))
                }
                Terminator::Switch { value, .. } if let Some(layout) = self.layout(*value) => {
                    *value = self.tag(*value, layout)
                }
                _ => {}
            }
            self.func.blocks[block].term = term;
        }
        let mut func = self.func;
        func.sig.params = func
            .parameters()
            .iter()
            .map(|&param| func.values[param])
            .collect();
        let types = |(layout, &ty): (Option<&Layout>, &Type)| {
            layout.map_or(vec![ty], |layout| layout.types().collect())
        };
        func.sig.results = results()
            .zip(&original.sig.results)
            .flat_map(types)
            .collect();
        self.pool.finish(&mut func);
        aliases.apply(&mut func);
        func
    }

    fn inst(&mut self, inst: &Inst, aliases: &mut Aliases) -> Option<Inst> {
        let value = match (
            inst.op,
            inst.args.first().and_then(|&first| self.layout(first)),
        ) {
            (Op::Call(callee), _) => {
                return Some(Inst {
                    args: self.spread(&inst.args, self.plan.parameters(callee)),
                    results: self.define(&inst.results),
                    ..*inst
                });
            }
            (Op::Tag, Some(layout)) => self.tag(inst.args[0], layout),
            (Op::Get { case, field }, Some(layout)) => {
                let storage = self.module.fields(layout.ty, case)[field as usize].storage;
                let part = match layout.places(case) {
                    Some(places) => self.parts[inst.args[0]][places[field as usize]],
                    None => self.constant(storage.value_type().zero()),
                };
                match self
                    .pool
                    .narrow(self.module, &mut self.func, storage, part, inst.results[0])
                {
                    None => part,
                    narrow => return narrow,
                }
            }
            _ => return Some(inst.clone()),
        };
        aliases.set(inst.results[0], value);
        None
    }

    fn constant(&mut self, constant: Const) -> Value {
        self.pool.get(self.module, &mut self.func, constant)
    }

    fn tag(&mut self, value: Value, layout: &Layout) -> Value {
        match layout.cases[..] {
            [(case, _)] => self.constant(Const::I32(case as i32)),
            _ => self.parts[value][layout.parts.len()],
        }
    }

    fn define(&mut self, values: &[Value]) -> Values {
        let mut list = Values::new();
        for &value in values {
            match self.layout(value) {
                None => list.push(value),
                Some(layout) => {
                    self.parts[value] =
                        layout.types().map(|ty| self.func.values.push(ty)).collect();
                    list.extend(&self.parts[value]);
                }
            }
        }
        list
    }

    /// `values`, with the parts of each that goes to a flattened class.
    fn spread(
        &mut self,
        values: &[Value],
        mut layouts: impl Iterator<Item = Option<&'a Layout>>,
    ) -> Values {
        let mut list = Values::new();
        for &value in values {
            match layouts.next().flatten() {
                None => list.push(value),
                Some(_) if self.layout(value).is_some() => list.extend(&self.parts[value]),
                Some(layout) => list.extend(self.unpack(value, layout)),
            }
        }
        list
    }

    /// The parts of a new or constant object.
    fn unpack(&mut self, object: Value, layout: &Layout) -> Values {
        let mut parts: Values = layout.types().map(|ty| self.constant(ty.zero())).collect();
        let (Some(inst), Some(case)) = (
            self.defs.inst(self.original, object),
            self.defs.key(self.module, self.original, object),
        ) else {
            return parts;
        };
        let fields = match inst.op {
            Op::Const(Const::Object(object)) => self.module.objects[object]
                .contents
                .constants()
                .iter()
                .map(|&field| self.constant(field))
                .collect(),
            _ => inst.args.clone(),
        };
        layout
            .places(case as u32)
            .into_iter()
            .flatten()
            .zip(fields)
            .for_each(|(&place, field)| parts[place] = field);
        if let Some(tag) = parts.get_mut(layout.parts.len()) {
            *tag = self.constant(Const::I32(case));
        }
        parts
    }
}
