//! The names that no SML code could declare (appendices C and E).

use super::Elaborator;
use super::env::{Binding, Env, Meaning, Space, Status, TypeStructure, Value};
use super::terms::Terms;
use super::types::{Classes, Equality, Scheme, Sort, Types};
use crate::core::{Con, ConDef, ConKind, Dec, Scalar, Ty, TyVar, Tycon, TyconDef, TyconKind};
use crate::symbol::{Interner, Symbol};

/// Each number type, its name in the Basis's units, its name for users, and its class.
pub const SCALARS: [(Scalar, &str, &str, Classes); 11] = [
    (Scalar::Int8, "int8", "Int8.int", Classes::INT),
    (Scalar::Int16, "int16", "Int16.int", Classes::INT),
    (Scalar::Int32, "int32", "Int32.int", Classes::INT),
    (Scalar::Int64, "int64", "Int64.int", Classes::INT),
    (Scalar::Word8, "word8", "Word8.word", Classes::WORD),
    (Scalar::Word16, "word16", "Word16.word", Classes::WORD),
    (Scalar::Word32, "word32", "word", Classes::WORD),
    (Scalar::Word64, "word64", "Word64.word", Classes::WORD),
    (Scalar::Char, "char", "char", Classes::CHAR),
    (Scalar::Real32, "real32", "Real32.real", Classes::REAL),
    (Scalar::Real64, "real64", "real", Classes::REAL),
];

pub struct Builtins {
    /// In the order of [`SCALARS`].
    scalars: [Tycon; 11],
    /// The other types, which programs know by their own names.
    named: [Tycon; 7],
    pub bool_tycon: Tycon,
    pub list: Tycon,
    pub vector: Tycon,
    pub string_tycon: Tycon,
    pub bool: Ty,
    pub exn: Ty,
    pub string: Ty,
    pub nil: Con,
    pub cons: Con,
    pub match_: Con,
    pub bind: Con,
}

impl Builtins {
    pub fn new(types: &mut Types, terms: &mut Terms, names: &mut Interner) -> Self {
        use Equality::{Always, Never, Structural};
        types.predeclaring = true;
        let mut declare = |name, arity, kind, equality| {
            let params = (0..arity).map(|_| types.parameter(None, false)).collect();
            types.declare(
                TyconDef {
                    name: names.intern(name),
                    params,
                    kind,
                },
                equality,
            )
        };
        let scalars = SCALARS.map(|(scalar, name, _, class)| {
            let equality = if class == Classes::REAL {
                Never
            } else {
                Structural
            };
            declare(name, 0, TyconKind::Scalar(scalar), equality)
        });
        let bool_tycon = declare("bool", 0, TyconKind::Abstract, Structural);
        let list = declare("list", 1, TyconKind::Abstract, Structural);
        let vector = declare("vector", 1, TyconKind::Vector, Structural);
        let array = declare("array", 1, TyconKind::Array, Always);
        let reference = declare("ref", 1, TyconKind::Ref, Always);
        let exn_tycon = declare("exn", 0, TyconKind::Exn, Never);
        for (tycon, (.., class)) in scalars.into_iter().zip(SCALARS) {
            types.attributes[tycon].class = class;
        }
        let char = types.apply(scalars[Scalar::Char as usize], &[]);
        let chars = types.apply(vector, &[char]);
        let string_tycon = types.abbreviation(names.intern("string"), Vec::new(), chars);
        types.string = Some(types.apply(string_tycon, &[]));

        let mut con = |name, arg, kind| terms.cons.push(ConDef { name, arg, kind });
        let data = |tycon, index| ConKind::Data { tycon, index };
        let element = types.of_variables(&types.tycons[list].params)[0];
        let elements = types.apply(list, &[element]);
        let nil = con(Symbol::NIL, None, data(list, 0));
        let cons = con(
            Symbol::CONS,
            Some(types.tuple([element, elements])),
            data(list, 1),
        );
        let truths = [(Symbol::FALSE, 0), (Symbol::TRUE, 1)];
        let truths = truths.map(|(name, index)| con(name, None, data(bool_tycon, index)));
        for (tycon, constructors) in [(list, [nil, cons]), (bool_tycon, truths)] {
            types.tycons[tycon].kind = TyconKind::Data(constructors.to_vec());
            types.attributes[tycon].constructors = constructors.to_vec();
        }
        let contents = types.of_variables(&types.tycons[reference].params)[0];
        types.attributes[reference].constructors =
            vec![con(Symbol::REF, Some(contents), ConKind::Ref)];
        Builtins {
            scalars,
            named: [
                bool_tycon,
                list,
                reference,
                vector,
                array,
                exn_tycon,
                string_tycon,
            ],
            bool_tycon,
            list,
            vector,
            string_tycon,
            bool: types.apply(bool_tycon, &[]),
            exn: types.apply(exn_tycon, &[]),
            string: types.apply(string_tycon, &[]),
            nil,
            cons,
            match_: con(names.intern("Match"), None, ConKind::Exception),
            bind: con(names.intern("Bind"), None, ConKind::Exception),
        }
    }

