//! Counting what each thread holds on the heap, so that `--memory-limit` covers what states point to.
//!
//! Only the allocator knows that. An estimate from a state's `Hash` misses spare capacity, the nodes of a tree and the
//! allocator's own headers: a search whose states were each a `Vec<Vec<bool>>` took 2.5 times its limit.

#![expect(unsafe_code, reason = "an allocator can only be written unsafely")]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

thread_local! {
    // The counter is constant to begin with and has no destructor, so using it never allocates and never fails.
    static HELD: Cell<isize> = const { Cell::new(0) };
}

/// The bytes that this thread has allocated, less those that it has freed.
pub fn held() -> isize {
    HELD.get()
}

/// About what a block of `size` bytes takes, with the header and the rounding of the usual allocators.
fn footprint(size: usize) -> isize {
    (size + 8).next_multiple_of(16).max(32) as isize
}

fn count(bytes: isize) {
    HELD.set(HELD.get().wrapping_add(bytes));
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each method hands its arguments to the system's allocator unchanged and returns its result, so the caller's
// promises and the allocator's carry over. Counting neither allocates nor panics.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(footprint(layout.size()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(footprint(layout.size()));
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(footprint(new_size).wrapping_sub(footprint(layout.size())));
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(footprint(layout.size()).wrapping_neg());
        unsafe { System.dealloc(block, layout) }
    }
}
