//! API objects of any kind but Pod and Node.

use std::{any::Any, sync::Arc};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::Value;

use super::{Content, Key, Kind, Owner, Resource, Symbol, content::AnyContent};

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
        Self {
            kind,
            key: Key::new(namespace, name),
            controller: controller_of(meta),
            content,
        }
    }

    pub(super) fn content_json(&self) -> Value {
        self.content.to_json()
    }

    pub(crate) fn meta(&self) -> &ObjectMeta {
        self.content.meta()
    }

    pub(crate) fn edit_meta(&mut self, edit: impl FnOnce(&mut ObjectMeta)) {
        let mut meta = self.meta().clone();
        edit(&mut meta);
        *self = Self::from_content(self.kind, self.content.with_meta(meta));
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
