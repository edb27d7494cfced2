//! The syntax tree of SML '97, with infix operators resolved and fixity directives gone.
//!
//! Nodes live in arenas that all files share, so nothing drops recursively and a functor body can
//! be visited again. Derived forms stay as written, for the sake of diagnostics. Long things are
//! flat, and no path from a root to a leaf is longer than [`max_nesting`](super::Syntax).
//!
//! The parser enforces each restriction of the Definition (2.9, 3.5) that needs no environment:
//!
//! - No record repeats a label; no binding, description or type variable sequence repeats a name.
//! - No `datatype`, `exception` or `val` description or constructor binding names `true`, `false`,
//!   `nil`, `::` or `ref`, no constructor is `it`, and no `fun` or pattern binds `=`.
//! - The right side of a `val rec` is a `fn`, possibly under type annotations.
//! - The clauses of a function agree on its name and on the number of arguments.
//! - Module declarations appear only where they may.
//!
//! Left to the elaborator: variables repeated in a pattern or across `val ... and`, and everything
//! about the scope of type variables.

use std::ops::Index;

use cranelift_entity::{PrimaryMap, entity_impl};
use num_bigint::BigInt;

pub use crate::label::Label;
use crate::source::Span;
use crate::symbol::Symbol;

/// A piece of syntax and where it was written.
#[derive(Clone, Debug)]
pub struct Node<Kind> {
    pub kind: Kind,
    pub span: Span,
}

macro_rules! arenas {
    ($($field:ident: $id:ident => $kind:ident,)*) => {
        /// The nodes of every parsed file. `ast[id]` is the [`Node`].
        #[derive(Clone, Debug, Default)]
        pub struct Ast {
            $(pub $field: PrimaryMap<$id, Node<$kind>>,)*
        }

        $(
            #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
            pub struct $id(u32);
            entity_impl!($id, "node");

            impl Index<$id> for Ast {
                type Output = Node<$kind>;

                fn index(&self, id: $id) -> &Node<$kind> {
                    &self.$field[id]
                }
            }
        )*
    };
}

arenas! {
    exps: ExpId => Exp,
    pats: PatId => Pat,
    tys: TyId => Ty,
    decs: DecId => Dec,
    str_exps: StrExpId => StrExp,
    sig_exps: SigExpId => SigExp,
    specs: SpecId => Spec,
}

/// One file, or the part of one between two `use`s.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The top-level declarations, in the groups that semicolons separate. Each group is one
    /// `topdec` of the Definition. A top-level expression has become `val it = exp`.
    pub groups: Vec<Vec<DecId>>,
}

/// An identifier. The name of a type variable includes its primes.
#[derive(Clone, Copy, Debug)]
pub struct Ident {
    pub name: Symbol,
    pub span: Span,
}

/// `A.B.x`, or just `x`.
#[derive(Clone, Debug)]
pub struct LongIdent {
    pub qualifiers: Box<[Ident]>,
    pub last: Ident,
}

impl LongIdent {
    pub fn span(&self) -> Span {
        let first = self.qualifiers.first().unwrap_or(&self.last);
        first.span.to(self.last.span)
    }
}

impl From<Ident> for LongIdent {
    fn from(last: Ident) -> Self {
        LongIdent {
            qualifiers: Box::default(),
            last,
        }
    }
}

/// One row of a record expression, pattern or type.
#[derive(Clone, Copy, Debug)]
pub struct Field<T> {
    pub label: Label,
    /// Where the label is.
    pub span: Span,
    pub value: T,
}

/// A special constant, not yet checked against the range of its type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Literal {
    Int(BigInt),
    /// Never negative.
    Word(BigInt),
    /// Text that `str::parse` reads, so that each precision rounds once. Never in a pattern.
    Real(Box<str>),
    Char(u8),
    String(Box<[u8]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Associativity {
    Left,
    Right,
}

/// `a + b - c`, or `a :: b @ c`: a run of infix operators of one precedence.
#[derive(Clone, Debug)]
pub struct Chain<T> {
    pub associativity: Associativity,
    /// At least two, in source order.
    pub operands: Vec<T>,
    /// `operators[i]` stands between `operands[i]` and `operands[i + 1]`.
    pub operators: Vec<Ident>,
}

/// `pat => exp`.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub pat: PatId,
    pub body: ExpId,
}

