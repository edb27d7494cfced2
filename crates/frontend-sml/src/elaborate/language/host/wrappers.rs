//! The code on this side of a call to or from the host.
//!
//! Only numbers cross in a call. A wrapper moves strings, byte vectors and exceptions through the
//! functions of `basis/system/host.sml`, which describes the protocol.

use super::{Crossing, signature};
use crate::core::*;
use crate::elaborate::Elaborator;
use crate::elaborate::types::Types;
use crate::interface::HostType;
use crate::source::Span;
use crate::symbol::Symbol;

/// WASI neither throws nor calls back, so its functions of numbers need no wrapper.
const WASI: &str = "wasi_snapshot_preview1";

impl Elaborator<'_> {
    /// Calls a function of the structure `Host`.
    fn call_host(&mut self, name: &str, argument: Option<Exp>, span: Span) -> Option<Exp> {
        let function = self.library_function("Host", name)?;
        let function = self.terms.mention(function, span);
        let argument = argument.unwrap_or_else(|| self.terms.tuple([], span));
        Some(self.terms.apply(function, argument, span))
    }

    fn push_sequence(&mut self, kind: HostType, value: Exp, span: Span) -> Option<Exp> {
        let name = match kind {
            HostType::String => "pushString",
            _ => "pushBytes",
        };
        self.call_host(name, Some(value), span)
    }

    fn pop_sequence(&mut self, kind: HostType, span: Span) -> Option<Exp> {
        let name = match kind {
            HostType::String => "popString",
            _ => "popBytes",
        };
        self.call_host(name, None, span)
    }

    /// Several arguments as a tuple, and one as itself.
    fn pack(&mut self, items: Vec<Exp>, span: Span) -> Exp {
        if let [only] = items[..] {
            only
        } else {
            self.terms.tuple(items, span)
        }
    }

    /// `fn (vars) => body`.
    fn wrapper(&mut self, vars: &[Var], body: Exp, span: Span) -> Exp {
        let binders: Vec<_> = vars.iter().map(|&var| self.terms.binder(var)).collect();
        let pat = if let [only] = binders[..] {
            only
        } else {
            self.terms.tuple_pat(binders)
        };
        self.terms.exp(
            ExpKind::Fn(vec![Clause {
                pats: vec![pat],
                body,
            }]),
            span,
        )
    }

    /// The import as a function of its SML type.
    pub(super) fn wrap_import(
        &mut self,
        module: &str,
        crossing: &Crossing,
        span: Span,
    ) -> Option<Exp> {
        let function = &crossing.function;
        let sig = signature(function);
        let is_bare = module == WASI
            && sig.params.len() == function.params.len()
            && !function.result.is_sequence();
        let name = if is_bare {
            function.name.clone()
        } else {
            self.host.field(module, function)
        };
        let import = Import {
            module: module.into(),
            name,
            sig,
            reenters: !is_bare,
        };
        let import = self.terms.exp(ExpKind::Import(Box::new(import)), span);
        if is_bare {
            return Some(import);
        }
        let vars: Vec<_> = crossing
            .params
            .iter()
            .map(|&ty| self.terms.var(Symbol::IT, ty))
            .collect();
        let (mut steps, mut numbers) = (Vec::new(), Vec::new());
        for (&kind, &var) in function.params.iter().zip(&vars) {
            let value = self.terms.mention(var, span);
            if kind.is_sequence() {
                steps.insert(0, self.push_sequence(kind, value, span)?);
            } else if kind.number().is_some() {
                numbers.push(value);
            }
        }
        let numbers = self.pack(numbers, span);
        steps.extend([
            self.call_host("succeed", None, span)?,
            self.terms.apply(import, numbers, span),
        ]);
        let (call, mut decs) = (self.terms.exp(ExpKind::Seq(steps), span), Vec::new());
        let result = if function.result.is_sequence() {
            self.terms.save(call, Types::unit(), &mut decs);
            self.pop_sequence(function.result, span)?
        } else {
            self.terms.save(call, crossing.result, &mut decs)
        };
        let after = vec![self.call_host("afterImport", None, span)?, result];
        let after = self.terms.exp(ExpKind::Seq(after), span);
        let body = self.terms.let_in(decs, after, span);
        Some(self.wrapper(&vars, body, span))
    }

    /// A function of numbers that calls `target`, and its type.
    pub(super) fn wrap_export(
        &mut self,
        target: Exp,
        crossing: &Crossing,
        span: Span,
    ) -> Option<(Exp, Ty)> {
        let function = &crossing.function;
        let (mut vars, mut arguments) = (Vec::new(), Vec::new());
        for (&kind, &ty) in function.params.iter().zip(&crossing.params) {
            arguments.push(match kind.number() {
                Some(_) => {
                    vars.push(self.terms.var(Symbol::IT, ty));
                    self.terms.mention(vars[vars.len() - 1], span)
                }
                None if kind.is_sequence() => self.pop_sequence(kind, span)?,
                None => self.terms.tuple([], span),
            });
        }
        let arguments = self.pack(arguments, span);
        let (mut call, mut decs) = (self.terms.apply(target, arguments, span), Vec::new());
        let mut to = crossing.result;
        if function.result.is_sequence() {
            (call, to) = (
                self.push_sequence(function.result, call, span)?,
                Types::unit(),
            );
        }
        let result = self.terms.save(call, to, &mut decs);
        let success = vec![self.call_host("succeed", None, span)?, result];
        let success = self.terms.exp(ExpKind::Seq(success), span);
        let success = self.terms.let_in(decs, success, span);

        let caught = self.terms.var(Symbol::IT, self.builtins.exn);
        let exception = self.terms.mention(caught, span);
        let failure = vec![
            self.call_host("fail", Some(exception), span)?,
            self.placeholder(function.result, span),
        ];
        let handler = Clause {
            pats: vec![self.terms.binder(caught)],
            body: self.terms.exp(ExpKind::Seq(failure), span),
        };
        let body = self
            .terms
            .exp(ExpKind::Handle(success, vec![handler]), span);
        let from = match vars[..] {
            [only] => self.terms.vars[only].ty,
            _ => self
                .types
                .tuple(vars.iter().map(|&var| self.terms.vars[var].ty)),
        };
        Some((self.wrapper(&vars, body, span), self.types.arrow(from, to)))
    }

    /// What an export returns when it has raised.
    fn placeholder(&mut self, kind: HostType, span: Span) -> Exp {
        let zero = |scalar| ExpKind::Literal(Literal::Scalar(scalar, 0));
        let kind = match kind {
            HostType::Unit | HostType::String | HostType::Bytes => ExpKind::Record(Vec::new()),
            HostType::Bool => {
                ExpKind::Con(self.types.attributes[self.builtins.bool_tycon].constructors[0])
            }
            HostType::Int => zero(Scalar::Int32),
            HostType::Word => zero(Scalar::Word32),
            HostType::Int64 => zero(Scalar::Int64),
            HostType::Real => zero(Scalar::Real64),
        };
        self.terms.exp(kind, span)
    }
}
