//! API objects of any kind.

use std::{any::Any, fmt, sync::Arc};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::Value;

use super::{Content, Key, Kind, Labels, Node, Owner, Pod, PodSpec, Resource, Symbol, Workload};

/// `Content` with its type erased.
trait AnyContent: Any + fmt::Debug + Send + Sync {
    fn meta(&self) -> &ObjectMeta;
    fn with_meta(&self, meta: ObjectMeta) -> Arc<dyn AnyContent>;
    fn to_json(&self) -> Value;
}

impl<T: Content> AnyContent for T {
    fn meta(&self) -> &ObjectMeta {
        self.metadata()
    }

    fn with_meta(&self, meta: ObjectMeta) -> Arc<dyn AnyContent> {
        let mut copy = self.clone();
        *copy.metadata_mut() = meta;
        Arc::new(copy)
    }

    fn to_json(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}

/// An API object other than a pod or a node. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Object {
    kind: Kind,
    key: Key,
    controller: Option<Owner>,
    content: Arc<dyn AnyContent>,
}

impl Object {
    /// Wraps an object of a known type.
    pub fn new<T: Resource>(content: T) -> Self {
        Self::with_kind(T::KIND, content)
    }

    /// The content, if it is a `T`.
    pub fn get<T: Content>(&self) -> Option<&T> {
        (&*self.content as &dyn Any).downcast_ref()
    }

    /// Its kind.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its namespace and name.
    pub fn key(&self) -> Key {
        self.key
    }

    pub(crate) fn with_kind<T: Content>(kind: Kind, content: T) -> Self {
        Self::assemble(kind, Arc::new(content))
    }

    fn assemble(kind: Kind, content: Arc<dyn AnyContent>) -> Self {
        let meta = content.meta();
        let owner = meta
            .owner_references
            .iter()
            .flatten()
            .find(|owner| owner.controller == Some(true));
        let intern = |text: &String| Symbol::from(text);
        let controller = owner.map(|owner| Owner {
            api_version: intern(&owner.api_version),
            kind: intern(&owner.kind),
            name: intern(&owner.name),
            controller: true,
        });
        let namespace = meta.namespace.as_deref().filter(|_| kind.namespaced);
        Self {
            kind,
            key: Key::new(
                namespace.unwrap_or_default(),
                meta.name.as_deref().unwrap_or_default(),
            ),
            controller,
            content,
        }
    }

    pub(crate) fn meta(&self) -> &ObjectMeta {
        self.content.meta()
    }

    pub(crate) fn edit_meta(&mut self, edit: impl FnOnce(&mut ObjectMeta)) {
        let mut meta = self.meta().clone();
        edit(&mut meta);
        *self = Self::assemble(self.kind, self.content.with_meta(meta));
    }

    pub(crate) fn controller(&self) -> Option<Owner> {
        self.controller
    }

    /// The reference that this object's dependents carry.
    pub(crate) fn as_owner(&self) -> Owner {
        Owner {
            api_version: self.kind.api_version().as_str().into(),
            kind: self.kind.name.into(),
            name: self.key.name,
            controller: true,
        }
    }
}

/// Anything that a file or an API server can hold.
#[derive(Clone, Debug)]
pub enum Item {
    Pod(Pod),
    Node(Node),
    Object(Object),
}

impl Item {
    /// A pod's spec, or that of a workload's template.
    pub fn pod_spec(&self) -> Option<&PodSpec> {
        match self {
            Self::Pod(pod) => Some(pod.spec()),
            Self::Node(_) => None,
            Self::Object(object) => Some(&object.get::<Workload>()?.template()?.spec),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Pod(_) => Kind::POD,
            Self::Node(_) => Kind::NODE,
            Self::Object(object) => object.kind,
        }
    }

    pub fn key(&self) -> Key {
        match self {
            Self::Pod(pod) => pod.key(),
            Self::Node(node) => Key {
                name: node.meta.name,
                ..Key::default()
            },
            Self::Object(object) => object.key,
        }
    }

    pub fn labels(&self) -> Labels {
        match self {
            Self::Pod(pod) => pod.labels().clone(),
            Self::Node(node) => node.labels().clone(),
            Self::Object(object) => Labels::from_map(object.meta().labels.as_ref()),
        }
    }

    pub fn annotation(&self, key: &str) -> Option<&str> {
        match self {
            Self::Pod(pod) => pod.annotations().get(key),
            Self::Node(node) => node.annotations().get(key),
            Self::Object(object) => object
                .meta()
                .annotations
                .as_ref()?
                .get(key)
                .map(String::as_str),
        }
    }

    pub fn generate_name(&self) -> Option<&str> {
        match self {
            Self::Pod(Pod { meta, .. }) | Self::Node(Node { meta, .. }) => {
                meta.generate_name.as_deref()
            }
            Self::Object(object) => object.meta().generate_name.as_deref(),
        }
    }

    /// Whether it is as a person typed it, and has not been through an API server.
    pub fn is_typed(&self) -> bool {
        match self {
            Self::Pod(Pod { meta, .. }) | Self::Node(Node { meta, .. }) => {
                meta.uid.as_deref().is_none_or(str::is_empty)
            }
            Self::Object(object) => object.meta().uid.as_deref().is_none_or(str::is_empty),
        }
    }

    pub fn set_key(&mut self, key: Key) {
        match self {
            Self::Pod(Pod { meta, .. }) | Self::Node(Node { meta, .. }) => {
                (meta.namespace, meta.name) = (key.namespace, key.name)
            }
            Self::Object(object) => object.edit_meta(|meta| {
                meta.namespace = (!key.namespace.is_empty()).then(|| key.namespace.to_string());
                meta.name = Some(key.name.to_string());
            }),
        }
    }

    pub fn set_labels(&mut self, labels: Labels) {
        match self {
            Self::Pod(Pod { meta, .. }) | Self::Node(Node { meta, .. }) => meta.labels = labels,
            Self::Object(object) => object.edit_meta(|meta| meta.labels = Some(labels.to_map())),
        }
    }

    /// The object as JSON, with `apiVersion` and `kind`. `Kind::parse` reads it back unchanged.
    pub fn to_json(&self) -> Value {
        let mut json = match self {
            Self::Pod(pod) => pod.to_json(),
            Self::Node(node) => node.to_json(),
            Self::Object(object) => object.content.to_json(),
        };
        if let Some(fields) = json.as_object_mut() {
            fields.insert("apiVersion".into(), self.kind().api_version().into());
            fields.insert("kind".into(), self.kind().name.into());
        }
        json
    }
}
