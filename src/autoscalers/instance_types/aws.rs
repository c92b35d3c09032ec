//! What Karpenter's AWS provider makes of an EC2 instance type, with its default settings.

use std::sync::LazyLock;

use regex::Regex;

use super::instance_type::{
    ARCH, CPU, DISK, InstanceType, MEMORY, MIB, OS, Offering, Origin, PODS, accelerators,
    less_reserved, overlaid,
};
use crate::model::{Labels, Quantity, ResourceList, Symbol, labels};

pub const GROUP: &str = "karpenter.k8s.aws";
pub const LABEL_PREFIX: &str = "karpenter.k8s.aws/instance-";
pub const GPU_LABELS: &str = "karpenter.k8s.aws/instance-gpu-";
pub const ACCELERATOR_LABELS: &str = "karpenter.k8s.aws/instance-accelerator-";
pub const LOCAL_DISK_LABEL: &str = "karpenter.k8s.aws/instance-local-nvme";

const ROOT_VOLUME: i64 = 20 << 30;
/// The kubelet's 1 GiB, and a tenth of the volume for eviction.
const RESERVED_DISK: i64 = (1 << 30) + ROOT_VOLUME / 10;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let family = "([a-z]+)(?:-[0-9]+tb)?([0-9]+)([a-z0-9-]*)";
    let size = "nano|micro|small|medium|large|[0-9]*xlarge|metal[a-z0-9-]*";
    Regex::new(&format!(r"^({family})\.({size})$")).expect("the pattern is valid")
});

/// The parts of a name such as `m6gd.2xlarge`.
pub struct Name<'a> {
    /// `m6gd`
    pub family: &'a str,
    /// `m`
    pub category: &'a str,
    /// `6`
    pub generation: &'a str,
    /// `gd`
    pub options: &'a str,
    /// `2xlarge`
    pub size: &'a str,
}

impl<'a> Name<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        let (_, [family, category, generation, options, size]) = NAME.captures(name)?.extract();
        Some(Self {
            family,
            category,
            generation,
            options,
            size,
        })
    }

    pub fn is_graviton(&self) -> bool {
        self.options.starts_with('g') || self.family == "a1"
    }

    pub fn architecture(&self) -> &'static str {
        if self.is_graviton() { "arm64" } else { "amd64" }
    }

    /// Every label that the name gives away.
    pub fn labels(&self) -> Vec<(Symbol, Symbol)> {
        let is_flex = self.options.ends_with("-flex");
        let mut labels = vec![
            label("category", self.category),
            label("generation", self.generation),
            label("family", self.family),
            label("size", self.size),
            label("capability-flex", is_flex),
        ];
        if self.is_general() {
            let manufacturer = match self.options.chars().next() {
                Some('g') => "aws",
                Some('a') => "amd",
                _ => "intel",
            };
            labels.push(label("cpu-manufacturer", manufacturer));
            if self.generation >= "5" && !self.size.starts_with("metal") {
                labels.push(label("hypervisor", "nitro"));
            }
        }
        labels
    }

    /// The labels that a type of this name and these resources cannot have.
    pub fn absent_labels(&self, resources: &ResourceList) -> Vec<&'static str> {
        let mut absent = Vec::new();
        if accelerators(resources) == 0 {
            absent.extend([GPU_LABELS, ACCELERATOR_LABELS]);
        }
        if self.is_general() && !self.options.contains('d') {
            absent.push(LOCAL_DISK_LABEL);
        }
        absent
    }

    /// What the network interfaces of most types of this size allow.
    pub fn usual_pods(&self, cpus: i64) -> i64 {
        match (self.category, self.size, cpus) {
            (_, "nano" | "micro", _) => pod_limit(2, 2),
            (_, "small", _) => pod_limit(3, 4),
            ("t", "medium", _) => pod_limit(3, 6),
            ("t", "large", _) => pod_limit(3, 12),
            (_, _, ..=1) => pod_limit(2, 4),
            (_, _, 2..=3) => pod_limit(3, 10),
            (_, _, 4..=15) => pod_limit(4, 15),
            (_, _, 16..=63) => pod_limit(8, 30),
            (_, _, 64..) => pod_limit(15, 50),
        }
    }

    fn is_general(&self) -> bool {
        ["c", "m", "r", "t"].contains(&self.category)
    }
}

