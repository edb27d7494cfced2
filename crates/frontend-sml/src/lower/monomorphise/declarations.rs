//! Declarations, and the variables that they bind.

use super::functions::is_function;
use super::types::{Ground, Instance, Types};
use super::{Body, Translator};
use crate::core::{self, Arenas, Dec, Exp, Pat, PatKind, Ty, TyVar};
use crate::lower::flat::{Global, Op, Var, Vars};
use rustc_hash::FxHashMap;

/// Named functions pass up to this many captured variables as arguments.
const CAPTURE_LIMIT: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Binding<'a> {
    Local(Var),
    Global(Global),
    Deferred(Deferred<'a>),
}

/// A variable that is translated when first used, once for each type it is used at.
#[derive(Clone, Copy)]
pub(super) struct Deferred<'a> {
    dec: &'a Dec,
    env: Option<Var>,
    definition: Definition,
}

/// A declaration, the instance that holds it, and types for some of its type variables.
pub(super) type Choice = (*const Dec, Instance, Vec<(TyVar, Ground)>);

#[derive(Clone, Copy)]
enum Definition {
    Function(Exp),
    /// A polymorphic value. It has no effects, so each use evaluates it afresh.
    Value(Pat, Exp),
}

/// The position in the library of the declaration of each of its variables.
pub(super) fn index(program: &core::Program) -> FxHashMap<core::Var, usize> {
    let mut index = FxHashMap::default();
    for (position, dec) in program.library.iter().enumerate() {
        let vars = match dec {
            Dec::Val { pat, .. } => variables(&program.arenas, *pat),
            Dec::Rec { funs, .. } => funs.iter().map(|fun| fun.0).collect(),
            Dec::Exception(_) => continue,
        };
        index.extend(vars.into_iter().map(|var| (var, position)));
    }
    index
}

fn variables(core: &Arenas, pat: Pat) -> Vec<core::Var> {
    let (mut found, mut pending) = (Vec::new(), vec![pat]);
    while let Some(pat) = pending.pop() {
        match &core.pats[pat] {
            PatKind::Wild | PatKind::Literal(_) | PatKind::Equals(_) => {}
            PatKind::Var(var, inner) => {
                found.push(*var);
                pending.extend(inner);
            }
            PatKind::Con(_, inner) => pending.extend(inner),
            PatKind::Record(fields, _) => pending.extend(fields.iter().map(|field| field.1)),
            PatKind::List(items) => pending.extend(items),
        }
    }
    found
}

impl<'a> Translator<'a> {
    /// The variables of a declaration that wait until they are used.
    fn deferred(&self, dec: &Dec) -> Vec<(core::Var, Definition)> {
        match *dec {
            Dec::Rec { ref funs, .. } => {
                let function = |&(var, exp)| (var, Definition::Function(exp));
                funs.iter().map(function).collect()
            }
            Dec::Val {
                ref tyvars,
                pat,
                exp,
            } => match self.core.pats[pat] {
                PatKind::Var(var, None) if is_function(&self.core.exps[exp].kind) => {
                    vec![(var, Definition::Function(exp))]
                }
                _ if tyvars.is_empty() => Vec::new(),
                _ => {
                    let value = |var| (var, Definition::Value(pat, exp));
                    variables(self.core, pat).into_iter().map(value).collect()
                }
            },
            Dec::Exception(_) => Vec::new(),
        }
    }

    /// Binds a declaration's deferred variables, and says whether there were any.
    fn defer(&mut self, dec: &'a Dec, instance: Instance, is_local: bool) -> bool {
        let deferred = self.deferred(dec);
        let any = !deferred.is_empty();
        let env = (any && is_local).then(|| self.environment(CAPTURE_LIMIT));
        for (var, definition) in deferred {
            let binding = Binding::Deferred(Deferred {
                dec,
                env,
                definition,
            });
            self.bindings.insert((instance, var), binding);
        }
        any
    }

    fn is_variable(&self, pat: Pat) -> bool {
        matches!(self.core.pats[pat], PatKind::Var(_, None))
    }

    pub(super) fn declare_top(&mut self, dec: &'a Dec, root: Instance, position: usize) {
        let deferred = self.defer(dec, root, false);
        let &Dec::Val { pat, exp, .. } = dec else {
            return;
        };
        if deferred && self.is_variable(pat) {
            return;
        }
        let vars = if deferred {
            Vec::new()
        } else {
            variables(self.core, pat)
        };
        for &var in &vars {
            let global = self.out.globals.push(self.name(var));
            self.bindings.insert((root, var), Binding::Global(global));
        }
        let name = vars.first().map_or("_".to_owned(), |&var| self.name(var));
        let func = self.schedule(
            format!("val {name}"),
            None,
            root,
            Body::Initialiser(pat, exp),
        );
        self.initialisers.push((position, func));
    }

