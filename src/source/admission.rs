//! What the API server does to a new pod before the scheduler sees it: defaulting, then admission.

use std::sync::Arc;

use k8s_openapi::{
    api::{
        core::v1::{LimitRange, LimitRangeItem, PodAffinityTerm, Toleration},
        node::v1::RuntimeClass,
        scheduling::v1::PriorityClass,
    },
    apimachinery::pkg::apis::meta::v1::{LabelSelector, LabelSelectorRequirement},
};

use crate::{
    framework::{Gate, Release},
    model::{
        Cluster, DEFAULT_SCHEDULER, Kind, Labels, LayeredMap, Pod, PodSpec, Resource, ResourceList,
        Resources, Shape, Symbol, did_you_mean, kinds::resource_list, requests, taint,
    },
};

const SYSTEM_PRIORITIES: [(&str, i32); 2] = [
    ("system-cluster-critical", 2_000_000_000),
    ("system-node-critical", 2_000_001_000),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Objection {
    /// The API server would not create the pod.
    Refused(String),
    /// The input lacks something that admission would read.
    Unknown(String),
}

/// A shape's id and a namespace, with the pod's labels where its rules read them.
type Template = (usize, Symbol, Option<Labels>);

/// Admits pods, doing the work once per template.
#[derive(Clone, Default)]
pub struct Admission {
    done: LayeredMap<Template, (Arc<Shape>, Vec<Objection>)>,
}

impl Admission {
    /// The kinds whose changes make earlier results stale.
    pub const READS: [Kind; 3] = [LimitRange::KIND, PriorityClass::KIND, RuntimeClass::KIND];

    pub fn admit(&mut self, pod: &mut Pod, cluster: &Cluster, release: &Release) -> Vec<Objection> {
        let reads_labels = !pod.shape.pod_terms.is_empty() || !pod.shape.spreads.is_empty();
        let key = (
            pod.shape.id(),
            pod.meta.namespace,
            reads_labels.then(|| pod.labels().clone()),
        );
        let (shape, objections) = self.done.get_or_insert_with(key, || {
            let mut review = Review {
                spec: pod.spec().clone(),
                cluster,
                objections: Vec::new(),
            };
            review.default(release);
            review.limit_ranges(pod.meta.namespace);
            review.priority();
            review.default_tolerations();
            review.runtime_class();
            review.merge_label_keys(pod.labels(), release);
            review.validate();
            match Shape::intern(review.spec) {
                Ok(shape) => (shape, review.objections),
                Err(invalid) => (
                    pod.shape.clone(),
                    vec![Objection::Refused(invalid.to_string())],
                ),
            }
        });
        pod.shape = shape.clone();
        objections.clone()
    }
}

struct Review<'a> {
    spec: PodSpec,
    cluster: &'a Cluster,
    objections: Vec<Objection>,
}

fn fill(list: &mut ResourceList, defaults: &ResourceList) {
    for (&name, &quantity) in defaults {
        list.entry(name).or_insert(quantity);
    }
}