/// An expression. Parentheses leave no node.
#[derive(Clone, Debug)]
pub enum Exp {
    Literal(Literal),
    /// A variable or a constructor.
    Var(LongIdent),
    /// Fields in source order.
    Record(Vec<Field<ExpId>>),
    /// `#label`.
    Selector(Label),
    /// `()` or `(a, b, ...)`; never one element.
    Tuple(Vec<ExpId>),
    List(Vec<ExpId>),
    /// `(a; b; ...)`, and such a body of a `let`; at least two.
    Sequence(Vec<ExpId>),
    Let(Vec<DecId>, ExpId),
    /// `f a b ...`, with at least one argument.
    Apply(ExpId, Vec<ExpId>),
    Infix(Chain<ExpId>),
    Typed(ExpId, TyId),
    /// At least two.
    AndAlso(Vec<ExpId>),
    /// At least two.
    OrElse(Vec<ExpId>),
    Handle(ExpId, Vec<Rule>),
    Raise(ExpId),
    /// `if c1 then e1 else if c2 then e2 ... else e`: the pairs, at least one, and `e`.
    If(Vec<(ExpId, ExpId)>, ExpId),
    While(ExpId, ExpId),
    Case(ExpId, Vec<Rule>),
    Fn(Vec<Rule>),
    /// `_import "module" "name" : ty`.
    Import {
        module: Box<str>,
        name: Box<str>,
        ty: TyId,
    },
    /// `_prim "name" : ty`, in the Basis only.
    Prim {
        name: Box<str>,
        ty: TyId,
    },
}

/// A pattern. Parentheses leave no node.
#[derive(Clone, Debug)]
pub enum Pat {
    Wildcard,
    Literal(Literal),
    /// A variable or a nullary constructor.
    Var(LongIdent),
    /// Fields in source order; `{x : ty as pat}` has become `{x = x : ty as pat}`.
    Record {
        fields: Vec<Field<PatId>>,
        /// Ends in `...`.
        flexible: bool,
    },
    /// `()` or `(a, b, ...)`; never one element.
    Tuple(Vec<PatId>),
    List(Vec<PatId>),
    /// A constructor and its argument.
    Apply(LongIdent, PatId),
    Infix(Chain<PatId>),
    Typed(PatId, TyId),
    /// `x : ty as pat`.
    Layered(Ident, Option<TyId>, PatId),
}

/// A type expression. Parentheses leave no node.
#[derive(Clone, Debug)]
pub enum Ty {
    /// `'a`, or `''a` for an equality type variable.
    Var(Ident),
    Record(Vec<Field<TyId>>),
    /// At least two.
    Tuple(Vec<TyId>),
    /// A type constructor after its arguments.
    Apply(Vec<TyId>, LongIdent),
    Arrow(TyId, TyId),
}

