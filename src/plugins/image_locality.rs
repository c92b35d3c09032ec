//! ImageLocality: prefers nodes that already hold the pod's images, the more so the more nodes hold
//! them.
//!
//! Upstream: `pkg/scheduler/framework/plugins/imagelocality/image_locality.go`.

use crate::{
    framework::{MAX_SCORE, Plugin, PreScore, Score},
    model::{Cluster, ImageView, NodeId, Pod},
};

const MIB: i64 = 1 << 20;
/// Less than this on a node counts for nothing.
const LEAST_BYTES: i64 = 23 * MIB;
const MOST_BYTES_PER_CONTAINER: i64 = 1000 * MIB;

#[derive(Clone)]
pub struct ImageLocality;

impl Plugin for ImageLocality {
    fn name(&self) -> &'static str {
        "ImageLocality"
    }

    fn treats_replicas_alike(&self, _pod: &Pod) -> bool {
        true
    }

    fn as_pre_score(&self) -> Option<&dyn PreScore> {
        Some(self)
    }
}

impl PreScore for ImageLocality {
    fn pre_score<'a>(
        &'a self,
        cluster: &'a Cluster,
        pod: &'a Pod,
        _nodes: &[NodeId],
    ) -> Option<Box<dyn Score + 'a>> {
        let images: Vec<_> = pod
            .shape
            .images
            .iter()
            .filter_map(|&name| cluster.image(name))
            .collect();
        if images.is_empty() {
            return None;
        }
        Some(Box::new(ImageScore {
            images,
            most_bytes: MOST_BYTES_PER_CONTAINER * pod.shape.images.len() as i64,
            node_count: cluster.nodes().len() as f64,
        }))
    }
}

struct ImageScore<'a> {
    images: Vec<ImageView<'a>>,
    most_bytes: i64,
    node_count: f64,
}

impl Score for ImageScore<'_> {
    fn score(&self, nodes: &[NodeId], scores: &mut [i64]) {
        for (&node, score) in nodes.iter().zip(scores) {
            let mut bytes = 0i64;
            for image in &self.images {
                if let Some(state) = image.state_on(node) {
                    let spread = state.node_count as f64 / self.node_count;
                    bytes = bytes.saturating_add((state.size as f64 * spread) as i64);
                }
            }
            let bytes = bytes.clamp(LEAST_BYTES, self.most_bytes);
            *score = MAX_SCORE * (bytes - LEAST_BYTES) / (self.most_bytes - LEAST_BYTES);
        }
    }
}
