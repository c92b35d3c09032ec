//! The Kubernetes release being modelled, and how the verified ones differ.

use std::{fmt, str::FromStr};

use super::gates::{self, Gate, State};
use crate::model::did_you_mean;

/// A Kubernetes 1.x version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub minor: u32,
    pub patch: u32,
}

const fn version(minor: u32, patch: u32) -> Version {
    Version { minor, patch }
}

/// The releases whose real scheduler the model is tested against, oldest first.
const VERIFIED: [Version; 3] = [version(33, 4), version(34, 3), version(35, 4)];

/// Where the verified releases differ, other than by a gate.
#[derive(Clone, Copy, Debug)]
pub struct Behaviour {
    /// The taint rejection gives the taint's key and value.
    pub names_the_taint: bool,
    /// A request above a node's allocatable amount rules out preemption there.
    pub oversize_is_unresolvable: bool,
    /// A sidecar's host ports count, not only those of app containers.
    pub sidecars_hold_ports: bool,
    /// Binding a nominated pod also counts as deleting it.
    pub binding_frees_nomination: bool,
    /// A failure clears the nomination even when the profile has no PostFilter plugin.
    pub clears_nomination_without_post_filter: bool,
    /// DynamicResources prefers nodes that offer an earlier `firstAvailable` choice.
    pub scores_devices: bool,
    /// The device allocator passes over incomplete and invalid pools.
    pub skips_broken_pools: bool,
}

impl Behaviour {
    fn of(release: Version) -> Self {
        let since = |minor, patch| release >= version(minor, patch);
        Self {
            names_the_taint: !since(34, 2),
            oversize_is_unresolvable: since(34, 0),
            sidecars_hold_ports: since(34, 0),
            binding_frees_nomination: !since(35, 0),
            clears_nomination_without_post_filter: since(35, 0),
            scores_devices: since(35, 0),
            skips_broken_pools: since(35, 0),
        }
    }
}

impl Version {
    pub const VERIFIED: &[Self] = &VERIFIED;
    pub const NEWEST_VERIFIED: Self = VERIFIED[VERIFIED.len() - 1];
}

/// Takes `1.34`, `1.34.3` and `v1.34.3-gke.100`. Without a patch number, the verified patch is meant.
impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let core = text
            .trim()
            .trim_start_matches('v')
            .split(['-', '+'])
            .next()
            .unwrap_or_default();
        match core
            .split('.')
            .map(|part| part.parse().ok())
            .collect::<Option<Vec<u32>>>()
            .as_deref()
        {
            Some(&[1, minor, patch]) => Ok(version(minor, patch)),
            Some(&[1, minor]) => Ok(VERIFIED
                .into_iter()
                .find(|known| known.minor == minor)
                .unwrap_or(version(minor, 0))),
            _ => Err(format!(
                "{text:?} is not a Kubernetes version, such as 1.34 or 1.34.3"
            )),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}.{}", self.minor, self.patch)
    }
}

/// A version with its feature gates.
#[derive(Clone, Debug)]
pub struct Release {
    pub version: Version,
    pub behaviour: Behaviour,
    /// By `Gate`.
    states: Vec<State>,
    pub warnings: Vec<String>,
}

impl Release {
    pub fn new(version: Version) -> Self {
        let column = VERIFIED
            .iter()
            .rposition(|known| known.minor <= version.minor)
            .unwrap_or(0);
        let mut states: Vec<State> = gates::TABLE
            .iter()
            .map(|row| row.defaults[column])
            .collect();
        for (gate, on_since) in [
            (Gate::SchedulerQueueingHints, 32),
            (Gate::SchedulerPopFromBackoffQ, 33),
        ] {
            if version.minor < on_since {
                states[gate as usize] = State::Off;
            }
        }
        let mut warnings = Vec::new();
        if VERIFIED[column].minor != version.minor {
            let nearest = VERIFIED[column].minor;
            warnings.push(format!(
                "Kubernetes {version} is not verified, so it is modelled as 1.{nearest}. Any pod's answer may differ."
            ));
        }
        Self {
            version,
            behaviour: Behaviour::of(version),
            states,
            warnings,
        }
    }

    pub fn has_named(&self, name: &str) -> Option<bool> {
        gates::TABLE
            .iter()
            .find(|row| row.name == name)
            .map(|row| self.has(row.gate))
    }

    pub fn has(&self, gate: Gate) -> bool {
        self.states[gate as usize] != State::Off
    }

    /// Applies one setting of `--feature-gates`.
    pub fn set_gate(&mut self, name: &str, on: bool) -> Result<(), String> {
        let Some(row) = gates::TABLE.iter().find(|row| row.name == name) else {
            let hint = did_you_mean(name, gates::TABLE.iter().map(|row| row.name));
            self.warnings.push(format!(
                "The feature gate {name:?} is not known to affect scheduling, and is ignored.{hint}"
            ));
            return Ok(());
        };
        if self.has(row.gate) == on {
            return Ok(());
        }
        if self.states[row.gate as usize] == State::Locked {
            return Err(format!(
                "the feature gate {name} is locked on in Kubernetes {}",
                self.version
            ));
        }
        if !row.modelled {
            self.warnings.push(format!(
                "{name}={on} is not modelled. Pods that use the feature may get another answer."
            ));
        }
        self.states[row.gate as usize] = if on { State::On } else { State::Off };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn release(text: &str) -> Release {
        Release::new(text.parse().unwrap())
    }

    #[test]
    fn versions_lose_their_vendor_suffix() {
        assert_eq!(release("v1.34.1-gke.100").version.to_string(), "1.34.1");
        assert_eq!(release("1.34").version.to_string(), "1.34.3");
        assert!("2.0".parse::<Version>().is_err());
    }

    #[test]
    fn other_versions_use_the_nearest_with_a_warning() {
        assert!(release("1.33.9").warnings.is_empty());
        assert!(release("1.37").warnings[0].contains("modelled as 1.35"));
        assert!(release("1.32").has(Gate::SchedulerQueueingHints));
        assert!(!release("1.31").has(Gate::SchedulerQueueingHints));
    }

    #[test]
    fn a_locked_gate_stays_on() {
        assert!(
            release("1.34")
                .set_gate("SchedulerQueueingHints", false)
                .is_err()
        );
        assert!(
            release("1.33")
                .set_gate("SchedulerQueueingHints", false)
                .is_ok()
        );
    }
}
