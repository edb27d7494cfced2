//! The typing rules of constants and operations.

use crate::{Callee, Const, Field, HeapType, Module, Op, Shape, Signature, Storage, Type};
use smallvec::SmallVec;

/// A short list of types.
pub type Types = SmallVec<Type, 4>;

/// The types that an operation takes and gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpType {
    /// One type an operand.
    pub params: Types,
    /// One type a result.
    pub results: Types,
}

/// Why an operation has no type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TypeError(&'static str);

impl Type {
    /// Whether this is an integer or a float.
    pub fn is_number(self) -> bool {
        !matches!(self, Type::Ref(_) | Type::Func(_))
    }

    /// Zero, or null: what a new array holds.
    pub fn zero(self) -> Const {
        match self {
            Type::I32 => Const::I32(0),
            Type::I64 => Const::I64(0),
            Type::F32 => Const::F32(0),
            Type::F64 => Const::F64(0),
            Type::Ref(_) | Type::Func(_) => Const::Null(self),
        }
    }
}

impl Op {
    /// The operand whose type decides the types of the other operands and of the results.
    pub fn subject(self) -> Option<usize> {
        match self {
            Op::Select | Op::ArrayToMemory => Some(1),
            Op::Call(Callee::Indirect)
            | Op::Get { .. }
            | Op::Set { .. }
            | Op::Tag
            | Op::RefEq
            | Op::ArrayLen
            | Op::ArrayGet(_)
            | Op::ArraySet(_)
            | Op::ArrayFill
            | Op::ArrayCopy
            | Op::ArrayFromMemory => Some(0),
            _ => None,
        }
    }
}

impl Module {
    /// The type of a constant, or `None` if it names an object that does not exist.
    pub fn const_type(&self, constant: Const) -> Option<Type> {
        Some(match constant {
            Const::I32(_) => Type::I32,
            Const::I64(_) => Type::I64,
            Const::F32(_) => Type::F32,
            Const::F64(_) => Type::F64,
            Const::Case(ty, _) => Type::Ref(ty),
            Const::Object(object) => Type::Ref(self.objects.get(object)?.ty),
            Const::Func(sig, _) => Type::Func(sig),
            Const::Null(ty) => ty,
        })
    }

    /// The signature of what a call calls, given the type of the call's first argument.
    pub fn callee_signature(&self, callee: Callee, first: Option<Type>) -> Option<&Signature> {
        match (callee, first) {
            (Callee::Direct(func), _) => self.funcs.get(func).map(|f| &f.sig),
            (Callee::Indirect, Some(Type::Func(sig))) => self.func_types.get(sig),
            (Callee::Indirect, _) => None,
        }
    }

    /// A field of a record or of a variant's case, if there is one.
    pub fn field(&self, ty: HeapType, case: u32, field: u32) -> Option<Field> {
        self.types
            .get(ty)?
            .fields(case)?
            .get(field as usize)
            .copied()
    }

    /// The number of cases of a variant; 1 for a record and 0 for an array.
    pub(crate) fn case_count(&self, ty: HeapType) -> usize {
        match &self.types[ty].shape {
            Shape::Record(_) => 1,
            Shape::Variant(cases) => cases.len(),
            Shape::Array(_) => 0,
        }
    }

    /// The fields of a record or case; none for an array.
    pub(crate) fn fields(&self, ty: HeapType, case: u32) -> &[Field] {
        self.types[ty].fields(case).unwrap_or_default()
    }

    /// The fields of an element, if `ty` is an array.
    pub fn element(&self, ty: HeapType) -> Option<&[Storage]> {
        match &self.types.get(ty)?.shape {
            Shape::Array(fields) => Some(fields),
            _ => None,
        }
    }

