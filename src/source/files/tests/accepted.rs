use std::{fs, sync::Mutex};

use serde_json::{Value, json};

use super::{BUILT_IN, POD_JSON, POD_YAML, as_item, gzip, listed, read};
use crate::{
    model::Invalid,
    source::files::{Purpose, limits, parse_document, read_paths, read_text},
};

fn objects(saved: impl AsRef<[u8]>) -> Vec<Value> {
    read(saved)
        .unwrap()
        .entries
        .iter()
        .map(|entry| entry.item.to_json())
        .collect()
}

#[track_caller]
fn assert_is_the_pod(saved: impl AsRef<[u8]>) {
    let shown = String::from_utf8_lossy(saved.as_ref()).into_owned();
    assert_eq!(
        objects(saved),
        [serde_json::from_str::<Value>(POD_JSON).unwrap()],
        "{shown}"
    );
}

#[test]
fn every_encoding_gives_the_same_pod() {
    for text in [
        POD_JSON,
        POD_YAML,
        &format!("# café\n---\nitems:\n{}kind: List\n", as_item(POD_YAML)),
    ] {
        let marked = format!("\u{feff}{text}");
        assert_is_the_pod(text);
        assert_is_the_pod(&marked);
        assert_is_the_pod(text.replace('\n', "\r\n"));
        assert_is_the_pod(text.replace('\n', "\r"));
        assert_is_the_pod(gzip(text.as_bytes()));
        assert_is_the_pod(
            marked
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>(),
        );
        assert_is_the_pod(
            marked
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect::<Vec<_>>(),
        );
        assert_is_the_pod(text.chars().map(|c| c as u8).collect::<Vec<_>>());
    }
}

