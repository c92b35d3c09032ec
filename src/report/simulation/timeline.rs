//! The queue's timeline, for `--trace`.

use schemars::JsonSchema;
use serde::Serialize;

use super::pods::removal_words;
use crate::{
    model::{Cluster, Key, name_some},
    queue::{MoveReason, Place},
    scheduler::Happening,
    simulation::{Occurrence, Simulation},
};

#[derive(Serialize, JsonSchema)]
pub struct Moment {
    /// In virtual seconds.
    pub at: u64,
    /// Null where a step begins.
    #[schemars(with = "Option<String>")]
    pub pod: Option<Key>,
    pub what: String,
}

fn move_words(cause: MoveReason, to: Place) -> String {
    let place = match to {
        Place::Active => "the active queue",
        Place::Backoff => "the backoff queue",
        Place::ErrorBackoff => "the error backoff",
        Place::Unschedulable => "the unschedulable pool",
        Place::Gated => "the gated pods",
        Place::Circling => "rest, since its retries repeat",
        Place::InFlight | Place::Nowhere => "a cycle",
    };
    match cause {
        MoveReason::Added | MoveReason::Failed => format!("to {place}"),
        MoveReason::Event {
            label,
            target,
            plugin: Some(plugin),
        } => {
            format!("to {place}: {label} of {target}, says {plugin}")
        }
        MoveReason::Event {
            label,
            target,
            plugin: None,
        } => format!("to {place}: {label} of {target}"),
        MoveReason::BackoffOver => format!("to {place}: its backoff is over"),
        MoveReason::Flush => format!("to {place}: the periodic flush"),
        MoveReason::Activated => format!("to {place}: a plugin activated it"),
    }
}

fn words(cluster: &Cluster, occurrence: &Occurrence) -> Option<String> {
    let name = |node| cluster.node(node).name();
    Some(match occurrence {
        Occurrence::Step(command) => command.clone(),
        Occurrence::Created {
            replaces: Some(lost),
            ..
        } => format!("created in place of {}", cluster.pod(*lost).key()),
        Occurrence::Created { .. } => "created".into(),
        Occurrence::Deleted(_, removal) => removal_words(cluster, removal),
        Occurrence::Gone(_) => "gone".into(),
        Occurrence::Scheduler(_, happening) => match happening {
            Happening::Moved(cause, to) => move_words(*cause, *to),
            Happening::Failed(failure) => match &failure.preemption {
                Some((node, victims)) => {
                    format!(
                        "nominated to {}, preempting {}",
                        name(*node),
                        name_some(victims.iter().map(|&pod| cluster.pod(pod).key()))
                    )
                }
                None => format!("failed: {}", failure.message),
            },
            Happening::WaitingAtPermit(node) => {
                format!("holds {} and waits at Permit", name(*node))
            }
            Happening::Bound(node, _) => format!("bound to {}", name(*node)),
            Happening::Preempted { .. } | Happening::Caveat(_) => return None,
        },
    })
}

pub fn moments(simulation: &Simulation) -> Vec<Moment> {
    let cluster = simulation.cluster();
    let moments = simulation.history().filter_map(|entry| {
        Some(Moment {
            at: entry.at.as_secs(),
            pod: entry.what.pod().map(|pod| cluster.pod(pod).key()),
            what: words(cluster, &entry.what)?,
        })
    });
    moments.collect()
}
