//! The static semantics of SML '97: syntax trees to Core, or to diagnostics.
//!
//! Numbers in parentheses are the rules of The Definition of Standard ML (Revised), and numbers with
//! a point its sections.
//!
//! | Part | Job |
//! | --- | --- |
//! | `types` | Types, unification, schemes and realisations. It knows no syntax. |
//! | `env`, `scope`, `lookup` | What names mean. |
//! | `language` | The Core language, and what it leaves for its context to settle. |
//! | `modules` | Signatures, structures, functors and ML Basis declarations. |
//! | `builtins`, `library` | The initial basis, and the Basis Library's units, loaded on demand. |
//! | `report` | The wording of errors, and types as text. |
//!
//! Elaboration goes on after an error. The faulty phrase gets a type, or its name a binding, that
//! agrees with every use, so one fault makes one message.

mod builtins;
mod env;
mod language;
mod library;
mod lookup;
mod modules;
mod report;
mod scope;
mod terms;
mod types;

use std::rc::Rc;

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashSet;

use crate::core::{self, Dec};
use crate::diagnostic::Diagnostic;
use crate::interface::Interface;
use crate::options::Options;
use crate::project::{MatchWarnings, Project};
use crate::source::Span;
use crate::syntax::ast::Ast;
use crate::syntax::{MAX_ERRORS, Syntax};

use builtins::Builtins;
use env::{Env, EnvId, Functor, FunctorId, Key, UnitId, Value, ValueId};
use language::{Host, Overloads, Pending};
use library::Library;
use modules::Precedents;
use scope::Scope;
use terms::Terms;
use types::Types;

/// The work allowed for any program, and for each byte of it, in visits to a type's node.
const FUEL: i64 = 200_000_000;
const FUEL_PER_BYTE: i64 = 200;

/// Further warnings are dropped.
const MAX_WARNINGS: usize = 200;

/// Where the code being elaborated comes from.
#[derive(Clone, Default)]
struct Origin {
    ast: Rc<Ast>,
    unit: Option<UnitId>,
}

/// What is put aside while a unit of the Basis Library is loaded.
#[derive(Default)]
struct Context {
    origin: Origin,
    scope: Scope,
    /// The output so far of the innermost `let`, or of the whole program or unit.
    decs: Vec<Dec>,
    pending: Pending,
    warnings: MatchWarnings,
    /// Whether this is a functor's body at an application, having been checked before.
    replaying: bool,
}

pub struct Elaborator<'a> {
    syntax: &'a mut Syntax,
    diagnostics: &'a mut Vec<Diagnostic>,
    types: Types,
    terms: Terms,
    values: PrimaryMap<ValueId, Value>,
    envs: PrimaryMap<EnvId, Rc<Env>>,
    functors: PrimaryMap<FunctorId, Functor>,
    builtins: Builtins,
    library: Library,
    overloads: Overloads,
    host: Host,
    cx: Context,
    precedents: Precedents,
    /// How many structure expressions are open, those of applied functors included.
    module_depth: u32,
    /// The names reported as unbound, each with the environment that lacks it.
    missing: FxHashSet<(Option<EnvId>, Key)>,
    /// The source of the expectation, and the two types as shown, of each mismatch reported.
    mismatches: FxHashSet<(Span, String, String)>,
    errors: usize,
    warnings: usize,
    /// Whether a limit has been passed, and reported.
    halted: bool,
}

impl<'a> Elaborator<'a> {
    /// Elaborates a project, whose trees it takes out of `syntax`.
    pub fn run(
        project: &Project,
        syntax: &'a mut Syntax,
        options: &Options,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let sources = &syntax.sources;
        let bytes: usize = sources.files().map(|file| sources.bytes(file).len()).sum();
        let mut types = Types::new(FUEL + FUEL_PER_BYTE * bytes as i64);
        let mut terms = Terms::default();
        let origin = Origin {
            ast: Rc::new(std::mem::take(&mut syntax.ast)),
            unit: None,
        };
        let mut this = Elaborator {
            builtins: Builtins::new(&mut types, &mut terms, &mut syntax.names),
            library: Library::new(options.default_int, &mut syntax.names),
            syntax,
            diagnostics,
            types,
            terms,
            values: PrimaryMap::new(),
            envs: PrimaryMap::new(),
            functors: PrimaryMap::new(),
            overloads: Overloads::default(),
            host: Host::default(),
            cx: Context {
                origin,
                ..Context::default()
            },
            precedents: Precedents::default(),
            module_depth: 0,
            missing: FxHashSet::default(),
            mismatches: FxHashSet::default(),
            errors: 0,
            warnings: 0,
            halted: false,
        };
        this.bind_builtins();
        this.load_prelude();
        this.project(project);
        // The fuel may have run out after the last phrase, while overloading was settled.
        let last = this.cx.origin.ast.decs.last().map(|(_, dec)| dec.span);
        this.must_stop(last.unwrap_or_default());
        let place = |diagnostic: &Diagnostic| diagnostic.primary.as_ref().map(|label| label.span);
        this.diagnostics.sort_by_key(place);
        this
    }

