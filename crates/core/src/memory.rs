//! Allocations that return an error where those of `Vec` would abort the process.
//!
//! Every allocation that grows with the caller's input goes through here, or through `try_reserve`.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::black_box;

use crate::rules::LimitError;

/// As `Vec::with_capacity`.
#[inline]
pub fn with_capacity<T>(len: usize) -> Result<Vec<T>, LimitError> {
    let mut items = Vec::new();
    items.try_reserve_exact(len)?;
    Ok(items)
}

/// As `vec![T::default(); len]`.
#[inline]
pub fn zeros<T: Clone + Default>(len: usize) -> Result<Vec<T>, LimitError> {
    let mut items = with_capacity(len)?;
    items.resize(len, T::default());
    Ok(items)
}

/// As `zeros`, but boxed as an array, whose known length lets the compiler drop bounds checks.
pub fn boxed_zeros<T: Clone + Default, const N: usize>() -> Result<Box<[T; N]>, LimitError> {
    zeros(N)?.try_into().map_err(|_| LimitError::Memory)
}

/// As `resize`, with the default value.
pub fn resize<T: Clone + Default>(items: &mut Vec<T>, len: usize) -> Result<(), LimitError> {
    items.try_reserve_exact(len.saturating_sub(items.len()))?;
    items.resize(len, T::default());
    Ok(())
}

/// As `to_vec`.
pub fn copy<T: Clone>(items: &[T]) -> Result<Vec<T>, LimitError> {
    let mut copy = with_capacity(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// As `collect`.
pub fn collect<T>(items: impl Iterator<Item = T>) -> Result<Vec<T>, LimitError> {
    let mut collected = with_capacity(items.size_hint().0)?;
    for item in items {
        collected.try_reserve(1)?;
        collected.push(item);
    }
    Ok(collected)
}

/// Whether the host allows a memory of so many pages. WebAssembly's never shrinks, so a binding sets
/// this, and a large check then asks it before it allocates.
#[cfg(all(target_arch = "wasm32", feature = "std"))]
pub static HOST_ALLOWS: std::sync::OnceLock<fn(usize) -> bool> = std::sync::OnceLock::new();

/// Checks that so many bytes can be had, ahead of work that makes many small allocations. The
/// bytes are never touched, so this costs no real memory.
pub fn check_available(bytes: usize) -> Result<(), LimitError> {
    #[cfg(all(target_arch = "wasm32", feature = "std"))]
    if bytes > 16 << 20 {
        let pages = core::arch::wasm32::memory_size::<0>() + bytes.div_ceil(1 << 16);
        if HOST_ALLOWS.get().is_some_and(|allows| allows(pages)) {
            return Ok(());
        }
    }
    // The compiler would remove an allocation that nothing uses.
    with_capacity::<u8>(bytes).map(|block| drop(black_box(block)))
}
