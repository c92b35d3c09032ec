//! Reads the words that say what to change: labels, taints, images and amounts.

use super::error::ParseError;
use crate::{
    model::{Effect, ResourceList, Symbol, Taint, labels},
    simulation::step::{ImageChange, LabelChange, TaintChange},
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

/// `KEY[=VALUE]:EFFECT`, `KEY:EFFECT-` or `KEY-`
pub fn taint(word: &str) -> Result<TaintChange, ParseError> {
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
