//! The pod that the checks read, and the words in which they report.

use std::fmt;

use itertools::Itertools;

use crate::model::{Container, Labels, PodSpec, Symbol, security::SecurityContext};

pub struct Subject<'a> {
    pub spec: &'a PodSpec,
    pub annotations: &'a Labels,
    /// The policy's version, as in `v1.MINOR`.
    pub minor: u32,
}

/// A failed check.
pub struct Violation {
    pub reason: &'static str,
    pub detail: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.reason, self.detail)
    }
}

/// Who sets a forbidden value, and to what.
#[derive(Default)]
pub struct Offenders {
    includes_pod: bool,
    pub containers: Vec<Symbol>,
    /// Sorted, and each once.
    pub values: Vec<Symbol>,
}

impl Offenders {
    pub fn is_empty(&self) -> bool {
        !self.includes_pod && self.containers.is_empty()
    }

    /// `None` if there are none. `complaint` follows their names.
    pub fn violation(&self, reason: &'static str, complaint: &str) -> Option<Violation> {
        (!self.is_empty()).then(|| Violation {
            reason,
            detail: format!("{} {complaint}", self.names().join(" and ")),
        })
    }

    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        if self.includes_pod {
            names.push("pod".into());
        }
        if !self.containers.is_empty() {
            names.push(listed("container", &self.containers));
        }
        names
    }

    pub fn quoted_values(&self) -> String {
        quoted(&self.values)
    }

    fn sort_values(&mut self) {
        self.values.sort();
        self.values.dedup();
    }
}

impl Subject<'_> {
    /// The containers in which `forbidden` finds a value.
    pub fn containers_using<I: IntoIterator<Item = Symbol>>(
        &self,
        forbidden: impl Fn(&Container) -> I,
    ) -> Offenders {
        let mut offenders = Offenders::default();
        for container in self.spec.all_containers() {
            let values = forbidden(container).into_iter().collect_vec();
            if !values.is_empty() {
                offenders.containers.push(container.name);
                offenders.values.extend(values);
            }
        }
        offenders.sort_values();
        offenders
    }

    /// The containers whose security context, or an empty one in its place, fails.
    pub fn containers_where(&self, fails: impl Fn(&SecurityContext) -> bool) -> Offenders {
        let empty = SecurityContext::default();
        let failing = self
            .spec
            .all_containers()
            .filter(|it| fails(it.security_context.as_deref().unwrap_or(&empty)));
        Offenders {
            containers: failing.map(|container| container.name).collect(),
            ..Offenders::default()
        }
    }

    /// The same, and the pod if its own security context fails.
    pub fn pod_or_containers_where(&self, fails: impl Fn(&SecurityContext) -> bool) -> Offenders {
        Offenders {
            includes_pod: self.spec.security_context.as_deref().is_some_and(&fails),
            ..self.containers_where(fails)
        }
    }

    /// The pod and the containers in whose security context `forbidden` finds a value.
    pub fn setting(&self, forbidden: impl Fn(&SecurityContext) -> Option<Symbol>) -> Offenders {
        let mut offenders = self.pod_or_containers_where(|it| forbidden(it).is_some());
        offenders.values = self.contexts().filter_map(forbidden).collect();
        offenders.sort_values();
        offenders
    }

    pub fn contexts(&self) -> impl Iterator<Item = &SecurityContext> {
        let of_containers = self.spec.all_containers().map(|it| &it.security_context);
        let contexts = of_containers.chain([&self.spec.security_context]);
        contexts.filter_map(Option::as_deref)
    }

    /// From 1.35, root in a user namespace is no longer held against a pod.
    pub fn is_in_user_namespace(&self) -> bool {
        self.minor >= 35 && self.spec.host_users == Some(false)
    }
}

pub fn quoted(names: &[Symbol]) -> String {
    names.iter().map(|name| format!("\"{name}\"")).join(", ")
}

pub fn plural(noun: &str, count: usize) -> String {
    if count == 1 {
        noun.into()
    } else {
        format!("{noun}s")
    }
}

/// Such as `containers "a", "b"`.
pub fn listed(noun: &str, names: &[Symbol]) -> String {
    format!("{} {}", plural(noun, names.len()), quoted(names))
}

/// The verb after so many names.
pub fn uses(count: usize) -> &'static str {
    if count == 1 { "uses" } else { "use" }
}
