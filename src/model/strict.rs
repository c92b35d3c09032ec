//! Reads settings as kube-scheduler does: an unknown field is refused, and a null one is absent.

use std::fmt::Display;

use itertools::Itertools;
use serde::{
    Deserializer,
    de::{
        self, DeserializeOwned, IntoDeserializer, Visitor,
        value::{MapDeserializer, SeqDeserializer},
    },
};
use serde_json::Value;

use super::{Invalid, nearest};

/// Strict at any depth, also in types that would skip unknown fields.
pub fn from_value_strictly<T: DeserializeOwned>(value: &Value) -> Result<T, Invalid> {
    T::deserialize(Field {
        value,
        path: String::new(),
    })
    .map_err(|FieldError(invalid)| invalid)
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct FieldError(Invalid);

impl FieldError {
    fn at(path: &str, cause: impl Display) -> Self {
        Self(Invalid::at(path, cause))
    }
}

impl de::Error for FieldError {
    fn custom<T: Display>(cause: T) -> Self {
        Self::at("", cause)
    }
}

/// A value, with its path from the top of the document.
struct Field<'a> {
    value: &'a Value,
    path: String,
}

impl Field<'_> {
    fn path_of(&self, name: &str) -> String {
        if self.path.is_empty() {
            name.into()
        } else {
            format!("{}.{name}", self.path)
        }
    }

    /// Gives the error this field's path, unless a field inside it has done so.
    fn locate(&self, FieldError(invalid): FieldError) -> FieldError {
        if invalid.path.is_empty() {
            FieldError::at(&self.path, invalid.cause)
        } else {
            FieldError(invalid)
        }
    }
}

impl<'de> IntoDeserializer<'de, FieldError> for Field<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Field<'de> {
    type Error = FieldError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
        let result = match self.value {
            Value::Object(fields) => {
                let present = fields.iter().filter(|(_, value)| !value.is_null());
                let fields = present.map(|(name, value)| {
                    let path = self.path_of(name);
                    (name.as_str(), Field { value, path })
                });
                MapDeserializer::new(fields).deserialize_any(visitor)
            }
            Value::Array(values) => {
                let item = |(index, value)| Field {
                    value,
                    path: format!("{}[{index}]", self.path),
                };
                SeqDeserializer::new(values.iter().enumerate().map(item)).deserialize_any(visitor)
            }
            scalar => scalar.deserialize_any(visitor).map_err(de::Error::custom),
        };
        result.map_err(|error| self.locate(error))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, FieldError> {
        let Value::Object(fields) = self.value else {
            let examples = known.iter().take(3).format(", ");
            let cause = format!("expected fields, such as {examples}");
            return Err(FieldError::at(&self.path, cause));
        };
        let Some(unknown) = fields.keys().find(|name| !known.contains(&name.as_str())) else {
            return self.deserialize_any(visitor);
        };
        let advice = match nearest(unknown, known.iter().copied()) {
            Some(name) => format!("Did you mean {name:?}?"),
            None => format!("The fields here are: {}.", known.iter().format(", ")),
        };
        let cause = format!("unknown field. {advice}");
        Err(FieldError::at(&self.path_of(unknown), cause))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
        if self.value.is_null() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, FieldError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, FieldError> {
        self.value
            .deserialize_enum(name, variants, visitor)
            .map_err(|cause| FieldError::at(&self.path, cause))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}
