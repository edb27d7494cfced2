//! The annotated hex listing.
//!
//! The decoder says where each field begins, and the text printer what most of them mean.

use crate::Error;
use std::fmt::Write;
use std::ops::Range;
use std::{io, iter};
use wasmparser::{
    FromReader, FunctionBody, KnownCustom, Name, Parser, Payload, RecGroup, SectionLimited,
    SectionLimitedIntoIter,
};

const BYTES_PER_ROW: usize = 8;
const MAX_MEANING: usize = 120;

/// A listing of every byte of a module, in three columns: offset, bytes and meaning. The module
/// need not be valid.
///
/// ```
/// let listing = wasm_asm::to_hex(&wasm_asm::Module::new().assemble()?)?;
/// assert_eq!(listing.lines().nth(1), Some("000004  01 00 00 00              version 1"));
/// # Ok::<(), wasm_asm::Error>(())
/// ```
pub fn to_hex(bytes: &[u8]) -> Result<String, Error> {
    let mut lines = Lines::default();
    crate::text::print(
        bytes,
        wasmprinter::Config::new().indent_text(" "),
        &mut lines,
    )?;
    lines.by_offset.sort_by_key(|line| line.0);

    let mut listing = Listing {
        bytes,
        lines: &lines,
        out: String::new(),
        done: 0,
        imported_functions: 0,
    };
    for payload in Parser::new(0).parse_all(bytes) {
        listing.payload(payload?)?;
    }
    Ok(listing.out)
}

/// The lines of the text format that describe some offset.
#[derive(Default)]
struct Lines {
    text: String,
    /// Offsets in the module, and where their lines start in `text`.
    by_offset: Vec<(u64, usize)>,
}

impl wasmprinter::Print for Lines {
    fn write_str(&mut self, text: &str) -> io::Result<()> {
        self.text.push_str(text);
        Ok(())
    }

    fn start_line(&mut self, offset: Option<u64>) {
        self.by_offset
            .extend(offset.map(|offset| (offset, self.text.len())));
    }
}

impl Lines {
    /// The lines for the bytes in `range`, with their offsets.
    fn within(&self, range: Range<u64>) -> impl Iterator<Item = (u64, &str)> {
        let first = self.by_offset.partition_point(|line| line.0 < range.start);
        self.by_offset[first..]
            .iter()
            .take_while(move |line| line.0 < range.end)
            .map(|&(offset, start)| (offset, self.text[start..].lines().next().unwrap_or("")))
            .filter(|(_, line)| line.trim() != ")")
    }

    /// The first line for the bytes in `range`, without indentation.
    fn first(&self, range: Range<u64>) -> &str {
        self.within(range)
            .next()
            .map_or("", |line| line.1.trim_start())
    }
}

struct Listing<'a> {
    bytes: &'a [u8],
    lines: &'a Lines,
    out: String,
    /// How many bytes have been listed.
    done: u64,
    imported_functions: u32,
}

