//! The hooks of Helm and Argo CD among a step's manifests.

use super::session::Kubectl;
use crate::model::{Entry, Item};

const ARGO_HOOK: &str = "argocd.argoproj.io/hook";

/// Whether its last run is deleted before it is created, as both tools do by default.
pub fn is_hook(item: &Item) -> bool {
    item.is_helm_hook() || item.annotation(ARGO_HOOK).is_some()
}

impl Kubectl<'_> {
    /// Takes out the hooks that this deployment does not run. It is an upgrade if one of the
    /// chart's workloads exists, and may be either if the chart has none.
    pub fn drop_idle_hooks(&mut self, manifests: &mut Vec<Entry>) {
        let cluster = self.simulation.api.cluster();
        let items = manifests.iter().map(|entry| &entry.item);
        let workloads: Vec<_> = items
            .filter(|item| !is_hook(item) && item.pod_spec().is_some())
            .collect();
        let exists = |item: &&Item| cluster.item(item.kind(), item.key()).is_some();
        let operation = if workloads.is_empty() {
            None
        } else if workloads.iter().any(exists) {
            Some("upgrade")
        } else {
            Some("install")
        };
        let notes = &mut self.simulation.notes;
        manifests.retain(|Entry { item, .. }| {
            let occasion = match (item.annotation(ARGO_HOOK), operation) {
                (Some(phases), _) if !runs_in_a_sync(phases) => "An Argo CD sync".into(),
                (None, Some(operation))
                    if item.is_helm_hook() && !item.is_helm_hook_of(operation) =>
                {
                    format!("A Helm {operation}")
                }
                _ => return true,
            };
            notes.about(item.key(), format!("{occasion} does not run these hooks"));
            false
        });
    }
}

fn runs_in_a_sync(phases: &str) -> bool {
    let mut phases = phases.split(',');
    phases.any(|phase| matches!(phase.trim(), "PreSync" | "Sync" | "PostSync"))
}
