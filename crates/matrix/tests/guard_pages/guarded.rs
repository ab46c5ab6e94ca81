//! A slice that touches a page which may be neither read nor written.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ops::{Deref, DerefMut};
use std::{ptr, slice};

use rustix::mm::{MapFlags, MprotectFlags, ProtFlags, mmap_anonymous, mprotect, munmap};
use rustix::param::page_size;

/// The end of the slice that touches the guard. Few slices fill whole pages, so only one can.
#[derive(Clone, Copy, Debug)]
pub(crate) enum End {
    Front,
    Back,
}

pub(crate) struct Guarded<T> {
    mapping: *mut c_void,
    mapped_bytes: usize,
    values: *mut T,
    len: usize,
}

impl<T: Copy> Guarded<T> {
    pub(crate) fn new(values: &[T], end: End) -> Self {
        let (page, bytes) = (page_size(), size_of_val(values));
        let open_bytes = bytes.max(1).next_multiple_of(page);
        let mapped_bytes = open_bytes + 2 * page;
        let offset = match end {
            End::Front => 0,
            End::Back => open_bytes - bytes,
        };
        assert!(align_of::<T>() <= page);
        // SAFETY: the mapping is new, and all but its first and last page are opened. The values fit
        // there from `offset` on, which is a multiple of their alignment, as a page and `bytes` are.
        unsafe {
            let mapping = mmap_anonymous(
                ptr::null_mut(),
                mapped_bytes,
                ProtFlags::empty(),
                MapFlags::PRIVATE,
            )
            .unwrap();
            let open = mapping.byte_add(page);
            mprotect(open, open_bytes, MprotectFlags::READ | MprotectFlags::WRITE).unwrap();
            let first = open.byte_add(offset).cast::<T>();
            first.copy_from_nonoverlapping(values.as_ptr(), values.len());
            Self { mapping, mapped_bytes, values: first, len: values.len() }
        }
    }
}

impl<T> Deref for Guarded<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: `new` wrote these values, and they stay mapped for as long as `self` lives.
        unsafe { slice::from_raw_parts(self.values, self.len) }
    }
}

impl<T> DerefMut for Guarded<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and nothing else refers to them.
        unsafe { slice::from_raw_parts_mut(self.values, self.len) }
    }
}

impl<T> Drop for Guarded<T> {
    fn drop(&mut self) {
        // SAFETY: this is the mapping that `new` made, and no slice of it outlives `self`.
        unsafe { munmap(self.mapping, self.mapped_bytes).unwrap() }
    }
}
