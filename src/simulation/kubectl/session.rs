//! One run of kubectl.

use super::error::StepError;
use crate::{
    api_server::{Author, Invalidity, NewPod, Refusal, Removal},
    model::{Cluster, Item, Pod},
    simulation::{state::Simulation, step::Step},
};

pub struct Kubectl<'a> {
    pub simulation: &'a mut Simulation,
    pub step: &'a Step,
}

impl Kubectl<'_> {
    pub fn cluster(&self) -> &Cluster {
        self.simulation.cluster()
    }

    /// Edits each object and writes it back. Like kubectl, it goes on to the other objects after
    /// one that is refused.
    pub fn edit_each(
        &mut self,
        items: Vec<Item>,
        edit: impl Fn(&mut Item) -> Result<(), StepError>,
    ) -> Result<(), StepError> {
        let mut first_refusal = None;
        for live in items {
            let mut edited = live.clone();
            let result = match edit(&mut edited) {
                Ok(()) => self.update(&live, edited),
                Err(StepError::Blocked(why)) => Err(StepError::blocked(&live, why)),
                Err(error) => return Err(error),
            };
            if let Err(refusal) = result {
                first_refusal.get_or_insert(refusal);
            }
        }
        self.simulation.settle();
        first_refusal.map_or(Ok(()), Err)
    }

    /// Writes an edited object back.
    pub fn update(&mut self, live: &Item, edited: Item) -> Result<(), StepError> {
        let result = self.simulation.request(|api| api.update(edited.clone()));
        let result = match (result, edited) {
            (Err(Refusal::Invalid(Invalidity::PodSpecFixed)), Item::Pod(pod)) => self.recreate(pod),
            (result, _) => result,
        };
        result.map_err(|why| StepError::blocked(live, why))
    }

    /// A pending pod's spec is fixed, so a person who wants it changed deletes the pod and creates
    /// it anew.
    fn recreate(&mut self, mut edited: Pod) -> Result<(), Refusal> {
        let id = self.cluster().pod_named(edited.key());
        let id = id.ok_or(Refusal::NotFound)?;
        let live = self.cluster().pod(id).spec();
        // The old class's priority would contradict the new class.
        if edited.spec().priority_class_name != live.priority_class_name
            && edited.spec().priority == live.priority
        {
            let shape = edited.shape.edited(|spec| {
                spec.priority = None;
                spec.preemption_policy = None;
            });
            edited.shape = shape.map_err(Invalidity::from)?;
        }
        // The old pod stays if the new one would be refused.
        self.simulation.request(|api| api.admit(&mut edited))?;
        let warning = "These pods' changed fields are fixed, so each is deleted and created anew";
        self.simulation.notes.about(edited.key(), warning);
        self.simulation.shared.disowned.insert(id);
        self.simulation
            .request(|api| api.delete_pod(id, Removal::Deleted, None));
        let new = NewPod {
            replaces: Some(id),
            ..NewPod::of(edited)
        };
        self.simulation
            .request(|api| api.create_pod(new, Author::User))?;
        Ok(())
    }
}