/// A declaration of any level. The parser admits each kind only where the grammar does.
#[derive(Clone, Debug)]
pub enum Dec {
    /// `val tyvars plain and ... and rec recursive and ...`.
    Val {
        ty_vars: Vec<Ident>,
        /// The type variables that occur outside any inner `val` or `fun` (4.6).
        unguarded: Vec<Ident>,
        plain: Vec<ValBind>,
        recursive: Vec<ValBind>,
    },
    Fun {
        ty_vars: Vec<Ident>,
        unguarded: Vec<Ident>,
        functions: Vec<FunBind>,
    },
    Type(Vec<TypeBind>),
    Datatype {
        datatypes: Vec<DatatypeBind>,
        with_types: Vec<TypeBind>,
    },
    /// `datatype t = datatype longtycon`.
    Replication(Ident, LongIdent),
    Abstype {
        datatypes: Vec<DatatypeBind>,
        with_types: Vec<TypeBind>,
        body: Vec<DecId>,
    },
    Exception(Vec<ExceptionBind>),
    Local(Vec<DecId>, Vec<DecId>),
    Open(Vec<LongIdent>),
    Structure(Vec<StructureBind>),
    /// Top level only.
    Signature(Vec<SignatureBind>),
    /// Top level only.
    Functor(Vec<FunctorBind>),
    /// `_export "name" : ty = exp`; top level only.
    Export {
        name: Box<str>,
        ty: TyId,
        exp: ExpId,
    },
    /// `_overload "class" longstrid`; top level of the Basis only.
    Overload {
        class: Box<str>,
        structure: LongIdent,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct ValBind {
    pub pat: PatId,
    pub exp: ExpId,
}

#[derive(Clone, Debug)]
pub struct FunBind {
    /// As written in the first clause.
    pub name: Ident,
    /// At least one.
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug)]
pub struct Clause {
    /// At least one. An infix head has become a tuple.
    pub params: Vec<PatId>,
    pub result: Option<TyId>,
    pub body: ExpId,
    /// The name and the parameters.
    pub head: Span,
}

#[derive(Clone, Debug)]
pub struct TypeBind {
    pub ty_vars: Vec<Ident>,
    pub name: Ident,
    pub ty: TyId,
}

#[derive(Clone, Debug)]
pub struct DatatypeBind {
    pub ty_vars: Vec<Ident>,
    pub name: Ident,
    pub constructors: Vec<Constructor>,
}

/// `name` or `name of argument`.
#[derive(Clone, Copy, Debug)]
pub struct Constructor {
    pub name: Ident,
    pub argument: Option<TyId>,
}

#[derive(Clone, Debug)]
pub enum ExceptionBind {
    New(Constructor),
    /// `exception E = longvid`.
    Alias(Ident, LongIdent),
}

/// `structure S : SIG = body` has become `structure S = body : SIG`.
#[derive(Clone, Copy, Debug)]
pub struct StructureBind {
    pub name: Ident,
    pub body: StrExpId,
}

#[derive(Clone, Copy, Debug)]
pub struct SignatureBind {
    pub name: Ident,
    pub sig: SigExpId,
}

/// A result signature has become an ascription on the body.
#[derive(Clone, Copy, Debug)]
pub struct FunctorBind {
    pub name: Ident,
    /// `None` for `functor F (specs)`, whose parameter is opened in the body.
    pub param: Option<Ident>,
    pub param_sig: SigExpId,
    pub body: StrExpId,
}

#[derive(Clone, Debug)]
pub enum StrExp {
    Struct(Vec<DecId>),
    Var(LongIdent),
    Ascribe {
        body: StrExpId,
        sig: SigExpId,
        opaque: bool,
    },
    /// `F (decs)` has become `F (struct decs end)`.
    Apply(Ident, StrExpId),
    Let(Vec<DecId>, StrExpId),
}

#[derive(Clone, Debug)]
pub enum SigExp {
    Sig(Vec<SpecId>),
    Var(Ident),
    /// The refinements apply one after another.
    Where(SigExpId, Vec<WhereType>),
}

#[derive(Clone, Debug)]
pub struct WhereType {
    pub ty_vars: Vec<Ident>,
    pub name: LongIdent,
    pub ty: TyId,
}

#[derive(Clone, Debug)]
pub enum Spec {
    Val(Vec<(Ident, TyId)>),
    /// `type` or `eqtype`, without definitions.
    Type {
        equality: bool,
        types: Vec<TypeDesc>,
    },
    /// `type t = ty and ...`. Each is in scope in the next (the Definition, appendix A).
    Abbreviation(Vec<TypeBind>),
    Datatype(Vec<DatatypeBind>),
    Replication(Ident, LongIdent),
    Exception(Vec<Constructor>),
    Structure(Vec<(Ident, SigExpId)>),
    Include(Vec<SigExpId>),
    /// `sharing type a = b = ...`, over the earlier specifications of the same list.
    ShareTypes(Vec<LongIdent>),
    /// `sharing A = B = ...`, likewise.
    ShareStructures(Vec<LongIdent>),
}

#[derive(Clone, Debug)]
pub struct TypeDesc {
    pub ty_vars: Vec<Ident>,
    pub name: Ident,
}