/// One of the provider's labels, by the end of its key.
pub fn label(key: &str, value: impl ToString) -> (Symbol, Symbol) {
    (
        Symbol::from(&format!("{LABEL_PREFIX}{key}")),
        Symbol::from(&value.to_string()),
    )
}

/// Each interface keeps one address for itself, and two pods use the host's network.
pub fn pod_limit(interfaces: i64, addresses_each: i64) -> i64 {
    interfaces * (addresses_each - 1).max(0) + 2
}

/// An instance type as EC2 advertises it.
pub struct Machine {
    pub name: Symbol,
    pub architecture: Symbol,
    pub cpus: i64,
    pub memory_mib: i64,
    pub pods: i64,
    pub devices: ResourceList,
}

impl Machine {
    pub fn instance_type(self, origin: Origin) -> InstanceType {
        let name = Name::parse(&self.name);
        let mut labels = name.as_ref().map(Name::labels).unwrap_or_default();
        labels.extend([
            (labels::INSTANCE_TYPE.into(), self.name),
            (ARCH.into(), self.architecture),
            (OS.into(), "linux".into()),
            label("cpu", self.cpus),
            label("memory", self.memory_mib),
        ]);
        let sizes = [
            (CPU, self.cpus),
            (MEMORY, self.usable_memory_mib() * MIB),
            (PODS, self.pods),
            (DISK, ROOT_VOLUME),
        ];
        let mut capacity: ResourceList = sizes
            .into_iter()
            .map(|(name, units)| (name.into(), Quantity::from_units(units)))
            .collect();
        capacity.overlay(&self.devices);
        // The kubelet's share, and then the threshold for eviction.
        let reserved_mib = 11 * self.pods + 255 + 100;
        let reserved = [
            (CPU, Quantity::from_millis(reserved_millicores(self.cpus))),
            (MEMORY, Quantity::from_units(reserved_mib * MIB)),
            (DISK, Quantity::from_units(RESERVED_DISK)),
        ];
        InstanceType {
            name: self.name,
            labels: labels.into_iter().collect(),
            absent_labels: name.map_or(Vec::new(), |name| name.absent_labels(&capacity)),
            allocatable: less_reserved(&capacity, &reserved),
            capacity,
            offerings: Offering::everywhere(),
            origin,
        }
    }

    /// Graviton sets 64 MiB aside, and the virtual machine is taken to cost 7.5%.
    fn usable_memory_mib(&self) -> i64 {
        let set_aside = if self.architecture.as_str() == "arm64" {
            64
        } else {
            0
        };
        (self.memory_mib - set_aside).max(0) * 925 / 1000
    }
}

/// 6% of the first core, 1% of the second, 0.5% of the next two and 0.25% of the rest.
fn reserved_millicores(cpus: i64) -> i64 {
    let cores_within = |from: i64, to: i64| cpus.clamp(from, to) - from;
    60 * cores_within(0, 1)
        + 10 * cores_within(1, 2)
        + 5 * cores_within(2, 4)
        + 5 * cores_within(4, i64::MAX) / 2
}

/// The labels, with the provider's repeated under the keys that EKS Auto Mode uses.
pub fn with_auto_mode_labels(labels: &Labels) -> Labels {
    let renamed = labels.iter().filter_map(|(key, value)| {
        let key = format!(
            "eks.amazonaws.com/instance-{}",
            key.strip_prefix(LABEL_PREFIX)?
        );
        Some((Symbol::from(&key), Symbol::from(value)))
    });
    overlaid(&renamed.collect(), labels)
}
