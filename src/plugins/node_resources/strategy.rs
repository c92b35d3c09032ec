//! How NodeResourcesFit turns a node's fullness into a score.
//!
//! Upstream: `least_allocated.go`, `most_allocated.go` and `requested_to_capacity_ratio.go` in
//! `pkg/scheduler/framework/plugins/noderesources`.

use std::sync::Arc;

use serde::Deserialize;

use super::scored::{ScoredResource, Utilization};
use crate::{
    framework::{MAX_SCORE, Score},
    model::{Invalid, NodeId},
    plugins::args::in_range,
};

/// The highest score in a configured shape.
const MAX_SHAPE_SCORE: i64 = 10;

#[derive(Clone)]
pub enum Strategy {
    LeastAllocated,
    MostAllocated,
    RequestedToCapacityRatio(Curve),
}

impl Strategy {
    /// Each strategy gets a loop of its own, with no branch on it per node.
    pub(super) fn scorer<'a>(&'a self, resources: Vec<ScoredResource<'a>>) -> Box<dyn Score + 'a> {
        match self {
            Self::LeastAllocated => Box::new(WeightedMean {
                resources,
                score_of: least_allocated,
            }),
            Self::MostAllocated => Box::new(WeightedMean {
                resources,
                score_of: most_allocated,
            }),
            Self::RequestedToCapacityRatio(curve) => Box::new(AlongCurve { resources, curve }),
        }
    }
}

#[inline]
fn least_allocated(Utilization { used, allocatable }: Utilization) -> i64 {
    (allocatable - used) * MAX_SCORE / allocatable
}

#[inline]
fn most_allocated(Utilization { used, allocatable }: Utilization) -> i64 {
    used * MAX_SCORE / allocatable
}

struct WeightedMean<'a, F> {
    resources: Vec<ScoredResource<'a>>,
    score_of: F,
}

impl<F: Fn(Utilization) -> i64> Score for WeightedMean<'_, F> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        for (&node, score) in nodes.iter().zip(scores) {
            let mut sum = 0;
            let mut weights = 0;
            for resource in &self.resources {
                if let Some(utilization) = resource.on(node) {
                    sum += (self.score_of)(utilization) * resource.weight;
                    weights += resource.weight;
                }
            }
            *score = sum.checked_div(weights).unwrap_or(0);
        }
    }
}

/// Unlike the other strategies, it rounds, and leaves a resource that scores zero out of the mean.
struct AlongCurve<'a> {
    resources: Vec<ScoredResource<'a>>,
    curve: &'a Curve,
}

impl Score for AlongCurve<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        for (&node, score) in nodes.iter().zip(scores) {
            let mut sum = 0;
            let mut weights = 0;
            for resource in &self.resources {
                let Some(Utilization { used, allocatable }) = resource.on(node) else {
                    continue;
                };
                let value = self.curve.at((used * 100 / allocatable) as usize);
                if value > 0 {
                    sum += value * resource.weight;
                    weights += resource.weight;
                }
            }
            *score = (2 * sum + weights).checked_div(2 * weights).unwrap_or(0);
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct ShapePoint {
    utilization: i64,
    score: i64,
}

/// The score at each whole percentage of utilization.
#[derive(Clone)]
pub struct Curve(Arc<[i64; 101]>);

impl Curve {
    /// From the top score when empty, straight down to zero when full.
    pub fn falling() -> Self {
        Self(Arc::new(std::array::from_fn(|percent| {
            MAX_SCORE - percent as i64
        })))
    }

    #[inline]
    pub fn at(&self, percent: usize) -> i64 {
        self.0[percent]
    }

    /// Straight between the points of a `shape`, and flat beyond its ends.
    pub fn through(points: &[ShapePoint]) -> Result<Self, Invalid> {
        let Some(last) = points.last() else {
            return Err(Invalid::at("shape", "needs at least one point"));
        };
        for (index, point) in points.iter().enumerate() {
            let path = format!("shape[{index}].utilization");
            in_range(&path, point.utilization, 0..=100)?;
            in_range(
                &format!("shape[{index}].score"),
                point.score,
                0..=MAX_SHAPE_SCORE,
            )?;
            if index > 0 && points[index - 1].utilization >= point.utilization {
                return Err(Invalid::at(path, "must be above that of the point before"));
            }
        }
        let height = |point: &ShapePoint| point.score * (MAX_SCORE / MAX_SHAPE_SCORE);
        let at = |percent: i64| match points.iter().position(|point| percent <= point.utilization) {
            None => height(last),
            Some(0) => height(&points[0]),
            Some(next) => {
                let from = &points[next - 1];
                let to = &points[next];
                let rise = (height(to) - height(from)) * (percent - from.utilization);
                height(from) + rise / (to.utilization - from.utilization)
            }
        };
        Ok(Self(Arc::new(std::array::from_fn(|percent| {
            at(percent as i64)
        }))))
    }
}
