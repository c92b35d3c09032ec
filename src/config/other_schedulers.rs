//! Profiles that stand in for schedulers that the config does not describe.

use itertools::Itertools;
use serde_json::json;

use super::{
    plugin_config::FIT,
    profile::ProfileBuilder,
    schema::{PluginConfig, ProfileSpec},
};
use crate::{
    framework::{Caveat, Profile},
    model::{DEFAULT_SCHEDULER, Invalid},
};

/// GKE gives pods this scheduler under its optimize-utilization autoscaling profile. Its config is
/// not published.
const GKE_PACKER: &str = "gke.io/optimize-utilization-scheduler";

/// Each is the config's `default-scheduler` profile, or else the built-in one, under another name.
pub fn stand_ins(
    builder: &ProfileBuilder<'_>,
    configured: &[ProfileSpec],
    treated_as_default: &[String],
) -> Result<Vec<Profile>, Invalid> {
    let position = |name: &str| {
        configured
            .iter()
            .position(|spec| spec.scheduler_name.as_deref() == Some(name))
    };
    let default = match position(DEFAULT_SCHEDULER) {
        Some(index) => configured[index].clone(),
        None => ProfileSpec::default(),
    };
    let mut profiles = Vec::new();
    for name in treated_as_default.iter().unique() {
        match position(name) {
            None => {
                let how = "treated as the default one";
                profiles.push(stand_in(builder, name, default.clone(), how)?);
            }
            Some(_) if name == DEFAULT_SCHEDULER => {}
            Some(index) => {
                let path = format!("profiles[{index}].schedulerName");
                let cause = format!(
                    "{name:?} has this profile, so it cannot also be given to --treat-as-default"
                );
                return Err(Invalid::at(path, cause));
            }
        }
    }
    if position(GKE_PACKER).is_none() && !treated_as_default.iter().any(|name| name == GKE_PACKER) {
        let how = "approximated by MostAllocated scoring";
        profiles.push(stand_in(
            builder,
            GKE_PACKER,
            with_most_allocated(default),
            how,
        )?);
    }
    Ok(profiles)
}

/// Builds `spec` under another name, with a caveat that says `how` that scheduler is modelled.
fn stand_in(
    builder: &ProfileBuilder<'_>,
    name: &str,
    mut spec: ProfileSpec,
    how: &str,
) -> Result<Profile, Invalid> {
    spec.scheduler_name = Some(name.into());
    let mut profile = builder.build(&spec)?;
    let sentence =
        format!("The scheduler {name:?} is {how}, so it may place these pods differently");
    profile.caveats.push(Caveat::for_all(sentence));
    Ok(profile)
}

fn with_most_allocated(mut spec: ProfileSpec) -> ProfileSpec {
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
