//! `validate` for people.

use super::{FindingResult, ScenarioResult, Validation};
use crate::report::{
    Header, Page, Report,
    page::{Cell, Tone},
    simulation::workloads,
    skipped,
    words::{agree, count},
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

    fn write(&self, page: &mut Page, is_wide: bool) {
        if self.scenarios.len() > 1 {
            page.headline(tone(self.passed), self.tally());
        }
        for scenario in &self.scenarios {
            page.gap();
            scenario.write(page, is_wide);
        }
        skipped::write(page, &self.skipped);
    }
}

fn tone(passed: bool) -> Tone {
    if passed { Tone::Good } else { Tone::Bad }
}

impl Validation {
    pub(super) fn tally(&self) -> String {
        let passed = self
            .scenarios
            .iter()
            .filter(|scenario| scenario.passed)
            .count();
        format!(
            "{passed} of {} passed.",
            count(self.scenarios.len(), "scenario")
        )
    }
}

impl ScenarioResult {
    fn write(&self, page: &mut Page, is_wide: bool) {
        let failures = self.findings.iter().filter(|finding| finding.fails).count();
        page.headline(
            tone(self.passed),
            format!(
                "{}: {}",
                if self.passed { "PASS" } else { "FAIL" },
                self.name
            ),
        );
        let mut facts = vec![
            count(failures, "failure"),
            format!("{} scheduled", count(self.pods_scheduled, "pod")),
        ];
        if self.expectations > 0 {
            facts.push(format!(
                "{} checked",
                count(self.expectations, "expectation")
            ));
        }
        if let skipped @ 1.. = self.steps_skipped {
            facts.push(format!(
                "{} {} not run",
                count(skipped, "step"),
                agree(skipped, "is", "are")
            ));
        }
        page.text(facts.join(", ") + ".");
        self.autoscaling.write(page);
        let limit = (!is_wide).then_some(failures + NOTES_SHOWN);
        page.table(
            &["RESULT", "CHECK", "SUBJECT", "FINDING"],
            self.findings.iter().map(row),
            limit,
        );
        workloads::write(page, &self.workloads, is_wide);
    }
}

fn row(finding: &FindingResult) -> Vec<Cell> {
    let result = match () {
        () if finding.fails => Cell("fail".into(), Tone::Bad),
        () if finding.is_warning() => Cell("warning".into(), Tone::Caution),
        () => Cell("note".into(), Tone::Faint),
    };
    let place = finding
        .place()
        .map(|place| format!("{place}: "))
        .unwrap_or_default();
    vec![
        result,
        finding.check.name().into(),
        finding.subject.as_str().into(),
        (place + &finding.remark()).into(),
    ]
}
