//! What a scheduler's log says, as klog text or JSON. Its times have no year or zone, so only its order counts.

use serde_json::Value;

const LONGEST_LINE: usize = 300;

/// A change in the life of the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    SeeksLease,
    Works,
    LostLease,
    Exited,
}

/// In lower case, since releases differ in that. The first that matches counts.
const TURNS: [(&str, Turn); 13] = [
    ("unable to schedule pod", Turn::Works),
    ("successfully bound pod", Turn::Works),
    ("error scheduling pod", Turn::Works),
    ("successfully acquired lease", Turn::Works),
    ("attempting to acquire leader lease", Turn::SeeksLease),
    ("starting kubernetes scheduler", Turn::SeeksLease),
    ("failed to renew lease", Turn::LostLease),
    ("leaderelection lost", Turn::LostLease),
    ("requested to terminate", Turn::Exited),
    ("command failed", Turn::Exited),
    ("panic: ", Turn::Exited),
    ("fatal error: ", Turn::Exited),
    ("finished without leader elect", Turn::Exited),
];

#[derive(Clone, Debug, Default)]
pub struct Log {
    /// The file or the pod.
    pub name: String,
    pub last_turn: Option<(Turn, String)>,
    /// The last error since the last turn, such as a refused request for the Lease.
    pub last_error: Option<String>,
}

impl Log {
    pub fn parse(name: String, text: &str) -> Self {
        let mut log = Self {
            name,
            ..Self::default()
        };
        for (message, is_error) in text.lines().map(entry) {
            let lower = message.to_lowercase();
            let short = || message.chars().take(LONGEST_LINE).collect();
            if let Some(&(_, turn)) = TURNS.iter().find(|(words, _)| lower.contains(words)) {
                (log.last_turn, log.last_error) = (Some((turn, short())), None);
            } else if is_error {
                log.last_error = Some(short());
            }
        }
        log
    }
}

/// A line's message, and whether it is an error.
fn entry(line: &str) -> (String, bool) {
    // `kubectl logs --timestamps` and `--prefix` put words in front.
    let json = line
        .find('{')
        .and_then(|start| serde_json::from_str::<Value>(&line[start..]).ok());
    if let Some((message, error)) = json
        .as_ref()
        .and_then(|json| Some((json["msg"].as_str()?, json["err"].as_str())))
    {
        let is_error = json.as_ref().is_some_and(|json| json["v"].is_null());
        return (
            error.map_or(message.trim().into(), |error| {
                format!("{}: {error}", message.trim())
            }),
            is_error,
        );
    }
    let is_error_stamp = |word: &str| {
        word.strip_prefix(['E', 'F'])
            .is_some_and(|day| day.len() == 4 && day.bytes().all(|b| b.is_ascii_digit()))
    };
    match line
        .split_once(".go:")
        .and_then(|(head, rest)| Some((head, rest.split_once("] ")?.1)))
    {
        Some((head, message)) => (message.into(), head.split(' ').any(is_error_stamp)),
        None => (line.into(), false),
    }
}
