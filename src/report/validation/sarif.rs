//! SARIF 2.1.0, for code scanning.

use std::io::{self, Write};

use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{FindingResult, Validation};
use crate::{analysis::validate::Check, report::printable};

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// In a SARIF message, brackets make a link and braces a placeholder.
fn message(text: &str) -> Value {
    let text = printable(text)
        .replace('\\', r"\\")
        .replace('[', r"\[")
        .replace(']', r"\]");
    json!({"text": text.replace('{', "{{").replace('}', "}}")})
}

fn rule(check: Check) -> Value {
    let description = match check {
        Check::Blocked => "A step hangs or is refused",
        Check::Rollout => "A rollout hangs",
        Check::Quota => "A quota or admission refuses pods",
        Check::Pending => "Pods get no node",
        Check::Stranded => "Pods wait for the scheduler's periodic flush",
        Check::Preemption => "Pods are preempted",
        Check::Expectation => "A scenario's expectation is not met",
        Check::Lost => "Pods are evicted and not recreated",
    };
    json!({"id": check.name(), "shortDescription": {"text": description}})
}

fn result(finding: &FindingResult, sentence: &str) -> Value {
    let mut location =
        json!({"logicalLocations": [{"fullyQualifiedName": finding.subject, "kind": "resource"}]});
    if let Some((path, line)) = finding.path_and_line() {
        let scheme = if path.starts_with('/') { "file://" } else { "" };
        let uri = format!("{scheme}{}", utf8_percent_encode(&path, ESCAPED_IN_PATHS));
        location["physicalLocation"] =
            json!({"artifactLocation": {"uri": uri}, "region": {"startLine": line}});
    }
    let level = if finding.fails { "error" } else { "warning" };
    json!({"ruleId": finding.check.name(), "level": level, "message": message(sentence), "locations": [location]})
}

impl Validation {
    pub fn write_sarif(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, &self.sarif_log())?;
        writeln!(out)
    }

    #[deprecated(note = "use write_sarif")]
    pub fn as_sarif(&self) -> Value {
        self.sarif_log()
    }

    fn sarif_log(&self) -> Value {
        // Each result becomes an alert that someone must close, which a mere note does not deserve.
        let (alerts, notes): (Vec<_>, Vec<_>) = self
            .sentences()
            .partition(|(f, _)| f.fails || f.is_warning());
        let rules = alerts
            .iter()
            .map(|(finding, _)| finding.check)
            .sorted()
            .dedup()
            .map(rule)
            .collect_vec();
        let warnings = self.header.warnings.iter().map(|text| ("warning", text));
        let notifications = warnings
            .chain(notes.iter().map(|(_, text)| ("note", text)))
            .map(|(level, text)| json!({"level": level, "message": message(text)}));
        json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": {"driver": {"name": "kubectl-schedsim", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
                "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": notifications.collect_vec()}],
                "results": alerts.iter().map(|(finding, sentence)| result(finding, sentence)).collect_vec(),
            }],
        })
    }
}
