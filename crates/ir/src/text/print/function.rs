//! A function as text.
//!
//! The text depends on the function's structure, not on how its entities were numbered: blocks come
//! in reverse postorder, values are counted within their block, and constants stand at their uses.

use crate::analysis::Cfg;
use crate::text::names::{Names, commas, quoted};
use crate::text::{PLAIN_OPS, name_in};
use crate::{Block, Callee, Const, Edge, Func, Function, Inst, Op, Terminator, Type, Value};
use cranelift_entity::{EntityRef, SecondaryMap};
use std::fmt::{self, Display, Formatter, from_fn};

#[derive(Clone, Copy, Default)]
enum Spelling {
    #[default]
    Undefined,
    Constant(Const),
    /// The block's number, and the value's within it.
    Numbered(u32, u32),
}

/// Prints one function, or parts of it, with canonical names.
pub(crate) struct FunctionPrinter<'a> {
    names: &'a Names<'a>,
    id: Func,
    func: &'a Function,
    pub order: Vec<Block>,
    numbers: SecondaryMap<Block, Option<u32>>,
    values: Vec<Spelling>,
}

impl<'a> FunctionPrinter<'a> {
    pub(crate) fn new(names: &'a Names<'a>, id: Func) -> Self {
        let func = &names.module.funcs[id];
        let cfg = Cfg::new(func);
        let unreachable = func.blocks.keys().filter(|&block| !cfg.is_reachable(block));
        let order: Vec<Block> = cfg.rpo().iter().copied().chain(unreachable).collect();
        let mut numbers = SecondaryMap::new();
        let mut values = vec![Spelling::Undefined; func.values.len()];
        for (number, &block) in (0..).zip(&order) {
            numbers[block] = Some(number);
            let data = &func.blocks[block];
            let results = data
                .insts
                .iter()
                .flat_map(|inst| inst.results.iter().map(|v| (v, inst.constant())));
            let mut count = 0;
            for (value, constant) in data.params.iter().map(|v| (v, None)).chain(results) {
                if let Some(slot) = values.get_mut(value.index()) {
                    *slot = constant.map(Spelling::Constant).unwrap_or_else(|| {
                        count += 1;
                        Spelling::Numbered(number, count - 1)
                    });
                }
            }
        }
        Self {
            names,
            id,
            func,
            order,
            numbers,
            values,
        }
    }

    pub(crate) fn value(&self, value: Value) -> impl Display {
        from_fn(
            move |f| match self.values.get(value.index()).copied().unwrap_or_default() {
                Spelling::Undefined => write!(f, "undefined_{value}"),
                Spelling::Constant(constant) => self.names.constant(constant).fmt(f),
                Spelling::Numbered(block, index) => write!(f, "v{block}.{index}"),
            },
        )
    }

    pub(crate) fn label(&self, block: Block) -> impl Display {
        from_fn(move |f| match self.numbers[block] {
            Some(number) => write!(f, "b{number}"),
            None => write!(f, "undefined_{block}"),
        })
    }

    fn list(&self, values: &[Value]) -> impl Display {
        commas(values.iter().map(|&value| self.value(value)))
    }

    fn type_of(&self, value: Option<&Value>) -> impl Display {
        let ty = value
            .and_then(|&value| self.func.values.get(value))
            .copied();
        from_fn(move |f| match ty {
            Some(ty) => self.names.ty(ty).fmt(f),
            None => f.write_str("?"),
        })
    }

    fn params(&self, block: Block) -> impl Display {
        commas(self.func.blocks[block].params.iter().map(move |v| {
            from_fn(move |f| write!(f, "{}: {}", self.value(*v), self.type_of(Some(v))))
        }))
    }

    /// A block's label, parameters and coldness.
    pub(crate) fn heading(&self, block: Block) -> impl Display {
        from_fn(move |f| {
            self.label(block).fmt(f)?;
            if !self.func.blocks[block].params.is_empty() {
                write!(f, "({})", self.params(block))?;
            }
            f.write_str(if self.func.blocks[block].cold {
                " cold:"
            } else {
                ":"
            })
        })
    }

    fn call(&self, callee: Callee, args: &[Value]) -> impl Display {
        from_fn(move |f| match (callee, args) {
            (Callee::Direct(func), _) => {
                write!(f, "{}({})", self.names.func(func), self.list(args))
            }
            (_, [first, rest @ ..]) => write!(
                f,
                "{} {}({})",
                self.type_of(Some(first)),
                self.value(*first),
                self.list(rest)
            ),
            (_, []) => f.write_str("?()"),
        })
    }

    pub(crate) fn inst(&self, inst: &Inst) -> impl Display {
        from_fn(move |f| {
            if !inst.results.is_empty() && inst.constant().is_none() {
                write!(f, "{} = ", self.list(&inst.results))?;
            }
            self.operation(f, inst.op, &inst.args)?;
            self.names.location(inst.loc).fmt(f)
        })
    }

