//! GitHub Actions workflow commands, which become annotations.

use super::{
    Validation,
    finding::{Location, Severity},
};
use crate::report::printable;

/// The runner undoes these escapes and no others.
fn data(text: &str) -> String {
    let escaped = text
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A");
    printable(&escaped).into_owned()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

impl Validation {
    pub fn as_annotations(&self) -> String {
        let mut out = String::new();
        for (finding, sentence) in self.sentences() {
            let level = match finding.severity() {
                Severity::Failure => "error",
                Severity::Warning => "warning",
                Severity::Note => "notice",
            };
            let place = match finding.location() {
                Some(Location { path, line }) => format!("file={},line={line},", property(&path)),
                None => String::new(),
            };
            let check = finding.check.name();
            let message = data(&sentence);
            out += &format!("::{level} {place}title=schedsim {check}::{message}\n");
        }
        for warning in &self.header.warnings {
            out += &format!("::warning title=schedsim::{}\n", data(warning));
        }
        out += &self.tally();
        out.push('\n');
        out
    }
}
