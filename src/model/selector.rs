//! Compiled label selectors.
//!
//! Upstream: `staging/src/k8s.io/apimachinery/pkg/labels/selector.go`.

use std::{fmt, str::FromStr};

use itertools::Itertools;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use super::{InvalidRule, Labels, Symbol, labels};

/// The operator of a requirement, with its values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    In(Vec<Symbol>),
    NotIn(Vec<Symbol>),
    Exists,
    DoesNotExist,
    GreaterThan(i64),
    LessThan(i64),
    /// A requirement that the scheduler cannot parse matches nothing.
    Never,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Requirement {
    pub key: Symbol,
    pub test: Test,
}

impl Requirement {
    pub fn equals(key: Symbol, value: Symbol) -> Self {
        Self {
            key,
            test: Test::In(vec![value]),
        }
    }

    /// Compiles one of the four operators that label and node selectors share.
    pub fn compile(key: &str, operator: &str, values: &[String]) -> Result<Self, InvalidRule> {
        if !labels::is_valid_key(key) {
            return Err(InvalidRule::LabelKey(key.into()));
        }
        let interned = || values.iter().map(|value| Symbol::from(value)).collect();
        let test = match (operator, values) {
            ("In" | "NotIn", []) => {
                return Err(InvalidRule::MissingValues {
                    operator: operator.into(),
                    key: key.into(),
                });
            }
            ("In", _) => Test::In(interned()),
            ("NotIn", _) => Test::NotIn(interned()),
            ("Exists", []) => Test::Exists,
            ("DoesNotExist", []) => Test::DoesNotExist,
            ("Exists" | "DoesNotExist", _) => {
                return Err(InvalidRule::UnexpectedValues {
                    operator: operator.into(),
                    key: key.into(),
                });
            }
            _ => return Err(InvalidRule::SelectorOperator(operator.into())),
        };
        Ok(Self {
            key: key.into(),
            test,
        })
    }

    /// Like `compile`, where the values must be those that a label can have.
    pub fn of_label(key: &str, operator: &str, values: &[String]) -> Result<Self, InvalidRule> {
        if let Some(value) = values.iter().find(|value| !labels::is_valid_value(value)) {
            return Err(InvalidRule::LabelValue(value.clone()));
        }
        Self::compile(key, operator, values)
    }

    pub fn accepts(&self, value: Option<Symbol>) -> bool {
        let number = || value.and_then(|value| value.parse::<i64>().ok());
        match &self.test {
            Test::In(values) => value.is_some_and(|value| values.contains(&value)),
            Test::NotIn(values) => value.is_none_or(|value| !values.contains(&value)),
            Test::Exists => value.is_some(),
            Test::DoesNotExist => value.is_none(),
            Test::GreaterThan(bound) => number().is_some_and(|number| number > *bound),
            Test::LessThan(bound) => number().is_some_and(|number| number < *bound),
            Test::Never => false,
        }
    }

    pub fn matches(&self, labels: &Labels) -> bool {
        self.accepts(labels.value(self.key))
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = self.key;
        match &self.test {
            Test::In(values) if values.len() == 1 => write!(f, "{key}={}", values[0]),
            Test::NotIn(values) if values.len() == 1 => write!(f, "{key}!={}", values[0]),
            Test::In(values) => write!(f, "{key} in ({})", values.iter().join(",")),
            Test::NotIn(values) => write!(f, "{key} notin ({})", values.iter().join(",")),
            Test::Exists => write!(f, "{key}"),
            Test::DoesNotExist => write!(f, "!{key}"),
            Test::GreaterThan(bound) => write!(f, "{key}>{bound}"),
            Test::LessThan(bound) => write!(f, "{key}<{bound}"),
            Test::Never if key.is_empty() => f.write_str("(no selector)"),
            Test::Never => write!(f, "{key} (with an invalid value)"),
        }
    }
}

/// A label selector: every requirement must hold. The default one matches everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selector(pub(crate) Vec<Requirement>);

impl Selector {
    /// The selector that requires each of these labels.
    pub fn from_labels(labels: &Labels) -> Self {
        Self(
            labels
                .pairs()
                .iter()
                .map(|&(key, value)| Requirement::equals(key, value))
                .collect(),
        )
    }

    /// The selector that requires this one label.
    pub fn equals(key: &str, value: &str) -> Self {
        Self(vec![Requirement::equals(key.into(), value.into())])
    }

    /// Whether the labels meet every requirement.
    pub fn matches(&self, labels: &Labels) -> bool {
        self.0.iter().all(|requirement| requirement.matches(labels))
    }

