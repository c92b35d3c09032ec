//! Kubernetes versions, and which of them are verified.

use std::{fmt, str::FromStr};

/// A Kubernetes 1.x version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub minor: u32,
    pub patch: u32,
}

impl Version {
    /// The releases whose real scheduler the model is tested against, oldest first.
    pub const VERIFIED: &[Self] = &[
        Self::new(33, 4),
        Self::new(34, 3),
        Self::new(35, 4),
        Self::new(36, 3),
    ];
    pub const NEWEST_VERIFIED: Self = Self::VERIFIED[Self::VERIFIED.len() - 1];
    /// The releases after those, which are modelled from their source alone.
    pub const FROM_SOURCE: &[Self] = &[Self::new(37, 3)];

    pub const fn new(minor: u32, patch: u32) -> Self {
        Self { minor, patch }
    }

    /// Oldest first.
    pub fn modelled() -> impl DoubleEndedIterator<Item = Self> {
        Self::VERIFIED.iter().chain(Self::FROM_SOURCE).copied()
    }

    /// The newest modelled release of this minor version or an earlier one, or else the oldest.
    pub fn nearest_modelled(self) -> Self {
        let earlier = Self::modelled().rfind(|modelled| modelled.minor <= self.minor);
        earlier.unwrap_or(Self::VERIFIED[0])
    }

    fn with_modelled_patch(minor: u32) -> Self {
        let modelled = Self::modelled().find(|modelled| modelled.minor == minor);
        modelled.unwrap_or(Self::new(minor, 0))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a Kubernetes version, such as 1.34 or 1.34.3")]
pub struct InvalidVersion(String);

/// Takes `1.34`, `1.34.3` and `v1.34.3-gke.100`. Without a patch number, the modelled patch is
/// meant.
impl FromStr for Version {
    type Err = InvalidVersion;

    fn from_str(text: &str) -> Result<Self, InvalidVersion> {
        let bare = text.trim().trim_start_matches('v');
        let without_vendor = bare.split(['-', '+']).next().unwrap_or_default();
        let numbers: Result<Vec<u32>, _> = without_vendor.split('.').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[1, minor, patch]) => Ok(Self::new(minor, patch)),
            Ok(&[1, minor]) => Ok(Self::with_modelled_patch(minor)),
            _ => Err(InvalidVersion(text.into())),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}.{}", self.minor, self.patch)
    }
}
