//! Comparison, arithmetic and indexing.

use std::{cmp::Ordering, rc::Rc};

use cel::common::ast::operators as op;

use super::{
    error::EvalError,
    value::{EvalResult, Value},
};

pub fn no_overload<T>() -> Result<T, EvalError> {
    EvalError::runtime("no such overload")
}

/// `None` if `name` is not an operator.
pub fn apply(name: &str, args: &[Value]) -> Option<EvalResult> {
    let ordered = |a, b, test: fn(Ordering) -> bool| {
        order(a, b).map(|order| Value::Bool(order.is_some_and(test)))
    };
    Some(match (name, args) {
        (op::EQUALS, [a, b]) => equal(a, b).map(Value::Bool),
        // The real `!=` is true whenever `==` is not, even if that failed.
        (op::NOT_EQUALS, [a, b]) => Ok(Value::Bool(equal(a, b) != Ok(true))),
        (op::LESS, [a, b]) => ordered(a, b, Ordering::is_lt),
        (op::LESS_EQUALS, [a, b]) => ordered(a, b, Ordering::is_le),
        (op::GREATER, [a, b]) => ordered(a, b, Ordering::is_gt),
        (op::GREATER_EQUALS, [a, b]) => ordered(a, b, Ordering::is_ge),
        (op::LOGICAL_NOT, [Value::Bool(value)]) => Ok(Value::Bool(!value)),
        (op::NEGATE, [Value::Double(value)]) => Ok(Value::Double(-value)),
        (op::NEGATE, [value]) => arithmetic(op::SUBSTRACT, &Value::Int(0), value),
        (op::ADD | op::SUBSTRACT | op::MULTIPLY | op::DIVIDE | op::MODULO, [a, b]) => {
            arithmetic(name, a, b)
        }
        (op::IN, [item, Value::List(items)]) => Ok(Value::Bool(contains(items, item))),
        (op::IN, [key, Value::Map(fields) | Value::Domains(fields)]) => Ok(Value::Bool(
            matches!(key, Value::Text(key) if fields.contains_key(key)),
        )),
        (op::OPT_INDEX | op::OPT_SELECT, [holder, key]) => look_up(holder, key).map(optional),
        (op::IN | op::LOGICAL_NOT, _) => no_overload(),
        _ => return None,
    })
}

fn optional(value: Option<Value>) -> Value {
    Value::Optional(value.map(Rc::new))
}

fn look_up(holder: &Value, key: &Value) -> Result<Option<Value>, EvalError> {
    match (holder, key) {
        (Value::Map(fields), Value::Text(key)) => Ok(fields.get(key).cloned()),
        (Value::Domains(fields), Value::Text(key)) => {
            let domain = fields.get(key).cloned();
            Ok(Some(domain.unwrap_or_else(|| Value::Map(Rc::default()))))
        }
        (Value::List(items), Value::Int(at)) => match usize::try_from(*at) {
            Ok(at) => Ok(items.get(at).cloned()),
            Err(_) => Ok(None),
        },
        (Value::Optional(Some(inner)), _) => look_up(inner, key),
        (Value::Optional(None), _) => Ok(None),
        _ => EvalError::unmodelled(format_args!(
            "a {} as an index into a {}",
            key.type_name(),
            holder.type_name()
        )),
    }
}

pub fn has(holder: &Value, key: &Value) -> EvalResult {
    look_up(holder, key).map(|found| Value::Bool(found.is_some()))
}

pub fn index(holder: &Value, key: &Value) -> EvalResult {
    let found = look_up(holder, key)?;
    if let Value::Optional(_) = holder {
        return Ok(optional(found));
    }
    match (found, key) {
        (Some(value), _) => Ok(value),
        (None, Value::Text(key)) => EvalError::runtime(format!("no such key: {key}")),
        (None, _) => EvalError::runtime("index out of bounds"),
    }
}

