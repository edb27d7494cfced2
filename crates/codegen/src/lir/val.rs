//! Operands with Rust's operators on them.

use super::{Arg, Builder, Op, Ty, Width};
use kumiki_ir::ScalarOp;

/// An operand that can emit operations on itself. Comparisons and shifts are unsigned.
#[derive(Clone, Copy)]
pub(crate) struct Val<'a> {
    b: &'a Builder,
    pub arg: Arg,
}

impl From<Val<'_>> for Arg {
    fn from(val: Val<'_>) -> Arg {
        val.arg
    }
}

impl Builder {
    pub fn val(&self, arg: impl Into<Arg>) -> Val<'_> {
        Val {
            b: self,
            arg: arg.into(),
        }
    }
}

macro_rules! comparisons {
    ($($method:ident $narrow:ident $wide:ident;)*) => {$(
        pub fn $method(self, other: impl Into<Arg>) -> Val<'a> {
            self.binary(ScalarOp::$narrow, ScalarOp::$wide, other.into())
        }
    )*};
}

impl<'a> Val<'a> {
    pub fn ty(self) -> Ty {
        self.b.ty(self.arg)
    }

    /// Assigns to a [variable](Builder::var) or parameter.
    pub fn set(self, value: impl Into<Arg>) {
        self.b
            .emit(Op::Move, &[value.into()], self.arg.reg().as_slice());
    }

    pub fn unary(self, op: ScalarOp) -> Val<'a> {
        self.b.scalar(op, &[self.arg])
    }

    fn binary(self, narrow: ScalarOp, wide: ScalarOp, other: Arg) -> Val<'a> {
        use ScalarOp::*;
        match (self.ty(), narrow, self.arg, other) {
            (Ty::I64, _, _, Arg::I32(small)) => {
                self.b.scalar(wide, &[self.arg, Arg::I64(small.into())])
            }
            (Ty::I64, ..) => self.b.scalar(wide, &[self.arg, other]),
            (_, I32Add, Arg::I32(a), Arg::I32(b)) => self.b.val(a.wrapping_add(b)),
            (_, I32Sub, Arg::I32(a), Arg::I32(b)) => self.b.val(a.wrapping_sub(b)),
            (_, I32Mul, Arg::I32(a), Arg::I32(b)) => self.b.val(a.wrapping_mul(b)),
            (_, I32Add | I32Sub, _, Arg::I32(0)) | (_, I32Mul, _, Arg::I32(1)) => self,
            (_, I32Mul, _, Arg::I32(0)) => self.b.val(0),
            (_, I32Mul, _, Arg::I32(n)) if n.count_ones() == 1 => self << n.trailing_zeros(),
            (_, I32Eq, _, Arg::I32(0)) => self.is_zero(),
            _ => self.b.scalar(narrow, &[self.arg, other]),
        }
    }

    comparisons! {
        eq I32Eq I64Eq;
        ne I32Ne I64Ne;
        lt I32LtU I64LtU;
        le I32LeU I64LeU;
        gt I32GtU I64GtU;
        ge I32GeU I64GeU;
        lt_signed I32LtS I64LtS;
        gt_signed I32GtS I64GtS;
    }

    pub fn is_zero(self) -> Val<'a> {
        self.unary(if self.ty() == Ty::I64 {
            ScalarOp::I64Eqz
        } else {
            ScalarOp::I32Eqz
        })
    }

    /// The same address, as a number.
    pub fn untraced(self) -> Val<'a> {
        self.b.compute(Op::Move, &[self.arg], Ty::I32)
    }

    pub fn widen(self) -> Val<'a> {
        self.unary(ScalarOp::I64ExtendI32U)
    }

    pub fn narrow(self) -> Val<'a> {
        self.unary(ScalarOp::I32WrapI64)
    }

    /// `yes` unless this is zero.
    pub fn select(self, yes: impl Into<Arg>, no: impl Into<Arg>) -> Val<'a> {
        let yes = self.b.val(yes);
        self.b
            .compute(Op::Select, &[yes.arg, no.into(), self.arg], yes.ty())
    }

    pub fn min(self, other: impl Into<Arg> + Copy) -> Val<'a> {
        self.lt(other).select(self, other)
    }

    pub fn max(self, other: impl Into<Arg> + Copy) -> Val<'a> {
        self.gt(other).select(self, other)
    }

    /// The operand and offset that reach `offset` bytes past this address.
    fn address(self, offset: u32) -> (Arg, u32) {
        match self.arg {
            Arg::I32(base) => (base as u32)
                .checked_add(offset)
                .map_or((self.arg, offset), |sum| (sum.into(), 0)),
            base => (base, offset),
        }
    }

    pub fn read(self, width: Width, offset: u32, constant: bool) -> Val<'a> {
        let (base, offset) = self.address(offset);
        self.b.compute(
            Op::Load {
                width,
                offset,
                constant,
            },
            &[base],
            width.ty(),
        )
    }

    pub fn write(self, width: Width, offset: u32, value: impl Into<Arg>) {
        let (base, offset) = self.address(offset);
        self.b
            .emit(Op::Store { width, offset }, &[base, value.into()], &[]);
    }

    pub fn load_as(self, ty: Ty, offset: u32) -> Val<'a> {
        self.read(Width::Full(ty), offset, false)
    }

    pub fn load(self, offset: u32) -> Val<'a> {
        self.load_as(Ty::I32, offset)
    }

    /// Writes all of `value`, whatever its type.
    pub fn store(self, offset: u32, value: impl Into<Arg>) {
        let value = self.b.val(value);
        self.write(Width::Full(value.ty()), offset, value);
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $narrow:ident $wide:ident;)*) => {$(
        impl<'a, T: Into<Arg>> std::ops::$trait<T> for Val<'a> {
            type Output = Val<'a>;

            fn $method(self, other: T) -> Val<'a> {
                self.binary(ScalarOp::$narrow, ScalarOp::$wide, other.into())
            }
        }
    )*};
}

operators! {
    Add add I32Add I64Add;
    Sub sub I32Sub I64Sub;
    Mul mul I32Mul I64Mul;
    Div div I32DivU I64DivU;
    Rem rem I32RemU I64RemU;
    BitAnd bitand I32And I64And;
    BitOr bitor I32Or I64Or;
    BitXor bitxor I32Xor I64Xor;
    Shl shl I32Shl I64Shl;
    Shr shr I32ShrU I64ShrU;
}
