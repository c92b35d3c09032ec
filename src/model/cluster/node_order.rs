//! The order in which the scheduler visits nodes: one from each zone in turn.

use std::sync::{Arc, OnceLock};

use crate::model::{Node, NodeId, labels};

type Zone = (&'static str, &'static str);

#[derive(Clone, Debug, Default)]
pub struct NodeOrder {
    zones: Vec<(Zone, Vec<NodeId>)>,
    interleaved: OnceLock<Arc<[NodeId]>>,
}

fn zone_of(node: &Node) -> Zone {
    let label = |legacy, key| {
        node.labels()
            .get(legacy)
            .or_else(|| node.labels().get(key))
            .unwrap_or_default()
    };
    (
        label(labels::LEGACY_REGION, labels::REGION),
        label(labels::LEGACY_ZONE, labels::ZONE),
    )
}

impl NodeOrder {
    pub fn update(&mut self, id: NodeId, old: Option<&Node>, new: Option<&Node>) {
        let (from, to) = (old.map(zone_of), new.map(zone_of));
        if from == to {
            return;
        }
        if from.is_some() && to.is_some() {
            // The scheduler keeps its list through a relabelling, until a node comes or goes.
            self.list();
        } else {
            self.interleaved.take();
        }
        if from.is_some() {
            self.zones
                .iter_mut()
                .for_each(|(_, nodes)| nodes.retain(|&node| node != id));
            self.zones.retain(|(_, nodes)| !nodes.is_empty());
        }
        match (
            to,
            self.zones.iter_mut().find(|(zone, _)| Some(*zone) == to),
        ) {
            (_, Some((_, nodes))) => nodes.push(id),
            (Some(zone), None) => self.zones.push((zone, vec![id])),
            (None, None) => {}
        }
    }

    pub fn list(&self) -> &[NodeId] {
        self.interleaved.get_or_init(|| {
            let longest = self
                .zones
                .iter()
                .map(|(_, nodes)| nodes.len())
                .max()
                .unwrap_or(0);
            (0..longest)
                .flat_map(|rank| {
                    self.zones
                        .iter()
                        .filter_map(move |(_, nodes)| nodes.get(rank).copied())
                })
                .collect()
        })
    }
}
