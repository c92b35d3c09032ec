//! Plugins written in another crate, as this one is.

use std::time::Duration;

use kubectl_schedsim::{
    App,
    plugin::{
        Actions, Cluster, ClusterEvent, Code, Effects, Event, EventResource, Extension, Hint, Key,
        NodeId, Permission, Permit, Plugin, Pod, PreEnqueue, PreFilter, Prepared,
    },
};
use serde_json::{Value, json};

use crate::fixtures::{World, assert_includes, assert_warns, entry, node, pod, spec};

fn what_if<P: Plugin + Clone + Sync + 'static>(plugin: P, world: &World, steps: &str) -> Value {
    let app = App::new().with_plugin(Extension::new(plugin.name(), move |_| {
        Ok(Box::new(plugin.clone()))
    }));
    let line = format!("--snapshot cluster.json what-if {steps}");
    let in_sandbox = |word: &str| {
        if word.ends_with(".json") {
            world.0.path(word).into_os_string()
        } else {
            word.into()
        }
    };
    app.report(line.split_whitespace().map(in_sandbox)).unwrap()
}

/// Rejects the pod `first` until a pod `second` exists.
#[derive(Clone)]
struct NeedsPartner;

impl Plugin for NeedsPartner {
    fn name(&self) -> &'static str {
        "NeedsPartner"
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(vec![ClusterEvent::new(
            EventResource::PendingPod,
            Actions::ADD,
            "its partner is created",
        )])
    }

    fn hint(&self, _: &Cluster, _: &Pod, event: &Event) -> Hint {
        Hint::queue_if(
            event.pods().1.is_some_and(|new| new.name() == "second"),
            "it is not the partner",
        )
    }

    fn as_pre_filter(&self) -> Option<&dyn PreFilter> {
        Some(self)
    }
}

impl PreFilter for NeedsPartner {
    fn pre_filter<'a>(&'a self, cluster: &'a Cluster, pod: &'a Pod) -> Prepared<'a> {
        let is_alone =
            pod.name() == "first" && cluster.pod_named(Key::new("default", "second")).is_none();
        if is_alone {
            Prepared::Reject(Code::Unresolvable, "no partner".into())
        } else {
            Prepared::Skip
        }
    }
}

#[test]
fn a_new_pending_pod_can_requeue_another() {
    let world = World::new(&[node("a", 2), pod("first", "1")])
        .file("new.json", &[pod("stranger", "99"), pod("second", "99")]);
    let report = what_if(NeedsPartner, &world, "apply -f new.json");
    let requeue = json!({"event": "UnschedulablePodAdd", "plugin": "NeedsPartner"});
    assert_includes(
        entry(&report, "first"),
        json!({"outcome": "scheduled", "at": 0, "requeues": [requeue]}),
    );
    assert_includes(entry(&report, "second"), json!({"outcome": "pending"}));
}

/// Holds the pod `held` at Permit until this much time has passed, with a timeout of a minute.
#[derive(Clone)]
struct HoldsUntil(u64);

impl Plugin for HoldsUntil {
    fn name(&self) -> &'static str {
        "Holds"
    }

    fn as_permit(&self) -> Option<&dyn Permit> {
        Some(self)
    }
}

impl Permit for HoldsUntil {
    fn permit(&self, cluster: &Cluster, pod: &Pod, _: NodeId, _: &mut Effects) -> Permission {
        let is_held = pod.name() == "held" && cluster.elapsed().as_secs() < self.0;
        if is_held {
            Permission::Wait(Duration::from_secs(60))
        } else {
            Permission::Allow
        }
    }
}

#[test]
fn a_wait_that_times_out_frees_the_node_for_others() {
    let report = what_if(
        HoldsUntil(u64::MAX),
        &World::new(&[node("a", 1), pod("held", "1"), pod("next", "1")]),
        "",
    );
    assert_includes(
        entry(&report, "next"),
        json!({"outcome": "scheduled", "at": 60, "requeues": [{"event": "AssignedPodDelete"}]}),
    );
}

#[test]
fn an_event_seen_in_flight_requeues_the_pod_when_it_fails() {
    let report = what_if(
        HoldsUntil(1),
        &World::new(&[node("a", 1), pod("held", "1")]),
        "label node a seen=true",
    );
    assert_includes(
        entry(&report, "held"),
        json!({"outcome": "scheduled", "at": 60, "requeues": [{"event": "NodeUpdateNodeLabel", "at": 60}]}),
    );
}

