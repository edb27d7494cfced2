//! A project's syntax trees as an indented outline, one node a line.

use std::fmt::{Display, Write};

use super::Syntax;
use super::ast::*;

/// Writes trees to [`Outline::text`].
pub struct Outline<'a> {
    syntax: &'a Syntax,
    depth: usize,
    pub text: String,
}

impl<'a> Outline<'a> {
    pub fn new(syntax: &'a Syntax) -> Self {
        Outline {
            syntax,
            depth: 0,
            text: String::new(),
        }
    }

    pub fn leaf(&mut self, label: impl Display) {
        let _ = writeln!(self.text, "{:1$}{label}", "", 2 * self.depth);
    }

    pub fn node(&mut self, label: impl Display, children: impl FnOnce(&mut Self)) {
        self.leaf(label);
        self.depth += 1;
        children(self);
        self.depth -= 1;
    }

    pub fn list<T>(&mut self, label: impl Display, items: &[T], item: impl Fn(&mut Self, &T)) {
        self.node(label, |o| items.iter().for_each(|each| item(o, each)));
    }

    pub fn name(&self, ident: Ident) -> &'a str {
        &self.syntax.names[ident.name]
    }

    fn long(&self, long: &LongIdent) -> String {
        let parts = long.qualifiers.iter().chain([&long.last]);
        parts
            .map(|&part| self.name(part))
            .collect::<Vec<_>>()
            .join(".")
    }

    /// `word`, then each of `ty_vars`.
    fn binder(&self, word: impl Display, ty_vars: &[Ident]) -> String {
        ty_vars
            .iter()
            .fold(word.to_string(), |text, &var| text + " " + self.name(var))
    }

    fn record<T>(&mut self, label: &str, fields: &[Field<T>], value: fn(&mut Self, &T)) {
        self.list(label, fields, |o, field| {
            o.node(field.label.text(&o.syntax.names), |o| {
                value(o, &field.value)
            })
        });
    }

    fn chain<T>(&mut self, chain: &Chain<T>, operand: fn(&mut Self, &T)) {
        let word = match chain.associativity {
            Associativity::Left => "infix",
            Associativity::Right => "infixr",
        };
        self.list(
            self.binder(word, &chain.operators),
            &chain.operands,
            operand,
        );
    }

    fn literal(&mut self, literal: &Literal) {
        match literal {
            Literal::Int(value) => self.leaf(format_args!("int {value}")),
            Literal::Word(value) => self.leaf(format_args!("word {value}")),
            Literal::Real(text) => self.leaf(format_args!("real {text}")),
            Literal::Char(byte) => self.leaf(format_args!("char \"{}\"", byte.escape_ascii())),
            Literal::String(bytes) => {
                self.leaf(format_args!("string \"{}\"", bytes.escape_ascii()))
            }
        }
    }

    pub fn program(&mut self, program: &Program) {
        for group in &program.groups {
            let name = self
                .syntax
                .sources
                .name(self.syntax.ast[group[0]].span.file);
            self.list(format_args!("topdec {name}"), group, Self::dec);
        }
    }

    fn rule(&mut self, rule: &Rule) {
        self.pat_and_exp("rule", &rule.pat, &rule.body);
    }

    fn pat_and_exp(&mut self, label: &str, pat: &PatId, exp: &ExpId) {
        self.node(label, |o| {
            o.pat(pat);
            o.exp(exp);
        });
    }

    fn exp_and<T>(&mut self, label: &str, exp: &ExpId, rest: &[T], item: fn(&mut Self, &T)) {
        self.node(label, |o| {
            o.exp(exp);
            rest.iter().for_each(|each| item(o, each));
        });
    }

    fn exp(&mut self, id: &ExpId) {
        match &self.syntax.ast[*id].kind {
            Exp::Literal(literal) => self.literal(literal),
            Exp::Var(name) => self.leaf(self.long(name)),
            Exp::Record(fields) => self.record("record", fields, Self::exp),
            Exp::Selector(label) => self.leaf(format_args!("#{}", label.text(&self.syntax.names))),
            Exp::Tuple(items) => self.list("tuple", items, Self::exp),
            Exp::List(items) => self.list("list", items, Self::exp),
            Exp::Sequence(items) => self.list("sequence", items, Self::exp),
            Exp::AndAlso(items) => self.list("andalso", items, Self::exp),
            Exp::OrElse(items) => self.list("orelse", items, Self::exp),
            Exp::Let(decs, body) => {
                self.list("let", decs, Self::dec);
                self.list("in", &[*body], Self::exp);
            }
            Exp::Apply(function, arguments) => {
                self.exp_and("apply", function, arguments, Self::exp)
            }
            Exp::Infix(chain) => self.chain(chain, Self::exp),
            Exp::Typed(exp, ty) => self.exp_and("typed", exp, &[*ty], Self::ty),
            Exp::Handle(exp, rules) => self.exp_and("handle", exp, rules, Self::rule),
            Exp::Case(exp, rules) => self.exp_and("case", exp, rules, Self::rule),
            Exp::Raise(exp) => self.list("raise", &[*exp], Self::exp),
            Exp::If(arms, otherwise) => self.node("if", |o| {
                for &(condition, then) in arms {
                    o.list("arm", &[condition, then], Self::exp);
                }
                o.list("else", &[*otherwise], Self::exp);
            }),
            Exp::While(condition, body) => self.list("while", &[*condition, *body], Self::exp),
            Exp::Fn(rules) => self.list("fn", rules, Self::rule),
            Exp::Import { module, name, ty } => {
                self.list(
                    format_args!("_import {module:?} {name:?}"),
                    &[*ty],
                    Self::ty,
                );
            }
            Exp::Prim { name, ty } => self.list(format_args!("_prim {name:?}"), &[*ty], Self::ty),
        }
    }

    fn pat(&mut self, id: &PatId) {
        match &self.syntax.ast[*id].kind {
            Pat::Wildcard => self.leaf("_"),
            Pat::Literal(literal) => self.literal(literal),
            Pat::Var(name) => self.leaf(self.long(name)),
            Pat::Record { fields, flexible } => {
                self.record(
                    if *flexible { "record ..." } else { "record" },
                    fields,
                    Self::pat,
                );
            }
            Pat::Tuple(items) => self.list("tuple", items, Self::pat),
            Pat::List(items) => self.list("list", items, Self::pat),
            Pat::Apply(name, argument) => self.list(self.long(name), &[*argument], Self::pat),
            Pat::Infix(chain) => self.chain(chain, Self::pat),
            Pat::Typed(pat, ty) => self.node("typed", |o| {
                o.pat(pat);
                o.ty(ty);
            }),
            Pat::Layered(name, ty, pat) => {
                self.node(format_args!("as {}", self.name(*name)), |o| {
                    ty.iter().for_each(|ty| o.ty(ty));
                    o.pat(pat);
                })
            }
        }
    }

    fn ty(&mut self, id: &TyId) {
        match &self.syntax.ast[*id].kind {
            Ty::Var(name) => self.leaf(self.name(*name)),
            Ty::Record(fields) => self.record("record", fields, Self::ty),
            Ty::Tuple(items) => self.list("*", items, Self::ty),
            Ty::Apply(arguments, name) => self.list(self.long(name), arguments, Self::ty),
            Ty::Arrow(domain, range) => self.list("->", &[*domain, *range], Self::ty),
        }
    }

    fn type_bind(&mut self, bind: &TypeBind) {
        self.list(
            self.binder(self.name(bind.name), &bind.ty_vars),
            &[bind.ty],
            Self::ty,
        );
    }

    fn constructor(&mut self, constructor: &Constructor) {
        self.list(
            self.name(constructor.name),
            constructor.argument.as_slice(),
            Self::ty,
        );
    }

    fn datatypes(&mut self, word: &str, datatypes: &[DatatypeBind], with_types: &[TypeBind]) {
        self.list(word, datatypes, |o, bind| {
            o.list(
                o.binder(o.name(bind.name), &bind.ty_vars),
                &bind.constructors,
                Self::constructor,
            );
        });
        if !with_types.is_empty() {
            self.list("withtype", with_types, Self::type_bind);
        }
    }

    fn alias(&mut self, word: &str, name: Ident, original: &LongIdent) {
        self.leaf(format_args!(
            "{word}{} = {}",
            self.name(name),
            self.long(original)
        ));
    }

    fn longs(&mut self, label: &str, names: &[LongIdent]) {
        self.list(label, names, |o, name| o.leaf(o.long(name)));
    }

    fn clause(&mut self, clause: &Clause) {
        self.node("clause", |o| {
            o.list("params", &clause.params, Self::pat);
            clause
                .result
                .iter()
                .for_each(|&ty| o.list("result", &[ty], Self::ty));
            o.exp(&clause.body);
        });
    }

    fn dec(&mut self, id: &DecId) {
        match &self.syntax.ast[*id].kind {
            Dec::Val {
                ty_vars,
                plain,
                recursive,
                ..
            } => self.node(self.binder("val", ty_vars), |o| {
                plain
                    .iter()
                    .for_each(|bind| o.pat_and_exp("bind", &bind.pat, &bind.exp));
                recursive
                    .iter()
                    .for_each(|bind| o.pat_and_exp("rec", &bind.pat, &bind.exp));
            }),
            Dec::Fun {
                ty_vars, functions, ..
            } => self.list(self.binder("fun", ty_vars), functions, |o, bind| {
                o.list(o.name(bind.name), &bind.clauses, Self::clause);
            }),
            Dec::Type(binds) => self.list("type", binds, Self::type_bind),
            Dec::Datatype {
                datatypes,
                with_types,
            } => self.datatypes("datatype", datatypes, with_types),
            Dec::Replication(name, original) => self.alias("datatype ", *name, original),
            Dec::Abstype {
                datatypes,
                with_types,
                body,
            } => {
                self.datatypes("abstype", datatypes, with_types);
                self.list("with", body, Self::dec);
            }
            Dec::Exception(binds) => self.list("exception", binds, |o, bind| match bind {
                ExceptionBind::New(constructor) => o.constructor(constructor),
                ExceptionBind::Alias(name, original) => o.alias("", *name, original),
            }),
            Dec::Local(hidden, shown) => {
                self.list("local", hidden, Self::dec);
                self.list("in", shown, Self::dec);
            }
            Dec::Open(structures) => self.longs("open", structures),
            Dec::Structure(binds) => self.list("structure", binds, |o, bind| {
                o.list(o.name(bind.name), &[bind.body], Self::str_exp);
            }),
            Dec::Signature(binds) => self.list("signature", binds, |o, bind| {
                o.list(o.name(bind.name), &[bind.sig], Self::sig_exp);
            }),
            Dec::Functor(binds) => self.list("functor", binds, |o, bind| {
                o.node(o.binder(o.name(bind.name), bind.param.as_slice()), |o| {
                    o.sig_exp(&bind.param_sig);
                    o.str_exp(&bind.body);
                });
            }),
            Dec::Export { name, ty, exp } => {
                self.exp_and(&format!("_export {name:?}"), exp, &[*ty], Self::ty)
            }
            Dec::Overload { class, structure } => {
                self.leaf(format_args!("_overload {class:?} {}", self.long(structure)));
            }
        }
    }

    fn str_exp(&mut self, id: &StrExpId) {
        match &self.syntax.ast[*id].kind {
            StrExp::Struct(decs) => self.list("struct", decs, Self::dec),
            StrExp::Var(name) => self.leaf(self.long(name)),
            StrExp::Ascribe { body, sig, opaque } => {
                self.node(if *opaque { ":>" } else { ":" }, |o| {
                    o.str_exp(body);
                    o.sig_exp(sig);
                })
            }
            StrExp::Apply(functor, argument) => {
                self.list(self.name(*functor), &[*argument], Self::str_exp)
            }
            StrExp::Let(decs, body) => {
                self.list("let", decs, Self::dec);
                self.list("in", &[*body], Self::str_exp);
            }
        }
    }

    fn sig_exp(&mut self, id: &SigExpId) {
        match &self.syntax.ast[*id].kind {
            SigExp::Sig(specs) => self.list("sig", specs, Self::spec),
            SigExp::Var(name) => self.leaf(self.name(*name)),
            SigExp::Where(base, refinements) => self.node("where", |o| {
                o.sig_exp(base);
                for WhereType { ty_vars, name, ty } in refinements {
                    o.list(o.binder(o.long(name), ty_vars), &[*ty], Self::ty);
                }
            }),
        }
    }

    fn spec(&mut self, id: &SpecId) {
        match &self.syntax.ast[*id].kind {
            Spec::Val(values) => self.list("val", values, |o, &(name, ty)| {
                o.list(o.name(name), &[ty], Self::ty)
            }),
            Spec::Type { equality, types } => {
                let word = if *equality { "eqtype" } else { "type" };
                self.list(word, types, |o, desc| {
                    o.leaf(o.binder(o.name(desc.name), &desc.ty_vars))
                });
            }
            Spec::Abbreviation(binds) => self.list("type", binds, Self::type_bind),
            Spec::Datatype(datatypes) => self.datatypes("datatype", datatypes, &[]),
            Spec::Replication(name, original) => self.alias("datatype ", *name, original),
            Spec::Exception(constructors) => {
                self.list("exception", constructors, Self::constructor)
            }
            Spec::Structure(structures) => self.list("structure", structures, |o, &(name, sig)| {
                o.list(o.name(name), &[sig], Self::sig_exp);
            }),
            Spec::Include(sigs) => self.list("include", sigs, Self::sig_exp),
            Spec::ShareTypes(names) => self.longs("sharing type", names),
            Spec::ShareStructures(names) => self.longs("sharing", names),
        }
    }
}
