//! Defining and interning types.

use super::{Entry, Module, State, Text};
use crate::{BlockType, CompositeType, FieldType, FuncType, SubType, Type, ValType};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

#[derive(Clone, Debug, Default)]
pub(crate) struct TypeInfo {
    /// The next member of a group from [`Module::declare_rec_group`]. The last leads to the first.
    pub next_in_group: Option<Type>,
    pub field_names: Vec<(u32, Text)>,
}

/// The types that [`Module::ty`] has made. The first few are searched, which spares a small module
/// the hash table.
#[derive(Clone, Debug, Default)]
pub(super) struct Interner {
    first: SmallVec<Type, 4>,
    rest: FxHashMap<SubType, Type>,
}

/// Types.
impl Module {
    /// The type with this definition. Equal definitions give the same handle.
    pub fn ty(&mut self, definition: impl Into<SubType>) -> Type {
        let definition = definition.into();
        let mut first = self.interner.first.iter().copied();
        let known = first.find(|&ty| self.types[ty].definition() == Some(&definition));
        known.unwrap_or_else(|| self.ty_beyond_first(definition))
    }

    /// [`Module::ty`] for a definition that is not among [`Interner::first`].
    #[inline]
    fn ty_beyond_first(&mut self, definition: SubType) -> Type {
        let Interner { first, rest } = &mut self.interner;
        if let Some(&ty) = rest.get(&definition) {
            return ty;
        }
        let ty = self.types.next_key();
        if first.len() < first.capacity() {
            first.push(ty);
        } else {
            rest.insert(definition.clone(), ty);
        }
        self.types.push(Entry {
            name: Text::default(),
            ty: TypeInfo::default(),
            state: State::Defined(definition),
        })
    }

    /// The type of functions from `params` to `results`.
    pub fn func_type(&mut self, params: &[ValType], results: &[ValType]) -> Type {
        // Most functions share a few signatures, which are found without building a definition.
        let known = self.interner.first.iter().copied().find(|&ty| {
            let signature = self.type_definition(ty).and_then(SubType::as_plain_func);
            signature.is_some_and(|ty| ty.params() == params && ty.results() == results)
        });
        known.unwrap_or_else(|| {
            self.ty_beyond_first(CompositeType::Func(FuncType::new(params, results)).into())
        })
    }

    /// The type of structs with these fields.
    pub fn struct_type(&mut self, fields: &[FieldType]) -> Type {
        self.ty(CompositeType::Struct(fields.to_vec()))
    }

    /// The type of arrays of `element`.
    pub fn array_type(&mut self, element: FieldType) -> Type {
        self.ty(CompositeType::Array(element))
    }

    /// The shortest way to say that a block takes `params` and leaves `results`.
    pub fn block_type(&mut self, params: &[ValType], results: &[ValType]) -> BlockType {
        match (params, results) {
            ([], []) => BlockType::Empty,
            ([], &[result]) => BlockType::Value(result),
            _ => BlockType::Func(self.func_type(params, results)),
        }
    }

    /// A type to be defined later, so that it can mention itself or types that mention it. Types
    /// that reach each other are put in one rec group.
    pub fn declare_type(&mut self, name: &str) -> Type {
        let entry = self.entry(name, TypeInfo::default(), State::Declared);
        self.types.push(entry)
    }

    /// `count` types to be defined later, which share a rec group even if they do not reach each
    /// other. That keeps types of the same shape distinct, or matches another module's group.
    pub fn declare_rec_group(&mut self, count: usize) -> Vec<Type> {
        let group: Vec<Type> = (0..count).map(|_| self.declare_type("")).collect();
        for (&ty, &next) in group.iter().zip(group.iter().cycle().skip(1)) {
            self.types[ty].ty.next_in_group = Some(next);
        }
        group
    }

    /// Defines a declared type.
    pub fn define_type(&mut self, ty: Type, definition: impl Into<SubType>) {
        if self.awaits_definition(ty.into()) {
            self.types[ty].state = State::Defined(definition.into());
        }
    }

    /// Gives a struct's field a name in the name section.
    pub fn name_field(&mut self, ty: Type, field: u32, name: &str) {
        if self.owns(ty.into()) {
            let name = self.store(name);
            self.has_field_names = true;
            let names = &mut self.types[ty].ty.field_names;
            match names.binary_search_by_key(&field, |entry| entry.0) {
                Ok(position) => names[position].1 = name,
                Err(position) => names.insert(position, (field, name)),
            }
        }
    }

    /// A type's definition, once it has one.
    pub fn type_definition(&self, ty: Type) -> Option<&SubType> {
        self.types.get(ty)?.definition()
    }
}
