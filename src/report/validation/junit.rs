//! JUnit XML: a suite for each scenario, and in it a case for each failure and for each check that
//! passes.

use std::io::{self, Write};

use itertools::Itertools;
use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use super::{
    ScenarioResult, Validation,
    finding::{FindingResult, Location},
};
use crate::{analysis::validate::Check, report::printable};

/// XML 1.0 cannot hold control characters or these two, even escaped.
fn legal(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn write_lines<W: Write>(
    xml: &mut Writer<W>,
    tag: &str,
    lines: impl Iterator<Item = String>,
) -> io::Result<()> {
    let text = lines.map(|line| legal(&line)).join("\n");
    if !text.is_empty() {
        xml.create_element(tag)
            .write_text_content(BytesText::new(&text))?;
    }
    Ok(())
}

fn write_failure<W: Write>(
    xml: &mut Writer<W>,
    suite: &str,
    finding: &FindingResult,
) -> io::Result<()> {
    let check = finding.check.name();
    let name = legal(&format!("{check}: {}", finding.subject));
    let mut case = xml
        .create_element("testcase")
        .with_attributes([("name", &*name), ("classname", suite)]);
    if let Some(Location { path, line }) = finding.location() {
        case = case.with_attributes([("file", &*legal(&path)), ("line", &*line.to_string())]);
    }
    let message = legal(&finding.message);
    let text = legal(&finding.with_place(finding.sentence()));
    case.write_inner_content(|xml| {
        xml.create_element("failure")
            .with_attributes([("type", &*check), ("message", &*message)])
            .write_text_content(BytesText::new(&text))?;
        Ok(())
    })?;
    Ok(())
}

impl Validation {
    pub fn write_junit(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut xml = Writer::new_with_indent(&mut *out, ' ', 2);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        xml.create_element("testsuites")
            .with_attribute(("name", "schedsim"))
            .write_inner_content(|xml| {
                for scenario in &self.scenarios {
                    self.write_suite(xml, scenario)?;
                }
                Ok(())
            })?;
        writeln!(out)
    }

    fn passed_checks(&self, scenario: &ScenarioResult) -> Vec<Check> {
        let mut checks = self.fail_on.clone();
        if scenario.expectations > 0 {
            checks.push(Check::Expectation);
        }
        checks.retain(|&check| scenario.failures().all(|failure| failure.check != check));
        checks
    }

    fn write_suite<W: Write>(
        &self,
        xml: &mut Writer<W>,
        scenario: &ScenarioResult,
    ) -> io::Result<()> {
        let suite = legal(&scenario.name);
        let passed_checks = self.passed_checks(scenario);
        let failures = scenario.failures().count();
        let tests = failures + passed_checks.len();
        xml.create_element("testsuite")
            .with_attributes([
                ("name", &*suite),
                ("tests", &*tests.to_string()),
                ("failures", &*failures.to_string()),
                ("errors", "0"),
            ])
            .write_inner_content(|xml| {
                for failure in scenario.failures() {
                    write_failure(xml, &suite, failure)?;
                }
                for check in passed_checks {
                    xml.create_element("testcase")
                        .with_attributes([("name", &*check.name()), ("classname", &*suite)])
                        .write_empty()?;
                }
                let notes = scenario.findings.iter().filter(|finding| !finding.fails);
                write_lines(xml, "system-out", notes.map(FindingResult::sentence))?;
                write_lines(xml, "system-err", self.header.warnings.iter().cloned())
            })?;
        Ok(())
    }
}
