//! Taints and compiled tolerations.

use std::{fmt, time::Duration};

use crate::model::Symbol;
use k8s_openapi::api::core::v1;
use serde::{Deserialize, Serialize};

use super::meta::is_default;

pub const NOT_READY: &str = "node.kubernetes.io/not-ready";
pub const UNREACHABLE: &str = "node.kubernetes.io/unreachable";
pub const UNSCHEDULABLE: &str = "node.kubernetes.io/unschedulable";

const PASSING_PREFIXES: [&str; 5] = [
    "node.kubernetes.io/",
    "node.cloudprovider.kubernetes.io/",
    "ToBeDeletedByClusterAutoscaler",
    "DeletionCandidateOfClusterAutoscaler",
    "karpenter.sh/disrupt",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Effect {
    NoSchedule,
    PreferNoSchedule,
    NoExecute,
}

impl std::str::FromStr for Effect {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "NoSchedule" => Ok(Self::NoSchedule),
            "PreferNoSchedule" => Ok(Self::PreferNoSchedule),
            "NoExecute" => Ok(Self::NoExecute),
            _ => Err(format!(
                "{text:?} is not a taint effect: use NoSchedule, PreferNoSchedule or NoExecute"
            )),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Taint {
    pub key: Symbol,
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Symbol,
    pub effect: Effect,
}

impl Taint {
    pub fn no_schedule(key: &str) -> Self {
        Self {
            key: key.into(),
            value: Symbol::default(),
            effect: Effect::NoSchedule,
        }
    }

    /// Whether it describes one node's state, and not its pool.
    pub fn is_passing(&self) -> bool {
        PASSING_PREFIXES
            .iter()
            .any(|prefix| self.key.starts_with(prefix))
    }
}

impl fmt::Display for Taint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let equals = if self.value.is_empty() { "" } else { "=" };
        write!(f, "{}{equals}{}:{:?}", self.key, self.value, self.effect)
    }
}

/// Each `None` matches anything.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Toleration {
    key: Option<Symbol>,
    value: Option<Symbol>,
    effect: Option<Effect>,
    seconds: Option<i64>,
}

impl Toleration {
    fn compile(toleration: &v1::Toleration) -> Result<Self, String> {
        let filled = |text: &Option<String>| {
            text.as_deref()
                .filter(|text| !text.is_empty())
                .map(Symbol::from)
        };
        let (key, value) = (filled(&toleration.key), filled(&toleration.value));
        let value = match toleration.operator.as_deref().unwrap_or_default() {
            "" | "Equal" if key.is_none() => {
                return Err("a toleration without a key needs the operator Exists".into());
            }
            "" | "Equal" => Some(value.unwrap_or_default()),
            "Exists" if value.is_some() => {
                return Err("a toleration with the operator Exists takes no value".into());
            }
            "Exists" => None,
            // These compare only under a gate that no verified release turns on; without it they match no taint.
            operator @ ("Gt" | "Lt") => Some(format!("({operator})").as_str().into()),
            other => {
                return Err(format!(
                    "{other:?} is not a toleration operator: use Equal or Exists"
                ));
            }
        };
        let effect = filled(&toleration.effect)
            .map(|effect| effect.parse())
            .transpose()?;
        Ok(Self {
            key,
            value,
            effect,
            seconds: toleration.toleration_seconds,
        })
    }

    fn covers(&self, taint: &Taint) -> bool {
        self.key.is_none_or(|key| key == taint.key)
            && self.value.is_none_or(|value| value == taint.value)
            && self.effect.is_none_or(|effect| effect == taint.effect)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tolerations(Vec<Toleration>);

impl Tolerations {
    pub fn compile(tolerations: &[v1::Toleration]) -> Result<Self, String> {
        tolerations
            .iter()
            .map(Toleration::compile)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    pub fn cover(&self, taint: &Taint) -> bool {
        self.0.iter().any(|toleration| toleration.covers(taint))
    }

    /// The taints that forbid scheduling, in the node's order.
    pub fn blockers<'a>(&'a self, taints: &'a [Taint]) -> impl Iterator<Item = &'a Taint> {
        taints
            .iter()
            .filter(|taint| taint.effect != Effect::PreferNoSchedule && !self.cover(taint))
    }

    /// How long a running pod may stay under this NoExecute taint; `None` for good.
    pub fn patience(&self, taint: &Taint) -> Option<Duration> {
        let seconds = self
            .0
            .iter()
            .find(|toleration| toleration.covers(taint))
            .map_or(Some(0), |toleration| toleration.seconds)?;
        Some(Duration::from_secs(
            seconds.clamp(0, i32::MAX.into()).unsigned_abs(),
        ))
    }
}

/// The toleration of every taint with this key and effect.
pub fn tolerate(key: &str, effect: &str) -> v1::Toleration {
    v1::Toleration {
        key: Some(key.into()),
        operator: Some("Exists".into()),
        effect: Some(effect.into()),
        ..Default::default()
    }
}
