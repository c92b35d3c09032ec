//! The changes that `label`, `taint` and `set` take. Each is displayed as kubectl reads it.

use std::fmt;

use crate::model::{Effect, Symbol, Taint};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabelChange {
    /// `KEY=VALUE`
    Set { key: Symbol, value: Symbol },
    /// `KEY-`
    Remove { key: Symbol },
}

impl fmt::Display for LabelChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Set { key, value } => write!(f, "{key}={value}"),
            Self::Remove { key } => write!(f, "{key}-"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TaintChange {
    /// `KEY[=VALUE]:EFFECT`
    Add(Taint),
    /// `KEY[=VALUE][:EFFECT]-`. As in kubectl, the value plays no part in the match.
    Remove {
        key: Symbol,
        value: Symbol,
        effect: Option<Effect>,
    },
}

impl TaintChange {
    /// Whether it would replace or remove this taint.
    pub fn names(&self, taint: &Taint) -> bool {
        match *self {
            Self::Add(added) => added.key == taint.key && added.effect == taint.effect,
            Self::Remove { key, effect, .. } => {
                key == taint.key && effect.is_none_or(|effect| effect == taint.effect)
            }
        }
    }

    /// The taint that it names, without the `-` of a removal.
    pub fn taint_text(&self) -> String {
        let (key, value, effect) = match *self {
            Self::Add(taint) => (taint.key, taint.value, Some(taint.effect)),
            Self::Remove { key, value, effect } => (key, value, effect),
        };
        let mut text = key.to_string();
        if !value.is_empty() {
            text += &format!("={value}");
        }
        if let Some(effect) = effect {
            text += &format!(":{effect:?}");
        }
        text
    }
}

impl fmt::Display for TaintChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Add(_) => f.write_str(&self.taint_text()),
            Self::Remove { .. } => write!(f, "{}-", self.taint_text()),
        }
    }
}

/// `CONTAINER=IMAGE`
#[derive(Clone, Debug, PartialEq)]
pub struct ImageChange {
    /// A name, or `*` for every container.
    pub container: String,
    pub image: String,
}

impl fmt::Display for ImageChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.container, self.image)
    }
}

/// `NAME=VALUE`, or `NAME-` if there is no value.
#[derive(Clone, Debug, PartialEq)]
pub struct EnvChange {
    pub name: String,
    pub value: Option<String>,
}

impl fmt::Display for EnvChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Some(value) => write!(f, "{}={value}", self.name),
            None => write!(f, "{}-", self.name),
        }
    }
}
