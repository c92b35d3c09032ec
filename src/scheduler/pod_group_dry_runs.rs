//! Remembers a group's dry run, so that explaining each of its pods takes one cycle in all.

use std::{cell::RefCell, sync::Arc};

use rustc_hash::FxHashMap;

use super::cycle::Decision;
use crate::model::{Key, PodId};

/// Each pod's decision, with its warnings.
type Answers = FxHashMap<PodId, (Decision, Vec<String>)>;

#[derive(Clone)]
struct DryRun {
    cluster_version: u64,
    group: Key,
    answers: Arc<Answers>,
}

/// Only the last is kept, since a group's pods are mostly asked about in a row.
#[derive(Clone, Default)]
pub struct GroupDryRuns(RefCell<Option<DryRun>>);

impl GroupDryRuns {
    pub fn get(
        &self,
        cluster_version: u64,
        group: Key,
        run: impl FnOnce() -> Answers,
    ) -> Arc<Answers> {
        if let Some(last) = &*self.0.borrow()
            && last.cluster_version == cluster_version
            && last.group == group
        {
            return last.answers.clone();
        }
        let answers = Arc::new(run());
        self.0.replace(Some(DryRun {
            cluster_version,
            group,
            answers: answers.clone(),
        }));
        answers
    }
}
