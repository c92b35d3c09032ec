//! A pod spec, compiled once and shared by every pod that has it.

use std::{
    cell::RefCell,
    fmt,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use rustc_hash::FxHashMap;

use super::{
    Amounts, Container, Invalid, InvalidRule, NodePreferences, NodeRule, PodSpec, PodTerm,
    Requirement, Spread, Symbol, Tolerations, Usage, Volume, requests,
};

pub const DEFAULT_SCHEDULER: &str = "default-scheduler";

/// Every shape, by the JSON of its spec.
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
    /// Likewise, one per image volume.
    pub volume_images: Vec<Symbol>,
}

impl Shape {
    pub fn intern(mut spec: PodSpec) -> Result<Arc<Self>, Invalid> {
        spec.volumes.retain(Volume::matters);
        let latest = LATEST
            .with_borrow(|latest| latest.as_ref().filter(|shape| shape.spec == spec).cloned());
        if let Some(shape) = latest {
            return Ok(shape);
        }
        let text = serde_json::to_vec(&spec).map_err(|error| Invalid::at("spec", error))?;
        let shapes = || SHAPES.lock().unwrap_or_else(PoisonError::into_inner);
        let known = shapes().get(&text).cloned();
        let shape = match known {
            Some(shape) => shape,
            None => {
                // The lock is not held meanwhile, so another thread may get there first.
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
            check_not_negative(container)?;
        }
        for (key, value) in spec.node_selector.iter() {
            Requirement::of_label(key, "In", &[value.into()]).map_err(at("spec.nodeSelector"))?;
        }
        let tolerations =
            Tolerations::compile(&spec.tolerations).map_err(at("spec.tolerations"))?;

        let node_affinity = spec.node_affinity();
        let required = node_affinity.and_then(|affinity| {
            affinity
                .required_during_scheduling_ignored_during_execution
                .as_ref()
        });
        let node_rule = NodeRule::compile(&spec.node_selector, required)
            .map_err(at("spec.affinity.nodeAffinity"))?;
        let node_preferences =
            NodePreferences::compile(node_affinity).map_err(at("spec.affinity.nodeAffinity"))?;

        let pod_terms =
            PodTerm::compile_all(spec.affinity.as_deref()).map_err(at("spec.affinity"))?;
        let mut spreads = Vec::new();
        for constraint in &spec.topology_spread_constraints {
            spreads
                .push(Spread::compile(constraint).map_err(at("spec.topologySpreadConstraints"))?);
        }

        let scheduler_name = match spec.scheduler_name {
            Some(name) if !name.is_empty() => name,
            _ => DEFAULT_SCHEDULER.into(),
        };
        let images = spec
            .all_containers()
            .map(|container| with_tag(container.image))
            .collect();
        let image_volumes = spec
            .volumes
            .iter()
            .filter_map(|volume| volume.image.as_ref());
        let volume_images = image_volumes
            .map(|image| with_tag(image.reference))
            .collect();
        Ok(Self {
            usage: Usage::of(&spec),
            incoming_for_scoring: requests::incoming_for_scoring(&spec),
            scheduler_name,
            tolerations,
            node_rule,
            node_preferences,
            pod_terms,
            spreads,
            host_ports: HostPort::all_of(&spec),
            images,
            volume_images,
            spec,
        })
    }
}

fn check_not_negative(container: &Container) -> Result<(), Invalid> {
    let resources = &container.resources;
    for (name, quantity) in resources.requests.iter().chain(&resources.limits) {
        if quantity.is_negative() {
            let container = container.name.as_str();
            let cause = format!("container {container:?} has a negative amount of {name}");
            return Err(Invalid::at("spec.containers", cause));
        }
    }
    Ok(())
}

/// A colon before the last slash belongs to the registry's port, and not to a tag.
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
        let mut host_ports = Vec::new();
        for container in spec.lasting_containers() {
            for port in &container.ports {
                if port.host_port == 0 {
                    continue;
                }
                let protocol = port.protocol.filter(|protocol| !protocol.is_empty());
                host_ports.push(Self {
                    ip: port.host_ip.filter(|ip| !ip.is_empty() && *ip != "0.0.0.0"),
                    protocol: protocol.unwrap_or_else(|| "TCP".into()),
                    number: port.host_port,
                    is_of_sidecar: container.is_sidecar(),
                });
            }
        }
        host_ports
    }

    pub fn clashes_with(&self, other: &Self) -> bool {
        self.number == other.number
            && self.protocol == other.protocol
            && (self.ip.is_none() || other.ip.is_none() || self.ip == other.ip)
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
