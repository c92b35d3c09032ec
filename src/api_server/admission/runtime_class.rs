//! RuntimeClass. Upstream: `plugin/pkg/admission/runtimeclass/admission.go`.

use k8s_openapi::api::node::v1::RuntimeClass;

use super::review::Review;
use crate::{
    api_server::refusal::AdmissionRefusal,
    model::{Resource, kinds::resource_list},
};

pub fn admit(review: &mut Review<'_>) {
    let name = review.spec.runtime_class_name.unwrap_or_default();
    if name.is_empty() {
        return;
    }
    let Some(class) = review.cluster.get::<RuntimeClass>("", &name) else {
        let consequence = "its overhead, node selector and tolerations are left out";
        review.report_missing(RuntimeClass::KIND, name, consequence);
        return;
    };
    let spec = &mut review.spec;
    let pod_fixed = class.overhead.as_ref().and_then(|it| it.pod_fixed.as_ref());
    let overhead = resource_list(pod_fixed);
    if !spec.overhead.is_empty() && spec.overhead != overhead {
        review
            .refusals
            .push(AdmissionRefusal::OverheadDiffers { class: name });
    }
    spec.overhead = overhead;

    let Some(scheduling) = &class.scheduling else {
        return;
    };
    for (key, value) in scheduling.node_selector.iter().flatten() {
        if spec.node_selector.get(key).is_some_and(|own| own != value) {
            let key = key.as_str().into();
            review
                .refusals
                .push(AdmissionRefusal::NodeSelectorConflict { key, class: name });
        }
        spec.node_selector = spec.node_selector.with(key, value);
    }
    for toleration in scheduling.tolerations.iter().flatten() {
        if !spec.tolerations.contains(toleration) {
            spec.tolerations.push(toleration.clone());
        }
    }
}
