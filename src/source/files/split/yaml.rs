//! Cutting YAML by its lines: at document markers, and at the dashes of a list's items.

use super::{
    BYTE_ORDER_MARK, DOS_END_OF_FILE, Envelope, LOGS_START, Position, Splitter,
    anchors::Anchors,
    kyaml,
    yaml_list::{YamlList, is_marker},
};
use crate::source::files::{
    ReadError,
    error::ReadCause,
    piece::{Piece, Role, Seam, Syntax},
};

/// What follows an item of a list.
#[derive(PartialEq)]
enum AfterItem {
    NextItem,
    /// Another field of the list, or another document.
    EndOfItems,
    EndOfFile,
}

impl Splitter<'_> {
    /// Reads a document as far as its end or its items. After its items, it has an `envelope`.
    pub(super) fn yaml_document(
        &mut self,
        envelope: Option<Envelope>,
    ) -> Result<Option<Piece>, ReadError> {
        let first_line = self.window.line();
        let cuts_lists = self.cuts_lists;
        let mut length = 0;
        let mut margin = None;
        let mut follows_items_key = false;
        let mut kyaml_items = None;
        let may_be_kyaml =
            cuts_lists && envelope.is_none() && self.window.line_from(0)?.trim_ascii() == b"{";
        let items_indent = loop {
            let line = self.window.line_from(length)?;
            if ends_document(line) && (length > 0 || envelope.is_some()) {
                break None;
            }
            let may_start_items = cuts_lists && (follows_items_key || length == 0);
            if may_start_items && let Some(indent) = dash_indent(line) {
                break Some(indent);
            }
            if !is_blank(line) {
                let margin = *margin.get_or_insert_with(|| indent_of(line));
                follows_items_key = is_items_key(after_margin(line, margin));
            }
            if may_be_kyaml && kyaml_items.is_none() {
                kyaml_items = kyaml::first_item(line).map(|offset| length + offset);
            }
            length += line.len();
            if let Some(head_length) = kyaml_items
                && length > kyaml::SMALLEST_CUT
            {
                self.open_kyaml_list(head_length)?;
                return Ok(None);
            }
        };
        let piece = Piece::new(
            self.window.take(length),
            Syntax::Yaml,
            Role::Document,
            first_line,
        );
        let Some(indent) = items_indent else {
            return Ok(Some(match envelope {
                Some(envelope) => envelope.close(&piece.text, first_line, Syntax::Yaml),
                None => piece,
            }));
        };
        let list = YamlList {
            margin: margin.unwrap_or(0),
            indent,
            anchors: Anchors::defined_in_head(&piece.text, indent),
        };
        // A bare sequence has no text before its items.
        let envelope = if length > 0 {
            Some(Envelope::open(envelope, piece, "")?)
        } else {
            None
        };
        self.position = Position::YamlItems(envelope, list);
        Ok(None)
    }

    pub(super) fn yaml_item(
        &mut self,
        envelope: Option<Envelope>,
        mut list: YamlList,
    ) -> Result<Piece, ReadError> {
        let first_line = self.window.line();
        let mut length = self.window.line_from(0)?.len();
        let after_item = loop {
            let line = self.window.line_from(length)?;
            let margin = line.get(..=list.indent);
            let is_inside_item =
                margin.is_some_and(|margin| margin.iter().all(|&byte| byte == b' '));
            if !is_inside_item {
                if line.is_empty() {
                    break AfterItem::EndOfFile;
                }
                if dash_indent(line) == Some(list.indent) {
                    break AfterItem::NextItem;
                }
                let is_list_field =
                    envelope.is_some() && starts_with_key(after_margin(line, list.margin));
                if is_list_field || ends_document(line) {
                    break AfterItem::EndOfItems;
                }
            }
            length += line.len();
        };
        let mut text = self.window.take(length);
        // kubectl prints `kind` after `items`, which is all that shows that a YAML list is whole.
        if after_item == AfterItem::EndOfFile
            && let Some(envelope) = &envelope
            && !envelope.text.contains("kind")
        {
            let last_line = first_line + text.lines().count().saturating_sub(1);
            let cause = ReadCause::Truncated("the list ends before its `kind`");
            return Err(ReadError::new(cause).on_line(last_line));
        }

        let earlier = list
            .anchors
            .needed_by(&text)
            .map_err(|limit| ReadError::new(limit).on_line(first_line))?;
        let seam = Seam {
            offset: earlier.text.len(),
            line: first_line,
        };
        if earlier.count > 0 {
            text.insert_str(0, &earlier.text);
        }
        let role = Envelope::item_role(envelope.as_ref());
        self.position = match (after_item, envelope) {
            (AfterItem::NextItem, envelope) => Position::YamlItems(envelope, list),
            (_, Some(envelope)) => Position::AfterYamlItems(envelope),
            (_, None) => Position::BetweenDocuments,
        };
        Ok(Piece {
            text,
            syntax: Syntax::YamlEntry {
                index: earlier.count,
            },
            role,
            line: first_line,
            seam: Some(seam),
        })
    }
}

fn ends_document(line: &[u8]) -> bool {
    matches!(line, [] | [DOS_END_OF_FILE])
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
