//! The values of `validate --fail-on`.

use clap::ValueEnum;

use crate::analysis::validate::Check;

#[derive(Clone, Copy, ValueEnum)]
pub enum FailOn {
    /// A drain or another step hangs or is refused
    #[value(aliases = ["drain", "step", "hung-drain"])]
    Blocked,
    /// A rollout hangs
    #[value(aliases = ["hung", "rollouts", "hung-rollout"])]
    Rollout,
    /// A quota, admission or a kubelet refuses pods
    #[value(aliases = ["refused", "admission"])]
    Quota,
    /// A new or recreated pod gets no node
    #[value(alias = "unschedulable")]
    Pending,
    /// A pod has a node but never starts, never goes, or is evicted without end
    Stuck,
    /// A pod would fit, but waits for the periodic flush
    Stranded,
    /// A pod is preempted
    #[value(aliases = ["preempted", "preempt"])]
    Preemption,
}

impl FailOn {
    /// The checks that these values name. With no value, it is every check that can be named.
    pub fn checks(values: &[Self]) -> Vec<Check> {
        let values = if values.is_empty() {
            Self::value_variants()
        } else {
            values
        };
        values.iter().map(|value| value.check()).collect()
    }

    fn check(self) -> Check {
        match self {
            Self::Blocked => Check::Blocked,
            Self::Rollout => Check::Rollout,
            Self::Quota => Check::Quota,
            Self::Pending => Check::Pending,
            Self::Stuck => Check::Stuck,
            Self::Stranded => Check::Stranded,
            Self::Preemption => Check::Preemption,
        }
    }
}
