//! Everything that `diagnose` finds.

use super::{
    backlog::{BacklogCause, BacklogPod, backlog},
    clock::Clock,
    evidence::Evidence,
    health::{Health, health},
};
use crate::{
    analysis::{FailureWording, autoscaler, caveats},
    model::{Notes, Symbol},
    simulation::Simulation,
};

pub struct Diagnosed {
    pub health: Health,
    /// The namespace that was looked at; `None` for all.
    pub namespace: Option<Symbol>,
    /// Its Pending pods, by name.
    pub backlog: Vec<BacklogPod>,
    /// How many pods of other namespaces have no node.
    pub pending_elsewhere: usize,
    /// The autoscaler that runs in the cluster.
    pub autoscaler: Option<&'static str>,
    pub notes: Notes,
}

impl Diagnosed {
    pub fn run(
        simulation: &Simulation,
        evidence: &Evidence,
        namespace: Option<Symbol>,
        wording: FailureWording,
    ) -> Self {
        let cluster = simulation.cluster();
        let backlog = backlog(simulation, evidence, namespace, wording);
        let pending_elsewhere = match namespace {
            Some(namespace) => cluster
                .pending_pods()
                .filter(|&id| cluster.pod(id).namespace() != namespace)
                .count(),
            None => 0,
        };
        Self {
            health: health(simulation, evidence),
            namespace,
            notes: notes(simulation, evidence, &backlog),
            backlog,
            pending_elsewhere,
            autoscaler: autoscaler(simulation),
        }
    }
}

fn notes(simulation: &Simulation, evidence: &Evidence, backlog: &[BacklogPod]) -> Notes {
    let simulated = backlog.iter().filter(|entry| {
        !matches!(
            entry.cause,
            BacklogCause::NotStarted | BacklogCause::MissingScheduler
        )
    });
    let mut notes = caveats(simulation, simulated.map(|entry| entry.pod));
    for entry in backlog {
        for caveat in &entry.verdict.caveats {
            notes.about(simulation.cluster().pod(entry.pod).key(), caveat);
        }
    }
    if let Clock::Witnessed(newest) | Clock::AtLeast(newest) = evidence.clock {
        notes.add(format!(
            "The input does not say when it was taken, so its newest timestamp, {newest:.0}, \
             stands for now."
        ));
    }
    notes
}
