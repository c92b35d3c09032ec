//! Rules for workloads. Upstream: `validation.go` in `pkg/apis/apps` and `pkg/apis/batch`.

use itertools::Itertools;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use serde_json::Value;

use super::{invalidity::Invalidity, metadata, pod};
use crate::api_server::template_change::is_cut_down;
use crate::model::{
    FieldSet, Invalid, Kind, Object, PodSpec, Rounding, Workload, kinds, kinds::resource_list,
    scaled_value,
};

/// What a new workload must satisfy.
pub fn check(kind: Kind, workload: &Workload) -> Result<(), Invalidity> {
    // An Argo Rollout may refer to another workload's template.
    if kind.group == "argoproj.io" && workload.template().is_none() {
        return Ok(());
    }
    let template = workload.template().ok_or(Invalidity::NoTemplate)?;
    check_kind(kind)?;
    metadata::labels(&template.metadata.labels)?;
    if kind.group != "apps" {
        return Ok(());
    }
    if workload.spec.selector.is_none() {
        return Err(Invalidity::NoSelector);
    }
    let selector = workload.selector();
    let selector = selector.map_err(|cause| Invalid::at("spec.selector", cause))?;
    if !selector.matches(&template.metadata.labels) {
        return Err(Invalidity::SelectorMismatch);
    }
    check_strategy(kind, workload)
}

/// A built-in kind's template is held to the rules for a pod's resources.
pub fn check_resources(kind: Kind, workload: &Workload) -> Result<(), Invalidity> {
    let Some(template) = workload.template() else {
        return Ok(());
    };
    match pod::check(&template.spec).into_iter().next() {
        Some(invalidity) if !kinds::is_foreign(kind) => Err(invalidity),
        _ => Ok(()),
    }
}

fn check_kind(kind: Kind) -> Result<(), Invalidity> {
    if kind.group == "extensions"
        && let Some(current) = kinds::BUILT_IN.iter().find(|known| known.name == kind.name)
    {
        return Err(Invalidity::RemovedVersion {
            given: kind.api_version(),
            current: current.api_version(),
        });
    }
    // A custom resource's group has a dot in it.
    if !kinds::BUILT_IN.contains(&kind) && !kind.group.contains('.') {
        return Err(Invalidity::UnknownKind {
            api_version: kind.api_version(),
            kind: kind.name,
        });
    }
    Ok(())
}

fn check_strategy(kind: Kind, workload: &Workload) -> Result<(), Invalidity> {
    let (strategy, other) = if kind == kinds::DEPLOYMENT {
        (&workload.spec.strategy, "Recreate")
    } else {
        (&workload.spec.update_strategy, "OnDelete")
    };
    let Some(strategy) = strategy else {
        return Ok(());
    };
    match strategy.kind.as_deref() {
        None | Some("" | "RollingUpdate") => {}
        Some(name) if name == other => return Ok(()),
        Some(name) => {
            let given = name.into();
            return Err(Invalidity::UnknownStrategy { given, other });
        }
    }
    let is_zero = |amount: &IntOrString| scaled_value(amount, 100, Rounding::Up) == 0;
    let limits = &strategy.rolling_update;
    let has_no_surge = match &limits.max_surge {
        Some(surge) => is_zero(surge),
        None => kind == kinds::DAEMON_SET,
    };
    if has_no_surge && limits.max_unavailable.as_ref().is_some_and(is_zero) {
        return Err(Invalidity::RolloutCannotMove);
    }
    Ok(())
}

pub fn check_update(kind: Kind, live: &Workload, new: &Workload) -> Result<(), Invalidity> {
    let is_selector_fixed = kind.group == "apps" && live.spec.selector.is_some();
    if is_selector_fixed
        && live.spec.selector != new.spec.selector
        && live.selector().ok() != new.selector().ok()
    {
        return Err(Invalidity::SelectorFixed);
    }
    if kind == kinds::STATEFUL_SET {
        check_stateful_set_update(live, new)?;
    }
    if let (Some(old), Some(new)) = (live.template(), new.template()) {
        metadata::changed_labels(&old.metadata.labels, &new.metadata.labels)?;
    }
    if check_resources(kind, live).is_ok() {
        check_resources(kind, new)?;
    }
    match check(kind, new) {
        Err(invalidity) if check(kind, live).is_ok() => Err(invalidity),
        _ => Ok(()),
    }
}

/// A Job's template is fixed, except that a suspended Job may still be sent elsewhere.
pub fn check_new_job_template(
    live: &Object,
    mut old: Value,
    mut new: Value,
) -> Result<(), Invalidity> {
    if !live.get::<Workload>().is_some_and(|job| job.spec.suspend) {
        return Err(Invalidity::JobTemplateFixed);
    }
    for template in [&mut old, &mut new] {
        if let Some(Value::Object(spec)) = template.get_mut("spec") {
            for name in ["nodeSelector", "affinity", "tolerations", "schedulingGates"] {
                spec.remove(name);
            }
        }
    }
    // A snapshot's copy lacks fields, so only those that it has can be seen to change.
    let known = FieldSet::of("spec", &old["spec"]);
    if is_cut_down(live) {
        new["spec"] = known.pick("spec", &new["spec"]);
    }
    if old["spec"] != new["spec"] {
        return Err(Invalidity::JobTemplateFixed);
    }
    Ok(())
}

pub fn has_same_containers(old: &PodSpec, new: &PodSpec) -> bool {
    let old = old
        .all_containers()
        .map(|it| (it.name, it.image, &it.resources));
    let new = new
        .all_containers()
        .map(|it| (it.name, it.image, &it.resources));
    old.eq(new)
}

/// Whether the new spec asks for placement that the old one lacks.
pub fn adds_placement(old: &PodSpec, new: &PodSpec) -> bool {
    let mut selector = new.node_selector.iter();
    let mut tolerations = new.tolerations.iter();
    let old_affinity = old.affinity.clone().unwrap_or_default();
    selector.any(|(key, value)| old.node_selector.get(key) != Some(value))
        || tolerations.any(|toleration| !old.tolerations.contains(toleration))
        || new
            .affinity
            .as_ref()
            .is_some_and(|affinity| *affinity != old_affinity)
}

fn check_stateful_set_update(live: &Workload, new: &Workload) -> Result<(), Invalidity> {
    let is_parallel =
        |set: &Workload| set.spec.pod_management_policy.as_deref() == Some("Parallel");
    if is_parallel(live) != is_parallel(new) {
        return Err(Invalidity::StatefulSetFieldFixed("podManagementPolicy"));
    }
    if claim_templates(live) != claim_templates(new) {
        return Err(Invalidity::StatefulSetFieldFixed("volumeClaimTemplates"));
    }
    Ok(())
}

/// The fields of a StatefulSet's claim templates that the server neither defaults nor respells.
fn claim_templates(set: &Workload) -> impl PartialEq + use<> {
    let templates = set.spec.volume_claim_templates.iter().map(|claim| {
        let name = claim.metadata.name.clone();
        let spec = claim.spec.clone().unwrap_or_default();
        let size = resource_list(spec.resources.unwrap_or_default().requests.as_ref());
        (name, spec.storage_class_name, spec.access_modes, size)
    });
    templates.collect_vec()
}
