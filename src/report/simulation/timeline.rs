//! The queue's timeline, for `--trace`.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use super::pods::removal_words;
use crate::{
    model::{Cluster, Key, format_duration, name_some},
    queue::{MoveReason, Place},
    report::{
        Page,
        page::{Cell, Tone},
    },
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

fn move_words(reason: MoveReason, to: Place) -> String {
    let place = match to {
        Place::Active => "the active queue",
        Place::Backoff => "the backoff queue",
        Place::ErrorBackoff => "the error backoff",
        Place::Unschedulable => "the unschedulable pool",
        Place::Gated => "the gated pods",
        Place::Circling => "rest, since its retries repeat",
        Place::InFlight | Place::Nowhere => "a cycle",
    };
    match reason {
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

/// `None` for what another line of the timeline tells.
fn scheduler_words(cluster: &Cluster, happening: &Happening) -> Option<String> {
    let name = |node| cluster.node(node).name();
    let words = match happening {
        Happening::Moved(reason, to) => move_words(*reason, *to),
        Happening::Failed(failure) => match &failure.preemption {
            Some(preemption) => {
                let node = name(preemption.node);
                let victims = preemption.victims.iter().map(|&pod| cluster.pod(pod).key());
                format!("nominated to {node}, preempting {}", name_some(victims))
            }
            None => format!("failed: {}", failure.message),
        },
        Happening::WaitingAtPermit(node) => format!("holds {} and waits at Permit", name(*node)),
        Happening::Bound(node, _) => format!("bound to {}", name(*node)),
        Happening::Preempted { .. } | Happening::Caveat(_) => return None,
    };
    Some(words)
}

fn words(cluster: &Cluster, occurrence: &Occurrence) -> Option<String> {
    let words = match occurrence {
        Occurrence::Step(command) => command.clone(),
        Occurrence::Created { replaces, .. } => match *replaces {
            Some(replaced) => format!("created in place of {}", cluster.pod(replaced).key()),
            None => "created".into(),
        },
        Occurrence::Deleted(_, removal) => removal_words(cluster, removal),
        Occurrence::Gone(_) => "gone".into(),
        Occurrence::Scheduler(_, happening) => scheduler_words(cluster, happening)?,
    };
    Some(words)
}

pub fn moments(simulation: &Simulation) -> Vec<Moment> {
    let cluster = simulation.cluster();
    let mut moments = Vec::new();
    for entry in simulation.history() {
        if let Some(what) = words(cluster, &entry.what) {
            moments.push(Moment {
                at: entry.at.as_secs(),
                pod: entry.what.pod().map(|pod| cluster.pod(pod).key()),
                what,
            });
        }
    }
    moments
}

impl Moment {
    fn row(&self) -> Vec<Cell> {
        let time = format_duration(Duration::from_secs(self.at)).into();
        match self.pod {
            Some(pod) => vec![time, pod.to_string().into(), self.what.as_str().into()],
            None => vec![
                time,
                Cell("(step)".into(), Tone::Caution),
                Cell(self.what.clone(), Tone::Caution),
            ],
        }
    }
}

pub fn write(page: &mut Page, moments: &[Moment]) {
    let rows = moments.iter().map(Moment::row);
    page.table(&["TIME", "POD", "WHAT HAPPENS"], rows, None);
}
