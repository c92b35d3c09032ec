//! Reads a leader election Lease, as client-go's `tools/leaderelection/leaderelection.go` writes
//! it.

use jiff::Timestamp;

use super::clock::{CLOCK_SKEW, Clock, LONGEST_READ};
use crate::model::{
    Key,
    kinds::evidence::{LeaseSpec, SYSTEM_NAMESPACE},
};

/// kube-scheduler's, in seconds.
const DEFAULT_LEASE_DURATION: i32 = 15;

pub fn scheduler_lease() -> Key {
    Key::new(SYSTEM_NAMESPACE, "kube-scheduler")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaseState {
    Held,
    /// So lately that a handover or a slow clock could explain it.
    JustExpired,
    Expired,
    /// There is no time to hold it against.
    Undated,
    FromTheFuture,
}

#[derive(Clone, Debug)]
pub struct LeaseStatus {
    pub state: LeaseState,
    pub holder: Option<String>,
    /// In seconds.
    pub renewed_ago: Option<i64>,
    /// In seconds.
    pub duration: i64,
}

impl LeaseStatus {
    pub fn of(lease: &LeaseSpec, clock: Clock) -> Self {
        let holder = lease
            .holder_identity
            .as_deref()
            .filter(|holder| !holder.is_empty());
        let duration = duration(lease);
        let renewed_ago = lease.renew_time.and_then(|renewed| clock.since(renewed));
        let state = match renewed_ago {
            None => LeaseState::Undated,
            Some(_) if !clock.is_trusted() => LeaseState::Undated,
            Some(ago) if ago < -LONGEST_READ => LeaseState::FromTheFuture,
            Some(ago) if ago <= duration && holder.is_some() => LeaseState::Held,
            Some(ago) if ago <= duration + CLOCK_SKEW => LeaseState::JustExpired,
            Some(_) => LeaseState::Expired,
        };
        Self {
            state,
            holder: holder.map(String::from),
            renewed_ago,
            duration,
        }
    }

    pub fn is_expired(&self) -> bool {
        self.state == LeaseState::Expired
    }
}

/// Whether the Lease had run out by that moment, for longer than clock skew explains.
pub fn had_expired_by(lease: &LeaseSpec, moment: Timestamp) -> bool {
    lease.renew_time.is_some_and(|renewed| {
        moment.as_second() - renewed.as_second() > duration(lease) + CLOCK_SKEW
    })
}

fn duration(lease: &LeaseSpec) -> i64 {
    let seconds = lease.lease_duration_seconds.filter(|&seconds| seconds > 0);
    seconds.unwrap_or(DEFAULT_LEASE_DURATION).into()
}
