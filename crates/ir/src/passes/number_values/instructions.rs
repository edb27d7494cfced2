//! Simplifies each instruction, and remembers what it gives or stores.

use super::Walk;
use super::algebra::{self, Origin, Simpler};
use crate::analysis::{Place, Places};
use crate::{Const, HeapType, Inst, Op, ScalarOp, Shape, Storage, Value};
use smallvec::SmallVec;

impl Walk<'_, '_> {
    /// Simplifies an instruction, and returns whether it stays.
    pub(super) fn inst(&mut self, inst: &mut Inst) -> bool {
        inst.args
            .iter_mut()
            .for_each(|arg| *arg = self.resolve(*arg));
        if let Op::Const(constant) = inst.op {
            let (result, value) = (
                inst.results[0],
                self.pool.get_or(constant, || inst.results[0]),
            );
            self.known[value].origin = Origin::Const(constant);
            self.known[result].alias = Some(value).filter(|&value| value != result).into();
            return false;
        }
        if let Some(value) = self.simplify(inst) {
            self.known[inst.results[0]].alias = self.resolve(value).into();
            self.changed = true;
            return false;
        }
        if self.changes_nothing(inst) {
            self.changed = true;
            return false;
        }
        self.record(inst);
        true
    }

    /// Whether an instruction writes only what is there already.
    fn changes_nothing(&self, inst: &Inst) -> bool {
        let (read, place, written) = match (inst.op, &inst.args[..]) {
            (Op::GlobalSet(global), [value]) if !self.cx.module.globals[global].once => {
                (Op::GlobalGet(global), &[][..], *value)
            }
            (Op::Set { case, field }, [place @ .., value]) => {
                (Op::Get { case, field }, place, *value)
            }
            (Op::ArraySet(field), [place @ .., value]) => (Op::ArrayGet(field), place, *value),
            (Op::ArrayFill, [array, _, _, fields @ ..])
                if fields.iter().all(|&field| {
                    self.as_constant(field) == Some(self.func.values[field].zero())
                }) =>
            {
                (Op::ArrayFill, std::slice::from_ref(array), *array)
            }
            _ => return false,
        };
        let target = Place::accessed(self.cx.module, self.func, inst.op, &inst.args).1;
        self.table
            .get(read, place, target)
            .is_some_and(|value| self.resolve(value) == written)
    }

    /// Rewrites an instruction in place, or finds a value that equals its result.
    fn simplify(&mut self, inst: &mut Inst) -> Option<Value> {
        let module = &*self.cx.module;
        loop {
            match inst.op {
                Op::Call(ref mut callee) => {
                    self.make_direct(callee, &mut inst.args);
                    return None;
                }
                Op::New { ty, case }
                    if inst.args.is_empty()
                        && matches!(module.types[ty].shape, Shape::Variant(_)) =>
                {
                    return Some(self.constant(Const::Case(ty, case)));
                }
                Op::New { ty, case } => return self.original(ty, case, &inst.args),
                Op::ArrayNew(_) => return None,
                _ if inst.results.is_empty() => return None,
                _ => {}
            }
            let constants: Option<SmallVec<Const, 3>> =
                inst.args.iter().map(|&arg| self.as_constant(arg)).collect();
            if let Some(constant) = constants
                .as_ref()
                .and_then(|args| module.read_constant(inst.op, args))
            {
                return Some(self.constant(constant));
            }
            let (op, args): (_, &[_]) = match self.rule(inst, constants.is_some()) {
                None => {
                    return self.table.get(
                        inst.op,
                        &inst.args,
                        self.cx.read(self.func, inst.op, &inst.args),
                    );
                }
                Some(Simpler::Value(value)) => return Some(value),
                Some(Simpler::Const(constant)) => return Some(self.constant(constant)),
                Some(Simpler::Unary(op, a)) => (op, &[a]),
                Some(Simpler::Binary(op, a, b)) => (op, &[a, b]),
                Some(Simpler::WithConst(op, a, constant)) => (op, &[a, self.constant(constant)]),
            };
            (inst.op, inst.args) = (
                Op::Scalar(op),
                args.iter().map(|&arg| self.resolve(arg)).collect(),
            );
            self.changed = true;
        }
    }

    /// The immutable object from which these fields were read, if they are all of its fields.
    fn original(&self, ty: HeapType, case: u32, fields: &[Value]) -> Option<Value> {
        let object = fields.iter().find_map(|&field| {
            if let Origin::Field(object) = self.origin(field) {
                Some(object)
            } else {
                None
            }
        })?;
        let is_own = |(field, &value)| {
            self.table
                .get(Op::Get { case, field }, &[object], None)
                .is_some_and(|read| self.resolve(read) == value)
        };
        let is_immutable = || {
            self.cx
                .module
                .fields(ty, case)
                .iter()
                .all(|field| !field.mutable)
        };
        (self.func.heap_type(object) == Some(ty) && (0..).zip(fields).all(is_own) && is_immutable())
            .then_some(object)
    }

