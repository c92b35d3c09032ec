//! Finds an existing volume for a claim.

use std::sync::Arc;

use k8s_openapi::api::core::v1::PersistentVolumeClaim;
use rustc_hash::FxHashMap;

use super::{Claim, PersistentVolume, Placement};
use crate::model::{Cluster, Key, Labels, Object, Quantity, Selector, Symbol, Test, kinds};

/// Whether a volume's VolumeAttributesClass must be the claim's, which a feature gate decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributesClass {
    Compared,
    Ignored,
}

/// What a claim asks of a volume.
pub struct VolumeRequest<'a> {
    pub claim: &'a PersistentVolumeClaim,
    pub size: Quantity,
    pub class: Symbol,
    selector: Option<Selector>,
    is_block: bool,
    /// `None` while the VolumeAttributesClass gate is off.
    attributes_class: Option<&'a str>,
}

impl<'a> VolumeRequest<'a> {
    pub fn new(claim: &'a PersistentVolumeClaim, attributes: AttributesClass) -> Self {
        let spec = claim.spec.as_ref();
        let selector = spec.and_then(|spec| spec.selector.as_ref());
        let attributes_class = spec.and_then(|spec| spec.volume_attributes_class_name.as_deref());
        Self {
            claim,
            size: claim.size().unwrap_or_default(),
            class: claim.class_name().unwrap_or_default().into(),
            selector: selector.map(|selector| {
                Selector::compile(Some(selector)).unwrap_or_else(|_| Selector::nothing())
            }),
            is_block: spec.and_then(|spec| spec.volume_mode.as_deref()) == Some("Block"),
            attributes_class: match attributes {
                AttributesClass::Compared => Some(attributes_class.unwrap_or_default()),
                AttributesClass::Ignored => None,
            },
        }
    }

    /// What even a volume that is promised to the claim must satisfy.
    pub fn can_use(&self, volume: &PersistentVolume) -> bool {
        volume.size() >= self.size
            && volume.class_name() == self.class
            && (volume.spec.volume_mode == "Block") == self.is_block
            && self
                .attributes_class
                .is_none_or(|name| volume.spec.volume_attributes_class_name == name)
            && volume.metadata.deletion_timestamp.is_none()
    }

    /// Whether the claim would pick this volume from among the free ones.
    pub fn would_take(&self, volume: &PersistentVolume) -> bool {
        let labels = || Labels::from_map(volume.metadata.labels.as_ref());
        self.can_use(volume)
            && self
                .claim
                .access_modes()
                .iter()
                .all(|mode| volume.spec.access_modes.iter().any(|has| has == mode))
            && self
                .selector
                .as_ref()
                .is_none_or(|selector| selector.matches(&labels()))
    }
}

/// A node label that a volume's affinity insists on; `None` for an affinity that has none.
type Anchor = Option<(Symbol, Symbol)>;

/// The volumes, filed so that a node looks only at those that can be its own.
#[derive(Default)]
pub struct VolumeIndex {
    promised: Vec<(Key, Object)>,
    /// By class, smallest first.
    free: FxHashMap<Symbol, FxHashMap<Anchor, Vec<Object>>>,
}

fn volumes(shelf: &[Object]) -> impl Iterator<Item = &PersistentVolume> {
    shelf.iter().filter_map(Object::get)
}

/// The scheduler leaves the order of equal sizes to chance.
fn preference(volume: &PersistentVolume) -> (Quantity, &str) {
    (volume.size(), volume.name())
}

fn anchors(placement: &Placement) -> Vec<Anchor> {
    let of_term = |term: &Selector| {
        let listed = term.0.iter().find_map(|request| match &request.test {
            Test::In(values) => Some(
                values
                    .iter()
                    .map(|&value| Some((request.key, value)))
                    .collect(),
            ),
            _ => None,
        });
        listed.unwrap_or_else(|| vec![None])
    };
    placement.0.as_ref().map_or_else(
        || vec![None],
        |terms| terms.iter().flat_map(of_term).collect(),
    )
}

impl VolumeIndex {
    pub fn of(cluster: &Cluster) -> Arc<Self> {
        cluster.derived(&[kinds::VOLUME], || {
            let (mut stock, mut free) = (Self::default(), Vec::new());
            for object in cluster.objects(kinds::VOLUME) {
                let Some(volume) = object.get::<PersistentVolume>() else {
                    continue;
                };
                stock
                    .promised
                    .extend(volume.claim_key().map(|claim| (claim, object.clone())));
                free.extend(volume.is_free().then(|| (volume.size(), volume, object)));
            }
            free.sort_by_key(|&(size, ..)| size);
            for (_, volume, object) in free {
                let shelves = stock.free.entry(volume.class_name()).or_default();
                anchors(&volume.placement)
                    .into_iter()
                    .for_each(|at| shelves.entry(at).or_default().push(object.clone()));
            }
            stock
        })
    }

    /// The volume whose `claimRef` names the claim. It wins over any free one.
    pub fn promised<'c>(
        &self,
        cluster: &'c Cluster,
        request: &VolumeRequest<'_>,
    ) -> Option<&'c PersistentVolume> {
        let key = request.claim.key();
        let named = self.promised.iter().filter(|(claim, _)| *claim == key);
        named
            .filter_map(|(_, object)| {
                cluster
                    .object(kinds::VOLUME, object.key())?
                    .get::<PersistentVolume>()
            })
            .find(|volume| volume.is_promised_to(request.claim) && request.can_use(volume))
    }

    /// The smallest free volume that a node with these labels can use.
    pub fn smallest_on(
        &self,
        labels: &Labels,
        request: &VolumeRequest<'_>,
        is_taken: impl Fn(&PersistentVolume) -> bool,
    ) -> Option<&PersistentVolume> {
        let shelves = self.free.get(&request.class)?;
        let nearby = labels
            .pairs()
            .iter()
            .copied()
            .map(Some)
            .chain([None])
            .filter_map(|at| shelves.get(&at));
        let suits = |volume: &&PersistentVolume| {
            request.would_take(volume) && volume.placement.allows(labels) && !is_taken(volume)
        };
        nearby
            .filter_map(|shelf| volumes(shelf).find(suits))
            .min_by_key(|volume| preference(volume))
    }

    /// The smallest free volume, wherever it is.
    pub fn smallest(&self, request: &VolumeRequest<'_>) -> Option<&PersistentVolume> {
        let firsts = self.free.get(&request.class)?.values();
        firsts
            .filter_map(|shelf| volumes(shelf).find(|volume| request.would_take(volume)))
            .min_by_key(|volume| preference(volume))
    }
}
