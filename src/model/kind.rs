//! Kinds of API object.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
};

use super::{
    Content, Symbol, Workload,
    content::{ParseContent, parse_content},
};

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
    pub(super) parser: Parser,
}

/// How `Kind::parse` reads an object of a kind.
#[derive(Clone, Copy)]
pub(super) enum Parser {
    Pod,
    Node,
    Object(ParseContent),
}

impl Kind {
    /// Pods.
    pub const POD: Self = Self::new("", "v1", "Pod", "pods", Parser::Pod).short("po");
    /// Nodes.
    pub const NODE: Self = Self {
        namespaced: false,
        ..Self::new("", "v1", "Node", "nodes", Parser::Node).short("no")
    };

    const fn new(
        group: &'static str,
        version: &'static str,
        name: &'static str,
        plural: &'static str,
        parser: Parser,
    ) -> Self {
        Self {
            group,
            version,
            name,
            plural,
            short_name: None,
            namespaced: true,
            cost_if_missing: "the plugins that read them act as if there were none",
            parser,
        }
    }

    /// A kind whose objects live in a namespace and are read as `T`. The core group is `""`.
    pub const fn namespaced<T: Content>(
        group: &'static str,
        version: &'static str,
        name: &'static str,
        plural: &'static str,
    ) -> Self {
        let parser = Parser::Object(parse_content::<T>);
        Self::new(group, version, name, plural, parser)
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

    /// Says what goes wrong when objects of this kind cannot be read.
    pub(crate) const fn without_them(self, cost_if_missing: &'static str) -> Self {
        Self {
            cost_if_missing,
            ..self
        }
    }

    /// A kind that we do not know, but that has a pod template, such as an Argo Rollout.
    pub(crate) fn foreign_workload(api_version: &str, name: &str) -> Self {
        let intern = |text: &str| Symbol::from(text).as_str();
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        Self::namespaced::<Workload>(
            intern(group),
            intern(version),
            intern(name),
            intern(&format!("{}s", name.to_lowercase())),
        )
    }

    pub(crate) fn api_version(&self) -> String {
        if self.group.is_empty() {
            self.version.into()
        } else {
            format!("{}/{}", self.group, self.version)
        }
    }

    /// Whether kubectl would take `word` for this kind, as in `deploy`, `Deployment` or
    /// `deployments.apps`.
    pub(crate) fn answers_to(&self, word: &str) -> bool {
        let (name, qualifier) = word.split_once('.').unwrap_or((word, self.group));
        // The qualifier is `GROUP` or `VERSION.GROUP`.
        let after_version = qualifier
            .strip_prefix(self.version)
            .and_then(|rest| rest.strip_prefix('.'));
        if qualifier != self.group && after_version != Some(self.group) {
            return false;
        }
        let is_name = |known: &str| known.eq_ignore_ascii_case(name);
        is_name(self.name) || is_name(self.plural) || self.short_name.is_some_and(is_name)
    }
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
