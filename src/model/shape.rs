//! A pod spec, compiled once and shared by every pod that has it.

use std::{
    cell::RefCell,
    fmt,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Amounts, Invalid, InvalidRule, NodePreferences, NodeRule, PodSpec, PodTerm, Requirement,
    Spread, Symbol, Tolerations, Usage, Volume, requests,
};

pub const DEFAULT_SCHEDULER: &str = "default-scheduler";

static SHAPES: LazyLock<Mutex<FxHashMap<Vec<u8>, Arc<Shape>>>> = LazyLock::new(Mutex::default);

thread_local! {
    /// Replicas are listed together, so most lookups end here.
    static LATEST: RefCell<Option<Arc<Shape>>> = const { RefCell::new(None) };
}

/// Shapes are interned for the life of the process, so equal specs are one pointer.
#[derive(Debug)]
pub struct Shape {
    pub spec: PodSpec,
    pub usage: Usage,
    pub incoming_for_scoring: Amounts,
    pub scheduler_name: Symbol,
    pub tolerations: Tolerations,
    pub node_rule: NodeRule,
    pub node_preferences: NodePreferences,
    pub pod_terms: Vec<PodTerm>,
    pub spreads: Vec<Spread>,
    host_ports: Vec<HostPort>,
    /// One per container, with the tag that the scheduler assumes.
    pub images: Vec<Symbol>,
}

impl Shape {
    pub fn intern(mut spec: PodSpec) -> Result<Arc<Self>, Invalid> {
        spec.volumes.retain(Volume::matters);
        if let Some(latest) =
            LATEST.with_borrow(|latest| latest.as_ref().filter(|shape| shape.spec == spec).cloned())
        {
            return Ok(latest);
        }
        let text = serde_json::to_vec(&spec).map_err(|error| Invalid::at("spec", error))?;
        let shapes = || SHAPES.lock().unwrap_or_else(PoisonError::into_inner);
        let known = shapes().get(&text).cloned();
        let shape = match known {
            Some(shape) => shape,
            None => {
                let compiled = Arc::new(Self::compile(spec)?);
                shapes().entry(text).or_insert(compiled).clone()
            }
        };
        LATEST.set(Some(shape.clone()));
        Ok(shape)
    }

    /// A key that is equal exactly when the specs are.
    pub fn id(self: &Arc<Self>) -> usize {
        Arc::as_ptr(self).addr()
    }

    pub fn used_host_ports(&self, sidecars: Sidecars) -> impl Iterator<Item = &HostPort> {
        self.host_ports
            .iter()
            .filter(move |port| sidecars == Sidecars::Included || !port.is_of_sidecar)
    }

    pub fn edited(&self, edit: impl FnOnce(&mut PodSpec)) -> Result<Arc<Self>, Invalid> {
        let mut spec = self.spec.clone();
        edit(&mut spec);
        Self::intern(spec)
    }

    fn compile(spec: PodSpec) -> Result<Self, Invalid> {
        let at = |field: &'static str| move |cause: InvalidRule| Invalid::at(field, cause);
        for container in spec.all_containers() {
            let amounts = container
                .resources
                .requests
                .iter()
                .chain(&container.resources.limits);
            if let Some((name, _)) = amounts
                .into_iter()
                .find(|(_, quantity)| quantity.is_negative())
            {
                return Err(Invalid::at(
                    "spec.containers",
                    format!(
                        "container {:?} has a negative amount of {name}",
                        container.name.as_str()
                    ),
                ));
            }
        }
        for (key, value) in spec.node_selector.iter() {
            Requirement::of_label(key, "In", &[value.into()]).map_err(at("spec.nodeSelector"))?;
        }
        let required = spec.node_affinity().and_then(|a| {
            a.required_during_scheduling_ignored_during_execution
                .as_ref()
        });
        Ok(Self {
            usage: Usage::of(&spec, |container| container.resources.requests.clone()),
            incoming_for_scoring: requests::incoming_for_scoring(&spec),
            scheduler_name: spec
                .scheduler_name
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| DEFAULT_SCHEDULER.into()),
            tolerations: Tolerations::compile(&spec.tolerations).map_err(at("spec.tolerations"))?,
            node_rule: NodeRule::compile(&spec.node_selector, required)
                .map_err(at("spec.affinity.nodeAffinity"))?,
            node_preferences: NodePreferences::compile(spec.node_affinity())
                .map_err(at("spec.affinity.nodeAffinity"))?,
            pod_terms: PodTerm::compile_all(spec.affinity.as_deref())
                .map_err(at("spec.affinity"))?,
            spreads: (spec
                .topology_spread_constraints
                .iter()
                .map(Spread::compile)
                .try_collect())
            .map_err(at("spec.topologySpreadConstraints"))?,
            host_ports: HostPort::all_of(&spec),
            images: spec
                .all_containers()
                .map(|container| with_tag(container.image))
                .collect(),
            spec,
        })
    }
}

fn with_tag(image: Symbol) -> Symbol {
    if image.rfind(':') > image.rfind('/') {
        image
    } else {
        format!("{image}:latest").as_str().into()
    }
}

/// Whether the host ports of sidecar containers count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sidecars {
    Included,
    Excluded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HostPort {
    /// `None` for every address of the node.
    ip: Option<Symbol>,
    protocol: Symbol,
    number: u16,
    is_of_sidecar: bool,
}

impl HostPort {
    fn all_of(spec: &PodSpec) -> Vec<Self> {
        let ports = spec.lasting_containers().flat_map(|container| {
            container
                .ports
                .iter()
                .map(|port| (port, container.is_sidecar()))
        });
        ports
            .filter(|(port, _)| port.host_port > 0)
            .map(|(port, is_of_sidecar)| Self {
                is_of_sidecar,
                ip: port.host_ip.filter(|ip| !ip.is_empty() && *ip != "0.0.0.0"),
                protocol: port
                    .protocol
                    .filter(|protocol| !protocol.is_empty())
                    .unwrap_or_else(|| "TCP".into()),
                number: port.host_port,
            })
            .collect()
    }

    pub fn clashes_with(&self, other: &Self) -> bool {
        self.number == other.number
            && self.protocol == other.protocol
            && self.ip.zip(other.ip).is_none_or(|(a, b)| a == b)
    }
}

impl fmt::Display for HostPort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(ip) = self.ip {
            write!(f, "{ip}:")?;
        }
        write!(f, "{}/{}", self.number, self.protocol)
    }
}
