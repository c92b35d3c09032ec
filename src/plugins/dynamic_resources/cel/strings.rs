//! Functions on strings. Positions count characters, not bytes.

use regex::{Regex, RegexBuilder};

use super::{
    error::EvalError,
    value::{EvalResult, Value},
};

const MAX_PATTERN_BYTES: usize = 1 << 20;

pub fn apply(name: &str, args: &[Value]) -> Option<EvalResult> {
    match args {
        [Value::Text(text), rest @ ..] => method(name, text, rest),
        [Value::List(items)] if name == "join" => join(items, ""),
        [Value::List(items), Value::Text(separator)] if name == "join" => join(items, separator),
        _ => None,
    }
}

fn join(items: &[Value], separator: &str) -> Option<EvalResult> {
    let mut parts: Vec<&str> = Vec::new();
    for item in items {
        let Value::Text(text) = item else {
            return None;
        };
        parts.push(text);
    }
    Some(Ok(Value::text(&parts.join(separator))))
}

fn list<'a>(parts: impl Iterator<Item = &'a str>) -> Value {
    Value::List(parts.map(Value::text).collect())
}

fn compile(pattern: &str) -> Option<Regex> {
    RegexBuilder::new(pattern)
        .size_limit(MAX_PATTERN_BYTES)
        .build()
        .ok()
}

fn method(name: &str, text: &str, args: &[Value]) -> Option<EvalResult> {
    let length = text.chars().count() as i64;
    let position = |byte: Option<usize>| {
        byte.map_or(Value::Int(-1), |byte| {
            Value::count(text[..byte].chars().count())
        })
    };
    let between = |start: i64, end: i64| {
        if start < 0 || start > end || end > length {
            return EvalError::runtime("index out of range");
        }
        let part: String = text
            .chars()
            .take(end as usize)
            .skip(start as usize)
            .collect();
        Ok(Value::text(&part))
    };
    // A negative limit means none.
    let limit = |limit: &i64| usize::try_from(*limit).unwrap_or(usize::MAX);
    Some(Ok(match (name, args) {
        ("size", []) => Value::Int(length),
        ("lowerAscii", []) => Value::text(&text.to_ascii_lowercase()),
        ("upperAscii", []) => Value::text(&text.to_ascii_uppercase()),
        ("trim", []) => Value::text(text.trim()),
        ("contains", [Value::Text(part)]) => Value::Bool(text.contains(&**part)),
        ("startsWith", [Value::Text(part)]) => Value::Bool(text.starts_with(&**part)),
        ("endsWith", [Value::Text(part)]) => Value::Bool(text.ends_with(&**part)),
        ("indexOf", [Value::Text(part)]) => position(text.find(&**part)),
        ("lastIndexOf", [Value::Text(part)]) => position(text.rfind(&**part)),
        ("charAt", &[Value::Int(at)]) => {
            return Some(between(at, at.saturating_add(1).min(length)));
        }
        ("substring", &[Value::Int(start)]) => return Some(between(start, length)),
        ("substring", &[Value::Int(start), Value::Int(end)]) => return Some(between(start, end)),
        ("replace", [Value::Text(old), Value::Text(new)]) => {
            Value::text(&text.replace(&**old, new))
        }
        ("replace", [Value::Text(old), Value::Text(new), Value::Int(most)]) => {
            Value::text(&text.replacen(&**old, new, limit(most)))
        }
        ("split", [Value::Text(at)]) if at.is_empty() => list(text.split_inclusive(|_| true)),
        ("split", [Value::Text(at)]) => list(text.split(&**at)),
        ("split", [Value::Text(at), Value::Int(most)]) if !at.is_empty() => {
            list(text.splitn(limit(most), &**at))
        }
        ("matches", [Value::Text(pattern)]) => Value::Bool(compile(pattern)?.is_match(text)),
        ("find", [Value::Text(pattern)]) => {
            Value::text(compile(pattern)?.find(text).map_or("", |it| it.as_str()))
        }
        ("findAll", [Value::Text(pattern)]) => {
            list(compile(pattern)?.find_iter(text).map(|it| it.as_str()))
        }
        _ => return None,
    }))
}
