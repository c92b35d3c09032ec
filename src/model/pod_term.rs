//! Compiled rules about other pods: affinity terms and spread constraints.
//!
//! Upstream: `pkg/scheduler/framework/types.go` and
//! `pkg/scheduler/framework/plugins/podtopologyspread/common.go`.

use k8s_openapi::api::core::v1;

use super::{InvalidRule, Selector, Symbol, labels, node_rule::checked_weight};

/// What a pod affinity term asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TermKind {
    RequiredAffinity,
    RequiredAntiAffinity,
    /// The term's weight, which is negative for anti-affinity.
    Preferred(i64),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PodTerm {
    pub kind: TermKind,
    pub selector: Selector,
    pub namespaces: Vec<Symbol>,
    pub namespace_selector: Option<Selector>,
    pub topology_key: Symbol,
}

impl PodTerm {
    /// The terms of `podAffinity`, then those of `podAntiAffinity`.
    pub fn compile_all(affinity: Option<&v1::Affinity>) -> Result<Vec<Self>, InvalidRule> {
        let mut terms = Vec::new();
        let Some(affinity) = affinity else {
            return Ok(terms);
        };
        if let Some(rules) = &affinity.pod_affinity {
            let required = &rules.required_during_scheduling_ignored_during_execution;
            for term in required.iter().flatten() {
                terms.push(Self::compile(term, TermKind::RequiredAffinity)?);
            }
            let preferred = &rules.preferred_during_scheduling_ignored_during_execution;
            for term in preferred.iter().flatten() {
                let kind = TermKind::Preferred(checked_weight(term.weight)?);
                terms.push(Self::compile(&term.pod_affinity_term, kind)?);
            }
        }
        if let Some(rules) = &affinity.pod_anti_affinity {
            let required = &rules.required_during_scheduling_ignored_during_execution;
            for term in required.iter().flatten() {
                terms.push(Self::compile(term, TermKind::RequiredAntiAffinity)?);
            }
            let preferred = &rules.preferred_during_scheduling_ignored_during_execution;
            for term in preferred.iter().flatten() {
                let kind = TermKind::Preferred(-checked_weight(term.weight)?);
                terms.push(Self::compile(&term.pod_affinity_term, kind)?);
            }
        }
        Ok(terms)
    }

    fn compile(term: &v1::PodAffinityTerm, kind: TermKind) -> Result<Self, InvalidRule> {
        let selector = Selector::from_api(term.label_selector.as_ref())?;
        let namespace_selector = match &term.namespace_selector {
            Some(selector) => Some(Selector::from_api(Some(selector))?),
            None => None,
        };
        Ok(Self {
            kind,
            selector,
            namespaces: interned(term.namespaces.as_deref()),
            namespace_selector,
            topology_key: topology_key(&term.topology_key)?,
        })
    }

    /// The namespaces that the term lists. A term with neither a list nor a selector means `own`,
    /// the namespace of the pod that has the term.
    pub fn listed_namespaces<'a>(&'a self, own: &'a Symbol) -> &'a [Symbol] {
        if self.namespaces.is_empty() && self.namespace_selector.is_none() {
            std::slice::from_ref(own)
        } else {
            &self.namespaces
        }
    }
}

fn interned(names: Option<&[String]>) -> Vec<Symbol> {
    let names = names.unwrap_or_default();
    names.iter().map(|name| Symbol::from(name)).collect()
}

fn topology_key(key: &str) -> Result<Symbol, InvalidRule> {
    if key.is_empty() {
        return Err(InvalidRule::MissingTopologyKey);
    }
    if !labels::is_valid_key(key) {
        return Err(InvalidRule::TopologyKey(key.into()));
    }
    Ok(key.into())
}

/// Whether a node inclusion policy is `Honor`; `None` if it is not set.
fn is_honored(policy: Option<&str>) -> Result<Option<bool>, InvalidRule> {
    match policy {
        None => Ok(None),
        Some("Honor") => Ok(Some(true)),
        Some("Ignore") => Ok(Some(false)),
        Some(other) => Err(InvalidRule::NodeInclusionPolicy(other.into())),
    }
}

/// A topology spread constraint.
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
    pub fn compile(constraint: &v1::TopologySpreadConstraint) -> Result<Self, InvalidRule> {
        let hard = match constraint.when_unsatisfiable.as_str() {
            "DoNotSchedule" => true,
            "ScheduleAnyway" => false,
            other => return Err(InvalidRule::WhenUnsatisfiable(other.into())),
        };
        if constraint.max_skew < 1 || constraint.min_domains.is_some_and(|least| least < 1) {
            return Err(InvalidRule::MaxSkewOrMinDomains);
        }
        if constraint.min_domains.is_some() && !hard {
            return Err(InvalidRule::MinDomainsWithScheduleAnyway);
        }
        let affinity_policy = constraint.node_affinity_policy.as_deref();
        let taints_policy = constraint.node_taints_policy.as_deref();
        Ok(Self {
            hard,
            topology_key: topology_key(&constraint.topology_key)?,
            max_skew: constraint.max_skew.into(),
            min_domains: constraint.min_domains.unwrap_or(1).unsigned_abs() as usize,
            selector: Selector::from_api(constraint.label_selector.as_ref())?,
            match_label_keys: interned(constraint.match_label_keys.as_deref()),
            honors_node_affinity: is_honored(affinity_policy)?.unwrap_or(true),
            honors_taints: is_honored(taints_policy)?.unwrap_or(false),
        })
    }
}
