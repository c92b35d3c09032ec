//! Builds one profile. The paths in its errors start at the profile.

use itertools::Itertools;

use super::{
    extenders::Extender,
    in_tree::{self, Unprepared},
    lineup::Lineup,
    plugin_config::refuse_removed,
    schema::{Points, ProfileSpec},
};
use crate::{
    framework::{Caveat, Phase, Plugin, Profile, Release},
    model::Invalid,
    plugins::{Registry, in_range},
};

/// Further from a known name than this, a name is taken for another plugin's, such as NodeResourcesFitPlus.
const MOST_TYPOS: usize = 2;

/// The plugins that run at each point, by `Phase`.
type Order<'a> = [Vec<&'a str>; Phase::ALL.len()];

/// What all profiles of a config share.
pub struct Builder<'a> {
    pub registry: &'a Registry,
    pub release: &'a Release,
    pub percentage: i32,
    pub extenders: &'a [Extender],
}

impl Builder<'_> {
    pub fn build(&self, spec: &ProfileSpec) -> Result<Profile, Invalid> {
        let Some(name) = spec
            .scheduler_name
            .as_deref()
            .filter(|name| !name.is_empty())
        else {
            return Err(Invalid::at("schedulerName", "this profile needs a name"));
        };
        let percentage = spec.percentage_of_nodes_to_score.unwrap_or(self.percentage);
        let percentage = in_range("percentageOfNodesToScore", percentage, 0..=100)?;
        let lineup = Lineup::new(&spec.plugins, self.registry.defaults(self.release));
        let enabled = lineup.names().collect_vec();
        self.check_plugin_config(spec, &enabled)?;
        let known = enabled.iter().filter_map(|name| self.registry.get(name));
        let mut plugins: Vec<_> = known
            .map(|extension| self.plugin(extension, spec))
            .try_collect()?;
        self.check_mentions(&spec.plugins, &plugins)?;

        let mut order: Order<'_> = Phase::ALL.map(|phase| {
            lineup.at(phase, |name| {
                named(&plugins, name).is_some_and(|plugin| self.extends(plugin, phase))
            })
        });
        self.check_essentials(&lineup, &order)?;
        let mut caveats = self.ignored_typos(spec, &enabled);
        caveats.extend(unprepared_plugins(&spec.plugins, &order)?);
        caveats.extend(enabled.iter().filter(|name| !self.knows(name)).map(|unknown| {
            format!("The plugin {unknown:?} is not modelled, so these pods may be placed or held back differently")
        }));
        // Pods must still be sorted and bound where that is an unknown plugin's job.
        for (phase, stand_in) in [
            (Phase::QueueSort, "PrioritySort"),
            (Phase::Bind, "DefaultBinder"),
        ] {
            let names = &mut order[phase as usize];
            if !names.iter().any(|name| self.knows(name)) {
                names.push(stand_in);
                let missing = self
                    .registry
                    .get(stand_in)
                    .filter(|_| named(&plugins, stand_in).is_none());
                plugins.extend(
                    missing
                        .map(|extension| self.plugin(extension, spec))
                        .transpose()?,
                );
            }
        }

        let index_of = |name: &&str| plugins.iter().position(|plugin| plugin.name() == *name);
        let order = order.map(|names| names.iter().filter_map(index_of).collect());
        let weights = plugins
            .iter()
            .map(|plugin| lineup.weight(plugin.name()))
            .collect();
        let mut profile = Profile::new(name, plugins, weights, order, self.release)?;
        profile.percentage_of_nodes_to_score = percentage.unsigned_abs() as usize;
        profile.caveats = caveats.into_iter().map(Caveat::for_all).collect();
        Ok(profile)
    }

    fn knows(&self, name: &str) -> bool {
        self.registry.get(name).is_some()
    }

    fn extends(&self, plugin: &dyn Plugin, phase: Phase) -> bool {
        in_tree::extends(plugin, phase, self.release)
    }

    /// The known plugin that an unknown name is a misspelling of.
    fn meant_by(&self, name: &str) -> Option<&'static str> {
        let typos = |known: &str| strsim::osa_distance(&name.to_lowercase(), &known.to_lowercase());
        let closest = self.registry.names().min_by_key(|known| typos(known));
        closest.filter(|known| !self.knows(name) && typos(known) <= MOST_TYPOS)
    }

    /// Checks each entry of each `enabled` list.
    fn check_mentions(&self, points: &Points, plugins: &[Box<dyn Plugin>]) -> Result<(), Invalid> {
        let phases = [None].into_iter().chain(Phase::ALL.map(Some));
        for ((point, edits), phase) in points.all().zip(phases) {
            for (index, mention) in edits.enabled.iter().enumerate() {
                let (name, path) = (
                    mention.name.as_str(),
                    format!("plugins.{point}.enabled[{index}].name"),
                );
                refuse_removed(name, &path)?;
                let cause = if name.is_empty() || name == "*" {
                    "give the name of one plugin".into()
                } else if let Some(meant) = self.meant_by(name) {
                    format!("there is no plugin {name:?}. Did you mean {meant:?}?")
                } else if edits.enabled[..index]
                    .iter()
                    .any(|earlier| earlier.name == name)
                {
                    format!("{name:?} is enabled twice at {point}")
                } else if let Some((plugin, phase)) = named(plugins, name).zip(phase)
                    && !self.extends(plugin, phase)
                {
                    let own = Phase::ALL
                        .into_iter()
                        .filter(|&phase| self.extends(plugin, phase));
                    format!(
                        "{name} is not a {point} plugin; it extends {}",
                        own.map(|at| points.at(at).0).format(", ")
                    )
                } else {
                    continue;
                };
                return Err(Invalid::at(path, cause));
            }
        }
        Ok(())
    }

    /// An unknown plugin in multiPoint may be the one that sorts or binds.
    fn check_essentials(&self, lineup: &Lineup<'_>, order: &Order<'_>) -> Result<(), Invalid> {
        let all_known = lineup.multi_point().all(|name| self.knows(name));
        match &order[Phase::QueueSort as usize][..] {
            [] if all_known => Err(Invalid::at(
                "plugins.queueSort",
                "a profile needs a queueSort plugin, such as PrioritySort",
            )),
            several @ [_, _, ..] => Err(Invalid::at(
                "plugins.queueSort",
                format!(
                    "a profile can have only one queueSort plugin, and this has {}",
                    several.join(" and ")
                ),
            )),
            _ if all_known && order[Phase::Bind as usize].is_empty() => Err(Invalid::at(
                "plugins.bind",
                "a profile needs a bind plugin, such as DefaultBinder",
            )),
            _ => Ok(()),
        }
    }

    /// kube-scheduler passes over a name that it does not know in `disabled` or `pluginConfig`.
    fn ignored_typos(&self, spec: &ProfileSpec, enabled: &[&str]) -> Vec<String> {
        let disabled = spec
            .plugins
            .all()
            .flat_map(|(_, edits)| &edits.disabled)
            .map(|mention| mention.name.as_str());
        let names = disabled.chain(spec.plugin_config.iter().map(|entry| entry.name.as_str()));
        let typos = names
            .filter(|name| !enabled.contains(name))
            .filter_map(|name| Some((name, self.meant_by(name)?)));
        typos
            .map(|(name, meant)| {
                format!("The scheduler config has {name:?} for {meant:?}, so kube-scheduler ignores that entry for these pods")
            })
            .collect()
    }
}

