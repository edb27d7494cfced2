//! Arithmetic, and the overflow tests that WebAssembly lacks.

use super::Lowering;
use crate::lir::{Arg, Ty, Val};
use crate::runtime::Helper;
use kumiki_ir::ScalarOp::{self, *};
use kumiki_ir::{Function, Op};

impl<'a> Lowering<'a> {
    pub(super) fn scalar(&mut self, op: ScalarOp, args: &[Arg]) -> Val<'a> {
        let b = self.b;
        let &[x, y] = args else {
            return b.scalar(op, args);
        };
        let (x, y) = (b.val(x), b.val(y));
        let wide = x.ty() == Ty::I64;
        match op {
            I32Add | I32Sub | I64Add | I64Sub if self.tests_sums => self.shared(op, x, y),
            I32AddOverflows | I64AddOverflows => match (integer(x), integer(y)) {
                (_, Some(n)) => outside(x, |limit| limit - n, n >= 0),
                (Some(n), _) => outside(y, |limit| limit - n, n >= 0),
                _ => {
                    let sum = self.shared(if wide { I64Add } else { I32Add }, x, y);
                    ((x ^ sum) & (y ^ sum)).lt_signed(0)
                }
            },
            I32SubOverflows | I64SubOverflows => match integer(y) {
                Some(n) => outside(x, |limit| limit + n, n < 0),
                None => {
                    let difference = self.shared(if wide { I64Sub } else { I32Sub }, x, y);
                    ((x ^ y) & (x ^ difference)).lt_signed(0)
                }
            },
            I32MulOverflows => match (integer(x), integer(y)) {
                (_, Some(n @ 1..)) => scaling_overflows(x, n as i32),
                (Some(n @ 1..), _) => scaling_overflows(y, n as i32),
                _ => {
                    let product = x.unary(I64ExtendI32S) * y.unary(I64ExtendI32S);
                    product.ne(product.narrow().unary(I64ExtendI32S))
                }
            },
            I64MulOverflows => b.call(Helper::ProductOverflows, &[x, y]),
            _ => b.scalar(op, args),
        }
    }

    /// Computes `x op y`, unless a block on the way here has.
    fn shared(&mut self, op: ScalarOp, x: Val<'a>, y: Val<'a>) -> Val<'a> {
        let key = (op, x.arg, y.arg);
        match self.sums.get(&key) {
            Some(&(result, block)) if self.dominators.dominates(block, self.current) => {
                self.b.val(result)
            }
            _ => {
                let result = self.b.scalar(op, &[x.arg, y.arg]);
                self.sums.insert(key, (result.arg, self.current));
                result
            }
        }
    }
}

/// Whether `func` tests any sum or difference for overflow.
pub(super) fn tests_sums(func: &Function) -> bool {
    func.insts().any(|inst| {
        matches!(
            inst.op,
            Op::Scalar(I32AddOverflows | I32SubOverflows | I64AddOverflows | I64SubOverflows)
        )
    })
}

fn integer(value: Val<'_>) -> Option<i128> {
    match value.arg {
        Arg::I32(n) => Some(n.into()),
        Arg::I64(n) => Some(n.into()),
        _ => None,
    }
}

/// Whether `x` lies beyond a bound that is worked out from its type's greatest or least value.
fn outside(x: Val<'_>, bound: impl Fn(i128) -> i128, above: bool) -> Val<'_> {
    let wide = x.ty() == Ty::I64;
    let max: i128 = if wide {
        i64::MAX.into()
    } else {
        i32::MAX.into()
    };
    let bound = bound(if above { max } else { !max });
    let bound = if wide {
        Arg::I64(bound as i64)
    } else {
        Arg::I32(bound as i32)
    };
    if above {
        x.gt_signed(bound)
    } else {
        x.lt_signed(bound)
    }
}

fn scaling_overflows(x: Val<'_>, factor: i32) -> Val<'_> {
    let (least, greatest) = (i32::MIN / factor, i32::MAX / factor);
    (x - least).gt(greatest.wrapping_sub(least))
}
