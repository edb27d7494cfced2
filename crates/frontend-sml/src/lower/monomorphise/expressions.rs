//! Expressions, in three contexts: for a value, into a destination, and as a condition.

use super::constructors::Constructor;
use super::cursor::Destination;
use super::functions::is_function;
use super::{Body, Translator};
use crate::core::{Clause, ConKind, Exp, ExpKind, Label};
use crate::lower::flat::{Block, Callee, Exit, Key, Op, Var};
use smallvec::SmallVec;

/// A longer list of computed elements is built in pieces this long, to keep functions small.
const LIST_PIECE: usize = 64;

impl<'a> Translator<'a> {
    fn is_builtin(&self, exp: Exp) -> bool {
        match &self.core.exps[exp].kind {
            ExpKind::Fn(_) => false,
            kind => is_function(kind) || matches!(kind, ExpKind::Con(_)),
        }
    }

    pub(super) fn value(&mut self, exp: Exp) -> Var {
        self.locate(exp);
        match &self.core.exps[exp].kind {
            ExpKind::Literal(literal) => self.literal(literal),
            ExpKind::Var(var, args) => self.variable(*var, args),
            &ExpKind::Con(con) if self.core.cons[con].arg.is_none() => self.construct(con, None),
            kind if is_function(kind) || self.is_builtin(exp) => self.closure(exp),
            ExpKind::Record(fields) => self.record(fields),
            ExpKind::List(elements) => self.list(elements),
            &ExpKind::App(function, argument) if self.is_builtin(function) => {
                let argument = self.value(argument);
                self.locate(exp);
                self.apply_builtin(function, argument)
            }
            ExpKind::Let(decs, body) => {
                decs.iter().for_each(|dec| self.declare_local(dec));
                self.value(*body)
            }
            _ => self.join(|this, destination| this.deliver(exp, destination)),
        }
    }

    /// Evaluates an expression and ends the current block by passing on its value.
    pub(super) fn deliver(&mut self, exp: Exp, destination: Destination) {
        self.locate(exp);
        match &self.core.exps[exp].kind {
            &ExpKind::App(function, argument) if !self.is_builtin(function) => {
                let args = [self.value(function), self.value(argument)].into();
                self.locate(exp);
                self.call(Callee::Closure, args, destination);
            }
            ExpKind::Case(subject, clauses) => {
                let subject = self.value(*subject);
                self.case(subject, clauses, None, destination);
            }
            ExpKind::If(arms, otherwise) => {
                for &(condition, result) in arms {
                    let (yes, no) = (self.new_block(0), self.new_block(0));
                    self.condition(condition, yes, no);
                    self.enter(yes);
                    self.deliver(result, destination);
                    self.enter(no);
                }
                self.deliver(*otherwise, destination);
            }
            ExpKind::AndAlso(operands) => self.short_circuit(operands, false, destination),
            ExpKind::OrElse(operands) => self.short_circuit(operands, true, destination),
            &ExpKind::While(condition, body) => self.while_loop(condition, body, destination),
            ExpKind::Seq(steps) => {
                for &step in &steps[..steps.len() - 1] {
                    self.value(step);
                }
                self.deliver(steps[steps.len() - 1], destination);
            }
            ExpKind::Let(decs, body) => {
                decs.iter().for_each(|dec| self.declare_local(dec));
                self.deliver(*body, destination);
            }
            ExpKind::Raise(exception) => {
                let exception = self.value(*exception);
                self.raise(exception);
            }
            ExpKind::Handle(body, clauses) => self.handle(*body, clauses, destination),
            _ => {
                let value = self.value(exp);
                self.send(value, destination);
            }
        }
    }

    fn condition(&mut self, exp: Exp, yes: Block, no: Block) {
        let last = match &self.core.exps[exp].kind {
            ExpKind::AndAlso(operands) => self.all_but_last(operands, false, no),
            ExpKind::OrElse(operands) => self.all_but_last(operands, true, yes),
            _ => {
                let value = self.value(exp);
                return self.branch(value, yes, no);
            }
        };
        self.condition(last, yes, no);
    }

