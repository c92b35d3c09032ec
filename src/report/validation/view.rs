//! `validate` for people.

use super::{
    ScenarioResult, Validation,
    finding::{FindingResult, Severity},
};
use crate::report::{
    Detail, Header, Page, Report,
    page::{Cell, Tone},
    simulation::workloads,
    skipped,
    words::{count, count_is},
};

const NOTES_SHOWN: usize = 10;

impl Report for Validation {
    fn header(&self) -> &Header {
        &self.header
    }

    fn has_passed(&self) -> bool {
        self.passed
    }

    fn as_validation(&self) -> Option<&Validation> {
        Some(self)
    }

    fn render(&self, page: &mut Page, detail: Detail) {
        if self.scenarios.len() > 1 {
            let tone = if self.passed { Tone::Good } else { Tone::Bad };
            page.headline(tone, self.tally());
        }
        for scenario in &self.scenarios {
            page.gap();
            scenario.write(page, detail);
        }
        skipped::write(page, &self.skipped);
    }
}

impl ScenarioResult {
    fn write(&self, page: &mut Page, detail: Detail) {
        if self.passed {
            page.headline(Tone::Good, format!("PASS: {}", self.name));
        } else {
            page.headline(Tone::Bad, format!("FAIL: {}", self.name));
        }
        let failures = self.failures().count();
        let mut facts = vec![
            count(failures, "failure"),
            format!("{} scheduled", count(self.pods_scheduled, "pod")),
        ];
        if self.expectations > 0 {
            let expectations = count(self.expectations, "expectation");
            facts.push(format!("{expectations} checked"));
        }
        if self.steps_skipped > 0 {
            facts.push(format!("{} not run", count_is(self.steps_skipped, "step")));
        }
        page.text(facts.join(", ") + ".");
        self.autoscaling.write(page);
        page.table(
            &["RESULT", "CHECK", "SUBJECT", "FINDING"],
            self.findings.iter().map(row),
            detail.limit(failures + NOTES_SHOWN),
        );
        workloads::write(page, &self.workloads, detail);
    }
}

fn row(finding: &FindingResult) -> Vec<Cell> {
    let result = match finding.severity() {
        Severity::Failure => Cell("fail".into(), Tone::Bad),
        Severity::Warning => Cell("warning".into(), Tone::Caution),
        Severity::Note => Cell("note".into(), Tone::Faint),
    };
    vec![
        result,
        finding.check.name().into(),
        finding.subject.as_str().into(),
        finding.with_place(finding.remark()).into(),
    ]
}
