//! Builds one profile, as `NewFramework` does in `pkg/scheduler/framework/runtime/framework.go`.
//! The paths in its errors start at the profile.

use itertools::Itertools;

use super::{
    enabled::EnabledPlugins,
    in_tree::{self, Unprepared},
    plugin_config::PluginFactory,
    schema::{ExtensionPoint, PluginLists, Plugins, ProfileSpec},
};
use crate::{
    framework::{Caveat, Phase, Plugin, Profile, Release},
    model::Invalid,
    plugins::in_range,
};

/// Further from a known name than this, a name is taken for another plugin's, such as
/// NodeResourcesFitPlus.
const MOST_TYPOS: usize = 2;

/// Pods must still be sorted and bound where that is an unknown plugin's job.
const STAND_INS: [(Phase, &str); 2] = [
    (Phase::QueueSort, "PrioritySort"),
    (Phase::Bind, "DefaultBinder"),
];

/// The names of the plugins that run at each point, indexed by `Phase`.
type Order<'a> = [Vec<&'a str>; Phase::ALL.len()];

/// What all profiles of a config share.
pub struct ProfileBuilder<'a> {
    pub factory: PluginFactory<'a>,
    /// For a profile that sets no `percentageOfNodesToScore` of its own.
    pub default_percentage: i32,
}

impl ProfileBuilder<'_> {
    pub fn build(&self, spec: &ProfileSpec) -> Result<Profile, Invalid> {
        let PluginFactory {
            registry, release, ..
        } = self.factory;
        let name = spec.scheduler_name.as_deref().unwrap_or_default();
        if name.is_empty() {
            return Err(Invalid::at("schedulerName", "this profile needs a name"));
        }
        let percentage = spec
            .percentage_of_nodes_to_score
            .unwrap_or(self.default_percentage);
        let percentage = in_range("percentageOfNodesToScore", percentage, 0..=100)?;

        let enabled = EnabledPlugins::new(&spec.plugins, registry.defaults(release));
        let enabled_names = enabled.names().collect_vec();
        self.factory
            .check_configs(&spec.plugin_config, &enabled_names)?;
        let mut plugins = Vec::new();
        for extension in enabled_names.iter().filter_map(|name| registry.get(name)) {
            plugins.push(self.factory.build(extension, &spec.plugin_config)?);
        }
        for point in spec.plugins.all() {
            self.check_enabled_list(point, &spec.plugins, &plugins)?;
        }

        let mut order: Order<'_> = Phase::ALL.map(|phase| {
            enabled.at(phase, |name| {
                named(&plugins, name).is_some_and(|plugin| self.extends(plugin, phase))
            })
        });
        self.check_sorts_and_binds(&enabled, &order)?;
        let mut caveats = self.ignored_typos(spec, &enabled_names);
        caveats.extend(unprepared_plugins(&spec.plugins, &order)?);
        caveats.extend(self.unknown_plugins(&enabled_names));
        caveats.extend(pod_group_points(&spec.plugins, release)?);
        self.add_stand_ins(spec, &mut order, &mut plugins)?;

        let index_of = |name: &&str| plugins.iter().position(|plugin| plugin.name() == *name);
        let order = order.map(|names| names.iter().filter_map(index_of).collect());
        let weights = plugins
            .iter()
            .map(|plugin| enabled.weight(plugin.name()))
            .collect();
        let mut profile = Profile::new(name, plugins, weights, order, release)?;
        profile.percentage_of_nodes_to_score = percentage.unsigned_abs() as usize;
        profile.caveats = caveats.into_iter().map(Caveat::for_all).collect();
        Ok(profile)
    }

    fn knows(&self, name: &str) -> bool {
        self.factory.registry.get(name).is_some()
    }

    fn extends(&self, plugin: &dyn Plugin, phase: Phase) -> bool {
        in_tree::extends(plugin, phase, self.factory.release)
    }

    /// The known plugin that an unknown name is a misspelling of.
    fn meant_by(&self, name: &str) -> Option<&'static str> {
        if self.knows(name) {
            return None;
        }
        let typos = |known: &str| strsim::osa_distance(&name.to_lowercase(), &known.to_lowercase());
        let closest = self
            .factory
            .registry
            .names()
            .min_by_key(|known| typos(known))?;
        (typos(closest) <= MOST_TYPOS).then_some(closest)
    }

    fn check_enabled_list(
        &self,
        point: ExtensionPoint<'_>,
        written: &Plugins,
        plugins: &[Box<dyn Plugin>],
    ) -> Result<(), Invalid> {
        let entries = &point.lists.enabled;
        for (index, entry) in entries.iter().enumerate() {
            let name = entry.name.as_str();
            let path = format!("plugins.{}.enabled[{index}].name", point.name);
            in_tree::refuse_removed(name, &path)?;
            if name.is_empty() || name == "*" {
                return Err(Invalid::at(path, "give the name of one plugin"));
            }
            if let Some(meant) = self.meant_by(name) {
                let cause = format!("there is no plugin {name:?}. Did you mean {meant:?}?");
                return Err(Invalid::at(path, cause));
            }
            if entries[..index].iter().any(|earlier| earlier.name == name) {
                let cause = format!("{name:?} is enabled twice at {}", point.name);
                return Err(Invalid::at(path, cause));
            }
            if let Some(phase) = point.phase
                && let Some(plugin) = named(plugins, name)
                && !self.extends(plugin, phase)
            {
                let own_phases = Phase::ALL
                    .into_iter()
                    .filter(|&own| self.extends(plugin, own));
                let own_points = own_phases.map(|own| written.at(own).name).join(", ");
                let cause = format!(
                    "{name} is not a {} plugin; it extends {own_points}",
                    point.name
                );
                return Err(Invalid::at(path, cause));
            }
        }
        Ok(())
    }

    fn check_sorts_and_binds(
        &self,
        enabled: &EnabledPlugins<'_>,
        order: &Order<'_>,
    ) -> Result<(), Invalid> {
        let sorters = &order[Phase::QueueSort as usize];
        if sorters.len() > 1 {
            let cause = format!(
                "a profile can have only one queueSort plugin, and this has {}",
                sorters.join(" and ")
            );
            return Err(Invalid::at("plugins.queueSort", cause));
        }
        // An unknown plugin in multiPoint may be the one that sorts or binds.
        if enabled.multi_point().any(|name| !self.knows(name)) {
            return Ok(());
        }
        if sorters.is_empty() {
            let cause = "a profile needs a queueSort plugin, such as PrioritySort";
            return Err(Invalid::at("plugins.queueSort", cause));
        }
        if order[Phase::Bind as usize].is_empty() {
            let cause = "a profile needs a bind plugin, such as DefaultBinder";
            return Err(Invalid::at("plugins.bind", cause));
        }
        Ok(())
    }

    fn add_stand_ins(
        &self,
        spec: &ProfileSpec,
        order: &mut Order<'_>,
        plugins: &mut Vec<Box<dyn Plugin>>,
    ) -> Result<(), Invalid> {
        for (phase, stand_in) in STAND_INS {
            let names = &mut order[phase as usize];
            if names.iter().any(|name| self.knows(name)) {
                continue;
            }
            names.push(stand_in);
            if named(plugins, stand_in).is_none()
                && let Some(extension) = self.factory.registry.get(stand_in)
            {
                plugins.push(self.factory.build(extension, &spec.plugin_config)?);
            }
        }
        Ok(())
    }

    fn unknown_plugins(&self, enabled: &[&str]) -> Vec<String> {
        let mut caveats = Vec::new();
        for name in enabled {
            if !self.knows(name) {
                caveats.push(format!(
                    "The plugin {name:?} is not modelled, so these pods may be placed or held \
                     back differently"
                ));
            }
        }
        caveats
    }

    /// kube-scheduler passes over a name that it does not know in `disabled` or `pluginConfig`.
    fn ignored_typos(&self, spec: &ProfileSpec, enabled: &[&str]) -> Vec<String> {
        let disabled_entries = spec.plugins.all().flat_map(|point| &point.lists.disabled);
        let disabled = disabled_entries.map(|entry| entry.name.as_str());
        let configured = spec.plugin_config.iter().map(|config| config.name.as_str());
        let mut caveats = Vec::new();
        for name in disabled.chain(configured) {
            if !enabled.contains(&name)
                && let Some(meant) = self.meant_by(name)
            {
                caveats.push(format!(
                    "The scheduler config has {name:?} for {meant:?}, so kube-scheduler ignores \
                     that entry for these pods"
                ));
            }
        }
        caveats
    }
}

