//! The cluster's objects other than pods and nodes.

use std::{
    any::{Any, TypeId},
    cell::{OnceCell, RefCell},
    collections::BTreeMap,
    sync::Arc,
};

use imbl::{OrdMap, OrdSet};
use k8s_openapi::api::{core::v1::Namespace, policy::v1::PodDisruptionBudget};
use rustc_hash::FxHashMap;

use super::{
    Cluster,
    budget_index::{BudgetIndex, select_alike},
};
use crate::model::{Item, Key, Kind, Labels, Object, Owner, Pod, Resource, Symbol, nearest};

/// The label that the API server gives every namespace.
const NAMESPACE_NAME: &str = "kubernetes.io/metadata.name";

#[derive(Clone, Debug, Default)]
struct Shelf {
    objects: OrdMap<Key, Object>,
    /// The key of an object's controller, and its own name.
    controlled: OrdSet<(Key, Symbol)>,
    changes: u64,
}

impl Shelf {
    fn forget_control(&mut self, object: Option<&Object>) {
        if let Some(control) = object.and_then(control_of) {
            self.controlled.remove(&control);
        }
    }
}

fn control_of(object: &Object) -> Option<(Key, Symbol)> {
    object.controller().map(|owner| {
        (
            Key {
                name: owner.name,
                ..object.key()
            },
            object.key().name,
        )
    })
}

/// A value, and how many changes its source kinds had seen when it was built.
type Derived = (u64, Arc<dyn Any + Send + Sync>);

#[derive(Clone, Debug, Default)]
pub struct Objects {
    shelves: BTreeMap<Kind, Shelf>,
    derived: RefCell<FxHashMap<TypeId, Derived>>,
    pub(super) budget_index: OnceCell<Arc<BudgetIndex>>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("there is no {} {:?}{}", kind.name.to_lowercase(), key.name.as_str(), if key.namespace.is_empty() { String::new() } else { format!(" in the namespace {:?}", key.namespace.as_str()) })]
pub struct NotFound {
    kind: Box<Kind>,
    key: Key,
    #[help]
    help: Option<String>,
}

struct NamespaceLabels(FxHashMap<Symbol, Labels>);

impl Cluster {
    /// The object of type `T` with this namespace and name. The namespace is `""` for a cluster-wide kind.
    pub fn get<T: Resource>(&self, namespace: &str, name: &str) -> Option<&T> {
        self.object(T::KIND, Key::new(namespace, name))?.get()
    }

    /// Every object of type `T`, by namespace and name.
    pub fn list<T: Resource>(&self) -> impl Iterator<Item = &T> {
        self.objects(T::KIND).filter_map(Object::get)
    }

    /// Builds a `T` from the objects of the kinds `from`, and keeps it until one of them changes.
    /// The type is the key, so give each use a type of its own.
    pub fn derived<T: Any + Send + Sync>(
        &self,
        from: &[Kind],
        build: impl FnOnce() -> T,
    ) -> Arc<T> {
        let changes = from
            .iter()
            .filter_map(|kind| self.objects.shelves.get(kind))
            .map(|shelf| shelf.changes)
            .sum();
        let known = self
            .objects
            .derived
            .borrow()
            .get(&TypeId::of::<T>())
            .filter(|(seen, _)| *seen == changes)
            .cloned();
        known
            .and_then(|(_, value)| value.downcast().ok())
            .unwrap_or_else(|| {
                let value = Arc::new(build());
                self.objects
                    .derived
                    .borrow_mut()
                    .insert(TypeId::of::<T>(), (changes, value.clone()));
                value
            })
    }

    pub(crate) fn object(&self, kind: Kind, key: Key) -> Option<&Object> {
        self.objects.shelves.get(&kind)?.objects.get(&key)
    }

    pub(crate) fn objects(&self, kind: Kind) -> impl Iterator<Item = &Object> {
        self.objects
            .shelves
            .get(&kind)
            .into_iter()
            .flat_map(|shelf| shelf.objects.values())
    }

    pub(crate) fn objects_in(
        &self,
        kind: Kind,
        namespace: Symbol,
    ) -> impl Iterator<Item = &Object> {
        let first = Key {
            namespace,
            name: Symbol::default(),
        };
        let from_first = self
            .objects
            .shelves
            .get(&kind)
            .into_iter()
            .flat_map(move |shelf| shelf.objects.range(first..));
        from_first
            .take_while(move |(key, _)| key.namespace == namespace)
            .map(|(_, object)| object)
    }

