//! `--scheduler-config` and `--treat-as-default`.

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{
    fixtures::{World, assert_includes, assert_warns, entry, labelled, node, on, pod, spec},
    support::{elements, testdata},
};

const HEAD: &str = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n";
const EXPLAIN: &str = "--scheduler-config config.yaml explain";

fn configured(objects: &[Value], body: &str) -> World {
    let world = World::new(objects);
    world.0.write("config.yaml", format!("{HEAD}{body}"));
    world
}

fn what_if(world: &World, steps: &str) -> Value {
    world.json(&format!("--scheduler-config config.yaml what-if {steps}"))
}

/// The message with its wrapping undone, and without the quoted lines of the file.
#[track_caller]
fn refusal(world: &World, line: &str) -> String {
    let stderr = world.run(line).expect_status(2).stderr;
    let message = stderr.lines().filter(|line| !line.contains(" # "));
    message
        .flat_map(str::split_whitespace)
        .filter(|word| !["│", "|"].contains(word))
        .join(" ")
}

fn cases(file: &str) -> Vec<String> {
    fs::read_to_string(testdata().join("profiles").join(file))
        .unwrap()
        .split("---\n")
        .map(String::from)
        .collect()
}

fn half_full_and_empty(pending: Value) -> [Value; 4] {
    [
        node("busy", 4),
        node("idle", 4),
        on("busy", pod("old", "2")),
        pending,
    ]
}

fn wanting_a_gpu(name: &str) -> Value {
    let resources = json!({"limits": {"example.com/gpu": 1}});
    spec(
        pod(name, "1"),
        json!({"containers": [{"name": "main", "image": "app", "resources": resources}]}),
    )
}

/// In each case, a comment marks the line to point at and gives words of the message.
#[test]
fn what_kube_scheduler_refuses_is_refused_with_its_line() {
    for body in cases("refused.txt") {
        let marked = HEAD.lines().chain(body.lines()).zip(1..);
        let (words, line) = marked
            .filter_map(|(text, line)| Some((text.split_once(" # ")?.1, line)))
            .last()
            .unwrap();
        let message = refusal(
            &configured(&[node("a", 1)], &body),
            &format!("{EXPLAIN} --kube-version 1.34"),
        );
        assert!(
            message.contains(words) && message.contains(&format!("config.yaml:{line}")),
            "{body}\n{message}"
        );
    }
}

#[test]
fn what_kube_scheduler_accepts_is_accepted() {
    for body in cases("accepted.txt") {
        let report =
            configured(&[node("a", 1), node("b", 1), pod("web", "1")], &body).json(EXPLAIN);
        let source = json!({"schedulerConfig": "config.yaml"});
        assert_includes(
            &report,
            json!({"source": source, "warnings": [], "pods": [{"verdict": "fits"}]}),
        );
    }
}

#[test]
fn a_plugin_without_its_preparation_is_refused_or_warned_of() {
    let without = |point: &str, name: &str| {
        let body =
            format!("profiles: [{{plugins: {{{point}: {{disabled: [{{name: {name}}}]}}}}}}]");
        configured(&[node("a", 1), pod("web", "1")], &body)
    };
    assert!(
        refusal(&without("preFilter", "NodePorts"), EXPLAIN)
            .contains("at filter but not at preFilter")
    );
    assert!(
        refusal(&without("preScore", "TaintToleration"), EXPLAIN)
            .contains("at score but not at preScore")
    );
    assert_warns(
        &without("preFilter", "NodeAffinity").json(EXPLAIN),
        "failures differently: default/web",
    );
}

#[test]
fn a_score_entry_beats_multi_point_and_no_weight_means_one() {
    let taint_score = |plugins: &str| {
        let world = configured(
            &half_full_and_empty(pod("web", "1")),
            &format!("profiles: [{{plugins: {{{plugins}}}}}]"),
        );
        entry(&world.json(EXPLAIN), "web")["nodes"][0]["scores"]["TaintToleration"].as_i64()
    };
    let five = "multiPoint: {enabled: [{name: TaintToleration, weight: 5}]}";
    assert_eq!(taint_score(""), Some(300));
    assert_eq!(taint_score(five), Some(500));
    assert_eq!(
        taint_score(&format!(
            "{five}, score: {{enabled: [{{name: TaintToleration}}]}}"
        )),
        Some(100)
    );
    assert_eq!(
        taint_score(&format!("{five}, score: {{disabled: [{{name: '*'}}]}}")),
        None
    );
}

