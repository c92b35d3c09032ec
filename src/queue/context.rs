//! What the queue consults but does not own.

use crate::{
    framework::{Gate, Settings},
    model::Cluster,
};

#[derive(Clone, Copy)]
pub struct QueueContext<'a> {
    pub cluster: &'a Cluster,
    pub settings: &'a Settings,
}

impl QueueContext<'_> {
    pub(super) fn has_queueing_hints(self) -> bool {
        self.settings.release.has(Gate::SchedulerQueueingHints)
    }
}
