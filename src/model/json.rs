//! Reads JSON, with the path of the field that is wrong.

use serde::de::DeserializeOwned;

use super::Invalid;

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, Invalid> {
    if let Ok(value) = serde_json::from_str(json) {
        return Ok(value);
    }
    // Tracking the path is slow, so that is done only once parsing has failed.
    let mut deserializer = serde_json::Deserializer::from_str(json);
    serde_path_to_error::deserialize(&mut deserializer).map_err(|error| {
        let path = error.path().to_string();
        let message = error.inner().to_string();
        // The position is in this one object's JSON, and not in the user's file.
        let cause = match message.rsplit_once(" at line ") {
            Some((cause, _position)) => cause,
            None => &message,
        };
        Invalid::at(path.trim_start_matches('.'), cause)
    })
}

/// Joins two field paths, either of which may be empty.
pub fn join_field_paths(parent: &str, child: &str) -> String {
    let dot = if parent.is_empty() || child.is_empty() || child.starts_with('[') {
        ""
    } else {
        "."
    };
    format!("{parent}{dot}{child}")
}
