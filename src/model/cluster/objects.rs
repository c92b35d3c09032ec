//! The cluster's objects other than pods and nodes.

use std::{
    any::{Any, TypeId},
    cell::{OnceCell, RefCell},
    collections::BTreeMap,
    fmt,
    sync::Arc,
};

use imbl::{OrdMap, OrdSet};
use k8s_openapi::api::{core::v1::Namespace, policy::v1::PodDisruptionBudget};
use rustc_hash::FxHashMap;

use super::{
    Cluster,
    budget_index::{BudgetIndex, have_same_spec},
};
use crate::model::{Item, Key, Kind, Labels, Object, Owner, Pod, Resource, Symbol, nearest};

/// The label that the API server gives every namespace.
const NAMESPACE_NAME: &str = "kubernetes.io/metadata.name";

/// The objects of one kind.
#[derive(Clone, Debug, Default)]
struct Store {
    objects: OrdMap<Key, Object>,
    controlled: OrdSet<ControllerLink>,
    /// Goes up with every change to an object of this kind.
    changes: u64,
}

/// Links sort by controller, so that the children of one lie together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct ControllerLink {
    controller: Key,
    child: Symbol,
}

impl ControllerLink {
    fn of(object: &Object) -> Option<Self> {
        let controller = Key {
            name: object.controller()?.name,
            ..object.key()
        };
        Some(Self {
            controller,
            child: object.key().name,
        })
    }
}

impl Store {
    /// The objects whose controller has this key, whatever its kind.
    fn controlled_by(&self, controller: Key) -> impl Iterator<Item = &Object> {
        let first = ControllerLink {
            controller,
            child: Symbol::default(),
        };
        self.controlled
            .range(first..)
            .take_while(move |link| link.controller == controller)
            .filter_map(move |link| {
                self.objects.get(&Key {
                    name: link.child,
                    ..controller
                })
            })
    }
}

/// A result that `Cluster::derived` keeps.
#[derive(Clone, Debug)]
struct Derived {
    /// How many changes the kinds that it comes from had seen when it was built.
    changes: u64,
    value: Arc<dyn Any + Send + Sync>,
}

#[derive(Clone, Debug, Default)]
pub struct Objects {
    stores: BTreeMap<Kind, Store>,
    derived: RefCell<FxHashMap<TypeId, Derived>>,
    pub(super) budget_index: OnceCell<Arc<BudgetIndex>>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub struct NotFound {
    kind: Box<Kind>,
    key: Key,
    #[help]
    help: Option<String>,
}

impl fmt::Display for NotFound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = self.kind.name.to_lowercase();
        write!(f, "there is no {kind} {:?}", self.key.name())?;
        if !self.key.namespace.is_empty() {
            write!(f, " in the namespace {:?}", self.key.namespace())?;
        }
        Ok(())
    }
}

struct NamespaceLabels(FxHashMap<Symbol, Labels>);

