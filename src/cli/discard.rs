//! Keeps the cost of freeing a large cluster out of the user's wait.

use std::{thread, time::Duration};

/// Frees a large value a little later on another thread. Most often the process has ended by then.
pub fn discard(value: impl Send + 'static) {
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(500));
        drop(value);
    });
}
