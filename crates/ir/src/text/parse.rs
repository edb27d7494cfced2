//! Declarations. They may come in any order, so names are collected first, then types, then
//! everything else but function bodies, and the bodies last.

use super::cursor::{Cursor, FILE, FUNC, GLOBAL, OBJECT, Result, SIG, Space, TYPE};
use super::lex::{self, Kind, ParseError};
use super::{VERSION, body};
use crate::{
    Case, Contents, Export, Field, Func, Function, GlobalDef, HeapType, Import, Module, ObjectDef,
    Shape, Signature, Type, TypeDef,
};

const SPACES: [Space; 6] = [TYPE, SIG, FUNC, GLOBAL, OBJECT, FILE];

/// Reads a module from `.kir` text. The result is not yet [verified](crate::verify()).
pub fn parse(source: &str) -> std::result::Result<Module, ParseError> {
    let source = source.trim_prefix('\u{feff}');
    let mut cursor = Cursor {
        source,
        tokens: lex::tokens(source)?,
        at: 0,
        module: Module::default(),
        declared: Default::default(),
        cases: Default::default(),
        locations: Default::default(),
    };
    cursor.version()?;
    let items = cursor.collect_names()?;
    let mut bodies = Vec::new();
    for types in [true, false] {
        for item in items.windows(2) {
            cursor.at = item[0];
            if (cursor.peek() == TYPE.0) != types {
                continue;
            }
            match cursor.declaration()? {
                Some(func) => bodies.push((func, item[0], item[1])),
                None => cursor.end_of_item(item[1])?,
            }
        }
    }
    for (func, start, end) in bodies {
        cursor.at = start + 3;
        body::parse(&mut cursor, func)?;
        cursor.end_of_item(end)?;
    }
    Ok(cursor.module)
}

