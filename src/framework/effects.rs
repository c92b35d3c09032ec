//! What a plugin asks the scheduler to do on its behalf. Upstream's plugins make such calls
//! through the framework's `Handle` and the API client.

use crate::model::{Object, PodId};

/// One call of a method of `Effects`.
#[derive(Debug)]
pub enum PluginRequest {
    Assume(Object),
    Write(Object),
    Activate(PodId),
    Allow(PodId),
    Reject(PodId, String),
    Warn(String),
}

/// Requests that the scheduler carries out as soon as the plugin returns.
#[derive(Debug, Default)]
pub struct Effects {
    requested: Vec<PluginRequest>,
    /// Earlier requests, each with the index of the plugin that made it.
    attributed: Vec<(usize, PluginRequest)>,
    waiting: Vec<PodId>,
}

impl Effects {
    pub(crate) fn new(waiting: Vec<PodId>) -> Self {
        Self {
            waiting,
            ..Self::default()
        }
    }

    /// Marks the requests since the last call as this plugin's.
    pub(crate) fn attribute_to(&mut self, plugin: usize) {
        for request in self.requested.drain(..) {
            self.attributed.push((plugin, request));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.requested.is_empty() && self.attributed.is_empty()
    }

    /// Only warnings are ever left unattributed, and for those the plugin does not matter.
    pub(crate) fn into_requests(mut self) -> Vec<(usize, PluginRequest)> {
        self.attribute_to(0);
        self.attributed
    }

    pub(crate) fn into_warnings(self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (_, request) in self.into_requests() {
            if let PluginRequest::Warn(warning) = request {
                warnings.push(warning);
            }
        }
        warnings
    }

    /// Lets later cycles see this object, without an event. It is undone if the pod does not get
    /// bound.
    pub fn assume(&mut self, object: Object) {
        self.requested.push(PluginRequest::Assume(object));
    }

    /// Creates or updates this object, as an API call would. The queue hears of it.
    pub fn write(&mut self, object: Object) {
        self.requested.push(PluginRequest::Write(object));
    }

    /// Moves a pending pod straight to the active queue.
    pub fn activate(&mut self, pod: PodId) {
        self.requested.push(PluginRequest::Activate(pod));
    }

    /// The pods that are waiting at Permit.
    pub fn waiting(&self) -> &[PodId] {
        &self.waiting
    }

    /// Ends this plugin's hold on a waiting pod.
    pub fn allow(&mut self, pod: PodId) {
        self.requested.push(PluginRequest::Allow(pod));
    }

    /// Sends a waiting pod back to the queue, as rejected by this plugin.
    pub fn reject(&mut self, pod: PodId, reason: impl Into<String>) {
        self.requested
            .push(PluginRequest::Reject(pod, reason.into()));
    }

    /// Adds a warning about the current pod to the report.
    pub fn warn(&mut self, caveat: impl Into<String>) {
        self.requested.push(PluginRequest::Warn(caveat.into()));
    }
}
