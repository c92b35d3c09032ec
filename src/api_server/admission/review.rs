//! A pod on its way through the admission plugins.

use std::fmt;

use crate::{
    api_server::refusal::AdmissionRefusal,
    model::{Cluster, Kind, Pod, PodSpec, Symbol, nearest},
};

pub struct Review<'a> {
    pub cluster: &'a Cluster,
    pub namespace: Symbol,
    pub spec: PodSpec,
    pub refusals: Vec<AdmissionRefusal>,
    pub assumptions: Vec<Assumption>,
}

/// What stands in for an object that admission would read, and that the input lacks.
#[derive(Clone, Debug)]
pub struct Assumption {
    kind: &'static str,
    name: Symbol,
    consequence: &'static str,
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            kind,
            name,
            consequence,
        } = self;
        let name = name.as_str();
        write!(
            f,
            "For these pods the input has no {kind} {name:?}, so {consequence}"
        )
    }
}

impl<'a> Review<'a> {
    pub fn new(pod: &Pod, cluster: &'a Cluster) -> Self {
        Self {
            cluster,
            namespace: pod.meta.namespace,
            spec: pod.spec().clone(),
            refusals: Vec::new(),
            assumptions: Vec::new(),
        }
    }

    /// The pod names an object that does not exist. That is refused, unless the input has no object
    /// of the kind at all, and so proves nothing.
    pub fn report_missing(&mut self, kind: Kind, name: Symbol, consequence: &'static str) {
        let mut known = self.cluster.objects(kind).peekable();
        if known.peek().is_none() {
            self.assumptions.push(Assumption {
                kind: kind.name,
                name,
                consequence,
            });
            return;
        }
        let names = known.map(|object| object.key().name.as_str());
        self.refusals.push(AdmissionRefusal::Missing {
            kind: kind.name,
            name,
            meant: nearest(&name, names).map(Symbol::from),
        });
    }
}