/// `urgent` preempts `held` at Permit, and then leaves again.
fn preempted_at_permit(flags: &str) -> Value {
    let class = json!({
        "apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass",
        "metadata": {"name": "high"}, "value": 9,
    });
    let world = World::new(&[node("a", 1), pod("held", "1")]).file(
        "new.json",
        &[
            class,
            spec(pod("urgent", "1"), json!({"priorityClassName": "high"})),
        ],
    );
    what_if(HoldsUntil(1), &world, flags)
}

#[test]
fn a_pod_preempted_at_permit_is_stranded_before_1_36() {
    let steps = "apply -f new.json then delete pod urgent";
    let report = preempted_at_permit(&format!("--kube-version 1.35 {steps}"));
    assert_includes(
        entry(&report, "held"),
        json!({"outcome": "stranded", "mendedIn": "1.36"}),
    );
    assert!(
        entry(&report, "held")["cause"]
            .as_str()
            .unwrap()
            .contains("DefaultPreemption skipped it: its hint skips every event")
    );
    for version in ["1.36", "1.37"] {
        let report = preempted_at_permit(&format!("--kube-version {version} {steps}"));
        assert_includes(entry(&report, "held"), json!({"outcome": "scheduled"}));
    }
}

#[test]
fn the_preemptor_of_a_waiting_pod_is_activated_from_1_37() {
    let on = |version| {
        preempted_at_permit(&format!(
            "--kube-version {version} --feature-gates SchedulerPopFromBackoffQ=false \
             apply -f new.json"
        ))
    };
    let (before, after) = (on("1.36"), on("1.37"));
    assert_includes(entry(&before, "urgent"), json!({"node": "a", "at": 2}));
    assert_warns(&before, "In a race");
    assert_includes(entry(&after, "urgent"), json!({"node": "a", "at": 0}));
    assert!(!after["warnings"].to_string().contains("In a race"));
}

/// Gates `first` until a pod `second` exists, and watches for nothing.
#[derive(Clone)]
struct DeafGate;

impl Plugin for DeafGate {
    fn name(&self) -> &'static str {
        "DeafGate"
    }

    fn interests(&self) -> Option<Vec<ClusterEvent>> {
        Some(Vec::new())
    }

    fn as_pre_enqueue(&self) -> Option<&dyn PreEnqueue> {
        Some(self)
    }
}

impl PreEnqueue for DeafGate {
    fn gate(&self, cluster: &Cluster, pod: &Pod) -> Option<String> {
        let is_alone = cluster.pod_named(Key::new("default", "second")).is_none();
        (pod.name() == "first" && is_alone).then(|| "no partner".into())
    }
}

#[test]
fn the_flush_covers_gated_pods_from_1_37() {
    let world =
        World::new(&[node("a", 2), pod("first", "1")]).file("new.json", &[pod("second", "1")]);
    for (line, expected) in [
        (
            "--kube-version 1.36 apply -f new.json",
            json!({"outcome": "gated"}),
        ),
        (
            "--kube-version 1.37 apply -f new.json",
            json!({"outcome": "stranded", "at": 330}),
        ),
        (
            "--kube-version 1.37 wait 20m",
            json!({"outcome": "gated", "at": 0}),
        ),
    ] {
        assert_includes(entry(&what_if(DeafGate, &world, line), "first"), expected);
    }
}

#[test]
fn a_new_pending_pod_has_another_event_name_from_1_37() {
    let world =
        World::new(&[node("a", 2), pod("first", "1")]).file("new.json", &[pod("second", "1")]);
    for (version, event) in [
        ("1.36", "UnschedulablePodAdd"),
        ("1.37", "UnscheduledPodAdd"),
    ] {
        let line = format!("--kube-version {version} apply -f new.json");
        let report = what_if(NeedsPartner, &world, &line);
        assert_includes(
            entry(&report, "first"),
            json!({"requeues": [{"event": event}]}),
        );
    }
}

#[test]
fn a_plugin_is_told_the_release_and_its_gates() {
    let app = App::new().with_plugin(Extension::new("NeedsPartner", |args| {
        let gates = ["DynamicResourceAllocation", "PodLevelResources", "Unheard"]
            .map(|name| args.feature_gate(name));
        assert_eq!(args.minor_version(), 33);
        assert_eq!(gates, [Some(true), Some(false), None]);
        Ok(Box::new(NeedsPartner))
    }));
    let world = World::new(&[node("a", 2), pod("first", "1")]);
    let line =
        "what-if --kube-version 1.33 --feature-gates DynamicResourceAllocation=true --snapshot";
    let words = line
        .split(' ')
        .map(Into::into)
        .chain([world.0.path("cluster.json").into_os_string()]);
    assert_includes(
        entry(&app.report(words).unwrap(), "first"),
        json!({"outcome": "pending"}),
    );
}
