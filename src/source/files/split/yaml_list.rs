//! Where a YAML list and its document end.

use super::anchors::Anchors;

/// The items of the list that is being cut.
pub struct YamlList {
    /// The indent of the list's own fields.
    pub margin: usize,
    pub indent: usize,
    pub anchors: Anchors,
}

/// A marker counts only at the start of a line, so one inside a block scalar, which is indented,
/// does not.
pub fn is_marker(line: &[u8]) -> bool {
    (line.starts_with(b"---") || line.starts_with(b"..."))
        && line
            .get(3)
            .is_none_or(|byte| byte.is_ascii_whitespace() || *byte == b'#')
}
