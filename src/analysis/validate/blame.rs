//! Traces a finding to the manifest or scenario line that caused it.

use itertools::Itertools;

use super::{Case, Excuse, Finding, Subject};
use crate::{analysis::WhatIf, controllers::Removal, simulation::Stage, source::Origin};

/// `None` rather than a guess: a step on the command line has no file.
pub fn origin(finding: &Finding, case: &Case, what_if: &WhatIf) -> Option<Origin> {
    if finding.excuse == Some(Excuse::AlreadyThere) {
        return None;
    }
    let applied = &what_if.after.receipts.applied;
    let manifest = |subject| {
        applied
            .iter()
            .rfind(|a| Subject::Object(a.id) == subject && a.stage <= finding.stage)
    };
    let preemptor = || {
        let fate = what_if
            .fates
            .iter()
            .find(|fate| finding.pods.first() == Some(&fate.pod))?;
        let Some(Removal::Preempted { by }) = fate.removal else {
            return None;
        };
        manifest(Subject::of_pod(what_if.after.cluster(), by))
    };
    let own = manifest(finding.subject).or_else(preemptor);
    let step = match finding.stage {
        Stage::Step(index) => index,
        _ => case.steps.len().checked_sub(1)?,
    };
    let line = case.step_origins.get(step).cloned().flatten();
    match own {
        Some(own)
            if line.is_none()
                || finding.stage == own.stage
                || finding.stage == Stage::Aftermath =>
        {
            own.origin.clone()
        }
        _ => {
            let only_object = applied
                .iter()
                .filter(|a| a.stage == Stage::Step(step))
                .exactly_one()
                .ok();
            only_object
                .and_then(|object| object.origin.clone())
                .or(line)
        }
    }
}
