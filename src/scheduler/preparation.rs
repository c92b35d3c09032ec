//! PreFilter: turns a profile and a pod into filters.
//!
//! Upstream: `RunPreFilterPlugins` in `pkg/scheduler/framework/runtime/framework.go`.

use itertools::Itertools;

use super::deferred_filter::DeferredFilter;
use crate::{
    framework::{
        Code, Depth, DeviceProblem, Fact, Filter, Filters, Findings, NodeView, Phase, PluginSet,
        Prepared, Profile, VolumeProblem,
    },
    model::{Cluster, NodeId, Pod, Symbol},
    plugins::names,
};

/// Few pods get more filters than this.
const USUAL_FILTERS: usize = 8;

/// Why PreFilter lets no node be tried.
pub enum PreFilterFailure {
    Rejected { code: Code, reason: String },
    Error(String),
}

/// What the PreFilter plugins made of a pod.
pub struct Preparation<'a> {
    pub filters: Filters<'a>,
    /// The only nodes worth checking, if a plugin named some.
    pub narrowed: Option<Vec<NodeId>>,
    /// The plugins that rejected the pod or narrowed its nodes.
    pub rejectors: PluginSet,
    pub ran: PluginSet,
    pub veto: Option<PreFilterFailure>,
    /// The plugin that gave the veto, if it is one plugin's.
    pub vetoer: Option<&'static str>,
}

impl<'a> Preparation<'a> {
    pub fn run(cluster: &'a Cluster, profile: &'a Profile, pod: &'a Pod) -> Self {
        Self::run_deferring(cluster, profile, pod, PluginSet::default())
    }

    /// Like `run`, where no node is expected to get as far as the `unlikely` plugins.
    pub fn run_deferring(
        cluster: &'a Cluster,
        profile: &'a Profile,
        pod: &'a Pod,
        unlikely: PluginSet,
    ) -> Self {
        let mut this = Self {
            filters: Filters {
                cluster,
                pod,
                filters: Vec::with_capacity(USUAL_FILTERS),
            },
            narrowed: None,
            rejectors: PluginSet::default(),
            ran: PluginSet::default(),
            veto: None,
            vetoer: None,
        };
        let mut node_names: Option<Vec<&str>> = None;
        let mut narrowers = PluginSet::default();
        for index in pre_filter_order(profile) {
            let plugin = &profile.plugins[index];
            let Some(phase) = plugin.as_pre_filter() else {
                continue;
            };
            this.ran.insert(index);
            if unlikely.contains(index) && phase.can_be_deferred() {
                let filter = DeferredFilter::new(phase, cluster, pod);
                this.filters.filters.push((index, Box::new(filter)));
                continue;
            }
            match phase.pre_filter(cluster, pod) {
                Prepared::Skip => {}
                Prepared::Filter(filter) => this.filters.filters.push((index, filter)),
                Prepared::Narrowed(mut allowed, filter) => {
                    this.filters.filters.push((index, filter));
                    narrowers.insert(index);
                    if let Some(earlier) = &node_names {
                        allowed.retain(|name| earlier.contains(name));
                    }
                    if allowed.is_empty() {
                        let reason = no_common_node_reason(profile, narrowers);
                        this.reject(narrowers, Code::Unresolvable, reason);
                        return this;
                    }
                    node_names = Some(allowed);
                }
                Prepared::Reject(code, reason) => {
                    this.reject(PluginSet::of(index), code, reason);
                    this.vetoer = Some(plugin.name());
                    // Otherwise preemption may help, and it needs the other plugins' filters.
                    if code == Code::Unresolvable {
                        return this;
                    }
                }
                Prepared::Error(cause) => {
                    let message = format!("running PreFilter plugin {:?}: {cause}", plugin.name());
                    this.veto = Some(PreFilterFailure::Error(message));
                    this.vetoer = Some(plugin.name());
                    return this;
                }
            }
        }
        this.order_filters(profile);
        if this.veto.is_none() {
            this.rejectors = narrowers;
            this.narrowed = node_names.map(|names| nodes_named(cluster, &names));
        }
        this
    }

    fn reject(&mut self, rejectors: PluginSet, code: Code, reason: String) {
        self.rejectors = rejectors;
        self.veto = Some(PreFilterFailure::Rejected { code, reason });
    }

    /// Keeps the filters that the profile enables at Filter, in the profile's order.
    fn order_filters(&mut self, profile: &Profile) {
        let order = profile.order(Phase::Filter);
        let filters = &mut self.filters.filters;
        filters.retain(|(index, _)| order.contains(index));
        filters.sort_by_key(|(index, _)| order.iter().position(|enabled| enabled == index));
    }
}

/// The plugins enabled at PreFilter, then those enabled only at Filter: PreFilter builds a filter.
fn pre_filter_order(profile: &Profile) -> impl Iterator<Item = usize> {
    let enabled = profile.order(Phase::PreFilter);
    let prepared = PluginSet::of_all(enabled);
    let filter_only = profile
        .order(Phase::Filter)
        .iter()
        .filter(move |&&index| !prepared.contains(index));
    enabled.iter().chain(filter_only).copied()
}

fn nodes_named(cluster: &Cluster, names: &[&str]) -> Vec<NodeId> {
    let nodes = names.iter().filter_map(|name| cluster.node_named(name));
    nodes.sorted().dedup().collect()
}

