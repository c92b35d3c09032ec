//! Words the pods that never start, never go, or never stay.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    analysis::{Stall, StallKind, StalledPod},
    model::{Cluster, Key, format_duration},
    report::words::count,
};

#[derive(Serialize, JsonSchema)]
pub struct StuckPod {
    /// `namespace/name`.
    #[schemars(with = "String")]
    pub pod: Key,
    pub node: Option<&'static str>,
    pub kind: StallKind,
    /// What is wrong, as the rest of a sentence that starts with the pod.
    pub reason: String,
}

impl StuckPod {
    pub fn new(cluster: &Cluster, stalled: &StalledPod) -> Self {
        let pod = cluster.pod(stalled.pod);
        let node = pod.node_name().unwrap_or_default();
        let reason = match &stalled.stall {
            Stall::NotStarting(why) => format!("does not start on {node}, since {why}"),
            Stall::Terminating(why) => format!("stays terminating, since {why}"),
            Stall::OnDeadNode => format!("is never evicted from {node}, which is dead"),
            Stall::EvictedAgain { taint, every } => format!(
                "is evicted from {node} after {}, as is each replacement, for ever: it tolerates \
                 the taint {taint} only that long",
                format_duration(*every)
            ),
            Stall::Returned => {
                format!(
                    "comes back to {node} in spite of the cordon, so the drained node is not empty"
                )
            }
        };
        Self {
            pod: pod.key(),
            node: pod.node_name(),
            kind: stalled.stall.kind(),
            reason,
        }
    }

    /// A sentence, with no full stop, that stands for `pods` pods of its kind.
    pub fn sentence(&self, name: &str, pods: usize) -> String {
        let reason = &self.reason;
        match pods {
            0 | 1 => format!("{name} {reason}"),
            _ => format!("{name} {reason} ({} like it)", count(pods - 1, "more pod")),
        }
    }
}
