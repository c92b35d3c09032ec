//! What the API server rejects in a manifest, in fields that the model does not keep.

use std::fmt;

use super::Kind;

/// A flaw that only a manifest's text shows, so the reader notes it for the API server to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SchemaViolation {
    /// The manifest's `apiVersion` is one that newer releases do not serve.
    RemovedApiVersion {
        kind: Kind,
        api_version: &'static str,
        /// The first minor release without it.
        removed_in_minor: u32,
    },
    /// The pod template has a `restartPolicy` that its kind of workload does not support.
    UnsupportedRestartPolicy { supported: &'static [&'static str] },
}

impl SchemaViolation {
    /// The first minor release that rejects the manifest.
    pub fn since_minor(&self) -> u32 {
        match self {
            Self::RemovedApiVersion {
                removed_in_minor, ..
            } => *removed_in_minor,
            Self::UnsupportedRestartPolicy { .. } => 0,
        }
    }
}

impl fmt::Display for SchemaViolation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RemovedApiVersion {
                kind,
                api_version,
                removed_in_minor,
            } => write!(
                f,
                "{api_version} is not served since Kubernetes 1.{removed_in_minor}: use {}",
                kind.api_version()
            ),
            Self::UnsupportedRestartPolicy { supported } => write!(
                f,
                "its pod template needs restartPolicy {}",
                supported.join(" or ")
            ),
        }
    }
}

impl std::error::Error for SchemaViolation {}
