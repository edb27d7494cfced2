//! Where everything is: fields within objects, constant data, and the regions of memory.

mod data;
pub(crate) mod header;
mod memory;

pub(crate) use data::Data;
pub(crate) use memory::{
    CARD_SHIFT, LONGEST_RUN, MemoryMap, NATIVE_BYTES_PER_SLOT, PAGE_SHIFT, most_padded_slots,
};

use crate::Error;
use crate::lir::{Ty, Tys, Width};
use crate::program::Funcs;
use cranelift_entity::{PrimaryMap, SecondaryMap};
use indexmap::IndexSet;
use kumiki_ir::{HeapType, Module, Op, Shape, Storage, Type};

/// The bits of a reference that are not part of its address.
pub(crate) const TAG_BITS: u32 = 3;

/// How the cases of a type are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cases {
    /// No case has fields, and the value is the case's number.
    Numbered,
    /// Only this case has fields. The others are 0, 1 and so on, below every address.
    OneBoxed(u32),
    /// The two low bits of the value are the case's number, and the rest its address or zero.
    Tagged,
    /// The value points to a header. Those of the cases without fields are constant data.
    Headed,
}

/// The layout of a record, of a variant's case, or of an array's element.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    pub header: u32,
    /// The size of the object, or of one element of an array.
    pub bytes: u32,
    /// Each field's width, and its offset from the object; in an array, that of element 0.
    pub places: Vec<(Width, u32)>,
}

impl Fields {
    pub fn is_long(&self) -> bool {
        self.header & header::LONG != 0
    }

    pub fn has_refs(&self) -> bool {
        self.places.iter().any(|place| place.0.is_traced())
    }
}

pub(crate) struct TypeLayout {
    pub kind: Cases,
    /// An array or a record has one.
    pub cases: Vec<Fields>,
}

/// The layout of every type.
pub(crate) struct Layout {
    pub types: PrimaryMap<HeapType, TypeLayout>,
    /// Whether the collector can meet a value of the type. It cannot if all are constants.
    traced: SecondaryMap<HeapType, bool>,
    /// For each kind of long object, the bytes of an element and of the references in it.
    pub shapes: IndexSet<(u32, u32), rustc_hash::FxBuildHasher>,
    /// Whether any array holds references.
    pub has_ref_arrays: bool,
}

/// The type of the object that `op` allocates.
pub(crate) fn allocated_type(module: &Module, op: Op) -> Option<HeapType> {
    match op {
        Op::New { ty, case } => module.types[ty]
            .fields(case)
            .is_some_and(|fields| !fields.is_empty())
            .then_some(ty),
        Op::ArrayNew(ty) => Some(ty),
        _ => None,
    }
}

impl Layout {
    pub fn new(module: &Module, funcs: &Funcs<'_>, collector: bool) -> Result<Layout, Error> {
        let mut this = Layout {
            types: PrimaryMap::new(),
            traced: SecondaryMap::new(),
            shapes: IndexSet::default(),
            has_ref_arrays: false,
        };
        let insts = funcs.values().flat_map(|func| func.insts());
        insts
            .filter_map(|inst| allocated_type(module, inst.op))
            .for_each(|ty| this.traced[ty] = collector);
        this.shapes.extend([(1, 0), (4, 4)]);
        for def in module.types.values() {
            let too_large = || {
                Error::Limit(format!(
                    "type `{}` has too many cases, or the program too many kinds of array",
                    def.name
                ))
            };
            let layout = match &def.shape {
                Shape::Array(element) => this.array(element),
                Shape::Record(fields) => this.variant(&[fields]),
                Shape::Variant(cases) => this.variant(
                    &cases
                        .iter()
                        .map(|case| &case.fields[..])
                        .collect::<Vec<_>>(),
                ),
            };
            this.types.push(layout.ok_or_else(too_large)?);
        }
        Ok(this)
    }

