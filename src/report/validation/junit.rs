//! JUnit XML: a suite for each scenario, and in it a case for each failure and for each check that passes.

use std::io::{self, Write};

use itertools::Itertools;
use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use super::{FindingResult, ScenarioResult, Validation};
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
    if let Some((path, line)) = finding.path_and_line() {
        case = case.with_attributes([("file", &*legal(&path)), ("line", &*line.to_string())]);
    }
    let text = legal(
        &finding
            .place()
            .into_iter()
            .chain([finding.sentence()])
            .join(": "),
    );
    case.write_inner_content(|xml| {
        let attributes = [("type", &*check), ("message", &*legal(&finding.message))];
        xml.create_element("failure")
            .with_attributes(attributes)
            .write_text_content(BytesText::new(&text))
            .map(drop)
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
                self.scenarios
                    .iter()
                    .try_for_each(|scenario| self.write_suite(xml, scenario))
            })?;
        writeln!(out)
    }

    fn write_suite<W: Write>(
        &self,
        xml: &mut Writer<W>,
        scenario: &ScenarioResult,
    ) -> io::Result<()> {
        let (failures, notes): (Vec<_>, Vec<_>) =
            scenario.findings.iter().partition(|finding| finding.fails);
        let checks = self
            .fail_on
            .iter()
            .copied()
            .chain((scenario.expectations > 0).then_some(Check::Expectation));
        let passes = checks
            .filter(|&check| failures.iter().all(|finding| finding.check != check))
            .collect_vec();
        let suite = legal(&scenario.name);
        let (tests, failed) = (
            (failures.len() + passes.len()).to_string(),
            failures.len().to_string(),
        );
        let attributes = [
            ("name", &*suite),
            ("tests", &*tests),
            ("failures", &*failed),
            ("errors", "0"),
        ];
        xml.create_element("testsuite")
            .with_attributes(attributes)
            .write_inner_content(|xml| {
                failures
                    .iter()
                    .try_for_each(|finding| write_failure(xml, &suite, finding))?;
                for check in passes {
                    let attributes = [("name", &*check.name()), ("classname", &*suite)];
                    xml.create_element("testcase")
                        .with_attributes(attributes)
                        .write_empty()?;
                }
                write_lines(
                    xml,
                    "system-out",
                    notes.iter().map(|finding| finding.sentence()),
                )?;
                write_lines(xml, "system-err", self.header.warnings.iter().cloned())
            })?;
        Ok(())
    }
}
