//! SARIF 2.1.0, for code scanning.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{
    Validation,
    finding::{FindingResult, Location, Severity},
};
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
        .replace(']', r"\]")
        .replace('{', "{{")
        .replace('}', "}}");
    json!({"text": text})
}

fn rule(check: Check) -> Value {
    let description = match check {
        Check::Blocked => "A step hangs or is refused",
        Check::Rollout => "A rollout hangs",
        Check::Quota => "A quota or admission refuses pods",
        Check::Pending => "Pods get no node",
        Check::Stuck => "Pods never start, never go, or are evicted without end",
        Check::Returned => "A drained node is not empty",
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
    if let Some(Location { path, line }) = finding.location() {
        let scheme = if path.starts_with('/') { "file://" } else { "" };
        let uri = format!("{scheme}{}", utf8_percent_encode(&path, ESCAPED_IN_PATHS));
        location["physicalLocation"] =
            json!({"artifactLocation": {"uri": uri}, "region": {"startLine": line}});
    }
    let level = if finding.fails { "error" } else { "warning" };
    json!({
        "ruleId": finding.check.name(),
        "level": level,
        "message": message(sentence),
        "locations": [location],
    })
}

fn notification(level: &str, text: &str) -> Value {
    json!({"level": level, "message": message(text)})
}

impl Validation {
    pub fn write_sarif(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, &self.sarif_log())?;
        writeln!(out)
    }

    fn sarif_log(&self) -> Value {
        let mut notifications = Vec::new();
        for warning in &self.header.warnings {
            notifications.push(notification("warning", warning));
        }
        let mut checks = BTreeSet::new();
        let mut results = Vec::new();
        for (finding, sentence) in self.sentences() {
            // Each result becomes an alert that someone must close, which a note does not deserve.
            if finding.severity() == Severity::Note {
                notifications.push(notification("note", &sentence));
            } else {
                checks.insert(finding.check);
                results.push(result(finding, &sentence));
            }
        }
        let rules: Vec<_> = checks.into_iter().map(rule).collect();
        json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": {
                    "driver": {
                        "name": "kubectl-schedsim",
                        "version": env!("CARGO_PKG_VERSION"),
                        "rules": rules,
                    },
                },
                "invocations": [{
                    "executionSuccessful": true,
                    "toolExecutionNotifications": notifications,
                }],
                "results": results,
            }],
        })
    }
}