impl Review<'_> {
    fn refuse(&mut self, why: String) {
        self.objections.push(Objection::Refused(why));
    }

    /// A class that is missing is refused, unless the input has no such classes at all and so proves nothing.
    fn missing_class(&mut self, kind: Kind, name: &str, assumption: &str) {
        let known: Vec<_> = self
            .cluster
            .objects(kind)
            .map(|class| class.key().name.as_str())
            .collect();
        self.objections.push(if known.is_empty() {
            Objection::Unknown(format!(
                "the input has no {} {name:?}, so {assumption}",
                kind.name
            ))
        } else {
            Objection::Refused(
                format!(
                    "there is no {} {name:?}.{}",
                    kind.name,
                    did_you_mean(name, known)
                )
                .trim_end_matches('.')
                .into(),
            )
        });
    }

    fn default(&mut self, release: &Release) {
        let spec = &mut self.spec;
        let host_network = spec.host_network;
        for container in spec.all_containers_mut() {
            let Resources { requests, limits } = &mut container.resources;
            fill(requests, limits);
            requests
                .values_mut()
                .chain(limits.values_mut())
                .for_each(|quantity| *quantity = quantity.rounded_to_millis());
            for port in &mut container.ports {
                port.protocol.get_or_insert_with(|| "TCP".into());
                if host_network && port.host_port == 0 {
                    port.host_port = port.container_port;
                }
            }
        }
        spec.scheduler_name
            .get_or_insert_with(|| DEFAULT_SCHEDULER.into());
        spec.termination_grace_period_seconds.get_or_insert(30);
        if !release.has(Gate::PodLevelResources) {
            spec.resources = Resources::default();
        } else if spec.resources != Resources::default() {
            let mut huge_pages =
                requests::container_total(spec, |container| container.resources.limits.clone());
            huge_pages.retain(|name, _| {
                name.starts_with("hugepages-") && !spec.resources.requests.contains_key(name)
            });
            fill(&mut spec.resources.limits, &huge_pages);
            if !spec.resources.limits.is_empty() {
                let mut summed = requests::container_total(spec, |container| {
                    container.resources.requests.clone()
                });
                summed.retain(|name, _| *name == "cpu" || *name == "memory");
                fill(&mut spec.resources.requests, &summed);
                fill(&mut spec.resources.requests, &spec.resources.limits);
            }
        }
    }

    fn limit_ranges(&mut self, namespace: Symbol) {
        let ranges = self
            .cluster
            .objects_in(LimitRange::KIND, namespace)
            .filter_map(|object| object.get::<LimitRange>()?.spec.as_ref());
        let items: Vec<&LimitRangeItem> = ranges.flat_map(|spec| &spec.limits).collect();
        for item in items.iter().filter(|item| item.type_ == "Container") {
            let (mut limits, mut requests) = (
                resource_list(item.default.as_ref()),
                resource_list(item.default_request.as_ref()),
            );
            fill(&mut limits, &resource_list(item.max.as_ref()));
            fill(&mut requests, &limits);
            fill(&mut requests, &resource_list(item.min.as_ref()));
            for container in self.spec.all_containers_mut() {
                fill(&mut container.resources.limits, &limits);
                fill(&mut container.resources.requests, &requests);
            }
        }
        for item in items {
            let spec = &self.spec;
            let subjects = match item.type_.as_str() {
                "Container" => spec
                    .all_containers()
                    .map(|container| container.resources.clone())
                    .collect(),
                "Pod" => {
                    let mut whole = Resources {
                        requests: requests::container_total(spec, |container| {
                            container.resources.requests.clone()
                        }),
                        limits: requests::container_total(spec, |container| {
                            container.resources.limits.clone()
                        }),
                    };
                    whole.requests.extend(&spec.resources.requests);
                    whole.limits.extend(&spec.resources.limits);
                    vec![whole]
                }
                _ => Vec::new(),
            };
            subjects
                .iter()
                .filter_map(|resources| breach(item, resources))
                .for_each(|why| self.refuse(why));
        }
    }

    fn priority(&mut self) {
        let classes = || self.cluster.list::<PriorityClass>();
        let settings = |class: &PriorityClass| {
            (
                class.value,
                class.preemption_policy.as_deref().map(Symbol::from),
            )
        };
        let found = match self
            .spec
            .priority_class_name
            .filter(|name| !name.is_empty())
        {
            // A number without a class is how people write test snapshots, so it is taken at its word.
            None if self.spec.priority.is_some() => None,
            None => {
                let default = classes()
                    .filter(|class| class.global_default == Some(true))
                    .min_by_key(|class| class.value);
                self.spec.priority_class_name = default
                    .and_then(|class| class.metadata.name.as_deref())
                    .map(Symbol::from);
                default.map(settings)
            }
            Some(name) => {
                let system = || {
                    SYSTEM_PRIORITIES
                        .iter()
                        .find(|(known, _)| name == *known)
                        .map(|&(_, value)| (value, None))
                };
                let peers = || {
                    self.cluster
                        .pods()
                        .map(|id| self.cluster.pod(id).spec())
                        .filter(|_| classes().next().is_none())
                };
                let by_example = || {
                    peers()
                        .find(|peer| peer.priority_class_name == Some(name))
                        .and_then(|peer| Some((peer.priority?, peer.preemption_policy)))
                };
                let found = self
                    .cluster
                    .get::<PriorityClass>("", &name)
                    .map(settings)
                    .or_else(system)
                    .or_else(by_example);
                if found.is_none() && self.spec.priority.is_none() {
                    self.missing_class(PriorityClass::KIND, &name, "priority 0 is assumed");
                }
                found
            }
        };
        if let Some((value, policy)) = found {
            if let Some(given) = self
                .spec
                .priority
                .replace(value)
                .filter(|&given| given != value)
            {
                self.refuse(format!(
                    "spec.priority is {given}, but its PriorityClass has {value}"
                ));
            }
            self.spec.preemption_policy = policy.or(self.spec.preemption_policy);
        }
        self.spec.priority.get_or_insert(0);
        self.spec
            .preemption_policy
            .get_or_insert_with(|| "PreemptLowerPriority".into());
    }

    fn default_tolerations(&mut self) {
        for key in [taint::NOT_READY, taint::UNREACHABLE] {
            let is_blank_or = |field: &Option<String>, wanted: &str| {
                field
                    .as_deref()
                    .is_none_or(|text| text.is_empty() || text == wanted)
            };
            if !self
                .spec
                .tolerations
                .iter()
                .any(|held| is_blank_or(&held.key, key) && is_blank_or(&held.effect, "NoExecute"))
            {
                self.spec.tolerations.push(Toleration {
                    toleration_seconds: Some(300),
                    ..taint::tolerate(key, "NoExecute")
                });
            }
        }
    }

    fn runtime_class(&mut self) {
        let Some(name) = self.spec.runtime_class_name.filter(|name| !name.is_empty()) else {
            return;
        };
        let Some(class) = self.cluster.get::<RuntimeClass>("", &name) else {
            return self.missing_class(
                RuntimeClass::KIND,
                &name,
                "its overhead, node selector and tolerations are left out",
            );
        };
        let overhead = resource_list(
            class
                .overhead
                .as_ref()
                .and_then(|overhead| overhead.pod_fixed.as_ref()),
        );
        if !self.spec.overhead.is_empty() && self.spec.overhead != overhead {
            self.refuse(format!(
                "spec.overhead differs from that of RuntimeClass {name}"
            ));
        }
        self.spec.overhead = overhead;
        let Some(scheduling) = &class.scheduling else {
            return;
        };
        for (key, value) in scheduling.node_selector.iter().flatten() {
            if self
                .spec
                .node_selector
                .get(key)
                .is_some_and(|own| own != value)
            {
                self.refuse(format!(
                    "its nodeSelector for {key} conflicts with that of RuntimeClass {name}"
                ));
            }
            self.spec.node_selector = self.spec.node_selector.with(key, value);
        }
        for toleration in scheduling.tolerations.iter().flatten() {
            if !self.spec.tolerations.contains(toleration) {
                self.spec.tolerations.push(toleration.clone());
            }
        }
    }

    fn merge_label_keys(&mut self, labels: &Labels, release: &Release) {
        let merge =
            |selector: &mut Option<LabelSelector>, keys: &Option<Vec<String>>, operator: &str| {
                let Some(selector) = selector else { return };
                for (key, value) in keys
                    .iter()
                    .flatten()
                    .filter_map(|key| Some((key, labels.get(key)?)))
                {
                    let added = LabelSelectorRequirement {
                        key: key.clone(),
                        operator: operator.into(),
                        values: Some(vec![value.into()]),
                    };
                    let expressions = selector.match_expressions.get_or_insert_default();
                    if !expressions.contains(&added) {
                        expressions.push(added);
                    }
                }
            };
        if release.has(Gate::MatchLabelKeysInPodTopologySpreadSelectorMerge) {
            self.spec
                .topology_spread_constraints
                .iter_mut()
                .for_each(|c| merge(&mut c.label_selector, &c.match_label_keys, "In"));
        }
        let Some(affinity) = self.spec.affinity.as_deref_mut() else {
            return;
        };
        let attracting = affinity.pod_affinity.iter_mut().map(|side| {
            (
                &mut side.required_during_scheduling_ignored_during_execution,
                &mut side.preferred_during_scheduling_ignored_during_execution,
            )
        });
        let repelling = affinity.pod_anti_affinity.iter_mut().map(|side| {
            (
                &mut side.required_during_scheduling_ignored_during_execution,
                &mut side.preferred_during_scheduling_ignored_during_execution,
            )
        });
        for (required, preferred) in attracting.chain(repelling) {
            let preferred = preferred
                .iter_mut()
                .flatten()
                .map(|weighted| &mut weighted.pod_affinity_term);
            for PodAffinityTerm {
                label_selector,
                match_label_keys,
                mismatch_label_keys,
                ..
            } in required.iter_mut().flatten().chain(preferred)
            {
                merge(label_selector, match_label_keys, "In");
                merge(label_selector, mismatch_label_keys, "NotIn");
            }
        }
    }

    fn validate(&mut self) {
        if self.spec.containers.is_empty() {
            self.refuse("it has no containers".into());
        }
        let complaints = self.spec.all_containers().flat_map(|container| {
            let Resources { requests, limits } = &container.resources;
            requests.iter().filter_map(move |(resource, request)| {
                let complaint = match limits.get(resource) {
                    Some(limit) if request > limit => {
                        format!("requests {request} of {resource}, above its limit of {limit}")
                    }
                    limit if requests::is_extended(resource) && limit != Some(request) => {
                        format!("needs a limit of {resource} equal to its request")
                    }
                    _ if !requests::is_scalar(resource)
                        && !["cpu", "memory", "ephemeral-storage"].contains(&resource.as_str()) =>
                    {
                        format!("asks for {resource}, which is neither a standard resource nor has a domain prefix")
                    }
                    _ => return None,
                };
                Some(Objection::Refused(format!("container {} {complaint}", container.name)))
            })
        });
        self.objections.extend(complaints);
    }
}