#[test]
fn enabling_moves_a_filter_first_and_disabling_it_too_moves_it_last() {
    let tainted = spec(
        node("a", 1),
        json!({"taints": [{"key": "repair", "effect": "NoSchedule"}]}),
    );
    let first_objector = |plugins: &str| {
        let world = configured(
            &[tainted.clone(), pod("web", "2")],
            &format!("profiles: [{{plugins: {{{plugins}}}}}]"),
        );
        entry(&world.json(EXPLAIN), "web")["rejectedBy"][0].clone()
    };
    let again = "{enabled: [{name: TaintToleration}], disabled: [{name: TaintToleration}]}";
    assert_eq!(
        first_objector("multiPoint: {enabled: [{name: NodeResourcesFit}]}"),
        "TaintToleration"
    );
    assert_eq!(
        first_objector("filter: {enabled: [{name: NodeResourcesFit}]}"),
        "NodeResourcesFit"
    );
    assert_eq!(
        first_objector(&format!("filter: {again}")),
        "NodeResourcesFit"
    );
    assert_eq!(
        first_objector(&format!("multiPoint: {again}")),
        "NodeResourcesFit"
    );
}

#[test]
fn only_the_sampled_nodes_are_scored() {
    let nodes =
        (0..200).map(|index| node(&format!("n{index:03}"), if index == 150 { 64 } else { 2 }));
    let objects = nodes.chain([pod("web", "1")]).collect_vec();
    let lands_on =
        |body: &str| entry(&what_if(&configured(&objects, body), ""), "web")["node"].clone();
    assert_eq!(lands_on(""), "n000");
    assert_eq!(lands_on("percentageOfNodesToScore: 75"), "n000");
    assert_eq!(lands_on("percentageOfNodesToScore: 76"), "n150");
    assert_eq!(
        lands_on("percentageOfNodesToScore: 100\nprofiles: [{percentageOfNodesToScore: 0}]"),
        "n000"
    );
}

#[test]
fn a_requeued_pod_waits_out_the_configured_backoff() {
    for seconds in [20, i64::MAX] {
        let body = format!("podInitialBackoffSeconds: {seconds}\npodMaxBackoffSeconds: {seconds}");
        let world = configured(
            &[node("a", 1), on("a", pod("old", "1")), pod("web", "1")],
            &body,
        );
        let report = what_if(
            &world,
            "add node --like a --feature-gates SchedulerPopFromBackoffQ=false",
        );
        // The queue looks once a second, and lets the pod go in the second after its backoff.
        let web = entry(&report, "web");
        assert_eq!(web["requeues"][0]["queue"], "backoff");
        assert_eq!(web["at"] == 21, seconds == 20, "{web:#}");
    }
}

#[test]
fn an_extender_is_warned_of_for_the_pods_that_it_manages() {
    let objects = [node("a", 4), pod("web", "1"), wanting_a_gpu("train")];
    let extender =
        "extenders:\n- urlPrefix: http://me:secret@gpu.invalid/share\n  filterVerb: filter\n";
    assert_warns(
        &configured(&objects, extender).json(EXPLAIN),
        "default/train, default/web.",
    );

    let managing = format!(
        "{extender}  managedResources: [{{name: example.com/gpu, ignoredByScheduler: true}}]"
    );
    let report = configured(&objects, &managing).json(EXPLAIN);
    assert_warns(&report, "differently: default/train.");
    assert_eq!(entry(&report, "train")["verdict"], "fits");
    assert!(!report.to_string().contains("secret"));
}

#[test]
fn an_unknown_plugin_is_warned_of_for_its_profile_only() {
    let body = "profiles:
- schedulerName: default-scheduler
- schedulerName: batch
  plugins:
    multiPoint: {enabled: [{name: NodeResourcesFitPlus}], disabled: [{name: DefaultBinder}, {name: ImageLocalty}]}";
    let objects = [
        node("a", 4),
        pod("web", "1"),
        spec(pod("job", "1"), json!({"schedulerName": "batch"})),
    ];
    let report = what_if(&configured(&objects, body), "");
    assert_eq!(entry(&report, "job")["outcome"], "scheduled");
    assert_warns(&report, "NodeResourcesFitPlus");
    assert_warns(&report, "ImageLocalty");
    assert!(
        elements(&report["warnings"])
            .iter()
            .all(|warning| warning.as_str().unwrap().ends_with(": default/job."))
    );
}

