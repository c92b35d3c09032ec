//! Cutting YAML by its lines: at document markers, and at the dashes of a list's items.

use super::{BYTE_ORDER_MARK, Envelope, LOGS_START, Place, Splitter, anchors::Anchors, kyaml};
use crate::source::files::{
    ReadError,
    error::Cause,
    piece::{Piece, Role, Syntax},
};

/// The items of the list that is being cut.
pub struct Entries {
    /// The indent of the list's own fields.
    margin: usize,
    indent: usize,
    anchors: Anchors,
}

impl Splitter<'_> {
    /// Reads a document as far as its end or its items. After its items, it has an `envelope`.
    pub(super) fn yaml_document(
        &mut self,
        envelope: Option<Envelope>,
    ) -> Result<Option<Piece>, ReadError> {
        let (first_line, cuts_lists) = (self.window.line(), self.cuts_lists);
        let mut length = 0;
        let (mut margin, mut follows_items_key, mut kyaml_items) = (None, false, None);
        let may_be_kyaml =
            cuts_lists && envelope.is_none() && self.window.line_from(0)?.trim_ascii() == b"{";
        let indent = loop {
            let line = self.window.line_from(length)?;
            if ends_document(line) && (length > 0 || envelope.is_some()) {
                break None;
            }
            if let Some(indent) =
                dash_indent(line).filter(|_| cuts_lists && (follows_items_key || length == 0))
            {
                break Some(indent);
            }
            if !is_blank(line) {
                follows_items_key = is_items_key(after_margin(
                    line,
                    *margin.get_or_insert_with(|| indent_of(line)),
                ));
            }
            if may_be_kyaml && kyaml_items.is_none() {
                kyaml_items = kyaml::first_item(line).map(|offset| length + offset);
            }
            length += line.len();
            if let Some(head_length) = kyaml_items.filter(|_| length > kyaml::SMALLEST_CUT) {
                return self.open_kyaml_list(head_length).map(|()| None);
            }
        };
        let piece = Piece::new(
            self.window.take(length),
            Syntax::Yaml,
            Role::Document,
            first_line,
        );
        let Some(indent) = indent else {
            return Ok(Some(match envelope {
                Some(envelope) => envelope.close(&piece.text, first_line, Syntax::Yaml),
                None => piece,
            }));
        };
        let entries = Entries {
            margin: margin.unwrap_or(0),
            indent,
            anchors: Anchors::defined_in_head(&piece.text, indent),
        };
        let envelope = (length > 0)
            .then(|| Envelope::open(envelope, piece, ""))
            .transpose()?;
        self.place = Place::YamlItems(envelope, entries);
        Ok(None)
    }

    pub(super) fn yaml_item(
        &mut self,
        envelope: Option<Envelope>,
        mut entries: Entries,
    ) -> Result<Piece, ReadError> {
        let first_line = self.window.line();
        let mut length = self.window.line_from(0)?.len();
        let (is_last, ends_file) = loop {
            let line = self.window.line_from(length)?;
            if !line
                .get(..=entries.indent)
                .is_some_and(|start| start.iter().all(|&byte| byte == b' '))
            {
                if dash_indent(line) == Some(entries.indent) {
                    break (false, false);
                }
                if ends_document(line)
                    || (envelope.is_some() && starts_with_key(after_margin(line, entries.margin)))
                {
                    break (true, line.is_empty());
                }
            }
            length += line.len();
        };
        let text = self.window.take(length);
        // kubectl prints `kind` after `items`, which is all that shows that a YAML list is whole.
        if ends_file
            && envelope
                .as_ref()
                .is_some_and(|envelope| !envelope.text.contains("kind"))
        {
            let last_line = first_line + text.lines().count().saturating_sub(1);
            return Err(
                ReadError::new(Cause::Truncated("the list ends before its `kind`"))
                    .on_line(last_line),
            );
        }

        let (earlier, index) = entries
            .anchors
            .needed_by(&text)
            .map_err(|l| ReadError::new(l).on_line(first_line))?;
        let seam = Some((earlier.len(), first_line));
        let text = if earlier.is_empty() {
            text
        } else {
            earlier + &text
        };
        let role = Envelope::item_role(envelope.as_ref());
        self.place = match is_last {
            true => envelope.map_or(Place::BetweenDocuments, Place::AfterYamlItems),
            false => Place::YamlItems(envelope, entries),
        };
        Ok(Piece {
            seam,
            ..Piece::new(text, Syntax::YamlEntry { index }, role, first_line)
        })
    }
}

/// A marker counts only at the start of a line, so one inside a block scalar, which is indented, does not.
pub fn is_marker(line: &[u8]) -> bool {
    (line.starts_with(b"---") || line.starts_with(b"..."))
        && line
            .get(3)
            .is_none_or(|byte| byte.is_ascii_whitespace() || *byte == b'#')
}

fn ends_document(line: &[u8]) -> bool {
    matches!(line, [] | [0x1a])
        || is_marker(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line))
        || line.starts_with(LOGS_START)
}

fn is_blank(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [] | [b'#', ..])
}

fn indent_of(line: &[u8]) -> usize {
    line.iter().take_while(|&&byte| byte == b' ').count()
}

fn after_margin(line: &[u8], margin: usize) -> &[u8] {
    &line[margin.min(indent_of(line))..]
}

fn is_items_key(line: &[u8]) -> bool {
    let keys: [&[u8]; 3] = [b"items:", b"\"items\":", b"'items':"];
    keys.iter()
        .any(|key| line.strip_prefix(*key).is_some_and(is_blank))
}

fn dash_indent(line: &[u8]) -> Option<usize> {
    let indent = indent_of(line);
    matches!(line[indent..], [b'-'] | [b'-', b' ' | b'\r' | b'\n', ..]).then_some(indent)
}

fn starts_with_key(line: &[u8]) -> bool {
    let length = line
        .iter()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"-_./\"'".contains(byte))
        .count();
    length > 0 && line[length..].trim_ascii_start().starts_with(b":")
}
