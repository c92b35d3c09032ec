//! How a live pod differs from what built-in admission makes of its template.

use k8s_openapi::api::core::v1::{PodSchedulingGate, Toleration};

use super::{
    amounts::{self, SetAmount},
    rules::AddedRules,
    witness::{Descent, Witness, declines_sidecars},
};
use crate::model::{
    Container, DEFAULT_SCHEDULER, Pod, PodSpec, Symbol, Volume, security::SecurityContext,
};

/// The prefix of the taints that a DaemonSet's controller tolerates for its pods.
const NODE_TAINTS: &str = "node.kubernetes.io/";

#[derive(Default)]
pub struct Injection {
    /// The init containers that come before the template's own. The order decides the pod's size.
    first_init_containers: Vec<Container>,
    last_init_containers: Vec<Container>,
    containers: Vec<Container>,
    /// The `emptyDir`s that come with those containers, which hold back a drain.
    volumes: Vec<Volume>,
    /// The live pod got these although it declines sidecars, so that is meant for another webhook.
    pub ignores_opt_out: bool,
    amounts: Vec<SetAmount>,
    tolerations: Vec<Toleration>,
    node_selector: Vec<(&'static str, &'static str)>,
    /// The keys of that selector for which the live pod's template states another value.
    overridden_keys: Vec<&'static str>,
    rules: AddedRules,
    scheduler_name: Option<Symbol>,
    priority_class_name: Option<Symbol>,
    scheduling_gates: Vec<PodSchedulingGate>,
    pod_security: SecurityContext,
    container_security: Vec<(Symbol, SecurityContext)>,
}

impl Injection {
    pub fn between(witness: &Witness<'_>, expected: &PodSpec) -> Self {
        let pod = witness.pod;
        let mut injection = Self::of_containers(pod, expected);
        injection.learn_security(pod.spec(), expected);
        if witness.descent == Descent::Proven {
            injection.amounts = amounts::learn(witness, expected);
            injection.learn_placement(pod, expected);
        }
        injection
    }

    fn of_containers(pod: &Pod, expected: &PodSpec) -> Self {
        let live = pod.spec();
        let is_added = |it: &&Container| !has_container(expected, it.name);
        let leading = live.init_containers.iter().take_while(is_added).count();
        let (first, rest) = live.init_containers.split_at(leading);
        let mut volumes = live.volumes.clone();
        volumes.retain(|it| it.empty_dir.is_some() && !has_volume(expected, &it.name));
        Self {
            first_init_containers: first.to_vec(),
            last_init_containers: rest.iter().filter(is_added).cloned().collect(),
            containers: live.containers.iter().filter(is_added).cloned().collect(),
            volumes,
            ignores_opt_out: declines_sidecars(pod),
            ..Self::default()
        }
    }

    fn learn_placement(&mut self, pod: &Pod, expected: &PodSpec) {
        let live = pod.spec();
        for toleration in &live.tolerations {
            let key = toleration.key.as_deref().unwrap_or_default();
            let is_controllers = pod.is_daemon() && key.starts_with(NODE_TAINTS);
            if !is_controllers && !expected.tolerations.contains(toleration) {
                self.tolerations.push(toleration.clone());
            }
        }
        for (key, value) in live.node_selector.iter() {
            if expected.node_selector.get(key) != Some(value) {
                self.node_selector.push((key, value));
                if expected.node_selector.get(key).is_some() {
                    self.overridden_keys.push(key);
                }
            }
        }
        self.rules = AddedRules::learn(pod, expected);
        if live.scheduler_name != expected.scheduler_name {
            self.scheduler_name = live.scheduler_name;
        }
        if expected.priority_class_name.is_none() {
            self.priority_class_name = live.priority_class_name;
        }
        self.scheduling_gates = live.scheduling_gates.clone();
        self.scheduling_gates
            .retain(|gate| !expected.scheduling_gates.contains(gate));
    }

    fn learn_security(&mut self, live: &PodSpec, expected: &PodSpec) {
        self.pod_security = hardening(&live.security_context, &expected.security_context);
        for stated in expected.all_containers() {
            if let Some(live) = live.all_containers().find(|it| it.name == stated.name) {
                let added = hardening(&live.security_context, &stated.security_context);
                self.container_security.push((stated.name, added));
            }
        }
    }

    pub fn containers_only(&self) -> Self {
        Self {
            first_init_containers: self.first_init_containers.clone(),
            last_init_containers: self.last_init_containers.clone(),
            containers: self.containers.clone(),
            ..Self::default()
        }
    }

    /// Forgets the containers that this pod lacks.
    pub fn keep_containers_of(&mut self, spec: &PodSpec) {
        let is_shared = |it: &Container| has_container(spec, it.name);
        self.first_init_containers.retain(is_shared);
        self.last_init_containers.retain(is_shared);
        self.containers.retain(is_shared);
    }

