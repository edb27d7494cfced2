//! Text to tokens.

use super::is_word_byte;

/// Why text is not a module.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct ParseError {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// What is wrong there.
    pub message: String,
}

impl ParseError {
    pub(super) fn at(source: &str, offset: usize, message: String) -> Self {
        let before = &source[..offset];
        let line_start = before.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        Self {
            line: before.matches(['\n', '\r']).count() - before.matches("\r\n").count() + 1,
            column: before[line_start..].chars().count() + 1,
            message,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A keyword, a number or a name, with any `#n` suffix.
    Word,
    /// Quoted text, with any `#n` suffix.
    String,
    Punctuation,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub start: u32,
    pub end: u32,
    pub kind: Kind,
    pub starts_line: bool,
}

/// The tokens of `source`; the last is `End`.
pub(super) fn tokens(source: &str) -> Result<Vec<Token>, ParseError> {
    let error = |at, message: &str| ParseError::at(source, at, message.into());
    let size = u32::try_from(source.len()).map_err(|_| error(0, "the text is longer than 4 GB"))?;
    let bytes = source.as_bytes();
    let skip = |from: usize, keep: fn(u8) -> bool| {
        from + bytes[from..].iter().take_while(|&&b| keep(b)).count()
    };
    let suffix = |at: usize| {
        if bytes.get(at) == Some(&b'#') {
            skip(at + 1, |b| b.is_ascii_digit())
        } else {
            at
        }
    };
    let mut tokens = Vec::with_capacity(source.len() / 4);
    let (mut at, mut starts_line) = (0, true);
    while let Some(&byte) = bytes.get(at) {
        let (kind, end) = match byte {
            b';' => {
                at = skip(at, |b| !matches!(b, b'\n' | b'\r'));
                continue;
            }
            _ if byte.is_ascii_whitespace() => {
                starts_line |= matches!(byte, b'\n' | b'\r');
                at += 1;
                continue;
            }
            b'"' => {
                let mut end = at + 1;
                loop {
                    match bytes.get(end) {
                        None | Some(b'\n') => {
                            return Err(error(at, "this string has no closing quote"));
                        }
                        Some(b'"') => break (Kind::String, suffix(end + 1)),
                        Some(b'\\') => end += 2,
                        Some(_) => end += 1,
                    }
                }
            }
            b'-' if bytes.get(at + 1) == Some(&b'>') => (Kind::Punctuation, at + 2),
            b'-' | b'0'..=b'9' => {
                let end = skip(at + 1, is_word_byte);
                let exponent = matches!(bytes[end - 1..], [b'e', b'-' | b'+', b'0'..=b'9', ..]);
                (
                    Kind::Word,
                    if exponent {
                        skip(end + 1, is_word_byte)
                    } else {
                        suffix(end)
                    },
                )
            }
            _ if is_word_byte(byte) => (Kind::Word, suffix(skip(at, is_word_byte))),
            _ if b"()[]{},:=/+$%@&!".contains(&byte) => (Kind::Punctuation, at + 1),
            _ => {
                let found = source[at..].chars().next().unwrap_or_default();
                return Err(error(at, &format!("unexpected character {found:?}")));
            }
        };
        tokens.push(Token {
            start: at as u32,
            end: end as u32,
            kind,
            starts_line,
        });
        (at, starts_line) = (end, false);
    }
    tokens.push(Token {
        start: size,
        end: size,
        kind: Kind::End,
        starts_line: true,
    });
    Ok(tokens)
}

/// The bytes that a quoted string stands for, or `None` if it has an unknown escape.
pub(super) fn unescape(quoted: &str) -> Option<Vec<u8>> {
    let mut input = quoted.get(1..quoted.rfind('"')?)?.bytes();
    let mut bytes = Vec::with_capacity(quoted.len());
    while let Some(byte) = input.next() {
        bytes.push(match byte {
            b'\\' => match input.next()? {
                b'n' => b'\n',
                b'r' => b'\r',
                b't' => b'\t',
                b'x' => {
                    let mut digit = || char::from(input.next()?).to_digit(16);
                    (digit()? * 16 + digit()?) as u8
                }
                same @ (b'\\' | b'"' | b'\'') => same,
                _ => return None,
            },
            _ => byte,
        });
    }
    Some(bytes)
}
