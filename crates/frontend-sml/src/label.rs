//! The labels of records.

use std::borrow::Cow;

use crate::symbol::{Interner, Symbol};

/// The derived order is the order of a record's fields; it is not alphabetical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Label {
    /// From 1.
    Number(u32),
    Name(Symbol),
}

impl Label {
    /// The fields of a tuple.
    pub fn numbered<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = (Label, T)> {
        (1..).map(Label::Number).zip(items)
    }

    /// Whether sorted fields are those of a tuple or of `unit`.
    pub fn is_tuple<T>(fields: &[(Label, T)]) -> bool {
        let mut numbered = Label::numbered(fields);
        fields.len() != 1 && numbered.all(|(label, field)| label == field.0)
    }

    pub fn text(self, names: &Interner) -> Cow<'_, str> {
        match self {
            Label::Number(number) => number.to_string().into(),
            Label::Name(name) => names[name].into(),
        }
    }
}
