//! Gathers a case's findings, and decides which of them fail it.

use super::{
    baseline::Baseline,
    blame,
    case::Case,
    checks, expectations,
    finding::{Check, Excuse, Finding},
};
use crate::{analysis::WhatIf, model::Invalid, simulation::kubectl::Status};

impl Case {
    /// The findings, failures first. The error is about an expectation that names what does not
    /// exist.
    pub fn judge(
        &self,
        what_if: &WhatIf,
        baseline: &Baseline<'_>,
        fail_on: &[Check],
    ) -> Result<Vec<Finding>, Invalid> {
        let checked = expectations::check(self, what_if)?;
        let has_skipped_steps = what_if.statuses.contains(&Status::Skipped);
        let mut findings = checks::findings(what_if, &checked.expected);
        baseline.excuse(&mut findings, what_if);
        for finding in &mut findings {
            if finding.origin.is_none() {
                finding.origin = blame::origin(finding, self, what_if);
            }
            // Steps that never ran were never checked, so they cannot pass.
            let hides_steps = finding.check == Check::Blocked && has_skipped_steps;
            if finding.excuse.is_none() && !fail_on.contains(&finding.check) && !hides_steps {
                finding.excuse = Some(Excuse::NotChecked);
            }
        }
        findings.extend(checked.unmet);
        findings.sort_by_key(|finding| (finding.excuse, finding.check, finding.subject));
        Ok(findings)
    }
}
