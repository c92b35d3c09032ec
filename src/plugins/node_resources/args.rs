//! The args of NodeResourcesFit, and the lists of resources that both plugins take.

use serde::Deserialize;

use super::{
    scored::ResourceWeight,
    strategy::{Curve, ShapePoint, Strategy},
};
use crate::{
    model::{Invalid, Symbol, did_you_mean, labels, requests},
    plugins::args::in_range,
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ResourceSpec {
    name: Symbol,
    weight: i64,
}

/// A `resources` list as names and weights. An empty one means cpu and memory.
pub fn weighted(resources: &[ResourceSpec]) -> Result<Vec<ResourceWeight>, Invalid> {
    if resources.is_empty() {
        let names = [*requests::CPU, *requests::MEMORY];
        return Ok(names.map(|name| ResourceWeight { name, weight: 1 }).into());
    }
    let mut weights = Vec::new();
    for (index, &ResourceSpec { name, weight }) in resources.iter().enumerate() {
        let weight = if weight == 0 { 1 } else { weight };
        in_range(&format!("resources[{index}].weight"), weight, 1..=100)?;
        weights.push(ResourceWeight { name, weight });
    }
    Ok(weights)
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
        let names = self.ignored_resources.clone();
        let groups = self.ignored_resource_groups.clone();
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

    pub fn strategy(&self) -> Result<Strategy, Invalid> {
        let Some(scoring) = &self.scoring_strategy else {
            return Ok(Strategy::LeastAllocated);
        };
        scoring
            .strategy()
            .map_err(|invalid| invalid.under("scoringStrategy"))
    }

    pub fn scored_resources(&self) -> Result<Vec<ResourceWeight>, Invalid> {
        let Some(scoring) = &self.scoring_strategy else {
            return weighted(&[]);
        };
        weighted(&scoring.resources).map_err(|invalid| invalid.under("scoringStrategy"))
    }
}

impl ScoringStrategy {
    fn strategy(&self) -> Result<Strategy, Invalid> {
        const TYPES: [&str; 3] = [
            "LeastAllocated",
            "MostAllocated",
            "RequestedToCapacityRatio",
        ];
        // A shape is checked even where the strategy does not use it.
        let mut curve = None;
        if let Some(ratio) = &self.requested_to_capacity_ratio {
            let checked = Curve::through(&ratio.shape);
            curve = Some(checked.map_err(|invalid| invalid.under("requestedToCapacityRatio"))?);
        }
        match self.r#type.as_str() {
            "LeastAllocated" => Ok(Strategy::LeastAllocated),
            "MostAllocated" => Ok(Strategy::MostAllocated),
            "RequestedToCapacityRatio" => match curve {
                Some(curve) => Ok(Strategy::RequestedToCapacityRatio(curve)),
                None => Err(Invalid::at(
                    "type",
                    "this strategy needs requestedToCapacityRatio.shape",
                )),
            },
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
