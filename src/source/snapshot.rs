//! Writes a snapshot: what the simulation reads, in a file that is safe to share.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use serde_json::{Value, json};

use super::{Entry, Inventory, replace};
use crate::model::labels::LAST_APPLIED;

/// The annotations that are kept. Any other may hold anything. A final `*` stands for any ending.
const KEPT_ANNOTATIONS: &[&str] = &[
    // Scheduling
    "kubernetes.io/config.mirror",
    "scheduler.alpha.kubernetes.io/*",
    "resource.kubernetes.io/*",
    "schedsim/*",
    // Storage
    "pv.kubernetes.io/*",
    "volume.kubernetes.io/*",
    "volume.beta.kubernetes.io/*",
    "storageclass.kubernetes.io/*",
    "storageclass.beta.kubernetes.io/*",
    "storage.alpha.kubernetes.io/*",
    // Controllers
    "controller.kubernetes.io/pod-deletion-cost",
    "deployment.kubernetes.io/*",
    "deprecated.daemonset.template.generation",
    "kubectl.kubernetes.io/restartedAt",
    "helm.sh/hook",
    // Autoscalers
    "cluster-autoscaler.kubernetes.io/*",
    "karpenter.sh/*",
    "cluster.x-k8s.io/*",
];

/// Items are encoded in parallel, this many at a time, so that the whole file is never in memory.
const BATCH: usize = 1024;

/// A snapshot could not be saved.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("cannot write the snapshot to {}", path.display())]
pub struct SnapshotError {
    path: PathBuf,
    pub source: io::Error,
}

/// Writes one JSON document: the header, then an item a line. Annotations are dropped, except the well-known ones
/// and those whose key starts with one of `extra_annotations`.
pub fn write_snapshot(
    inventory: &Inventory,
    extra_annotations: &[&str],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    write_header(inventory, &mut out)?;
    let encode = |entry: &Entry| {
        let mut json = entry.item.to_json();
        drop_annotations(&mut json, extra_annotations);
        json.to_string()
    };
    let mut separator = "";
    for batch in inventory.entries.chunks(BATCH) {
        for line in batch.par_iter().map(encode).collect::<Vec<_>>() {
            write!(out, "{separator}\n{line}")?;
            separator = ",";
        }
    }
    out.write_all(b"\n]}\n")?;
    out.flush()
}

/// A name that ends in `.gz` is compressed.
pub fn save_snapshot(
    inventory: &Inventory,
    extra_annotations: &[&str],
    path: &Path,
) -> Result<(), SnapshotError> {
    let write = |out: &mut dyn Write| {
        if path.extension().is_none_or(|extension| extension != "gz") {
            return write_snapshot(inventory, extra_annotations, out);
        }
        let mut encoder = GzEncoder::new(out, Compression::default());
        write_snapshot(inventory, extra_annotations, &mut encoder)
            .and_then(|()| encoder.try_finish())
    };
    replace::save(path, write).map_err(|source| SnapshotError {
        path: path.into(),
        source,
    })
}

fn write_header(inventory: &Inventory, out: &mut impl Write) -> io::Result<()> {
    out.write_all(br#"{"apiVersion":"schedsim/v1","kind":"Snapshot","formatVersion":1"#)?;
    let unreadable = inventory.unreadable.iter();
    let unreadable = unreadable
        .map(|(kind, reason)| json!({"group": kind.group, "kind": kind.name, "reason": reason}));
    let fields = [
        ("takenAt", json!(inventory.provenance.taken_at)),
        ("context", json!(inventory.provenance.context)),
        ("serverVersion", json!(inventory.provenance.server_version)),
        ("unreadable", unreadable.collect()),
        (
            "omissions",
            json!(Some(&inventory.omissions).filter(|omissions| !omissions.is_empty())),
        ),
    ];
    for (name, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
        write!(out, r#","{name}":{value}"#)?;
    }
    out.write_all(br#","items":["#)
}

/// At any depth, since pod templates and claim templates have annotations too.
fn drop_annotations(json: &mut Value, extra: &[&str]) {
    match json {
        Value::Array(values) => values
            .iter_mut()
            .for_each(|value| drop_annotations(value, extra)),
        Value::Object(fields) => fields.retain(|name, value| match value {
            Value::Object(annotations) if name == "annotations" => {
                annotations.retain(|key, _| is_kept(key, extra));
                !annotations.is_empty()
            }
            _ => {
                drop_annotations(value, extra);
                true
            }
        }),
        _ => {}
    }
}

fn is_kept(key: &str, extra: &[&str]) -> bool {
    let matches = |kept: &&str| {
        kept.strip_suffix('*')
            .map_or(*kept == key, |prefix| key.starts_with(prefix))
    };
    // Templates may carry it too, and it holds the whole manifest, env values included.
    key != LAST_APPLIED
        && (KEPT_ANNOTATIONS.iter().any(matches)
            || extra.iter().any(|prefix| key.starts_with(prefix)))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::write_snapshot;
    use crate::{
        model::{Kind, kinds},
        source::{Entry, Inventory},
    };

    fn written(inventory: &Inventory, extra_annotations: &[&str]) -> String {
        let mut out = Vec::new();
        write_snapshot(inventory, extra_annotations, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    fn entry(kind: Kind, object: Value) -> Entry {
        Entry {
            item: kind.parse(&object.to_string()).unwrap(),
            origin: None,
            refusal: None,
        }
    }

    #[test]
    fn has_the_header_first_and_an_item_a_line() {
        let node = |name| entry(Kind::NODE, json!({"metadata": {"name": name}}));
        let mut inventory = Inventory {
            entries: vec![node("a"), node("b")],
            ..Inventory::default()
        };
        inventory.unreadable.push((kinds::JOB, "forbidden".into()));
        inventory.provenance.context = Some("prod".into());
        let text = written(&inventory, &[]);
        let header = concat!(
            r#"{"apiVersion":"schedsim/v1","kind":"Snapshot","formatVersion":1,"context":"prod","#,
            r#""unreadable":[{"group":"batch","kind":"Job","reason":"forbidden"}],"items":["#
        );
        assert_eq!(
            (text.lines().next(), text.lines().count()),
            (Some(header), 4)
        );
        assert_eq!(
            serde_json::from_str::<Value>(&text).unwrap()["items"][1]["metadata"]["name"],
            "b"
        );
    }

    #[test]
    fn keeps_only_listed_annotations_at_any_depth() {
        let annotations = json!({"helm.sh/hook": "a", "helm.sh/hook-x": "private", "schedsim/b": "b", "gang/c": "c"});
        let holder = json!({"metadata": {"name": "db", "annotations": annotations}});
        let set = json!({"metadata": holder["metadata"], "spec": {"template": holder, "volumeClaimTemplates": [holder]}});
        let inventory = Inventory {
            entries: vec![entry(kinds::STATEFUL_SET, set)],
            ..Inventory::default()
        };
        let text = written(&inventory, &["gang/"]);
        let counts = ["private", "helm.sh/hook", "schedsim/b", "gang/c"]
            .map(|word| text.matches(word).count());
        assert_eq!(counts, [0, 3, 3, 3]);
    }
}
