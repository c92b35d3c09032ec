//! Work that is due at a virtual time, as in client-go's delaying queue.

use std::{collections::BTreeSet, time::Duration};

/// Items that are due at the same time come out in their own order.
#[derive(Clone)]
pub struct Timers<T>(BTreeSet<(Duration, T)>);

impl<T> Default for Timers<T> {
    fn default() -> Self {
        Self(BTreeSet::new())
    }
}

impl<T: Ord> Timers<T> {
    pub fn set(&mut self, at: Duration, item: T) {
        self.0.insert((at, item));
    }

    pub fn cancel(&mut self, item: &T) {
        self.0.retain(|(_, held)| held != item);
    }

    pub fn next(&self) -> Option<Duration> {
        self.0.first().map(|&(at, _)| at)
    }

    /// The earliest item.
    pub fn pop(&mut self) -> Option<T> {
        self.0.pop_first().map(|(_, item)| item)
    }
}
