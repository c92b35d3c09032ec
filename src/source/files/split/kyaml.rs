//! Cutting the flow-style YAML that `kubectl get -o kyaml` prints, by the lines on which its items
//! close.

use super::{Envelope, Position, Splitter};
use crate::source::files::{
    ReadError,
    error::ReadCause,
    limits,
    piece::{Piece, Role, Syntax},
};

const ITEMS: &[u8] = b"  items: [";
const END_OF_ITEM: &[u8] = b"  }";
/// A smaller list is parsed whole, since one that a person has edited need not keep to the layout.
pub const SMALLEST_CUT: usize = limits::MIB;

/// If the line opens a list's items, the offset of the first in it.
pub fn first_item(line: &[u8]) -> Option<usize> {
    let after_bracket = line.strip_prefix(ITEMS)?.trim_ascii_end();
    (after_bracket == b"{").then_some(ITEMS.len())
}

impl Splitter<'_> {
    pub(super) fn open_kyaml_list(&mut self, head_length: usize) -> Result<(), ReadError> {
        let line = self.window.line();
        let head = Piece::new(
            self.window.take(head_length),
            Syntax::Yaml,
            Role::Document,
            line,
        );
        self.position = Position::KyamlItems(Envelope::open(None, head, "]}")?);
        Ok(())
    }

    pub(super) fn kyaml_item(&mut self, envelope: Envelope) -> Result<Option<Piece>, ReadError> {
        let piece = match self.window.pass_space()? {
            Some(b']') => return self.yaml_document(Some(envelope)),
            Some(b',') => {
                self.window.pass(1);
                None
            }
            _ => Some(self.kyaml_object(Envelope::item_role(Some(&envelope)))?),
        };
        self.position = Position::KyamlItems(envelope);
        Ok(piece)
    }

    fn kyaml_object(&mut self, role: Role) -> Result<Piece, ReadError> {
        let first_line = self.window.line();
        let mut length = 0;
        loop {
            match self.window.line_from(length)? {
                [] => {
                    let cause = ReadCause::Truncated("it ends in the middle of a list");
                    return Err(ReadError::new(cause).on_line(first_line));
                }
                line if line.starts_with(END_OF_ITEM) => break,
                line => length += line.len(),
            }
        }
        Ok(Piece::new(
            self.window.take(length + END_OF_ITEM.len()),
            Syntax::Yaml,
            role,
            first_line,
        ))
    }
}
