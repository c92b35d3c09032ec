//! The time at which the input describes the cluster.

use jiff::Timestamp;

/// How far the clocks of two machines in one cluster may differ, in seconds.
pub const CLOCK_SKEW: i64 = 30;

/// Objects are read after the clock is, so a slow read finds timestamps up to this many seconds in
/// the future.
pub const LONGEST_READ: i64 = 600;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    /// When the cluster was read.
    Read(Timestamp),
    /// The newest timestamp of a dump, which another Lease or another component's Event confirms.
    Witnessed(Timestamp),
    /// The newest timestamp of a dump that may have been made much later.
    AtLeast(Timestamp),
    #[default]
    Missing,
}

impl Clock {
    pub fn now(self) -> Option<Timestamp> {
        match self {
            Self::Read(now) | Self::Witnessed(now) | Self::AtLeast(now) => Some(now),
            Self::Missing => None,
        }
    }

    pub fn is_trusted(self) -> bool {
        matches!(self, Self::Read(_) | Self::Witnessed(_))
    }

    /// In seconds; negative for a moment that is still to come.
    pub fn since(self, moment: Timestamp) -> Option<i64> {
        self.now().map(|now| now.as_second() - moment.as_second())
    }
}
