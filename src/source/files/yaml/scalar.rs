//! What a scalar without quotes means.

use serde_json::Value;

/// The null, boolean or number that kubectl takes `text` for, or `None` if it stays a string.
pub fn resolve(text: &str) -> Option<Value> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some(Value::Null),
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
            Some(true.into())
        }
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            Some(false.into())
        }
        _ if text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | '.')) => {
            number(text)
        }
        _ => None,
    }
}

fn number(text: &str) -> Option<Value> {
    if !text
        .bytes()
        .all(|byte| byte.is_ascii_hexdigit() || b"+-._xXoO".contains(&byte))
    {
        return None;
    }
    let text = text.replace('_', "");
    if let Some(integer) = integer(&text) {
        return Some(integer);
    }
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() => Some(float(number)),
        _ => None,
    }
}

fn integer(text: &str) -> Option<Value> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (digits, radix) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&unsigned[2..], 16),
        [b'0', b'o' | b'O', ..] => (&unsigned[2..], 8),
        [b'0', b'b' | b'B', ..] => (&unsigned[2..], 2),
        [b'0', ..] => (unsigned, 8),
        _ => (unsigned, 10),
    };
    if digits.starts_with('+') {
        return None;
    }
    let size = u64::from_str_radix(digits, radix).ok()?;
    if text.starts_with('-') {
        0_i64.checked_sub_unsigned(size).map(Value::from)
    } else {
        Some(size.into())
    }
}

/// kubectl passes YAML on as JSON, in which `2.0` has become `2`.
pub fn float(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e18 {
        (number as i64).into()
    } else {
        number.into()
    }
}
