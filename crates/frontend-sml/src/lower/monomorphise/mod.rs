//! Core to Flat: drops what is not reached, copies each polymorphic declaration once for each
//! type it is used at, and compiles patterns.
//!
//! Assumes Core's invariants. Establishes Flat code whose functions may still use variables of the
//! functions around them. Function bodies wait on a work list, so their nesting costs no stack.

mod builtins;
mod constructors;
mod cursor;
mod decisions;
mod declarations;
mod expressions;
mod functions;
mod patterns;
mod types;

use super::flat::{self, Callee, Exit, Func, Op, Role, Var};
use super::lift::Scopes;
use crate::core::{self, Con, Dec, Exp, Tycon};
use crate::diagnostic::Diagnostic;
use crate::symbol::Interner;
use constructors::Constructor;
use cranelift_entity::SecondaryMap;
use cursor::{Cursor, Destination};
use declarations::{Binding, Choice};
use rustc_hash::FxHashMap;
use types::{Instance, Types};

/// Copying may make this many variables, and ten more for each expression of the source.
const BASE_BUDGET: usize = 2_000_000;

/// A function whose body is still to be translated.
struct Job<'a> {
    func: Func,
    instance: Instance,
    body: Body<'a>,
}

enum Body<'a> {
    /// An expression that denotes a function.
    Function(Exp),
    /// Evaluates a polymorphic `val` and returns one of its variables.
    Value(core::Pat, Exp, core::Var),
    /// Runs a top-level `val` and stores its variables.
    Initialiser(core::Pat, Exp),
    /// Puts these elements, in reverse, in front of the list it is given.
    Elements(&'a [Exp]),
    /// Calls a top-level function with this many parameters as its argument.
    Entry(core::Var, usize),
}

struct Translator<'a> {
    source: &'a core::Program,
    core: &'a core::Arenas,
    names: &'a Interner,
    types: Types<'a>,
    out: flat::Program,
    scopes: Scopes,
    cursor: Cursor,
    jobs: Vec<Job<'a>>,
    /// Each with its declaration's place in the program.
    initialisers: Vec<(usize, Func)>,
    /// Where in the library each of its variables is declared.
    library: FxHashMap<core::Var, usize>,
    bindings: FxHashMap<(Instance, core::Var), Binding<'a>>,
    instances: FxHashMap<Choice, Instance>,
    /// The declaration that each of those instances is a copy of.
    originals: SecondaryMap<Instance, Option<*const Dec>>,
    functions: FxHashMap<(Instance, core::Var), Func>,
    constructors: FxHashMap<(Instance, Con), Constructor>,
    enumerations: FxHashMap<Tycon, bool>,
}

pub(super) fn monomorphise(
    source: &core::Program,
    names: &Interner,
) -> Result<(flat::Program, Scopes), Diagnostic> {
    let mut translator = Translator {
        source,
        core: &source.arenas,
        names,
        types: Types::new(&source.arenas),
        out: flat::Program::default(),
        scopes: Scopes::default(),
        cursor: Cursor::at(Func::from_u32(0), Types::USER),
        jobs: Vec::new(),
        initialisers: Vec::new(),
        library: declarations::index(source),
        bindings: FxHashMap::default(),
        instances: FxHashMap::default(),
        originals: SecondaryMap::new(),
        functions: FxHashMap::default(),
        constructors: FxHashMap::default(),
        enumerations: FxHashMap::default(),
    };
    translator.add_roots();
    translator.run_jobs()?;
    translator.initialisers.sort_unstable();
    translator.out.initialisers = translator.initialisers.iter().map(|init| init.1).collect();
    Ok((translator.out, translator.scopes))
}

impl<'a> Translator<'a> {
    fn add_roots(&mut self) {
        let source = self.source;
        for (index, dec) in source.decs.iter().enumerate() {
            self.declare_top(dec, Types::USER, source.library.len() + index);
        }
        let finish = self.entry(source.builtins.finish, 0);
        self.initialisers.push((usize::MAX, finish));
        self.out.uncaught = self.entry(source.builtins.uncaught, 1).into();
        self.out.out_of_memory = self.entry(source.builtins.out_of_memory, 0).into();
        for export in &source.exports {
            let func = self.entry(export.func, export.sig.params.len());
            let (name, sig) = (export.name.clone(), export.sig.clone());
            self.out.exports.push(flat::Export { name, func, sig });
        }
    }

    fn entry(&mut self, var: core::Var, arity: usize) -> Func {
        self.schedule(self.name(var), None, Types::USER, Body::Entry(var, arity))
    }

    fn name(&self, var: core::Var) -> String {
        self.names[self.core.vars[var].name].to_owned()
    }

    /// Declares a function that captures through `env`, and queues its body.
    fn schedule(
        &mut self,
        name: String,
        env: Option<Var>,
        instance: Instance,
        body: Body<'a>,
    ) -> Func {
        let func = self.new_function(name, env);
        self.jobs.push(Job {
            func,
            instance,
            body,
        });
        func
    }

    fn run_jobs(&mut self) -> Result<(), Diagnostic> {
        let budget = BASE_BUDGET + 10 * self.core.exps.len();
        let mut last_origin = None;
        while let Some(job) = self.jobs.pop() {
            self.cursor = Cursor::at(job.func, job.instance);
            self.translate(job.body);
            last_origin = self.out.funcs[job.func].origin.expand().or(last_origin);
            let problem = if self.types.overflowed {
                format!(
                    "a type here is too large, or nested more than {} deep",
                    types::MAX_DEPTH
                )
            } else if self.scopes.owners.len() > budget {
                "polymorphic functions are used at too many different types".to_owned()
            } else {
                continue;
            };
            let span = last_origin.map(|exp| self.core.exps[exp].span);
            return Err(Diagnostic::error(span.unwrap_or_default(), problem));
        }
        Ok(())
    }

    fn translate(&mut self, body: Body<'a>) {
        match body {
            Body::Function(exp) => self.function_body(exp),
            Body::Value(pat, exp, var) => {
                self.begin(0, Some(exp));
                self.match_privately(pat, exp);
                let value = self.variable(var, &[]);
                self.finish(Exit::Return(value));
            }
            Body::Initialiser(pat, exp) => {
                self.out.funcs[self.cursor.func].role = Role::Initialiser;
                self.begin(0, Some(exp));
                self.initialise(pat, exp);
                let unit = self.push(Op::Tuple, []);
                self.finish(Exit::Return(unit));
            }
            Body::Elements(elements) => {
                let mut list = self.begin(1, elements.first().copied())[0];
                for &element in elements {
                    let head = self.value(element);
                    list = self.cons(head, list);
                }
                self.finish(Exit::Return(list));
            }
            Body::Entry(var, arity) => {
                let argument = match *self.begin(arity, None) {
                    [only] => only,
                    ref params => self.push(Op::Tuple, params.iter().copied()),
                };
                let function = self.variable(var, &[]);
                self.call(
                    Callee::Closure,
                    [function, argument].into(),
                    Destination::Return,
                );
            }
        }
    }
}