    fn rule(&mut self, inst: &mut Inst, all_constant: bool) -> Option<Simpler> {
        match (inst.op, &mut inst.args[..]) {
            // Constant operands that did not fold make a division trap.
            (Op::Scalar(op), args) if !all_constant => {
                algebra::simplify(op, args, |value| self.origin(value))
            }
            (Op::Select, [cond, a, b]) => {
                let negated;
                (*cond, negated) = self.condition(*cond);
                if negated {
                    std::mem::swap(a, b);
                }
                match (
                    self.truth(*cond),
                    self.as_constant(*a),
                    self.as_constant(*b),
                ) {
                    (Some(holds), ..) => Some(Simpler::Value(if holds { *a } else { *b })),
                    (_, Some(Const::I32(1)), Some(Const::I32(0))) => {
                        Some(Simpler::WithConst(ScalarOp::I32Ne, *cond, Const::I32(0)))
                    }
                    (_, Some(Const::I32(0)), Some(Const::I32(1))) => {
                        Some(Simpler::Unary(ScalarOp::I32Eqz, *cond))
                    }
                    _ => (a == b).then_some(Simpler::Value(*a)),
                }
            }
            (Op::Tag, [variant]) => self
                .key(*variant)
                .map(|case| Simpler::Const(Const::I32(case))),
            (Op::RefEq, [a, b]) if a == b => Some(Simpler::Const(Const::I32(1))),
            (Op::ArrayLen, [array]) if let Origin::Array { len } = self.origin(*array) => {
                Some(Simpler::Value(len))
            }
            (Op::Get { case, field }, [object])
                if let Origin::New(made, first) = self.origin(*object)
                    && made == case =>
            {
                let declared = self
                    .cx
                    .module
                    .field(self.func.heap_type(*object)?, case, field)
                    .filter(|field| !field.mutable)?;
                let value = self.fields[(first + field) as usize];
                Some(match declared.storage.narrowing() {
                    Some((op, Some(mask))) => Simpler::WithConst(op, value, mask),
                    Some((op, None)) => Simpler::Unary(op, value),
                    None => Simpler::Value(value),
                })
            }
            _ => None,
        }
    }

    /// Makes an instruction's result, or what it stores, available to later ones.
    fn record(&mut self, inst: &Inst) {
        let (module, args) = (&*self.cx.module, &inst.args[..]);
        let mut writes = Places::default();
        self.cx.add_writes(self.func, inst.op, args, &mut writes);
        self.table.clobber(Some(writes));
        let is_full = |storage| matches!(storage, Some(Storage::Full(_)));
        let subject = args.first().and_then(|&first| self.func.heap_type(first));
        match (inst.op, &inst.results[..]) {
            (Op::GlobalSet(global), _) => self.table.insert(Op::GlobalGet(global), &[], args[0]),
            (Op::Set { case, field }, _)
                if is_full(
                    subject
                        .and_then(|ty| module.field(ty, case, field))
                        .map(|f| f.storage),
                ) =>
            {
                self.table
                    .insert(Op::Get { case, field }, &args[..1], args[1]);
            }
            (Op::ArraySet(field), _)
                if is_full(
                    subject
                        .and_then(|ty| module.element(ty))
                        .map(|e| e[field as usize]),
                ) =>
            {
                self.table.insert(Op::ArrayGet(field), &args[..2], args[2]);
            }
            (
                Op::Store {
                    storage: storage @ Storage::Full(_),
                    offset,
                },
                _,
            ) => self
                .table
                .insert(Op::Load { storage, offset }, &args[..1], args[1]),
            (Op::New { ty, case }, &[result]) => {
                self.known[result].origin = Origin::New(case, self.fields.len() as u32);
                self.fields.extend_from_slice(args);
                for ((field, declared), &value) in (0..).zip(module.fields(ty, case)).zip(args) {
                    if declared.mutable && is_full(Some(declared.storage)) {
                        self.table.insert(Op::Get { case, field }, &[result], value);
                    }
                }
            }
            (Op::ArrayNew(_), &[result]) => {
                self.known[result].origin = Origin::Array { len: args[0] };
                // It is as if it had been filled with zeros.
                self.table.insert(Op::ArrayFill, &[result], result);
            }
            (Op::Call(_), _) => {}
            (op, &[result]) => {
                self.table.insert(op, args, result);
                self.known[result].origin = match op {
                    Op::Scalar(op) => Origin::Scalar(op, args[0], args[args.len() - 1]),
                    Op::Tag => Origin::Tag(args[0]),
                    Op::Get { .. } => Origin::Field(args[0]),
                    _ => Origin::Unknown,
                };
            }
            _ => {}
        }
    }
}