/// How these resources break a LimitRange's bounds, if they do.
fn breach(item: &LimitRangeItem, Resources { requests, limits }: &Resources) -> Option<String> {
    let bound = |what: &str, resource: &Symbol, quantity| {
        format!(
            "a LimitRange sets the {what} of {resource} per {} to {quantity}",
            item.type_
        )
    };
    let too_low = resource_list(item.min.as_ref())
        .into_iter()
        .find(|(name, min)| requests.get(name).is_none_or(|request| request < min));
    let too_high = resource_list(item.max.as_ref())
        .into_iter()
        .find(|(name, max)| limits.get(name).is_none_or(|limit| limit > max));
    let too_far_apart = resource_list(item.max_limit_request_ratio.as_ref())
        .into_iter()
        .find(|(name, ratio)| {
            let millis = |list: &ResourceList| {
                i128::from(list.get(name).map_or(0, |quantity| quantity.millis()))
            };
            millis(requests) == 0
                || millis(limits) == 0
                || millis(limits) * 1000 > millis(requests) * i128::from(ratio.millis())
        });
    let breaches = [
        ("minimum", too_low),
        ("maximum", too_high),
        ("highest ratio of limit to request", too_far_apart),
    ];
    breaches
        .into_iter()
        .find_map(|(what, found)| found.map(|(name, quantity)| bound(what, &name, quantity)))
}
