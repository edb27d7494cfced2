//! Special constants and overloaded operators (1, 33, appendix E).

use num_bigint::{BigInt, Sign};
use rustc_hash::FxHashMap;

use super::Expect;
use crate::core::{Exp, ExpKind, Literal, Pat, PatKind, Scalar, Ty, TyKind, Tycon, TyconKind};
use crate::diagnostic::Diagnostic;
use crate::elaborate::Elaborator;
use crate::elaborate::env::{Binding, EnvId, Space};
use crate::elaborate::types::{Classes, Sort};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::ast::{self, LongIdent};

#[derive(Default)]
pub struct Overloads {
    /// The structure that holds the operators of each type.
    structures: FxHashMap<Tycon, EnvId>,
    /// One expression for each `IntInf.int` in patterns, so that equal constants are seen to be.
    big_patterns: FxHashMap<BigInt, Exp>,
}

/// A hole to fill once `ty` is known.
pub struct Overloaded {
    ty: Ty,
    span: Span,
    hole: Hole,
}

enum Hole {
    Operator(Exp, Symbol),
    Exp(Exp, ast::Literal),
    Pat(Pat, ast::Literal),
}

/// The least and greatest values of an integer or word type.
pub fn range(scalar: Scalar) -> (i128, i128) {
    match scalar {
        Scalar::Int8 => (i8::MIN.into(), i8::MAX.into()),
        Scalar::Int16 => (i16::MIN.into(), i16::MAX.into()),
        Scalar::Int32 => (i32::MIN.into(), i32::MAX.into()),
        Scalar::Int64 => (i64::MIN.into(), i64::MAX.into()),
        Scalar::Word8 | Scalar::Char => (0, u8::MAX.into()),
        Scalar::Word16 => (0, u16::MAX.into()),
        Scalar::Word32 | Scalar::Real32 => (0, u32::MAX.into()),
        Scalar::Word64 | Scalar::Real64 => (0, u64::MAX.into()),
    }
}

/// The bits of a constant of type `scalar`, if it is in range.
fn bits(literal: &ast::Literal, scalar: Scalar) -> Option<u64> {
    match literal {
        ast::Literal::Int(number) | ast::Literal::Word(number) => {
            let (number, (least, greatest)) = (i128::try_from(number).ok()?, range(scalar));
            (least..=greatest)
                .contains(&number)
                .then_some(number as u64)
        }
        ast::Literal::Real(text) if scalar == Scalar::Real32 => text
            .parse()
            .ok()
            .filter(|real: &f32| real.is_finite())
            .map(|real| real.to_bits().into()),
        ast::Literal::Real(text) => text
            .parse()
            .ok()
            .filter(|real: &f64| real.is_finite())
            .map(f64::to_bits),
        ast::Literal::Char(_) | ast::Literal::String(_) => None,
    }
}

