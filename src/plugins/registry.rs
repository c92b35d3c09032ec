//! The plugins that a profile can name.
//!
//! Upstream: `pkg/scheduler/framework/plugins/registry.go`.

use itertools::Itertools;

use super::{extension::Extension, in_tree};
use crate::{
    framework::Release,
    model::{Kind, kinds},
};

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
        Self(in_tree::extensions())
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
        self.0
            .iter()
            .filter(|extension| extension.is_default_in(release))
    }

    /// Every kind to load: the built-in ones, then those that plugins add.
    pub fn kinds(&self) -> Vec<Kind> {
        let added = self.0.iter().flat_map(|extension| &extension.kinds);
        kinds::BUILT_IN
            .iter()
            .chain(added)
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
