//! API objects of any kind but Pod and Node.

use std::{
    any::Any,
    sync::{Arc, OnceLock},
};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::Value;

use super::{
    Content, Key, Kind, Owner, Resource, Selector, Shape, Symbol, Workload, content::AnyContent,
    document::Document,
};

/// An API object other than a pod or a node. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Object(Arc<Parts>);

#[derive(Clone, Debug)]
struct Parts {
    kind: Kind,
    key: Key,
    controller: Option<Owner>,
    content: Arc<dyn AnyContent>,
    document: Option<Arc<Document>>,
    template_shape: OnceLock<Option<Arc<Shape>>>,
    selector: OnceLock<Option<Selector>>,
}

impl Object {
    /// Wraps an object of a known type.
    pub fn new<T: Resource>(content: T) -> Self {
        Self::with_kind(T::KIND, content)
    }

    /// The content, if it is a `T`.
    pub fn get<T: Content>(&self) -> Option<&T> {
        let own = (&*self.0.content as &dyn Any).downcast_ref();
        own.or_else(|| self.0.content.inner()?.downcast_ref())
    }

    /// Its kind.
    pub fn kind(&self) -> Kind {
        self.0.kind
    }

    /// Its namespace and name.
    pub fn key(&self) -> Key {
        self.0.key
    }

    pub(crate) fn with_kind<T: Content>(kind: Kind, content: T) -> Self {
        Self::from_content(kind, Arc::new(content))
    }

    pub(super) fn from_content(kind: Kind, content: Arc<dyn AnyContent>) -> Self {
        let meta = content.meta();
        let name = meta.name.as_deref().unwrap_or_default();
        let namespace = if kind.namespaced {
            meta.namespace.as_deref().unwrap_or_default()
        } else {
            ""
        };
        Self(Arc::new(Parts {
            kind,
            key: Key::new(namespace, name),
            controller: controller_of(meta),
            content,
            document: None,
            template_shape: OnceLock::new(),
            selector: OnceLock::new(),
        }))
    }

    /// The shape of a workload's new pods, before admission.
    pub(crate) fn template_shape(&self) -> Option<Arc<Shape>> {
        let intern = || {
            let mut spec = self.get::<Workload>()?.template()?.spec.clone();
            spec.node_name = None;
            Shape::intern(spec).ok()
        };
        self.0.template_shape.get_or_init(intern).clone()
    }

    /// A workload's selector; `None` if it is invalid.
    pub(crate) fn workload_selector(&self) -> Option<&Selector> {
        let compile = || self.get::<Workload>()?.selector().ok();
        self.0.selector.get_or_init(compile).as_ref()
    }

    /// Whether both are copies of one write of an object.
    pub(crate) fn is_same_state(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn content_json(&self) -> Value {
        self.0.content.to_json()
    }

    /// Keeps the whole text that this object's content stands for.
    pub(crate) fn with_document(mut self, json: &str) -> Self {
        let document = Document::new(json, Arc::clone(&self.0.content));
        Arc::make_mut(&mut self.0).document = Some(Arc::new(document));
        self
    }

    pub(crate) fn has_document(&self) -> bool {
        self.0.document.is_some()
    }

    /// An object that was made by editing the live one's content keeps the rest of its text.
    pub(crate) fn inherit_document(&mut self, live: &Self) {
        if !self.has_document() && live.has_document() {
            Arc::make_mut(&mut self.0)
                .document
                .clone_from(&live.0.document);
        }
    }

    /// As JSON, with the fields that are not read, as far as they are known.
    pub(crate) fn whole_json(&self) -> Value {
        let document = self.0.document.as_ref();
        let whole = document.and_then(|document| document.with_edits(&self.0.content));
        let mut json = whole.unwrap_or_else(|| self.content_json());
        if let Some(fields) = json.as_object_mut() {
            fields.insert("apiVersion".into(), self.0.kind.api_version().into());
            fields.insert("kind".into(), self.0.kind.name.into());
        }
        json
    }

    pub(crate) fn annotation(&self, key: &str) -> Option<&str> {
        Some(self.meta().annotations.as_ref()?.get(key)?)
    }

    pub(crate) fn annotate(&mut self, key: &str, value: String) {
        self.edit_meta(|meta| {
            let annotations = meta.annotations.get_or_insert_default();
            annotations.insert(key.into(), value);
        });
    }

    pub(crate) fn meta(&self) -> &ObjectMeta {
        self.0.content.meta()
    }

    pub(crate) fn edit_meta(&mut self, edit: impl FnOnce(&mut ObjectMeta)) {
        let mut meta = self.meta().clone();
        edit(&mut meta);
        let mut edited = Self::from_content(self.0.kind, self.0.content.with_meta(meta));
        edited.inherit_document(self);
        *self = edited;
    }

    pub(crate) fn controller(&self) -> Option<Owner> {
        self.0.controller
    }

    /// The reference that this object's dependents carry.
    pub(crate) fn as_owner(&self) -> Owner {
        Owner {
            api_version: self.0.kind.api_version().as_str().into(),
            kind: self.0.kind.name.into(),
            name: self.0.key.name,
            controller: true,
        }
    }
}

fn controller_of(meta: &ObjectMeta) -> Option<Owner> {
    let owners = meta.owner_references.as_ref()?;
    let owner = owners.iter().find(|owner| owner.controller == Some(true))?;
    Some(Owner {
        api_version: Symbol::from(&owner.api_version),
        kind: Symbol::from(&owner.kind),
        name: Symbol::from(&owner.name),
        controller: true,
    })
}
