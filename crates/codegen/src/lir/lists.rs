//! A list for each block, all in one allocation.

use super::Block;
use cranelift_entity::EntityRef;
use std::ops::Index;

pub(super) struct Lists<T> {
    /// Block `b`'s list is `items[starts[b]..starts[b + 1]]`.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// Files each item under its block, one of `blocks`, keeping their order.
    pub fn new(blocks: usize, pairs: &[(Block, T)]) -> Lists<T> {
        let mut starts = vec![0; blocks + 2];
        for (block, _) in pairs {
            starts[block.index() + 2] += 1;
        }
        for i in 2..starts.len() {
            starts[i] += starts[i - 1];
        }
        let mut items = pairs
            .first()
            .map_or(Vec::new(), |pair| vec![pair.1; pairs.len()]);
        for &(block, item) in pairs {
            let next = &mut starts[block.index() + 1];
            items[*next as usize] = item;
            *next += 1;
        }
        Lists { starts, items }
    }
}

impl<T> Index<Block> for Lists<T> {
    type Output = [T];

    fn index(&self, block: Block) -> &[T] {
        &self.items[self.starts[block.index()] as usize..self.starts[block.index() + 1] as usize]
    }
}
