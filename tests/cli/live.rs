//! `kubectl schedsim` against a real API server, as a user who may only get and list.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use crate::{
    control_plane::{ADMIN, ControlPlane, VIEWER, kubectl},
    support::{Output, Sandbox, elements, find},
};

/// More than one page of 500.
const MANY_PODS: usize = 520;
const PRIVATE: &str = "not-for-sharing";

/// Node `full` is filled exactly by its pods, so to miss one page of them is to find room on it.
/// Node `spare` is empty but tainted. Pod `waiting` is pending.
struct Cluster {
    plane: ControlPlane,
    user: Sandbox,
}

impl Cluster {
    fn with_pods(count: usize) -> Self {
        let plane = ControlPlane::start();
        let user = Sandbox::new();
        user.set_kubeconfig(&plane.kubeconfig(VIEWER));
        let taints = json!([{"key": "reserved", "value": "true", "effect": "NoSchedule"}]);
        let mut objects = vec![
            node("full", count, json!([])),
            node("spare", 1, taints),
            pod("waiting", None),
        ];
        objects.extend((0..count).map(|number| pod(&format!("filler-{number}"), Some("full"))));
        plane.create(&objects);
        Self { plane, user }
    }

    /// Lets the viewer get and list `resources` of any API group, besides those granted before.
    fn grant(&mut self, resources: &[&str]) {
        let name = format!("read-{}", resources[0].replace('*', "all"));
        self.plane.create(&[json!({
            "apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole", "metadata": {"name": name},
            "rules": [{"apiGroups": ["*"], "resources": resources, "verbs": ["get", "list"]}],
        })]);
        self.plane.kubectl(&format!(
            "create clusterrolebinding {name} --clusterrole {name} --user {VIEWER}"
        ));
        self.plane.wait_until(&format!(
            "auth can-i list {} -A --as {VIEWER}",
            resources[0]
        ));
    }

    fn schedsim(&self, line: &str) -> Output {
        let output = kubectl(&self.user, &format!("schedsim {line}"), "");
        let printed = output.to_string();
        assert!(
            [ADMIN, VIEWER]
                .iter()
                .all(|user| !printed.contains(&self.plane.token(user))),
            "{printed}"
        );
        output
    }

    fn report(&self, line: &str) -> Value {
        self.schedsim(&format!("-o json {line}"))
            .expect_status(0)
            .json()
    }
}

fn node(name: &str, cpus: usize, taints: Value) -> Value {
    let room = json!({"cpu": cpus.to_string(), "memory": "64Gi", "pods": "1000"});
    json!({
        "apiVersion": "v1", "kind": "Node",
        "metadata": {"name": name, "labels": {"kubernetes.io/hostname": name}},
        "spec": {"taints": taints},
        "status": {"capacity": room, "allocatable": room, "conditions": [{"type": "Ready", "status": "True"}]},
    })
}

fn pod(name: &str, node: Option<&str>) -> Value {
    let annotations = json!({"kubectl.kubernetes.io/last-applied-configuration": PRIVATE, "example.com/note": PRIVATE});
    let container = json!({
        "name": "app", "image": "app:1", "resources": {"requests": {"cpu": "1"}},
        "args": [PRIVATE], "env": [{"name": "PASSWORD", "value": PRIVATE}],
    });
    json!({
        "apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "annotations": annotations},
        "spec": {"nodeName": node, "containers": [container]},
    })
}

fn waiting(report: &Value) -> &Value {
    find(&report["pods"], "pod", "default/waiting")
        .unwrap_or_else(|| panic!("no entry for the pod in {report:#}"))
}

