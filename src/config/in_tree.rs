//! Where the real plugins are split into extension points differently from the model's.

use crate::{
    framework::{Phase, Plugin, Release},
    model::Invalid,
};

/// Folded into NodeVolumeLimits.
const REMOVED: [&str; 4] = [
    "AzureDiskLimits",
    "CinderLimits",
    "EBSLimits",
    "GCEPDLimits",
];

pub fn refuse_removed(name: &str, path: &str) -> Result<(), Invalid> {
    if REMOVED.contains(&name) {
        let cause =
            format!("{name} was removed from kube-scheduler; NodeVolumeLimits does its job");
        return Err(Invalid::at(path, cause));
    }
    Ok(())
}

/// Whether kube-scheduler lets the plugin be enabled at this point.
pub fn extends(plugin: &dyn Plugin, phase: Phase, release: &Release) -> bool {
    match (plugin.name(), phase) {
        ("NodeUnschedulable" | "NodeName", Phase::PreFilter) => {
            release.behaviour.node_checks_pre_filter
        }
        ("TaintToleration", Phase::PreFilter)
        | ("ImageLocality" | "DynamicResources", Phase::PreScore) => false,
        ("DefaultPreemption", Phase::PreEnqueue)
        | ("GangScheduling", Phase::Permit)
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