    /// Goes to `decided` at the first operand that equals `decisive`. Returns the last one, untested.
    fn all_but_last(&mut self, operands: &[Exp], decisive: bool, decided: Block) -> Exp {
        for &operand in &operands[..operands.len() - 1] {
            let next = self.new_block(0);
            let (yes, no) = if decisive {
                (decided, next)
            } else {
                (next, decided)
            };
            self.condition(operand, yes, no);
            self.enter(next);
        }
        operands[operands.len() - 1]
    }

    fn short_circuit(&mut self, operands: &[Exp], decisive: bool, destination: Destination) {
        let decided = self.new_block(0);
        let last = self.all_but_last(operands, decisive, decided);
        self.deliver(last, destination);
        self.enter(decided);
        let result = self.number(decisive.into());
        self.send(result, destination);
    }

    fn while_loop(&mut self, condition: Exp, body: Exp, destination: Destination) {
        let [test, repeat, done] = [0; 3].map(|arity| self.new_block(arity));
        self.jump(test);
        self.enter(test);
        self.condition(condition, repeat, done);
        self.enter(repeat);
        self.value(body);
        self.jump(test);
        self.enter(done);
        let unit = self.push(Op::Tuple, []);
        self.send(unit, destination);
    }

    fn handle(&mut self, body: Exp, clauses: &'a [Clause], destination: Destination) {
        let handler = self.new_block(1);
        let outer = self.cursor.handler.replace(handler);
        let value = self.value(body);
        self.cursor.handler = outer;
        self.send(value, destination);
        let exception = self.enter(handler)[0];
        self.case(exception, clauses, Some(exception), destination);
    }

    fn record(&mut self, fields: &[(Label, Exp)]) -> Var {
        let evaluate = |&(label, exp)| (label, self.value(exp));
        let mut fields: SmallVec<(Label, Var), 4> = fields.iter().map(evaluate).collect();
        fields.sort_unstable();
        self.push(Op::Tuple, fields.into_iter().map(|field| field.1))
    }

    /// Whether an expression is made of literals and constructors alone.
    fn is_constant(&self, exp: Exp) -> bool {
        let kind = |exp: Exp| &self.core.exps[exp].kind;
        match kind(exp) {
            ExpKind::Literal(_) | ExpKind::Con(_) => true,
            ExpKind::Record(fields) => fields.iter().all(|field| self.is_constant(field.1)),
            ExpKind::List(elements) => elements.iter().all(|&element| self.is_constant(element)),
            &ExpKind::App(function, argument) => {
                matches!(*kind(function), ExpKind::Con(con) if self.core.cons[con].kind != ConKind::Ref)
                    && self.is_constant(argument)
            }
            _ => false,
        }
    }

    fn list(&mut self, elements: &'a [Exp]) -> Var {
        let nil = self.source.builtins.nil;
        if elements.len() <= LIST_PIECE || elements.iter().all(|&e| self.is_constant(e)) {
            let values: Vec<Var> = elements.iter().map(|&e| self.value(e)).collect();
            let empty = self.construct(nil, None);
            return values
                .iter()
                .rfold(empty, |tail, &head| self.cons(head, tail));
        }
        let mut reversed = self.construct(nil, None);
        for piece in elements.chunks(LIST_PIECE) {
            let func = self.nested_function(Body::Elements(piece));
            reversed = self.call_direct(func, [reversed].into());
        }
        self.reverse(reversed)
    }

    fn reverse(&mut self, list: Var) -> Var {
        let builtins = &self.source.builtins;
        let Constructor::Tagged { tag, .. } = self.constructor(builtins.cons) else {
            unreachable!("a list has two constructors");
        };
        let [test, step, done] = [2, 0, 0].map(|arity| self.new_block(arity));
        let empty = self.construct(builtins.nil, None);
        self.finish(Exit::Jump(test, [list, empty].into()));
        let params = self.enter(test);
        let (rest, result) = (params[0], params[1]);
        self.finish(Exit::Switch {
            value: rest,
            keys: vec![Key::Tag(tag)],
            targets: vec![step, done],
        });
        self.enter(step);
        let [head, tail] = [0, 1].map(|field| self.push(Op::Payload(tag, field), [rest]));
        let longer = self.cons(head, result);
        self.finish(Exit::Jump(test, [tail, longer].into()));
        self.enter(done);
        result
    }
}