    pub fn ty(&self, ty: Type) -> Ty {
        match ty {
            Type::Ref(heap) if self.traced[heap] => Ty::Ref,
            Type::I32 | Type::Ref(_) | Type::Func(_) => Ty::I32,
            Type::I64 => Ty::I64,
            Type::F32 => Ty::F32,
            Type::F64 => Ty::F64,
        }
    }

    pub fn tys(&self, types: &[Type]) -> Tys {
        types.iter().map(|&ty| self.ty(ty)).collect()
    }

    pub fn width(&self, storage: Storage) -> Width {
        match storage {
            Storage::U8 => Width::U8,
            Storage::S8 => Width::S8,
            Storage::U16 => Width::U16,
            Storage::S16 => Width::S16,
            Storage::Full(ty) => Width::Full(self.ty(ty)),
        }
    }

    pub fn fields(&self, ty: HeapType, case: u32) -> &Fields {
        &self.types[ty].cases[case as usize]
    }

    /// What a reference to an object of this case adds to its address.
    pub fn tag(&self, ty: HeapType, case: u32) -> u32 {
        if self.types[ty].kind == Cases::Tagged {
            case
        } else {
            0
        }
    }

    /// Packs fields from offset 0, references first and then the widest. Also counts the references.
    fn pack(&self, fields: impl Iterator<Item = Storage>) -> (Fields, u32) {
        let mut places: Vec<_> = fields.map(|storage| (self.width(storage), 0)).collect();
        let mut sorted: Vec<_> = places.iter_mut().collect();
        sorted.sort_by_key(|(width, _)| (!width.is_traced(), std::cmp::Reverse(width.bytes())));
        let (mut bytes, mut refs) = (0, 0);
        for (width, offset) in sorted {
            *offset = bytes;
            bytes += width.bytes();
            refs += u32::from(width.is_traced());
        }
        (
            Fields {
                header: 0,
                bytes,
                places,
            },
            refs,
        )
    }

    fn array(&mut self, element: &[Storage]) -> Option<TypeLayout> {
        let (mut fields, refs) = self.pack(element.iter().copied());
        let align = fields
            .places
            .iter()
            .map(|place| place.0.bytes().min(4))
            .max();
        fields.bytes = fields.bytes.next_multiple_of(align.unwrap_or(1));
        fields.header = header::long(0, self.shapes.insert_full((fields.bytes, 4 * refs)).0)?;
        fields
            .places
            .iter_mut()
            .for_each(|place| place.1 += header::ELEMENTS);
        self.has_ref_arrays |= refs > 0;
        Some(TypeLayout {
            kind: Cases::OneBoxed(0),
            cases: vec![fields],
        })
    }

    fn variant(&mut self, cases: &[&[kumiki_ir::Field]]) -> Option<TypeLayout> {
        let mut boxed = (0..).zip(cases).filter(|(_, fields)| !fields.is_empty());
        let kind = match (boxed.next(), boxed.next()) {
            (None, _) => Cases::Numbered,
            (Some((case, _)), None) => Cases::OneBoxed(case),
            _ if cases.len() <= TAG_BITS as usize + 1 => Cases::Tagged,
            _ => Cases::Headed,
        };
        let cases = cases.iter().enumerate().map(|(case, fields)| {
            let case = if kind == Cases::Headed {
                u16::try_from(case).ok()?
            } else {
                0
            };
            let (mut fields, refs) = self.pack(fields.iter().map(|field| field.storage));
            let bytes = fields.bytes.next_multiple_of(4);
            let (header, start) = match header::short(case, header::FIELDS + bytes, refs) {
                Some(header) => (header, header::FIELDS),
                None => (
                    header::long(case, self.shapes.insert_full((bytes, 4 * refs)).0)?,
                    header::ELEMENTS,
                ),
            };
            (fields.header, fields.bytes) = (header, start + bytes);
            fields.places.iter_mut().for_each(|place| place.1 += start);
            Some(fields)
        });
        Some(TypeLayout {
            kind,
            cases: cases.collect::<Option<_>>()?,
        })
    }
}
