//! The YAML that kubectl prints, straight into JSON text, many times faster than the general
//! parser.
//!
//! It takes block maps and sequences with ASCII scalars of one line each, and gives up on anything
//! else. It never reports an error: the general parser decides what is wrong.

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};

use super::scalar;
use crate::source::files::limits;

/// YAML allows no longer key without a `?` before it.
const LONGEST_KEY: usize = 1000;

/// Writes `text` as JSON into `buffer`, keeping repeated keys, or gives `None`.
pub fn block_to_json<'a>(text: &str, buffer: &'a mut Vec<u8>) -> Option<&'a str> {
    let is_ordinary = |byte| matches!(byte, b' '..=b'~' | b'\n' | b'\r');
    let has_lone_return =
        memchr::memchr_iter(b'\r', text.as_bytes()).any(|at| !text[at + 1..].starts_with('\n'));
    // A fold without an early exit is vectorised.
    if has_lone_return || !text.bytes().fold(true, |all, byte| all & is_ordinary(byte)) {
        return None;
    }
    buffer.clear();
    let mut reader = Reader {
        unread: text,
        indent: 0,
        line: "",
        json: buffer,
    };
    reader.next_line();
    reader.collection(0)?;
    if !reader.line.is_empty() {
        return None;
    }
    str::from_utf8(buffer).ok()
}

struct Reader<'a> {
    unread: &'a str,
    /// The column at which `line` starts.
    indent: usize,
    /// What is left of the current line. It is empty only at the end of the text.
    line: &'a str,
    json: &'a mut Vec<u8>,
}

impl Reader<'_> {
    fn next_line(&mut self) {
        self.indent = 0;
        self.line = "";
        while !self.unread.is_empty() {
            let length = memchr::memchr(b'\n', self.unread.as_bytes())
                .map_or(self.unread.len(), |at| at + 1);
            let (line, unread) = self.unread.split_at(length);
            self.unread = unread;
            let content = line.trim_ascii_start();
            if !content.is_empty() && !content.starts_with('#') {
                self.indent = line.len() - content.len();
                self.line = content.trim_ascii_end();
                return;
            }
        }
    }

    fn is_at_dash(&self) -> bool {
        self.line.starts_with("- ")
    }

    /// Whether the current line belongs to a collection that starts at `indent`, or to its last
    /// value.
    fn is_within(&self, indent: usize) -> bool {
        !self.line.is_empty() && self.indent >= indent
    }

    fn collection(&mut self, depth: usize) -> Option<()> {
        if depth == limits::DEPTH || self.line.is_empty() {
            return None;
        }
        if self.is_at_dash() {
            self.sequence(depth)
        } else {
            self.map(depth)
        }
    }

    fn sequence(&mut self, depth: usize) -> Option<()> {
        let indent = self.indent;
        let mut is_first = true;
        CompactFormatter.begin_array(self.json).ok()?;
        while self.is_within(indent) {
            if self.indent > indent {
                return None;
            }
            // A sequence may have the same indent as the map that holds it.
            if !self.is_at_dash() {
                break;
            }
            CompactFormatter
                .begin_array_value(self.json, is_first)
                .ok()?;
            self.entry(depth)?;
            is_first = false;
        }
        CompactFormatter.end_array(self.json).ok()
    }

    fn map(&mut self, depth: usize) -> Option<()> {
        let indent = self.indent;
        let mut is_first = true;
        CompactFormatter.begin_object(self.json).ok()?;
        while self.is_within(indent) {
            if self.indent > indent {
                return None;
            }
            CompactFormatter
                .begin_object_key(self.json, is_first)
                .ok()?;
            self.field(depth)?;
            is_first = false;
        }
        CompactFormatter.end_object(self.json).ok()
    }

    fn entry(&mut self, depth: usize) -> Option<()> {
        let content = self.line[1..].trim_ascii_start();
        self.indent += self.line.len() - content.len();
        self.line = content;
        if self.is_at_dash() || split_field(content).is_some() {
            return self.collection(depth + 1);
        }
        self.value(content)
    }

    fn field(&mut self, depth: usize) -> Option<()> {
        let (key, value) = split_field(self.line)?;
        if !is_plain(key)
            || key.len() > LONGEST_KEY
            || key.ends_with(' ')
            || scalar::resolve(key).is_some()
        {
            return None;
        }
        self.write(key)?;
        CompactFormatter.begin_object_value(self.json).ok()?;
        if !value.is_empty() {
            return self.value(value);
        }
        let indent = self.indent;
        self.next_line();
        if self.indent > indent || (self.indent == indent && self.is_at_dash()) {
            return self.collection(depth + 1);
        }
        CompactFormatter.write_null(self.json).ok()
    }

    fn value(&mut self, text: &str) -> Option<()> {
        match text.as_bytes() {
            b"{}" | b"[]" => self.write_verbatim(text)?,
            [b'"', inner @ .., b'"'] if has_only_json_escapes(inner) => {
                self.write_verbatim(text)?;
            }
            [b'\'', inner @ .., b'\''] if !inner.contains(&b'\'') => {
                self.write(&text[1..text.len() - 1])?;
            }
            _ if !is_plain(text) || split_field(text).is_some() => return None,
            _ => match scalar::resolve(text) {
                Some(value) => self.write(&value)?,
                None => self.write(text)?,
            },
        }
        self.next_line();
        Some(())
    }

    fn write(&mut self, scalar: &(impl Serialize + ?Sized)) -> Option<()> {
        serde_json::to_writer(&mut *self.json, scalar).ok()
    }

    /// For YAML that is JSON as it stands.
    fn write_verbatim(&mut self, json: &str) -> Option<()> {
        CompactFormatter.write_raw_fragment(self.json, json).ok()
    }
}

/// The key and the value of `key: value`, where the key has no quotes.
fn split_field(line: &str) -> Option<(&str, &str)> {
    let bytes = line.as_bytes();
    let colon = (0..bytes.len())
        .find(|&at| bytes[at] == b':' && bytes.get(at + 1).is_none_or(|&next| next == b' '))?;
    if line.starts_with(['"', '\'']) {
        return None;
    }
    Some((&line[..colon], line[colon + 1..].trim_ascii_start()))
}

/// Whether `text` is surely a scalar without quotes, and no indicator, comment, `<<` or `.inf`.
fn is_plain(text: &str) -> bool {
    let starts_well = match text.as_bytes() {
        [b'-', b'-', next, ..] => next.is_ascii_alphanumeric(),
        [b'-', next, ..] => next.is_ascii_alphanumeric(),
        [b'.'] => true,
        [first, ..] => first.is_ascii_alphanumeric() || b"/$_(".contains(first),
        [] => false,
    };
    starts_well && !text.bytes().any(|byte| byte == b'#')
}

fn has_only_json_escapes(quoted: &[u8]) -> bool {
    let mut bytes = quoted.iter();
    while let Some(&byte) = bytes.next() {
        if byte == b'"'
            || (byte == b'\\' && !matches!(bytes.next(), Some(b'"' | b'\\' | b'n' | b'r' | b't')))
        {
            return false;
        }
    }
    true
}