    /// The type of `op` when its [subject](Op::subject), if it has one, is of type `subject`.
    pub fn op_type(&self, op: Op, subject: Option<Type>) -> Result<OpType, TypeError> {
        use Type::I32;
        let of = |params: &[Type], results: &[Type]| OpType {
            params: Types::from(params),
            results: Types::from(results),
        };
        let heap = || match subject {
            Some(Type::Ref(ty)) if self.types.is_valid(ty) => Ok(ty),
            _ => Err(TypeError("expected a managed reference")),
        };
        let element = |ty| self.element(ty).ok_or(TypeError("expected an array"));
        let array = || heap().and_then(|ty| element(ty).map(|_| Type::Ref(ty)));
        let bytes = || match element(heap()?)? {
            [Storage::U8] => array(),
            _ => Err(TypeError("expected an array of u8")),
        };
        let no_field = TypeError("no such field");
        let column = |i: u32| {
            element(heap()?)?
                .get(i as usize)
                .map(|s| s.value_type())
                .ok_or(no_field)
        };
        let global = |g| {
            self.globals
                .get(g)
                .map(|g| g.ty)
                .ok_or(TypeError("no such global"))
        };
        let number = |storage: Storage| {
            Some(storage.value_type())
                .filter(|ty| ty.is_number())
                .ok_or(TypeError("raw memory holds only numbers"))
        };
        Ok(match op {
            Op::Const(c) => of(
                &[],
                &[self.const_type(c).ok_or(TypeError("no such object"))?],
            ),
            Op::Scalar(op) => of(op.params(), &[op.result()]),
            Op::Select => {
                let ty = subject.ok_or(TypeError("expected three operands"))?;
                of(&[I32, ty, ty], &[ty])
            }
            Op::Call(callee) => {
                let sig = self
                    .callee_signature(callee, subject)
                    .ok_or(TypeError("expected a function"))?;
                let mut ty = of(&sig.params, &sig.results);
                if let (Callee::Indirect, Some(reference)) = (callee, subject) {
                    ty.params.insert(0, reference);
                }
                ty
            }
            Op::GlobalGet(g) => of(&[], &[global(g)?]),
            Op::GlobalSet(g) => of(&[global(g)?], &[]),
            Op::New { ty, case } => {
                let fields = self.types.get(ty).and_then(|def| def.fields(case));
                let mut new = of(&[], &[Type::Ref(ty)]);
                new.params.extend(
                    fields
                        .ok_or(TypeError("no such record or case"))?
                        .iter()
                        .map(|f| f.storage.value_type()),
                );
                new
            }
            Op::Get { case, field } => {
                let field = self.field(heap()?, case, field).ok_or(no_field)?;
                of(&[Type::Ref(heap()?)], &[field.storage.value_type()])
            }
            Op::Set { case, field } => match self.field(heap()?, case, field).ok_or(no_field)? {
                Field { mutable: false, .. } => return Err(TypeError("the field is immutable")),
                Field { storage, .. } => of(&[Type::Ref(heap()?), storage.value_type()], &[]),
            },
            Op::Tag => match self.types[heap()?].shape {
                Shape::Variant(_) => of(&[Type::Ref(heap()?)], &[I32]),
                _ => return Err(TypeError("expected a variant")),
            },
            Op::RefEq => of(&[Type::Ref(heap()?); 2], &[I32]),
            Op::ArrayNew(ty) => element(ty).map(|_| of(&[I32], &[Type::Ref(ty)]))?,
            Op::ArrayLen => of(&[array()?], &[I32]),
            Op::ArrayGet(i) => of(&[array()?, I32], &[column(i)?]),
            Op::ArraySet(i) => of(&[array()?, I32, column(i)?], &[]),
            Op::ArrayFill => {
                let mut ty = of(&[array()?, I32, I32], &[]);
                ty.params
                    .extend(element(heap()?)?.iter().map(|s| s.value_type()));
                ty
            }
            Op::ArrayCopy => of(&[array()?, I32, array()?, I32, I32], &[]),
            Op::ArrayToMemory => of(&[I32, bytes()?, I32, I32], &[]),
            Op::ArrayFromMemory => of(&[bytes()?, I32, I32, I32], &[]),
            Op::Load { storage, .. } => of(&[I32], &[number(storage)?]),
            Op::Store { storage, .. } => of(&[I32, number(storage)?], &[]),
            Op::MemoryCopy | Op::MemoryFill => of(&[I32; 3], &[]),
        })
    }
}
