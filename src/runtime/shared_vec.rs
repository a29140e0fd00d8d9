//! A vector whose copies share what neither has changed, so that a search can keep many.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

const CHUNK: usize = 32;

#[derive(Clone)]
pub struct SharedVec<T> {
    chunks: Vec<Rc<Vec<T>>>,
}

impl<T> Default for SharedVec<T> {
    fn default() -> Self {
        Self { chunks: Vec::new() }
    }
}

impl<T: Clone> SharedVec<T> {
    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, |last| (self.chunks.len() - 1) * CHUNK + last.len())
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.chunks.iter().flat_map(|chunk| chunk.iter())
    }

    pub fn push(&mut self, item: T) {
        match self.chunks.last_mut().filter(|last| last.len() < CHUNK) {
            Some(last) => Rc::make_mut(last).push(item),
            None => self.chunks.push(Rc::new(vec![item])),
        }
    }

    /// The places, within both, whose items it does not share with `other`.
    pub fn unshared_with(&self, other: &Self) -> impl Iterator<Item = usize> {
        let pairs = self.chunks.iter().zip(&other.chunks).enumerate();
        pairs.filter(|(_, (own, others))| !Rc::ptr_eq(own, others)).flat_map(
            |(index, (own, others))| index * CHUNK..index * CHUNK + own.len().min(others.len()),
        )
    }

    /// Roughly the memory that no other copy shares, given that of each such item.
    pub fn own_bytes(&self, of_item: impl Fn(&T) -> usize) -> usize {
        let own = self.chunks.iter().filter(|chunk| Rc::strong_count(chunk) == 1);
        let items = own.flat_map(|chunk| chunk.iter()).map(|item| size_of::<T>() + of_item(item));
        size_of_val(&*self.chunks) + items.sum::<usize>()
    }
}

impl<T> Index<usize> for SharedVec<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.chunks[index / CHUNK][index % CHUNK]
    }
}

impl<T: Clone> IndexMut<usize> for SharedVec<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut Rc::make_mut(&mut self.chunks[index / CHUNK])[index % CHUNK]
    }
}
