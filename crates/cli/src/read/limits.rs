//! Bounds on the input, and allocation that fails with an error instead of an abort.

use super::error::Error;

/// The most cells that one grid may have.
pub(crate) const MAX_CELLS: usize = 1 << 28;

/// The longest text that is held in memory. Places in it fit 32 bits.
pub(crate) const MAX_BYTES: usize = 1 << 31;

/// `Vec::push` for lists that grow with the input.
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Error> {
    list.try_reserve(1)?;
    list.push(item);
    Ok(())
}

/// Fails unless this much memory can be had. It goes before work that would abort without it.
pub(crate) fn check_memory(bytes: usize) -> Result<(), Error> {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(bytes)?;
    std::hint::black_box(&probe);
    Ok(())
}
