//! The plugins that a profile can name, and how each is built.

use std::sync::Arc;

use itertools::Itertools;

use super::Args;
use crate::{
    framework::{Gate, Plugin, Release},
    model::{Invalid, Kind, kinds},
};

type Build = dyn Fn(Args<'_>) -> Result<Box<dyn Plugin>, Invalid> + Send + Sync;

/// A plugin to register: its name, how to build it, and what it reads.
#[derive(Clone)]
#[must_use]
pub struct Extension {
    pub(crate) name: &'static str,
    pub(crate) weight: i64,
    build: Arc<Build>,
    kinds: Vec<Kind>,
    annotations: Vec<&'static str>,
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
        let (kinds, annotations) = (Vec::new(), Vec::new());
        Self {
            name,
            weight: 1,
            build: Arc::new(build),
            kinds,
            annotations,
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
        match plugin.name() {
            name if name == self.name => Ok(plugin),
            name => Err(Invalid::at(
                "",
                format!(
                    "the plugin registered as {:?} calls itself {name:?}",
                    self.name
                ),
            )),
        }
    }
}

/// Every plugin that this program can run, in the default order.
#[derive(Clone)]
pub struct Registry(Vec<Extension>);

impl Default for Registry {
    fn default() -> Self {
        Self::in_tree()
    }
}

impl Registry {
    pub fn in_tree() -> Self {
        Self(super::in_tree())
    }

    /// A plugin with a name that is already taken replaces the earlier one, in its place.
    pub fn add(&mut self, extension: Extension) {
        match self.0.iter_mut().find(|known| known.name == extension.name) {
            Some(known) => *known = extension,
            None => self.0.push(extension),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Extension> {
        self.0.iter().find(|extension| extension.name == name)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|extension| extension.name)
    }

    /// The default `multiPoint` list.
    pub fn defaults(&self, release: &Release) -> impl Iterator<Item = &Extension> {
        self.0.iter().filter(|extension| {
            extension.is_default && extension.gate.is_none_or(|gate| release.has(gate))
        })
    }

    /// Every kind to load: the built-in ones, then those that plugins add.
    pub fn kinds(&self) -> Vec<Kind> {
        kinds::BUILT_IN
            .iter()
            .chain(self.0.iter().flat_map(|extension| &extension.kinds))
            .copied()
            .unique()
            .collect()
    }

    pub fn annotation_prefixes(&self) -> Vec<&'static str> {
        self.0
            .iter()
            .flat_map(|extension| &extension.annotations)
            .copied()
            .collect()
    }
}
