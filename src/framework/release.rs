//! The Kubernetes release being modelled: a version, its behaviour, and its feature gates.
//!
//! A new release is an entry in `Version::VERIFIED`, and a row in `gates` or `behaviour` for each
//! thing that it changes.

use super::{
    behaviour::Behaviour,
    gates::{GATES, Gate, GateSpec, GateState, Support},
    version::Version,
};
use crate::model::did_you_mean;

/// A version with its feature gates.
#[derive(Clone, Debug)]
pub struct Release {
    pub version: Version,
    pub behaviour: Behaviour,
    /// Indexed by `Gate`.
    gates: Vec<GateState>,
    pub warnings: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("the feature gate {name} is locked on in Kubernetes {version}")]
pub struct GateLocked {
    name: &'static str,
    version: Version,
}

impl Release {
    pub fn new(version: Version) -> Self {
        let mut warnings = Vec::new();
        let nearest = version.nearest_modelled().minor;
        if nearest != version.minor {
            warnings.push(format!(
                "Kubernetes {version} is not verified, so it is modelled as 1.{nearest}. \
                 Any pod's answer may differ."
            ));
        } else if nearest > Version::NEWEST_VERIFIED.minor {
            warnings.push(format!(
                "Kubernetes 1.{nearest} is modelled from its source, and not checked against a \
                 real scheduler."
            ));
        }
        Self {
            version,
            behaviour: Behaviour::of(version),
            gates: GATES
                .iter()
                .map(|spec| spec.default_in(version.minor))
                .collect(),
            warnings,
        }
    }

    /// Whether the gate of this name is on; `None` if there is no such gate.
    pub fn has_named(&self, name: &str) -> Option<bool> {
        GateSpec::named(name).map(|spec| self.has(spec.gate))
    }

    pub fn has(&self, gate: Gate) -> bool {
        self.gates[gate as usize] != GateState::Off
    }

    /// Applies one setting of `--feature-gates`.
    #[expect(
        clippy::fn_params_excessive_bools,
        reason = "the flag's value is a boolean"
    )]
    pub fn set_gate(&mut self, name: &str, on: bool) -> Result<(), GateLocked> {
        let Some(spec) = GateSpec::named(name) else {
            let hint = did_you_mean(name, Gate::names());
            self.warnings.push(format!(
                "The feature gate {name:?} is not known to affect scheduling, and is ignored.{hint}"
            ));
            return Ok(());
        };
        if self.has(spec.gate) == on {
            return Ok(());
        }
        let state = &mut self.gates[spec.gate as usize];
        if *state == GateState::Locked {
            return Err(GateLocked {
                name: spec.name,
                version: self.version,
            });
        }
        *state = if on { GateState::On } else { GateState::Off };
        if spec.support == Support::NotModelled {
            self.warnings.push(format!(
                "{name}={on} is not modelled. Pods that use the feature may get another answer."
            ));
        }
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
        assert!(release("1.36").warnings.is_empty());
        assert!(release("1.37").warnings[0].contains("modelled from its source"));
        assert!(release("1.38").warnings[0].contains("modelled as 1.37"));
        assert!(release("1.32").has(Gate::SchedulerQueueingHints));
        assert!(!release("1.31").has(Gate::SchedulerQueueingHints));
    }

    #[test]
    fn a_change_holds_from_its_release_until_the_next_change() {
        let async_calls = |text| release(text).has(Gate::SchedulerAsyncAPICalls);
        assert_eq!(
            ["1.33.9", "1.34.0", "1.35.0"].map(async_calls),
            [false, true, false]
        );
        assert!(release("1.34.1").behaviour.names_the_taint);
        assert!(!release("1.34.2").behaviour.names_the_taint);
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
