//! Brings a typed snapshot to life: what controllers would long since have done with it.

use k8s_openapi::api::policy::v1::PodDisruptionBudget;

use super::Simulation;
use crate::{
    controllers::{budgets, device_claims, workloads},
    framework::Settings,
    model::{Object, Resource, Workload},
    scheduler::Scheduler,
    source::Loaded,
};

impl Simulation {
    /// The cluster as it stands. No pending pod has been tried yet.
    ///
    /// A typed workload that owns no pod first has its pods created and scheduled, in file order.
    pub fn new(loaded: Loaded, settings: Settings) -> Self {
        let Loaded {
            mut cluster,
            typed,
            origins,
            mut notes,
        } = loaded;
        workloads::adopt_orphans(&mut cluster);
        device_claims::generate_for_typed_pods(&mut cluster);
        let objects = typed
            .iter()
            .filter_map(|&(kind, key)| cluster.object(kind, key));
        let is_idle = |object: &&Object| {
            object.get::<Workload>().is_some() && workloads::pods_of(&cluster, object).is_empty()
        };
        let idle: Vec<_> = objects.filter(is_idle).cloned().collect();
        let mut refusals = Default::default();
        if !idle.is_empty() {
            // The snapshot's own pending pods stay out of this queue: they are what the question is about.
            let mut past = Self::around(
                Scheduler::with_empty_queue(cluster, settings.clone()),
                notes,
            );
            for workload in idle {
                past.write_workload(workload, false);
                past.settle();
            }
            past.finish();
            (cluster, notes, refusals) = (
                past.scheduler.into_cluster(),
                past.notes,
                past.ledger.refusals,
            );
        }
        for (_, key) in typed
            .into_iter()
            .filter(|&(kind, _)| kind == PodDisruptionBudget::KIND)
        {
            let is_uncounted = cluster
                .get::<PodDisruptionBudget>(&key.namespace, &key.name)
                .is_some_and(|budget| budget.status.is_none());
            if let Some(counted) = is_uncounted
                .then(|| budgets::recount(&cluster, key))
                .flatten()
            {
                cluster.put_object(counted);
            }
        }
        for (id @ (_, key), why) in refusals {
            let place = origins
                .get(&id)
                .map(|origin| format!("{origin}: "))
                .unwrap_or_default();
            notes.about(
                key,
                format!("{place}These workloads lack pods from the start ({why})"),
            );
        }
        Self::around(Scheduler::new(cluster, settings), notes)
    }
}
