//! Durations, written as Kubernetes writes them.

use std::time::Duration;

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a duration, such as 90s, 5m or 2h30m")]
pub struct InvalidDuration(String);

/// Such as `45s`, `5m30s` or `1h0m0s`.
pub fn format_duration(duration: Duration) -> String {
    let hours = duration.as_secs() / 3600;
    let minutes = duration.as_secs() / 60 % 60;
    let seconds = (duration.as_millis() % 60_000) as f64 / 1000.0;
    match (hours, minutes) {
        (0, 0) => format!("{seconds}s"),
        (0, _) => format!("{minutes}m{seconds}s"),
        _ => format!("{hours}h{minutes}m{seconds}s"),
    }
}

/// Reads `90s`, `5m30s`, `1.5h` or, as kubectl does, a bare number of seconds.
pub fn parse_duration(text: &str) -> Result<Duration, InvalidDuration> {
    if let Ok(signed) = text.parse::<jiff::SignedDuration>()
        && let Ok(duration) = Duration::try_from(signed)
    {
        return Ok(duration);
    }
    match text.parse() {
        Ok(seconds) => Ok(Duration::from_secs(seconds)),
        Err(_) => Err(InvalidDuration(text.into())),
    }
}
