//! Folds instructions by what is known of their operands.

use super::copy::Copier;
use crate::core::Primitive;
use crate::lower::flat::{Global, Inst, Op, Var, Vars};
use cranelift_entity::EntityRef;
use kumiki_ir::Const;
use smallvec::SmallVec;

/// How deep, and how wide at each level, a global's value is taken apart.
const GLOBAL_DEPTH: usize = 4;
const GLOBAL_WIDTH: usize = 32;

/// The operation that made a global's value, with its operands in globals of their own.
#[derive(Clone)]
pub(super) struct KnownGlobal {
    op: Op,
    parts: Vec<Global>,
}

impl Copier<'_, '_> {
    /// The operation known to have made a value, and how many parts it was given.
    pub fn shape(&self, value: Var) -> Option<(Op, usize)> {
        match self.definitions[value.index()].as_ref()? {
            &(Op::GetGlobal(global), _) => {
                let known = self.program.known_globals[global].as_ref()?;
                Some((known.op, known.parts.len()))
            }
            (op, args) => Some((*op, args.len())),
        }
    }

    /// One part of a value whose shape is known.
    pub fn part(&mut self, value: Var, index: usize) -> Var {
        match self.definitions[value.index()] {
            Some((Op::GetGlobal(global), _)) => {
                let known = self.program.known_globals[global].as_ref();
                let part = known.map_or(global, |known| known.parts[index]);
                self.evaluate(Op::GetGlobal(part), Vars::new())
            }
            Some((_, ref args)) => args[index],
            None => unreachable!("the value has a shape"),
        }
    }

    pub fn evaluate(&mut self, op: Op, args: Vars) -> Var {
        self.fold(op, &args)
            .unwrap_or_else(|| self.append(op, args))
    }

    fn append(&mut self, op: Op, args: Vars) -> Var {
        use Op::*;
        let result = self.new_var();
        if let Number(_) | Text(_) | Tuple | Environment | Construct(_) | Closure(_)
        | GetGlobal(_) = op
        {
            self.definitions[result.index()] = Some((op, args.clone()));
        }
        let origin = self.origin;
        self.out.blocks[self.block].insts.push(Inst {
            result,
            op,
            args,
            origin,
        });
        result
    }

    fn number(&self, value: Var) -> Option<Const> {
        match self.shape(value)? {
            (Op::Number(number), _) => Some(number),
            _ => None,
        }
    }

    fn fold(&mut self, op: Op, args: &[Var]) -> Option<Var> {
        let constant = match op {
            Op::Field(index) => {
                return self
                    .shape(args[0])
                    .map(|_| self.part(args[0], index as usize));
            }
            Op::Payload(tag, index) => {
                let fits = self.shape(args[0])?.0 == Op::Construct(tag);
                return fits.then(|| self.part(args[0], index as usize));
            }
            Op::SetGlobal(global) => {
                self.describe(global, args[0], GLOBAL_DEPTH);
                return None;
            }
            Op::GetGlobal(global) => {
                let known = self.program.known_globals[global].as_ref();
                known.filter(|known| known.parts.is_empty())?.op
            }
            Op::Primitive(Primitive::Scalar(op)) => {
                let numbers = args.iter().map(|&arg| self.number(arg));
                Op::Number(op.evaluate(&numbers.collect::<Option<SmallVec<_, 2>>>()?)?)
            }
            Op::Primitive(Primitive::Equal) => {
                let same = self.number(args[0])? == self.number(args[1])?;
                Op::Number(Const::I32(same.into()))
            }
            _ => return None,
        };
        Some(self.append(constant, Vars::new()))
    }

    /// Records what a global holds, and stores its parts where later code can find them.
    fn describe(&mut self, global: Global, value: Var, depth: usize) {
        let Some((op, args)) = self.definitions[value.index()].clone() else {
            return;
        };
        let is_open = matches!(op, Op::Tuple | Op::Environment | Op::Closure(_));
        if args.is_empty() || (is_open && depth > 0 && args.len() <= GLOBAL_WIDTH) {
            let store = |arg| {
                let part = self
                    .program
                    .globals
                    .push(self.program.globals[global].clone());
                self.describe(part, arg, depth - 1);
                self.append(Op::SetGlobal(part), [arg].into());
                part
            };
            let parts = args.into_iter().map(store).collect();
            self.program.known_globals[global] = Some(KnownGlobal { op, parts });
        }
    }
}