impl Cursor<'_> {
    fn version(&mut self) -> Result<()> {
        if !self.eat("kir") {
            return self.expected(&format!("the version mark `kir {VERSION}`"));
        }
        match self.unsigned()? {
            VERSION => self.end_of_line(),
            other => self.error_at(
                1,
                format!(
                    "this is version {other} of the format; only version {VERSION} can be read"
                ),
            ),
        }
    }

    fn end_of_item(&self, end: usize) -> Result<()> {
        if self.at == end {
            Ok(())
        } else {
            self.expected("a declaration on a new line")
        }
    }

    /// Numbers every name, and returns where each declaration starts, then where the text ends.
    fn collect_names(&mut self) -> Result<Vec<usize>> {
        let (mut items, mut counts, mut depth) = (Vec::new(), [0; SPACES.len()], 0usize);
        for at in self.at..self.tokens.len() - 1 {
            let (token, text) = (self.tokens[at], self.text(at));
            if token.kind == Kind::Punctuation {
                match text {
                    "(" | "[" | "{" => depth += 1,
                    ")" | "]" | "}" => depth = depth.saturating_sub(1),
                    _ => {}
                }
            }
            if !token.starts_line {
                continue;
            }
            // A named declaration is recognised even after an unclosed bracket.
            let named = SPACES
                .iter()
                .position(|space| space.0 == text && space.1 == self.text(at + 1));
            if let Some(index) = named {
                let (space, name) = (SPACES[index], self.text(at + 2));
                if self.declared.insert((space, name), counts[index]).is_some() {
                    return self.error_at(at + 1, format!("`{}{name}` is declared twice", space.1));
                }
                counts[index] += 1;
                depth = 0;
            }
            if depth == 0 && token.kind == Kind::Word || items.is_empty() {
                items.push(at);
            }
        }
        items.push(self.tokens.len() - 1);
        Ok(items)
    }

    /// Reads one declaration. For a function with a body, it stops before the body.
    fn declaration(&mut self) -> Result<Option<Func>> {
        let keyword = self.peek();
        self.at += 1;
        let mut name = String::new();
        if let Some(space) = SPACES.iter().find(|space| space.0 == keyword) {
            self.expect(space.1)?;
            name = self.display_name()?;
        }
        match keyword {
            "type" => {
                self.expect("=")?;
                let shape = self.shape(self.module.types.next_key())?;
                self.module.types.push(TypeDef { name, shape });
            }
            "sig" => {
                self.expect("=")?;
                let sig = self.signature()?;
                self.module.func_types.push(sig);
            }
            "file" => {
                self.expect("=")?;
                let path = self.string()?;
                self.module.files.push(path);
            }
            "global" => {
                self.expect(":")?;
                let once = self.eat("once");
                let ty = self.ty()?;
                let init = if self.eat("=") {
                    self.constant()?
                } else {
                    ty.zero()
                };
                self.module.globals.push(GlobalDef {
                    name,
                    ty,
                    init,
                    once,
                });
            }
            "object" => {
                self.expect("=")?;
                let object = self.object()?;
                self.module.objects.push(object);
            }
            "func" => return self.function(name),
            "export" => {
                let export = Export {
                    name: self.string()?,
                    func: self.entity(FUNC)?,
                };
                self.module.exports.push(export);
            }
            "exception" => self.module.exception = Some(self.ty()?),
            "memory" => self.module.memory.size = self.unsigned()?,
            "data" => {
                let segment = (self.unsigned()?, self.bytes()?);
                self.module.memory.data.push(segment);
            }
            "on_out_of_memory" => self.module.on_out_of_memory = Some(self.entity(FUNC)?),
            _ => {
                self.at -= 1;
                return self.expected("a declaration");
            }
        }
        Ok(None)
    }

    fn fields(&mut self) -> Result<Vec<Field>> {
        self.list("(", ")", |this| {
            Ok(Field {
                mutable: this.eat("mut"),
                storage: this.storage()?,
            })
        })
    }

    fn shape(&mut self, ty: HeapType) -> Result<Shape> {
        if self.eat("record") {
            return self.fields().map(Shape::Record);
        }
        if self.eat("array") {
            return self.list("(", ")", Self::storage).map(Shape::Array);
        }
        if !self.eat("variant") {
            return self.expected("`record`, `variant` or `array`");
        }
        let mut numbers = 0..;
        let case = |this: &mut Self| {
            let spelling = this.peek();
            if this
                .cases
                .insert((ty, spelling), numbers.next().unwrap_or_default())
                .is_some()
            {
                return this.error_at(this.at, format!("the case `{spelling}` is declared twice"));
            }
            let name = this.display_name()?;
            Ok(Case {
                name,
                fields: if this.peek() == "(" {
                    this.fields()?
                } else {
                    Vec::new()
                },
            })
        };
        self.list("{", "}", case).map(Shape::Variant)
    }

    /// Parameter types, each of which may follow a name, and results.
    fn signature(&mut self) -> Result<Signature> {
        let params = self.list("(", ")", |this| {
            if this.text(this.at + 1) == ":" {
                this.at += 2;
            }
            this.ty()
        })?;
        Ok(Signature {
            params,
            results: self.results()?,
        })
    }

    pub(super) fn results(&mut self) -> Result<Vec<Type>> {
        match self.eat("->") {
            false => Ok(Vec::new()),
            true if self.peek() == "(" => self.list("(", ")", Self::ty),
            true => Ok(vec![self.ty()?]),
        }
    }

    fn function(&mut self, name: String) -> Result<Option<Func>> {
        let mut func = Function {
            name,
            sig: self.signature()?,
            loc: self.location()?,
            ..Function::default()
        };
        if self.eat("=") {
            self.expect("import")?;
            func.import = Some(Import {
                module: self.string()?,
                name: self.string()?,
                reenters: self.eat("reenters"),
            });
        }
        let defined = func.import.is_none();
        let id = self.module.funcs.push(func);
        Ok(defined.then_some(id))
    }

    fn object(&mut self) -> Result<ObjectDef> {
        let (ty, case) = self.type_and_case()?;
        let contents = match self.peek() {
            "(" => Contents::Fields {
                case,
                values: self.list("(", ")", Self::constant)?,
            },
            "[" => {
                let elements: Vec<Vec<_>> = self.list("[", "]", |this| match this.peek() {
                    "(" => this.list("(", ")", Self::constant),
                    _ => Ok(vec![this.constant()?]),
                })?;
                Contents::Elements {
                    len: elements.len() as u32,
                    values: elements.concat(),
                }
            }
            _ => Contents::Bytes(self.bytes()?),
        };
        Ok(ObjectDef { ty, contents })
    }
}