#[test]
fn a_config_map_is_unwrapped() {
    let world = World::new(&half_full_and_empty(pod("web", "1")));
    let wrap = |strategy: &str| {
        let fit =
            format!("{{name: NodeResourcesFit, args: {{scoringStrategy: {{type: {strategy}}}}}}}");
        let data = json!({"scheduler.yaml": format!("{HEAD}profiles:\n- pluginConfig: [{fit}]"), "notes": "none"});
        world.0.write(
            "config.yaml",
            json!({"apiVersion": "v1", "kind": "ConfigMap", "data": data}).to_string(),
        );
    };
    wrap("MostAllocated");
    assert_eq!(entry(&world.json(EXPLAIN), "web")["node"], "busy");
    wrap("Fullest");
    assert!(refusal(&world, EXPLAIN).contains("scheduler.yaml in config.yaml:4"));
}

#[test]
fn another_scheduler_can_be_treated_as_the_default() {
    let world = World::new(&half_full_and_empty(spec(
        pod("job", "1"),
        json!({"schedulerName": "volcano"}),
    )));
    let report = world.json("explain");
    assert_eq!(entry(&report, "job")["verdict"], "other-scheduler");
    assert_warns(&report, "--treat-as-default");
    let report = world.json("explain --treat-as-default volcano --treat-as-default other");
    assert_includes(
        entry(&report, "job"),
        json!({"verdict": "fits", "node": "idle"}),
    );
}

#[test]
fn the_gke_utilization_scheduler_packs_with_a_warning() {
    let name = "gke.io/optimize-utilization-scheduler";
    let world = World::new(&half_full_and_empty(spec(
        pod("web", "1"),
        json!({"schedulerName": name}),
    )));
    let report = world.json("explain");
    assert_eq!(entry(&report, "web")["node"], "busy");
    assert_warns(
        &report,
        "MostAllocated scoring, so it may place these pods differently: default/web.",
    );
    assert_eq!(
        entry(
            &world.json(&format!("explain --treat-as-default {name}")),
            "web"
        )["node"],
        "idle"
    );
}

#[track_caller]
fn assert_stranded(pod: &Value, words: &str) {
    assert_eq!(pod["outcome"], "stranded", "{pod:#}");
    assert!(
        pod["cause"]
            .as_str()
            .is_some_and(|cause| cause.contains(words)),
        "{pod:#}"
    );
}

#[test]
fn gaining_the_label_that_added_affinity_needs_strands_the_pod() {
    let body = "profiles:
- pluginConfig:
  - name: NodeAffinity
    args:
      addedAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: Exists}]}]";
    let web = spec(pod("web", "1"), json!({"nodeSelector": {"disk": "ssd"}}));
    let world = configured(&[labelled(node("a", 4), json!({"disk": "ssd"})), web], body);
    assert_stranded(
        entry(&what_if(&world, "label node a pool=web"), "web"),
        "only now matches the profile's addedAffinity",
    );
}

#[test]
fn a_new_node_that_lacks_an_ignored_resource_wakes_the_pod_only_by_becoming_ready() {
    let body = "profiles: [{pluginConfig: [{name: NodeResourcesFit, args: {ignoredResourceGroups: [example.com]}}]}]";
    let resources = json!({"limits": {"example.com/gpu": 1, "cpu": 2}});
    let train = spec(
        pod("train", "2"),
        json!({"containers": [{"name": "main", "image": "app", "resources": resources}]}),
    );
    let world = configured(&[node("a", 1), train], body).file("big.json", &[node("big", 4)]);
    let requeue = json!({"event": "NodeUpdateNodeTaint", "plugin": "NodeResourcesFit"});
    assert_includes(
        entry(&what_if(&world, "apply -f big.json"), "train"),
        json!({"node": "big", "requeues": [requeue]}),
    );
}

#[test]
fn leaving_out_the_plugin_that_serves_a_claim_is_pointed_out() {
    let disk =
        json!({"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]});
    let gpu = json!({"resourceClaims": [{"name": "gpu", "resourceClaimName": "gpu"}]});
    let objects = [
        node("a", 4),
        spec(pod("db", "1"), disk),
        spec(pod("train", "1"), gpu),
        pod("web", "1"),
    ];
    let body = "profiles:\n- plugins:\n    multiPoint: {disabled: [{name: VolumeBinding}]}\n    reserve: {disabled: [{name: '*'}]}\n";
    let report = what_if(&configured(&objects, body), "");
    assert_warns(&report, "VolumeBinding at filter, reserve, preBind, so");
    assert_warns(&report, "volumes and never start: default/db.");
    assert_warns(&report, "DynamicResources at reserve, so");
    assert_warns(&report, "devices and never start: default/train.");
}
