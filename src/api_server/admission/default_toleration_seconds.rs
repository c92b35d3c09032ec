//! DefaultTolerationSeconds. Upstream: `plugin/pkg/admission/defaulttolerationseconds`.

use k8s_openapi::api::core::v1::Toleration;

use super::review::Review;
use crate::model::taint;

const DEFAULT_SECONDS: i64 = 300;

pub fn admit(review: &mut Review<'_>) {
    let tolerations = &mut review.spec.tolerations;
    for key in [taint::NOT_READY, taint::UNREACHABLE] {
        let is_stated = tolerations.iter().any(|toleration| {
            is_blank_or(&toleration.key, key) && is_blank_or(&toleration.effect, "NoExecute")
        });
        if !is_stated {
            tolerations.push(Toleration {
                toleration_seconds: Some(DEFAULT_SECONDS),
                ..taint::tolerate(key, "NoExecute")
            });
        }
    }
}

fn is_blank_or(field: &Option<String>, wanted: &str) -> bool {
    field
        .as_deref()
        .is_none_or(|text| text.is_empty() || text == wanted)
}