#[test]
fn every_layout_gives_the_same_pod() {
    let item = as_item(POD_YAML);
    let bare_json = POD_JSON.replace(r#""apiVersion":"v1","kind":"Pod","#, "");
    let bare_item = as_item(&POD_YAML.replace("apiVersion: v1\nkind: Pod\n", ""));
    let logs = "==== START logs for container a of pod b/c ====\n{ panic\n---\nx==== END logs for container a ====\n";
    let pod: Value = serde_json::from_str(POD_JSON).unwrap();
    for text in [
        format!("[{POD_JSON}, null]"),
        format!(r#"{{"items":[{POD_JSON}],"kind":"List"}}"#),
        format!(
            "{:#}",
            json!({"apiVersion": "v1", "items": [pod], "kind": "List", "metadata": {}})
        ),
        format!(r#"{{"kind":"PodList","apiVersion":"v1","items":[{bare_json}]}}"#),
        format!(r#"{{"apiVersion":"v1","items":[{bare_json}],"kind":"PodList"}}"#),
        format!(r#"{{"kind":"List","items":[{{"kind":"List","items":[{POD_JSON}]}}]}}"#),
        format!("{{\"kind\":\"NodeList\",\"items\":null}}\n{logs}{POD_JSON}\n{logs}"),
        format!("{POD_YAML}{logs}"),
        format!(
            "---\n# nothing\n---\n\n--- # here\n{POD_YAML}...\n---\nkind: List\nitems: []\n---\nnull\n"
        ),
        format!("%YAML 1.1\n--- {POD_JSON}\n"),
        format!("{{\n  kind: List,\n  items: [{POD_JSON}],\n}}\n"),
        format!("apiVersion: v1\nitems:\n{bare_item}kind: PodList\n"),
        format!(
            "kind: List\nitems: # all\n\n  {}",
            item.replace('\n', "\n  ")
        ),
        format!("  {}", POD_YAML.replace('\n', "\n  ")),
        format!("{POD_YAML}note: |\n  ---\n  kind: Node\n"),
        POD_JSON.replace("}]", "},]"),
        item,
    ] {
        assert_is_the_pod(text);
    }
}

#[test]
fn a_list_that_is_indented_or_in_flow_style_may_be_larger_than_one_object() {
    let count = 20;
    let note = "x".repeat(limits::OBJECT_BYTES / 16);
    let block = format!(
        "apiVersion: v1\n\"items\":\n{}kind: List",
        as_item(&format!("{POD_YAML}# {note}")).repeat(count)
    );
    let item = format!(
        "{{\n    apiVersion: \"v1\",\n    kind: \"Pod\",\n    metadata: {{\n      name: \"web\",\n    }}, # {note}\n  }}"
    );
    let flow = format!(
        "---\n{{\n  apiVersion: \"v1\",\n  items: [{}],\n  kind: \"List\",\n}}\n",
        vec![item; count].join(", ")
    );
    for (text, last_line) in [
        (format!("    {}", block.replace('\n', "\n    ")), 231),
        (flow.clone(), 118),
    ] {
        let entries = read(text).unwrap().entries;
        assert_eq!(
            (
                entries.len(),
                entries[count - 1].origin.as_ref().unwrap().line
            ),
            (count, last_line)
        );
    }
    assert!(
        read(&flow[..2 * limits::MIB])
            .unwrap_err()
            .to_string()
            .contains("cut short")
    );
}

#[test]
fn an_older_version_is_read_as_the_current_one() {
    let classes = "\
- {apiVersion: resource.k8s.io/v1beta2, kind: DeviceClass, metadata: {name: a}, spec: {}}
- {apiVersion: storage.k8s.io/v1beta1, kind: StorageClass, metadata: {name: b}, provisioner: c}
";
    assert_eq!(
        listed(&read(classes).unwrap()),
        "DeviceClass a@1, StorageClass b@2"
    );
    let budget = "{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {selector: {}}}";
    assert_eq!(objects(budget)[0]["spec"], json!({}));
    assert_eq!(
        objects(budget.replace("v1beta1", "v1"))[0]["spec"],
        json!({"selector": {}})
    );
}

#[test]
fn merges_nulls_and_repeated_keys_follow_kubectl() {
    let merged = POD_YAML.replace("cpu: 500m", "<<: *b");
    assert_is_the_pod(format!(
        "a: &a {{cpu: 500m}}\nb: &b {{<<: [*a, {{cpu: 1}}]}}\n{merged}"
    ));
    assert_is_the_pod(POD_YAML.replace("cpu: 500m", "cpu: 1\n        cpu: 500m"));
    assert_is_the_pod(POD_JSON.replace(r#""name":"web""#, r#""name":"old","name":"web""#));
    assert_is_the_pod(format!(
        "{POD_YAML}  -\n  volumes:\n  tolerations: [null]\n  nodeSelector: ~\nstatus:\n"
    ));
    let pod = &objects(
        POD_YAML
            .replace("500m", "null")
            .replace("shop", "shop\n  labels: {a: b, a: c}"),
    )[0];
    assert_eq!(
        pod["spec"]["containers"][0]["resources"]["requests"],
        json!({"cpu": "0"})
    );
    assert_eq!(pod["metadata"]["labels"], json!({"a": "c"}));
    let pod = &objects(POD_JSON.replace(r#""shop""#, r#""shop","labels":{"a":"b","a":"c"}"#))[0];
    assert_eq!(pod["metadata"]["labels"], json!({"a": "c"}));
}

#[test]
fn scalars_follow_yaml_1_1() {
    let text = "[yes, 'yes', \"no\", Off, !!str on, 0644, '0644', 1_000, 2.0, 1e3, 0x1f, 089, 1.2.3, 12:30, {on: 1}]";
    let expected = json!([true, "yes", "no", false, "on", 420, "0644", 1000, 2, 1000, 31, 89, "1.2.3", "12:30", {"true": 1}]);
    assert_eq!(parse_document("f", text).unwrap().value, expected);
    assert_eq!(
        objects(format!("{POD_YAML}  hostNetwork: yes\n"))[0]["spec"]["hostNetwork"],
        true
    );
    assert_eq!(
        objects(POD_JSON.replace("}]", r#"}],"priority":2.0"#))[0]["spec"]["priority"],
        2
    );
}

#[test]
fn items_of_a_list_share_anchors() {
    let text = "\
size: &size {cpu: 2}
items:
- &first
  apiVersion: v1
  kind: Node
  metadata: {name: a}
  status: {allocatable: *size}
- &second {<<: *first, metadata: {name: b}}
- {<<: *second, metadata: {name: c}}
kind: List
";
    assert_eq!(listed(&read(text).unwrap()), "Node a@3, Node b@8, Node c@9");
    assert_eq!(
        objects(text)[2]["status"]["allocatable"],
        json!({"cpu": "2"})
    );
}

#[test]
fn entries_keep_their_order_and_lines() {
    let node = r#"{"apiVersion":"v1","kind":"Node","metadata":{"name":"n"}}"#;
    let text = format!(
        "# top\n{POD_YAML}---\n{node}{node}\n---\n{{\"items\": [\n{node},\n\n{POD_JSON}], \"kind\": \"List\"}}"
    );
    let expected = "Pod shop/web@2, Node n@14, Node n@14, Node n@17, Pod shop/web@19";
    assert_eq!(listed(&read_text("f", &text, BUILT_IN).unwrap()), expected);
    let list = format!("apiVersion: v1\nitems:\n{}kind: List\n", as_item(POD_YAML));
    assert_eq!(
        listed(&read(list.repeat(2)).unwrap()),
        "Pod shop/web@3, Pod shop/web@17"
    );
}

#[test]
fn other_kinds_are_workloads_or_skipped() {
    let text = "\
- {apiVersion: example.com/v1, kind: Pod, metadata: {name: a}, spec: {containers: 3}}
- {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: b}, spec: {template: {spec: {containers: []}}}}
- {apiVersion: a.io/v1, kind: Odd, metadata: {name: c}, spec: {replicas: all, template: {spec: {containers: []}}}}
- {apiVersion: resource.k8s.io/v1beta1, kind: DeviceClass, metadata: {name: d}}
- {apiVersion: v1, kind: pod, metadata: {name: e}}
- {apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: f}}
";
    let inventory = read(text).unwrap();
    assert_eq!(listed(&inventory), "Rollout b@2, CronJob f@6");
    assert_eq!(
        inventory
            .skipped
            .iter()
            .map(|skipped| skipped.key.to_string())
            .collect::<String>(),
        "acde"
    );
    assert!(
        inventory.warnings[0]
            .starts_with("f:3: Odd c: skipped: its pod template cannot be read: spec.replicas")
    );
    assert_eq!(
        inventory.warnings[1..],
        [
            "f:4: DeviceClass d: skipped: resource.k8s.io/v1beta1 differs from resource.k8s.io/v1, which is what is read",
            "f:5: pod e: skipped: did you mean apiVersion v1, kind Pod?",
            "f:6: CronJob f: batch/v1beta1 is not served since Kubernetes 1.25: use batch/v1",
        ]
    );
}

#[test]
fn misspelt_fields_are_warnings_in_typed_objects_only() {
    let misspelt =
        format!("{POD_YAML}  nodeSelecter:\n    a: b\n  hostname: x\n  schedulingGroup: {{}}\n");
    let stored = misspelt.replace("shop", "shop\n  uid: u");
    let text = [
        POD_YAML,
        &misspelt,
        &stored,
        &misspelt,
        &POD_YAML.replace("requests", "request"),
    ]
    .join("---\n");
    assert_eq!(
        read(text).unwrap().warnings,
        [
            "f:24: Pod shop/web: `spec.nodeSelecter` is ignored: did you mean `nodeSelector`? (and 1 more like it)",
            "f:71: Pod shop/web: `spec.containers[0].resources.request` is ignored: did you mean `requests`?",
        ]
    );
    let text = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: d}\nspec:\n  affinity: {}\n  template:\n    spec: {toleration: []}";
    assert_eq!(
        read(text).unwrap().warnings,
        [
            "f:5: Deployment d: `spec.affinity` is ignored: it belongs in the pod's spec, beside `containers`",
            "f:7: Deployment d: `spec.template.spec.toleration` is ignored: did you mean `tolerations`?",
        ]
    );
    assert!(read(POD_YAML.repeat(2)).unwrap().warnings[0].contains("is a `---` missing"));
}

#[test]
fn a_snapshot_says_where_it_is_from() {
    let text = format!(
        r#"{{"context":"prod","items":[{POD_JSON}],"apiVersion":"schedsim/v1","kind":"Snapshot","formatVersion":1,
        "takenAt":"2025-03-01T10:00:00Z","serverVersion":"v1.34.3",
        "unreadable":[{{"group":"policy","kind":"PodDisruptionBudget","reason":"forbidden"}}]}}"#
    );
    let inventory = read(text).unwrap();
    assert_eq!(listed(&inventory), "Pod shop/web@1");
    assert_eq!(
        format!("{:?}", inventory.unreadable),
        r#"[(PodDisruptionBudget, "forbidden")]"#
    );
    assert_eq!(inventory.provenance.context.unwrap(), "prod");
    assert_eq!(inventory.provenance.server_version.unwrap(), "v1.34.3");
    assert_eq!(
        inventory.provenance.taken_at.unwrap().to_string(),
        "2025-03-01T10:00:00Z"
    );
}

#[test]
fn folders_are_read_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let pod = |name| POD_YAML.replace("web", name);
    fs::create_dir(path("b")).unwrap();
    fs::write(path("c.YML"), pod("c")).unwrap();
    fs::write(path("b/pods.json.gz"), gzip(pod("b").as_bytes())).unwrap();
    fs::write(path("b/logs.txt"), "started").unwrap();
    fs::write(path("a.yaml"), pod("a")).unwrap();
    fs::write(path("old.bak"), pod("old")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path(), path("b/loop")).unwrap();

    let progress = Mutex::new((0, None));
    let paths = [folder.path().into(), path("old.bak")];
    let inventory = read_paths(&paths, BUILT_IN, Purpose::Snapshot, &|done, total| {
        *progress.lock().unwrap() = (done, total);
    })
    .unwrap();
    assert_eq!(
        listed(&inventory),
        "Pod shop/a@1, Pod shop/b@1, Pod shop/c@1, Pod shop/old@1"
    );
    let passed_over = format!("passed over {}: in a folder", path("old.bak").display());
    assert!(matches!(&inventory.warnings[..], [warning] if warning.starts_with(&passed_over)));
    let (done, total) = progress.into_inner().unwrap();
    assert_eq!(Some(done), total);
}

#[test]
fn a_document_knows_its_lines() {
    let yaml = "# é\n---\nname: é\nprofiles:\n- name: a\n- plugins:\n    score:\n      a.b/c: 1\nitems:\n- >\n  x\n- y\n";
    let document = parse_document("f", yaml).unwrap();
    let paths = [
        "",
        "profiles[0]",
        "profiles[1].plugins.score",
        "profiles[1].plugins.score.a.b/c",
        "items[1]",
    ];
    assert_eq!(
        paths.map(|path| document.origin_of(path).line),
        [3, 5, 7, 8, 12]
    );
    assert_eq!(document.origin_of("profiles[1].plugins.absent.x").line, 6);
    assert_eq!(document.origin_of("name.absent").line, 3);
    assert_eq!(
        document
            .error_at(Invalid::at("items[0]", "wrong"))
            .to_string(),
        "f:10: items[0]: wrong"
    );
    let json = parse_document("f", "{\n\t\"items\": [\n\t\t1,\n\t\t{\"b\":2}\n\t]\n}").unwrap();
    assert_eq!(json.origin_of("items[1].b").line, 4);
}
