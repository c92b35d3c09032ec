//! Merges a profile's `plugins` with the defaults: who runs at each extension point, and with what
//! weight.
//!
//! Upstream does it in two steps: `mergePlugins` in
//! `pkg/scheduler/apis/config/v1/default_plugins.go`, and `expandMultiPointPlugins` in
//! `pkg/scheduler/framework/runtime/framework.go`.

use itertools::Itertools;

use super::schema::{PluginEntry, Plugins};
use crate::{framework::Phase, plugins::Extension};

struct WeightedPlugin<'a> {
    name: &'a str,
    weight: i64,
}

pub struct EnabledPlugins<'a> {
    written: &'a Plugins,
    multi_point: Vec<WeightedPlugin<'a>>,
}

impl<'a> EnabledPlugins<'a> {
    /// A default that is enabled again keeps its place, unless it is also disabled.
    pub fn new(written: &'a Plugins, defaults: impl Iterator<Item = &'a Extension>) -> Self {
        let lists = &written.multi_point;
        let mut multi_point = Vec::new();
        for default in defaults {
            if !lists.disables(default.name) {
                let entry = lists.enabling(default.name);
                let weight = entry.map_or(default.weight, PluginEntry::weight);
                multi_point.push(WeightedPlugin {
                    name: default.name,
                    weight,
                });
            }
        }
        for entry in &lists.enabled {
            multi_point.push(WeightedPlugin {
                name: &entry.name,
                weight: entry.weight(),
            });
        }
        let multi_point = multi_point
            .into_iter()
            .unique_by(|plugin| plugin.name)
            .collect();
        Self {
            written,
            multi_point,
        }
    }

    pub fn multi_point(&self) -> impl Iterator<Item = &'a str> {
        self.multi_point.iter().map(|plugin| plugin.name)
    }

    /// Every plugin that is enabled anywhere.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        let entries = self.written.all().flat_map(|point| &point.lists.enabled);
        let listed = entries.map(|entry| entry.name.as_str());
        self.multi_point().chain(listed).unique()
    }

    /// First the point's own entries that it would also inherit from multiPoint, then the other
    /// inherited ones, then the rest of its own. It inherits only plugins that `extends` accepts.
    pub fn at(&self, phase: Phase, extends: impl Fn(&str) -> bool) -> Vec<&'a str> {
        let lists = self.written.at(phase).lists;
        let inherited = self
            .multi_point()
            .filter(|name| extends(name) && !lists.disables(name))
            .collect_vec();
        let own = lists.enabled.iter().map(|entry| entry.name.as_str());
        let mut order = own
            .clone()
            .filter(|name| inherited.contains(name))
            .collect_vec();
        order.extend(inherited);
        order.extend(own);
        order.into_iter().unique().collect()
    }

    /// An entry under `score` overrides one under `multiPoint`.
    pub fn weight(&self, name: &str) -> i64 {
        if let Some(entry) = self.written.score.enabling(name) {
            return entry.weight();
        }
        let inherited = self.multi_point.iter().find(|plugin| plugin.name == name);
        inherited.map_or(1, |plugin| plugin.weight)
    }
}
