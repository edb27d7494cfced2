//! Core as text, in a syntax close to SML's. A number after a name tells variables apart.

use std::fmt::{self, Display, Formatter, Result};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::*;
use crate::symbol::Interner;

/// How many parts of one type are shown; shared parts can make a type's text exponential.
const TYPE_PARTS: u32 = 200;

impl Display for Literal {
    fn fmt(&self, f: &mut Formatter) -> Result {
        use Scalar::*;
        let signed = |number: &dyn fmt::Debug| format!("{number:?}").replace('-', "~");
        let escaped = |bytes: &[u8]| -> std::string::String {
            let escape = |&byte: &u8| match byte {
                b'"' | b'\\' | b'\n' | b'\t' => byte.escape_ascii().to_string(),
                b' '..=b'~' => char::from(byte).to_string(),
                _ => format!("\\{byte:03}"),
            };
            bytes.iter().map(escape).collect()
        };
        match *self {
            Literal::String(ref bytes) => write!(f, "\"{}\"", escaped(bytes)),
            Literal::Scalar(Char, bits) => write!(f, "#\"{}\"", escaped(&[bits as u8])),
            Literal::Scalar(Word8 | Word16 | Word32 | Word64, bits) => write!(f, "0w{bits}"),
            Literal::Scalar(Int8 | Int16 | Int32 | Int64, bits) => {
                f.write_str(&signed(&(bits as i64)))
            }
            Literal::Scalar(Real32, bits) => f.write_str(&signed(&f32::from_bits(bits as u32))),
            Literal::Scalar(Real64, bits) => f.write_str(&signed(&f64::from_bits(bits))),
        }
    }
}

impl Program {
    /// The user's declarations and exports.
    pub fn print(&self, names: &Interner) -> String {
        let mut printer = Printer {
            core: &self.arenas,
            names,
            text: String::new(),
            indent: 0,
            parts: 0,
            vars: IndexSet::default(),
            tyvars: IndexSet::default(),
        };
        for dec in &self.decs {
            printer.dec(dec);
            printer.line();
        }
        for export in &self.exports {
            printer
                .put(format_args!("export {:?} = ", export.name))
                .var(export.func)
                .line();
        }
        printer.text
    }
}

struct Printer<'a> {
    core: &'a Arenas,
    names: &'a Interner,
    text: String,
    indent: usize,
    parts: u32,
    /// In order of appearance, so that the text does not depend on the Basis's own numbering.
    vars: IndexSet<Var, FxBuildHasher>,
    tyvars: IndexSet<TyVar, FxBuildHasher>,
}

