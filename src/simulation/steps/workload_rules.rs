//! What the API server refuses of a workload, whether `apply`, `patch` or `set` writes it.

use itertools::Itertools;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use crate::model::{Kind, PodSpec, Workload, kinds, kinds::resource_list, scaled};

/// What it insists on before it stores a workload of a kind that it knows.
pub fn check(kind: Kind, workload: &Workload) -> Result<(), String> {
    let template = workload.template().ok_or("it has no pod template")?;
    if let Some(current) = kinds::BUILT_IN
        .iter()
        .find(|known| known.name == kind.name && kind.group == "extensions")
    {
        return Err(format!(
            "{} is no longer served: use {}",
            kind.api_version(),
            current.api_version()
        ));
    }
    // A custom resource's group has a dot in it.
    if !kinds::BUILT_IN.contains(&kind) && !kind.group.contains('.') {
        return Err(format!("{} has no kind {}", kind.api_version(), kind.name));
    }
    if kind.group != "apps" {
        return Ok(());
    }
    if workload.spec.selector.is_none() {
        return Err("spec.selector is missing".into());
    }
    if !workload.selector()?.matches(&template.metadata.labels) {
        return Err("its selector does not match its template's labels".into());
    }
    check_strategy(kind, workload)
}

fn check_strategy(kind: Kind, workload: &Workload) -> Result<(), String> {
    let (strategy, other_type) = match kind == kinds::DEPLOYMENT {
        true => (&workload.spec.strategy, "Recreate"),
        false => (&workload.spec.update_strategy, "OnDelete"),
    };
    let Some(strategy) = strategy else {
        return Ok(());
    };
    match strategy.kind.as_deref() {
        None | Some("" | "RollingUpdate") => {}
        Some(name) if name == other_type => return Ok(()),
        Some(name) => {
            return Err(format!(
                "its strategy is {name:?}, and must be RollingUpdate or {other_type}"
            ));
        }
    }
    let is_zero =
        |amount: &Option<IntOrString>| amount.as_ref().map(|amount| scaled(amount, 100, true) == 0);
    let has_no_surge =
        is_zero(&strategy.rolling_update.max_surge).unwrap_or(kind == kinds::DAEMON_SET);
    if has_no_surge && is_zero(&strategy.rolling_update.max_unavailable) == Some(true) {
        return Err("maxUnavailable cannot be 0 while maxSurge is 0".into());
    }
    Ok(())
}

/// The fields that are fixed once the workload exists, a Job's template aside.
pub fn check_update(kind: Kind, live: &Workload, new: &Workload) -> Result<(), String> {
    if kind.group == "apps" && live.spec.selector.is_some() && live.selector() != new.selector() {
        return Err("its selector cannot be changed".into());
    }
    if kind != kinds::STATEFUL_SET {
        return Ok(());
    }
    let is_parallel =
        |set: &Workload| set.spec.pod_management_policy.as_deref() == Some("Parallel");
    if is_parallel(live) != is_parallel(new) {
        return Err("a StatefulSet's podManagementPolicy cannot be changed".into());
    }
    // Only what the server neither defaults nor respells.
    let claims = |set: &Workload| {
        let claims = set.spec.volume_claim_templates.iter().map(|claim| {
            let spec = claim.spec.clone().unwrap_or_default();
            let size = resource_list(spec.resources.unwrap_or_default().requests.as_ref());
            (
                claim.metadata.name.clone(),
                spec.storage_class_name,
                spec.access_modes,
                size,
            )
        });
        claims.collect_vec()
    };
    if claims(live) != claims(new) {
        return Err("a StatefulSet's volumeClaimTemplates cannot be changed".into());
    }
    Ok(())
}

/// Whether a manifest asks for placement that the live template lacks. What only the live one has, `apply` leaves be.
pub fn adds_placement(live: &PodSpec, applied: &PodSpec) -> bool {
    applied
        .node_selector
        .iter()
        .any(|(key, value)| live.node_selector.get(key) != Some(value))
        || applied
            .tolerations
            .iter()
            .any(|toleration| !live.tolerations.contains(toleration))
        || applied
            .affinity
            .as_ref()
            .is_some_and(|own| *own != live.affinity.clone().unwrap_or_default())
}
