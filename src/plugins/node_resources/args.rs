//! The args of NodeResourcesFit, and the lists of resources that both plugins take.

use serde::Deserialize;

use super::strategy::{Curve, ShapePoint, Strategy};
use crate::{
    model::{Invalid, Symbol, did_you_mean, labels, requests},
    plugins::in_range,
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ResourceSpec {
    name: Symbol,
    weight: i64,
}

/// A `resources` list as names and weights. An empty one means cpu and memory.
pub fn weighted(resources: &[ResourceSpec]) -> Result<Vec<(Symbol, i64)>, Invalid> {
    if resources.is_empty() {
        return Ok(vec![(*requests::CPU, 1), (*requests::MEMORY, 1)]);
    }
    let checked = resources.iter().enumerate().map(|(index, resource)| {
        let weight = if resource.weight == 0 {
            1
        } else {
            resource.weight
        };
        Ok((
            resource.name,
            in_range(&format!("resources[{index}].weight"), weight, 1..=100)?,
        ))
    });
    checked.collect()
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FitArgs {
    ignored_resources: Vec<Symbol>,
    ignored_resource_groups: Vec<Symbol>,
    scoring_strategy: Option<ScoringStrategy>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ScoringStrategy {
    r#type: String,
    resources: Vec<ResourceSpec>,
    requested_to_capacity_ratio: Option<Ratio>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Ratio {
    shape: Vec<ShapePoint>,
}

/// The extended resources that the filter does not check.
#[derive(Clone)]
pub struct Ignored {
    names: Vec<Symbol>,
    groups: Vec<Symbol>,
}

impl Ignored {
    pub fn contains(&self, resource: Symbol) -> bool {
        let is_in_group = |group: &Symbol| resource.split('/').next() == Some(group.as_str());
        (self.names.contains(&resource) || self.groups.iter().any(is_in_group))
            && requests::is_extended(&resource)
    }
}

impl FitArgs {
    pub fn ignored(&self) -> Result<Ignored, Invalid> {
        let (names, groups) = (
            self.ignored_resources.clone(),
            self.ignored_resource_groups.clone(),
        );
        if let Some(index) = names.iter().position(|name| !labels::is_valid_key(name)) {
            return Err(Invalid::at(
                format!("ignoredResources[{index}]"),
                "must be a name such as example.com/gpu",
            ));
        }
        if let Some(index) = groups
            .iter()
            .position(|group| group.contains('/') || !labels::is_valid_key(group))
        {
            let cause =
                "must be the part of a resource's name before the slash, such as example.com";
            return Err(Invalid::at(
                format!("ignoredResourceGroups[{index}]"),
                cause,
            ));
        }
        Ok(Ignored { names, groups })
    }

    pub fn scoring(&self) -> Result<(Strategy, Vec<(Symbol, i64)>), Invalid> {
        let Some(scoring) = &self.scoring_strategy else {
            return Ok((Strategy::LeastAllocated, weighted(&[])?));
        };
        let parts = scoring
            .strategy()
            .and_then(|strategy| Ok((strategy, weighted(&scoring.resources)?)));
        parts.map_err(|invalid| invalid.under("scoringStrategy"))
    }
}

impl ScoringStrategy {
    fn strategy(&self) -> Result<Strategy, Invalid> {
        const TYPES: [&str; 3] = [
            "LeastAllocated",
            "MostAllocated",
            "RequestedToCapacityRatio",
        ];
        let curve = self
            .requested_to_capacity_ratio
            .as_ref()
            .map(|ratio| Curve::through(&ratio.shape));
        let curve = curve
            .transpose()
            .map_err(|invalid| invalid.under("requestedToCapacityRatio"))?;
        match self.r#type.as_str() {
            "LeastAllocated" => Ok(Strategy::LeastAllocated),
            "MostAllocated" => Ok(Strategy::MostAllocated),
            "RequestedToCapacityRatio" => {
                curve
                    .map(Strategy::RequestedToCapacityRatio)
                    .ok_or_else(|| {
                        Invalid::at("type", "this strategy needs requestedToCapacityRatio.shape")
                    })
            }
            other => Err(Invalid::at(
                "type",
                format!(
                    "must be one of {}.{}",
                    TYPES.join(", "),
                    did_you_mean(other, TYPES)
                ),
            )),
        }
    }
}