    /// Whether it has no requirements.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Compiles the API's form. An absent selector matches nothing, while an empty one matches
    /// everything.
    pub fn compile(selector: Option<&LabelSelector>) -> Result<Self, String> {
        Ok(Self::from_api(selector)?)
    }

    /// `compile`, with a typed error.
    pub(crate) fn from_api(selector: Option<&LabelSelector>) -> Result<Self, InvalidRule> {
        let Some(selector) = selector else {
            return Ok(Self::nothing());
        };
        let mut requirements = Vec::new();
        for (key, value) in selector.match_labels.iter().flatten() {
            let values = std::slice::from_ref(value);
            requirements.push(Requirement::of_label(key, "In", values)?);
        }
        for expression in selector.match_expressions.iter().flatten() {
            let values = expression.values.as_deref().unwrap_or_default();
            requirements.push(Requirement::of_label(
                &expression.key,
                &expression.operator,
                values,
            )?);
        }
        Ok(Self(requirements))
    }

    /// Each requirement that only certain values of a label meet, as its key and those values.
    pub(crate) fn required_labels(&self) -> impl Iterator<Item = (Symbol, &[Symbol])> {
        self.0
            .iter()
            .filter_map(|requirement| match &requirement.test {
                Test::In(values) => Some((requirement.key, &values[..])),
                Test::Never => Some((requirement.key, &[][..])),
                _ => None,
            })
    }

    pub(crate) fn nothing() -> Self {
        Self(vec![Requirement {
            key: Symbol::default(),
            test: Test::Never,
        }])
    }

    pub(crate) fn require(&mut self, requirement: Requirement) {
        if !self.0.contains(&requirement) {
            self.0.push(requirement);
        }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            f.write_str("any labels")
        } else {
            write!(f, "{}", self.0.iter().format(","))
        }
    }
}

/// The syntax of kubectl's `-l`.
impl FromStr for Selector {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut requirements = Vec::new();
        for part in split_requirements(text) {
            requirements.push(parse_requirement(part.trim())?);
        }
        Ok(Self(requirements))
    }
}

/// Splits at the commas that are not inside the parentheses of a set.
fn split_requirements(text: &str) -> impl Iterator<Item = &str> {
    let mut in_set = false;
    text.split(move |character| {
        match character {
            '(' => in_set = true,
            ')' => in_set = false,
            _ => {}
        }
        character == ',' && !in_set
    })
}

fn parse_requirement(text: &str) -> Result<Requirement, InvalidRule> {
    if let Some(unclosed) = text.strip_suffix(')')
        && let Some((head, set)) = unclosed.split_once('(')
    {
        let words: Vec<&str> = head.split_whitespace().collect();
        let values: Vec<&str> = set.split(',').collect();
        return match words[..] {
            [key, "in"] => trimmed_requirement(key, "In", &values),
            [key, "notin"] => trimmed_requirement(key, "NotIn", &values),
            _ => Err(InvalidRule::SetSyntax(text.into())),
        };
    }
    if let Some((key, value)) = text.split_once("!=") {
        return trimmed_requirement(key, "NotIn", &[value]);
    }
    if let Some((key, value)) = text.split_once("==").or_else(|| text.split_once('=')) {
        return trimmed_requirement(key, "In", &[value]);
    }
    if let Some((key, bound)) = text.split_once(['<', '>']) {
        let Ok(bound) = bound.trim().parse() else {
            return Err(InvalidRule::ComparisonSyntax(text.into()));
        };
        let test = if text.contains('<') {
            Test::LessThan(bound)
        } else {
            Test::GreaterThan(bound)
        };
        return Ok(Requirement {
            key: key.trim().into(),
            test,
        });
    }
    match text.strip_prefix('!') {
        Some(key) => trimmed_requirement(key, "DoesNotExist", &[]),
        None => trimmed_requirement(text, "Exists", &[]),
    }
}

fn trimmed_requirement(
    key: &str,
    operator: &str,
    values: &[&str],
) -> Result<Requirement, InvalidRule> {
    let values: Vec<String> = values.iter().map(|value| value.trim().into()).collect();
    Requirement::of_label(key.trim(), operator, &values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_syntax_of_kubectl() {
        let labels = Labels::default().with("app", "web").with("size", "3");
        let matches = |text: &str| text.parse::<Selector>().unwrap().matches(&labels);
        assert!(matches(
            "app in (db, web),size>2,!canary,tier!=x,app==web,size"
        ));
        assert!(!matches("app notin (db,web)"));
        assert!(!matches("app=web,size<3"));
        for broken in ["", "a=b c", "a within (b)", "a>b", "=x"] {
            assert!(broken.parse::<Selector>().is_err(), "{broken}");
        }
    }
}
