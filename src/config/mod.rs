//! Turns a KubeSchedulerConfiguration into `Settings`, and refuses what kube-scheduler would.

mod extenders;
mod in_tree;
mod inert;
mod lineup;
mod other_schedulers;
mod plugin_config;
mod profile;
mod schema;

use std::time::Duration;

use serde_json::Value;

use self::{
    profile::Builder,
    schema::{Configuration, ProfileSpec},
};
use crate::{
    framework::{Phase, Profile, Release, Settings},
    model::{DEFAULT_SCHEDULER, Invalid, from_value_strictly},
    plugins::{Registry, in_range},
};

const API_VERSION: &str = "kubescheduler.config.k8s.io/v1";
const KIND: &str = "KubeSchedulerConfiguration";

/// The settings of a scheduler with this config, or with none. The pods of the schedulers in `treated_as_default`
/// go through the default profile.
pub fn settings(
    document: Option<&Value>,
    treated_as_default: &[String],
    registry: &Registry,
    release: Release,
) -> Result<Settings, Invalid> {
    let mut config = document.map_or_else(|| Ok(Configuration::default()), parse)?;
    if config.profiles.is_empty() {
        config.profiles.push(ProfileSpec::default());
    }
    if let [only] = &mut config.profiles[..] {
        only.scheduler_name
            .get_or_insert_with(|| DEFAULT_SCHEDULER.into());
    }
    inert::check_process_settings(&config)?;
    let (initial_backoff, max_backoff) = backoff(&config)?;
    let percentage = in_range(
        "percentageOfNodesToScore",
        config.percentage_of_nodes_to_score.unwrap_or(0),
        0..=100,
    )?;
    let caveats = extenders::caveats(&config.extenders)?;
    let builder = Builder {
        registry,
        release: &release,
        percentage,
        extenders: &config.extenders,
    };

    let mut profiles: Vec<Profile> = Vec::new();
    for (index, spec) in config.profiles.iter().enumerate() {
        let profile = builder.build(spec).and_then(|profile| {
            check_against_earlier(spec, &profile, &config.profiles[0], &profiles)?;
            Ok(profile)
        });
        profiles.push(profile.map_err(|invalid| invalid.under(&format!("profiles[{index}]")))?);
    }
    profiles.extend(other_schedulers::stand_ins(
        &builder,
        &config.profiles,
        treated_as_default,
    )?);
    profiles
        .iter_mut()
        .for_each(|profile| profile.caveats.extend_from_slice(&caveats));
    Ok(Settings {
        release,
        profiles,
        initial_backoff,
        max_backoff,
    })
}

/// If the document is a ConfigMap, the key and text of the config in it.
pub fn in_config_map(document: &Value) -> Result<Option<(&str, &str)>, Invalid> {
    if document["kind"] != "ConfigMap" {
        return Ok(None);
    }
    let entries = document["data"].as_object().into_iter().flatten();
    let mut configs = entries.filter_map(|(key, text)| {
        Some((
            key.as_str(),
            text.as_str().filter(|text| text.contains(KIND))?,
        ))
    });
    match (configs.next(), configs.next()) {
        (None, _) => Err(Invalid::at(
            "data",
            format!("this ConfigMap holds no {KIND}"),
        )),
        (Some((first, _)), Some((second, _))) => Err(Invalid::at(
            "data",
            format!("both {first:?} and {second:?} hold a {KIND}: keep one"),
        )),
        (only, None) => Ok(only),
    }
}

fn parse(document: &Value) -> Result<Configuration, Invalid> {
    for (field, expected) in [("kind", KIND), ("apiVersion", API_VERSION)] {
        if document[field] != expected {
            return Err(Invalid::at(
                field,
                format!("must be {expected} in a scheduler config"),
            ));
        }
    }
    from_value_strictly(document)
}

fn backoff(config: &Configuration) -> Result<(Duration, Duration), Invalid> {
    let (initial, max) = (
        config.pod_initial_backoff_seconds.unwrap_or(1),
        config.pod_max_backoff_seconds.unwrap_or(10),
    );
    if initial < 1 {
        return Err(Invalid::at(
            "podInitialBackoffSeconds",
            "must be at least 1",
        ));
    }
    if max < initial {
        let written = config
            .pod_max_backoff_seconds
            .map_or("podInitialBackoffSeconds", |_| "podMaxBackoffSeconds");
        return Err(Invalid::at(
            written,
            format!("the initial backoff, {initial}s, is above the maximum, {max}s"),
        ));
    }
    // Over a century is as good as for ever, and keeps sums of times in range.
    let duration =
        |seconds: i64| Duration::from_secs(u32::try_from(seconds).unwrap_or(u32::MAX).into());
    Ok((duration(initial), duration(max)))
}

fn check_against_earlier(
    spec: &ProfileSpec,
    profile: &Profile,
    first_spec: &ProfileSpec,
    earlier: &[Profile],
) -> Result<(), Invalid> {
    let Some(first) = earlier.first() else {
        return Ok(());
    };
    if earlier.iter().any(|other| other.name == profile.name) {
        return Err(Invalid::at(
            "schedulerName",
            format!("there is already a profile for {:?}", profile.name),
        ));
    }
    let sorter = |profile: &Profile| {
        profile
            .in_phase(Phase::QueueSort)
            .next()
            .map(|(_, plugin)| plugin.name())
    };
    if spec.plugins.queue_sort != first_spec.plugins.queue_sort || sorter(profile) != sorter(first)
    {
        return Err(Invalid::at(
            "plugins.queueSort",
            "must be the same in all profiles, since they share one queue",
        ));
    }
    let name = spec
        .plugins
        .queue_sort
        .enabled
        .first()
        .map(|sorter| &sorter.name);
    let first_args = first_spec
        .plugin_config
        .iter()
        .find(|entry| Some(&entry.name) == name)
        .map(|entry| &entry.args);
    match spec
        .plugin_config
        .iter()
        .position(|entry| Some(&entry.name) == name && Some(&entry.args) != first_args)
    {
        Some(index) => Err(Invalid::at(
            format!("pluginConfig[{index}].args"),
            "the queueSort plugin's args must be the same in all profiles",
        )),
        None => Ok(()),
    }
}
