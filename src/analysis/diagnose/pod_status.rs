//! What the kubelet reports of a pod.

use crate::model::Pod;

/// Why a container of the pod waits. Those that wait for an init container say only
/// `PodInitializing`, so any other reason comes first.
pub fn waiting_reason(pod: &Pod) -> Option<&'static str> {
    let reason = pod
        .status
        .all_containers()
        .filter_map(|status| status.state.waiting.as_ref()?.reason)
        .min_by_key(|reason| *reason == "PodInitializing")?;
    Some(reason.as_str())
}