fn no_common_node_reason(profile: &Profile, narrowers: PluginSet) -> String {
    match &profile.names(narrowers)[..] {
        [one] => format!("node(s) didn't satisfy plugin {one}"),
        _ => format!("{} simultaneously", outside_reason(profile, narrowers)),
    }
}

/// The reason given for the nodes outside the set that these plugins named.
pub fn outside_reason(profile: &Profile, narrowers: PluginSet) -> &'static str {
    let plugins = profile.names(narrowers).iter().sorted().join(" ");
    Symbol::from(&format!("node(s) didn't satisfy plugin(s) [{plugins}]")).as_str()
}

/// One thing that one plugin holds against one node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rejection {
    pub plugin: &'static str,
    /// The scheduler's own words. They are for showing: logic reads `fact`.
    pub reason: &'static str,
    pub fact: Option<Fact>,
}

impl Rejection {
    /// A rejection of the pod itself, by PreFilter or by an error. The plugin API gives these as
    /// text, so the fact follows from which plugin it is.
    pub(super) fn of_pod(plugin: &'static str, reason: &str, detail: Option<String>) -> Self {
        let fact = match plugin {
            names::VOLUME_BINDING | names::VOLUME_RESTRICTIONS | names::VOLUME_ZONE => {
                let text = detail.unwrap_or_else(|| reason.into());
                Some(Fact::Volume(VolumeProblem::UnusableClaim, text))
            }
            names::DYNAMIC_RESOURCES => {
                Some(Fact::Devices(DeviceProblem::UnusableClaim, reason.into()))
            }
            _ => detail.map(Fact::Text),
        };
        Self {
            plugin,
            reason: Symbol::from(reason).as_str(),
            fact,
        }
    }
}

/// What one plugin's PreFilter made of a pod.
enum Objector<'a> {
    ToEveryNode(Rejection),
    ByNode {
        filter: Box<dyn Filter + 'a>,
        plugin: &'static str,
        /// The only nodes that it allows, if it named some, and what it holds against the rest.
        narrowed: Option<(Vec<NodeId>, Rejection)>,
    },
}

fn objectors<'a>(cluster: &'a Cluster, profile: &'a Profile, pod: &'a Pod) -> Vec<Objector<'a>> {
    let mut objectors = Vec::new();
    for (index, plugin) in profile.in_phase(Phase::Filter) {
        let Some(phase) = plugin.as_pre_filter() else {
            continue;
        };
        let plugin = plugin.name();
        let (filter, narrowed) = match phase.pre_filter(cluster, pod) {
            Prepared::Skip => continue,
            Prepared::Filter(filter) => (filter, None),
            Prepared::Narrowed(names, filter) => {
                let outside = Rejection {
                    plugin,
                    reason: outside_reason(profile, PluginSet::of(index)),
                    fact: None,
                };
                (filter, Some((nodes_named(cluster, &names), outside)))
            }
            Prepared::Reject(_, reason) | Prepared::Error(reason) => {
                let detail = phase.rejection_detail(cluster, pod);
                objectors.push(Objector::ToEveryNode(Rejection::of_pod(
                    plugin, &reason, detail,
                )));
                continue;
            }
        };
        objectors.push(Objector::ByNode {
            filter,
            plugin,
            narrowed,
        });
    }
    objectors
}

impl Objector<'_> {
    /// `findings` is only lent for its memory.
    fn object_to(
        &self,
        node: NodeView<'_>,
        findings: &mut Findings,
        rejections: &mut Vec<Rejection>,
    ) {
        let (filter, plugin, narrowed) = match self {
            Self::ToEveryNode(rejection) => return rejections.push(rejection.clone()),
            Self::ByNode {
                filter,
                plugin,
                narrowed,
            } => (filter, *plugin, narrowed),
        };
        findings.reset();
        filter.check(node, findings);
        // The pod must fit both with the nominated pods on the node and without them.
        if findings.code.is_none() && !node.added.is_empty() {
            filter.check(NodeView::plain(node.id), findings);
        }
        if let Some((allowed, outside)) = narrowed
            && !allowed.contains(&node.id)
            && findings.details.is_empty()
        {
            rejections.push(outside.clone());
        }
        if findings.code.is_none() {
            return;
        }
        if let Some(error) = findings.error.take() {
            rejections.push(Rejection::of_pod(plugin, &error, None));
        }
        for (reason, fact) in findings.details.drain(..) {
            rejections.push(Rejection {
                plugin,
                reason,
                fact: Some(fact),
            });
        }
    }
}

/// Asks every filter about every node, where a cycle stops at the first rejection.
pub fn every_rejection(cluster: &Cluster, profile: &Profile, pod: &Pod) -> Vec<Vec<Rejection>> {
    let objectors = objectors(cluster, profile, pod);
    let no_filters = Filters {
        cluster,
        pod,
        filters: Vec::new(),
    };
    let mut findings = Findings::new(Depth::Details);
    let mut by_node = Vec::with_capacity(cluster.nodes().len());
    let mut rejections = Vec::new();
    for &id in cluster.nodes() {
        let node = NodeView {
            added: &no_filters.nominated_pods_on(id),
            ..NodeView::plain(id)
        };
        for objector in &objectors {
            objector.object_to(node, &mut findings, &mut rejections);
        }
        // A list of just the right size takes a fraction of the memory of one that grew.
        let mut exact = Vec::with_capacity(rejections.len());
        exact.append(&mut rejections);
        by_node.push(exact);
    }
    by_node
}
