//! A list for each entity, all in one allocation.

use cranelift_entity::EntityRef;
use std::marker::PhantomData;
use std::ops::Index;

#[derive(Clone, Debug)]
pub(crate) struct Groups<K, T> {
    starts: Vec<u32>,
    items: Vec<T>,
    key: PhantomData<K>,
}

impl<K: EntityRef, T: Copy> Groups<K, T> {
    /// Groups `pairs`, whose keys are below `keys`, keeping their order within each group.
    pub(crate) fn new(keys: usize, pairs: &[(K, T)]) -> Self {
        Self::collect(keys, pairs.iter().copied())
    }

    /// The same, from pairs that are cheaper to make twice than to keep.
    pub(crate) fn collect(keys: usize, pairs: impl Iterator<Item = (K, T)> + Clone) -> Self {
        // Each count starts two places up, and filling moves it down to the end of its group.
        let mut starts = vec![0u32; keys + 2];
        let mut filler = None;
        pairs.clone().for_each(|(key, item)| {
            starts[key.index() + 2] += 1;
            filler = Some(item);
        });
        for i in 1..keys + 2 {
            starts[i] += starts[i - 1];
        }
        let total = starts.pop().unwrap_or(0) as usize;
        let mut items = filler.map_or(Vec::new(), |item| vec![item; total]);
        pairs.for_each(|(key, item)| {
            let next = &mut starts[key.index() + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        Self {
            starts,
            items,
            key: PhantomData,
        }
    }

    /// One group a list.
    pub(crate) fn from_lists(lists: impl ExactSizeIterator<Item: Iterator<Item = T>>) -> Self {
        let mut starts = Vec::with_capacity(lists.len() + 1);
        let mut items = Vec::with_capacity(2 * lists.len());
        starts.push(0);
        for list in lists {
            list.for_each(|item| items.push(item));
            starts.push(items.len() as u32);
        }
        Self {
            starts,
            items,
            key: PhantomData,
        }
    }

    pub(crate) fn keys(&self) -> usize {
        self.starts.len() - 1
    }
}

impl<K: EntityRef> Groups<K, K> {
    /// For each key, whether a chain of groups leads to it from `roots`.
    pub(crate) fn reached(&self, mut roots: Vec<K>) -> Vec<bool> {
        let mut reached = vec![false; self.keys()];
        while let Some(key) = roots.pop() {
            if !std::mem::replace(&mut reached[key.index()], true) {
                self[key].iter().for_each(|&next| roots.push(next));
            }
        }
        reached
    }
}

impl<K: EntityRef, T> Index<K> for Groups<K, T> {
    type Output = [T];

    /// The group of a key; empty for a key made after the groups were.
    fn index(&self, key: K) -> &[T] {
        match self.starts.get(key.index()..key.index() + 2) {
            Some(&[start, end]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }
}
