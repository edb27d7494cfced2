//! The rules for a function and its body.

use super::{Check, Checker, only_numbers, require};
use crate::analysis::{Cfg, Dominators};
use crate::{Block, Function, Inst, Op, Shape, Terminator, Type, Types, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

type Faults = Vec<(Option<(Block, usize)>, Fault)>;

pub(super) enum Fault {
    Value(Value, &'static str),
    Edge(Block, String),
    Other(String),
}

impl Checker<'_> {
    pub(super) fn function(&self, func: &Function) -> Faults {
        let mut faults = Faults::new();
        let header = self.signature(&func.sig).and_then(|()| match func.import {
            Some(_) => require(func.blocks.is_empty(), "an import has no body")
                .and_then(|()| only_numbers(&func.sig)),
            None => require(!func.blocks.is_empty(), "it has no body"),
        });
        if let Err(message) = header {
            return vec![(None, Fault::Other(message))];
        }
        let mut defs = SecondaryMap::<Value, Option<(Block, usize)>>::new();
        for (block, data) in &func.blocks {
            let results = (1..)
                .zip(&data.insts)
                .flat_map(|(i, inst)| inst.results.iter().map(move |&value| (i, value)));
            for (after, value) in data
                .params
                .iter()
                .map(|&value| (0usize, value))
                .chain(results)
            {
                let position = Some((block, after.saturating_sub(1)));
                if func
                    .values
                    .get(value)
                    .is_none_or(|&ty| self.ty(ty).is_err())
                {
                    faults.push((position, Fault::Value(value, "has no type")));
                } else if defs[value].replace((block, after)).is_some() {
                    faults.push((position, Fault::Value(value, "is defined twice")));
                }
            }
        }
        if !faults.is_empty() || func.import.is_some() {
            return faults;
        }
        let params = types_of(func, &func.blocks[func.entry()].params);
        faults.extend(
            self.same("parameters", &func.sig.params, params)
                .err()
                .map(|message| (None, Fault::Other(message))),
        );
        let cfg = Cfg::new(func);
        let doms = Dominators::new(&cfg);
        for (block, data) in &func.blocks {
            for index in 0..=data.insts.len() {
                let mut report = |fault| faults.push((Some((block, index)), fault));
                let mut all_defined = true;
                let mut check_use = |value: Value| match defs[value] {
                    None => {
                        all_defined = false;
                        report(Fault::Value(value, "is not defined"));
                    }
                    Some((home, after)) if home == block && after <= index => {}
                    Some((home, _))
                        if home != block
                            && (doms.dominates(home, block) || !cfg.is_reachable(block)) => {}
                    Some(_) => report(Fault::Value(
                        value,
                        "is not defined on every path to this use",
                    )),
                };
                let inst = data.insts.get(index);
                match inst {
                    Some(inst) => inst.args.iter().for_each(|&arg| check_use(arg)),
                    None => data.term.for_each_use(&mut check_use),
                }
                let loc = inst.map_or(data.term_loc, |inst| inst.loc);
                if loc
                    .expand()
                    .is_some_and(|loc| !self.module.locations.is_valid(loc))
                {
                    report(Fault::Other("its source position does not exist".into()));
                }
                if all_defined {
                    let typed = inst.map_or_else(
                        || self.terminator(func, &data.term, &mut report),
                        |inst| self.inst(func, inst),
                    );
                    typed.unwrap_or_else(|message| report(Fault::Other(message)));
                }
            }
        }
        faults
    }

    /// Checks the operands, and returns the types of the results.
    fn operands(&self, func: &Function, op: Op, args: &[Value]) -> Result<Types, String> {
        let ty = self
            .module
            .op_type(op, func.subject_type(op, args))
            .map_err(|error| error.to_string())?;
        self.same("operands", &ty.params, types_of(func, args))
            .map(|()| ty.results)
    }

    fn inst(&self, func: &Function, inst: &Inst) -> Check {
        let results = self.operands(func, inst.op, &inst.args)?;
        self.same("results", &results, types_of(func, &inst.results))?;
        inst.constant()
            .map_or(Ok(()), |constant| self.constant(constant, results[0]))
    }

    fn terminator(
        &self,
        func: &Function,
        term: &Terminator,
        report: &mut impl FnMut(Fault),
    ) -> Check {
        let operands = types_of(func, term.operands());
        let exception = || {
            self.module
                .exception
                .ok_or("the module declares no exception type")
        };
        let mut leading = [Types::new(), Types::new()];
        let own = match term {
            Terminator::Branch { .. } => self.same("a condition", &[Type::I32], operands),
            Terminator::Switch { value, keys, edges } => {
                self.switch(func.values[*value], keys, edges.len())
            }
            Terminator::Invoke { callee, args, .. } => {
                leading = [
                    self.operands(func, Op::Call(*callee), args)?,
                    [exception()?].into_iter().collect(),
                ];
                Ok(())
            }
            Terminator::TailCall { callee, args } => self.same(
                "results",
                &func.sig.results,
                self.operands(func, Op::Call(*callee), args)?
                    .iter()
                    .copied(),
            ),
            Terminator::Return(_) => self.same("results", &func.sig.results, operands),
            Terminator::Raise(_) => self.same("an exception", &[exception()?], operands),
            Terminator::Jump(_) | Terminator::Trap | Terminator::Unreachable => Ok(()),
        };
        for (i, edge) in term.edges().iter().enumerate() {
            let check = match func.blocks.get(edge.block) {
                None => Err("no such block".into()),
                Some(_) if edge.block == func.entry() => {
                    Err("no edge may lead to the entry".into())
                }
                Some(target) => {
                    let params: Types = types_of(func, &target.params).collect();
                    self.same(
                        "arguments",
                        &params,
                        leading
                            .get(i)
                            .into_iter()
                            .flatten()
                            .copied()
                            .chain(types_of(func, &edge.args)),
                    )
                }
            };
            check.unwrap_or_else(|message| report(Fault::Edge(edge.block, message)));
        }
        own
    }

    fn switch(&self, ty: Type, keys: &[i32], edges: usize) -> Check {
        require(
            edges == keys.len() + 1,
            "expected one edge a key and a default",
        )?;
        require(
            keys.iter().collect::<FxHashSet<_>>().len() == keys.len(),
            "a key is repeated",
        )?;
        match ty {
            Type::I32 => Ok(()),
            Type::Ref(ty) if let Shape::Variant(cases) = &self.module.types[ty].shape => require(
                keys.iter().all(|&key| cases.get(key as usize).is_some()),
                "a key is not a case of the variant",
            ),
            _ => Err("expected an i32 or a variant".into()),
        }
    }
}

fn types_of(func: &Function, values: &[Value]) -> impl Iterator<Item = Type> + Clone {
    values.iter().map(|&value| func.values[value])
}
