//! What a scheduler's log says, as klog text or JSON. Its times have no year or zone, so only the
//! order of its lines counts.

use serde_json::Value;

/// In characters.
const LONGEST_LINE: usize = 300;

/// A point in the life of the scheduler's process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    SeeksLease,
    Works,
    LostLease,
    Exited,
}

/// In lower case, since releases differ in that. The first that matches counts.
const MILESTONES: [(&str, Milestone); 13] = [
    ("unable to schedule pod", Milestone::Works),
    ("successfully bound pod", Milestone::Works),
    ("error scheduling pod", Milestone::Works),
    ("successfully acquired lease", Milestone::Works),
    ("attempting to acquire leader lease", Milestone::SeeksLease),
    ("starting kubernetes scheduler", Milestone::SeeksLease),
    ("failed to renew lease", Milestone::LostLease),
    ("leaderelection lost", Milestone::LostLease),
    ("requested to terminate", Milestone::Exited),
    ("command failed", Milestone::Exited),
    ("panic: ", Milestone::Exited),
    ("fatal error: ", Milestone::Exited),
    ("finished without leader elect", Milestone::Exited),
];

#[derive(Clone, Debug)]
pub struct MilestoneLine {
    pub milestone: Milestone,
    pub message: String,
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    /// The file or the pod.
    pub name: String,
    pub last_milestone: Option<MilestoneLine>,
    /// The last error since the last milestone, such as a refused request for the Lease.
    pub last_error: Option<String>,
}

impl Log {
    pub fn parse(name: String, text: &str) -> Self {
        let mut log = Self {
            name,
            ..Self::default()
        };
        for line in text.lines() {
            let entry = LogEntry::from_json(line).unwrap_or_else(|| LogEntry::from_klog(line));
            if let Some(milestone) = entry.milestone() {
                let message = entry.shortened();
                log.last_milestone = Some(MilestoneLine { milestone, message });
                log.last_error = None;
            } else if entry.is_error {
                log.last_error = Some(entry.shortened());
            }
        }
        log
    }

    pub fn ends_with(&self, milestone: Milestone) -> bool {
        let last = self.last_milestone.as_ref();
        last.is_some_and(|line| line.milestone == milestone)
    }
}

struct LogEntry {
    message: String,
    is_error: bool,
}

impl LogEntry {
    fn from_json(line: &str) -> Option<Self> {
        // `kubectl logs --timestamps` and `--prefix` put words in front.
        let start = line.find('{')?;
        let json: Value = serde_json::from_str(&line[start..]).ok()?;
        let message = json["msg"].as_str()?.trim();
        let message = match json["err"].as_str() {
            Some(error) => format!("{message}: {error}"),
            None => message.into(),
        };
        // Only an info line has a verbosity.
        let is_error = json["v"].is_null();
        Some(Self { message, is_error })
    }

    /// Such as `E0102 15:04:05.000000 1 server.go:42] message`. Any other line is all message.
    fn from_klog(line: &str) -> Self {
        if let Some((header, rest)) = line.split_once(".go:")
            && let Some((_line_number, message)) = rest.split_once("] ")
        {
            return Self {
                message: message.into(),
                is_error: header.split(' ').any(is_error_stamp),
            };
        }
        Self {
            message: line.into(),
            is_error: false,
        }
    }

    fn milestone(&self) -> Option<Milestone> {
        let lower = self.message.to_lowercase();
        let (_, milestone) = MILESTONES.iter().find(|(words, _)| lower.contains(words))?;
        Some(*milestone)
    }

    fn shortened(&self) -> String {
        self.message.chars().take(LONGEST_LINE).collect()
    }
}

/// The severity Error or Fatal, followed by the month and day, as in `E0102`.
fn is_error_stamp(word: &str) -> bool {
    word.strip_prefix(['E', 'F'])
        .is_some_and(|date| date.len() == 4 && date.bytes().all(|byte| byte.is_ascii_digit()))
}