impl Printer<'_> {
    fn put(&mut self, text: impl Display) -> &mut Self {
        let _ = fmt::Write::write_fmt(&mut self.text, format_args!("{text}"));
        self
    }

    fn line(&mut self) -> &mut Self {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n("  ", self.indent));
        self
    }

    fn indented(&mut self, body: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.indent += 1;
        body(self).indent -= 1;
        self
    }

    fn each<T>(
        &mut self,
        [open, between, close]: [&str; 3],
        items: &[T],
        item: impl for<'p> Fn(&'p mut Self, &T) -> &'p mut Self,
    ) -> &mut Self {
        self.put(open);
        for (index, each) in items.iter().enumerate() {
            item(self.put(if index == 0 { "" } else { between }), each);
        }
        self.put(close)
    }

    fn label(&mut self, label: Label) -> &mut Self {
        self.put(label.text(self.names))
    }

    fn record<T: Copy>(
        &mut self,
        fields: &[(Label, T)],
        close: &str,
        item: fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        if close == "}" && Label::is_tuple(fields) {
            return self.each(["(", ", ", ")"], fields, |p, field| item(p, field.1));
        }
        self.each(["{", ", ", close], fields, |p, field| {
            item(p.label(field.0).put(" = "), field.1)
        })
    }

    fn var(&mut self, var: Var) -> &mut Self {
        let (number, _) = self.vars.insert_full(var);
        self.put(&self.names[self.core.vars[var].name])
            .put(format_args!("_{number}"))
    }

    fn tyvar(&mut self, tyvar: TyVar) -> &mut Self {
        let (number, _) = self.tyvars.insert_full(tyvar);
        self.put(format_args!("'t{number}"))
    }

    fn binder(&mut self, var: Var) -> &mut Self {
        let ty = self.core.vars[var].ty;
        self.var(var).put(" : ").ty(ty)
    }

    fn con(&mut self, con: Con) -> &mut Self {
        self.put(&self.names[self.core.cons[con].name])
    }

    fn ty(&mut self, ty: Ty) -> &mut Self {
        self.parts = TYPE_PARTS;
        self.ty_part(ty)
    }

    fn ty_part(&mut self, ty: Ty) -> &mut Self {
        let ty = follow_links(&self.core.types, ty);
        self.parts = self.parts.saturating_sub(1);
        match &self.core.types[ty] {
            _ if self.parts == 0 => self.put("..."),
            TyKind::Link(_) | TyKind::Unknown(_) => self.put("unit"),
            &TyKind::Var(variable) => self.tyvar(variable),
            TyKind::Arrow(from, to) => self
                .put("(")
                .ty_part(*from)
                .put(" -> ")
                .ty_part(*to)
                .put(")"),
            TyKind::Record(fields) if fields.is_empty() => self.put("unit"),
            TyKind::Record(fields) if Label::is_tuple(fields) => {
                self.each(["(", " * ", ")"], fields, |p, field| p.ty_part(field.1))
            }
            TyKind::Record(fields) => self.each(["{", ", ", "}"], fields, |p, field| {
                p.label(field.0).put(" : ").ty_part(field.1)
            }),
            TyKind::App(tycon, args) => {
                let brackets = [["", "", ""], ["", "", " "], ["(", ", ", ") "]][args.len().min(2)];
                let name = &self.names[self.core.tycons[*tycon].name];
                self.each(brackets, args, |p, &arg| p.ty_part(arg))
                    .put(name)
            }
        }
    }

    fn tyvars(&mut self, tyvars: &[TyVar]) -> &mut Self {
        if tyvars.is_empty() {
            self
        } else {
            self.each(["[", ", ", "] "], tyvars, |p, &tyvar| p.tyvar(tyvar))
        }
    }

    fn dec(&mut self, dec: &Dec) -> &mut Self {
        match dec {
            Dec::Val { tyvars, pat, exp } => self
                .put("val ")
                .tyvars(tyvars)
                .pat(*pat)
                .put(" = ")
                .indented(|p| p.exp(*exp)),
            Dec::Rec { tyvars, funs } => {
                self.put("val rec ").tyvars(tyvars);
                for (index, &(var, exp)) in funs.iter().enumerate() {
                    if index > 0 {
                        self.line().put("and ");
                    }
                    self.binder(var).put(" = ").indented(|p| p.exp(exp));
                }
                self
            }
            &Dec::Exception(con) => match self.core.cons[con].arg {
                Some(arg) => self.put("exception ").con(con).put(" of ").ty(arg),
                None => self.put("exception ").con(con),
            },
        }
    }

    fn pat(&mut self, pat: Pat) -> &mut Self {
        match &self.core.pats[pat] {
            PatKind::Wild => self.put("_"),
            &PatKind::Var(var, None) => self.put("(").binder(var).put(")"),
            &PatKind::Var(var, Some(inner)) => {
                self.put("(").binder(var).put(" as ").pat(inner).put(")")
            }
            PatKind::Literal(literal) => self.put(literal),
            &PatKind::Equals(exp) => self.put("(= ").exp(exp).put(")"),
            &PatKind::Con(con, None) => self.con(con),
            &PatKind::Con(con, Some(argument)) => {
                self.put("(").con(con).put(" ").pat(argument).put(")")
            }
            PatKind::Record(fields, flexible) => self.record(
                fields,
                if flexible.is_some() { ", ...}" } else { "}" },
                Self::pat,
            ),
            PatKind::List(items) => self.each(["[", ", ", "]"], items, |p, &item| p.pat(item)),
        }
    }

    fn clauses(&mut self, clauses: &[Clause]) -> &mut Self {
        for Clause { pats, body } in clauses {
            self.line()
                .each(["| ", " ", " => "], pats, |p, &pat| p.pat(pat))
                .indented(|p| p.exp(*body));
        }
        self.put(")")
    }

    fn exps(&mut self, brackets: [&str; 3], exps: &[Exp]) -> &mut Self {
        self.each(brackets, exps, |p, &exp| p.exp(exp))
    }

    fn exp(&mut self, exp: Exp) -> &mut Self {
        match &self.core.exps[exp].kind {
            ExpKind::Literal(literal) => self.put(literal),
            ExpKind::Var(var, args) if args.is_empty() => self.var(*var),
            ExpKind::Var(var, args) => self
                .var(*var)
                .each(["[", ", ", "]"], args, |p, &arg| p.ty(arg)),
            &ExpKind::Con(con) => self.con(con),
            ExpKind::Primitive(primitive, ty) => self
                .put(format_args!("(_prim {primitive:?} : "))
                .ty(*ty)
                .put(")"),
            ExpKind::Import(import) => self.put(format_args!(
                "(_import {:?} {:?})",
                import.module, import.name
            )),
            ExpKind::Record(fields) => self.record(fields, "}", Self::exp),
            &ExpKind::Select(label, _) => self.put("#").label(label),
            ExpKind::List(items) => self.exps(["[", ", ", "]"], items),
            &ExpKind::App(function, argument) => self.exps(["(", " ", ")"], &[function, argument]),
            ExpKind::Fn(clauses) => self.put("(fn").clauses(clauses),
            ExpKind::Case(subject, clauses) => {
                self.put("(case ").exp(*subject).put(" of").clauses(clauses)
            }
            ExpKind::If(arms, otherwise) => {
                self.each(["(if ", "else if ", "else "], arms, |p, arm| {
                    p.exp(arm.0).put(" then ").indented(|p| p.exp(arm.1)).line()
                });
                self.indented(|p| p.exp(*otherwise)).put(")")
            }
            ExpKind::AndAlso(operands) => self.exps(["(", " andalso ", ")"], operands),
            ExpKind::OrElse(operands) => self.exps(["(", " orelse ", ")"], operands),
            &ExpKind::While(condition, body) => {
                self.exps(["(while ", " do ", ")"], &[condition, body])
            }
            ExpKind::Seq(steps) => self.exps(["(", "; ", ")"], steps),
            ExpKind::Let(decs, body) => {
                self.put("let")
                    .indented(|p| p.each([""; 3], decs, |p, dec| p.line().dec(dec)));
                self.line()
                    .put("in ")
                    .indented(|p| p.exp(*body))
                    .put(" end")
            }
            &ExpKind::Raise(exception) => self.exps(["(raise ", "", ")"], &[exception]),
            ExpKind::Handle(body, clauses) => {
                self.put("(").exp(*body).put(" handle").clauses(clauses)
            }
        }
    }
}
