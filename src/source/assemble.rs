//! Turns an inventory into a cluster.

use std::sync::Arc;

use itertools::Itertools;
use jiff::Timestamp;
use k8s_openapi::api::core::v1::Namespace;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Admission, Entry, Inventory, Objection, Origin, Provenance, defaults, omissions};
use crate::{
    framework::{Gate, Release},
    model::{Cluster, Item, Key, Kind, Notes, Object, Pod, Resources, Symbol},
};

/// A cluster as its source had it, with typed objects defaulted and admitted.
pub struct Loaded {
    pub cluster: Cluster,
    /// The typed objects other than pods and nodes, in file order. No controller has seen them yet.
    pub typed: Vec<(Kind, Key)>,
    /// Where each of them is written.
    pub origins: FxHashMap<(Kind, Key), Origin>,
    pub notes: Notes,
}

/// The latest moment that the input knows of, so that whatever the simulation does comes after it.
fn latest_moment(entries: &[Entry], provenance: &Provenance) -> Timestamp {
    let pods = entries.iter().filter_map(|entry| {
        if let Item::Pod(pod) = &entry.item {
            Some(pod)
        } else {
            None
        }
    });
    let latest = || {
        pods.filter_map(|pod| pod.meta.creation_timestamp.max(pod.status.start_time))
            .max()
    };
    provenance.taken_at.or_else(latest).unwrap_or_default()
}

pub fn assemble(inventory: Inventory, release: &Release) -> Loaded {
    let cluster = Cluster::starting_at(latest_moment(&inventory.entries, &inventory.provenance));
    let mut loaded = Loaded {
        cluster,
        typed: Vec::new(),
        origins: FxHashMap::default(),
        notes: Notes::default(),
    };
    inventory
        .all_warnings()
        .into_iter()
        .for_each(|warning| loaded.notes.add(warning));
    omissions::suspected(&inventory)
        .into_iter()
        .for_each(|warning| loaded.notes.add(warning));
    let (entries, mut doubts) = (inventory.entries, Doubts::default());

    // Pods go last, since admitting one reads other objects.
    let (mut pods, mut namespaces, default_namespace) = (
        Vec::with_capacity(entries.len()),
        FxHashSet::default(),
        Symbol::from("default"),
    );
    for (serial, mut entry) in entries.into_iter().enumerate() {
        defaults::locate(&mut entry, default_namespace, serial);
        let (kind, key, is_typed) = (entry.item.kind(), entry.item.key(), entry.item.is_typed());
        namespaces.insert(key.namespace);
        if is_typed {
            defaults::complete(&mut entry.item);
        }
        let is_repeat = match entry.item {
            Item::Pod(pod) => {
                pods.push((pod, is_typed, entry.origin));
                continue;
            }
            Item::Node(node) => loaded.cluster.put_node(Arc::new(node)).1.is_some(),
            Item::Object(object) => {
                if is_typed {
                    loaded.typed.push((kind, key));
                    loaded
                        .origins
                        .extend(entry.origin.clone().map(|origin| ((kind, key), origin)));
                }
                loaded.cluster.put_object(object).is_some()
            }
        };
        if is_repeat {
            doubts.add(key, entry.origin.as_ref(), repeated(kind));
        }
    }
    for name in namespaces
        .into_iter()
        .filter(|name| !name.is_empty())
        .sorted()
    {
        if loaded.cluster.get::<Namespace>("", &name).is_none() {
            let mut namespace = Namespace::default();
            namespace.metadata.name = Some(name.to_string());
            loaded.cluster.put_object(Object::new(namespace));
        }
    }
    super::defaults_storage::complete_all(&mut loaded.cluster, &loaded.typed);
    let mut admission = Admission::default();
    for (pod, is_typed, origin) in pods {
        let key = pod.key();
        let doubt = |sentence| doubts.add(key, origin.as_ref(), sentence);
        add_pod(
            &mut loaded.cluster,
            pod,
            is_typed.then_some(&mut admission),
            release,
            doubt,
        );
    }
    loaded.notes.absorb(doubts.notes);
    if loaded.cluster.nodes().is_empty() {
        loaded
            .notes
            .add("The input has no nodes, so no pod can be scheduled.".into());
    }
    loaded
}

/// Warnings that each start with the place of the first object that they apply to.
#[derive(Default)]
struct Doubts {
    notes: Notes,
    placed: FxHashMap<String, String>,
}

impl Doubts {
    fn add(&mut self, subject: Key, origin: Option<&Origin>, sentence: String) {
        let place = |sentence: &String| {
            origin.map_or_else(
                || sentence.clone(),
                |origin| format!("{origin}: {sentence}"),
            )
        };
        self.notes.about(
            subject,
            self.placed
                .entry(sentence)
                .or_insert_with_key(place)
                .as_str(),
        );
    }
}

fn repeated(kind: Kind) -> String {
    format!(
        "These {} are given more than once, and the last one is used",
        kind.plural
    )
}

fn add_pod(
    cluster: &mut Cluster,
    mut pod: Pod,
    admission: Option<&mut Admission>,
    release: &Release,
    mut doubt: impl FnMut(String),
) {
    let key = pod.key();
    if let Some(earlier) = cluster.pod_named(key) {
        cluster.remove_pod(earlier);
        doubt(repeated(Kind::POD));
    }
    if pod.is_finished() {
        return cluster.note_finished(key);
    }
    for objection in admission
        .map(|admission| admission.admit(&mut pod, cluster, release))
        .unwrap_or_default()
    {
        doubt(match objection {
            Objection::Refused(why) => {
                format!("The API server would refuse these pods ({why}), but they are simulated")
            }
            Objection::Unknown(why) => format!("For these pods {why}"),
        });
    }
    hide_gated_fields(&mut pod, release);
    let is_placed = pod.node_name.is_some();
    let id = cluster.add_pod(Arc::new(pod));
    if is_placed && cluster.node_of(id).is_none() {
        doubt(
            "These pods are on nodes that are not in the input, so they count for nothing".into(),
        );
    }
}

/// Drops the fields that the scheduler does not read while their feature gate is off.
fn hide_gated_fields(pod: &mut Pod, release: &Release) {
    if !release.has(Gate::PodLevelResources)
        && pod.spec().resources != Resources::default()
        && let Ok(shape) = pod
            .shape
            .edited(|spec| spec.resources = Resources::default())
    {
        pod.shape = shape;
    }
    if !release.has(Gate::InPlacePodVerticalScaling) {
        pod.status
            .container_statuses
            .iter_mut()
            .chain(&mut pod.status.init_container_statuses)
            .for_each(|status| status.resources = None);
    }
}
