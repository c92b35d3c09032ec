//! Compiled rules about other pods: affinity terms and spread constraints.

use k8s_openapi::api::core::v1;

use super::{Selector, Symbol, labels, node_rule::checked_weight};

/// What a pod affinity term asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pull {
    Required,
    Forbidden,
    /// Negative for anti-affinity.
    Preferred(i64),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PodTerm {
    pub pull: Pull,
    pub selector: Selector,
    pub namespaces: Vec<Symbol>,
    pub namespace_selector: Option<Selector>,
    pub topology_key: Symbol,
}

impl PodTerm {
    pub fn compile_all(affinity: Option<&v1::Affinity>) -> Result<Vec<Self>, String> {
        let attracting = affinity
            .and_then(|affinity| affinity.pod_affinity.as_ref())
            .map(|side| {
                let required = &side.required_during_scheduling_ignored_during_execution;
                (
                    Pull::Required,
                    required,
                    1,
                    &side.preferred_during_scheduling_ignored_during_execution,
                )
            });
        let repelling = affinity
            .and_then(|affinity| affinity.pod_anti_affinity.as_ref())
            .map(|side| {
                let required = &side.required_during_scheduling_ignored_during_execution;
                (
                    Pull::Forbidden,
                    required,
                    -1,
                    &side.preferred_during_scheduling_ignored_during_execution,
                )
            });
        let mut terms = Vec::new();
        for (pull, required, sign, preferred) in attracting.into_iter().chain(repelling) {
            for term in required.iter().flatten() {
                terms.push(Self::compile(term, pull)?);
            }
            for term in preferred.iter().flatten() {
                terms.push(Self::compile(
                    &term.pod_affinity_term,
                    Pull::Preferred(sign * checked_weight(term.weight)?),
                )?);
            }
        }
        Ok(terms)
    }

    fn compile(term: &v1::PodAffinityTerm, pull: Pull) -> Result<Self, String> {
        Ok(Self {
            pull,
            selector: Selector::compile(term.label_selector.as_ref())?,
            namespaces: term
                .namespaces
                .iter()
                .flatten()
                .map(|name| Symbol::from(name))
                .collect(),
            namespace_selector: term
                .namespace_selector
                .as_ref()
                .map(|s| Selector::compile(Some(s)))
                .transpose()?,
            topology_key: topology_key(&term.topology_key)?,
        })
    }

    /// The namespaces that the term lists. One that gives neither list nor selector means its holder's.
    pub fn listed_namespaces<'a>(&'a self, holder: &'a Symbol) -> &'a [Symbol] {
        if self.namespaces.is_empty() && self.namespace_selector.is_none() {
            std::slice::from_ref(holder)
        } else {
            &self.namespaces
        }
    }
}

fn topology_key(key: &str) -> Result<Symbol, String> {
    match key {
        "" => Err("topologyKey is missing".into()),
        _ if labels::is_valid_key(key) => Ok(key.into()),
        _ => Err(format!("topologyKey {key:?} is not a valid label key")),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spread {
    /// DoNotSchedule, not ScheduleAnyway.
    pub hard: bool,
    pub topology_key: Symbol,
    pub max_skew: i64,
    pub min_domains: usize,
    pub selector: Selector,
    pub match_label_keys: Vec<Symbol>,
    pub honors_node_affinity: bool,
    pub honors_taints: bool,
}

impl Spread {
    pub fn compile(constraint: &v1::TopologySpreadConstraint) -> Result<Self, String> {
        let hard = match constraint.when_unsatisfiable.as_str() {
            "DoNotSchedule" => true,
            "ScheduleAnyway" => false,
            other => {
                return Err(format!(
                    "whenUnsatisfiable must be DoNotSchedule or ScheduleAnyway, not {other:?}"
                ));
            }
        };
        if constraint.max_skew < 1 || constraint.min_domains.is_some_and(|least| least < 1) {
            return Err("maxSkew and minDomains must be at least 1".into());
        }
        if constraint.min_domains.is_some() && !hard {
            return Err("minDomains needs whenUnsatisfiable: DoNotSchedule".into());
        }
        let honors = |policy: &Option<String>, default| match policy.as_deref() {
            None => Ok(default),
            Some("Honor") => Ok(true),
            Some("Ignore") => Ok(false),
            Some(other) => Err(format!(
                "a node inclusion policy must be Honor or Ignore, not {other:?}"
            )),
        };
        Ok(Self {
            hard,
            topology_key: topology_key(&constraint.topology_key)?,
            max_skew: constraint.max_skew.into(),
            min_domains: constraint.min_domains.unwrap_or(1).unsigned_abs() as usize,
            selector: Selector::compile(constraint.label_selector.as_ref())?,
            match_label_keys: constraint
                .match_label_keys
                .iter()
                .flatten()
                .map(|key| Symbol::from(key))
                .collect(),
            honors_node_affinity: honors(&constraint.node_affinity_policy, true)?,
            honors_taints: honors(&constraint.node_taints_policy, false)?,
        })
    }
}
