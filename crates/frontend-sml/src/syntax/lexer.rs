//! Bytes to tokens. The contents of literals are checked later, by [`super::literal`].

use logos::Logos;

use super::token::{Kind, Token};
use super::{Dialect, MAX_ERRORS};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};
use crate::symbol::{Interner, Symbol};

/// The tokens of a file, ending in [`Kind::EndOfFile`].
pub fn tokenize(
    file: FileId,
    bytes: &[u8],
    dialect: Dialect,
    names: &mut Interner,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let bytes = match check_text(file, bytes) {
        Ok(()) => bytes,
        Err(error) => {
            errors.push(error);
            &[]
        }
    };
    tokens.reserve(bytes.len() / 5);
    let mut lexer = Kind::lexer(bytes);
    let mut in_broken_string = false;
    while let Some(lexed) = lexer.next() {
        let start = lexer.span().start;
        let span = |length: usize| Span {
            file,
            start: start as u32,
            end: (start + length) as u32,
        };
        let mut name = Symbol::EQUALS;
        let mut error = None;
        let mut kind = lexed.unwrap_or(Kind::Invalid);
        match kind {
            Kind::Star => name = Symbol::STAR,
            Kind::Alphanumeric | Kind::Symbolic | Kind::TyVar => {
                name = intern(names, lexer.slice())
            }
            Kind::Comment => match comment_length(lexer.remainder(), dialect.line_comments) {
                Some(length) => {
                    lexer.bump(length);
                    continue;
                }
                None => {
                    lexer.bump(lexer.remainder().len());
                    error = Some(unclosed_comment(span(2)));
                }
            },
            Kind::String | Kind::Char => {
                let length = string_length(lexer.remainder());
                lexer.bump(length.unwrap_or_else(|line| line));
                if length.is_err() {
                    kind = Kind::Invalid;
                    // The quote that was meant to close a broken string is not a second fault.
                    error = (!in_broken_string).then(|| unclosed_string(span(lexer.slice().len())));
                }
                in_broken_string = length.is_err() && !in_broken_string;
            }
            Kind::Invalid => {
                let rest = lexer.remainder().iter();
                lexer.bump(rest.take_while(|byte| !byte.is_ascii()).count());
                error = Some(stray_text(span(lexer.slice().len()), lexer.slice()));
            }
            _ => {}
        }
        if let Some(error) = error {
            kind = Kind::Invalid;
            if errors.len() < MAX_ERRORS {
                errors.push(error);
            }
        }
        let Span { start, end, .. } = span(lexer.slice().len());
        tokens.push(Token {
            kind,
            name,
            start,
            end,
        });
    }
    let end = tokens.last().map_or(0, |last| last.end);
    tokens.push(Token {
        kind: Kind::EndOfFile,
        name: Symbol::EQUALS,
        start: end,
        end,
    });
    tokens
}

/// Interns an identifier, which the token patterns keep within ASCII.
pub fn intern(names: &mut Interner, identifier: &[u8]) -> Symbol {
    names.intern(str::from_utf8(identifier).unwrap_or_default())
}

/// Refuses a file that cannot be source text at all.
pub fn check_text(file: FileId, bytes: &[u8]) -> Result<(), Diagnostic> {
    let start = Span {
        file,
        start: 0,
        end: 0,
    };
    if matches!(
        bytes,
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..]
    ) {
        return Err(
            Diagnostic::error(start, "this file is UTF-16 or binary, not UTF-8 text")
                .with_help("save it as UTF-8"),
        );
    }
    Ok(())
}

/// The length of a comment, from after its opening to after its close.
pub fn comment_length(rest: &[u8], line_comments: bool) -> Option<usize> {
    let in_line = |byte: &&u8| !matches!(byte, b'\n' | b'\r');
    let line_end = |at: usize| at + rest[at..].iter().take_while(in_line).count();
    if line_comments && rest.starts_with(b")") {
        return Some(line_end(0));
    }
    let (mut at, mut depth) = (0, 1);
    while depth > 0 {
        match rest[at..] {
            [b'(', b'*', b')', ..] if line_comments => at = line_end(at),
            [b'(', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            [b'*', b')', ..] => (at, depth) = (at + 2, depth - 1),
            [] => return None,
            _ => at += 1,
        }
    }
    Some(at)
}

/// The length of a string, from after its opening quote to after its closing one; or, if it has
/// none, to the end of its line.
pub fn string_length(rest: &[u8]) -> Result<usize, usize> {
    let mut at = 0;
    loop {
        match rest[at..] {
            [b'"', ..] => return Ok(at + 1),
            [] | [b'\n' | b'\r', ..] => return Err(at),
            [b'\\', next, ..] if is_blank(next) => {
                at += 1 + rest[at + 1..]
                    .iter()
                    .take_while(|&&byte| is_blank(byte))
                    .count();
                if rest.get(at) == Some(&b'\\') {
                    at += 1;
                }
            }
            [b'\\', b'^', b'\\', ..] => at += 3,
            [b'\\', _, ..] => at += 2,
            _ => at += 1,
        }
    }
}

pub fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0B
}

pub fn unclosed_comment(opening: Span) -> Diagnostic {
    Diagnostic::error(opening, "this comment is never closed")
        .with_note("comments nest: each `(*` inside needs its own `*)`")
}

pub fn unclosed_string(span: Span) -> Diagnostic {
    Diagnostic::error(span, "this string is not closed on its line")
        .with_help("close it with `\"`; to continue it, end this line and start the next with `\\`")
}

fn stray_text(span: Span, text: &[u8]) -> Diagnostic {
    let valid = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let Some(first) = valid.chars().next() else {
        return Diagnostic::error(span, format!("unexpected byte 0x{:02X}", text[0]))
            .with_note("outside comments and strings, SML is ASCII");
    };
    let (shown, code) = (first.escape_debug(), u32::from(first));
    let error = Diagnostic::error(
        span,
        format!("unexpected character `{shown}` (U+{code:04X})"),
    );
    match first {
        '.' => error.with_help(
            "a real has digits on both sides of the point, a qualified name has no spaces, \
             and a record field is selected with `#field record`",
        ),
        '“' | '”' | '„' => error.with_help("write strings with straight quotes: `\"`"),
        '‘' | '’' => error.with_help("write a straight apostrophe: `'`"),
        _ if first.is_whitespace() => error.with_help("replace it with an ordinary space"),
        _ if first.is_ascii() => error,
        _ => error.with_note("outside comments and strings, SML is ASCII"),
    }
}
