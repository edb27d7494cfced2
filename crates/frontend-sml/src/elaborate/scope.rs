//! The names in force at a point of the program.

use rustc_hash::FxHashMap;

use super::env::{Binding, Env, Key};

struct Entry {
    key: Key,
    binding: Binding,
    shadows: Option<u32>,
}

/// A stack of bindings with an index.
#[derive(Default)]
pub struct Scope {
    entries: Vec<Entry>,
    newest: FxHashMap<Key, u32>,
    /// While a functor is checked: where its own bindings start, and the older ones it has used.
    capture: Option<(Mark, Env)>,
}

#[derive(Clone, Copy, Default)]
pub struct Mark(usize);

impl Scope {
    pub fn peek(&self, key: Key) -> Option<Binding> {
        let &index = self.newest.get(&key)?;
        Some(self.entries[index as usize].binding)
    }

    /// [`Self::peek`], for a use that a functor's closure must provide for.
    pub fn get(&mut self, key: Key) -> Option<Binding> {
        let index = *self.newest.get(&key)? as usize;
        let binding = self.entries[index].binding;
        if let Some((mark, closure)) = &mut self.capture
            && index < mark.0
        {
            closure.insert(key, binding);
        }
        Some(binding)
    }

    pub fn bind(&mut self, key: Key, binding: Binding) {
        let shadows = self.newest.insert(key, self.entries.len() as u32);
        self.entries.push(Entry {
            key,
            binding,
            shadows,
        });
    }

    /// Changes the newest binding of `key`.
    pub fn amend(&mut self, key: Key, binding: Binding) {
        if let Some(&index) = self.newest.get(&key) {
            self.entries[index as usize].binding = binding;
        }
    }

    pub fn extend(&mut self, bindings: impl IntoIterator<Item = (Key, Binding)>) {
        for (key, binding) in bindings {
            self.bind(key, binding);
        }
    }

    pub fn open(&mut self, env: &Env) {
        self.extend(env.iter().map(|(&key, &binding)| (key, binding)));
    }

    pub fn mark(&self) -> Mark {
        Mark(self.entries.len())
    }

    pub fn is_bound_since(&self, key: Key, mark: Mark) -> bool {
        self.newest
            .get(&key)
            .is_some_and(|&index| index as usize >= mark.0)
    }

    /// The bindings since `mark`, shadowed ones too, oldest first.
    pub fn since(&self, mark: Mark) -> impl DoubleEndedIterator<Item = (Key, Binding)> {
        self.entries[mark.0..]
            .iter()
            .map(|entry| (entry.key, entry.binding))
    }

    /// Undoes the bindings since `mark`.
    pub fn close(&mut self, mark: Mark) {
        for Entry { key, shadows, .. } in self.entries.drain(mark.0..).rev() {
            match shadows {
                Some(index) => self.newest.insert(key, index),
                None => self.newest.remove(&key),
            };
        }
    }

    /// Undoes the bindings since `mark`, and returns their net effect.
    pub fn export(&mut self, mark: Mark) -> Env {
        let env = self.since(mark).collect();
        self.close(mark);
        env
    }

    /// Ends `local hidden in shown end`.
    pub fn close_local(&mut self, hidden: Mark, shown: Mark) {
        let kept: Vec<_> = self.since(shown).collect();
        self.close(hidden);
        self.extend(kept);
    }

    pub fn start_capture(&mut self) {
        self.capture = Some((self.mark(), Env::default()));
    }

    pub fn is_capturing(&self) -> bool {
        self.capture.is_some()
    }

    pub fn finish_capture(&mut self) -> Env {
        self.capture.take().unwrap_or_default().1
    }
}
