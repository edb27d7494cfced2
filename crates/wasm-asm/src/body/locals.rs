//! Locals, and their grouping by type.

use super::Body;
use crate::leb::{Put, leb_len, overwrite_leb};
use crate::{Cause, Local, ValType};
use smallvec::SmallVec;

/// Parameters and locals.
impl Body {
    /// The parameter at `position`, counting from 0.
    #[inline]
    pub fn param(&mut self, position: usize) -> Local {
        if position >= self.params as usize {
            self.fail(Cause::NoSuchParam(position));
        }
        Local(position as u32)
    }

    /// The first `N` parameters: `let [x, y] = body.params();`.
    pub fn params<const N: usize>(&mut self) -> [Local; N] {
        std::array::from_fn(|position| self.param(position))
    }

    /// A new local.
    #[inline]
    pub fn local(&mut self, ty: impl Into<ValType>) -> Local {
        self.locals.push(ty.into());
        self.local_count += 1;
        Local(self.local_count - 1)
    }

    /// Gives a parameter or local a name in the name section.
    pub fn name_local(&mut self, local: Local, name: &str) -> &mut Body {
        if self.owns(local) {
            self.debug().local_names.push((local.0, name.into()));
        }
        self
    }

    /// Pushes a local.
    #[inline]
    pub fn local_get(&mut self, local: Local) -> &mut Body {
        self.use_local(0x20, local)
    }

    /// Pops a value into a local.
    #[inline]
    pub fn local_set(&mut self, local: Local) -> &mut Body {
        self.use_local(0x21, local)
    }

    /// Copies the top of the stack into a local.
    #[inline]
    pub fn local_tee(&mut self, local: Local) -> &mut Body {
        self.use_local(0x22, local)
    }

    /// These are about half of all instructions. Writing them without a call into `wasm-encoder`
    /// pays for most of what the builder records.
    #[inline]
    fn use_local(&mut self, opcode: u8, local: Local) -> &mut Body {
        self.owns(local);
        self.local_uses.push(self.code.bytes.len() as u32 + 1);
        self.code.bytes.push(opcode);
        local.0.put(&mut self.code.bytes);
        self
    }

    #[inline]
    pub(crate) fn local_count(&self) -> u32 {
        self.local_count
    }

    #[inline]
    fn owns(&mut self, local: Local) -> bool {
        let owned = local.0 < self.local_count();
        if !owned {
            self.fail(Cause::ForeignLocal(local));
        }
        owned
    }

    /// Renumbers the locals so that those of one type are declared together.
    ///
    /// A local trades places only with those whose index is as long in LEB128, so no code moves,
    /// and the first 128 to be made keep their one-byte indices.
    pub(super) fn group_locals(&mut self) {
        if self.locals.chunk_by(PartialEq::eq).nth(2).is_none() {
            return;
        }
        let (params, count) = (self.params as usize, self.local_count() as usize);
        let mut new_index: SmallVec<u16, 32> = smallvec::from_elem(0, count);
        let new_index = &mut new_index[..];
        (0..)
            .zip(&mut new_index[..params])
            .for_each(|(index, new)| *new = index);
        let mut start = params;
        for end in [1 << 7, 1 << 14, count].map(|end| end.min(count)) {
            if start < end {
                let types = &mut self.locals[start - params..end - params];
                sort_by_type(types, start as u16, &mut new_index[start..end]);
                start = end;
            }
        }
        for &offset in &self.local_uses {
            renumber(&mut self.code.bytes[offset as usize..], new_index);
        }
        for (index, _) in self
            .debug
            .iter_mut()
            .flat_map(|debug| &mut debug.local_names)
        {
            *index = new_index[*index as usize].into();
        }
    }
}

/// Sorts the `types` of the locals from `first` on, and says in `new_index` where each went. Most
/// are numbers, which a counting sort orders in a third of the time.
#[inline]
fn sort_by_type(types: &mut [ValType], first: u16, new_index: &mut [u16]) {
    use ValType::{F32, F64, I32, I64, Ref, V128};
    const NUMBERS: [ValType; 5] = [I32, I64, F32, F64, V128];
    let bucket = |ty: ValType| match ty {
        I32 => 0,
        I64 => 1,
        F32 => 2,
        F64 => 3,
        V128 => 4,
        Ref(_) => 5,
    };
    let mut counts = [0; 6];
    let mut references = Vec::new();
    for (position, &ty) in types.iter().enumerate() {
        counts[bucket(ty)] += 1;
        if let Ref(ty) = ty {
            references.push((ty, position));
        }
    }
    let mut next = [first; 6];
    for bucket in 1..6 {
        next[bucket] = next[bucket - 1] + counts[bucket - 1];
    }
    for (&ty, new) in types.iter().zip(&mut *new_index) {
        *new = next[bucket(ty)];
        next[bucket(ty)] += 1;
    }
    let mut sorted = 0;
    for (ty, count) in NUMBERS.into_iter().zip(counts) {
        types[sorted..][..count.into()].fill(ty);
        sorted += usize::from(count);
    }
    references.sort_unstable();
    for (sorted, (ty, position)) in (sorted..).zip(references) {
        types[sorted] = Ref(ty);
        new_index[position] = first + sorted as u16;
    }
}

/// Rewrites the local index that `bytes` start with.
#[inline]
fn renumber(bytes: &mut [u8], new_index: &[u16]) {
    if bytes[0] < 0x80 {
        bytes[0] = new_index[usize::from(bytes[0])] as u8;
    } else {
        let len = leb_len(bytes);
        let old = bytes[..len]
            .iter()
            .rfold(0, |value, byte| value << 7 | usize::from(byte & 0x7f));
        overwrite_leb(&mut bytes[..len], new_index[old].into());
    }
}
