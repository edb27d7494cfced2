//! Core: a whole, well-typed program with no modules, no overloading and no scopes.
//!
//! The elaborator establishes, and lowering assumes:
//! - Every [`Var`] and [`Con`] has one binder. A functor's body appears once an application.
//! - `false` is constructor 0 of its datatype and `true` is 1.
//! - Declarations are in the order in which they run, and a binder precedes its uses.
//! - Nesting is no deeper than the parser's limit: a long operator chain is a [`ExpKind::Let`].

mod primitive;
mod print;
mod terms;
mod types;

pub(crate) use crate::label::Label;
pub(crate) use primitive::*;
pub(crate) use terms::*;
pub(crate) use types::*;

use cranelift_entity::PrimaryMap;

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident $prefix:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) struct $name(u32);
        cranelift_entity::entity_impl!($name, $prefix);
    )*};
}
pub(crate) use entities;

entities! {
    Ty "ty";
    /// A quantified type variable, or a parameter of a type constructor.
    TyVar "'t";
    Tycon "tycon";
    /// A constructor of a datatype, or an exception.
    Con "con";
    Var "x";
    Exp "exp";
    Pat "pat";
}

/// The arenas that types and terms live in.
#[derive(Default)]
pub(crate) struct Arenas {
    pub types: PrimaryMap<Ty, TyKind>,
    pub tycons: PrimaryMap<Tycon, TyconDef>,
    pub cons: PrimaryMap<Con, ConDef>,
    pub vars: PrimaryMap<Var, VarDef>,
    pub exps: PrimaryMap<Exp, ExpDef>,
    pub pats: PrimaryMap<Pat, PatKind>,
}

pub(crate) struct Program {
    pub arenas: Arenas,
    /// The Basis's declarations. One runs only if something reached uses a name it binds.
    pub library: Vec<Dec>,
    /// The user's declarations, which all run, after the library's.
    pub decs: Vec<Dec>,
    pub exports: Vec<Export>,
    pub builtins: Builtins,
}

/// A monomorphic top-level function that the host may call once the declarations have run.
pub(crate) struct Export {
    pub name: String,
    pub func: Var,
    pub sig: HostSignature,
}

/// The names that lowering refers to by itself.
pub(crate) struct Builtins {
    pub nil: Con,
    pub cons: Con,
    pub match_: Con,
    pub bind: Con,
    /// `Runtime.finish : unit -> unit`, called after the last declaration.
    pub finish: Var,
    /// `Runtime.uncaught : exn -> unit`, called with an exception that nothing handles.
    pub uncaught: Var,
    /// `Runtime.outOfMemory : unit -> unit`, called when the heap is exhausted.
    pub out_of_memory: Var,
}