    /// The kinds of which there are, or have been, objects.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.objects.shelves.keys().copied()
    }

    pub(crate) fn all_objects(&self) -> impl Iterator<Item = &Object> {
        self.objects
            .shelves
            .values()
            .flat_map(|shelf| shelf.objects.values())
    }

    /// The object that this reference names. Owners are matched by namespace, kind and name, not by uid.
    pub(crate) fn owner(&self, namespace: Symbol, owner: &Owner) -> Option<&Object> {
        let (_, shelf) = self.objects.shelves.iter().find(|(kind, _)| {
            owner.kind == kind.name && (owner.api_version.is_empty() || owner.group() == kind.group)
        })?;
        shelf.objects.get(&Key {
            namespace,
            name: owner.name,
        })
    }

    /// The workload that people manage this pod through: its Deployment, say, and not its ReplicaSet.
    pub(crate) fn workload_of(&self, pod: &Pod) -> Option<&Object> {
        let owner = self.owner(pod.meta.namespace, pod.meta.controller()?)?;
        Some(
            owner
                .controller()
                .and_then(|above| self.owner(pod.meta.namespace, &above))
                .unwrap_or(owner),
        )
    }

    /// A copy of the pod, node or other object.
    pub(crate) fn item(&self, kind: Kind, key: Key) -> Option<Item> {
        if kind == Kind::POD {
            self.pod_named(key)
                .map(|id| Item::Pod(self.pod(id).clone()))
        } else if kind == Kind::NODE {
            self.node_named(&key.name)
                .map(|id| Item::Node(self.node(id).clone()))
        } else {
            self.object(kind, key).cloned().map(Item::Object)
        }
    }

    /// Like `item`, with an error that helps with a mistyped name or a forgotten namespace.
    pub(crate) fn find(&self, kind: Kind, key: Key) -> Result<Item, NotFound> {
        self.item(kind, key).ok_or_else(|| {
            let known: Vec<Key> = self
                .directory(kind)
                .into_iter()
                .map(|(key, _)| key)
                .collect();
            let neighbours = known
                .iter()
                .filter(|other| other.namespace == key.namespace)
                .map(|other| other.name.as_str());
            let help = if kind == Kind::POD && self.has_finished(key) {
                Some("It has finished, so the scheduler no longer sees it.".into())
            } else if let Some(other) = known.iter().find(|other| other.name == key.name) {
                Some(format!(
                    "There is one in the namespace {0}. Did you mean -n {0}?",
                    other.namespace
                ))
            } else {
                nearest(&key.name, neighbours).map(|name| format!("Did you mean {name:?}?"))
            };
            NotFound {
                kind: kind.into(),
                key,
                help,
            }
        })
    }

    /// A mistyped namespace would otherwise look like one in which all is well.
    pub(crate) fn require_namespace(&self, name: &str) -> Result<(), NotFound> {
        if name == "default" {
            Ok(())
        } else {
            self.find(Namespace::KIND, Key::new("", name)).map(drop)
        }
    }

    /// The key and labels of everything of this kind, pods and nodes too.
    pub(crate) fn directory(&self, kind: Kind) -> Vec<(Key, Labels)> {
        if kind == Kind::POD {
            self.pods()
                .map(|id| self.pod(id))
                .map(|pod| (pod.key(), pod.labels().clone()))
                .collect()
        } else if kind == Kind::NODE {
            self.all_nodes()
                .iter()
                .map(|id| self.node(id))
                .map(|node| (node.meta.key(), node.labels().clone()))
                .collect()
        } else {
            self.objects(kind)
                .map(|object| {
                    (
                        object.key(),
                        Labels::from_map(object.meta().labels.as_ref()),
                    )
                })
                .collect()
        }
    }

    /// Adds the object, or replaces the one of its name, which is returned.
    pub(crate) fn put_object(&mut self, object: Object) -> Option<Object> {
        let (kind, key) = (object.kind(), object.key());
        if kind == PodDisruptionBudget::KIND && !select_alike(self.object(kind, key), &object) {
            self.objects.budget_index.take();
        }
        self.note_change(kind);
        let (shelf, control) = (self.objects.shelves.get_mut(&kind)?, control_of(&object));
        let old = shelf.objects.insert(key, object);
        if old.as_ref().and_then(control_of) != control {
            shelf.forget_control(old.as_ref());
            shelf.controlled.extend(control);
        }
        old
    }

    pub(crate) fn remove_object(&mut self, kind: Kind, key: Key) -> Option<Object> {
        if kind == PodDisruptionBudget::KIND {
            self.objects.budget_index.take();
        }
        self.note_change(kind);
        let shelf = self.objects.shelves.get_mut(&kind)?;
        let old = shelf.objects.remove(&key);
        shelf.forget_control(old.as_ref());
        old
    }

    /// The objects of this kind that `parent` controls, by name.
    pub(crate) fn children<'a>(
        &'a self,
        kind: Kind,
        parent: &'a Object,
    ) -> impl Iterator<Item = &'a Object> {
        let key = parent.key();
        let namesakes = self
            .objects
            .shelves
            .get(&kind)
            .into_iter()
            .flat_map(move |shelf| {
                let links = shelf
                    .controlled
                    .range((key, Symbol::default())..)
                    .take_while(move |(owner, _)| *owner == key);
                links.filter_map(move |&(_, name)| shelf.objects.get(&Key { name, ..key }))
            });
        namesakes.filter(|child| {
            child
                .controller()
                .is_some_and(|owner| owner.kind == parent.kind().name)
        })
    }

    pub(super) fn note_change(&mut self, kind: Kind) {
        self.objects.shelves.entry(kind).or_default().changes += 1;
        self.version += 1;
    }

    pub(crate) fn namespace_labels(&self, name: Symbol) -> Labels {
        let known = self.derived(&[Namespace::KIND], || {
            let labelled = |o: &Object| {
                Labels::from_map(o.meta().labels.as_ref()).with(NAMESPACE_NAME, &o.key().name)
            };
            NamespaceLabels(
                self.objects(Namespace::KIND)
                    .map(|object| (object.key().name, labelled(object)))
                    .collect(),
            )
        });
        known
            .0
            .get(&name)
            .cloned()
            .unwrap_or_else(|| Labels::default().with(NAMESPACE_NAME, &name))
    }
}
