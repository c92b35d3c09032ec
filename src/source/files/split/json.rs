//! Cutting JSON: one document after another, and the items of a list.

use super::{Envelope, Place, Splitter};
use crate::source::files::{
    ReadError,
    error::Cause,
    outline::{Outline, Scope},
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
            self.place = Place::JsonItems(None);
            return Ok(None);
        }
        let piece = self.json_piece(
            if self.cuts_lists {
                Scope::UpToItems
            } else {
                Scope::Whole
            },
            Role::Document,
        )?;
        if !opens_items(&piece) {
            return Ok(Some(piece));
        }
        self.place = Place::JsonItems(Some(Envelope::open(None, piece, "]}")?));
        Ok(None)
    }

    pub(super) fn json_item(
        &mut self,
        envelope: Option<Envelope>,
    ) -> Result<Option<Piece>, ReadError> {
        let piece = match self.window.pass_space()? {
            Some(b'{') => {
                Some(self.json_piece(Scope::Whole, Envelope::item_role(envelope.as_ref()))?)
            }
            Some(b']') => {
                self.window.pass(1);
                return envelope.map_or(Ok(None), |envelope| self.json_after_items(envelope));
            }
            _ => {
                self.pass_json_filler()?;
                None
            }
        };
        self.place = Place::JsonItems(envelope);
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
                return Err(
                    ReadError::new(Cause::Truncated("it ends in the middle of a list"))
                        .on_line(line),
                );
            }
            other => {
                let error = ReadError::new(Cause::NotAnObject(
                    "something else among the items of a list",
                ));
                return Err(error
                    .on_line(line)
                    .showing(&String::from_utf8_lossy(other), 0));
            }
        }
        Ok(())
    }

    fn json_after_items(&mut self, mut envelope: Envelope) -> Result<Option<Piece>, ReadError> {
        envelope.text.push(']');
        let tail = self.json_piece(Scope::AfterItems, Role::Envelope)?;
        if !opens_items(&tail) {
            return Ok(Some(envelope.close(&tail.text, tail.line, tail.syntax)));
        }
        self.place = Place::JsonItems(Some(Envelope::open(Some(envelope), tail, "]}")?));
        Ok(None)
    }

    fn json_piece(&mut self, scope: Scope, role: Role) -> Result<Piece, ReadError> {
        let line = self.window.line();
        loop {
            let stop = match Outline::scan(self.window.rest(), scope) {
                Ok(Some(outline)) => {
                    let text = self.window.take(outline.length);
                    // Replacing bytes that are not UTF-8 moves what follows them.
                    let moved = (text.len() != outline.length)
                        .then(|| Outline::scan(text.as_bytes(), scope));
                    let outline = moved
                        .and_then(|scan| scan.ok().flatten())
                        .unwrap_or(outline);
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

    /// One missing quote or brace also makes an object run on, so a syntax error comes before what stopped the scan.
    fn why_unclosed(&mut self, scope: Scope, stop: Option<ReadError>) -> ReadError {
        let line = self.window.line();
        let opening = if scope == Scope::AfterItems {
            r#"{"items":[]"#
        } else {
            ""
        };
        let text = format!("{opening}{}", self.window.take(self.window.rest().len()));
        let piece = Piece::new(text, Syntax::Json(Outline::default()), Role::Document, line);
        match (
            serde_json::from_str::<serde::de::IgnoredAny>(&piece.text),
            stop,
        ) {
            (Err(error), stop) if stop.is_none() || !error.is_eof() => piece.json_error(&error),
            (_, stop) => {
                stop.unwrap_or_else(|| ReadError::new(Cause::Truncated("an object is not closed")))
            }
        }
    }
}

fn opens_items(piece: &Piece) -> bool {
    matches!(&piece.syntax, Syntax::Json(outline) if outline.opens_items)
}
