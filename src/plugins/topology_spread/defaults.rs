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
            constraint
                .min_domains
                .take_if(|least| *least < 1 || constraint.when_unsatisfiable != "DoNotSchedule");
            let spread = Spread::compile(&constraint).map_err(|cause| Invalid::at(&path, cause))?;
            if list.iter().any(|earlier| {
                (earlier.topology_key, earlier.hard) == (spread.topology_key, spread.hard)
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

pub fn system() -> Vec<Spread> {
    let soft = |(key, max_skew): (&str, i64)| Spread {
        hard: false,
        topology_key: key.into(),
        max_skew,
        min_domains: 1,
        selector: Selector::default(),
        match_label_keys: Vec::new(),
        honors_node_affinity: true,
        honors_taints: false,
    };
    [(labels::HOSTNAME, 3), (labels::ZONE, 5)].map(soft).into()
}
