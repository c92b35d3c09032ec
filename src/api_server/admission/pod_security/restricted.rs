//! The checks of the `restricted` level, most of which demand what a pod leaves out.

use itertools::Itertools;

use super::{
    baseline,
    subject::{Subject, Violation, listed, uses},
};
use crate::model::{Symbol, security::SecurityContext};

/// The checks of `baseline` that are not overridden come first.
pub fn check(pod: &Subject<'_>) -> Vec<Violation> {
    let mut overridden = vec!["hostPathVolumes", "seccompProfile"];
    if pod.minor >= 22 {
        overridden.push("capabilities");
    }
    if pod.minor >= 35 {
        overridden.push("procMount");
    }
    let is_linux = pod.minor < 25 || pod.spec.os.is_none_or(|os| os.name != "windows");

    let mut violations = baseline::check_except(pod, &overridden);
    if pod.minor >= 8 && is_linux {
        violations.extend(privilege_escalation(pod));
    }
    if pod.minor >= 22 && is_linux {
        violations.extend(capabilities(pod));
    }
    if pod.minor >= 35 {
        violations.extend(baseline::proc_mount(pod));
    }
    violations.extend(volume_types(pod));
    if !pod.is_in_user_namespace() {
        violations.extend(run_as_non_root(pod));
        if pod.minor >= 23 {
            violations.extend(run_as_user(pod));
        }
    }
    if pod.minor >= 19 && is_linux {
        violations.extend(seccomp(pod));
    }
    violations
}

fn privilege_escalation(pod: &Subject<'_>) -> Option<Violation> {
    let complaint = "must set securityContext.allowPrivilegeEscalation=false";
    pod.containers_where(|it| it.allow_privilege_escalation != Some(false))
        .violation("allowPrivilegeEscalation != false", complaint)
}

fn capabilities(pod: &Subject<'_>) -> Option<Violation> {
    const REASON: &str = "unrestricted capabilities";
    let keeping = pod.containers_where(|context| {
        let mut dropped = context.capabilities.iter().flat_map(|it| &it.drop);
        dropped.all(|name| *name != "ALL")
    });
    let adding = pod.containers_using(|it| baseline::added_capabilities(it, &["NET_BIND_SERVICE"]));
    let added = adding.quoted_values();
    let parts = [
        keeping.violation(
            REASON,
            r#"must set securityContext.capabilities.drop=["ALL"]"#,
        ),
        adding.violation(
            REASON,
            &format!("must not include {added} in securityContext.capabilities.add"),
        ),
    ];
    let detail = parts.into_iter().flatten().map(|it| it.detail).join("; ");
    (!detail.is_empty()).then_some(Violation {
        reason: REASON,
        detail,
    })
}

fn volume_types(pod: &Subject<'_>) -> Option<Violation> {
    let mut names = Vec::new();
    let mut types = Vec::new();
    for volume in &pod.spec.volumes {
        if let Some(source) = volume.restricted_source() {
            names.push(Symbol::from(&volume.name));
            types.push(Symbol::from(source));
        }
    }
    types.sort();
    types.dedup();
    (!names.is_empty()).then(|| Violation {
        reason: "restricted volume types",
        detail: format!(
            "{} {} {}",
            listed("volume", &names),
            uses(names.len()),
            listed("restricted volume type", &types)
        ),
    })
}

fn run_as_non_root(pod: &Subject<'_>) -> Option<Violation> {
    const REASON: &str = "runAsNonRoot != true";
    let explicit = pod.pod_or_containers_where(|it| it.run_as_non_root == Some(false));
    if !explicit.is_empty() {
        return explicit.violation(REASON, "must not set securityContext.runAsNonRoot=false");
    }
    let complaint = "must set securityContext.runAsNonRoot=true";
    left_unset(pod, |it| it.run_as_non_root.is_some(), REASON, complaint)
}

fn run_as_user(pod: &Subject<'_>) -> Option<Violation> {
    pod.pod_or_containers_where(|it| it.run_as_user == Some(0))
        .violation("runAsUser=0", "must not set runAsUser=0")
}

fn seccomp(pod: &Subject<'_>) -> Option<Violation> {
    let complaint =
        r#"must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost""#;
    baseline::seccomp(pod).or_else(|| {
        left_unset(
            pod,
            |it| it.seccomp_profile.is_some(),
            "seccompProfile",
            complaint,
        )
    })
}

/// For a field that the pod must set, or else each of its containers.
fn left_unset(
    pod: &Subject<'_>,
    is_set: fn(&SecurityContext) -> bool,
    reason: &'static str,
    complaint: &str,
) -> Option<Violation> {
    if pod.spec.security_context.as_deref().is_some_and(is_set) {
        return None;
    }
    let unset = pod.containers_where(|it| !is_set(it));
    let mut violation = unset.violation(reason, complaint)?;
    violation.detail.insert_str(0, "pod or ");
    Some(violation)
}