fn warns_of_budgets(report: &Value) -> bool {
    let mut warnings = elements(&report["warnings"])
        .iter()
        .filter_map(Value::as_str);
    warnings.any(|warning| warning.to_lowercase().contains("poddisruptionbudget"))
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn answers_from_every_page_and_changes_nothing() {
    let mut cluster = Cluster::with_pods(MANY_PODS);
    cluster.grant(&["*"]);

    let explanation = cluster.report("explain waiting");
    assert_eq!(waiting(&explanation)["verdict"], "unschedulable");
    let message = waiting(&explanation)["message"].as_str().unwrap();
    let expected = "0/2 nodes are available: 1 Insufficient cpu, 1 node(s) had untolerated taint";
    assert!(message.starts_with(expected), "{message}");
    assert!(!warns_of_budgets(&explanation), "{explanation:#}");

    for (step, node) in [
        ("taint node spare reserved-", "spare"),
        ("delete pod filler-99", "full"),
    ] {
        let simulation = cluster.report(&format!("what-if {step}"));
        assert_eq!(waiting(&simulation)["outcome"], "scheduled", "{step}");
        assert_eq!(waiting(&simulation)["node"], node, "{step}");
    }
    assert_eq!(
        cluster
            .plane
            .kubectl("get pods -o name")
            .stdout
            .lines()
            .count(),
        MANY_PODS + 1
    );
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn a_snapshot_gives_the_same_answers_and_holds_nothing_private() {
    let mut cluster = Cluster::with_pods(MANY_PODS);
    cluster.grant(&["*"]);
    cluster.plane.kubectl(&format!(
        "create secret generic {PRIVATE} --from-literal password={PRIVATE}"
    ));
    cluster.plane.kubectl(&format!(
        "create configmap {PRIVATE} --from-literal password={PRIVATE}"
    ));
    cluster.plane.kubectl(&format!(
        "create deployment idle --replicas 0 --image app:1 --save-config -- {PRIVATE}"
    ));

    cluster.schedsim("snapshot cluster.json").expect_status(0);
    let saved = cluster.user.read("cluster.json");
    assert!(saved.contains("\"idle\"") && saved.contains("\"filler-99\""));
    for unwanted in [
        PRIVATE,
        "last-applied",
        "\"Secret\"",
        "\"ConfigMap\"",
        &cluster.plane.token(VIEWER),
    ] {
        assert!(!saved.contains(unwanted), "the snapshot holds {unwanted}");
    }

    for question in ["explain waiting", "what-if taint node spare reserved-"] {
        let live = cluster.report(question);
        let saved = cluster.report(&format!("--snapshot cluster.json {question}"));
        assert!(!elements(&live["pods"]).is_empty(), "{live:#}");
        assert_eq!(saved["pods"], live["pods"], "{question}");
        assert_eq!(saved["kubeVersion"], live["kubeVersion"]);
    }
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn only_nodes_and_pods_must_be_readable() {
    let mut cluster = Cluster::with_pods(1);
    cluster.grant(&["nodes"]);
    let refused = cluster.schedsim("explain waiting").expect_status(2);
    assert!(
        refused.stderr.contains("not allowed to list pods"),
        "{refused}"
    );

    cluster.grant(&["pods"]);
    cluster.schedsim("snapshot cluster.json").expect_status(0);
    for question in ["explain waiting", "--snapshot cluster.json explain waiting"] {
        let report = cluster.report(question);
        assert_eq!(waiting(&report)["verdict"], "unschedulable");
        assert!(warns_of_budgets(&report), "{report:#}");
    }
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn connection_flags_choose_who_asks() {
    let cluster = Cluster::with_pods(1);
    let token = cluster.plane.token(ADMIN);
    let url = &cluster.plane.url;
    let answers = |flags: &str| {
        assert_eq!(
            waiting(&cluster.report(&format!("explain waiting {flags}")))["verdict"],
            "unschedulable"
        );
    };
    let fails = |flags: &str, reason: &str| {
        let output = cluster
            .schedsim(&format!("explain waiting {flags}"))
            .expect_status(2);
        assert!(output.stderr.contains(reason), "{flags}: {output}");
    };
    fails("", "not allowed to list");
    answers("--context admin");
    answers("--user admin");
    answers(&format!("--token {token}"));
    fails("--token wrong", "did not accept the credentials");
    fails("--context admin --as nobody", "not allowed to list");
    answers("--context admin --as nobody --as-group system:masters");

    cluster.user.set_kubeconfig("");
    fails("", "--snapshot");
    let direct = format!("-s {url} --token {token}");
    let authority = cluster.plane.certificate_authority();
    fails(&direct, "cannot connect");
    answers(&format!("{direct} --insecure-skip-tls-verify"));
    answers(&format!(
        "{direct} --certificate-authority '{}'",
        authority.display()
    ));
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn a_client_certificate_works_from_files_from_the_kubeconfig_and_from_a_plugin() {
    let cluster = Cluster::with_pods(1);
    let [certificate, key] = cluster.plane.client_certificate();
    let issued = json!({"status": {"clientCertificateData": certificate, "clientKeyData": key}});
    cluster
        .user
        .write("keys/me.crt", &certificate)
        .write("keys/me.key", &key)
        .write("issued", issued.to_string());
    let plugin = json!({"apiVersion": "client.authentication.k8s.io/v1", "command": "cat", "args": ["issued"]});
    let certificate = STANDARD.encode(certificate);
    let key = STANDARD.encode(key);
    for (user, flags) in [
        (
            json!({"client-certificate": "me.crt", "client-key": "me.key"}),
            "",
        ),
        (
            json!({"client-certificate-data": certificate, "client-key-data": key}),
            "",
        ),
        (json!({"exec": plugin}), ""),
        (
            json!({}),
            "--client-certificate keys/me.crt --client-key keys/me.key",
        ),
    ] {
        let mut config: Value = serde_json::from_str(&cluster.plane.kubeconfig(ADMIN)).unwrap();
        config["users"][0]["user"] = user;
        cluster.user.write("keys/config", config.to_string());
        let report = cluster.report(&format!("explain waiting --kubeconfig keys/config {flags}"));
        assert_eq!(waiting(&report)["verdict"], "unschedulable");
    }
}
