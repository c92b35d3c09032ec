//! Rules for names and labels. Upstream: `k8s.io/apimachinery/pkg/api/validation/objectmeta.go`.

use super::invalidity::Invalidity;
use crate::model::{self, Key, Labels};

pub fn name(key: Key) -> Result<(), Invalidity> {
    if key.name.contains("${") || key.namespace.contains("${") {
        return Err(Invalidity::UnfilledVariable);
    }
    Ok(())
}

pub fn labels(labels: &Labels) -> Result<(), Invalidity> {
    changed_labels(&Labels::default(), labels)
}

pub fn changed_labels(old: &Labels, new: &Labels) -> Result<(), Invalidity> {
    for (key, value) in new.iter() {
        let is_valid = model::labels::is_valid_key(key) && model::labels::is_valid_value(value);
        if !is_valid && old.get(key) != Some(value) {
            return Err(Invalidity::Label {
                key: key.into(),
                value: value.into(),
            });
        }
    }
    Ok(())
}
