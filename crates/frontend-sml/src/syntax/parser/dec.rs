//! Declarations.

use super::super::fixity::Fixity;
use super::*;

/// Which declarations a place admits. Each level includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Core,
    Structure,
    Top,
}

/// `val pat = exp`.
pub(super) fn simple_val(pat: PatId, exp: ExpId, unguarded: Vec<Ident>) -> Dec {
    Dec::Val {
        ty_vars: Vec::new(),
        unguarded,
        plain: vec![ValBind { pat, exp }],
        recursive: Vec::new(),
    }
}

impl Parser<'_> {
    pub(super) fn decs(&mut self, level: Level) -> Parsed<Vec<DecId>> {
        let mut decs = Vec::new();
        self.nested(|p| p.items(|p| p.dec(level, &mut decs)))?;
        Ok(decs)
    }

    /// Parses a declaration, if one comes next. A fixity directive adds nothing to `decs`.
    pub(super) fn dec(&mut self, level: Level, decs: &mut Vec<DecId>) -> Parsed<bool> {
        let start = self.here();
        let (lowest, parse): (_, fn(&mut Self, Level) -> Parsed<Dec>) = match self.peek() {
            Kind::Val => (Level::Core, |p, _| p.val_dec()),
            Kind::Fun => (Level::Core, |p, _| p.fun_dec()),
            Kind::Do if self.dialect.do_declarations => (Level::Core, |p, _| p.do_dec()),
            Kind::Type => (Level::Core, |p, _| p.type_binds().map(Dec::Type)),
            Kind::Datatype => (Level::Core, |p, _| p.datatype_dec()),
            Kind::Abstype => (Level::Core, |p, _| p.abstype_dec()),
            Kind::Exception => (Level::Core, |p, _| p.exception_dec()),
            Kind::Local => (Level::Core, Self::local_dec),
            Kind::Open => (Level::Core, |p, _| p.open_dec()),
            Kind::Structure => (Level::Structure, |p, _| p.structure_dec()),
            Kind::Signature => (Level::Top, |p, _| p.signature_dec()),
            Kind::Functor => (Level::Top, |p, _| p.functor_dec()),
            Kind::Infix | Kind::Infixr | Kind::Nonfix => {
                return self.fixity_directive().map(|()| true);
            }
            _ if self.at_extension("export") => (Level::Top, |p, _| p.export_dec()),
            _ if self.dialect.basis && self.at_extension("overload") => {
                (Level::Top, |p, _| p.overload_dec())
            }
            _ => return Ok(false),
        };
        if level < lowest {
            return self.misplaced_dec(lowest);
        }
        self.bump();
        let dec = parse(self, level)?;
        let dec = self.add_dec(start, dec)?;
        self.note_own_use(dec);
        decs.push(dec);
        Ok(true)
    }

    #[cold]
    #[inline(never)]
    fn misplaced_dec(&mut self, lowest: Level) -> Parsed<bool> {
        let what = match self.peek() {
            Kind::Underscore => "_export",
            keyword => keyword.reserved().unwrap_or_default(),
        };
        let place = match lowest {
            Level::Top => "at the top level",
            _ => "at the top level or in a structure",
        };
        let message = format!("`{what}` can only be declared {place}");
        Err(self.refuse(
            self.here(),
            &message,
            "move it out, or look for a missing `end` before it",
        ))
    }

    fn val_dec(&mut self) -> Parsed<Dec> {
        let start = self.here();
        let ty_vars = self.ty_vars()?;
        let (mut plain, mut recursive) = (Vec::new(), Vec::new());
        let mut rec = false;
        self.value_binds(|p| {
            while p.eat(Kind::Rec) {
                rec = true;
            }
            let pat = p.pat()?;
            p.expect(Kind::Equals)?;
            let bind = ValBind { pat, exp: p.exp()? };
            if rec {
                p.check_recursive(bind);
            }
            if rec { &mut recursive } else { &mut plain }.push(bind);
            Ok(())
        })?;
        Ok(Dec::Val {
            ty_vars,
            unguarded: self.unguarded_since(start),
            plain,
            recursive,
        })
    }

    fn do_dec(&mut self) -> Parsed<Dec> {
        let keyword = self.previous();
        let pat = self.add_pat(keyword, Pat::Tuple(Vec::new()))?;
        Ok(simple_val(pat, self.exp()?, self.unguarded_since(keyword)))
    }

    #[inline(never)]
    fn check_recursive(&mut self, ValBind { mut pat, mut exp }: ValBind) {
        while let Exp::Typed(inner, _) = self.ast[exp].kind {
            exp = inner;
        }
        if !matches!(self.ast[exp].kind, Exp::Fn(_)) {
            let message = "the right side of `val rec` must be a `fn`";
            self.report(Diagnostic::error(self.ast[exp].span, message));
        }
        loop {
            pat = match self.ast[pat].kind {
                Pat::Typed(inner, _) => inner,
                Pat::Layered(name, _, inner) => {
                    self.check_bindable(name);
                    inner
                }
                Pat::Var(ref name) if name.last.name != crate::symbol::Symbol::EQUALS => {
                    return self.check_bindable(name.last);
                }
                _ => return,
            }
        }
    }

    fn datatype_dec(&mut self) -> Parsed<Dec> {
        if let Some((name, original)) = self.replication()? {
            return Ok(Dec::Replication(name, original));
        }
        let (datatypes, with_types) = self.datatypes_with_types()?;
        Ok(Dec::Datatype {
            datatypes,
            with_types,
        })
    }

    fn datatypes_with_types(&mut self) -> Parsed<(Vec<DatatypeBind>, Vec<TypeBind>)> {
        let datatypes = self.datatype_binds()?;
        let with_types = self
            .after(Kind::Withtype, Self::type_binds)?
            .unwrap_or_default();
        if !with_types.is_empty() {
            let names = datatypes.iter().map(|bind| bind.name);
            self.check_distinct("type", names.chain(with_types.iter().map(|bind| bind.name)));
        }
        Ok((datatypes, with_types))
    }

    fn abstype_dec(&mut self) -> Parsed<Dec> {
        let opening = self.previous();
        let (datatypes, with_types) = self.datatypes_with_types()?;
        self.expect_for(Kind::With, opening)?;
        let body = self.decs(Level::Core)?;
        self.expect_for(Kind::End, opening)?;
        Ok(Dec::Abstype {
            datatypes,
            with_types,
            body,
        })
    }

    fn exception_dec(&mut self) -> Parsed<Dec> {
        let mut names = Vec::new();
        let binds = self.separated(Kind::And, |p| {
            let constructor = p.constructor()?;
            names.push(constructor.name);
            Ok(if constructor.argument.is_none() && p.eat(Kind::Equals) {
                ExceptionBind::Alias(constructor.name, p.long_value_name()?)
            } else {
                ExceptionBind::New(constructor)
            })
        })?;
        self.check_distinct("exception", names.into_iter());
        Ok(Dec::Exception(binds))
    }

    fn local_dec(&mut self, level: Level) -> Parsed<Dec> {
        let opening = self.previous();
        let level = level.min(Level::Structure);
        let outside = self.fixities.mark();
        let hidden = self.decs(level)?;
        self.expect_for(Kind::In, opening)?;
        let inside = self.fixities.mark();
        let shown = self.decs(level)?;
        self.fixities.close_local(outside, inside);
        self.expect_for(Kind::End, opening)?;
        Ok(Dec::Local(hidden, shown))
    }

    fn open_dec(&mut self) -> Parsed<Dec> {
        let mut structures = vec![self.long_structure_name()?];
        while matches!(self.peek(), Kind::Alphanumeric | Kind::Long) {
            structures.push(self.long_structure_name()?);
        }
        Ok(Dec::Open(structures))
    }

    #[inline(never)]
    fn fixity_directive(&mut self) -> Parsed<()> {
        let keyword = self.peek();
        self.bump();
        let mut precedence = 0;
        if keyword != Kind::Nonfix && self.at(Kind::Int) {
            let span = self.bump();
            let &[digit] = self.text(span) else {
                return Err(self.refuse(span, "this is not a precedence", "use one digit, 0 to 9"));
            };
            precedence = digit - b'0';
        }
        let fixity = match keyword {
            Kind::Infix => Fixity::Infix(precedence, Associativity::Left),
            Kind::Infixr => Fixity::Infix(precedence, Associativity::Right),
            _ => Fixity::Nonfix,
        };
        let at_name = |p: &Self| p.peek().is_name() || p.at(Kind::Equals);
        if !at_name(self) {
            return Err(self.expected("an identifier"));
        }
        while at_name(self) {
            let name = self.take_name().name;
            self.fixities.declare(name, fixity);
        }
        Ok(())
    }

    fn export_dec(&mut self) -> Parsed<Dec> {
        self.bump();
        let name = self.quoted_name()?;
        self.expect(Kind::Colon)?;
        let ty = self.ty()?;
        self.expect(Kind::Equals)?;
        Ok(Dec::Export {
            name,
            ty,
            exp: self.exp()?,
        })
    }

    fn overload_dec(&mut self) -> Parsed<Dec> {
        self.bump();
        Ok(Dec::Overload {
            class: self.quoted_name()?,
            structure: self.long_structure_name()?,
        })
    }
}
