//! Functions on quantities, versions, lists and optionals, and conversions. A method's receiver is
//! its first argument.

use std::{cmp::Ordering, rc::Rc};

use itertools::Itertools;

use super::{
    error::EvalError,
    operators::{self, contains},
    strings,
    value::{EvalResult, Value},
};
use crate::model::Quantity;

/// Asks each library in turn. A library answers `None` for a call that it does not know.
pub fn apply(name: &str, args: &[Value]) -> EvalResult {
    let libraries = [
        quantities,
        versions,
        collections,
        conversions,
        strings::apply,
    ];
    for library in libraries {
        if let Some(result) = library(name, args) {
            return result;
        }
    }
    let types = args.iter().map(Value::type_name).join(", ");
    EvalError::unmodelled(format_args!("the function {name}({types})"))
}

fn compared(name: &str, order: Ordering) -> Option<Value> {
    match name {
        "compareTo" => Some(Value::Int(order as i64)),
        "isGreaterThan" => Some(Value::Bool(order.is_gt())),
        "isLessThan" => Some(Value::Bool(order.is_lt())),
        _ => None,
    }
}

fn quantities(name: &str, args: &[Value]) -> Option<EvalResult> {
    let is_whole = |amount: Quantity| Quantity::from_units(amount.units()) == amount;
    Some(Ok(match (name, args) {
        ("quantity", [Value::Text(text)]) => match text.parse::<Quantity>() {
            Ok(amount) => Value::Quantity(amount),
            Err(cause) => return Some(EvalError::runtime(cause.to_string())),
        },
        ("isQuantity", [Value::Text(text)]) => Value::Bool(text.parse::<Quantity>().is_ok()),
        ("sign", &[Value::Quantity(amount)]) => Value::Int(amount.cmp(&Quantity::default()) as i64),
        ("isInteger", &[Value::Quantity(amount)]) => Value::Bool(is_whole(amount)),
        ("asInteger", &[Value::Quantity(amount)]) if is_whole(amount) => Value::Int(amount.units()),
        ("asInteger", [Value::Quantity(_)]) => {
            return Some(EvalError::runtime("cannot convert value to integer"));
        }
        ("asApproximateFloat", &[Value::Quantity(amount)]) => Value::Double(amount.approximate()),
        ("add", &[Value::Quantity(a), Value::Quantity(b)]) => Value::Quantity(a + b),
        ("sub", &[Value::Quantity(a), Value::Quantity(b)]) => Value::Quantity(a - b),
        ("add", &[Value::Quantity(a), Value::Int(b)]) => {
            Value::Quantity(a + Quantity::from_units(b))
        }
        ("sub", &[Value::Quantity(a), Value::Int(b)]) => {
            Value::Quantity(a - Quantity::from_units(b))
        }
        (_, [Value::Quantity(a), Value::Quantity(b)]) => compared(name, a.cmp(b))?,
        _ => return None,
    }))
}

/// Turns a loose version such as `v1.02` into `1.2.0`.
fn normalize_version(text: &str) -> String {
    let text = text.strip_prefix('v').unwrap_or(text);
    let mut parts = text.splitn(3, '.').map(without_leading_zeros).collect_vec();
    parts.resize(3, "0".into());
    parts.join(".")
}

fn without_leading_zeros(part: &str) -> String {
    if part.len() <= 1 {
        return part.into();
    }
    let rest = part.trim_start_matches('0');
    if rest.starts_with(|first: char| first.is_ascii_digit()) {
        rest.into()
    } else {
        format!("0{rest}")
    }
}

fn versions(name: &str, args: &[Value]) -> Option<EvalResult> {
    Some(Ok(match (name, args) {
        ("semver" | "isSemver", [Value::Text(text)] | [Value::Text(text), Value::Bool(_)]) => {
            let parsed: Result<semver::Version, _> = match args {
                [_, Value::Bool(true)] => normalize_version(text).parse(),
                _ => text.parse(),
            };
            match parsed {
                _ if name == "isSemver" => Value::Bool(parsed.is_ok()),
                Ok(version) => Value::Version(Rc::new(version)),
                Err(cause) => {
                    return Some(EvalError::runtime(format!(
                        "invalid version {text:?}: {cause}"
                    )));
                }
            }
        }
        ("major", [Value::Version(version)]) => Value::Int(version.major as i64),
        ("minor", [Value::Version(version)]) => Value::Int(version.minor as i64),
        ("patch", [Value::Version(version)]) => Value::Int(version.patch as i64),
        (_, [Value::Version(a), Value::Version(b)]) => compared(name, a.cmp_precedence(b))?,
        _ => return None,
    }))
}

fn collections(name: &str, args: &[Value]) -> Option<EvalResult> {
    let covers = |all: &[Value], some: &[Value]| some.iter().all(|item| contains(all, item));
    let position = |found: Option<usize>| found.map_or(Value::Int(-1), Value::count);
    Some(Ok(match (name, args) {
        ("size", [Value::List(items)]) => Value::count(items.len()),
        ("size", [Value::Map(fields) | Value::Domains(fields)]) => Value::count(fields.len()),
        ("indexOf", [Value::List(items), it]) => {
            position(items.iter().position(|item| operators::is_same(item, it)))
        }
        ("sets.contains", [Value::List(a), Value::List(b)]) => Value::Bool(covers(a, b)),
        ("sets.equivalent", [Value::List(a), Value::List(b)]) => {
            Value::Bool(covers(a, b) && covers(b, a))
        }
        ("sets.intersects", [Value::List(a), Value::List(b)]) => {
            Value::Bool(a.iter().any(|item| contains(b, item)))
        }
        ("optional.of", [value]) => Value::Optional(Some(Rc::new(value.clone()))),
        ("optional.none", []) => Value::Optional(None),
        ("hasValue", [Value::Optional(inner)]) => Value::Bool(inner.is_some()),
        ("value", [Value::Optional(Some(inner))]) => (**inner).clone(),
        ("value", [Value::Optional(None)]) => {
            return Some(EvalError::runtime("optional.none() dereference"));
        }
        _ => return None,
    }))
}

/// A conversion that would fail is left unmodelled, since Go's parsers take a few more forms than
/// Rust's.
fn conversions(name: &str, args: &[Value]) -> Option<EvalResult> {
    Some(Ok(match (name, args) {
        ("dyn", [value]) => value.clone(),
        (_, [value]) if name == value.type_name() && !matches!(name, "list" | "map") => {
            value.clone()
        }
        ("int", [Value::Text(text)]) => Value::Int(text.parse().ok()?),
        ("int", &[Value::Uint(value)]) => Value::Int(value.try_into().ok()?),
        ("int", &[Value::Double(value)]) if value.abs() < i64::MAX as f64 => {
            Value::Int(value as i64)
        }
        ("uint", [Value::Text(text)]) => Value::Uint(text.parse().ok()?),
        ("uint", &[Value::Int(value)]) => Value::Uint(value.try_into().ok()?),
        ("double", [Value::Text(text)]) => Value::Double(text.parse().ok()?),
        ("double", [value]) => Value::Double(operators::real(value)?),
        ("bool", [Value::Text(text)]) => Value::Bool(text.parse().ok()?),
        ("string", [Value::Int(value)]) => Value::text(&value.to_string()),
        ("string", [Value::Uint(value)]) => Value::text(&value.to_string()),
        ("string", [Value::Bool(value)]) => Value::text(&value.to_string()),
        _ => return None,
    }))
}
