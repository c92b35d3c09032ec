//! A stretch of a file that can be parsed by itself, and the way back from it to the file's lines.

use std::sync::Arc;

use serde_json::Value;

use super::{
    ReadError,
    envelope::ItemType,
    error::ReadCause,
    mistakes::{self, Mistake},
    outline::{Outline, ScanScope},
    yaml,
};
use crate::model::join_field_paths;

#[derive(Clone, Debug)]
pub struct Piece {
    pub text: String,
    pub syntax: Syntax,
    pub role: Role,
    /// The file's line on which the object starts.
    pub line: usize,
    pub seam: Option<Seam>,
}

/// Where the second part starts, in text that is joined from two places in the file.
#[derive(Clone, Copy, Debug)]
pub struct Seam {
    pub offset: usize,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub enum Syntax {
    Json(Outline),
    Yaml,
    /// A YAML sequence whose last entry is the object. The `index` entries before it define anchors
    /// that it uses.
    YamlEntry {
        index: usize,
    },
}

#[derive(Clone, Debug)]
pub enum Role {
    Document,
    /// An item of a list, with its type if the list has given that by now.
    Item(Option<Arc<ItemType>>),
    /// What is left of a list without its items. It follows them.
    Envelope,
}

impl Piece {
    pub fn new(text: String, syntax: Syntax, role: Role, line: usize) -> Self {
        Self {
            text,
            syntax,
            role,
            line,
            seam: None,
        }
    }

    /// The object as JSON that is not yet parsed or checked, where there is a quick way to that.
    pub fn quick_json<'a>(&'a self, buffer: &'a mut Vec<u8>) -> Option<(&'a str, Outline)> {
        let json = match &self.syntax {
            Syntax::Json(outline) => return Some((&self.text, outline.clone())),
            Syntax::Yaml => yaml::block_to_json(&self.text, buffer)?,
            Syntax::YamlEntry { index: 0 } => yaml::block_to_json(&self.text, buffer)?
                .strip_prefix('[')?
                .strip_suffix(']')?,
            Syntax::YamlEntry { .. } => return None,
        };
        match Outline::scan(json.as_bytes(), ScanScope::Whole) {
            Ok(Some(outline)) if outline.length == json.len() => Some((json, outline)),
            _ => None,
        }
    }

    /// The object, by the slow way that accepts all that kubectl does.
    pub fn value(&self) -> Result<Value, ReadError> {
        let from_yaml = || {
            yaml::parse(&self.text).map_err(|fault| self.error_at_offset(fault.offset, fault.cause))
        };
        match self.syntax {
            // What starts like JSON may be YAML, with comments or a trailing comma.
            Syntax::Json(_) => serde_json::from_str(&self.text)
                .or_else(|error| from_yaml().map_err(|_| self.json_error(&error))),
            Syntax::Yaml => from_yaml(),
            Syntax::YamlEntry { index } => match from_yaml()? {
                Value::Array(mut entries) if entries.len() == index + 1 => {
                    Ok(entries.swap_remove(index))
                }
                _ => Err(self.error_at(
                    "",
                    ReadCause::NotAnObject("a list entry that is indented oddly"),
                )),
            },
        }
    }

    /// Whether two objects may have run together, for want of a `---` or a dash.
    pub fn repeats_kind(&self) -> bool {
        if let Syntax::Json(outline) = &self.syntax {
            return outline.repeats_kind;
        }
        let own_text = self.text.get(self.seam_offset()..).unwrap_or_default();
        // The object's own fields are those at the column of its first.
        let mut margin = None;
        let mut kinds = 0;
        for line in own_text.lines() {
            let field = line.trim_start_matches([' ', '-']);
            if !field.starts_with(char::is_alphabetic) {
                continue;
            }
            let column = line.len() - field.len();
            if column == *margin.get_or_insert(column) && field.starts_with("kind:") {
                kinds += 1;
            }
        }
        kinds > 1
    }

    fn seam_offset(&self) -> usize {
        self.seam.map_or(0, |seam| seam.offset)
    }

    pub fn json_error(&self, error: &serde_json::Error) -> ReadError {
        let cause = if error.is_eof() {
            ReadCause::Truncated("it ends in the middle of an object")
        } else {
            // The parser's line numbers count from the start of the piece, not of the file.
            let mut message = error.to_string();
            if let Some(position) = message.rfind(" at line ") {
                message.truncate(position);
            }
            ReadCause::Syntax {
                language: "JSON",
                message,
            }
        };
        let line_start: usize = self
            .text
            .split_inclusive('\n')
            .take(error.line().max(1) - 1)
            .map(str::len)
            .sum();
        self.error_at_offset(line_start + error.column().saturating_sub(1), cause)
    }

    /// An error that points at a field of the object, or as near to it as the text goes.
    pub fn error_at(&self, path: &str, cause: ReadCause) -> ReadError {
        self.error_at_offset(self.offset_of(path), cause)
    }

    pub fn line_of(&self, path: &str) -> usize {
        self.line_at(self.offset_of(path))
    }

    pub fn error_at_offset(&self, offset: usize, cause: ReadCause) -> ReadError {
        let last_offset = self.text.trim_end().len().saturating_sub(1);
        let offset = self.text.floor_char_boundary(offset.min(last_offset));
        let Mistake { offset, cause } =
            mistakes::recognise(&self.text, offset, &cause).unwrap_or(Mistake { offset, cause });
        ReadError::new(cause)
            .on_line(self.line_at(offset))
            .showing(&self.text, offset)
    }

    fn offset_of(&self, path: &str) -> usize {
        match self.syntax {
            Syntax::YamlEntry { index } => {
                let path = join_field_paths(&format!("[{index}]"), path);
                // What an alias stands for is shown at the alias, since its own lines are
                // elsewhere.
                yaml::locate(&self.text, &path).max(self.seam_offset())
            }
            _ => yaml::locate(&self.text, path),
        }
    }

    fn line_at(&self, offset: usize) -> usize {
        let start = match self.seam {
            Some(seam) if seam.offset <= offset => seam,
            _ if matches!(self.syntax, Syntax::YamlEntry { index: 1.. }) => return self.line,
            _ => Seam {
                offset: 0,
                line: self.line,
            },
        };
        let between = self
            .text
            .as_bytes()
            .get(start.offset..offset)
            .unwrap_or_default();
        start.line + memchr::memchr_iter(b'\n', between).count()
    }
}
