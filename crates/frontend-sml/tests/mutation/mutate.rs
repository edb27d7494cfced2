//! Random edits of a file. Most keep its syntax, so that the later stages have their turn.

pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Dice(seed)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = (self.0 ^ self.0 >> 29)
            .wrapping_add(1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (self.0 >> 33) as usize % limit
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// Phrases of any type, or of an unusual one.
const EXPRESSIONS: &[&str] = &[
    "(raise Div)",
    "(hd [])",
    "(let fun spin () = spin () in spin () end)",
    "[]",
    "()",
    "NONE",
    "(ref [])",
    "(fn x => x)",
    "#1",
    "_",
    "0w1",
    "1.5",
    "99999999999999999999",
];

/// What to put around an expression without changing its type.
const WRAPPERS: &[[&str; 2]] = &[
    ["(let type t = int in ", " end)"],
    ["(let exception E in ", " handle E => raise E end)"],
    ["(let val f = fn () => ", " in f () end)"],
    ["(#a {b = 1.0, a = ", "})"],
    ["(!(ref ", "))"],
    ["(hd [", "])"],
    ["(Vector.sub (vector [", "], 0))"],
    ["(case SOME ", " of SOME x => x | NONE => raise Div)"],
];

const BYTES: &[u8] = b"\0\t\n\r \"#$'()*.;=\\_~09\x7f\x80\xc3\xe2\xff";

#[derive(PartialEq)]
enum Class {
    Word,
    Symbol,
    Blank,
    Other,
}

fn class(byte: u8) -> Class {
    match byte {
        b'_' | b'\'' | b'.' => Class::Word,
        b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b';' | b'"' => Class::Other,
        _ if byte.is_ascii_alphanumeric() => Class::Word,
        _ if byte.is_ascii_punctuation() => Class::Symbol,
        _ => Class::Blank,
    }
}

pub fn mutate(text: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut text = text.to_vec();
    while !text.is_empty() {
        text = match dice.below(8) {
            0 => edit_bytes(text, dice),
            1 => rearrange(text.split_inclusive(|&byte| byte == b'\n').collect(), dice),
            2 => rearrange(tokens(&text), dice),
            _ => replace_token(&text, dice),
        };
        if dice.below(3) > 0 {
            break;
        }
    }
    text
}

fn tokens(text: &[u8]) -> Vec<&[u8]> {
    let continues = |&a: &u8, &b: &u8| class(a) == class(b) && class(a) != Class::Other;
    text.chunk_by(continues).collect()
}

fn edit_bytes(mut text: Vec<u8>, dice: &mut Dice) -> Vec<u8> {
    let at = dice.below(text.len());
    match dice.below(4) {
        0 => text.truncate(at),
        1 => text.insert(at, dice.pick(BYTES)),
        2 => text[at] ^= 1 << dice.below(8),
        _ => drop(text.remove(at)),
    }
    text
}

/// Drops, copies or swaps one of the pieces.
fn rearrange(mut pieces: Vec<&[u8]>, dice: &mut Dice) -> Vec<u8> {
    let (from, to) = (dice.below(pieces.len()), dice.below(pieces.len()));
    match dice.below(3) {
        0 => drop(pieces.remove(from)),
        1 => pieces.insert(to, pieces[from]),
        _ => pieces.swap(from, to),
    }
    pieces.concat()
}

/// Replaces a name, constant or operator: by a phrase, or by a nearby token of its class.
fn replace_token(text: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut tokens = tokens(text);
    let mut later = dice.below(tokens.len())..tokens.len();
    let Some(at) = later.find(|&at| matches!(class(tokens[at][0]), Class::Word | Class::Symbol))
    else {
        return tokens.concat();
    };
    let token = tokens[at];
    let replacement = match dice.below(3) {
        0 => dice.pick(EXPRESSIONS).into(),
        1 => dice.pick(WRAPPERS).map(str::as_bytes).join(token),
        _ => {
            let mut nearby = tokens[at.saturating_sub(100)..=at].to_vec();
            nearby.retain(|other| class(other[0]) == class(token[0]));
            dice.pick(&nearby).to_vec()
        }
    };
    tokens[at] = &replacement;
    tokens.concat()
}
