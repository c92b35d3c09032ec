//! GitHub Actions workflow commands, which become annotations.

use super::Validation;
use crate::report::printable;

/// The runner undoes these escapes and no others.
fn data(text: &str) -> String {
    printable(
        &text
            .replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A"),
    )
    .into_owned()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

impl Validation {
    pub fn as_annotations(&self) -> String {
        let findings = self.sentences().map(|(finding, sentence)| {
            let level = match () {
                () if finding.fails => "error",
                () if finding.is_warning() => "warning",
                () => "notice",
            };
            let place = finding
                .path_and_line()
                .map(|(path, line)| format!("file={},line={line},", property(&path)));
            format!(
                "::{level} {}title=schedsim {}::{}\n",
                place.unwrap_or_default(),
                finding.check.name(),
                data(&sentence)
            )
        });
        let warnings = self
            .header
            .warnings
            .iter()
            .map(|text| format!("::warning title=schedsim::{}\n", data(text)));
        findings
            .chain(warnings)
            .chain([self.tally() + "\n"])
            .collect()
    }
}
