//! Finds what the program reaches, and puts its initialisers under one start function.
//!
//! Assumes that a global is read only by code that runs after its initialiser. Establishes that
//! every global which reached code writes is also read.

use super::flat::{Callee, Exit, Func, Function, Global, Op, Program, Role, Vars};
use cranelift_entity::{EntitySet, packed_option::PackedOption};

/// How many calls one function of the top level makes; engines compile huge functions slowly.
const CHUNK: usize = 256;

pub(super) struct Reach {
    pub start: Func,
    /// Every reached function. The initialisers come first, in running order.
    pub funcs: Vec<Func>,
}

#[derive(Default)]
struct Marks {
    seen: EntitySet<Func>,
    read: EntitySet<Global>,
    /// The functions that marked ones mention.
    mentioned: Vec<Func>,
}

impl Marks {
    fn mark(&mut self, program: &Program, root: Func) {
        let mut pending = vec![root];
        while let Some(func) = pending.pop() {
            let function = &program.funcs[func];
            for inst in function.insts() {
                if let Op::GetGlobal(global) = inst.op {
                    self.read.insert(global);
                }
            }
            for other in function.mentions().filter(|&other| self.seen.insert(other)) {
                pending.push(other);
                self.mentioned.push(other);
            }
        }
    }
}

pub(super) fn shake(program: &mut Program) -> Reach {
    let (mut marks, mut funcs) = (Marks::default(), Vec::new());
    let entry_points = program.entry_points();
    entry_points
        .iter()
        .for_each(|&func| marks.mark(program, func));
    for &func in program.initialisers.iter().rev() {
        let function = &mut program.funcs[func];
        for block in function.blocks.values_mut() {
            block
                .insts
                .retain(|inst| !matches!(inst.op, Op::SetGlobal(g) if !marks.read.contains(g)));
        }
        function.tidy();
        if has_effect(function) {
            marks.mark(program, func);
            funcs.push(func);
        }
    }
    funcs.reverse();
    let mut steps = funcs.clone();
    while steps.len() > CHUNK {
        steps = steps
            .chunks(CHUNK)
            .map(|chunk| sequence(program, chunk, None.into()))
            .collect();
        funcs.extend(&steps);
    }
    let start = sequence(program, &steps, program.uncaught);
    funcs.extend(
        [start]
            .into_iter()
            .chain(entry_points)
            .chain(marks.mentioned),
    );
    Reach { start, funcs }
}

fn has_effect(function: &Function) -> bool {
    let mut exits = function.blocks.values().map(|block| &block.exit);
    function.has_loop()
        || function.insts().any(|inst| inst.op.has_effect())
        || exits.any(|exit| matches!(exit, Exit::Call { .. } | Exit::Raise(_)))
}

/// A function that calls each of `steps`, and passes any exception to `uncaught`.
fn sequence(program: &mut Program, steps: &[Func], uncaught: PackedOption<Func>) -> Func {
    let mut function = Function {
        name: "top level".to_owned(),
        role: Role::Initialiser,
        ..Function::default()
    };
    let mut block = function.new_block(Vars::new());
    let receiver = |function: &mut Function| {
        let param = function.new_var();
        function.new_block([param].into())
    };
    let call = |func, args, next, handler| Exit::Call {
        callee: Callee::Direct(func),
        args,
        next,
        handler,
    };
    let handler = uncaught.map(|uncaught| {
        let handler = receiver(&mut function);
        let data = &mut function.blocks[handler];
        data.exit = call(uncaught, data.params.clone(), None, None);
        handler
    });
    for &step in steps {
        let next = receiver(&mut function);
        function.blocks[block].exit = call(step, Vars::new(), Some(next), handler);
        block = next;
    }
    let result = function.new_var();
    let last = &mut function.blocks[block];
    last.insts.push(super::flat::Inst {
        result,
        op: Op::Tuple,
        args: Vars::new(),
        origin: None.into(),
    });
    last.exit = Exit::Return(result);
    function.tidy();
    program.funcs.push(function)
}