    pub fn scalar(&self, scalar: Scalar) -> Tycon {
        self.scalars[scalar as usize]
    }
}

impl Elaborator<'_> {
    pub(super) fn scalar_type(&mut self, scalar: Scalar) -> Ty {
        self.types.apply(self.builtins.scalar(scalar), &[])
    }

    pub(super) fn bind_builtins(&mut self) {
        let mut public = Env::default();
        self.bind_builtin_types(&mut public);
        self.bind_operators(&mut public);
        for con in [self.builtins.match_, self.builtins.bind] {
            let value = self.exception_value(con);
            public.insert((Space::Value, self.terms.cons[con].name), value);
            self.library.decs.push(Dec::Exception(con));
        }
        self.library.publish(&public);
        self.types.predeclaring = false;
    }

    fn bind_builtin_types(&mut self, public: &mut Env) {
        for tycon in self.builtins.named {
            let env = self.constructor_env(tycon);
            public.extend(&env);
            let constructors = (!env.is_empty()).then(|| self.add_env(env));
            let key = (Space::Type, self.types.tycons[tycon].name);
            public.insert(
                key,
                Binding::Type(TypeStructure {
                    tycon,
                    constructors,
                }),
            );
        }
        let names = &mut self.syntax.names;
        for (scalar, internal, external, _) in SCALARS {
            let binding = self.builtins.scalar(scalar).into();
            self.library
                .names
                .insert((Space::Type, names.intern(internal)), binding);
            if !external.contains('.') {
                public.insert((Space::Type, names.intern(external)), binding);
            }
        }
        let unit = self
            .types
            .abbreviation(names.intern("unit"), Vec::new(), Types::unit());
        public.insert((Space::Type, names.intern("unit")), unit.into());
        public.insert((Space::Type, names.intern("int")), Binding::DefaultInt);
    }

    fn bind_operators(&mut self, public: &mut Env) {
        let whole = Classes::INT | Classes::WORD;
        let numbers = whole | Classes::REAL;
        let ordered = numbers | Classes::CHAR | Classes::STRING;
        let bool = Some(self.builtins.bool);
        let groups: [(&[&str], Classes, usize, Option<Ty>); 6] = [
            (&["+", "-", "*"], numbers, 2, None),
            (&["div", "mod"], whole, 2, None),
            (&["/"], Classes::REAL, 2, None),
            (&["~"], numbers, 1, None),
            (&["abs"], Classes::INT | Classes::REAL, 1, None),
            (&["<", "<=", ">", ">="], ordered, 2, bool),
        ];
        for (operators, classes, arity, result) in groups {
            let variable = self.types.parameter(None, false);
            self.types.variables[variable].sort = Sort::Overloaded(classes);
            for operator in operators {
                let name = self.syntax.names.intern(operator);
                let value = self.operator(Meaning::Overloaded(name), variable, arity, result);
                public.insert((Space::Value, name), value);
            }
        }
        let variable = self.types.parameter(None, true);
        let equal = self.operator(Meaning::Equal, variable, 2, bool);
        public.insert((Space::Value, Symbol::EQUALS), equal);
    }

    fn operator(
        &mut self,
        meaning: Meaning,
        variable: TyVar,
        arity: usize,
        result: Option<Ty>,
    ) -> Binding {
        let operand = self.types.variables[variable].ty;
        let argument = if arity == 1 {
            operand
        } else {
            self.types.tuple([operand; 2])
        };
        let ty = self.types.arrow(argument, result.unwrap_or(operand));
        let scheme = Scheme {
            vars: [variable][..].into(),
            ty,
        };
        let args = [operand][..].into();
        self.add_value(Value {
            scheme,
            status: Status::Variable,
            meaning,
            args,
            place: None,
        })
    }
}