    /// The body of a top-level `val`.
    pub(super) fn initialise(&mut self, pat: Pat, exp: Exp) {
        let root = self.cursor.instance;
        self.match_privately(pat, exp);
        for var in variables(self.core, pat) {
            if let Binding::Global(global) = self.bindings[&(root, var)] {
                let value = self.variable(var, &[]);
                self.push(Op::SetGlobal(global), [value]);
            }
        }
    }

    pub(super) fn declare_local(&mut self, dec: &'a Dec) {
        let instance = self.cursor.instance;
        let deferred = self.defer(dec, instance, true);
        match *dec {
            Dec::Val { pat, exp, .. } if !deferred => self.match_value(pat, exp),
            // The pattern may fail even if no variable of it is ever used.
            Dec::Val { pat, exp, .. } if !self.is_variable(pat) => {
                self.match_privately(pat, exp);
                self.cursor.instance = instance;
            }
            Dec::Exception(con) => self.declare_exception(con),
            _ => {}
        }
    }

    /// Moves into a new instance and binds the pattern's variables there.
    pub(super) fn match_privately(&mut self, pat: Pat, exp: Exp) {
        self.cursor.instance = self.types.instance(self.cursor.instance, Vec::new());
        self.match_value(pat, exp);
    }

    pub(super) fn bind(&mut self, var: core::Var, value: Var) {
        self.bindings
            .insert((self.cursor.instance, var), Binding::Local(value));
    }

    /// A variable's binding, and the instance that holds it.
    fn lookup(&mut self, var: core::Var) -> (Instance, Binding<'a>) {
        let found = self.types.chain(self.cursor.instance).find_map(|instance| {
            self.bindings
                .get(&(instance, var))
                .map(|&binding| (instance, binding))
        });
        found.unwrap_or_else(|| {
            let position = self.library[&var];
            self.declare_top(&self.source.library[position], Types::LIBRARY, position);
            (Types::LIBRARY, self.bindings[&(Types::LIBRARY, var)])
        })
    }

    pub(super) fn variable(&mut self, var: core::Var, args: &[Ty]) -> Var {
        let (
            owner,
            Deferred {
                dec,
                env,
                definition,
            },
        ) = match self.lookup(var) {
            (_, Binding::Local(value)) => return value,
            (_, Binding::Global(global)) => return self.push(Op::GetGlobal(global), []),
            (owner, Binding::Deferred(deferred)) => (owner, deferred),
        };
        let instance = self.instantiate(owner, dec, var, args);
        let func = self
            .functions
            .get(&(instance, var))
            .copied()
            .unwrap_or_else(|| {
                let body = match definition {
                    Definition::Function(exp) => Body::Function(exp),
                    Definition::Value(pat, exp) => Body::Value(pat, exp, var),
                };
                let func = self.schedule(self.name(var), env, instance, body);
                self.functions.insert((instance, var), func);
                func
            });
        match definition {
            Definition::Function(_) => self.push(Op::Closure(func), []),
            Definition::Value(..) => self.call_direct(func, Vars::new()),
        }
    }

    /// The copy of `dec`, which `owner` holds, for a use of its variable at these types.
    fn instantiate(&mut self, owner: Instance, dec: &Dec, var: core::Var, args: &[Ty]) -> Instance {
        if matches!(dec, Dec::Val { tyvars, .. } | Dec::Rec { tyvars, .. } if tyvars.is_empty()) {
            return owner;
        }
        let (dec, here) = (std::ptr::from_ref(dec), self.cursor.instance);
        // Inside a declaration, its variables are monomorphic.
        let is_copy = |instance: &Instance| self.originals[*instance] == Some(dec);
        if let Some(enclosing) = self.types.chain(here).find(is_copy) {
            return enclosing;
        }
        let types = args.iter().map(|&arg| self.types.ground(arg, here));
        let tyvars = self.core.vars[var].tyvars.iter().copied();
        // A variable that nothing chooses is `unit` too.
        let mut chosen: Vec<_> = tyvars
            .zip(types)
            .filter(|pair| pair.1 != Types::UNIT)
            .collect();
        chosen.sort_unstable();
        let copy = self.instances.entry((dec, owner, chosen));
        *copy.or_insert_with_key(|(.., chosen)| {
            let instance = self.types.instance(owner, chosen.clone());
            self.originals[instance] = Some(dec);
            instance
        })
    }
}
