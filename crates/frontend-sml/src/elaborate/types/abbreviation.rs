//! Type functions (4.4). An abbreviation stays in a type as written, for messages, and is expanded
//! only to see what is behind it.

use super::{Equality, GENERIC, Types, Tys};
use crate::core::{Ty, TyKind, TyVar, Tycon, TyconDef, TyconKind};
use crate::symbol::Symbol;

/// How many abbreviations in a row are followed before it pays to remember the result.
const SHORT_CHAIN: u32 = 4;

impl Types {
    pub fn abbreviation(&mut self, name: Symbol, params: Vec<TyVar>, body: Ty) -> Tycon {
        let kind = TyconKind::Abstract;
        let tycon = self.declare(TyconDef { name, params, kind }, Equality::Never);
        self.define(tycon, body);
        tycon
    }

    /// Makes `tycon` an abbreviation for `body`, which is in terms of its parameters.
    pub fn define(&mut self, tycon: Tycon, body: Ty) {
        let arity = self.arity(tycon);
        let forgets = arity > 0 && self.generalise(body, GENERIC).len() < arity;
        self.attributes[tycon].inlined = forgets || self.has_rigid_variable(body);
        self.tycons[tycon].kind = TyconKind::Alias(body);
    }

    /// What `ty` abbreviates, if it is the application of an abbreviation.
    pub fn expand(&mut self, ty: Ty) -> Option<Ty> {
        let TyKind::App(tycon, args) = &self.kinds[ty] else {
            return None;
        };
        let TyconDef {
            params,
            kind: TyconKind::Alias(body),
            ..
        } = &self.tycons[*tycon]
        else {
            return None;
        };
        if args.is_empty() {
            return Some(*body);
        }
        if let Some(&known) = self.expansions.get(&ty) {
            return Some(known);
        }
        let (params, args, body) = (params.clone(), Tys::from(&args[..]), *body);
        let expansion = self.substitute(&params, &args, body);
        self.expansions.insert(ty, expansion);
        Some(expansion)
    }

    /// `ty` with neither a link nor an abbreviation outermost.
    pub fn head(&mut self, ty: Ty) -> Ty {
        let ty = self.compress(ty);
        match self.kinds[ty] {
            TyKind::App(tycon, _) if matches!(self.tycons[tycon].kind, TyconKind::Alias(_)) => {
                self.unfold(ty)
            }
            _ => ty,
        }
    }

    #[inline(never)]
    fn unfold(&mut self, start: Ty) -> Ty {
        let (mut ty, mut steps) = (start, 0);
        while let Some(expansion) = self.expand(ty) {
            if self.spent(0) {
                return Self::error();
            }
            steps += 1;
            let shortcut = (steps > SHORT_CHAIN)
                .then(|| self.shortcuts.get(&ty))
                .flatten();
            ty = self.find(*shortcut.unwrap_or(&expansion));
        }
        if steps > SHORT_CHAIN {
            self.shortcuts.insert(start, ty);
        }
        ty
    }

    pub fn kind(&mut self, ty: Ty) -> &TyKind {
        let ty = self.head(ty);
        &self.kinds[ty]
    }

    /// The type name that `tycon` is or stands for, if it is not a more complex type function.
    pub fn name_of(&mut self, tycon: Tycon) -> Option<Tycon> {
        let TyconKind::Alias(body) = self.tycons[tycon].kind else {
            return Some(tycon);
        };
        let body = self.head(body);
        let TyKind::App(name, args) = &self.kinds[body] else {
            return None;
        };
        let (name, args) = (*name, Tys::from(&args[..]));
        let args: Tys = args.into_iter().map(|arg| self.head(arg)).collect();
        (args == self.of_variables(&self.tycons[tycon].params)).then_some(name)
    }
}
