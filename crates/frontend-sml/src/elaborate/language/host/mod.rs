//! `_import` and `_export`: the types that may cross, and the program's interface.

mod wrappers;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Expect;
use crate::core::*;
use crate::diagnostic::Diagnostic;
use crate::elaborate::Elaborator;
use crate::interface::{HostFunction, HostImport, HostType, Interface};
use crate::source::Span;
use crate::syntax::ast::{ExpId, TyId};

/// What engines allow a function.
const MAX_PARAMS: usize = 1_000;

#[derive(Default)]
pub struct Host {
    interface: Interface,
    exports: IndexMap<String, (Export, Span)>,
    /// For each module and name, where its imports are in the interface.
    imported: FxHashMap<(String, String), Vec<usize>>,
}

fn signature(function: &HostFunction) -> HostSignature {
    let params = function
        .params
        .iter()
        .filter_map(|param| param.number())
        .collect();
    HostSignature {
        params,
        result: function.result.number(),
    }
}

impl Host {
    /// The name under which the module imports `function`.
    fn field(&mut self, module: &str, function: &HostFunction) -> String {
        let imports = &mut self.interface.imports;
        let known = self
            .imported
            .entry((module.into(), function.name.clone()))
            .or_default();
        if let Some(&same) = known
            .iter()
            .find(|&&index| imports[index].function == *function)
        {
            return imports[same].field.clone();
        }
        known.push(imports.len());
        let field = match known.len() {
            1 => function.name.clone(),
            count => format!("{}#{count}", function.name),
        };
        imports.push(HostImport {
            module: module.into(),
            field: field.clone(),
            function: function.clone(),
        });
        field
    }
}

/// A function that crosses, with the SML types of its parameters and result.
struct Crossing {
    function: HostFunction,
    params: Vec<Ty>,
    result: Ty,
}

impl Elaborator<'_> {
    fn host_type(&mut self, ty: Ty) -> Option<HostType> {
        let (tycon, element) = match self.types.kind(ty) {
            TyKind::Record(fields) if fields.is_empty() => return Some(HostType::Unit),
            TyKind::App(tycon, args) => (*tycon, args.first().copied()),
            _ => return None,
        };
        match self.types.tycons[tycon].kind {
            _ if tycon == self.builtins.bool_tycon => Some(HostType::Bool),
            TyconKind::Scalar(Scalar::Int32) => Some(HostType::Int),
            TyconKind::Scalar(Scalar::Word32) => Some(HostType::Word),
            TyconKind::Scalar(Scalar::Int64) => Some(HostType::Int64),
            TyconKind::Scalar(Scalar::Real64) => Some(HostType::Real),
            TyconKind::Vector => match *self.types.kind(element?) {
                TyKind::App(tycon, _) if tycon == self.builtins.scalar(Scalar::Char) => {
                    Some(HostType::String)
                }
                TyKind::App(tycon, _) if tycon == self.builtins.scalar(Scalar::Word8) => {
                    Some(HostType::Bytes)
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn crossing(&mut self, name: &str, annotated: Expect) -> Option<Crossing> {
        let (ty, span) = (annotated.ty, annotated.source);
        let Some((from, result)) = self.types.as_function(ty) else {
            let help = format!(
                "write `unit -> {}` for a function without arguments",
                self.show(ty)
            );
            self.report(
                Diagnostic::error(span, "only functions cross to and from the host")
                    .with_help(help),
            );
            return None;
        };
        let from = self.types.head(from);
        let params = match &self.types.kinds[from] {
            TyKind::Record(fields) if Label::is_tuple(fields) => {
                fields.iter().map(|field| field.1).collect()
            }
            _ => vec![from],
        };
        if params.len() > MAX_PARAMS {
            self.report(Diagnostic::error(
                span,
                format!("a function may have at most {MAX_PARAMS} parameters"),
            ));
        }
        let mut kinds = Vec::new();
        for &part in params.iter().chain([&result]) {
            let Some(kind) = self.host_type(part) else {
                self.cannot_cross(part, span);
                return None;
            };
            kinds.push(kind);
        }
        let function = HostFunction {
            name: name.into(),
            result: kinds.pop()?,
            params: kinds,
        };
        Some(Crossing {
            function,
            params,
            result,
        })
    }

    #[inline(never)]
    pub(super) fn import(
        &mut self,
        module: &str,
        name: &str,
        ty: TyId,
        expect: Expect,
        span: Span,
    ) -> Exp {
        let annotated = self.annotation(ty);
        self.agree(expect, annotated.ty, span);
        let crossing = self.crossing(name, annotated);
        let import = crossing.and_then(|crossing| self.wrap_import(module, &crossing, span));
        import.unwrap_or_else(|| self.terms.hole(span))
    }

    #[inline(never)]
    pub(super) fn export(&mut self, name: &str, ty: TyId, exp: ExpId, span: Span) {
        let annotated = self.annotation(ty);
        let exp = self.exp(exp, annotated);
        let head = Span {
            end: annotated.source.end,
            ..span
        };
        if matches!(name, "memory" | "_start" | "_initialize") || name.starts_with("kumiki.") {
            return self.report(Diagnostic::error(
                head,
                format!("the name {name:?} is reserved for the module's own use"),
            ));
        }
        if let Some(&(_, first)) = self.host.exports.get(name) {
            let error = Diagnostic::error(head, format!("{name:?} is exported twice"));
            return self.report(error.with_secondary(first, "first here"));
        }
        let Some(crossing) = self.crossing(name, annotated) else {
            return;
        };
        let target = self.terms.save(exp, annotated.ty, &mut self.cx.decs);
        let Some((wrapper, ty)) = self.wrap_export(target, &crossing, span) else {
            return;
        };
        let func = self.terms.var(self.syntax.names.intern(name), ty);
        self.cx.decs.push(Dec::Rec {
            tyvars: Vec::new(),
            funs: vec![(func, wrapper)],
        });
        self.add_export(name, func, signature(&crossing.function), head);
        self.host.interface.exports.push(crossing.function);
    }

    fn add_export(&mut self, name: &str, func: Var, sig: HostSignature, span: Span) {
        let name = name.to_owned();
        self.host
            .exports
            .insert(name.clone(), (Export { name, func, sig }, span));
    }

    /// The exports, with those that the host's side of the protocol needs, and the interface.
    pub(in crate::elaborate) fn finish_host(&mut self) -> Option<(Vec<Export>, Interface)> {
        if self.host.interface != Interface::default() {
            let int = kumiki_ir::Type::I32;
            for (name, params, result) in [
                ("send", vec![int; 2], None),
                ("receive", vec![int], Some(int)),
            ] {
                let func = self.library_function("Host", name)?;
                self.add_export(
                    &format!("kumiki.{name}"),
                    func,
                    HostSignature { params, result },
                    Span::default(),
                );
            }
        }
        let Host {
            exports, interface, ..
        } = std::mem::take(&mut self.host);
        Some((
            exports.into_values().map(|export| export.0).collect(),
            interface,
        ))
    }
}
