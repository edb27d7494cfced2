//! Source files and positions in them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use cranelift_entity::{PrimaryMap, entity_impl};

/// A file in [`Sources`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub struct FileId(u32);
entity_impl!(FileId, "file");

/// A range of bytes in one file. The default is the empty range at the start of the first file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset just past the last byte.
    pub end: u32,
}

impl Span {
    /// The smallest span that covers both. If `other` is in another file, that is `self`.
    #[must_use]
    pub fn to(self, other: Span) -> Span {
        if self.file != other.file {
            return self;
        }
        Span {
            file: self.file,
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    /// The offsets, for slicing [`Sources::bytes`].
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A place in a file as an editor shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line, from 1.
    pub line: u32,
    /// The character in the line, from 1.
    pub column: u32,
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    bytes: Cow<'static, [u8]>,
    lines: OnceLock<Lines>,
}

/// What finds a position without reading its line, which may be as long as the file.
#[derive(Clone, Debug)]
struct Lines {
    starts: Vec<u32>,
    /// The offset of each byte that continues a character.
    continuations: Vec<u32>,
}

impl Lines {
    fn new(bytes: &[u8]) -> Self {
        let ends_line = |&at: &usize| match bytes[at] {
            b'\n' => true,
            b'\r' => bytes.get(at + 1) != Some(&b'\n'),
            _ => false,
        };
        let later = (0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1);
        let lengths = bytes.utf8_chunks().flat_map(|chunk| {
            let characters = chunk.valid().chars().map(char::len_utf8);
            characters.chain([chunk.invalid().len()])
        });
        let (mut continuations, mut start) = (Vec::new(), 0);
        for length in lengths {
            continuations.extend(start + 1..start + length as u32);
            start += length as u32;
        }
        Lines {
            starts: std::iter::once(0).chain(later).collect(),
            continuations,
        }
    }

    fn characters_before(&self, offset: u32) -> u32 {
        offset - self.continuations.partition_point(|&at| at < offset) as u32
    }
}

/// The name and contents of every file that a compilation has read.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: PrimaryMap<FileId, File>,
}

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

impl Sources {
    /// Adds a file. A leading byte-order mark is dropped, and spans count from after it.
    pub fn add(&mut self, name: impl Into<String>, bytes: impl Into<Cow<'static, [u8]>>) -> FileId {
        let mut bytes = bytes.into();
        if let Some(rest) = bytes.strip_prefix(BYTE_ORDER_MARK) {
            bytes = rest.to_vec().into();
        }
        self.files.push(File {
            name: name.into(),
            bytes,
            lines: OnceLock::new(),
        })
    }

    /// Every file, in the order of reading.
    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        self.files.keys()
    }

    /// The path under which the file was read.
    pub fn name(&self, file: FileId) -> &str {
        &self.files[file].name
    }

    /// The contents of the file.
    pub fn bytes(&self, file: FileId) -> &[u8] {
        &self.files[file].bytes
    }

    /// The text that a span covers.
    pub fn text(&self, span: Span) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes(span.file)[span.range()])
    }

    /// Where a span starts.
    pub fn position(&self, span: Span) -> Position {
        let (lines, line) = (self.lines(span.file), self.line_at(span.file, span.start));
        let start = lines.starts[line as usize - 1];
        let column = lines.characters_before(span.start) - lines.characters_before(start) + 1;
        Position { line, column }
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub fn line_at(&self, file: FileId, offset: u32) -> u32 {
        self.lines(file)
            .starts
            .partition_point(|&start| start <= offset) as u32
    }

    /// The bytes of a line, without its terminator.
    pub(crate) fn line_range(&self, file: FileId, line: u32) -> Range<usize> {
        let bytes = self.bytes(file);
        let start = self.lines(file).starts[line as usize - 1] as usize;
        let length = bytes[start..]
            .iter()
            .take_while(|byte| !matches!(byte, b'\n' | b'\r'))
            .count();
        start..start + length
    }

    fn lines(&self, file: FileId) -> &Lines {
        let File { bytes, lines, .. } = &self.files[file];
        lines.get_or_init(|| Lines::new(bytes))
    }
}
