//! Counts how often something comes back.

use std::time::Duration;

/// At how many different instants something has happened.
#[derive(Clone, Copy, Debug, Default)]
pub struct Recurrence {
    latest: Option<Duration>,
    instants: u32,
}

impl Recurrence {
    /// Notes that it happens now, and returns the count.
    pub fn count(&mut self, now: Duration) -> u32 {
        if self.latest != Some(now) {
            self.latest = Some(now);
            self.instants += 1;
        }
        self.instants
    }
}
