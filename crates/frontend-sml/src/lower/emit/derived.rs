//! The functions that look at every case of a class of closures, or of the exceptions.

use super::code::{Operand, Operands};
use super::{Emitter, Source};
use crate::lower::flow::{Class, Maker};
use kumiki_ir::Func;

impl<'a> Emitter<'a> {
    /// The argument and result of a class of closures that is called.
    pub(super) fn call_classes(&self, class: Class) -> (Class, Class) {
        let call = self.flow.sum(class).and_then(|sum| sum.call);
        call.expect("a call gives its class a signature")
    }

    fn makers(&self, class: Class) -> impl Iterator<Item = Maker> + use<'a> {
        self.flow
            .sum(class)
            .into_iter()
            .flat_map(|sum| sum.cases.keys().copied())
    }

    /// What to call, and with what, to apply a closure. `operands` are its slots, then the argument's.
    pub(super) fn application(&mut self, class: Class, operands: Operands) -> (Func, Operands) {
        match self.case_count(class) {
            1 => self.known_application(class, 0, &operands),
            _ => (self.declare(Source::Dispatch(class)), operands),
        }
    }

    fn known_application(
        &mut self,
        class: Class,
        case: usize,
        operands: &[Operand],
    ) -> (Func, Operands) {
        let maker = self
            .flow
            .sum(class)
            .and_then(|sum| sum.cases.get_index(case));
        let Some((&Maker::Func(func), _)) = maker else {
            unreachable!("only closures are called");
        };
        let (closure, argument) = operands.split_at(self.layouts[class].slots.len());
        let mut args = self.fields(class, closure, case);
        args.extend(argument);
        (self.declare(Source::Func(func)), args)
    }

    pub(super) fn dispatcher(&mut self, class: Class, params: &[Operand]) {
        for (case, block) in self.split_cases(class, params).into_iter().enumerate() {
            self.code.enter(block);
            let (func, args) = self.known_application(class, case, params);
            self.code.tail_call(func, &args);
        }
    }

    /// An exception's name, or the string that it carries.
    pub(super) fn exception_string(&mut self, wanted: Source, exception: Operand) {
        let class = self.flow.exception;
        let blocks = self.split_cases(class, &[exception]);
        for (case, (maker, block)) in self.makers(class).zip(blocks).enumerate() {
            let Maker::Tag(tag) = maker else {
                unreachable!("an exception is not a closure");
            };
            let def = &self.program.tags[tag];
            self.code.enter(block);
            let string = match wanted {
                Source::ExnName => self.text(def.name.as_bytes()),
                _ if def.carries_text => self.field(
                    class,
                    &[exception],
                    case,
                    self.flow.fields(class, case).len() - 1,
                )[0],
                _ => self.text(b""),
            };
            self.code.give_back(&[string]);
        }
    }
}