    fn operation(&self, f: &mut Formatter, op: Op, args: &[Value]) -> fmt::Result {
        let names = self.names;
        let subject = op.subject().and_then(|i| args.get(i));
        let heap = subject.and_then(|&value| self.func.heap_type(value));
        let verb = |reads| if reads { "get" } else { "set" };
        match op {
            Op::Call(callee) => return write!(f, "call {}", self.call(callee, args)),
            Op::New { ty, case } => {
                return write!(
                    f,
                    "new {}({})",
                    names.type_and_case(ty, case),
                    self.list(args)
                );
            }
            Op::Const(constant) => write!(f, "const {}", names.constant(constant))?,
            Op::Scalar(op) => f.write_str(op.name())?,
            Op::GlobalGet(global) => write!(f, "global.get {}", names.global(global))?,
            Op::GlobalSet(global) => write!(f, "global.set {}", names.global(global))?,
            Op::Get { case, field } | Op::Set { case, field } => {
                let verb = verb(matches!(op, Op::Get { .. }));
                match heap {
                    Some(ty) => write!(f, "{verb} {}[{field}]", names.type_and_case(ty, case))?,
                    None => write!(f, "{verb} ?[{field}]")?,
                }
            }
            Op::ArrayNew(ty) => write!(f, "array.new {}", names.ty(Type::Ref(ty)))?,
            Op::ArrayGet(field) | Op::ArraySet(field) => {
                write!(
                    f,
                    "array.{} {}",
                    verb(matches!(op, Op::ArrayGet(_))),
                    self.type_of(subject)
                )?;
                if field > 0
                    || heap
                        .and_then(|ty| names.module.element(ty))
                        .is_some_and(|fields| fields.len() > 1)
                {
                    write!(f, "[{field}]")?;
                }
            }
            Op::Load { storage, offset } | Op::Store { storage, offset } => {
                write!(
                    f,
                    "{} {}",
                    if matches!(op, Op::Load { .. }) {
                        "load"
                    } else {
                        "store"
                    },
                    names.storage(storage)
                )?;
                if offset > 0 {
                    write!(f, "+{offset}")?;
                }
            }
            _ if op.subject().is_some() => {
                write!(f, "{} {}", name_in(&PLAIN_OPS, &op), self.type_of(subject))?
            }
            _ => f.write_str(name_in(&PLAIN_OPS, &op))?,
        }
        if args.is_empty() {
            Ok(())
        } else {
            write!(f, " {}", self.list(args))
        }
    }

    fn edge(&self, edge: &Edge) -> impl Display {
        from_fn(move |f| match &edge.args[..] {
            [] => self.label(edge.block).fmt(f),
            args => write!(f, "{}({})", self.label(edge.block), self.list(args)),
        })
    }

    /// A switch's key: a case name or a number.
    pub(crate) fn key(&self, value: Value, key: i32) -> impl Display {
        from_fn(move |f| match self.func.heap_type(value) {
            Some(ty) => f.write_str(self.names.case(ty, key as u32)),
            None => key.fmt(f),
        })
    }

    pub(crate) fn terminator(&self, block: Block) -> impl Display {
        from_fn(move |f| {
            let data = &self.func.blocks[block];
            match &data.term {
                Terminator::Jump(edge) => write!(f, "jump {}", self.edge(edge))?,
                Terminator::Branch {
                    cond,
                    edges: [yes, no],
                } => {
                    write!(
                        f,
                        "branch {}, {}, {}",
                        self.value(*cond),
                        self.edge(yes),
                        self.edge(no)
                    )?;
                }
                Terminator::Switch { value, keys, edges } => {
                    f.write_str("switch ")?;
                    if self.func.heap_type(*value).is_some() {
                        write!(f, "{} ", self.type_of(Some(value)))?;
                    }
                    write!(f, "{} {{", self.value(*value))?;
                    for (i, edge) in edges.iter().enumerate() {
                        match keys.get(i) {
                            Some(&key) => {
                                write!(f, " {}: {},", self.key(*value, key), self.edge(edge))?
                            }
                            None => write!(f, " else {}", self.edge(edge))?,
                        }
                    }
                    f.write_str(" }")?;
                }
                Terminator::Invoke {
                    callee,
                    args,
                    edges: [to, catch],
                } => {
                    write!(
                        f,
                        "invoke {} to {} catch {}",
                        self.call(*callee, args),
                        self.edge(to),
                        self.edge(catch)
                    )?;
                }
                Terminator::TailCall { callee, args } => {
                    write!(f, "tail_call {}", self.call(*callee, args))?
                }
                Terminator::Return(values) if values.is_empty() => f.write_str("return")?,
                Terminator::Return(values) => write!(f, "return {}", self.list(values))?,
                Terminator::Raise(value) => write!(f, "raise {}", self.value(*value))?,
                Terminator::Trap => f.write_str("trap")?,
                Terminator::Unreachable => f.write_str("unreachable")?,
            }
            self.names.location(data.term_loc).fmt(f)
        })
    }

    /// A block's instructions and terminator, one a line.
    pub(crate) fn statements(&self, block: Block) -> impl Display {
        from_fn(move |f| {
            for inst in self.func.blocks[block]
                .insts
                .iter()
                .filter(|inst| inst.constant().is_none())
            {
                writeln!(f, "  {}", self.inst(inst))?;
            }
            writeln!(f, "  {}", self.terminator(block))
        })
    }
}

impl Display for FunctionPrinter<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (names, func) = (self.names, self.func);
        write!(f, "func {}", names.func(self.id))?;
        match self.order.first() {
            Some(&entry) => write!(f, "({})", self.params(entry))?,
            None => names.types(&func.sig.params).fmt(f)?,
        }
        write!(
            f,
            "{}{}",
            names.results(&func.sig.results),
            names.location(func.loc)
        )?;
        if let Some(import) = &func.import {
            let reenters = if import.reenters { " reenters" } else { "" };
            return writeln!(
                f,
                " = import {} {}{reenters}",
                quoted(import.module.as_bytes()),
                quoted(import.name.as_bytes())
            );
        }
        writeln!(
            f,
            " {{{}",
            if func.blocks.values().next().is_some_and(|entry| entry.cold) {
                " cold"
            } else {
                ""
            }
        )?;
        for &block in &self.order {
            if block != func.entry() {
                writeln!(f, "{}", self.heading(block))?;
            }
            self.statements(block).fmt(f)?;
        }
        writeln!(f, "}}")
    }
}
