//! Resolving infix operators, for expressions and patterns alike, with an explicit stack.

use super::*;

/// What differs between infix expressions and infix patterns.
pub(super) trait Operand: Copy {
    fn parse(parser: &mut Parser) -> Parsed<Self>;
    /// The precedence and associativity of the next token, if it is an operator here.
    fn operator(parser: &Parser) -> Option<(u8, Associativity)>;
    fn join(parser: &mut Parser, start: Span, chain: Chain<Self>) -> Parsed<Self>;
}

/// A chain that waits for the operand after its last operator.
struct Pending<T> {
    precedence: u8,
    start: Span,
    chain: Chain<T>,
}

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn infix<T: Operand>(&mut self) -> Parsed<T> {
        // Precedence rises strictly towards the top, so this has at most ten entries.
        let mut pending = Vec::new();
        loop {
            let start = self.here();
            let operand = T::parse(self)?;
            if let Some(whole) = self.shift(&mut pending, start, operand)? {
                return Ok(whole);
            }
        }
    }

    /// Takes the operator after `operand`; if there is none, returns the whole phrase.
    #[inline(never)]
    fn shift<T: Operand>(
        &mut self,
        pending: &mut Vec<Pending<T>>,
        mut start: Span,
        mut operand: T,
    ) -> Parsed<Option<T>> {
        let next = T::operator(self);
        let binds_tighter = |top: &mut Pending<T>| next.is_none_or(|next| top.precedence > next.0);
        while let Some(mut top) = pending.pop_if(binds_tighter) {
            top.chain.operands.push(operand);
            start = top.start;
            operand = T::join(self, start, top.chain)?;
        }
        let Some((precedence, associativity)) = next else {
            return Ok(Some(operand));
        };
        let operator = self.take_name();
        match pending
            .last_mut()
            .filter(|top| top.precedence == precedence)
        {
            Some(Pending { chain, .. }) if chain.associativity == associativity => {
                chain.operands.push(operand);
                chain.operators.push(operator);
            }
            Some(Pending { chain, .. }) => {
                let other = chain.operators[chain.operators.len() - 1];
                let (left, right) = (&self.names[other.name], &self.names[operator.name]);
                let message = format!(
                    "`{left}` and `{right}` have the same precedence \
                     but associate in opposite directions"
                );
                let error =
                    Diagnostic::error(operator.span, message).with_secondary(other.span, "");
                return self.fail(error.with_help("add parentheses"));
            }
            None => {
                let chain = Chain {
                    associativity,
                    operands: vec![operand],
                    operators: vec![operator],
                };
                pending.push(Pending {
                    precedence,
                    start,
                    chain,
                });
            }
        }
        Ok(None)
    }

    /// Reports that an infix operator stands where an operand should.
    #[cold]
    #[inline(never)]
    pub(super) fn operator_without_operand(&mut self, wanted: &str) -> Failed {
        let name = &self.names[self.token(0).name];
        let message = format!("expected {wanted}, found the infix operator `{name}`");
        let help = match name {
            "-" => "negation is written `~`, as in `~1`".to_owned(),
            _ => format!("to use it as an ordinary name, write `op {name}`"),
        };
        self.refuse(self.here(), &message, &help)
    }
}