fn named<'a>(plugins: &'a [Box<dyn Plugin>], name: &str) -> Option<&'a dyn Plugin> {
    let plugin = plugins.iter().find(|plugin| plugin.name() == name)?;
    Some(plugin.as_ref())
}

/// Caveats about changes to the extension points of pod groups, which the model does not follow.
fn pod_group_points(written: &Plugins, release: &Release) -> Result<Vec<String>, Invalid> {
    let behaviour = release.behaviour;
    let mut caveats = Vec::new();
    for (name, lists, exists) in [
        (
            "placementGenerate",
            &written.placement_generate,
            behaviour.has_placement_points,
        ),
        (
            "placementScore",
            &written.placement_score,
            behaviour.has_placement_points,
        ),
        (
            "podGroupPostFilter",
            &written.pod_group_post_filter,
            behaviour.has_pod_group_post_filter,
        ),
    ] {
        let Some(lists) = lists else { continue };
        if !exists {
            let cause = format!("Kubernetes {} has no such extension point", release.version);
            return Err(Invalid::at(format!("plugins.{name}"), cause));
        }
        if *lists != PluginLists::default() {
            caveats.push(format!(
                "The plugins at {name} are not modelled, so a pod group among these pods may be \
                 placed differently"
            ));
        }
    }
    Ok(caveats)
}

/// Caveats about the plugins that run at Filter without PreFilter, or at Score without PreScore.
fn unprepared_plugins(written: &Plugins, order: &Order<'_>) -> Result<Vec<String>, Invalid> {
    let mut caveats = Vec::new();
    for (pre_phase, phase) in [
        (Phase::PreFilter, Phase::Filter),
        (Phase::PreScore, Phase::Score),
    ] {
        let pre_point = written.at(pre_phase);
        let point = written.at(phase);
        for name in &order[phase as usize] {
            if order[pre_phase as usize].contains(name) {
                continue;
            }
            let trouble = format!(
                "{name} runs at {} but not at {}",
                point.name, pre_point.name
            );
            match in_tree::unprepared(name, phase) {
                Unprepared::Copes => {}
                Unprepared::RejectsDifferently => caveats.push(format!(
                    "{trouble}, so the real scheduler may word these pods' failures differently"
                )),
                Unprepared::Fails => {
                    let at_fault = if pre_point.lists.disables(name) {
                        pre_point
                    } else {
                        point
                    };
                    let cause = format!(
                        "{trouble}. kube-scheduler would start, then fail each pod that gets that \
                         far with an error. Enable it at both, or at neither"
                    );
                    return Err(Invalid::at(format!("plugins.{}", at_fault.name), cause));
                }
            }
        }
    }
    Ok(caveats)
}
