//! Where the real plugins are split into extension points differently from the model's.

use crate::framework::{Phase, Plugin, Release};

/// Folded into NodeVolumeLimits.
pub const REMOVED: [&str; 4] = [
    "AzureDiskLimits",
    "CinderLimits",
    "EBSLimits",
    "GCEPDLimits",
];

/// Whether kube-scheduler lets the plugin be enabled at this point.
pub fn extends(plugin: &dyn Plugin, phase: Phase, release: &Release) -> bool {
    match (plugin.name(), phase) {
        ("NodeUnschedulable" | "NodeName" | "TaintToleration", Phase::PreFilter)
        | ("ImageLocality" | "DynamicResources", Phase::PreScore) => false,
        ("DefaultPreemption", Phase::PreEnqueue)
        | ("VolumeBinding", Phase::PreScore | Phase::Score | Phase::Reserve | Phase::PreBind) => {
            true
        }
        ("DynamicResources", Phase::Score) => release.behaviour.scores_devices,
        _ => phase.is_implemented_by(plugin),
    }
}

/// What a real plugin does at Filter or Score when its PreFilter or PreScore has not run.
pub enum Unprepared {
    Copes,
    /// It passes the same nodes, but words some rejections differently.
    RejectsDifferently,
    /// The cycle ends in an error.
    Fails,
}

pub fn unprepared(name: &str, phase: Phase) -> Unprepared {
    match (name, phase) {
        ("PodTopologySpread" | "InterPodAffinity", _)
        | ("TaintToleration", Phase::Score)
        | (
            "NodePorts" | "NodeResourcesFit" | "VolumeRestrictions" | "VolumeBinding"
            | "DynamicResources",
            Phase::Filter,
        ) => Unprepared::Fails,
        ("NodeAffinity" | "VolumeZone", Phase::Filter) => Unprepared::RejectsDifferently,
        _ => Unprepared::Copes,
    }
}
