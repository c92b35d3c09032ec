//! The constraints of pods that have none of their own.

use k8s_openapi::api::core::v1::TopologySpreadConstraint;
use serde::Deserialize;

use crate::model::{Invalid, Selector, Spread, labels};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SpreadArgs {
    defaulting_type: String,
    default_constraints: Vec<TopologySpreadConstraint>,
}

impl SpreadArgs {
    /// The profile's own list; `None` if it keeps the system's.
    pub fn listed(self) -> Result<Option<Vec<Spread>>, Invalid> {
        match self.defaulting_type.as_str() {
            "" | "System" if self.default_constraints.is_empty() => return Ok(None),
            "" | "System" => {
                return Err(Invalid::at(
                    "defaultConstraints",
                    "needs defaultingType: List",
                ));
            }
            "List" => {}
            _ => return Err(Invalid::at("defaultingType", "must be System or List")),
        }
        let mut list: Vec<Spread> = Vec::new();
        for (index, mut constraint) in self.default_constraints.into_iter().enumerate() {
            let path = format!("defaultConstraints[{index}]");
            if constraint.label_selector.is_some() {
                let cause = "must be left out, since it is worked out for each pod";
                return Err(Invalid::at("labelSelector", cause).under(&path));
            }
            // A pod may not have a minDomains that does nothing, but a profile may.
            if constraint.when_unsatisfiable != "DoNotSchedule"
                || constraint.min_domains.is_some_and(|least| least < 1)
            {
                constraint.min_domains = None;
            }
            let spread = Spread::compile(&constraint).map_err(|cause| Invalid::at(&path, cause))?;
            if list.iter().any(|earlier| {
                earlier.topology_key == spread.topology_key && earlier.hard == spread.hard
            }) {
                return Err(Invalid::at(
                    path,
                    "an earlier constraint has the same topologyKey and whenUnsatisfiable",
                ));
            }
            list.push(spread);
        }
        Ok(Some(list))
    }
}

/// The constraints under `defaultingType: System`.
pub fn system() -> Vec<Spread> {
    let soft = |key: &str, max_skew: i64| Spread {
        hard: false,
        topology_key: key.into(),
        max_skew,
        min_domains: 1,
        selector: Selector::default(),
        match_label_keys: Vec::new(),
        honors_node_affinity: true,
        honors_taints: false,
    };
    vec![soft(labels::HOSTNAME, 3), soft(labels::ZONE, 5)]
}