fn named<'a>(plugins: &'a [Box<dyn Plugin>], name: &str) -> Option<&'a dyn Plugin> {
    plugins
        .iter()
        .find(|plugin| plugin.name() == name)
        .map(|plugin| &**plugin)
}

/// Caveats about the plugins that filter or score without having prepared for it.
fn unprepared_plugins(points: &Points, order: &Order<'_>) -> Result<Vec<String>, Invalid> {
    let mut caveats = Vec::new();
    for (before, phase) in [
        (Phase::PreFilter, Phase::Filter),
        (Phase::PreScore, Phase::Score),
    ] {
        let ((pre_point, pre_edits), (point, _)) = (points.at(before), points.at(phase));
        for name in order[phase as usize]
            .iter()
            .filter(|name| !order[before as usize].contains(name))
        {
            let trouble = format!("{name} runs at {point} but not at {pre_point}");
            match in_tree::unprepared(name, phase) {
                Unprepared::Copes => {}
                Unprepared::RejectsDifferently => {
                    caveats.push(format!(
                        "{trouble}, so the real scheduler may word these pods' failures differently"
                    ));
                }
                Unprepared::Fails => {
                    return Err(Invalid::at(
                        format!(
                            "plugins.{}",
                            if pre_edits.disables(name) {
                                pre_point
                            } else {
                                point
                            }
                        ),
                        format!(
                            "{trouble}. kube-scheduler would start, then fail each pod that gets that far with an \
                             error. Enable it at both, or at neither"
                        ),
                    ));
                }
            }
        }
    }
    Ok(caveats)
}
