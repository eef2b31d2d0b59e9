//! A mutex that a forked child does not wait for in vain.

use std::process;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, TryLockError};

use pyo3::prelude::*;

use crate::exceptions::TicTacToeError;

/// Only the thread that forks lives on in the child. A mutex that another one held stays locked
/// there for good, over a value that is half changed.
pub struct Lock<T> {
    mutex: Mutex<T>,
    /// The process in which the mutex is known to be sound.
    process: AtomicU32,
}

impl<T> Lock<T> {
    pub fn new(value: T) -> Self {
        Self { mutex: Mutex::new(value), process: process::id().into() }
    }

    /// The mutex, unless a fork has left it locked. Under the GIL no other thread of a child can
    /// get past this check first, so a lock found here is the parent's.
    pub fn get(&self, _: Python<'_>, owner: &str) -> PyResult<&Mutex<T>> {
        let process = process::id();
        if self.process.load(Relaxed) != process {
            if let Err(TryLockError::WouldBlock) = self.mutex.try_lock() {
                let cause =
                    format!("this {owner} was in use when the process forked: make a new one");
                return Err(TicTacToeError::new_err(cause));
            }
            self.process.store(process, Relaxed);
        }
        Ok(&self.mutex)
    }
}
