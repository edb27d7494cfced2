//! Checks that a module is well formed:
//!
//! - every handle names something that exists;
//! - each constant, operand, result and edge argument has the type that its place needs;
//! - each value is defined once, and its definition dominates its reachable uses;
//! - the entry block takes the function's parameters, and no edge leads to it;
//! - a switch has distinct keys, valid for its variant, and one edge more than it has keys;
//! - imports and exports deal only in numbers, and export names differ;
//! - initial data lies within raw memory.

mod declarations;
mod functions;

use crate::text::{FunctionPrinter, Names};
use crate::{Block, Const, Func, Module, Shape, Signature, Type};
use functions::Fault;
use std::cell::OnceCell;
use std::fmt;

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The function, unless the fault is in a declaration.
    pub func: Option<Func>,
    /// The block and the index of the instruction; a terminator's is the number of instructions.
    pub position: Option<(Block, usize)>,
    /// The same place, as the text format prints it.
    pub context: String,
    /// What is wrong.
    pub message: String,
}

/// Everything that is wrong with a module, one problem a line when displayed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyError {
    /// At least one problem.
    pub problems: Vec<Problem>,
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = self
            .problems
            .iter()
            .map(|p| format!("{}: {}", p.context, p.message))
            .collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for VerifyError {}

/// Checks types, dominance, terminators and arguments, and reports every problem found.
///
/// Analyses, passes and code generators assume a module that passes.
pub fn verify(module: &Module) -> Result<(), VerifyError> {
    let checker = Checker {
        module,
        names: OnceCell::new(),
    };
    let mut problems = Vec::new();
    checker.declarations(&mut |context, result| {
        if let Err(message) = result {
            problems.push(Problem {
                func: None,
                position: None,
                context: context(),
                message,
            });
        }
    });
    for (id, func) in &module.funcs {
        let faults = checker.function(func);
        if faults.is_empty() {
            continue;
        }
        let printer = FunctionPrinter::new(checker.names(), id);
        problems.extend(faults.into_iter().map(|(position, fault)| {
            let mut context = format!("func {}", checker.names().func(id));
            if let Some((block, index)) = position {
                let statement = match func.blocks[block].insts.get(index) {
                    Some(inst) => printer.inst(inst).to_string(),
                    None => printer.terminator(block).to_string(),
                };
                context = format!("{context}, {}, `{statement}`", printer.label(block));
            }
            let message = match fault {
                Fault::Other(message) => message,
                Fault::Value(value, message) => format!("{} {message}", printer.value(value)),
                Fault::Edge(block, message) => {
                    format!("the edge to {}: {message}", printer.label(block))
                }
            };
            Problem {
                func: Some(id),
                position,
                context,
                message,
            }
        }));
    }
    if problems.is_empty() {
        Ok(())
    } else {
        Err(VerifyError { problems })
    }
}

type Check = Result<(), String>;

fn require(holds: bool, message: &str) -> Check {
    holds.ok_or_else(|| message.into())
}

fn only_numbers(sig: &Signature) -> Check {
    require(
        sig.params
            .iter()
            .chain(&sig.results)
            .all(|ty| ty.is_number()),
        "only numbers pass to and from the host",
    )
}

struct Checker<'m> {
    module: &'m Module,
    names: OnceCell<Names<'m>>,
}

impl<'m> Checker<'m> {
    fn names(&self) -> &Names<'m> {
        self.names.get_or_init(|| Names::new(self.module))
    }

    fn ty(&self, ty: Type) -> Check {
        let exists = match ty {
            Type::Ref(ty) => self.module.types.is_valid(ty),
            Type::Func(sig) => self.module.func_types.is_valid(sig),
            _ => true,
        };
        require(exists, "a type does not exist")
    }

    fn signature(&self, sig: &Signature) -> Check {
        sig.params
            .iter()
            .chain(&sig.results)
            .try_for_each(|&ty| self.ty(ty))
    }

    fn same(
        &self,
        what: &str,
        expected: &[Type],
        found: impl Iterator<Item = Type> + Clone,
    ) -> Check {
        if found.clone().eq(expected.iter().copied()) {
            return Ok(());
        }
        let found: Vec<_> = found.collect();
        Err(format!(
            "expected {what} {}, found {}",
            self.names().types(expected),
            self.names().types(&found)
        ))
    }

    fn constant(&self, constant: Const, expected: Type) -> Check {
        let module = self.module;
        match constant {
            Const::Case(ty, case) => {
                let def = module
                    .types
                    .get(ty)
                    .filter(|def| matches!(def.shape, Shape::Variant(_)));
                require(
                    def.and_then(|def| def.fields(case)) == Some(&[]),
                    "a constant case must be a variant's and have no fields",
                )?;
            }
            Const::Func(sig, func) => {
                let declared = module.funcs.get(func).map(|func| &func.sig);
                require(
                    declared.is_some() && declared == module.func_types.get(sig),
                    "the function does not have that signature",
                )?;
            }
            Const::Null(ty) => require(!ty.is_number(), "a number cannot be null")?,
            _ => {}
        }
        self.same(
            "a constant of type",
            &[expected],
            module.const_type(constant).into_iter(),
        )
    }
}
