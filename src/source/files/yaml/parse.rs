//! Any YAML document into the JSON value that kubectl would send.

use std::{cell::Cell, fmt};

use serde::de::{self, DeserializeSeed, VariantAccess};
use serde_json::{Map, Value};

use super::scalar;
use crate::source::files::{
    error::{Limit, ReadCause},
    limits,
};

/// Brackets in scripts need not pair up, so the guess at nesting has a wide margin.
const MOST_OPEN_BRACKETS: usize = 10 * limits::DEPTH;

pub struct ParseError {
    pub offset: usize,
    pub cause: ReadCause,
}

pub fn parse(text: &str) -> Result<Value, ParseError> {
    parse_refusing_repeats(text, &[])
}

/// Fails at the start of a map that writes one of the `unique` keys twice. Overriding a merged key
/// is no repeat.
pub fn parse_refusing_repeats(text: &str, unique: &[&'static str]) -> Result<Value, ParseError> {
    check_before_parsing(text)?;
    let text = &*super::without_idle_tabs(text);
    let budget = Budget {
        bytes: Cell::new(limits::expanded_bytes(text.len())),
        values: Cell::new(limits::OBJECT_VALUES),
    };
    let abort_cause = Cell::new(None);
    let builder = Builder {
        text,
        unique,
        budget: &budget,
        abort_cause: &abort_cause,
        depth: 0,
    };
    builder
        .deserialize(serde_yaml::Deserializer::from_str(text))
        .map_err(|error| ParseError {
            offset: super::offset_of(&error, text).unwrap_or(0),
            cause: abort_cause.take().unwrap_or_else(|| cause_of(&error)),
        })
}

/// The parser holds all of a document's events at once, and takes quadratic time over open
/// brackets.
pub(super) fn check_before_parsing(text: &str) -> Result<(), ParseError> {
    let mut open = 0_usize;
    let mut separators = 0;
    let mut quote = None;
    let mut previous = b' ';
    for (offset, byte) in text.bytes().enumerate() {
        if matches!(byte, b',' | b':' | b'-' | b'?' | b'[' | b'{') {
            separators += 1;
        }
        match (quote, byte) {
            (_, b'\n') => quote = None,
            (Some(b'"'), _) if previous == b'\\' => {}
            // A comment is like a quote that only the end of its line closes.
            (None, b'#') if previous.is_ascii_whitespace() => quote = Some(b'\n'),
            (Some(opening), _) if byte == opening => quote = None,
            (Some(_), _) => {}
            (None, b'"' | b'\'') if open > 0 => quote = Some(byte),
            (None, b'[' | b'{') => open += 1,
            (None, b']' | b'}') => open = open.saturating_sub(1),
            _ => {}
        }
        // An escaped backslash escapes nothing itself.
        previous = if previous == b'\\' { 0 } else { byte };
        let exceeded = |limit: Limit| {
            Err(ParseError {
                offset,
                cause: limit.into(),
            })
        };
        if open > MOST_OPEN_BRACKETS {
            return exceeded(Limit::Depth);
        }
        if separators > 2 * limits::OBJECT_VALUES {
            return exceeded(Limit::ObjectValues);
        }
    }
    Ok(())
}

/// `serde_yaml` tells its errors apart only by their text.
fn cause_of(error: &serde_yaml::Error) -> ReadCause {
    let mut problem = error.to_string();
    // Its line numbers count from the start of the piece, not of the file.
    for position in [" at line ", " at position "] {
        if let Some(start) = problem.find(position) {
            problem.truncate(start);
        }
    }
    if problem == "repetition limit exceeded" {
        return Limit::Aliases.into();
    }
    let message = if problem.starts_with("found unexpected end of stream") {
        "a quote is never closed, or the file is cut short"
    } else if problem.starts_with("found character that cannot start any token") {
        "this character cannot start a value (indent with spaces, not tabs; quote @, ` and %)"
    } else {
        &problem
    };
    ReadCause::Syntax {
        language: "YAML",
        message: message.into(),
    }
}

/// What is left of the limits on one object.
struct Budget {
    bytes: Cell<usize>,
    values: Cell<usize>,
}

#[derive(Clone, Copy)]
struct Builder<'a> {
    text: &'a str,
    unique: &'a [&'static str],
    budget: &'a Budget,
    /// Why the builder gave up, since the parser's error keeps only text.
    abort_cause: &'a Cell<Option<ReadCause>>,
    depth: usize,
}

