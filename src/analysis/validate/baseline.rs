//! What happens with no change at all.
//!
//! A cluster does not stand still: pods are evicted from a node that is already dead, and a rollout
//! goes on. The trouble that comes of that starts during the steps, and yet is not their doing.

use std::{cell::OnceCell, collections::BTreeMap};

use super::{
    checks,
    expectations::ExpectedOutcomes,
    finding::{Check, Excuse, Finding, FindingSubject},
};
use crate::{
    analysis::{WhatIf, WorkloadState},
    controllers::workloads::WorkloadId,
    model::{Kind, PodTemplate, Workload},
    simulation::Simulation,
};

/// It is simulated only once some finding needs it.
pub struct Baseline<'a> {
    start: &'a Simulation,
    outcome: OnceCell<(WhatIf, PodCounts)>,
}

/// How many pods the findings of each check and subject have.
type PodCounts = BTreeMap<(Check, FindingSubject), usize>;

impl<'a> Baseline<'a> {
    pub fn of(start: &'a Simulation) -> Self {
        Self {
            start,
            outcome: OnceCell::new(),
        }
    }

    /// Excuses the findings that come about without the steps too, and are no worse with them.
    pub(super) fn excuse(&self, findings: &mut [Finding], what_if: &WhatIf) {
        let counts = pod_counts(findings);
        for finding in findings {
            if finding.excuse.is_some() || finding.check == Check::Blocked {
                continue;
            }
            let (idle, idle_counts) = self.outcome();
            let key = (finding.check, finding.subject);
            let has_as_many = idle_counts
                .get(&key)
                .is_some_and(|&pods| pods >= counts[&key]);
            if has_as_many && is_no_worse_off(finding, what_if, idle) {
                finding.excuse = Some(Excuse::AlreadyThere);
            }
        }
    }

    fn outcome(&self) -> &(WhatIf, PodCounts) {
        self.outcome.get_or_init(|| {
            let idle = WhatIf::idle(self.start.clone());
            let counts = pod_counts(&checks::findings(&idle, &ExpectedOutcomes::default()));
            (idle, counts)
        })
    }
}

fn pod_counts(findings: &[Finding]) -> PodCounts {
    let mut counts = PodCounts::new();
    for finding in findings {
        *counts.entry((finding.check, finding.subject)).or_default() += finding.pods.len();
    }
    counts
}

/// Trouble with a pod or a template that the steps bring is theirs, even if it replaces other
/// trouble.
fn is_no_worse_off(finding: &Finding, what_if: &WhatIf, idle: &WhatIf) -> bool {
    let FindingSubject::Object { kind, key } = finding.subject else {
        return true;
    };
    if kind == Kind::POD {
        let pod = what_if.after.cluster().pod_named(key);
        return pod.is_none_or(|pod| !what_if.after.has_created(pod));
    }
    let id = (kind, key);
    template(what_if, id) == template(idle, id) && unavailable(what_if, id) <= unavailable(idle, id)
}

fn template(what_if: &WhatIf, (kind, key): WorkloadId) -> Option<&PodTemplate> {
    let object = what_if.after.cluster().object(kind, key)?;
    object.get::<Workload>()?.template()
}

fn unavailable(what_if: &WhatIf, id: WorkloadId) -> Option<usize> {
    let state = what_if.workloads.iter().find(|state| state.id == id);
    state.map(WorkloadState::unavailable)
}
