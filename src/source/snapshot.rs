//! Writes a snapshot: what the simulation reads, in a file that is safe to share.

use std::{
    fs::{self, OpenOptions},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use serde_json::{Value, json};

use super::{Entry, Inventory};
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
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A snapshot could not be saved.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("cannot write the snapshot to {}", path.display())]
pub struct SnapshotError {
    path: PathBuf,
    pub source: io::Error,
}

/// Writes one JSON document: the header, then an item a line. Annotations are dropped, except the well-known ones
/// and those whose key starts with one of `extra_annotations`.
pub fn write_snapshot(inventory: &Inventory, extra_annotations: &[&str], out: &mut dyn Write) -> io::Result<()> {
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

/// Replaces the file at `path` in one step, so that an interrupted run leaves the previous one whole.
pub fn save_snapshot(inventory: &Inventory, extra_annotations: &[&str], path: &Path) -> Result<(), SnapshotError> {
    save(path, |out| write_snapshot(inventory, extra_annotations, out))
        .map_err(|source| SnapshotError { path: path.into(), source })
}

fn write_header(inventory: &Inventory, out: &mut impl Write) -> io::Result<()> {
    out.write_all(br#"{"apiVersion":"schedsim/v1","kind":"Snapshot","formatVersion":1"#)?;
    let unreadable = inventory.unreadable.iter();
    let unreadable = unreadable.map(|(kind, reason)| json!({"group": kind.group, "kind": kind.name, "reason": reason}));
    let fields = [
        ("takenAt", json!(inventory.provenance.taken_at)),
        ("context", json!(inventory.provenance.context)),
        ("serverVersion", json!(inventory.provenance.server_version)),
        ("unreadable", unreadable.collect()),
        ("omissions", json!(Some(&inventory.omissions).filter(|omissions| !omissions.is_empty()))),
    ];
    for (name, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
        write!(out, r#","{name}":{value}"#)?;
    }
    out.write_all(br#","items":["#)
}

/// At any depth, since pod templates and claim templates have annotations too.
fn drop_annotations(json: &mut Value, extra: &[&str]) {
    match json {
        Value::Array(values) => values.iter_mut().for_each(|value| drop_annotations(value, extra)),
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
    let matches = |kept: &&str| kept.strip_suffix('*').map_or(*kept == key, |prefix| key.starts_with(prefix));
    // Templates may carry it too, and it holds the whole manifest, env values included.
    key != LAST_APPLIED && (KEPT_ANNOTATIONS.iter().any(matches) || extra.iter().any(|prefix| key.starts_with(prefix)))
}

fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let Some(target) = file_to_replace(path)? else {
        return match write(&mut OpenOptions::new().append(true).open(path)?) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result,
        };
    };
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened here so that it gets the usual permissions, not the private ones of a temporary file.
    let mut draft = tempfile::Builder::new().prefix(".schedsim-").make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(previous) = fs::metadata(&target) {
        draft.as_file().set_permissions(previous.permissions())?;
    }
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// The regular file that `path` leads to, or would create. `None` for a device, a pipe or an open descriptor.
fn file_to_replace(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        let folder = path.parent().unwrap_or(Path::new(""));
        // `/dev/stdout` may lead to a regular file, but one that the shell holds open.
        if folder.canonicalize().is_ok_and(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd")) {
            return Ok(None);
        }
        match fs::symlink_metadata(&path) {
            Ok(metadata) if metadata.is_symlink() => path = folder.join(fs::read_link(&path)?),
            Ok(metadata) => return Ok(metadata.is_file().then_some(path)),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Some(path)),
            Err(error) => return Err(error),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

#[cfg(test)]
mod tests {
    use std::{fs, io};

    use serde_json::{Value, json};

    use super::{save, write_snapshot};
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
        Entry { item: kind.parse(&object.to_string()).unwrap(), origin: None, refusal: None }
    }

    #[test]
    fn has_the_header_first_and_an_item_a_line() {
        let node = |name| entry(Kind::NODE, json!({"metadata": {"name": name}}));
        let mut inventory = Inventory { entries: vec![node("a"), node("b")], ..Inventory::default() };
        inventory.unreadable.push((kinds::JOB, "forbidden".into()));
        inventory.provenance.context = Some("prod".into());
        let text = written(&inventory, &[]);
        let header = concat!(
            r#"{"apiVersion":"schedsim/v1","kind":"Snapshot","formatVersion":1,"context":"prod","#,
            r#""unreadable":[{"group":"batch","kind":"Job","reason":"forbidden"}],"items":["#
        );
        assert_eq!((text.lines().next(), text.lines().count()), (Some(header), 4));
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["items"][1]["metadata"]["name"], "b");
    }

    #[test]
    fn keeps_only_listed_annotations_at_any_depth() {
        let annotations = json!({"helm.sh/hook": "a", "helm.sh/hook-x": "private", "schedsim/b": "b", "gang/c": "c"});
        let holder = json!({"metadata": {"name": "db", "annotations": annotations}});
        let set =
            json!({"metadata": holder["metadata"], "spec": {"template": holder, "volumeClaimTemplates": [holder]}});
        let inventory = Inventory { entries: vec![entry(kinds::STATEFUL_SET, set)], ..Inventory::default() };
        let text = written(&inventory, &["gang/"]);
        let counts = ["private", "helm.sh/hook", "schedsim/b", "gang/c"].map(|word| text.matches(word).count());
        assert_eq!(counts, [0, 3, 3, 3]);
    }

    #[test]
    fn an_interrupted_save_leaves_the_previous_file_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cluster.json");
        save(&path, |out| out.write_all(b"previous")).unwrap();
        save(&path, |out| out.write_all(b"half").and(Err(io::Error::other("disk full")))).unwrap_err();
        assert_eq!(fs::read_to_string(&path).unwrap(), "previous");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("latest");
        std::os::unix::fs::symlink("cluster.json", &link).unwrap();
        for text in ["created", "replaced"] {
            save(&link, |out| out.write_all(text.as_bytes())).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(folder.path().join("cluster.json")).unwrap(), text);
        }
    }

    #[cfg(unix)]
    #[test]
    fn an_open_descriptor_is_written_in_place() {
        use std::os::fd::AsRawFd;

        let file = tempfile::NamedTempFile::new().unwrap();
        save(format!("/dev/fd/{}", file.as_raw_fd()).as_ref(), |out| out.write_all(b"text")).unwrap();
        assert_eq!(file.as_file().metadata().unwrap().len(), 4);
    }
}
