//! What can be read from a constant before the program runs.

use crate::Contents::{Bytes, Elements, Fields};
use crate::{Const, Module, Op};

impl Module {
    /// An integer's value or an object's case.
    pub(crate) fn key(&self, constant: Const) -> Option<i32> {
        match constant {
            Const::I32(n) => Some(n),
            Const::Case(_, case) => Some(case as i32),
            Const::Object(object) => match self.objects[object].contents {
                Fields { case, .. } => Some(case as i32),
                _ => None,
            },
            _ => None,
        }
    }

    /// The result of a read whose operands are all constants, where the read is defined.
    pub(crate) fn read_constant(&self, op: Op, args: &[Const]) -> Option<Const> {
        let object = match (op, args) {
            (Op::Scalar(op), _) => return op.evaluate(args),
            (Op::Tag, &[variant]) => return self.key(variant).map(Const::I32),
            (Op::RefEq, &[a, b]) => return Some(Const::I32((a == b).into())),
            (_, &[Const::Object(object), ..]) => &self.objects[object],
            _ => return None,
        };
        match (op, &object.contents, &args[1..]) {
            (
                Op::Get { case, field },
                Fields {
                    case: actual,
                    values,
                },
                _,
            ) if case == *actual => Some(
                self.field(object.ty, case, field)?
                    .storage
                    .narrow(values[field as usize]),
            ),
            (Op::ArrayLen, Elements { len, .. }, _) => Some(Const::I32(*len as i32)),
            (Op::ArrayLen, Bytes(bytes), _) => Some(Const::I32(bytes.len() as i32)),
            (Op::ArrayGet(_), Bytes(bytes), &[Const::I32(index)]) => {
                Some(Const::I32((*bytes.get(index as usize)?).into()))
            }
            (Op::ArrayGet(field), Elements { values, .. }, &[Const::I32(index)]) => {
                let element = self.element(object.ty)?;
                Some(
                    element[field as usize]
                        .narrow(values.chunks(element.len()).nth(index as usize)?[field as usize]),
                )
            }
            _ => None,
        }
    }
}
