//! Any YAML document into the JSON value that kubectl would send.

use std::{cell::Cell, fmt};

use serde::de::{self, DeserializeSeed, VariantAccess};
use serde_json::{Map, Value};

use super::scalar;
use crate::source::files::{
    error::{Cause, Limit},
    limits,
};

/// Brackets in scripts need not pair up, so the guess at nesting has a wide margin.
const MOST_OPEN_BRACKETS: usize = 10 * limits::DEPTH;

pub struct Fault {
    pub offset: usize,
    pub cause: Cause,
}

pub fn parse(text: &str) -> Result<Value, Fault> {
    parse_refusing_repeats(text, &[])
}

/// Fails at the start of a map that writes one of the `unique` keys twice. Overriding a merged key is no repeat.
pub fn parse_refusing_repeats(text: &str, unique: &[&'static str]) -> Result<Value, Fault> {
    check_before_parsing(text)?;
    let text = &*super::without_idle_tabs(text);
    let budget = Budget {
        bytes: Cell::new(limits::expanded_bytes(text.len())),
        values: Cell::new(limits::OBJECT_VALUES),
    };
    let refusal = Cell::new(None);
    let builder = Builder {
        text,
        unique,
        budget: &budget,
        refusal: &refusal,
        depth: 0,
    };
    builder
        .deserialize(serde_yaml::Deserializer::from_str(text))
        .map_err(|error| Fault {
            offset: super::offset_of(&error, text).unwrap_or(0),
            cause: refusal.take().unwrap_or_else(|| cause_of(&error)),
        })
}

/// The parser holds all of a document's events at once, and takes quadratic time over open brackets.
pub(super) fn check_before_parsing(text: &str) -> Result<(), Fault> {
    let (mut open, mut separators, mut quote) = (0_usize, 0, None);
    let mut previous = b' ';
    for (offset, byte) in text.bytes().enumerate() {
        separators += usize::from(matches!(byte, b',' | b':' | b'-' | b'?' | b'[' | b'{'));
        match (quote, byte) {
            (_, b'\n') => quote = None,
            (Some(b'"'), _) if previous == b'\\' => {}
            // A comment is like a quote that only the end of its line closes.
            (None, b'#') if previous.is_ascii_whitespace() => quote = Some(b'\n'),
            (Some(opening), _) => quote = Some(opening).filter(|_| byte != opening),
            (None, b'"' | b'\'') if open > 0 => quote = Some(byte),
            (None, b'[' | b'{') => open += 1,
            (None, b']' | b'}') => open = open.saturating_sub(1),
            _ => {}
        }
        previous = if previous == b'\\' { 0 } else { byte };
        if open > MOST_OPEN_BRACKETS || separators > 2 * limits::OBJECT_VALUES {
            let limit = if open > MOST_OPEN_BRACKETS {
                Limit::Depth
            } else {
                Limit::ObjectValues
            };
            return Err(Fault {
                offset,
                cause: limit.into(),
            });
        }
    }
    Ok(())
}

fn cause_of(error: &serde_yaml::Error) -> Cause {
    let message = error.to_string();
    // Its line numbers count from the start of the piece, not of the file.
    let problem = message
        .split(" at line ")
        .next()
        .and_then(|text| text.split(" at position ").next());
    match problem.unwrap_or(&message) {
        "repetition limit exceeded" => Limit::Aliases.into(),
        problem if problem.starts_with("found unexpected end of stream") => Cause::Syntax {
            language: "YAML",
            message: "a quote is never closed, or the file is cut short".into(),
        },
        problem if problem.starts_with("found character that cannot start any token") => {
            let message = "this character cannot start a value (indent with spaces, not tabs; quote @, ` and %)";
            Cause::Syntax {
                language: "YAML",
                message: message.into(),
            }
        }
        problem => Cause::Syntax {
            language: "YAML",
            message: problem.into(),
        },
    }
}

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
    refusal: &'a Cell<Option<Cause>>,
    depth: usize,
}

impl Builder<'_> {
    fn refuse<E: de::Error>(self, cause: impl Into<Cause>) -> E {
        self.refusal.set(Some(cause.into()));
        E::custom("refused")
    }

    fn spend<E: de::Error>(
        self,
        account: &Cell<usize>,
        amount: usize,
        limit: Limit,
    ) -> Result<(), E> {
        account.set(
            account
                .get()
                .checked_sub(amount)
                .ok_or_else(|| self.refuse(limit))?,
        );
        Ok(())
    }

    fn inside<E: de::Error>(self) -> Result<Self, E> {
        if self.depth < limits::DEPTH {
            Ok(Self {
                depth: self.depth + 1,
                ..self
            })
        } else {
            Err(self.refuse(Limit::Depth))
        }
    }

    /// `serde_yaml` does not say how a string was written, but one that it lends is a slice of the text.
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
        scalar::resolve(text)
            .filter(|_| self.is_plain(text))
            .map_or_else(|| self.visit_str(text), Ok)
    }

    /// A tag such as `!Ref`, which kubectl ignores.
    fn visit_enum<A: de::EnumAccess<'de>>(self, tagged: A) -> Result<Value, A::Error> {
        tagged
            .variant::<de::IgnoredAny>()?
            .1
            .newtype_variant_seed(self)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut sequence: A) -> Result<Value, A::Error> {
        let inside = self.inside()?;
        std::iter::from_fn(|| sequence.next_element_seed(inside).transpose()).collect()
    }

    /// As in kubectl, what comes later wins, be it a repeated key or a merge.
    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let inside = self.inside()?;
        let (mut fields, mut written) = (Map::new(), Vec::new());
        while let Some((key, value)) = map.next_entry_seed(inside, inside)? {
            if let Some(&name) = self.unique.iter().find(|&&name| key == name) {
                if written.contains(&name) {
                    return Err(self.refuse(Cause::Repeated(name)));
                }
                written.push(name);
            }
            match key {
                Value::String(key) if key == "<<" => merge(&mut fields, value)?,
                Value::String(key) => drop(fields.insert(key, value)),
                Value::Bool(_) | Value::Number(_) => drop(fields.insert(key.to_string(), value)),
                _ => return Err(de::Error::custom("a key must be a string")),
            }
        }
        Ok(fields.into())
    }
}

fn merge<E: de::Error>(fields: &mut Map<String, Value>, merged: Value) -> Result<(), E> {
    match merged {
        Value::Object(merged) => fields.extend(merged),
        Value::Array(maps) => maps
            .into_iter()
            .rev()
            .try_for_each(|map| merge(fields, map))?,
        _ => return Err(E::custom("`<<` takes a map or a list of maps")),
    }
    Ok(())
}
