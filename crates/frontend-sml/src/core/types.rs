//! Types. The elaborator unifies in place, so readers follow links.

use cranelift_entity::PrimaryMap;

use super::{Con, Label, Ty, TyVar, Tycon};
use crate::symbol::Symbol;

#[derive(Clone, Debug)]
pub(crate) enum TyKind {
    /// The same as another type.
    Link(Ty),
    /// Not determined; the number is the elaborator's own. Lowering reads it as `unit`.
    Unknown(u32),
    Var(TyVar),
    App(Tycon, Box<[Ty]>),
    /// Sorted by label.
    Record(Box<[(Label, Ty)]>),
    Arrow(Ty, Ty),
}

/// What `ty` is the same as, which is not a link.
#[inline]
pub(crate) fn follow_links(types: &PrimaryMap<Ty, TyKind>, mut ty: Ty) -> Ty {
    while let TyKind::Link(next) = types[ty] {
        ty = next;
    }
    ty
}

pub(crate) struct TyconDef {
    pub name: Symbol,
    pub params: Vec<TyVar>,
    pub kind: TyconKind,
}

pub(crate) enum TyconKind {
    Scalar(Scalar),
    Array,
    /// `string` is a vector of `char`.
    Vector,
    /// Its one constructor is a [`ConKind::Ref`].
    Ref,
    Exn,
    Data(Vec<Con>),
    /// An abbreviation, in terms of the parameters.
    Alias(Ty),
    /// A type made by opaque ascription, and what it hides, in terms of the parameters.
    Opaque(Ty),
    /// A type of a signature or of a functor's parameter; it never reaches lowering.
    Abstract,
}

/// A primitive number type. A narrow integer is held sign-extended in 32 bits, and a narrow
/// word or a character zero-extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    Int8,
    Int16,
    Int32,
    Int64,
    Word8,
    Word16,
    Word32,
    Word64,
    Char,
    Real32,
    Real64,
}

pub(crate) struct ConDef {
    pub name: Symbol,
    /// The declared type of the argument.
    pub arg: Option<Ty>,
    pub kind: ConKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConKind {
    /// The constructor at `index` of its datatype's list.
    Data {
        tycon: Tycon,
        index: u32,
    },
    Ref,
    /// Bound by a [`Dec::Exception`](super::Dec::Exception). A replication is the same `Con`.
    Exception,
}