    /// The whole program, unless it has an error.
    pub fn into_program(mut self) -> Option<(core::Program, Interface)> {
        if self.errors > 0 {
            return None;
        }
        // What is loaded from here on is not the program's doing.
        self.types.fuel = FUEL;
        let (exports, interface) = self.finish_host()?;
        let builtins = core::Builtins {
            nil: self.builtins.nil,
            cons: self.builtins.cons,
            match_: self.builtins.match_,
            bind: self.builtins.bind,
            finish: self.library_function("Runtime", "finish")?,
            uncaught: self.library_function("Runtime", "uncaught")?,
            out_of_memory: self.library_function("Runtime", "outOfMemory")?,
        };
        let Terms {
            cons,
            vars,
            exps,
            pats,
        } = self.terms;
        let Types {
            kinds: types,
            tycons,
            ..
        } = self.types;
        let program = core::Program {
            arenas: core::Arenas {
                types,
                tycons,
                cons,
                vars,
                exps,
                pats,
            },
            library: self.library.decs,
            decs: self.cx.decs,
            exports,
            builtins,
        };
        (self.errors == 0).then_some((program, interface))
    }

    fn ast(&self) -> Rc<Ast> {
        Rc::clone(&self.cx.origin.ast)
    }

    fn env(&self, env: EnvId) -> Rc<Env> {
        Rc::clone(&self.envs[env])
    }

    fn add_env(&mut self, env: Env) -> EnvId {
        self.types.fuel -= types::NODE_COST * (4 + env.len() as i64);
        self.envs.push(Rc::new(env))
    }

    fn add_value(&mut self, value: Value) -> env::Binding {
        self.types.fuel -= types::NODE_COST;
        env::Binding::Value(self.values.push(value))
    }

    /// Whether a warning now would go unreported.
    fn has_enough_warnings(&self) -> bool {
        self.warnings >= MAX_WARNINGS
    }

    /// Whether an error now would go unreported. One in a replay follows from an earlier one.
    fn is_muted(&self) -> bool {
        self.halted || self.types.fuel < 0 || self.cx.replaying && self.errors > 0
    }

    #[cold]
    #[inline(never)]
    fn report(&mut self, diagnostic: Diagnostic) {
        if self.is_muted() || !diagnostic.is_error() && self.has_enough_warnings() {
            return;
        }
        if diagnostic.is_error() {
            self.errors += 1;
        } else {
            self.warnings += 1;
        }
        self.halted = self.errors >= MAX_ERRORS;
        self.diagnostics.push(diagnostic);
    }

    /// Reports what `build` makes, without giving it room in the frame of a recursive caller.
    #[cold]
    #[inline(never)]
    fn complain(&mut self, build: impl FnOnce(&mut Self) -> Diagnostic) {
        if !self.is_muted() {
            let diagnostic = build(self);
            self.report(diagnostic);
        }
    }

    /// Accounts for elaborating the phrase at `span`, and says whether to give up instead.
    /// The blame for passing a limit goes to the outermost use of a functor or of the library.
    fn must_stop(&mut self, span: Span) -> bool {
        self.types.fuel -= types::NODE_COST;
        if self.types.fuel < 0
            && !self.halted
            && self.cx.origin.unit.is_none()
            && !self.cx.replaying
        {
            self.halt(span);
        }
        self.halted || self.types.fuel < 0
    }

    #[cold]
    #[inline(never)]
    fn halt(&mut self, span: Span) {
        let error = if let Some(limit) = self.types.too_deep {
            Diagnostic::error(
                span,
                format!("a type or module here nests more than {limit} levels deep"),
            )
        } else {
            Diagnostic::error(span, "the program's types or modules grow too large here").with_note(
                "this happens when each of a chain of declarations doubles the one before",
            )
        };
        self.halted = true;
        self.errors += 1;
        self.diagnostics.push(error);
    }
}
