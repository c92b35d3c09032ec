//! ImageLocality: prefers nodes that already hold the pod's images, the more so the more nodes hold
//! them.
//!
//! Upstream: `pkg/scheduler/framework/plugins/imagelocality/image_locality.go`.

use crate::{
    framework::{MAX_SCORE, Plugin, PreScore, Release, Score},
    model::{Cluster, ImageView, NodeId, Pod},
};

const MIB: i64 = 1 << 20;
/// Less than this on a node counts for nothing.
const LEAST_BYTES: i64 = 23 * MIB;
const MOST_BYTES_PER_IMAGE: i64 = 1000 * MIB;

#[derive(Clone)]
pub struct ImageLocality {
    scores_volumes: bool,
    volumes_raise_clamp: bool,
}

impl ImageLocality {
    pub fn new(release: &Release) -> Self {
        Self {
            scores_volumes: release.behaviour.scores_image_volumes,
            volumes_raise_clamp: release.behaviour.image_volumes_raise_clamp,
        }
    }
}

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
        let of_containers = &pod.shape.images;
        let of_volumes = if self.scores_volumes {
            pod.shape.volume_images.as_slice()
        } else {
            &[]
        };
        let names = of_containers.iter().chain(of_volumes);
        let images: Vec<_> = names.filter_map(|&name| cluster.image(name)).collect();
        if images.is_empty() {
            return None;
        }
        let mut count = of_containers.len().max(1);
        if self.volumes_raise_clamp {
            count += of_volumes.len();
        }
        Some(Box::new(ImageScore {
            images,
            most_bytes: MOST_BYTES_PER_IMAGE * count as i64,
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
