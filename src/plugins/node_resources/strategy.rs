//! How NodeResourcesFit turns a node's fullness into a score.

use super::Scored;
use crate::{
    framework::{MAX_SCORE, Score},
    model::NodeId,
};

pub struct LeastAllocated<'a>(pub(super) Vec<Scored<'a>>);

impl Score for LeastAllocated<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        for (&node, score) in nodes.iter().zip(scores) {
            let (mut sum, mut weights) = (0, 0);
            for resource in &self.0 {
                if let Some((used, room)) = resource.on(node) {
                    sum += (room - used) * MAX_SCORE / room * resource.weight;
                    weights += resource.weight;
                }
            }
            *score = sum.checked_div(weights).unwrap_or(0);
        }
    }
}
