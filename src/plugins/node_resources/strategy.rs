//! How NodeResourcesFit turns a node's fullness into a score.

use std::sync::Arc;

use serde::Deserialize;

use super::Scored;
use crate::{
    framework::{MAX_SCORE, Score},
    model::{Invalid, NodeId},
    plugins::in_range,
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
    pub(super) fn scorer<'a>(&'a self, resources: Vec<Scored<'a>>) -> Box<dyn Score + 'a> {
        match self {
            Self::LeastAllocated => Box::new(WeightedMean(resources, |used, room| {
                (room - used) * MAX_SCORE / room
            })),
            Self::MostAllocated => Box::new(WeightedMean(resources, |used, room| {
                used * MAX_SCORE / room
            })),
            Self::RequestedToCapacityRatio(curve) => Box::new(AlongCurve(resources, curve)),
        }
    }
}

struct WeightedMean<'a, F>(Vec<Scored<'a>>, F);

impl<F: Fn(i64, i64) -> i64> Score for WeightedMean<'_, F> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        for (&node, score) in nodes.iter().zip(scores) {
            let (mut sum, mut weights) = (0, 0);
            for resource in &self.0 {
                if let Some((used, room)) = resource.on(node) {
                    sum += (self.1)(used, room) * resource.weight;
                    weights += resource.weight;
                }
            }
            *score = sum.checked_div(weights).unwrap_or(0);
        }
    }
}

/// Unlike the other strategies, it rounds, and leaves a resource that scores zero out of the mean.
struct AlongCurve<'a>(Vec<Scored<'a>>, &'a Curve);

impl Score for AlongCurve<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        for (&node, score) in nodes.iter().zip(scores) {
            let (mut sum, mut weights) = (0, 0);
            for resource in &self.0 {
                let value = resource
                    .on(node)
                    .map_or(0, |(used, room)| self.1.0[(used * 100 / room) as usize]);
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
                let (from, to) = (&points[next - 1], &points[next]);
                let rise = (height(to) - height(from)) * (percent - from.utilization);
                height(from) + rise / (to.utilization - from.utilization)
            }
        };
        Ok(Self(Arc::new(std::array::from_fn(|percent| {
            at(percent as i64)
        }))))
    }
}
