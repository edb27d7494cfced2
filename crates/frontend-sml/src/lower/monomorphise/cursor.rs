//! Appends Flat code at the current position.

use super::Translator;
use super::types::Instance;
use crate::core::Exp;
use crate::lower::flat::{
    Block, Callee, Exit, Func, Function, Inst, Key, Op, Origin, Text, Var, Vars,
};
use cranelift_entity::EntityRef;
use kumiki_ir::Const;

pub(super) struct Cursor {
    pub func: Func,
    pub block: Block,
    pub handler: Option<Block>,
    pub instance: Instance,
    pub origin: Origin,
}

impl Cursor {
    pub fn at(func: Func, instance: Instance) -> Self {
        Cursor {
            func,
            block: Function::ENTRY,
            handler: None,
            instance,
            origin: None.into(),
        }
    }
}

/// Where an expression's value goes.
#[derive(Clone, Copy)]
pub(super) enum Destination {
    /// To the caller. Never used under a handler.
    Return,
    /// To a block of one parameter.
    Block(Block),
}

impl Translator<'_> {
    pub(super) fn new_function(&mut self, name: String, env: Option<Var>) -> Func {
        self.scopes.environments.push(env);
        self.out.funcs.push(Function {
            name,
            ..Function::default()
        })
    }

    /// Opens the current function's body and returns its parameters.
    pub(super) fn begin(&mut self, arity: usize, source: Option<Exp>) -> Vars {
        if let Some(exp) = source {
            self.locate(exp);
        }
        self.out.funcs[self.cursor.func].origin = self.cursor.origin;
        let entry = self.new_block(arity);
        self.enter(entry)
    }

    /// Attributes the code that follows to `exp`.
    pub(super) fn locate(&mut self, exp: Exp) {
        if !self.types.in_library(self.cursor.instance) {
            self.cursor.origin = exp.into();
        }
    }

    fn new_var(&mut self) -> Var {
        self.scopes.owners.push(self.cursor.func)
    }

    pub(super) fn new_block(&mut self, arity: usize) -> Block {
        let params = (0..arity).map(|_| self.new_var()).collect();
        self.out.funcs[self.cursor.func].new_block(params)
    }

    /// Moves to a block and returns its parameters.
    pub(super) fn enter(&mut self, block: Block) -> Vars {
        self.cursor.block = block;
        self.out.funcs[self.cursor.func].blocks[block]
            .params
            .clone()
    }

    pub(super) fn push(&mut self, op: Op, args: impl IntoIterator<Item = Var>) -> Var {
        let result = self.new_var();
        let block = &mut self.out.funcs[self.cursor.func].blocks[self.cursor.block];
        block.insts.push(Inst {
            result,
            op,
            args: args.into_iter().collect(),
            origin: self.cursor.origin,
        });
        result
    }

    pub(super) fn number(&mut self, value: i32) -> Var {
        self.push(Op::Number(Const::I32(value)), [])
    }

    pub(super) fn text(&mut self, bytes: &[u8]) -> Text {
        Text::new(self.out.texts.insert_full(bytes.into()).0)
    }

    /// Marks the point at which some functions capture their variables. More than `limit`
    /// variables are shared through one object.
    pub(super) fn environment(&mut self, limit: usize) -> Var {
        let env = self.push(Op::Environment, []);
        self.scopes.limits.push((env, limit));
        env
    }

    pub(super) fn finish(&mut self, exit: Exit) {
        let block = &mut self.out.funcs[self.cursor.func].blocks[self.cursor.block];
        block.exit = exit;
        block.exit_origin = self.cursor.origin;
    }

    pub(super) fn jump(&mut self, target: Block) {
        self.finish(Exit::Jump(target, Vars::new()));
    }

    pub(super) fn branch(&mut self, value: Var, yes: Block, no: Block) {
        self.finish(Exit::Switch {
            value,
            keys: vec![Key::Number(0)],
            targets: vec![no, yes],
        });
    }

    pub(super) fn send(&mut self, value: Var, destination: Destination) {
        self.finish(match destination {
            Destination::Return => Exit::Return(value),
            Destination::Block(block) => Exit::Jump(block, [value].into()),
        });
    }

    pub(super) fn raise(&mut self, exception: Var) {
        self.finish(match self.cursor.handler {
            Some(handler) => Exit::Jump(handler, [exception].into()),
            None => Exit::Raise(exception),
        });
    }

    pub(super) fn call(&mut self, callee: Callee, args: Vars, destination: Destination) {
        self.finish(Exit::Call {
            callee,
            args,
            next: match destination {
                Destination::Return => None,
                Destination::Block(block) => Some(block),
            },
            handler: self.cursor.handler,
        });
    }

    /// Continues after code that sends a value to a destination, and returns that value.
    pub(super) fn join(&mut self, code: impl FnOnce(&mut Self, Destination)) -> Var {
        let join = self.new_block(1);
        code(self, Destination::Block(join));
        self.enter(join)[0]
    }

    pub(super) fn call_direct(&mut self, func: Func, args: Vars) -> Var {
        self.join(|this, destination| this.call(Callee::Direct(func), args, destination))
    }
}
