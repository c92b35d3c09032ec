//! YAML that means the same to readers of version 1.1 and 1.2. `serde_yaml` alone would leave `no`
//! and `0644` bare.

use serde::Serialize;
use serde_yaml::{Mapping, Value};

use super::scalar;

/// A value that has no YAML form.
#[derive(Debug, thiserror::Error)]
#[error("cannot write YAML")]
pub struct WriteError(#[from] serde_yaml::Error);

/// One document in kubectl's layout, with fields in the order in which they are declared.
pub fn to_yaml<T: Serialize>(value: &T) -> Result<String, WriteError> {
    let mut yaml = String::new();
    write(&serde_yaml::to_value(value)?, 0, &mut yaml);
    Ok(yaml)
}

/// Writes from the current column, which is `indent`, to the end of the value's last line.
fn write(value: &Value, indent: usize, yaml: &mut String) {
    let margin = |index: usize| " ".repeat(if index == 0 { 0 } else { indent });
    match value {
        Value::Tagged(variant) => {
            let name = variant.tag.to_string().trim_start_matches('!').into();
            write(
                &Mapping::from_iter([(name, variant.value.clone())]).into(),
                indent,
                yaml,
            );
        }
        Value::Sequence(entries) if !entries.is_empty() => {
            for (index, entry) in entries.iter().enumerate() {
                yaml.extend([&margin(index), "- "]);
                write(entry, indent + 2, yaml);
            }
        }
        Value::Mapping(fields) if !fields.is_empty() => {
            for (index, (key, value)) in fields.iter().enumerate() {
                let inner = if value.is_sequence() && !matches!(value, Value::Tagged(_)) {
                    indent
                } else {
                    indent + 2
                };
                yaml.extend([&margin(index), &inline(key).unwrap_or_default(), ":"]);
                if inline(value).is_some() {
                    yaml.push(' ');
                } else {
                    yaml.extend(["\n", &" ".repeat(inner)]);
                }
                write(value, inner, yaml);
            }
        }
        _ => yaml.extend([&inline(value).unwrap_or_default(), "\n"]),
    }
}

/// The text of a value that takes one line.
fn inline(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some("null".into()),
        Value::Bool(value) => Some(value.to_string()),
        Value::Number(number) => Some(number.to_string()),
        Value::String(text) if needs_no_quotes(text) => Some(text.clone()),
        Value::String(text) => Some(quoted(text)),
        Value::Sequence(entries) if entries.is_empty() => Some("[]".into()),
        Value::Mapping(fields) if fields.is_empty() => Some("{}".into()),
        Value::Sequence(_) | Value::Mapping(_) | Value::Tagged(_) => None,
    }
}

fn needs_no_quotes(text: &str) -> bool {
    // Other readers also know dates, and numbers in base 60.
    let may_be_time = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains([':', '-']);
    let starts_plainly = text.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '/');
    let is_printable = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    let has_syntax = text.contains(": ") || text.contains(" #") || text.ends_with([':', ' ']);
    starts_plainly && is_printable && !has_syntax && !may_be_time && scalar::resolve(text).is_none()
}

fn quoted(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' | '\n' | '\t' => c.escape_default().to_string(),
        _ if c.is_control()
            || matches!(
                c,
                '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
            ) =>
        {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}
