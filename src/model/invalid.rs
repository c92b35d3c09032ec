//! What can be wrong with an object.

/// What is wrong with an object, and where in it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{}{cause}", path, if path.is_empty() { "" } else { ": " })]
pub struct Invalid {
    /// Such as `spec.containers[0].resources`; empty for the object as a whole.
    pub(crate) path: String,
    pub(crate) cause: String,
}

impl Invalid {
    /// The field at `path`, such as `spec.minMember`, is wrong because of `cause`.
    pub fn at(path: impl Into<String>, cause: impl ToString) -> Self {
        Self {
            path: path.into(),
            cause: cause.to_string(),
        }
    }

    /// The same error, seen from the object that holds this one in the field `parent`.
    pub(crate) fn under(self, parent: &str) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self {
            path: format!("{parent}{dot}{}", self.path),
            ..self
        }
    }
}

/// Why a selector, affinity term, spread constraint or toleration cannot be compiled.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum InvalidRule {
    #[error("{0:?} is not a valid label key")]
    LabelKey(String),
    #[error("{0:?} is not a valid label value")]
    LabelValue(String),
    #[error("{0:?} is not a selector operator: use In, NotIn, Exists or DoesNotExist")]
    SelectorOperator(String),
    #[error("operator {operator} on {key:?} needs values")]
    MissingValues { operator: String, key: String },
    #[error("operator {operator} on {key:?} takes no values")]
    UnexpectedValues { operator: String, key: String },
    #[error("operator {operator} on {key:?} needs exactly one value")]
    NotOneValue { operator: String, key: String },
    #[error("cannot read {0:?}: write KEY in (A,B) or KEY notin (A,B)")]
    SetSyntax(String),
    #[error("{0:?} must compare with a whole number")]
    ComparisonSyntax(String),
    #[error("matchFields takes the key metadata.name, the operator In or NotIn, and one value")]
    MatchFields,
    #[error("weight {0} must be from 1 to 100")]
    Weight(i32),
    #[error("topologyKey is missing")]
    MissingTopologyKey,
    #[error("topologyKey {0:?} is not a valid label key")]
    TopologyKey(String),
    #[error("whenUnsatisfiable must be DoNotSchedule or ScheduleAnyway, not {0:?}")]
    WhenUnsatisfiable(String),
    #[error("maxSkew and minDomains must be at least 1")]
    MaxSkewOrMinDomains,
    #[error("minDomains needs whenUnsatisfiable: DoNotSchedule")]
    MinDomainsWithScheduleAnyway,
    #[error("a node inclusion policy must be Honor or Ignore, not {0:?}")]
    NodeInclusionPolicy(String),
    #[error("{0:?} is not a taint effect: use NoSchedule, PreferNoSchedule or NoExecute")]
    TaintEffect(String),
    #[error("a toleration without a key needs the operator Exists")]
    TolerationWithoutKey,
    #[error("a toleration with the operator Exists takes no value")]
    TolerationExistsWithValue,
    #[error("{0:?} is not a toleration operator: use Equal or Exists")]
    TolerationOperator(String),
}

/// For callers whose errors are text, as those of the public `Selector` are.
impl From<InvalidRule> for String {
    fn from(error: InvalidRule) -> Self {
        error.to_string()
    }
}
