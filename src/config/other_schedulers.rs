//! Profiles that stand in for schedulers that the config does not describe.

use itertools::Itertools;
use serde_json::json;

use super::{
    plugin_config::FIT,
    profile::Builder,
    schema::{PluginConfig, ProfileSpec},
};
use crate::{
    framework::{Caveat, Profile},
    model::{DEFAULT_SCHEDULER, Invalid},
};

/// GKE gives pods this scheduler under its optimize-utilization autoscaling profile. Its config is not published.
const GKE_PACKER: &str = "gke.io/optimize-utilization-scheduler";

/// Each is the config's `default-scheduler` profile, or else the built-in one, under another name.
pub fn stand_ins(
    builder: &Builder<'_>,
    configured: &[ProfileSpec],
    treated_as_default: &[String],
) -> Result<Vec<Profile>, Invalid> {
    let position = |name: &str| {
        configured
            .iter()
            .position(|spec| spec.scheduler_name.as_deref() == Some(name))
    };
    let default = position(DEFAULT_SCHEDULER)
        .map(|index| configured[index].clone())
        .unwrap_or_default();
    let stand_in = |name: &str, spec: ProfileSpec, how: &str| {
        let mut profile = builder.build(&ProfileSpec {
            scheduler_name: Some(name.into()),
            ..spec
        })?;
        let sentence =
            format!("The scheduler {name:?} is {how}, so it may place these pods differently");
        profile.caveats.push(Caveat::for_all(sentence));
        Ok::<_, Invalid>(profile)
    };
    let mut profiles = Vec::new();
    for name in treated_as_default.iter().unique() {
        match position(name) {
            None => profiles.push(stand_in(
                name,
                default.clone(),
                "treated as the default one",
            )?),
            Some(_) if name == DEFAULT_SCHEDULER => {}
            Some(index) => {
                let cause = format!(
                    "{name:?} has this profile, so it cannot also be given to --treat-as-default"
                );
                return Err(Invalid::at(
                    format!("profiles[{index}].schedulerName"),
                    cause,
                ));
            }
        }
    }
    if position(GKE_PACKER).is_none() && !treated_as_default.iter().any(|name| name == GKE_PACKER) {
        profiles.push(stand_in(
            GKE_PACKER,
            packing(default),
            "approximated by MostAllocated scoring",
        )?);
    }
    Ok(profiles)
}

fn packing(mut spec: ProfileSpec) -> ProfileSpec {
    let own = spec
        .plugin_config
        .extract_if(.., |entry| entry.name == FIT)
        .next();
    let mut args = own.map(|entry| entry.args).unwrap_or_default();
    args.insert("scoringStrategy".into(), json!({"type": "MostAllocated"}));
    spec.plugin_config.push(PluginConfig {
        name: FIT.into(),
        args,
    });
    spec
}
