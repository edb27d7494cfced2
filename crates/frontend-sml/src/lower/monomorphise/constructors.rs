//! What each constructor and exception becomes.

use super::Translator;
use super::types::{Instance, Types};
use crate::core::{Con, ConKind, TyKind, Tycon, TyconKind, follow_links};
use crate::lower::flat::{Op, Tag, TagDef, Var, Vars};

/// A constructor holds the fields of a record up to this wide itself.
const SPREAD_LIMIT: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Constructor {
    /// One of `count` constructors, none of which takes an argument.
    Number {
        index: i32,
        count: usize,
    },
    /// The only constructor of its datatype: the value is its argument.
    Transparent,
    Ref,
    Tagged {
        tag: Tag,
        /// How many constructors the datatype has; unknown for an exception.
        count: Option<usize>,
        /// The first field of a local exception: a `ref` that tells its generations apart.
        identity: Option<Var>,
        /// Set when the argument is a record, to how many fields it has.
        spread: Option<u32>,
    },
}

impl Translator<'_> {
    fn siblings(&self, tycon: Tycon) -> usize {
        match &self.core.tycons[tycon].kind {
            TyconKind::Data(cons) => cons.len(),
            _ => 0,
        }
    }

    /// The number of constructors of a datatype in which none takes an argument.
    pub(super) fn enumeration(&mut self, tycon: Tycon) -> Option<usize> {
        let core = self.core;
        let plain = *self.enumerations.entry(tycon).or_insert_with(|| {
            matches!(&core.tycons[tycon].kind, TyconKind::Data(cons)
                if cons.iter().all(|&con| core.cons[con].arg.is_none()))
        });
        plain.then(|| self.siblings(tycon))
    }

    pub(super) fn constructor(&mut self, con: Con) -> Constructor {
        let known = |instance| self.constructors.get(&(instance, con)).copied();
        if let Some(known) = self.types.chain(self.cursor.instance).find_map(known) {
            return known;
        }
        let root = Types::LIBRARY;
        let constructor = match self.core.cons[con].kind {
            ConKind::Ref => Constructor::Ref,
            ConKind::Exception => self.tagged(con, root, None, None),
            ConKind::Data { tycon, index } => match (self.enumeration(tycon), self.siblings(tycon))
            {
                (Some(count), _) => Constructor::Number {
                    index: index as i32,
                    count,
                },
                (None, 1) => Constructor::Transparent,
                (None, count) => self.tagged(con, root, Some(count), None),
            },
        };
        self.constructors.insert((root, con), constructor);
        constructor
    }

    pub(super) fn declare_exception(&mut self, con: Con) {
        let unit = self.push(Op::Tuple, []);
        let identity = self.push(Op::NewRef, [unit]);
        let instance = self.cursor.instance;
        let constructor = self.tagged(con, instance, None, Some(identity));
        self.constructors.insert((instance, con), constructor);
    }

    fn tagged(
        &mut self,
        con: Con,
        instance: Instance,
        count: Option<usize>,
        identity: Option<Var>,
    ) -> Constructor {
        let def = &self.core.cons[con];
        let carries_text = def.kind == ConKind::Exception
            && def.arg.is_some_and(|arg| {
                let arg = self.types.ground(arg, instance);
                self.types.is_string(arg)
            });
        let name = self.names[def.name].to_owned();
        // A record behind an abbreviation is left whole: it probably has a life of its own.
        let spread = match def
            .arg
            .map(|arg| &self.core.types[follow_links(&self.core.types, arg)])
        {
            Some(TyKind::Record(fields)) if fields.len() <= SPREAD_LIMIT => {
                Some(fields.len() as u32)
            }
            _ => None,
        };
        let tag = self.out.tags.push(TagDef { name, carries_text });
        Constructor::Tagged {
            tag,
            count,
            identity,
            spread,
        }
    }

    pub(super) fn construct(&mut self, con: Con, argument: Option<Var>) -> Var {
        match (self.constructor(con), argument) {
            (Constructor::Number { index, .. }, _) => self.number(index),
            (Constructor::Transparent, Some(argument)) => argument,
            (Constructor::Transparent | Constructor::Ref, _) => self.push(Op::NewRef, argument),
            (
                Constructor::Tagged {
                    tag,
                    identity,
                    spread,
                    ..
                },
                _,
            ) => {
                let mut fields: Vars = identity.into_iter().collect();
                match spread {
                    Some(width) => {
                        fields.extend((0..width).map(|i| self.push(Op::Field(i), argument)))
                    }
                    None => fields.extend(argument),
                }
                self.push(Op::Construct(tag), fields)
            }
        }
    }

    pub(super) fn cons(&mut self, head: Var, tail: Var) -> Var {
        let pair = self.push(Op::Tuple, [head, tail]);
        self.construct(self.source.builtins.cons, Some(pair))
    }
}
