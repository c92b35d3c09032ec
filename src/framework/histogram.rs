//! The counts in a FailedScheduling message, as `FitError` in `pkg/scheduler/framework/types.go`
//! words them.

use std::fmt;

use itertools::Itertools;

/// How many nodes gave each reason.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Histogram(Vec<(&'static str, usize)>);

impl Histogram {
    pub fn add(&mut self, reason: &'static str, nodes: usize) {
        if let Some(position) = self.position_of(reason) {
            let (_, count) = &mut self.0[position];
            *count += nodes;
        } else if nodes > 0 {
            self.0.push((reason, nodes));
        }
    }

    fn position_of(&self, reason: &str) -> Option<usize> {
        // The same text nearly always has the same address, which is quicker to compare.
        let same_address = self
            .0
            .iter()
            .position(|&(known, _)| std::ptr::eq(known, reason));
        same_address.or_else(|| self.0.iter().position(|&(known, _)| known == reason))
    }
}

/// The scheduler sorts the entries as text, count and all.
impl fmt::Display for Histogram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self
            .0
            .iter()
            .map(|(reason, count)| format!("{count} {reason}"));
        write!(f, "{}", entries.sorted().format(", "))
    }
}
