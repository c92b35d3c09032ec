//! YAML as kubectl reads it, which is version 1.1. Nothing outside this module knows of
//! `serde_yaml`.

mod block;
mod locate;
mod parse;
mod scalar;
mod write;

use std::borrow::Cow;

pub use block::block_to_json;
pub use locate::locate;
pub use parse::{ParseError, parse, parse_refusing_repeats};
pub use scalar::float;
pub use write::to_yaml;

/// Editors leave tabs on blank lines and before comments, which the parser refuses. No offset
/// moves.
fn without_idle_tabs(text: &str) -> Cow<'_, str> {
    if !text.contains('\t') {
        return text.into();
    }
    let mut cleaned = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if matches!(line.trim_ascii_start().as_bytes(), [] | [b'#', ..]) {
            cleaned.push_str(&line.replace('\t', " "));
        } else {
            cleaned.push_str(line);
        }
    }
    cleaned.into()
}

/// The byte at which `serde_yaml` found a fault.
fn offset_of(error: &serde_yaml::Error, text: &str) -> Option<usize> {
    error
        .location()
        .map(|location| text.floor_char_boundary(location.index()))
}