impl Cluster {
    /// The object of type `T` with this namespace and name. The namespace is `""` for a
    /// cluster-wide kind.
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
            .filter_map(|kind| self.objects.stores.get(kind))
            .map(|store| store.changes)
            .sum();
        let type_id = TypeId::of::<T>();
        let known = self.objects.derived.borrow().get(&type_id).cloned();
        if let Some(known) = known
            && known.changes == changes
            && let Ok(value) = known.value.downcast()
        {
            return value;
        }
        // `build` may call this method too, so the map is not borrowed while it runs.
        let value = Arc::new(build());
        let derived = Derived {
            changes,
            value: value.clone(),
        };
        self.objects.derived.borrow_mut().insert(type_id, derived);
        value
    }

    pub(crate) fn object(&self, kind: Kind, key: Key) -> Option<&Object> {
        self.objects.stores.get(&kind)?.objects.get(&key)
    }

    pub(crate) fn objects(&self, kind: Kind) -> impl Iterator<Item = &Object> {
        self.objects
            .stores
            .get(&kind)
            .into_iter()
            .flat_map(|store| store.objects.values())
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
            .stores
            .get(&kind)
            .into_iter()
            .flat_map(move |store| store.objects.range(first..));
        from_first
            .take_while(move |(key, _)| key.namespace == namespace)
            .map(|(_, object)| object)
    }

    /// The kinds of which there are, or have been, objects.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.objects.stores.keys().copied()
    }

    pub(crate) fn all_objects(&self) -> impl Iterator<Item = &Object> {
        self.objects
            .stores
            .values()
            .flat_map(|store| store.objects.values())
    }

    /// The object that this reference names. Owners are matched by namespace, kind and name, not by
    /// uid.
    pub(crate) fn owner(&self, namespace: Symbol, owner: &Owner) -> Option<&Object> {
        let (_, store) = self.objects.stores.iter().find(|(kind, _)| {
            owner.kind == kind.name && (owner.api_version.is_empty() || owner.group() == kind.group)
        })?;
        store.objects.get(&Key {
            namespace,
            name: owner.name,
        })
    }

    /// The workload that people manage this pod through: its Deployment, say, and not its
    /// ReplicaSet.
    pub(crate) fn workload_of(&self, pod: &Pod) -> Option<&Object> {
        let owner = self.owner(pod.meta.namespace, pod.meta.controller()?)?;
        if let Some(above) = owner.controller()
            && let Some(workload) = self.owner(pod.meta.namespace, &above)
        {
            return Some(workload);
        }
        Some(owner)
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
        self.item(kind, key).ok_or_else(|| NotFound {
            kind: kind.into(),
            key,
            help: self.help_for_missing(kind, key),
        })
    }

    fn help_for_missing(&self, kind: Kind, key: Key) -> Option<String> {
        if kind == Kind::POD && self.has_finished(key) {
            return Some("It has finished, so the scheduler no longer sees it.".into());
        }
        let directory = self.directory(kind);
        let known = || directory.iter().map(|(key, _)| key);
        if let Some(namesake) = known().find(|other| other.name == key.name) {
            let namespace = namesake.namespace;
            return Some(format!(
                "There is one in the namespace {namespace}. Did you mean -n {namespace}?"
            ));
        }
        let same_namespace = known().filter(|other| other.namespace == key.namespace);
        let name = nearest(&key.name, same_namespace.map(Key::name))?;
        Some(format!("Did you mean {name:?}?"))
    }

    /// A mistyped namespace would otherwise look like one in which all is well.
    pub(crate) fn require_namespace(&self, name: &str) -> Result<(), NotFound> {
        if name != "default" {
            self.find(Namespace::KIND, Key::new("", name))?;
        }
        Ok(())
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
                .map(|object| (object.key(), labels_of(object)))
                .collect()
        }
    }

    /// Adds the object, or replaces the one of its name, which is returned.
    pub(crate) fn put_object(&mut self, object: Object) -> Option<Object> {
        let kind = object.kind();
        let key = object.key();
        if kind == PodDisruptionBudget::KIND && !have_same_spec(self.object(kind, key), &object) {
            self.objects.budget_index.take();
        }
        self.note_change(kind);
        let store = self.objects.stores.get_mut(&kind)?;
        let new_link = ControllerLink::of(&object);
        let old = store.objects.insert(key, object);
        let old_link = old.as_ref().and_then(ControllerLink::of);
        if old_link != new_link {
            if let Some(link) = old_link {
                store.controlled.remove(&link);
            }
            if let Some(link) = new_link {
                store.controlled.insert(link);
            }
        }
        old
    }

    pub(crate) fn remove_object(&mut self, kind: Kind, key: Key) -> Option<Object> {
        if kind == PodDisruptionBudget::KIND {
            self.objects.budget_index.take();
        }
        self.note_change(kind);
        let store = self.objects.stores.get_mut(&kind)?;
        let old = store.objects.remove(&key);
        if let Some(link) = old.as_ref().and_then(ControllerLink::of) {
            store.controlled.remove(&link);
        }
        old
    }

    /// The objects of this kind that `parent` controls, by name.
    pub(crate) fn children<'a>(
        &'a self,
        kind: Kind,
        parent: &'a Object,
    ) -> impl Iterator<Item = &'a Object> {
        let store = self.objects.stores.get(&kind);
        let candidates = store
            .into_iter()
            .flat_map(|store| store.controlled_by(parent.key()));
        candidates.filter(|child| {
            child
                .controller()
                .is_some_and(|owner| owner.kind == parent.kind().name)
        })
    }

    pub(super) fn note_change(&mut self, kind: Kind) {
        self.objects.stores.entry(kind).or_default().changes += 1;
        self.version += 1;
    }

    /// The namespace's labels. One that was not loaded has only the label with its name.
    pub(crate) fn namespace_labels(&self, name: Symbol) -> Labels {
        let known = self.derived(&[Namespace::KIND], || {
            let mut by_name = FxHashMap::default();
            for namespace in self.objects(Namespace::KIND) {
                let name = namespace.key().name;
                by_name.insert(name, labels_of(namespace).with(NAMESPACE_NAME, &name));
            }
            NamespaceLabels(by_name)
        });
        match known.0.get(&name) {
            Some(labels) => labels.clone(),
            None => Labels::default().with(NAMESPACE_NAME, &name),
        }
    }
}

fn labels_of(object: &Object) -> Labels {
    Labels::from_map(object.meta().labels.as_ref())
}
