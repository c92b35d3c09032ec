//! A stretch of a file that can be parsed by itself, and the way back from it to the file's lines.

use std::sync::Arc;

use serde_json::Value;

use super::{
    ReadError,
    envelope::ItemType,
    error::Cause,
    mistakes,
    outline::{Outline, Scope},
    yaml,
};

#[derive(Clone, Debug)]
pub struct Piece {
    pub text: String,
    pub syntax: Syntax,
    pub role: Role,
    /// The file's line on which the object starts.
    pub line: usize,
    /// For text joined from two places in the file: the offset of the second part, and its line.
    pub seam: Option<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub enum Syntax {
    Json(Outline),
    Yaml,
    /// A YAML sequence whose last entry is the object. The `index` entries before it define anchors that it uses.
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
    pub fn quick_json<'a>(&'a self, buffer: &'a mut String) -> Option<(&'a str, Outline)> {
        let json = match &self.syntax {
            Syntax::Json(outline) => return Some((&self.text, outline.clone())),
            Syntax::Yaml => yaml::block_to_json(&self.text, buffer)?,
            Syntax::YamlEntry { index: 0 } => yaml::block_to_json(&self.text, buffer)?
                .strip_prefix('[')?
                .strip_suffix(']')?,
            Syntax::YamlEntry { .. } => return None,
        };
        let outline = Outline::scan(json.as_bytes(), Scope::Whole).ok()??;
        (outline.length == json.len()).then_some((json, outline))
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
                    Cause::NotAnObject("a list entry that is indented oddly"),
                )),
            },
        }
    }

    /// Whether two objects may have run together, for want of a `---` or a dash.
    pub fn repeats_kind(&self) -> bool {
        if let Syntax::Json(outline) = &self.syntax {
            return outline.repeats_kind;
        }
        let own_text = self
            .text
            .get(self.seam.map_or(0, |(offset, _)| offset)..)
            .unwrap_or_default();
        let fields = own_text.lines().filter_map(|line| {
            let field = line.trim_start_matches([' ', '-']);
            field
                .starts_with(char::is_alphabetic)
                .then_some((line.len() - field.len(), field))
        });
        let mut fields = fields.peekable();
        let margin = fields.peek().map(|&(column, _)| column);
        fields
            .filter(|&(column, field)| Some(column) == margin && field.starts_with("kind:"))
            .count()
            > 1
    }

    pub fn json_error(&self, error: &serde_json::Error) -> ReadError {
        let message = error.to_string();
        let message = message
            .rsplit_once(" at line ")
            .map_or(&*message, |(message, _)| message)
            .into();
        let cause = match error.is_eof() {
            true => Cause::Truncated("it ends in the middle of an object"),
            false => Cause::Syntax {
                language: "JSON",
                message,
            },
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
    pub fn error_at(&self, path: &str, cause: Cause) -> ReadError {
        self.error_at_offset(self.offset_of(path), cause)
    }

    pub fn line_of(&self, path: &str) -> usize {
        self.line_at(self.offset_of(path))
    }

    pub fn error_at_offset(&self, offset: usize, cause: Cause) -> ReadError {
        let offset = self
            .text
            .floor_char_boundary(offset.min(self.text.trim_end().len().saturating_sub(1)));
        let (offset, cause) =
            mistakes::recognise(&self.text, offset, &cause).unwrap_or((offset, cause));
        ReadError::new(cause)
            .on_line(self.line_at(offset))
            .showing(&self.text, offset)
    }

    fn offset_of(&self, path: &str) -> usize {
        match self.syntax {
            Syntax::YamlEntry { index } => {
                let start = self.seam.map_or(0, |(offset, _)| offset);
                // What an alias stands for is shown at the alias, since its own lines are elsewhere.
                yaml::locate(&self.text, &join(&format!("[{index}]"), path)).max(start)
            }
            _ => yaml::locate(&self.text, path),
        }
    }

    fn line_at(&self, offset: usize) -> usize {
        let (start, line) = match self.seam {
            Some((start, line)) if start <= offset => (start, line),
            _ if matches!(self.syntax, Syntax::YamlEntry { index: 1.. }) => return self.line,
            _ => (0, self.line),
        };
        line + memchr::memchr_iter(
            b'\n',
            self.text.as_bytes().get(start..offset).unwrap_or_default(),
        )
        .count()
    }
}

/// Joins two field paths, either of which may be empty.
pub fn join(parent: &str, child: &str) -> String {
    let dot = if parent.is_empty() || child.is_empty() || child.starts_with('[') {
        ""
    } else {
        "."
    };
    format!("{parent}{dot}{child}")
}
