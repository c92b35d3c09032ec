//! The steps that `plan` derives from those it was given.

use super::{
    Action, DeleteTarget, Drain, LabelChange, Nodes, Objects, Step, TaintChange, Upgrade,
    shell_line,
};
use crate::model::{Kind, Labels, Requirement, Selector, Test};

/// The label that tells the planned nodes from the ones that they are copies of.
const PLANNED: &str = "schedsim/new";

/// The selector of a step that takes nodes out of use.
fn retiring_selector(action: &mut Action) -> Option<&mut Selector> {
    match action {
        Action::Cordon(nodes)
        | Action::Fail(nodes)
        | Action::Drain(Drain { nodes, .. })
        | Action::Upgrade(Upgrade { nodes, .. }) => match nodes {
            Nodes::Selected(selector) => Some(selector),
            Nodes::Named(_) => None,
        },
        Action::Taint(taint) => {
            let is_removal = |change| matches!(change, &TaintChange::Remove { .. });
            if taint.changes.iter().any(is_removal) {
                return None;
            }
            node_selector(&mut taint.objects)
        }
        Action::Delete(delete) => match &mut delete.target {
            DeleteTarget::Objects(objects) => node_selector(objects),
            DeleteTarget::Files(_) => None,
        },
        Action::Apply(_)
        | Action::Create(_)
        | Action::Replace(_)
        | Action::Peak(_)
        | Action::Label(_)
        | Action::Uncordon(_)
        | Action::Scale(_)
        | Action::Patch(_)
        | Action::SetImage(_)
        | Action::SetResources(_)
        | Action::SetEnv(_)
        | Action::Rollout(..)
        | Action::Annotate(_)
        | Action::Generate(_)
        | Action::AddNode(_)
        | Action::Wait(_) => None,
    }
}

fn node_selector(objects: &mut Objects) -> Option<&mut Selector> {
    let Objects::Selected {
        types, selector, ..
    } = objects
    else {
        return None;
    };
    if !types.iter().all(|word| Kind::NODE.answers_to(word)) {
        return None;
    }
    selector.as_mut()
}

impl Step {
    /// This `add node` step with another count.
    pub fn with_count(&self, count: usize) -> Self {
        let mut step = self.clone();
        if let Action::AddNode(options) = &mut step.action {
            options.count = count.try_into().unwrap_or(u32::MAX);
            // The count is the answer, so it is spelt out even if it is 1.
            let like = options.like.to_string();
            let mut words = ["add", "node", "--like", &like, "--count"]
                .map(String::from)
                .to_vec();
            words.push(count.to_string());
            for label in &options.labels {
                words.extend(["--label".into(), label.to_string()]);
            }
            step.text = shell_line(&words);
        }
        step
    }

    /// This `add node` step and the steps after it, changed so that `drain -l pool=old` and the
    /// like pass over the new nodes, which have these labels.
    pub fn spared_by(&self, steps: &[Self], labels: &Labels) -> (Self, Vec<Self>) {
        let mut steps = steps.to_vec();
        let mut needs_label = false;
        for step in &mut steps {
            if let Some(selector) = retiring_selector(&mut step.action)
                && selector.matches(labels)
            {
                selector.require(Requirement {
                    key: PLANNED.into(),
                    test: Test::DoesNotExist,
                });
                step.text = shell_line(&step.action.words(step.own_namespace));
                needs_label = true;
            }
        }
        let mut addition = self.clone();
        if needs_label && let Action::AddNode(options) = &mut addition.action {
            options.labels.push(LabelChange::Set {
                key: PLANNED.into(),
                value: "true".into(),
            });
        }
        (addition, steps)
    }
}
