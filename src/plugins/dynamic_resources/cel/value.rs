//! The values that a selector works with.

use std::{collections::BTreeMap, rc::Rc};

use k8s_openapi::api::resource::v1::{Device, DeviceAttribute};

use super::error::EvalError;
use crate::model::Quantity;

pub type EvalResult = Result<Value, EvalError>;
pub type Fields = BTreeMap<Rc<str>, Value>;

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    Text(Rc<str>),
    List(Rc<[Value]>),
    Map(Rc<Fields>),
    /// A device's attributes or capacities by domain. An absent domain reads as an empty map.
    Domains(Rc<Fields>),
    Quantity(Quantity),
    Version(Rc<semver::Version>),
    Optional(Option<Rc<Value>>),
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn count(count: usize) -> Self {
        Self::Int(count as i64)
    }

    pub fn of_device(driver: &str, device: &Device) -> Self {
        let attributes = device
            .attributes
            .iter()
            .flatten()
            .map(|(name, value)| (name, Self::of_attribute(value)));
        let capacities = device.capacity.iter().flatten();
        let capacities = capacities
            .map(|(name, it)| (name, Self::Quantity(it.value.0.parse().unwrap_or_default())));
        Self::Map(Rc::new(Fields::from([
            ("driver".into(), Self::text(driver)),
            ("attributes".into(), by_domain(driver, attributes)),
            ("capacity".into(), by_domain(driver, capacities)),
            (
                "allowMultipleAllocations".into(),
                Self::Bool(device.allow_multiple_allocations == Some(true)),
            ),
        ])))
    }

    fn of_attribute(attribute: &DeviceAttribute) -> Self {
        if let Some(int) = attribute.int {
            Self::Int(int)
        } else if let Some(flag) = attribute.bool {
            Self::Bool(flag)
        } else if let Some(text) = &attribute.string {
            Self::text(text)
        } else if let Some(text) = &attribute.version
            && let Ok(version) = text.parse()
        {
            Self::Version(Rc::new(version))
        } else {
            Self::Null
        }
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::Text(_) => "string",
            Self::List(_) => "list",
            Self::Map(_) | Self::Domains(_) => "map",
            Self::Quantity(_) => "kubernetes.Quantity",
            Self::Version(_) => "kubernetes.Semver",
            Self::Optional(_) => "optional_type",
        }
    }

    /// Roughly the steps that it takes to visit all of it.
    pub fn weight(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.len() / 8,
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Map(fields) | Self::Domains(fields) => fields.values().map(Self::weight).sum(),
            Self::Optional(Some(inner)) => inner.weight(),
            _ => 0,
        }
    }
}

/// A name without a domain belongs to the driver's.
fn by_domain<'a>(driver: &str, values: impl Iterator<Item = (&'a String, Value)>) -> Value {
    let mut domains = BTreeMap::<Rc<str>, Fields>::new();
    for (name, value) in values {
        let (domain, name) = name.split_once('/').unwrap_or((driver, name));
        domains
            .entry(domain.into())
            .or_default()
            .insert(name.into(), value);
    }
    let maps = domains
        .into_iter()
        .map(|(domain, fields)| (domain, Value::Map(fields.into())));
    Value::Domains(Rc::new(maps.collect()))
}
