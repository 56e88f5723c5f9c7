//! Lists whose memory passes from one search to the thread's next. Fresh memory for every case would
//! take a quarter of the time, in page faults and in copying as the lists grow.

use std::{
    any::{Any, TypeId},
    cell::RefCell,
    ops::{Deref, DerefMut, RangeInclusive},
};

/// The sizes of the lists that are kept. A smaller list is not worth keeping, and a larger would hold memory that no
/// limit counts.
const KEPT_BYTES: RangeInclusive<usize> = 1 << 16..=1 << 24;

/// A new list starts with room for a tiny search.
const FIRST_LENGTH: usize = 32;

thread_local! {
    static SPARE: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// Frees the lists that the thread has kept.
pub fn free_spares() {
    SPARE.take();
}

pub struct Reused<T: 'static>(Vec<T>);

impl<T> Reused<T> {
    /// An empty list that leaves the spare memory to others.
    pub fn empty() -> Self {
        Self(Vec::new())
    }

    /// An empty list, in spare memory if there is some.
    pub fn new() -> Self {
        let kept = take_spare(TypeId::of::<Vec<T>>()).and_then(|list| list.downcast().ok());
        Self(kept.map_or_else(|| Vec::with_capacity(FIRST_LENGTH), |list| *list))
    }
}

impl<T> Drop for Reused<T> {
    #[inline(never)]
    fn drop(&mut self) {
        if KEPT_BYTES.contains(&(self.0.capacity() * size_of::<T>())) {
            self.0.clear();
            keep_spare(Box::new(std::mem::take(&mut self.0)));
        }
    }
}

#[inline(never)]
fn take_spare(list_type: TypeId) -> Option<Box<dyn Any>> {
    SPARE.with_borrow_mut(|spare| {
        let place = spare.iter().rposition(|list| (**list).type_id() == list_type)?;
        Some(spare.remove(place))
    })
}

#[inline(never)]
fn keep_spare(list: Box<dyn Any>) {
    SPARE.with_borrow_mut(|spare| spare.push(list));
}

impl<T> Deref for Reused<T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Reused<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}
