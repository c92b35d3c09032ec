//! Compiled node selectors and node affinity.

use itertools::Itertools;
use k8s_openapi::api::core::v1::{
    NodeAffinity, NodeSelector, NodeSelectorRequirement, NodeSelectorTerm,
};

use super::{Labels, Node, Requirement, Selector, Symbol, Test, labels};

/// One node selector term: all of it must hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NodeTerm {
    pub labels: Selector,
    /// Tests of `metadata.name`.
    pub names: Vec<Requirement>,
}

impl NodeTerm {
    fn compile(term: &NodeSelectorTerm) -> Result<Self, String> {
        let labels = term
            .match_expressions
            .iter()
            .flatten()
            .map(label_requirement)
            .try_collect()?;
        let names = term
            .match_fields
            .iter()
            .flatten()
            .map(name_requirement)
            .try_collect()?;
        Ok(Self {
            labels: Selector(labels),
            names,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.labels.is_empty() && self.names.is_empty()
    }

    /// The requirements that the node fails.
    pub fn unmet<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Requirement> {
        let labels = self
            .labels
            .0
            .iter()
            .filter(|requirement| !requirement.matches(node.labels()));
        labels.chain(
            self.names
                .iter()
                .filter(|requirement| !requirement.accepts(Some(node.meta.name))),
        )
    }

    pub fn matches(&self, node: &Node) -> bool {
        !self.is_empty() && self.unmet(node).next().is_none()
    }
}

fn label_requirement(wanted: &NodeSelectorRequirement) -> Result<Requirement, String> {
    let (key, values) = (
        Symbol::from(&wanted.key),
        wanted.values.as_deref().unwrap_or_default(),
    );
    let test = match (wanted.operator.as_str(), values) {
        (_, values) if !values.iter().all(|value| labels::is_valid_value(value)) => Test::Never,
        ("Gt", [bound]) => bound.parse().map_or(Test::Never, Test::GreaterThan),
        ("Lt", [bound]) => bound.parse().map_or(Test::Never, Test::LessThan),
        (operator @ ("Gt" | "Lt"), _) => {
            return Err(format!(
                "operator {operator} on {:?} needs exactly one value",
                wanted.key
            ));
        }
        (operator, values) => return Requirement::compile(&key, operator, values),
    };
    Ok(Requirement { key, test })
}

fn name_requirement(wanted: &NodeSelectorRequirement) -> Result<Requirement, String> {
    match (
        wanted.key.as_str(),
        wanted.operator.as_str(),
        wanted.values.as_deref(),
    ) {
        ("metadata.name", "In" | "NotIn", Some(values @ [_])) => {
            Requirement::compile(&wanted.key, &wanted.operator, values)
        }
        _ => Err(
            "matchFields takes the key metadata.name, the operator In or NotIn, and one value"
                .into(),
        ),
    }
}

/// Which nodes are allowed: those with the labels that also match one of the terms, if there are terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeRule {
    pub labels: Selector,
    pub terms: Option<Vec<NodeTerm>>,
}

impl NodeRule {
    pub fn compile(labels: &Labels, required: Option<&NodeSelector>) -> Result<Self, String> {
        let terms = required.map(|required| {
            required
                .node_selector_terms
                .iter()
                .map(NodeTerm::compile)
                .try_collect()
        });
        Ok(Self {
            labels: Selector::from_labels(labels),
            terms: terms.transpose()?,
        })
    }

    pub fn allows_all(&self) -> bool {
        self.labels.is_empty() && self.terms.is_none()
    }

    pub fn matches(&self, node: &Node) -> bool {
        self.labels.matches(node.labels())
            && self
                .terms
                .as_ref()
                .is_none_or(|terms| terms.iter().any(|term| term.matches(node)))
    }

    /// What keeps the node out: the failed labels, then the failures of the term that comes closest.
    pub fn unmet(&self, node: &Node) -> Vec<Requirement> {
        let labels = self
            .labels
            .0
            .iter()
            .filter(|requirement| !requirement.matches(node.labels()));
        let closest = self
            .terms
            .iter()
            .flatten()
            .filter(|term| !term.is_empty())
            .min_by_key(|term| term.unmet(node).count());
        labels
            .chain(closest.into_iter().flat_map(|term| term.unmet(node)))
            .cloned()
            .collect()
    }

    /// The only names that can match, if every term names its node.
    pub fn named_nodes(&self) -> Option<Vec<Symbol>> {
        let terms = self.terms.as_ref().filter(|terms| !terms.is_empty())?;
        let mut named = Vec::new();
        for term in terms {
            let mut names = term
                .names
                .iter()
                .filter_map(|requirement| match &requirement.test {
                    Test::In(names) => names.first().copied(),
                    _ => None,
                });
            let first = names.next()?;
            named.extend(names.all(|name| name == first).then_some(first));
        }
        Some(named)
    }
}

/// A node affinity's preferred terms, with their weights.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodePreferences(pub Vec<(i64, NodeTerm)>);

impl NodePreferences {
    pub fn compile(affinity: Option<&NodeAffinity>) -> Result<Self, String> {
        let terms = affinity.and_then(|affinity| {
            affinity
                .preferred_during_scheduling_ignored_during_execution
                .as_ref()
        });
        let compiled = terms.into_iter().flatten().map(|term| {
            Ok((
                checked_weight(term.weight)?,
                NodeTerm::compile(&term.preference)?,
            ))
        });
        compiled.try_collect().map(Self)
    }

    pub fn weight_of(&self, node: &Node) -> i64 {
        self.0
            .iter()
            .filter(|(_, term)| term.matches(node))
            .map(|(weight, _)| weight)
            .sum()
    }
}

pub fn checked_weight(weight: i32) -> Result<i64, String> {
    if (1..=100).contains(&weight) {
        Ok(weight.into())
    } else {
        Err(format!("weight {weight} must be from 1 to 100"))
    }
}
