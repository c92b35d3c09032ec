//! YAML as kubectl reads it, which is version 1.1. Nothing outside this module knows of `serde_yaml`.

mod block;
mod locate;
mod parse;
mod scalar;
mod write;

pub use block::block_to_json;
pub use locate::locate;
pub use parse::parse;
pub use scalar::float;
pub use write::to_yaml;

/// The byte at which `serde_yaml` found a fault.
fn offset_of(error: &serde_yaml::Error, text: &str) -> Option<usize> {
    error.location().map(|location| text.floor_char_boundary(location.index()))
}