pub fn contains(items: &[Value], wanted: &Value) -> bool {
    items.iter().any(|item| is_same(wanted, item))
}

pub fn is_same(a: &Value, b: &Value) -> bool {
    equal(a, b) == Ok(true)
}

fn equal(a: &Value, b: &Value) -> Result<bool, EvalError> {
    Ok(match (a, b) {
        (Value::Null, _) | (_, Value::Null) => matches!((a, b), (Value::Null, Value::Null)),
        (Value::Quantity(a), Value::Quantity(b)) => a == b,
        (Value::Version(a), Value::Version(b)) => a.cmp_precedence(b).is_eq(),
        (Value::Quantity(_) | Value::Version(_), _) => return no_overload(),
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| is_same(a, b))
        }
        (Value::Map(a) | Value::Domains(a), Value::Map(b) | Value::Domains(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| is_same(a, b))
        }
        (Value::Optional(Some(a)), Value::Optional(Some(b))) => return equal(a, b),
        (Value::Optional(None), Value::Optional(None)) => true,
        _ => order(a, b) == Ok(Some(Ordering::Equal)),
    })
}

fn whole(value: &Value) -> Option<i128> {
    match *value {
        Value::Int(value) => Some(value.into()),
        Value::Uint(value) => Some(value.into()),
        _ => None,
    }
}

pub fn real(value: &Value) -> Option<f64> {
    if let Value::Double(value) = value {
        Some(*value)
    } else {
        whole(value).map(|value| value as f64)
    }
}

/// `None` where a side is not a number (NaN).
fn order(a: &Value, b: &Value) -> Result<Option<Ordering>, EvalError> {
    if let (Some(a), Some(b)) = (whole(a), whole(b)) {
        return Ok(Some(a.cmp(&b)));
    }
    if let (Some(a), Some(b)) = (real(a), real(b)) {
        return Ok(a.partial_cmp(&b));
    }
    match (a, b) {
        (Value::Bool(a), Value::Bool(b)) => Ok(Some(a.cmp(b))),
        (Value::Text(a), Value::Text(b)) => Ok(Some(a.cmp(b))),
        _ => no_overload(),
    }
}

fn arithmetic(name: &str, a: &Value, b: &Value) -> EvalResult {
    let exact = |a: i128, b: i128| match name {
        op::DIVIDE if b == 0 => EvalError::runtime("division by zero"),
        op::MODULO if b == 0 => EvalError::runtime("modulus by zero"),
        op::ADD => Ok(a + b),
        op::SUBSTRACT => Ok(a - b),
        op::MULTIPLY => Ok(a.saturating_mul(b)),
        op::DIVIDE => Ok(a / b),
        _ => Ok(a % b),
    };
    let overflow = |_| EvalError::runtime("integer overflow");
    match (name, a, b) {
        (_, &Value::Int(a), &Value::Int(b)) => exact(a.into(), b.into())?
            .try_into()
            .map(Value::Int)
            .or_else(overflow),
        (_, &Value::Uint(a), &Value::Uint(b)) => exact(a.into(), b.into())?
            .try_into()
            .map(Value::Uint)
            .or_else(overflow),
        (op::ADD, Value::Double(a), Value::Double(b)) => Ok(Value::Double(a + b)),
        (op::SUBSTRACT, Value::Double(a), Value::Double(b)) => Ok(Value::Double(a - b)),
        (op::MULTIPLY, Value::Double(a), Value::Double(b)) => Ok(Value::Double(a * b)),
        (op::DIVIDE, Value::Double(a), Value::Double(b)) => Ok(Value::Double(a / b)),
        (op::ADD, Value::Text(a), Value::Text(b)) => Ok(Value::text(&format!("{a}{b}"))),
        (op::ADD, Value::List(a), Value::List(b)) => {
            Ok(Value::List(a.iter().chain(b.iter()).cloned().collect()))
        }
        _ => no_overload(),
    }
}
