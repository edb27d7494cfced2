//! Literals, and the functions that are single operations.

use super::Translator;
use super::types::Shape;
use crate::core::{Exp, ExpKind, Import, Literal, Primitive, Scalar, Ty, TyconKind};
use crate::lower::flat::{Host, Op, Var, Vars};
use cranelift_entity::EntityRef;
use kumiki_ir::{Const, Storage};

pub(super) fn number(scalar: Scalar, bits: u64) -> Const {
    match scalar {
        Scalar::Int64 | Scalar::Word64 => Const::I64(bits as i64),
        Scalar::Real32 => Const::F32(bits as u32),
        Scalar::Real64 => Const::F64(bits),
        _ => Const::I32(bits as i32),
    }
}

impl Translator<'_> {
    pub(super) fn literal(&mut self, literal: &Literal) -> Var {
        let op = match literal {
            Literal::Scalar(scalar, bits) => Op::Number(number(*scalar, *bits)),
            Literal::String(bytes) => Op::Text(self.text(bytes)),
        };
        self.push(op, [])
    }

    /// Applies a constructor, a selector, a primitive or an import.
    pub(super) fn apply_builtin(&mut self, function: Exp, argument: Var) -> Var {
        match self.core.exps[function].kind {
            ExpKind::Con(con) => self.construct(con, Some(argument)),
            ExpKind::Select(label, record) => {
                let record = self.types.ground(record, self.cursor.instance);
                let index = self.types.field_index(record, label);
                self.push(Op::Field(index), [argument])
            }
            ExpKind::Primitive(Primitive::Cast, _) => argument,
            ExpKind::Primitive(Primitive::ArrayNew, ty) => {
                let storage = self.element_storage(ty);
                self.push(Op::NewArray(storage), [argument])
            }
            ExpKind::Primitive(primitive, _) => {
                let operands = self.operands(argument, primitive.arity());
                self.push(Op::Primitive(primitive), operands)
            }
            ExpKind::Import(ref import) => {
                let operands = self.operands(argument, import.sig.params.len());
                let host = self.host(import);
                self.push(Op::Import(host), operands)
            }
            _ => unreachable!("only the kinds above are applied in place"),
        }
    }

    fn operands(&mut self, argument: Var, count: usize) -> Vars {
        let mut operand = |i| match count {
            1 => argument,
            _ => self.push(Op::Field(i), [argument]),
        };
        (0..count as u32).map(&mut operand).collect()
    }

    fn host(&mut self, import: &Import) -> Host {
        let source = kumiki_ir::Import {
            module: import.module.clone(),
            name: import.name.clone(),
            reenters: import.reenters,
        };
        Host::new(self.out.imports.insert_full((source, import.sig.clone())).0)
    }

    /// The storage for the elements of the array that a function of this type returns, if narrow.
    fn element_storage(&mut self, function: Ty) -> Option<Storage> {
        let function = self.types.ground(function, self.cursor.instance);
        let Shape::Arrow(_, array) = *self.types.shape(function) else {
            return None;
        };
        let element = *self.types.head(array)?.1.first()?;
        let Shape::App(tycon, _) = *self.types.shape(element) else {
            return None;
        };
        match self.core.tycons[tycon].kind {
            TyconKind::Scalar(Scalar::Char | Scalar::Word8) => Some(Storage::U8),
            TyconKind::Scalar(Scalar::Int8) => Some(Storage::S8),
            TyconKind::Scalar(Scalar::Word16) => Some(Storage::U16),
            TyconKind::Scalar(Scalar::Int16) => Some(Storage::S16),
            _ => (self.enumeration(tycon)? <= 256).then_some(Storage::U8),
        }
    }
}
