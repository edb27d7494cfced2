//! Going on after a syntax error.
//!
//! Brackets cannot be trusted after an error, but layout usually can: parsing resumes at the next
//! line that starts a declaration in the same column as the broken one.

use super::super::MAX_ERRORS;
use super::*;

impl Parser<'_> {
    /// Parses declarations or specifications, with optional semicolons, until `item` returns
    /// `false`. A list with a broken item fails once it has been read to its end.
    #[inline(always)]
    pub(super) fn items(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<bool>) -> Parsed<()> {
        let mut outcome = Ok(());
        loop {
            while self.eat(Kind::Semicolon) {}
            let first = self.next;
            match item(self) {
                Ok(true) => {}
                Ok(false) => return outcome,
                Err(Failed) if self.resume_beside(first, false) => outcome = Err(Failed),
                Err(Failed) => return Err(Failed),
            }
        }
    }

    /// Skips the rest of the broken item that began at token `first`. Returns whether a sibling
    /// comes next, rather than something further out.
    #[cold]
    #[inline(never)]
    pub(super) fn resume_beside(&mut self, first: usize, outermost: bool) -> bool {
        if self.errors.len() >= MAX_ERRORS {
            self.next = self.tokens.len() - 1;
            return false;
        }
        if self.next == first {
            self.bump();
        }
        let wanted = self.column(first);
        while !self.at(Kind::EndOfFile) {
            if self.starts_line(self.next) {
                let column = self.column(self.next);
                if column < wanted && !outermost {
                    return false;
                }
                if column <= wanted && self.peek().starts_item() {
                    return true;
                }
            }
            self.bump();
        }
        false
    }

    pub(super) fn starts_line(&self, token: usize) -> bool {
        let gap = self.tokens[token - 1].end as usize..self.tokens[token].start as usize;
        self.bytes[gap]
            .iter()
            .any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    pub(super) fn column(&self, token: usize) -> usize {
        let before = self.bytes[..self.tokens[token].start as usize].iter().rev();
        before
            .take_while(|byte| !matches!(byte, b'\n' | b'\r'))
            .map(|&byte| if byte == b'\t' { 8 } else { 1 })
            .sum()
    }
}
