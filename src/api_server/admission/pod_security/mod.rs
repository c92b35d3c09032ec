//! PodSecurity, in its `enforce` mode. Upstream: `k8s.io/pod-security-admission`.

mod baseline;
mod restricted;
mod subject;

use itertools::Itertools;

pub use baseline::APP_ARMOR_PREFIX;

use super::review::{Assumption, Review};
use crate::api_server::refusal::AdmissionRefusal;
use subject::Subject;

const ENFORCE: &str = "pod-security.kubernetes.io/enforce";
const ENFORCE_VERSION: &str = "pod-security.kubernetes.io/enforce-version";

pub fn admit(review: &mut Review<'_>) {
    let labels = review.cluster.namespace_labels(review.namespace);
    let level = match labels.get(ENFORCE) {
        None | Some("privileged") => return,
        Some("baseline") => "baseline",
        // Upstream takes a level that it does not know for the strictest.
        Some(_) => "restricted",
    };
    let version = labels.get(ENFORCE_VERSION).unwrap_or_default();
    let pinned: Option<u32> = version.strip_prefix("v1.").and_then(|it| it.parse().ok());
    let newest = review.release.version.minor;
    let subject = Subject {
        spec: &review.spec,
        annotations: review.pod.annotations(),
        minor: pinned.unwrap_or(newest).min(newest),
    };

    let mut violations = baseline::check(&subject);
    if level == "restricted" {
        let strict = restricted::check(&subject);
        if review.records_security() {
            violations = strict;
        } else if violations.is_empty() && !strict.is_empty() && !review.repeats_live_pod() {
            review.assumptions.push(Assumption::SecurityUnrecorded);
        }
    }
    if violations.is_empty() {
        return;
    }
    let version = if pinned.is_some() { version } else { "latest" };
    review.refusals.push(AdmissionRefusal::PodSecurity {
        policy: format!("{level}:{version}"),
        violations: violations.iter().join(", "),
    });
}
