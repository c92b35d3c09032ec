//! Earlier names, kept until their callers have moved.

#![allow(dead_code, non_snake_case, clippy::fn_params_excessive_bools)]

use std::{sync::Arc, time::Duration};

use k8s_openapi::{
    api::core::v1::PersistentVolumeClaim, apimachinery::pkg::util::intstr::IntOrString,
};

use super::{
    Cluster, Counted, HostPort, ImageView, Key, Namespaces, NodeId, NodeSet, Pod, PodId, PodMatch,
    Rounding, Shape, Sidecars, Taint, Tolerations, scaled_value,
    storage::{AttributesClass, VolumeIndex, VolumeRequest},
};

#[deprecated(note = "use Namespaces")]
pub type Scope = Namespaces;

#[deprecated(note = "use VolumeIndex")]
pub type Stock = VolumeIndex;

#[deprecated(note = "use VolumeRequest")]
pub type Wanted<'a> = VolumeRequest<'a>;

#[deprecated(note = "use scaled_value with a Rounding")]
pub fn scaled(amount: &IntOrString, total: usize, up: bool) -> usize {
    scaled_value(
        amount,
        total,
        if up { Rounding::Up } else { Rounding::Down },
    )
}

impl<'a> VolumeRequest<'a> {
    #[deprecated(note = "use VolumeRequest::new with an AttributesClass")]
    pub fn by(claim: &'a PersistentVolumeClaim, compared: bool) -> Self {
        Self::new(
            claim,
            if compared {
                AttributesClass::Compared
            } else {
                AttributesClass::Ignored
            },
        )
    }
}

impl Shape {
    #[deprecated(note = "use used_host_ports with Sidecars")]
    pub fn host_ports(&self, with_sidecars: bool) -> impl Iterator<Item = &HostPort> {
        self.used_host_ports(if with_sidecars {
            Sidecars::Included
        } else {
            Sidecars::Excluded
        })
    }
}

impl Taint {
    #[deprecated(note = "use is_transient")]
    pub fn is_passing(&self) -> bool {
        self.is_transient()
    }
}

impl Pod {
    #[deprecated(note = "use is_daemon_or_mirror")]
    pub(crate) fn is_resident(&self) -> bool {
        self.is_daemon_or_mirror()
    }
}

impl Counted {
    #[deprecated(note = "use Counted::NotTerminating")]
    pub fn Staying(pods: PodMatch) -> Self {
        Self::NotTerminating(pods)
    }
}

impl ImageView<'_> {
    #[deprecated(note = "use state_on")]
    pub fn on(&self, node: NodeId) -> Option<(i64, usize)> {
        self.state_on(node)
            .map(|state| (state.size, state.node_count))
    }
}

impl Tolerations {
    #[deprecated(note = "use tolerate")]
    pub fn cover(&self, taint: &Taint) -> bool {
        self.tolerate(taint)
    }

    #[deprecated(note = "use untolerated")]
    pub fn blockers<'a>(&'a self, taints: &'a [Taint]) -> impl Iterator<Item = &'a Taint> {
        self.untolerated(taints)
    }

    #[deprecated(note = "use toleration_time")]
    pub fn patience(&self, taint: &Taint) -> Option<Duration> {
        self.toleration_time(taint)
    }
}

impl Cluster {
    #[deprecated(note = "use nodes_with_untolerated_taints")]
    pub(crate) fn nodes_repelling(&self, tolerations: &Tolerations) -> Arc<NodeSet> {
        self.nodes_with_untolerated_taints(tolerations)
    }

    #[deprecated(note = "use counted_pods")]
    pub(crate) fn placed(&self, counted: &Counted) -> impl Iterator<Item = (PodId, NodeId, i32)> {
        self.counted_pods(counted)
            .map(|it| (it.pod, it.node, it.times))
    }

    #[deprecated(note = "use budgets_matching")]
    pub(crate) fn budgets_covering(&self, pod: &Pod) -> Vec<(Key, bool)> {
        self.budgets_matching(pod)
            .iter()
            .map(|it| (it.key, it.has_empty_selector))
            .collect()
    }
}