impl Listing<'_> {
    fn payload(&mut self, payload: Payload) -> Result<(), Error> {
        match payload {
            Payload::Version { num, range, .. } => {
                self.field(4, "magic");
                self.field(range.end, &format!("version {num}"));
            }
            Payload::TypeSection(groups) => {
                self.vector_of("type", &groups);
                self.rec_groups(groups.into_iter())?;
            }
            Payload::ImportSection(imports) => {
                for import in imports.clone().into_imports() {
                    self.imported_functions +=
                        u32::from(matches!(import?.ty, wasmparser::TypeRef::Func(_)));
                }
                self.entries("import", imports)?;
            }
            Payload::FunctionSection(types) => {
                self.vector_of("function", &types);
                let mut indices = self.imported_functions..;
                self.described_entries(types.into_iter(), |ty, _| {
                    format!(
                        "function {} has type {ty}",
                        indices.next().unwrap_or_default()
                    )
                })?;
            }
            Payload::TableSection(tables) => self.entries("table", tables)?,
            Payload::MemorySection(memories) => self.entries("memory", memories)?,
            Payload::TagSection(tags) => self.entries("tag", tags)?,
            Payload::GlobalSection(globals) => self.entries("global", globals)?,
            Payload::ExportSection(exports) => self.entries("export", exports)?,
            Payload::ElementSection(elems) => self.entries("element", elems)?,
            Payload::DataSection(datas) => self.entries("data", datas)?,
            Payload::StartSection { func, range } => {
                self.header("start", &range);
                self.field(range.end, &format!("function {func}"));
            }
            Payload::DataCountSection { count, range } => {
                self.header("data count", &range);
                self.field(range.end, &format!("count {count}"));
            }
            Payload::CodeSectionStart {
                count,
                unchecked_range,
                size,
            } => {
                let first_body = unchecked_range.end - u64::from(size);
                self.vector("code", unchecked_range, count, first_body);
            }
            Payload::CodeSectionEntry(body) => self.body(&body)?,
            Payload::CustomSection(section) => {
                self.header("custom", &section.range());
                self.field(section.data_offset(), &format!("name {:?}", section.name()));
                if let KnownCustom::Name(subsections) = section.as_known() {
                    // Damage here does not make a module malformed.
                    _ = { subsections }.try_for_each(|subsection| self.names(subsection?));
                }
                self.field(section.range().end, "contents");
            }
            _ => {}
        }
        Ok(())
    }

    fn header(&mut self, name: &str, contents: &Range<u64>) {
        self.out.push('\n');
        let size = contents.end - contents.start;
        self.field(contents.start, &format!("{name} section, size {size}"));
    }

    fn vector(&mut self, name: &str, contents: Range<u64>, count: u32, first_entry: u64) {
        self.header(name, &contents);
        self.field(first_entry, &format!("count {count}"));
    }

    fn vector_of<T>(&mut self, name: &str, entries: &SectionLimited<T>) {
        self.vector(
            name,
            entries.range(),
            entries.count(),
            entries.original_position(),
        );
    }

    /// Lists a section whose entries the text format describes in a line each.
    fn entries<'a, T: FromReader<'a>>(
        &mut self,
        name: &str,
        entries: SectionLimited<'a, T>,
    ) -> Result<(), Error> {
        self.vector_of(name, &entries);
        let lines = self.lines;
        self.described_entries(entries.into_iter(), |_, range| lines.first(range))
    }

    fn described_entries<'a, T: FromReader<'a>, S: AsRef<str>>(
        &mut self,
        mut entries: SectionLimitedIntoIter<'a, T>,
        mut describe: impl FnMut(T, Range<u64>) -> S,
    ) -> Result<(), Error> {
        while let Some(entry) = entries.next() {
            let end = entries.original_position();
            self.field(end, describe(entry?, self.done..end).as_ref());
        }
        Ok(())
    }

    /// Lists each type by its line. The printer gives all members of a group the same offset.
    fn rec_groups(&mut self, mut groups: SectionLimitedIntoIter<RecGroup>) -> Result<(), Error> {
        while let Some(group) = groups.next() {
            let (group, end) = (group?, groups.original_position());
            let members = group.is_explicit_rec_group().then_some(group);
            let starts = members
                .into_iter()
                .flat_map(RecGroup::into_types_and_offsets);
            let ends = starts.map(|(start, _)| start).chain([end]);
            for (end, (_, line)) in ends.zip(self.lines.within(self.done..end)) {
                self.field(end, outdent(line, 1));
            }
        }
        Ok(())
    }

    fn body(&mut self, body: &FunctionBody) -> Result<(), Error> {
        let range = body.range();
        let signature = self.lines.first(self.done..range.end);
        self.out.push('\n');
        self.field(
            range.start,
            &format!("size {}: {signature}", range.end - range.start),
        );
        let mut locals = body.get_locals_reader()?;
        self.field(
            locals.original_position(),
            &format!("groups of locals: {}", locals.get_count()),
        );
        for _ in 0..locals.get_count() {
            let (count, ty) = locals.read()?;
            self.field(locals.original_position(), &format!("{count} of {ty}"));
        }
        let mut meaning = "";
        for (offset, line) in self.lines.within(self.done..range.end - 1) {
            self.field(offset, meaning);
            meaning = outdent(line, 2);
        }
        self.field(range.end - 1, meaning);
        self.field(range.end, "end");
        Ok(())
    }

    fn names(&mut self, subsection: Name) -> Result<(), Error> {
        let (what, names) = match subsection {
            Name::Module { name, name_range } => {
                self.field(name_range.end, &format!("the module is {name:?}"));
                return Ok(());
            }
            Name::Local(maps) => return self.nested_names("local", "function", maps),
            Name::Label(maps) => return self.nested_names("label", "function", maps),
            Name::Field(maps) => return self.nested_names("field", "type", maps),
            Name::Function(names) => ("function", names),
            Name::Type(names) => ("type", names),
            Name::Table(names) => ("table", names),
            Name::Memory(names) => ("memory", names),
            Name::Global(names) => ("global", names),
            Name::Element(names) => ("element segment", names),
            Name::Data(names) => ("data segment", names),
            Name::Tag(names) => ("tag", names),
            _ => return Ok(()),
        };
        self.name_map(what, &format!("{what} names"), names)
    }

    fn nested_names(
        &mut self,
        what: &str,
        owner: &str,
        maps: wasmparser::IndirectNameMap,
    ) -> Result<(), Error> {
        self.field(maps.names.original_position(), &format!("{what} names"));
        for map in maps {
            let map = map?;
            self.name_map(what, &format!("in {owner} {}", map.index), map.names)?;
        }
        Ok(())
    }

    fn name_map(
        &mut self,
        what: &str,
        title: &str,
        names: wasmparser::NameMap,
    ) -> Result<(), Error> {
        self.field(names.names.original_position(), title);
        self.described_entries(names.names, |naming, _| {
            format!(" {what} {} is {:?}", naming.index, naming.name)
        })
    }

    /// Lists the bytes before `end`, if any are left. Rows after the first show them as text.
    fn field(&mut self, end: u64, meaning: &str) {
        const DIGITS: &[u8; 16] = b"0123456789abcdef";
        let bytes = self
            .bytes
            .get(self.done as usize..end as usize)
            .unwrap_or_default();
        for (position, row) in bytes.chunks(BYTES_PER_ROW).enumerate() {
            _ = write!(self.out, "{:06x} ", self.done);
            for &byte in row {
                let digit = |value: u8| char::from(DIGITS[usize::from(value)]);
                self.out.extend([' ', digit(byte >> 4), digit(byte & 15)]);
            }
            self.out
                .extend(iter::repeat_n(' ', 3 * (BYTES_PER_ROW - row.len()) + 2));
            if position > 0 {
                let shown = |&byte: &u8| {
                    if matches!(byte, b' '..=b'~') {
                        char::from(byte)
                    } else {
                        '.'
                    }
                };
                self.out
                    .extend(iter::once('|').chain(row.iter().map(shown)).chain(['|']));
            } else if meaning.len() > MAX_MEANING {
                self.out
                    .extend([&meaning[..meaning.floor_char_boundary(MAX_MEANING)], "..."]);
            } else {
                self.out.push_str(meaning);
            }
            self.out.push('\n');
            self.done += row.len() as u64;
        }
    }
}

/// `line` with up to `columns` fewer spaces before it.
fn outdent(line: &str, columns: usize) -> &str {
    &line[columns.min(line.len() - line.trim_start().len())..]
}
