//! Why a pod's claim does not exist, though a controller should have made it.

use super::state::Simulation;
use crate::{
    api_server::{Author, Refusal, WatchEvent},
    controllers::{self, Write},
    model::{Key, PodId, kinds, storage},
};

#[derive(Clone, Debug, thiserror::Error)]
#[error("its claim {} is refused: {why}", claim.name)]
pub struct RefusedClaim {
    pub claim: Key,
    pub why: Refusal,
}

impl Simulation {
    /// The first of the pod's missing claims that the API server refuses to its controller.
    pub fn refused_claim(&self, pod: PodId) -> Option<RefusedClaim> {
        let cluster = self.cluster();
        if storage::claim_uses(cluster.pod(pod)).all(|used| used.find(cluster).is_some()) {
            return None;
        }
        for used in storage::claim_uses(cluster.pod(pod)) {
            if let Some(why) = self
                .ledger
                .refused_objects
                .get(&(kinds::VOLUME_CLAIM, used.key))
            {
                return Some(RefusedClaim {
                    claim: used.key,
                    why: why.clone(),
                });
            }
        }

        // The input does not record a refusal, so the pod's creation is played again.
        let mut fork = self.clone();
        let creation = WatchEvent::PodCreated {
            pod,
            replaces: None,
        };
        let ((), writes) = fork.ask(|cx| {
            for mut controller in controllers::all() {
                controller.on_event(&creation, cx);
            }
        });
        for write in writes {
            if let Write::Create(object) = write
                && object.kind() == kinds::VOLUME_CLAIM
            {
                let claim = object.key();
                if let Err(why) = fork.api.create_object(object, Author::Controller) {
                    return Some(RefusedClaim { claim, why });
                }
            }
        }
        None
    }
}
