//! Reading and parsing every file of a project, in order.
//!
//! A source file cannot be parsed without the fixities that reach it, so loading follows the scopes
//! of ML Basis declarations for fixities and for the names of bases. The rest is the elaborator's.

use std::io;
use std::mem;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::chain::Chain;
use super::path::{self, FileKind, Target};
use super::scope::{Exports, Scope};
use super::{BasDec, BasExp, Depth, Loader, MlbId, Project, error_at, mlb};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};
use crate::symbol::Symbol;
use crate::syntax::ast::Ident;
use crate::syntax::fixity::Fixity;
use crate::syntax::{MAX_ERRORS, Reader, Syntax, Use};

/// Loads `inputs` one after another. Returns a project unless it adds an error to `diagnostics`.
pub fn load(
    inputs: &[PathBuf],
    loader: &mut dyn Loader,
    syntax: &mut Syntax,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Project> {
    let mut state = State {
        chain: Chain::default(),
        depth: Depth {
            now: 0,
            limit: syntax.max_nesting / 2,
        },
        loader,
        syntax,
        errors: Vec::new(),
        warnings: diagnostics,
        project: Project::default(),
        scope: Scope::default(),
        bases: Vec::new(),
        imported: FxHashMap::default(),
    };
    let mut root = Vec::new();
    let is_source = |input: &PathBuf| path::kind(input) != FileKind::Mlb;
    if inputs.iter().any(is_source) {
        state.standard_basis(&mut root);
    }
    for input in inputs {
        state.file(input, None, &mut root);
    }
    let State {
        mut errors,
        project,
        ..
    } = state;
    errors.truncate(MAX_ERRORS);
    errors.sort_by_key(|error| error.primary.as_ref().map(|label| label.span));
    let loaded = errors.is_empty().then_some(Project { root, ..project });
    diagnostics.append(&mut errors);
    loaded
}

/// A path, and what came of reading it.
type Read<'a> = (&'a Path, io::Result<Vec<u8>>);

struct State<'a> {
    loader: &'a mut dyn Loader,
    syntax: &'a mut Syntax,
    errors: Vec<Diagnostic>,
    warnings: &'a mut Vec<Diagnostic>,
    project: Project,
    scope: Scope,
    bases: Vec<Exports>,
    /// Each finished `.mlb` file, and the index of its basis.
    imported: FxHashMap<PathBuf, (MlbId, usize)>,
    chain: Chain,
    depth: Depth,
}

