//! Writes a snapshot: what the simulation reads, in a file that is safe to share.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};
use jiff::Timestamp;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use serde::{
    Serialize, Serializer,
    ser::{Error as _, SerializeSeq},
};
use serde_json::{
    Value,
    ser::{CompactFormatter, Formatter},
    value::to_raw_value,
};

use super::replace;
use crate::{
    api_server::{APPLIED_DIGEST, applied_digest},
    model::{APPLIED_FIELDS, Entry, Inventory, Item, Ownership, labels::LAST_APPLIED},
};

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
    "rollout.argoproj.io/revision",
    "helm.sh/hook",
    // Autoscalers
    "cluster-autoscaler.kubernetes.io/*",
    "autoscaling.keda.sh/paused*",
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

/// Writes one JSON document: the header, then an item a line. Annotations are dropped, except the
/// well-known ones and those whose key starts with one of `extra_annotations`.
pub fn write_snapshot(
    inventory: &Inventory,
    extra_annotations: &[&str],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let mut serializer = serde_json::Serializer::with_formatter(&mut out, ItemPerLine::default());
    SnapshotFile::of(inventory, extra_annotations).serialize(&mut serializer)?;
    writeln!(out)?;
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
        write_snapshot(inventory, extra_annotations, &mut encoder)?;
        encoder.try_finish()
    };
    replace::save(path, write).map_err(|source| SnapshotError {
        path: path.into(),
        source,
    })
}

/// The items come last, so that a reader knows the format before it meets them.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SnapshotFile<'a> {
    api_version: &'static str,
    kind: &'static str,
    format_version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    taken_at: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    context: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    server_version: Option<&'a str>,
    unreadable: Vec<UnreadableKind<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    omissions: &'a [String],
    items: SnapshotItems<'a>,
}

#[derive(Serialize)]
struct UnreadableKind<'a> {
    group: &'a str,
    kind: &'a str,
    reason: &'a str,
}

impl<'a> SnapshotFile<'a> {
    fn of(inventory: &'a Inventory, extra_annotations: &'a [&'a str]) -> Self {
        let unreadable = inventory
            .unreadable
            .iter()
            .map(|(kind, reason)| UnreadableKind {
                group: kind.group,
                kind: kind.name,
                reason,
            });
        Self {
            api_version: "schedsim/v1",
            kind: "Snapshot",
            format_version: 1,
            taken_at: inventory.provenance.taken_at,
            context: inventory.provenance.context.as_deref(),
            server_version: inventory.provenance.server_version.as_deref(),
            unreadable: unreadable.collect(),
            omissions: &inventory.omissions,
            items: SnapshotItems {
                entries: &inventory.entries,
                extra_annotations,
            },
        }
    }
}

struct SnapshotItems<'a> {
    entries: &'a [Entry],
    extra_annotations: &'a [&'a str],
}

impl Serialize for SnapshotItems<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let encode = |entry: &Entry| {
            let mut json = entry.item.to_json();
            drop_annotations(&mut json, self.extra_annotations);
            add_what_apply_needs(&entry.item, &mut json);
            to_raw_value(&json)
        };
        let mut items = serializer.serialize_seq(Some(self.entries.len()))?;
        for batch in self.entries.chunks(BATCH) {
            let encoded: Vec<_> = batch.par_iter().map(encode).collect();
            for item in encoded {
                items.serialize_element(&item.map_err(S::Error::custom)?)?;
            }
        }
        items.end()
    }
}

/// Adds which of the kept fields the last apply set, and the checksum of a pod template.
fn add_what_apply_needs(item: &Item, json: &mut Value) {
    let Item::Object(object) = item else { return };
    if !object.has_document() || !json["metadata"].is_object() {
        return;
    }
    let whole = object.whole_json();
    let ownership = Ownership::of_served(&whole);
    if let Some(ownership) = &ownership {
        let fields = ownership.annotation_within(json);
        json["metadata"]["annotations"][APPLIED_FIELDS] = fields.into();
    }
    if let Some(digest) = applied_digest(object, &whole, ownership.as_ref()) {
        json["metadata"]["annotations"][APPLIED_DIGEST] = digest.into();
    }
}

/// Compact JSON, except that each item, which arrives already encoded, has a line of its own.
#[derive(Default)]
struct ItemPerLine {
    has_written_item: bool,
}

impl Formatter for ItemPerLine {
    fn write_raw_fragment<W: Write + ?Sized>(&mut self, out: &mut W, item: &str) -> io::Result<()> {
        self.has_written_item = true;
        writeln!(out)?;
        CompactFormatter.write_raw_fragment(out, item)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if self.has_written_item {
            writeln!(out)?;
        }
        CompactFormatter.end_array(out)
    }
}

/// At any depth, since pod templates and claim templates have annotations too.
fn drop_annotations(json: &mut Value, extra: &[&str]) {
    match json {
        Value::Array(values) => {
            for value in values {
                drop_annotations(value, extra);
            }
        }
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
    // Templates may carry it too, and it holds the whole manifest, env values included.
    if key == LAST_APPLIED {
        return false;
    }
    let matches = |kept: &&str| match kept.strip_suffix('*') {
        Some(prefix) => key.starts_with(prefix),
        None => *kept == key,
    };
    KEPT_ANNOTATIONS.iter().any(matches) || extra.iter().any(|prefix| key.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::write_snapshot;
    use crate::model::{Entry, Inventory, Kind, kinds};

    fn written(inventory: &Inventory, extra_annotations: &[&str]) -> String {
        let mut out = Vec::new();
        write_snapshot(inventory, extra_annotations, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    fn entry(kind: Kind, object: Value) -> Entry {
        Entry::new(kind.parse(&object.to_string()).unwrap(), None, None)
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