impl Elaborator<'_> {
    /// Checks a constant's type, and returns the constant if it does not depend on that.
    fn constant(
        &mut self,
        literal: &ast::Literal,
        expect: Expect,
        span: Span,
    ) -> Result<Literal, Ty> {
        let mut overloaded = |class| self.types.unknown_of(Sort::Overloaded(class));
        let (ty, fixed) = match literal {
            ast::Literal::Int(_) => (overloaded(Classes::INT), None),
            ast::Literal::Word(_) => (overloaded(Classes::WORD), None),
            ast::Literal::Real(_) => (overloaded(Classes::REAL), None),
            &ast::Literal::Char(c) => (
                self.scalar_type(Scalar::Char),
                Some(Literal::Scalar(Scalar::Char, c.into())),
            ),
            ast::Literal::String(bytes) => {
                (self.builtins.string, Some(Literal::String(bytes.clone())))
            }
        };
        self.agree(expect, ty, span);
        fixed.ok_or(ty)
    }

    #[inline(never)]
    pub(super) fn literal_exp(
        &mut self,
        literal: &ast::Literal,
        expect: Expect,
        span: Span,
    ) -> Exp {
        let exp = self.terms.hole(span);
        match self.constant(literal, expect, span) {
            Ok(literal) => self.terms.exps[exp].kind = ExpKind::Literal(literal),
            Err(ty) => self.defer(ty, span, Hole::Exp(exp, literal.clone())),
        }
        exp
    }

    #[inline(never)]
    pub(super) fn literal_pat(
        &mut self,
        literal: &ast::Literal,
        expect: Expect,
        span: Span,
    ) -> Pat {
        let pat = self
            .terms
            .pats
            .push(PatKind::Literal(Literal::Scalar(Scalar::Int32, 0)));
        match self.constant(literal, expect, span) {
            Ok(literal) => self.terms.pats[pat] = PatKind::Literal(literal),
            Err(ty) => self.defer(ty, span, Hole::Pat(pat, literal.clone())),
        }
        pat
    }

    /// A use of the operator `name` on operands of type `ty`.
    pub(super) fn overloaded(&mut self, name: Symbol, ty: Ty, span: Span) -> Exp {
        let exp = self.terms.hole(span);
        self.defer(ty, span, Hole::Operator(exp, name));
        exp
    }

    fn defer(&mut self, ty: Ty, span: Span, hole: Hole) {
        if let Some(earlier) = self.earlier_type(span, ty) {
            self.agree(earlier.into(), ty, span);
        }
        self.cx
            .pending
            .overloaded
            .push(Overloaded { ty, span, hole });
    }

    /// The type constructor of `ty`, which takes its default if it is still open.
    fn settled(&mut self, ty: Ty) -> Option<Tycon> {
        let ty = self.types.head(ty);
        if let Some(classes) = self.types.classes(ty) {
            let default = match classes.names().next()? {
                "int" => self.default_int()?,
                "real" => self.builtins.scalar(Scalar::Real64),
                _ => self.builtins.scalar(Scalar::Word32),
            };
            let default = self.types.apply(default, &[]);
            self.types.unify(ty, default).ok()?;
        }
        match *self.types.kind(ty) {
            TyKind::App(tycon, _) => Some(tycon),
            _ => None,
        }
    }

    pub(super) fn resolve(&mut self, Overloaded { ty, span, hole }: Overloaded) -> Option<()> {
        let tycon = self.settled(ty)?;
        match (hole, &self.types.tycons[tycon].kind) {
            (Hole::Operator(exp, name), _) => {
                self.terms.exps[exp].kind = self.operation(tycon, name, span)?
            }
            (Hole::Exp(exp, literal), &TyconKind::Scalar(scalar)) => {
                self.terms.exps[exp].kind =
                    ExpKind::Literal(self.number(&literal, scalar, ty, span)?);
            }
            (Hole::Pat(pat, literal), &TyconKind::Scalar(scalar)) => {
                self.terms.pats[pat] = PatKind::Literal(self.number(&literal, scalar, ty, span)?);
            }
            (Hole::Exp(exp, ast::Literal::Int(number)), _) => {
                self.terms.exps[exp].kind = self.big(&number, tycon, span)?
            }
            (Hole::Pat(pat, ast::Literal::Int(number)), _) => {
                let kind = self.big(&number, tycon, span)?;
                let shared = self.overloads.big_patterns.entry(number);
                self.terms.pats[pat] =
                    PatKind::Equals(*shared.or_insert_with(|| self.terms.exp(kind, span)));
            }
            _ => {}
        }
        Some(())
    }

    fn number(
        &mut self,
        literal: &ast::Literal,
        scalar: Scalar,
        ty: Ty,
        span: Span,
    ) -> Option<Literal> {
        let bits = bits(literal, scalar);
        if bits.is_none() {
            self.out_of_range(ty, scalar, range(scalar), span);
        }
        Some(Literal::Scalar(scalar, bits?))
    }

    /// A constant of an integer type that is not built in.
    fn big(&mut self, number: &BigInt, tycon: Tycon, span: Span) -> Option<ExpKind> {
        if let Ok(small) = i64::try_from(number) {
            let (name, scalar) = match i32::try_from(small) {
                Ok(_) => ("fromInt32", Scalar::Int32),
                Err(_) => ("fromInt64", Scalar::Int64),
            };
            let small = self.terms.exp(
                ExpKind::Literal(Literal::Scalar(scalar, small as u64)),
                span,
            );
            return self.convert(tycon, name, small, span);
        }
        let (sign, magnitude) = number.to_bytes_le();
        let truths = &self.types.attributes[self.builtins.bool_tycon].constructors;
        let negative = self
            .terms
            .exp(ExpKind::Con(truths[usize::from(sign == Sign::Minus)]), span);
        let magnitude = self
            .terms
            .exp(ExpKind::Literal(Literal::String(magnitude.into())), span);
        let parts = self.terms.tuple([negative, magnitude], span);
        let value = self.convert(tycon, "fromLiteral", parts, span)?;
        // Among the library's declarations it is built once, and only if it is reached.
        let (value, ty) = (self.terms.exp(value, span), self.types.apply(tycon, &[]));
        let saved = self.terms.save(value, ty, &mut self.library.decs);
        Some(self.terms.take(saved))
    }

    fn convert(
        &mut self,
        tycon: Tycon,
        function: &str,
        argument: Exp,
        span: Span,
    ) -> Option<ExpKind> {
        let function = self.syntax.names.intern(function);
        let function = self.operation(tycon, function, span)?;
        Some(ExpKind::App(self.terms.exp(function, span), argument))
    }

    /// The value `name` of the structure that overloads the operators at `tycon`.
    fn operation(&mut self, tycon: Tycon, name: Symbol, span: Span) -> Option<ExpKind> {
        if !self.overloads.structures.contains_key(&tycon) {
            let named = if tycon == self.builtins.vector {
                self.builtins.string_tycon
            } else {
                tycon
            };
            let spelling = self.syntax.names[self.types.tycons[named].name].to_owned();
            self.load_overloads(&spelling, span);
        }
        let structure = self.overloads.structures.get(&tycon);
        let Some(&Binding::Value(value)) =
            structure.and_then(|&env| self.envs[env].get(&(Space::Value, name)))
        else {
            let message = format!(
                "the Basis Library has no `{}` for this type",
                &self.syntax.names[name]
            );
            self.report(Diagnostic::error(span, message));
            return None;
        };
        let (exp, _) = self.instance(value, span);
        Some(self.terms.take(exp))
    }

    /// `_overload "class" structure`.
    #[inline(never)]
    pub(super) fn overload(&mut self, class: &str, structure: &LongIdent) {
        let Some(env) = self.find_structure(structure) else {
            return;
        };
        let key = (Space::Type, self.syntax.names.intern(class));
        if let (Some(classes), Some(&Binding::Type(found))) =
            (Classes::from_name(class), self.envs[env].get(&key))
        {
            let ty = self.types.apply(found.tycon, &[]);
            if let TyKind::App(tycon, _) = *self.types.kind(ty) {
                self.types.attributes[tycon].class = classes;
                self.overloads.structures.insert(tycon, env);
                return;
            }
        }
        self.report(Diagnostic::error(
            structure.span(),
            format!("this has no type `{class}` to overload"),
        ));
    }
}
