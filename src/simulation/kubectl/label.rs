//! `label` and `annotate`.

use serde_json::{Map, Value, json};

use super::{error::StepError, session::Kubectl};
use crate::{
    api_server::PatchType,
    model::{Item, Labels},
    simulation::step::{Label, LabelChange},
};

/// The one annotation that kubectl replaces without `--overwrite`.
const CHANGE_CAUSE: &str = "kubernetes.io/change-cause";

impl Kubectl<'_> {
    pub fn label(&mut self, options: &Label) -> Result<(), StepError> {
        self.patch_metadata(options, "label", |live, key| live.labels().get(key))
    }

    pub fn annotate(&mut self, options: &Label) -> Result<(), StepError> {
        self.patch_metadata(options, "annotation", |live, key| match key {
            CHANGE_CAUSE => None,
            _ => live.annotation(key),
        })
    }

    /// `held` gives the value that only `--overwrite` replaces.
    fn patch_metadata(
        &mut self,
        options: &Label,
        noun: &str,
        held: impl for<'a> Fn(&'a Item, &str) -> Option<&'a str>,
    ) -> Result<(), StepError> {
        let mut entries = Map::new();
        for change in &options.changes {
            match change {
                LabelChange::Set { key, value } => entries.insert(key.to_string(), json!(value)),
                LabelChange::Remove { key } => entries.insert(key.to_string(), Value::Null),
            };
        }
        let patch = json!({"metadata": {format!("{noun}s"): entries}});
        let items = self.existing(&options.objects)?;
        self.visit(items, |kubectl, live| {
            for change in &options.changes {
                if !options.overwrite
                    && let LabelChange::Set { key, value } = change
                    && let Some(held) = held(live, key)
                    && held != value.as_str()
                {
                    let why =
                        format!("the {noun} {key} already has the value {held}: add --overwrite");
                    return Err(StepError::blocked(live, why));
                }
            }
            kubectl.send_patch(live, &patch, PatchType::Merge)
        })
    }
}

pub fn relabelled(labels: &Labels, change: &LabelChange) -> Labels {
    match change {
        LabelChange::Set { key, value } => labels.with(key, value),
        LabelChange::Remove { key } => labels.without(key),
    }
}
