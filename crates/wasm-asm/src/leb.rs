//! LEB128 numbers, measured, patched and appended.

/// The length of the LEB128 number that `bytes` start with.
#[inline]
pub(crate) fn leb_len(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| byte >= 0x80).count() + 1
}

/// The length of `value` in unsigned LEB128.
#[inline]
pub(crate) fn encoded_len(value: usize) -> usize {
    (value | 1).ilog2() as usize / 7 + 1
}

/// Overwrites `bytes`, whose length is [`encoded_len`], with `value` in unsigned LEB128.
#[inline]
pub(crate) fn overwrite_leb(bytes: &mut [u8], mut value: usize) {
    for byte in bytes {
        *byte = (value & 0x7f) as u8 | u8::from(value >= 0x80) << 7;
        value >>= 7;
    }
}

/// Appends what `wasm_encoder::Encode` would. That makes two calls for each number, which would be
/// a fifth of the time to assemble a small module.
pub(crate) trait Put {
    fn put(self, out: &mut Vec<u8>);
}

impl Put for usize {
    #[inline]
    fn put(mut self, out: &mut Vec<u8>) {
        while self >= 0x80 {
            out.push(self as u8 | 0x80);
            self >>= 7;
        }
        out.push(self as u8);
    }
}

impl Put for u32 {
    #[inline]
    fn put(self, out: &mut Vec<u8>) {
        (self as usize).put(out);
    }
}

impl Put for &str {
    #[inline]
    fn put(self, out: &mut Vec<u8>) {
        self.len().put(out);
        out.extend_from_slice(self.as_bytes());
    }
}

/// Room for a number that is known only once what follows it has been written.
pub(crate) struct Hole {
    start: usize,
    end: usize,
}

impl Hole {
    /// What follows has to be moved only if the number is of another length than `expected`.
    #[inline]
    pub fn new(expected: usize, out: &mut Vec<u8>) -> Hole {
        const LONGEST: usize = 10;
        let start = out.len();
        let end = start + encoded_len(expected);
        out.extend_from_slice(&[0; LONGEST]);
        out.truncate(end);
        Hole { start, end }
    }

    #[inline]
    pub fn fill(self, value: usize, out: &mut Vec<u8>) {
        if value < 0x80 && self.end == self.start + 1 {
            out[self.start] = value as u8;
        } else {
            self.fill_long(value, out);
        }
    }

    fn fill_long(self, value: usize, out: &mut Vec<u8>) {
        let end = self.start + encoded_len(value);
        if end != self.end {
            self.resize(end, out);
        }
        overwrite_leb(&mut out[self.start..end], value);
    }

    /// Fills in how many bytes follow, and returns that.
    #[inline]
    pub fn fill_with_length(self, out: &mut Vec<u8>) -> usize {
        let len = out.len() - self.end;
        self.fill(len, out);
        len
    }

    #[cold]
    fn resize(&self, end: usize, out: &mut Vec<u8>) {
        out.splice(
            self.start..self.end,
            std::iter::repeat_n(0, end - self.start),
        );
    }
}
