//! DynamicResources, for pods without claims: its PostFilter text is part of every failure message.

use crate::{
    framework::{Attempt, Effects, Plugin, PostFilter, PreFilter, Prepared, Remedy},
    model::{Cluster, Pod},
};

pub const NAME: &str = "DynamicResources";

#[derive(Clone)]
pub struct DynamicResources;

impl Plugin for DynamicResources {
    fn name(&self) -> &'static str {
        NAME
    }

    fn treats_replicas_alike(&self, _pod: &Pod) -> bool {
        true
    }

    fn as_pre_filter(&self) -> Option<&dyn PreFilter> {
        Some(self)
    }

    fn as_post_filter(&self) -> Option<&dyn PostFilter> {
        Some(self)
    }
}

impl PreFilter for DynamicResources {
    fn pre_filter<'a>(&'a self, _cluster: &'a Cluster, _pod: &'a Pod) -> Prepared<'a> {
        Prepared::Skip
    }
}

impl PostFilter for DynamicResources {
    fn post_filter(&self, attempt: &Attempt<'_>, _effects: &mut Effects) -> Remedy {
        // The real plugin looks for state that its PreFilter never got to write, and reports that as an error.
        if attempt.ran_pre_filter(NAME) {
            Remedy::None("no new claims to deallocate".into())
        } else {
            Remedy::Stop("not found".into())
        }
    }
}
