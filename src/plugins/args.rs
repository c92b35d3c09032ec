//! What a plugin is built from.

use std::{fmt::Display, ops::RangeInclusive};

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{
    framework::Release,
    model::{Invalid, from_value_strictly},
};

/// A plugin's entry in a profile's `pluginConfig`, and the release that it runs in.
#[derive(Clone, Copy)]
pub struct Args<'a> {
    /// Without `apiVersion` and `kind`.
    pub(crate) value: Option<&'a Value>,
    pub(crate) release: &'a Release,
}

impl Args<'_> {
    /// The entry's `args`, or the default if there are none. A field that `T` lacks is refused, and
    /// null is absent.
    pub fn parse<T: DeserializeOwned + Default>(&self) -> Result<T, Invalid> {
        match self.value {
            Some(value) => from_value_strictly(value),
            None => Ok(T::default()),
        }
    }

    /// The minor version of the Kubernetes release that is simulated, such as 34.
    pub fn minor_version(&self) -> u32 {
        self.release.version.minor
    }

    /// Whether this feature gate is on; `None` if it is not one that the scheduler reads.
    pub fn feature_gate(&self, name: &str) -> Option<bool> {
        self.release.has_named(name)
    }
}

pub fn in_range<T: PartialOrd + Display>(
    path: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, Invalid> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(Invalid::at(
            path,
            format!("{value} must be from {} to {}", range.start(), range.end()),
        ))
    }
}
