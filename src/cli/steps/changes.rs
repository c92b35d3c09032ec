//! Reads the words that say what to change: labels, taints, images, amounts and the like.

use itertools::Itertools;

use super::error::ParseError;
use crate::{
    model::{Effect, Labels, ResourceList, Symbol, Taint, labels},
    simulation::step::{EnvChange, FieldRequirement, ImageChange, LabelChange, TaintChange},
};

/// `KEY=VALUE` or `KEY-`
pub fn label(word: &str) -> Result<LabelChange, ParseError> {
    if let Some((key, value)) = word.split_once('=') {
        return Ok(LabelChange::Set {
            key: valid_key(key)?,
            value: valid_value(value)?,
        });
    }
    match word.strip_suffix('-') {
        Some(key) => Ok(LabelChange::Remove { key: key.into() }),
        None => Err(ParseError::Label(word.into())),
    }
}

/// As a label, but with any value.
pub fn annotation(word: &str) -> Result<LabelChange, ParseError> {
    if let Some((key, value)) = word.split_once('=') {
        return Ok(LabelChange::Set {
            key: valid_key(key)?,
            value: value.into(),
        });
    }
    match word.strip_suffix('-') {
        Some(key) => Ok(LabelChange::Remove { key: key.into() }),
        None => Err(ParseError::Change(word.into())),
    }
}

/// Reads one word: [`label`] or [`annotation`].
pub type ReadChange = fn(&str) -> Result<LabelChange, ParseError>;

/// Changes of which none removes a key that another sets.
pub fn all(words: &[String], read: ReadChange) -> Result<Vec<LabelChange>, ParseError> {
    let changes: Vec<_> = words.iter().map(|word| read(word)).try_collect()?;
    for change in &changes {
        if let LabelChange::Set { key, .. } = *change
            && changes.contains(&LabelChange::Remove { key })
        {
            return Err(ParseError::ChangedTwice(key.to_string()));
        }
    }
    Ok(changes)
}

/// `KEY=VALUE...`
pub fn pairs(words: &[String], read: ReadChange) -> Result<Labels, ParseError> {
    let mut pairs = Labels::default();
    for word in words {
        let LabelChange::Set { key, value } = read(word)? else {
            return Err(ParseError::Pair(word.clone()));
        };
        pairs = pairs.with(&key, &value);
    }
    Ok(pairs)
}

/// `NAME=VALUE` or `NAME-`. Only a name that is set gets the prefix.
pub fn env(word: &str, prefix: &str) -> Result<EnvChange, ParseError> {
    match (word.split_once('='), word.strip_suffix('-')) {
        (Some((name, value)), _) if !name.is_empty() => Ok(EnvChange {
            name: format!("{prefix}{name}"),
            value: Some(value.into()),
        }),
        (None, Some(name)) if !name.is_empty() => Ok(EnvChange {
            name: name.into(),
            value: None,
        }),
        _ => Err(ParseError::Change(word.into())),
    }
}

/// `FIELD=VALUE`, `FIELD==VALUE` or `FIELD!=VALUE`
pub fn field_requirement(word: &str) -> Result<FieldRequirement, ParseError> {
    for operator in ["!=", "==", "="] {
        if let Some((field, value)) = word.split_once(operator) {
            return Ok(FieldRequirement {
                field: field.into(),
                is_negated: operator == "!=",
                value: value.into(),
            });
        }
    }
    Err(ParseError::FieldSelector(word.into()))
}

/// Changes of which none touches a taint that another adds.
pub fn taints(words: &[String]) -> Result<Vec<TaintChange>, ParseError> {
    let changes: Vec<_> = words.iter().map(|word| taint(word)).try_collect()?;
    for change in &changes {
        if let TaintChange::Add(added) = change
            && changes.iter().filter(|other| other.names(added)).count() > 1
        {
            return Err(ParseError::ChangedTwice(added.key.to_string()));
        }
    }
    Ok(changes)
}

/// `KEY[=VALUE]:EFFECT`, `KEY:EFFECT-` or `KEY-`
fn taint(word: &str) -> Result<TaintChange, ParseError> {
    let body = word.strip_suffix('-').unwrap_or(word);
    let (pair, effect) = match body.split_once(':') {
        Some((pair, effect)) => (pair, Some(valid_effect(effect)?)),
        None => (body, None),
    };
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    let key = valid_key(key)?;
    let value = valid_value(value)?;
    if word.ends_with('-') {
        return Ok(TaintChange::Remove { key, value, effect });
    }
    let effect = effect.ok_or_else(|| ParseError::NoEffect(word.into()))?;
    Ok(TaintChange::Add(Taint { key, value, effect }))
}

/// `CONTAINER=IMAGE`
pub fn image(word: &str) -> Result<ImageChange, ParseError> {
    let (container, image) = word.split_once('=').ok_or(ParseError::Image)?;
    Ok(ImageChange {
        container: container.into(),
        image: image.into(),
    })
}

/// `RESOURCE=QUANTITY...`
pub fn amounts(words: &[String]) -> Result<ResourceList, ParseError> {
    let mut amounts = ResourceList::new();
    for word in words {
        let Some((name, amount)) = word.split_once('=') else {
            return Err(ParseError::Amount(word.clone()));
        };
        amounts.insert(name.into(), amount.parse().map_err(ParseError::Quantity)?);
    }
    Ok(amounts)
}

fn valid_key(key: &str) -> Result<Symbol, ParseError> {
    if !labels::is_valid_key(key) {
        return Err(ParseError::Key(key.into()));
    }
    Ok(key.into())
}

fn valid_value(value: &str) -> Result<Symbol, ParseError> {
    if !labels::is_valid_value(value) {
        return Err(ParseError::Value(value.into()));
    }
    Ok(value.into())
}

fn valid_effect(effect: &str) -> Result<Effect, ParseError> {
    Effect::parse(effect).map_err(|_| ParseError::Effect(effect.into()))
}