impl Builder<'_> {
    fn abort<E: de::Error>(self, cause: impl Into<ReadCause>) -> E {
        self.abort_cause.set(Some(cause.into()));
        E::custom("refused")
    }

    fn spend<E: de::Error>(
        self,
        account: &Cell<usize>,
        amount: usize,
        limit: Limit,
    ) -> Result<(), E> {
        let Some(left) = account.get().checked_sub(amount) else {
            return Err(self.abort(limit));
        };
        account.set(left);
        Ok(())
    }

    /// The builder for the values in a map or a list.
    fn inside<E: de::Error>(self) -> Result<Self, E> {
        if self.depth >= limits::DEPTH {
            return Err(self.abort(Limit::Depth));
        }
        Ok(Self {
            depth: self.depth + 1,
            ..self
        })
    }

    /// `serde_yaml` does not say how a string was written, but one that it lends is a slice of the
    /// text.
    fn is_plain(self, lent: &str) -> bool {
        let start = lent.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let before = self.text.get(..start).unwrap_or("\"");
        !before.ends_with(['"', '\'']) && !before.trim_end().ends_with("!!str")
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.spend(&self.budget.values, 1, Limit::ObjectValues)?;
        self.spend(&self.budget.bytes, 8, Limit::Aliases)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> de::Visitor<'de> for Builder<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_i128<E>(self, number: i128) -> Result<Value, E> {
        Ok(scalar::float(number as f64))
    }

    fn visit_u128<E>(self, number: u128) -> Result<Value, E> {
        Ok(scalar::float(number as f64))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        if number.is_finite() {
            Ok(scalar::float(number))
        } else {
            Err(E::custom("a number must be finite"))
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.spend(&self.budget.bytes, text.len(), Limit::Aliases)?;
        Ok(text.into())
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Value, E> {
        match scalar::resolve(text) {
            Some(value) if self.is_plain(text) => Ok(value),
            _ => self.visit_str(text),
        }
    }

    /// A tag such as `!Ref`, which kubectl ignores.
    fn visit_enum<A: de::EnumAccess<'de>>(self, tagged: A) -> Result<Value, A::Error> {
        let (_tag, content) = tagged.variant::<de::IgnoredAny>()?;
        content.newtype_variant_seed(self)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut sequence: A) -> Result<Value, A::Error> {
        let inside = self.inside()?;
        let mut entries = Vec::new();
        while let Some(entry) = sequence.next_element_seed(inside)? {
            entries.push(entry);
        }
        Ok(Value::Array(entries))
    }

    /// As in kubectl, what comes later wins, be it a repeated key or a merge.
    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let inside = self.inside()?;
        let mut fields = Map::new();
        let mut written = Vec::new();
        while let Some((key, value)) = map.next_entry_seed(inside, inside)? {
            if let Some(&name) = self.unique.iter().find(|&&name| key == name) {
                if written.contains(&name) {
                    return Err(self.abort(ReadCause::Repeated(name)));
                }
                written.push(name);
            }
            match key {
                Value::String(key) if key == "<<" => merge(&mut fields, value)?,
                Value::String(key) => {
                    fields.insert(key, value);
                }
                Value::Bool(_) | Value::Number(_) => {
                    fields.insert(key.to_string(), value);
                }
                _ => return Err(de::Error::custom("a key must be a string")),
            }
        }
        Ok(fields.into())
    }
}

fn merge<E: de::Error>(fields: &mut Map<String, Value>, merged: Value) -> Result<(), E> {
    match merged {
        Value::Object(merged) => fields.extend(merged),
        Value::Array(maps) => {
            // Of several maps, the first wins.
            for map in maps.into_iter().rev() {
                merge(fields, map)?;
            }
        }
        _ => return Err(E::custom("`<<` takes a map or a list of maps")),
    }
    Ok(())
}
