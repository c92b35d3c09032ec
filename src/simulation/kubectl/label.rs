//! `label`.

use super::{error::StepError, session::Kubectl};
use crate::{
    model::Labels,
    simulation::step::{Label, LabelChange},
};

impl Kubectl<'_> {
    pub fn label(&mut self, options: &Label) -> Result<(), StepError> {
        let items = self.existing(&options.objects)?;
        self.edit_each(items, |item| {
            let mut labels = item.labels();
            for change in &options.changes {
                if !options.overwrite {
                    refuse_overwrite(&labels, change)?;
                }
                labels = relabelled(&labels, change);
            }
            item.set_labels(labels);
            Ok(())
        })
    }
}

fn refuse_overwrite(labels: &Labels, change: &LabelChange) -> Result<(), StepError> {
    if let LabelChange::Set { key, value } = *change
        && let Some(held) = labels.value(key)
        && held != value
    {
        let why = format!("the label {key} already has the value {held}: add --overwrite");
        return Err(StepError::Blocked(why));
    }
    Ok(())
}

pub fn relabelled(labels: &Labels, change: &LabelChange) -> Labels {
    match change {
        LabelChange::Set { key, value } => labels.with(key, value),
        LabelChange::Remove { key } => labels.without(key),
    }
}
