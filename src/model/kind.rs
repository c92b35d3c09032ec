//! Kinds of API object, and how each is parsed.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Invalid, Item, Node, Object, Pod, Symbol, Workload,
    template_digest::{DIGEST, digest},
};

/// The content of an API object other than a pod or a node.
pub trait Content:
    Serialize + DeserializeOwned + Clone + fmt::Debug + Send + Sync + 'static
{
    /// The object's `metadata`.
    fn metadata(&self) -> &ObjectMeta;

    /// The object's `metadata`, to change.
    fn metadata_mut(&mut self) -> &mut ObjectMeta;

    /// Runs once after parsing, to drop what is never read and refuse what is invalid.
    fn prepare(&mut self) -> Result<(), Invalid> {
        Ok(())
    }
}

/// A type that stands for exactly one kind, so that the cluster can look it up by type.
pub trait Resource: Content {
    /// Its kind.
    const KIND: Kind;
}

/// A kind of API object. Two kinds are the same if their group and name are.
#[derive(Clone, Copy)]
pub struct Kind {
    pub(crate) group: &'static str,
    pub(crate) version: &'static str,
    pub(crate) name: &'static str,
    pub(crate) plural: &'static str,
    pub(crate) short_name: Option<&'static str>,
    pub(crate) namespaced: bool,
    /// What goes wrong when objects of this kind cannot be read.
    pub(crate) cost_if_missing: &'static str,
    parse: fn(Kind, &str) -> Result<Item, Invalid>,
}

impl Kind {
    // Pods and nodes have parsers of their own, so the content type that they name is never used.

    /// Pods.
    pub const POD: Self = Self {
        parse: |_, json| Pod::from_manifest(from_json(json)?).map(Item::Pod),
        ..Self::namespaced::<Workload>("", "v1", "Pod", "pods").short("po")
    };
    /// Nodes.
    pub const NODE: Self = Self {
        parse: |_, json| from_json(json).map(Node::trimmed).map(Item::Node),
        ..Self::cluster_wide::<Workload>("", "v1", "Node", "nodes").short("no")
    };

    /// A kind whose objects live in a namespace and are read as `T`. The core group is `""`.
    pub const fn namespaced<T: Content>(
        group: &'static str,
        version: &'static str,
        name: &'static str,
        plural: &'static str,
    ) -> Self {
        let cost_if_missing = "the plugins that read them act as if there were none";
        Self {
            group,
            version,
            name,
            plural,
            short_name: None,
            namespaced: true,
            cost_if_missing,
            parse: parse_object::<T>,
        }
    }

    /// A kind whose objects have no namespace and are read as `T`.
    pub const fn cluster_wide<T: Content>(
        group: &'static str,
        version: &'static str,
        name: &'static str,
        plural: &'static str,
    ) -> Self {
        Self {
            namespaced: false,
            ..Self::namespaced::<T>(group, version, name, plural)
        }
    }

    pub(crate) const fn short(self, short_name: &'static str) -> Self {
        Self {
            short_name: Some(short_name),
            ..self
        }
    }

    /// Makes each object remember the digest of its whole pod template.
    pub(crate) const fn with_template_digest(self) -> Self {
        Self {
            parse: parse_with_digest,
            ..self
        }
    }

    pub(crate) const fn without_them(self, cost_if_missing: &'static str) -> Self {
        Self {
            cost_if_missing,
            ..self
        }
    }

    /// A kind that we do not know, but that has a pod template, such as an Argo Rollout.
    pub(crate) fn foreign_workload(api_version: &str, name: &str) -> Self {
        let lasting = |text: &str| Symbol::from(text).as_str();
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        Self::namespaced::<Workload>(
            lasting(group),
            lasting(version),
            lasting(name),
            lasting(&format!("{}s", name.to_lowercase())),
        )
        .with_template_digest()
    }

    pub(crate) fn api_version(&self) -> String {
        if self.group.is_empty() {
            self.version.into()
        } else {
            format!("{}/{}", self.group, self.version)
        }
    }

    /// Whether kubectl would take `word` for this kind, as in `deploy`, `Deployment` or `deployments.apps`.
    pub(crate) fn answers_to(&self, word: &str) -> bool {
        let (name, group) = word.split_once('.').unwrap_or((word, self.group));
        let group_matches = group == self.group
            || group
                .strip_prefix(self.version)
                .and_then(|g| g.strip_prefix('.'))
                == Some(self.group);
        group_matches
            && [self.name, self.plural]
                .into_iter()
                .chain(self.short_name)
                .any(|known| known.eq_ignore_ascii_case(name))
    }

    /// Parses one object of this kind from JSON. Its `apiVersion` and `kind` fields are not looked at.
    pub(crate) fn parse(self, json: &str) -> Result<Item, Invalid> {
        (self.parse)(self, json)
    }
}

fn parse_object<T: Content>(kind: Kind, json: &str) -> Result<Item, Invalid> {
    let mut content: T = from_json(json)?;
    let metadata = content.metadata_mut();
    (metadata.managed_fields, metadata.resource_version) = (None, None);
    content.prepare()?;
    if let Some(annotations) = &mut content.metadata_mut().annotations {
        annotations.remove(super::labels::LAST_APPLIED);
    }
    Ok(Item::Object(Object::with_kind(kind, content)))
}

fn parse_with_digest(kind: Kind, json: &str) -> Result<Item, Invalid> {
    let mut item = parse_object::<Workload>(kind, json)?;
    // A snapshot's templates are cut down, so the digest that it holds is the one that counts.
    if item.annotation(DIGEST).is_none()
        && let (Item::Object(object), Some(digest)) = (&mut item, digest(json))
    {
        object.edit_meta(|meta| {
            drop(
                meta.annotations
                    .get_or_insert_default()
                    .insert(DIGEST.into(), digest),
            )
        });
    }
    Ok(item)
}

/// Tracking the path is slow, so that is done only once parsing has failed.
pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, Invalid> {
    serde_json::from_str(json).or_else(|_| {
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(
            |error| {
                let message = error.inner().to_string();
                let cause = message
                    .rsplit_once(" at line ")
                    .map_or(&*message, |(cause, _)| cause);
                Invalid::at(error.path().to_string().trim_start_matches('.'), cause)
            },
        )
    })
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.group == other.group
    }
}

impl Eq for Kind {}

impl Ord for Kind {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.name, self.group).cmp(&(other.name, other.group))
    }
}

impl PartialOrd for Kind {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
