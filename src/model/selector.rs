//! Compiled label selectors.

use std::{fmt, str::FromStr};

use itertools::Itertools;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use super::{Labels, Symbol, labels};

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
    pub fn compile(key: &str, operator: &str, values: &[String]) -> Result<Self, String> {
        if !labels::is_valid_key(key) {
            return Err(format!("{key:?} is not a valid label key"));
        }
        let interned = || values.iter().map(|value| Symbol::from(value)).collect();
        let test = match (operator, values.is_empty()) {
            ("In", false) => Test::In(interned()),
            ("NotIn", false) => Test::NotIn(interned()),
            ("Exists", true) => Test::Exists,
            ("DoesNotExist", true) => Test::DoesNotExist,
            ("In" | "NotIn", true) => {
                return Err(format!("operator {operator} on {key:?} needs values"));
            }
            ("Exists" | "DoesNotExist", false) => {
                return Err(format!("operator {operator} on {key:?} takes no values"));
            }
            _ => {
                return Err(format!(
                    "{operator:?} is not a selector operator: use In, NotIn, Exists or DoesNotExist"
                ));
            }
        };
        Ok(Self {
            key: key.into(),
            test,
        })
    }

    /// Like `compile`, where the values must be those that a label can have.
    pub fn of_label(key: &str, operator: &str, values: &[String]) -> Result<Self, String> {
        if let Some(value) = values.iter().find(|value| !labels::is_valid_value(value)) {
            return Err(format!("{value:?} is not a valid label value"));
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

    /// Compiles the API's form. An absent selector matches nothing, while an empty one matches everything.
    pub fn compile(selector: Option<&LabelSelector>) -> Result<Self, String> {
        let Some(selector) = selector else {
            return Ok(Self::nothing());
        };
        let exact = selector.match_labels.iter().flatten();
        let exact =
            exact.map(|(key, value)| Requirement::of_label(key, "In", std::slice::from_ref(value)));
        let expressions = selector.match_expressions.iter().flatten();
        let expressions = expressions.map(|e| {
            Requirement::of_label(&e.key, &e.operator, e.values.as_deref().unwrap_or_default())
        });
        exact.chain(expressions).try_collect().map(Self)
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
        let mut in_list = false;
        let parts = text.split(|c| {
            in_list = c == '(' || (in_list && c != ')');
            c == ',' && !in_list
        });
        parts
            .map(|part| parse_requirement(part.trim()))
            .try_collect()
            .map(Self)
    }
}

fn parse_requirement(text: &str) -> Result<Requirement, String> {
    let (key, operator, values) =
        if let Some((head, list)) = text.strip_suffix(')').and_then(|t| t.split_once('(')) {
            match head.split_whitespace().collect::<Vec<_>>()[..] {
                [key, "in"] => (key, "In", list.split(',').collect()),
                [key, "notin"] => (key, "NotIn", list.split(',').collect()),
                _ => {
                    return Err(format!(
                        "cannot read {text:?}: write KEY in (A,B) or KEY notin (A,B)"
                    ));
                }
            }
        } else if let Some((key, value)) = text.split_once("!=") {
            (key, "NotIn", vec![value])
        } else if let Some((key, value)) = text.split_once("==").or_else(|| text.split_once('=')) {
            (key, "In", vec![value])
        } else if let Some((key, bound)) = text.split_once(['<', '>']) {
            let bound = bound
                .trim()
                .parse()
                .map_err(|_| format!("{text:?} must compare with a whole number"))?;
            let test = if text.contains('<') {
                Test::LessThan(bound)
            } else {
                Test::GreaterThan(bound)
            };
            return Ok(Requirement {
                key: key.trim().into(),
                test,
            });
        } else if let Some(key) = text.strip_prefix('!') {
            (key, "DoesNotExist", vec![])
        } else {
            (text, "Exists", vec![])
        };
    let values: Vec<String> = values
        .into_iter()
        .map(|value: &str| value.trim().into())
        .collect();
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
