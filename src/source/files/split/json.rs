//! Cutting JSON: one document after another, and the items of a list.

use super::{Envelope, Position, Splitter};
use crate::source::files::{
    ReadError,
    error::ReadCause,
    outline::{Outline, ScanScope},
    piece::{Piece, Role, Syntax},
};

impl Splitter<'_> {
    /// A YAML document may open with a brace too, but then its keys are seldom quoted.
    pub(super) fn is_at_json(&mut self) -> Result<bool, ReadError> {
        let mut marks = self
            .window
            .peek(256)?
            .iter()
            .filter(|byte| !byte.is_ascii_whitespace());
        Ok(matches!(
            (marks.next(), marks.next(), marks.next()),
            (Some(b'{'), Some(b'"') | None, _) | (Some(b'['), Some(b'{'), Some(b'"'))
        ))
    }

    pub(super) fn json_document(&mut self) -> Result<Option<Piece>, ReadError> {
        if self.window.pass_space()? == Some(b'[') && self.cuts_lists {
            self.window.pass(1);
            self.position = Position::JsonItems(None);
            return Ok(None);
        }
        let scope = if self.cuts_lists {
            ScanScope::UpToItems
        } else {
            ScanScope::Whole
        };
        let piece = self.json_piece(scope, Role::Document)?;
        if !opens_items(&piece) {
            return Ok(Some(piece));
        }
        self.position = Position::JsonItems(Some(Envelope::open(None, piece, "]}")?));
        Ok(None)
    }

    pub(super) fn json_item(
        &mut self,
        envelope: Option<Envelope>,
    ) -> Result<Option<Piece>, ReadError> {
        let piece = match self.window.pass_space()? {
            Some(b'{') => {
                Some(self.json_piece(ScanScope::Whole, Envelope::item_role(envelope.as_ref()))?)
            }
            Some(b']') => {
                self.window.pass(1);
                return match envelope {
                    Some(envelope) => self.json_after_items(envelope),
                    None => Ok(None),
                };
            }
            _ => {
                self.pass_json_filler()?;
                None
            }
        };
        self.position = Position::JsonItems(envelope);
        Ok(piece)
    }

    /// Passes one thing that may stand between items.
    fn pass_json_filler(&mut self) -> Result<(), ReadError> {
        let line = self.window.line();
        match self.window.peek(4)? {
            [b',', ..] => self.window.pass(1),
            [b'n', b'u', b'l', b'l', ..] => self.window.pass(4),
            [b'#', ..] => self.window.pass_line()?,
            [] => {
                let cause = ReadCause::Truncated("it ends in the middle of a list");
                return Err(ReadError::new(cause).on_line(line));
            }
            other => {
                let cause = ReadCause::NotAnObject("something else among the items of a list");
                let shown = String::from_utf8_lossy(other);
                return Err(ReadError::new(cause).on_line(line).showing(&shown, 0));
            }
        }
        Ok(())
    }

    fn json_after_items(&mut self, mut envelope: Envelope) -> Result<Option<Piece>, ReadError> {
        envelope.text.push(']');
        let tail = self.json_piece(ScanScope::AfterItems, Role::Envelope)?;
        if !opens_items(&tail) {
            return Ok(Some(envelope.close(&tail.text, tail.line, tail.syntax)));
        }
        self.position = Position::JsonItems(Some(Envelope::open(Some(envelope), tail, "]}")?));
        Ok(None)
    }

    fn json_piece(&mut self, scope: ScanScope, role: Role) -> Result<Piece, ReadError> {
        let line = self.window.line();
        loop {
            let stop = match Outline::scan(self.window.rest(), scope) {
                Ok(Some(mut outline)) => {
                    let text = self.window.take(outline.length);
                    // Replacing bytes that are not UTF-8 moves what follows them.
                    if text.len() != outline.length
                        && let Ok(Some(moved)) = Outline::scan(text.as_bytes(), scope)
                    {
                        outline = moved;
                    }
                    return Ok(Piece::new(text, Syntax::Json(outline), role, line));
                }
                Ok(None) => match self.window.grow() {
                    Ok(true) => continue,
                    Ok(false) => None,
                    Err(error) => Some(error),
                },
                Err(limit) => Some(ReadError::new(limit).on_line(line)),
            };
            return Err(self.why_unclosed(scope, stop));
        }
    }

    /// One missing quote or brace also makes an object run on, so a syntax error comes before what
    /// stopped the scan.
    fn why_unclosed(&mut self, scope: ScanScope, stop: Option<ReadError>) -> ReadError {
        let line = self.window.line();
        let opening = if scope == ScanScope::AfterItems {
            r#"{"items":[]"#
        } else {
            ""
        };
        let text = format!("{opening}{}", self.window.take(self.window.rest().len()));
        let piece = Piece::new(text, Syntax::Json(Outline::default()), Role::Document, line);
        if let Err(error) = serde_json::from_str::<serde::de::IgnoredAny>(&piece.text)
            && (stop.is_none() || !error.is_eof())
        {
            return piece.json_error(&error);
        }
        stop.unwrap_or_else(|| ReadError::new(ReadCause::Truncated("an object is not closed")))
    }
}

fn opens_items(piece: &Piece) -> bool {
    matches!(&piece.syntax, Syntax::Json(outline) if outline.opens_items)
}