    /// Returns the names of those that the spec lacked.
    pub fn add_containers(&self, spec: &mut PodSpec) -> Vec<&'static str> {
        let lacking = |list: &[Container]| {
            let mut list = list.to_vec();
            list.retain(|it| !has_container(spec, it.name));
            list
        };
        let first = lacking(&self.first_init_containers);
        let last = lacking(&self.last_init_containers);
        let containers = lacking(&self.containers);
        let added = first.iter().chain(&last).chain(&containers);
        let names: Vec<_> = added.map(|it| it.name.as_str()).collect();

        spec.init_containers.splice(..0, first);
        spec.init_containers.extend(last);
        spec.containers.extend(containers);
        for volume in &self.volumes {
            if !names.is_empty() && !has_volume(spec, &volume.name) {
                spec.volumes.push(volume.clone());
            }
        }
        names
    }

    /// Returns what to call each part that changed.
    pub fn add_the_rest(&self, spec: &mut PodSpec) -> Vec<&'static str> {
        let before = spec.clone();
        for toleration in &self.tolerations {
            let is_like = |own: &Toleration| {
                own.key == toleration.key
                    && own.effect == toleration.effect
                    && own.value == toleration.value
            };
            if !before.tolerations.iter().any(is_like) {
                spec.tolerations.push(toleration.clone());
            }
        }
        for (key, value) in &self.node_selector {
            if spec.node_selector.get(key).is_none() || self.overridden_keys.contains(key) {
                spec.node_selector = spec.node_selector.with(key, value);
            }
        }
        if spec
            .scheduler_name
            .is_none_or(|name| name == DEFAULT_SCHEDULER)
        {
            spec.scheduler_name = self.scheduler_name.or(spec.scheduler_name);
        }
        if spec.priority.is_none() {
            spec.priority_class_name = spec.priority_class_name.or(self.priority_class_name);
        }
        for gate in &self.scheduling_gates {
            if !spec.scheduling_gates.contains(gate) {
                spec.scheduling_gates.push(gate.clone());
            }
        }

        let parts = [
            ("resources", amounts::carry(&self.amounts, spec)),
            ("tolerations", spec.tolerations != before.tolerations),
            ("node selector", spec.node_selector != before.node_selector),
            ("affinity", self.rules.add_affinity(spec)),
            ("topology spread", self.rules.add_spreads(spec)),
            (
                "scheduler name",
                spec.scheduler_name != before.scheduler_name,
            ),
            (
                "priority class",
                spec.priority_class_name != before.priority_class_name,
            ),
            (
                "scheduling gates",
                spec.scheduling_gates != before.scheduling_gates,
            ),
            ("security context", self.add_security(spec)),
        ];
        let changed = parts.into_iter().filter(|(_, has_changed)| *has_changed);
        changed.map(|(name, _)| name).collect()
    }

    fn add_security(&self, spec: &mut PodSpec) -> bool {
        let mut has_changed = harden(&mut spec.security_context, &self.pod_security);
        for container in spec.all_containers_mut() {
            for (name, added) in &self.container_security {
                if *name == container.name {
                    has_changed |= harden(&mut container.security_context, added);
                }
            }
        }
        has_changed
    }
}

fn has_container(spec: &PodSpec, name: Symbol) -> bool {
    spec.all_containers().any(|it| it.name == name)
}

fn has_volume(spec: &PodSpec, name: &str) -> bool {
    spec.volumes.iter().any(|it| it.name == name)
}

/// Of the fields that Pod Security demands, those that only the live context has.
fn hardening(
    live: &Option<Box<SecurityContext>>,
    stated: &Option<Box<SecurityContext>>,
) -> SecurityContext {
    fn added<T>(live: Option<T>, stated: Option<T>) -> Option<T> {
        if stated.is_some() { None } else { live }
    }
    let live = live.as_deref().cloned().unwrap_or_default();
    let stated = stated.as_deref().cloned().unwrap_or_default();
    SecurityContext {
        allow_privilege_escalation: added(
            live.allow_privilege_escalation,
            stated.allow_privilege_escalation,
        ),
        capabilities: added(live.capabilities, stated.capabilities),
        run_as_non_root: added(live.run_as_non_root, stated.run_as_non_root),
        seccomp_profile: added(live.seccomp_profile, stated.seccomp_profile),
        ..SecurityContext::default()
    }
}

/// Fills the gaps, and says whether there were any.
fn harden(context: &mut Option<Box<SecurityContext>>, added: &SecurityContext) -> bool {
    let own = context.as_deref().cloned().unwrap_or_default();
    let hardened = SecurityContext {
        allow_privilege_escalation: own
            .allow_privilege_escalation
            .or(added.allow_privilege_escalation),
        capabilities: own.capabilities.clone().or(added.capabilities.clone()),
        run_as_non_root: own.run_as_non_root.or(added.run_as_non_root),
        seccomp_profile: own.seccomp_profile.or(added.seccomp_profile),
        ..own.clone()
    };
    if hardened == own {
        return false;
    }
    *context = Some(Box::new(hardened));
    true
}
