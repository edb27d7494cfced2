//! Closes every function, by passing the variables that it captures as leading parameters.
//!
//! Functions that are declared together share an environment: the variables that any of them
//! uses from outside. Mentioning a function is a use of its environment. A small environment
//! stands for its variables; a large one is a tuple, which keeps parameter lists short and the
//! whole pass linear. Establishes closed, tidy functions.

use super::flat::{Callee, Exit, Func, Function, Inst, Op, Program, Var, Vars};
use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;

/// How functions nest. A function is numbered after the one that makes its environment.
#[derive(Default)]
pub(super) struct Scopes {
    /// The function that defines each variable.
    pub owners: PrimaryMap<Var, Func>,
    /// The result of the [`Op::Environment`] that each local function captures through.
    pub environments: PrimaryMap<Func, Option<Var>>,
    /// Every environment, in order, with the most variables it may have without being a tuple.
    pub limits: Vec<(Var, usize)>,
}

struct Environment {
    /// Sorted. None is itself an environment that stands for its variables.
    variables: Vec<Var>,
    is_tuple: bool,
}

type Environments = FxHashMap<Var, Environment>;

pub(super) fn lift(program: &mut Program, scopes: &Scopes) {
    let mut free = free_variables(program, scopes);
    let mut environments = Environments::default();
    for &(env, limit) in &scopes.limits {
        let free = free.remove(&env).unwrap_or_default();
        let expanded = free.iter().flat_map(|var| expand(&environments, var));
        let variables = sorted(expanded.copied().collect());
        let is_tuple = variables.len() > limit;
        environments.insert(
            env,
            Environment {
                variables,
                is_tuple,
            },
        );
    }
    let mut renamed = SecondaryMap::with_capacity(scopes.owners.len());
    for (func, function) in &mut program.funcs {
        let mut closer = Closer {
            scopes,
            environments: &environments,
            func,
            renamed: &mut renamed,
            count: 0,
            insts: Vec::new(),
        };
        closer.close(function);
        function.tidy();
    }
}

fn sorted(mut vars: Vec<Var>) -> Vec<Var> {
    vars.sort_unstable();
    vars.dedup();
    vars
}

/// The variables that are passed in place of `var`.
fn expand<'a>(environments: &'a Environments, var: &'a Var) -> &'a [Var] {
    match environments.get(var) {
        Some(env) if !env.is_tuple => &env.variables,
        _ => std::slice::from_ref(var),
    }
}

/// The variables and environments that each environment's functions use from outside.
fn free_variables(program: &Program, scopes: &Scopes) -> FxHashMap<Var, Vec<Var>> {
    let mut free: FxHashMap<Var, Vec<Var>> = FxHashMap::default();
    for (func, function) in program.funcs.iter().rev() {
        let Some(env) = scopes.environments[func] else {
            continue;
        };
        let inner = function.insts().filter(|inst| inst.op == Op::Environment);
        let used = (function.insts().flat_map(|inst| &inst.args))
            .chain(
                function
                    .blocks
                    .values()
                    .flat_map(|block| block.exit.operands()),
            )
            .chain(inner.filter_map(|inst| free.get(&inst.result)).flatten())
            .copied()
            .chain(
                function
                    .mentions()
                    .filter_map(|other| scopes.environments[other]),
            );
        let outside = used.filter(|&var| var != env && scopes.owners[var] != func);
        let outside = sorted(outside.collect());
        free.entry(env).or_default().extend(outside);
    }
    free
}

/// Rewrites one function, numbering its variables afresh.
struct Closer<'a> {
    scopes: &'a Scopes,
    environments: &'a Environments,
    func: Func,
    /// The new number of a variable, valid in the function beside it.
    renamed: &'a mut SecondaryMap<Var, Option<(Func, Var)>>,
    count: u32,
    insts: Vec<Inst>,
}

impl<'a> Closer<'a> {
    fn close(&mut self, function: &mut Function) {
        let own = self.scopes.environments[self.func].as_slice().to_vec();
        let captured = own.iter().flat_map(|env| expand(self.environments, env));
        function.blocks[Function::ENTRY]
            .params
            .splice(0..0, captured.copied());
        for block in function.blocks.values_mut() {
            block
                .params
                .iter_mut()
                .for_each(|param| *param = self.rename(*param));
        }
        for block in function.blocks.values_mut() {
            self.insts.reserve(block.insts.len());
            for mut inst in std::mem::take(&mut block.insts) {
                inst.args.iter_mut().for_each(|arg| *arg = self.read(*arg));
                match inst.op {
                    Op::Closure(func) => self.pass_environment(func, &mut inst.args),
                    Op::Environment => {
                        let env = &self.environments[&inst.result];
                        if !env.is_tuple {
                            continue;
                        }
                        inst.args = env.variables.iter().map(|&var| self.read(var)).collect();
                    }
                    _ => {}
                }
                inst.result = self.rename(inst.result);
                self.insts.push(inst);
            }
            block
                .exit
                .operands_mut()
                .iter_mut()
                .for_each(|var| *var = self.read(*var));
            if let Exit::Call {
                callee: Callee::Direct(func),
                args,
                ..
            } = &mut block.exit
            {
                self.pass_environment(*func, args);
            }
            block.insts = std::mem::take(&mut self.insts);
        }
        function.var_count = self.count;
    }

    fn pass_environment(&mut self, callee: Func, args: &mut Vars) {
        if let Some(env) = &self.scopes.environments[callee] {
            let captured = expand(self.environments, env);
            args.splice(0..0, captured.iter().map(|&var| self.read(var)));
        }
    }

    fn fresh(&mut self) -> Var {
        self.count += 1;
        Var::from_u32(self.count - 1)
    }

    fn rename(&mut self, var: Var) -> Var {
        match self.renamed[var] {
            Some((func, renamed)) if func == self.func => renamed,
            _ => {
                let renamed = self.fresh();
                self.renamed[var] = Some((self.func, renamed));
                renamed
            }
        }
    }

    /// A variable's value here. One in the function's tuple is read only where it is needed.
    fn read(&mut self, var: Var) -> Var {
        if self.scopes.owners[var] != self.func
            && let Some(own) = self.scopes.environments[self.func]
            && let Environment {
                variables,
                is_tuple: true,
            } = &self.environments[&own]
            && let Ok(index) = variables.binary_search(&var)
        {
            let (args, result) = (Vars::from([self.rename(own)]), self.fresh());
            let (op, origin) = (Op::Field(index as u32), None.into());
            self.insts.push(Inst {
                result,
                op,
                args,
                origin,
            });
            return result;
        }
        self.rename(var)
    }
}