impl State<'_> {
    fn standard_basis(&mut self, out: &mut Vec<BasDec>) {
        self.scope.fixities.declare_standard(&mut self.syntax.names);
        out.push(BasDec::StandardBasis);
    }

    /// Loads the file that is named at `from`, or on the command line.
    fn file(&mut self, path: &Path, from: Option<Span>, out: &mut Vec<BasDec>) {
        match path::kind(path) {
            FileKind::Mlb => self.import(path, from, out),
            FileKind::Cm => self.refuse(path, from, "is a Compilation Manager file"),
            FileKind::Unknown if from.is_some() => {
                self.refuse(path, from, "is neither SML nor ML Basis");
            }
            _ => {
                let contents = self.loader.read(path);
                self.source((path, contents), from, out);
            }
        }
    }

    #[inline(never)]
    fn refuse(&mut self, path: &Path, from: Option<Span>, reason: &str) {
        let error = error_at(from, format!("`{}` {reason}", path::name(path)));
        let help = "a project is an .mlb file that lists .sml, .sig, .fun, .ML and .mlb files";
        self.errors.push(error.with_help(help));
    }

    fn source(&mut self, read: Read, from: Option<Span>, out: &mut Vec<BasDec>) {
        let Some(file) = self.enter(read, from) else {
            return;
        };
        let earlier = self.errors.len();
        let dialect = self.scope.settings.dialect;
        let mut reader = Reader::new(self.syntax, file, dialect, &mut self.errors);
        loop {
            let (program, uses) =
                reader.read(self.syntax, &mut self.scope.fixities, &mut self.errors);
            out.push(BasDec::Source(program));
            if uses.is_empty() {
                break;
            }
            for Use { path, span } in uses {
                let (path, contents) = self.chain.find(&path, self.loader);
                self.source((&path, contents), Some(span), out);
            }
        }
        self.leave();
        self.blame_missing_basis(earlier);
    }

    /// Without the standard fixities, a correct file is full of syntax errors.
    #[inline(never)]
    fn blame_missing_basis(&mut self, earlier: usize) {
        let is_nonfix = |name| self.scope.fixities.get(name) == Fixity::Nonfix;
        if self.errors.len() > earlier && [Symbol::CONS, Symbol::EQUALS].into_iter().all(is_nonfix)
        {
            self.errors.truncate(earlier + 1);
            let note = "this file does not see the Basis Library, so `::` and `=` are not infix; \
                        list `$(SML_LIB)/basis/basis.mlb` before it";
            self.errors[earlier].notes.push(note.to_owned());
        }
    }

    fn import(&mut self, path: &Path, from: Option<Span>, out: &mut Vec<BasDec>) {
        let identity = self.loader.identify(path);
        if !self.imported.contains_key(&identity) {
            let contents = self.loader.read(path);
            let Some(file) = self.enter((path, contents), from) else {
                return;
            };
            let bytes = self.syntax.sources.bytes(file);
            let parsed = mlb::parse(file, bytes, &mut self.syntax.names, self.depth);
            let parsed = parsed
                .map_err(|error| self.errors.push(error))
                .unwrap_or_default();
            let outer = mem::take(&mut self.scope);
            let (decs, basis) = self.basis(parsed);
            self.scope = outer;
            self.leave();
            self.imported
                .insert(identity.clone(), (self.project.mlbs.push(decs), basis));
        }
        let (id, basis) = self.imported[&identity];
        self.scope.open(&self.bases[basis]);
        out.push(BasDec::Import(id));
    }

    #[inline(never)]
    fn enter(&mut self, read: Read, from: Option<Span>) -> Option<FileId> {
        if self.errors.len() >= MAX_ERRORS || self.chain.is_exhausted() {
            return None;
        }
        let sources = &mut self.syntax.sources;
        let room = self.depth.check(from);
        let entered = room.and_then(|()| self.chain.enter(read, from, self.loader, sources));
        let file = entered.map_err(|error| self.errors.push(error)).ok()?;
        self.depth.now += 1;
        Some(file)
    }

    fn leave(&mut self) {
        self.chain.leave();
        self.depth.now -= 1;
    }

    /// Loads `decs` in a scope of their own, and returns the index of what they export.
    fn basis(&mut self, decs: Vec<mlb::Dec>) -> (Vec<BasDec>, usize) {
        let mark = self.scope.mark();
        let decs = self.decs(decs);
        self.bases.push(self.scope.close(mark));
        (decs, self.bases.len() - 1)
    }

    fn decs(&mut self, decs: Vec<mlb::Dec>) -> Vec<BasDec> {
        let mut out = Vec::new();
        self.depth.now += 1;
        for dec in decs {
            self.dec(dec, &mut out);
        }
        self.depth.now -= 1;
        out
    }

    fn dec(&mut self, dec: mlb::Dec, out: &mut Vec<BasDec>) {
        let dec = match dec {
            mlb::Dec::File(mlb::Text { text, span }) => {
                return match path::expand(&text, span, self.loader) {
                    Ok(Target::File(path)) => {
                        self.file(&self.chain.resolve(&path), Some(span), out)
                    }
                    Ok(Target::StandardBasis) => self.standard_basis(out),
                    Ok(Target::Extensions) => {}
                    Err(error) => self.errors.push(error),
                };
            }
            mlb::Dec::Basis(bindings) => {
                let loaded: Vec<_> = bindings
                    .into_iter()
                    .map(|(name, exp)| (name, self.exp(exp)))
                    .collect();
                let bind = |(name, (exp, basis)): (Ident, _)| {
                    self.scope.bases.declare(name.name, Some(basis));
                    (name, exp)
                };
                BasDec::Basis(loaded.into_iter().map(bind).collect())
            }
            mlb::Dec::Local(hidden, shown) => {
                let outside = self.scope.mark();
                let hidden = self.decs(hidden);
                let (shown, basis) = self.basis(shown);
                self.scope.close(outside);
                self.scope.open(&self.bases[basis]);
                BasDec::Local(hidden, shown)
            }
            mlb::Dec::Open(names) => {
                let bases: Vec<_> = names.iter().map(|&name| self.named(name)).collect();
                for basis in bases {
                    self.scope.open(&self.bases[basis]);
                }
                BasDec::Open(names)
            }
            mlb::Dec::Rename(namespace, renamings) => BasDec::Rename(namespace, renamings),
            mlb::Dec::Annotated(annotations, decs) => {
                let outer = self.scope.settings;
                for mlb::Text { text, span } in annotations {
                    let applied = self.scope.settings.apply(&text, span);
                    self.warnings.extend(applied.err());
                }
                let decs = self.decs(decs);
                BasDec::Annotated(mem::replace(&mut self.scope.settings, outer).warnings, decs)
            }
        };
        out.push(dec);
    }

    fn exp(&mut self, exp: mlb::Exp) -> (BasExp, usize) {
        match exp {
            mlb::Exp::Bas(decs) => {
                let (decs, basis) = self.basis(decs);
                (BasExp::Bas(decs), basis)
            }
            mlb::Exp::Var(name) => (BasExp::Var(name), self.named(name)),
            mlb::Exp::Let(decs, body) => {
                let mark = self.scope.mark();
                let decs = self.decs(decs);
                self.depth.now += 1;
                let (body, basis) = self.exp(*body);
                self.depth.now -= 1;
                self.scope.close(mark);
                (BasExp::Let(decs, Box::new(body)), basis)
            }
        }
    }

    fn named(&mut self, Ident { name, span }: Ident) -> usize {
        self.scope.bases.get(name).unwrap_or_else(|| {
            let message = format!("there is no basis named `{}`", &self.syntax.names[name]);
            self.errors.push(Diagnostic::error(span, message));
            self.bases.push(Exports::default());
            self.bases.len() - 1
        })
    }
}
