//! A plugin as it is registered.

use std::sync::Arc;

use super::args::Args;
use crate::{
    framework::{Gate, Plugin, Release},
    model::{Invalid, Kind},
};

type Build = dyn Fn(Args<'_>) -> Result<Box<dyn Plugin>, Invalid> + Send + Sync;

/// A plugin to register: its name, how to build it, and what it reads.
#[derive(Clone)]
#[must_use]
pub struct Extension {
    pub(crate) name: &'static str,
    pub(crate) weight: i64,
    build: Arc<Build>,
    pub(super) kinds: Vec<Kind>,
    pub(super) annotations: Vec<&'static str>,
    is_default: bool,
    gate: Option<Gate>,
}

impl Extension {
    /// `build` runs once for each profile that enables the plugin, and `name` must be what the
    /// plugin calls itself. The plugin joins the end of the default `multiPoint` list, with weight
    /// 1.
    pub fn new(
        name: &'static str,
        build: impl Fn(Args<'_>) -> Result<Box<dyn Plugin>, Invalid> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name,
            weight: 1,
            build: Arc::new(build),
            kinds: Vec::new(),
            annotations: Vec::new(),
            is_default: true,
            gate: None,
        }
    }

    /// The weight of its score in the default `multiPoint` list.
    pub fn weight(self, weight: i64) -> Self {
        Self { weight, ..self }
    }

    /// Loads objects of this kind too, and saves them in snapshots.
    pub fn reads(mut self, kind: Kind) -> Self {
        self.kinds.push(kind);
        self
    }

    /// Keeps the annotations whose key starts with `prefix` in snapshots.
    pub fn reads_annotations(mut self, prefix: &'static str) -> Self {
        self.annotations.push(prefix);
        self
    }

    /// Leaves it out of the default list, so that it runs only where a scheduler config enables it.
    pub fn only_when_configured(self) -> Self {
        Self {
            is_default: false,
            ..self
        }
    }

    /// Leaves it out of the default list while this gate is off.
    pub(crate) fn behind(self, gate: Gate) -> Self {
        Self {
            gate: Some(gate),
            ..self
        }
    }

    pub(crate) fn build(&self, args: Args<'_>) -> Result<Box<dyn Plugin>, Invalid> {
        let plugin = (self.build)(args)?;
        let name = plugin.name();
        if name != self.name {
            let cause = format!(
                "the plugin registered as {:?} calls itself {name:?}",
                self.name
            );
            return Err(Invalid::at("", cause));
        }
        Ok(plugin)
    }

    /// Whether it is in this release's default `multiPoint` list.
    pub(super) fn is_default_in(&self, release: &Release) -> bool {
        self.is_default && self.gate.is_none_or(|gate| release.has(gate))
    }
}
