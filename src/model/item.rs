//! A pod, a node or any other object, and how one is parsed.

use serde_json::Value;

use super::{
    Invalid, Key, Kind, Labels, Node, Object, Pod, PodSpec, Workload, from_json,
    kind::Parser,
    template_digest::{DIGEST, digest},
};

const HELM_HOOK: &str = "helm.sh/hook";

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
            Self::Object(object) => object.kind(),
        }
    }

    pub fn key(&self) -> Key {
        match self {
            Self::Pod(pod) => pod.key(),
            Self::Node(node) => Key {
                name: node.meta.name,
                ..Key::default()
            },
            Self::Object(object) => object.key(),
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

    pub fn is_helm_hook(&self) -> bool {
        self.annotation(HELM_HOOK).is_some()
    }

    /// Whether only `helm test` creates it.
    pub fn is_helm_test(&self) -> bool {
        let hooks = self.annotation(HELM_HOOK);
        hooks.is_some_and(|hooks| hooks.split(',').all(|hook| hook.trim().starts_with("test")))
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
            Self::Pod(Pod { meta, .. }) | Self::Node(Node { meta, .. }) => meta.is_typed(),
            Self::Object(object) => object.meta().uid.as_deref().is_none_or(str::is_empty),
        }
    }

    pub fn set_key(&mut self, key: Key) {
        match self {
            Self::Pod(Pod { meta, .. }) | Self::Node(Node { meta, .. }) => {
                meta.namespace = key.namespace;
                meta.name = key.name;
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
            Self::Object(object) => object.content_json(),
        };
        if let Some(fields) = json.as_object_mut() {
            fields.insert("apiVersion".into(), self.kind().api_version().into());
            fields.insert("kind".into(), self.kind().name.into());
        }
        json
    }
}

impl Kind {
    /// Parses one object of this kind from JSON. Its `apiVersion` and `kind` fields are not looked
    /// at.
    pub(crate) fn parse(self, json: &str) -> Result<Item, Invalid> {
        let item = match self.parser {
            Parser::Pod => Item::Pod(Pod::from_manifest(from_json(json)?)?),
            Parser::Node => Item::Node(from_json::<Node>(json)?.trimmed()),
            Parser::Object(parse) => Item::Object(Object::from_content(self, parse(json)?)),
            Parser::WorkloadWithDigest => Item::Object(parse_with_digest(self, json)?),
        };
        Ok(item)
    }
}

fn parse_with_digest(kind: Kind, json: &str) -> Result<Object, Invalid> {
    let mut workload = from_json::<Workload>(json)?;
    workload.prepare()?;
    workload.digest_as_read = digest(json);
    if let Some(digest) = &workload.digest_as_read {
        // A snapshot's templates are cut down, so only the digest that it holds tells of the whole.
        let annotations = workload.metadata.annotations.get_or_insert_default();
        annotations
            .entry(DIGEST.into())
            .or_insert_with(|| digest.clone());
    }
    Ok(Object::with_kind(kind, workload))
}
