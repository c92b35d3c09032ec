//! Leases and Events: what the real scheduler has been doing. The simulation reads neither.

use jiff::Timestamp;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Deserialize, Serialize};

use crate::model::{Content, Invalid, Item, Kind};

/// Where the scheduler keeps its Lease and runs its pods.
pub const SYSTEM_NAMESPACE: &str = "kube-system";
pub const FAILED_SCHEDULING: &str = "FailedScheduling";
pub const SCHEDULING_REASONS: [&str; 3] = [FAILED_SCHEDULING, "Scheduled", "Preempted"];

pub const LEASE: Kind = Kind::namespaced::<Lease>("coordination.k8s.io", "v1", "Lease", "leases")
    .without_them("`diagnose` cannot tell whether the scheduler has a leader");
pub const EVENT: Kind = Kind::namespaced::<Event>("", "v1", "Event", "events")
    .without_them("`diagnose` cannot tell when the scheduler last acted");
/// The same events under their newer API group, which a file may use.
const NEW_EVENT: Kind = Kind::namespaced::<Event>("events.k8s.io", "v1", "Event", "events");

pub const LIVE: &[Kind] = &[LEASE, EVENT];
pub const IN_FILES: &[Kind] = &[LEASE, EVENT, NEW_EVENT];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Lease {
    metadata: ObjectMeta,
    pub spec: LeaseSpec,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LeaseSpec {
    pub holder_identity: Option<String>,
    pub lease_duration_seconds: Option<i32>,
    pub renew_time: Option<Timestamp>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Event {
    metadata: ObjectMeta,
    pub reason: Option<String>,
    #[serde(alias = "note")]
    pub message: Option<String>,
    #[serde(alias = "regarding")]
    pub involved_object: Subject,
    #[serde(alias = "reportingController")]
    reporting_component: Option<String>,
    #[serde(alias = "deprecatedSource", skip_serializing)]
    source: Option<Reporter>,
    /// Once prepared, the latest of its three times.
    #[serde(alias = "deprecatedLastTimestamp")]
    pub last_timestamp: Option<Timestamp>,
    #[serde(skip_serializing)]
    event_time: Option<Timestamp>,
    #[serde(skip_serializing)]
    series: Option<Series>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Subject {
    pub namespace: Option<String>,
    pub name: Option<String>,
    pub uid: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
struct Reporter {
    component: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Series {
    last_observed_time: Option<Timestamp>,
}

impl Event {
    pub fn is_about_scheduling(&self) -> bool {
        self.reason
            .as_deref()
            .is_some_and(|reason| SCHEDULING_REASONS.contains(&reason))
    }

    /// For a scheduling event, the profile's name.
    pub fn reporter(&self) -> Option<&str> {
        self.reporting_component.as_deref()
    }
}

/// Whether it is an Event of some other component, whose message may hold anything.
pub fn is_unrelated_event(item: &Item) -> bool {
    matches!(item, Item::Object(object) if object.get::<Event>().is_some_and(|event| !event.is_about_scheduling()))
}

content!(Lease, |_| Ok(()));
content!(Event, |event| {
    let repeated = event
        .series
        .take()
        .and_then(|series| series.last_observed_time);
    event.last_timestamp = event
        .last_timestamp
        .max(event.event_time.take())
        .max(repeated);
    let names = [
        event.reporting_component.take(),
        event.source.take().and_then(|source| source.component),
    ];
    event.reporting_component = names.into_iter().flatten().find(|name| !name.is_empty());
    Ok(())
});
