//! The built-in plugins that change a pod, in upstream's order.

use super::{
    default_toleration_seconds, extended_resource_toleration, limit_ranger, pod_node_selector,
    priority, review::Review, runtime_class,
};

/// `tolerates_extended_resources` says whether that plugin is on. It is slow the first time.
pub fn mutate(review: &mut Review<'_>, tolerates_extended_resources: impl FnOnce() -> bool) {
    limit_ranger::admit(review);
    pod_node_selector::admit(review);
    priority::admit(review);
    default_toleration_seconds::admit(review);
    let mut lacking = extended_resource_toleration::tolerations_for(&review.spec);
    lacking.retain(|it| !review.spec.tolerations.contains(it));
    if !lacking.is_empty() && tolerates_extended_resources() {
        review.spec.tolerations.extend(lacking);
    }
    runtime_class::admit(review);
}
