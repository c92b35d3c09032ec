//! ExtendedResourceToleration. Upstream: `plugin/pkg/admission/extendedresourcetoleration`.
//!
//! The plugin is off by default, so it runs only where a live pod shows its work.

use itertools::Itertools;
use k8s_openapi::api::core::v1::Toleration;

use crate::model::{Cluster, PodSpec, Workload, requests, taint};

/// One for each extended resource that the pod requests.
pub fn tolerations_for(spec: &PodSpec) -> Vec<Toleration> {
    let resources = spec
        .all_containers()
        .flat_map(|it| it.resources.requests.keys());
    let extended = resources.filter(|name| requests::is_extended(name));
    extended
        .sorted()
        .dedup()
        .map(|name| taint::tolerate(name, "NoSchedule"))
        .collect()
}

/// Whether some live pod has such a toleration that its template lacks.
pub fn is_shown_by(input: &Cluster) -> bool {
    let pods = input.pods().map(|id| input.pod(id));
    pods.filter(|pod| !pod.meta.is_typed()).any(|pod| {
        let mut held = tolerations_for(pod.spec());
        held.retain(|it| pod.spec().tolerations.contains(it));
        if held.is_empty() {
            return false;
        }
        let owner = pod
            .meta
            .controller()
            .and_then(|it| input.owner(pod.meta.namespace, it));
        let template = owner.and_then(|it| it.get::<Workload>()?.template());
        template.is_some_and(|template| {
            held.iter()
                .any(|it| !template.spec.tolerations.contains(it))
        })
    })
}
