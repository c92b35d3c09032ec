//! PreFilter: turns a profile and a pod into filters.

use itertools::Itertools;

use crate::{
    framework::{
        Code, Depth, Fact, Filters, Findings, NodeView, Phase, PluginSet, Prepared, Profile,
    },
    model::{Cluster, NodeId, Pod, Symbol},
};

pub enum Veto {
    Rejected { code: Code, reason: String },
    Error(String),
}

pub struct Preparation<'a> {
    pub filters: Filters<'a>,
    /// The only nodes worth checking, if a plugin named some.
    pub narrowed: Option<Vec<NodeId>>,
    /// The plugins that rejected the pod or narrowed its nodes.
    pub rejectors: PluginSet,
    pub ran: PluginSet,
    pub veto: Option<Veto>,
}

impl<'a> Preparation<'a> {
    pub fn run(cluster: &'a Cluster, profile: &'a Profile, pod: &'a Pod) -> Self {
        let filters = Filters {
            cluster,
            pod,
            filters: Vec::new(),
        };
        let mut this = Self {
            filters,
            narrowed: None,
            rejectors: PluginSet::default(),
            ran: PluginSet::default(),
            veto: None,
        };
        let (mut names, mut narrowers): (Option<Vec<&str>>, _) = (None, PluginSet::default());
        let filter_only = profile
            .order(Phase::Filter)
            .iter()
            .filter(|index| !profile.order(Phase::PreFilter).contains(index));
        for &index in profile.order(Phase::PreFilter).iter().chain(filter_only) {
            let Some(plugin) = profile.plugins[index].as_pre_filter() else {
                continue;
            };
            this.ran.insert(index);
            match plugin.pre_filter(cluster, pod) {
                Prepared::Skip => {}
                Prepared::Filter(filter) => this.filters.filters.push((index, filter)),
                Prepared::Narrowed(mut allowed, filter) => {
                    this.filters.filters.push((index, filter));
                    narrowers.insert(index);
                    allowed
                        .retain(|name| names.as_ref().is_none_or(|earlier| earlier.contains(name)));
                    if names.insert(allowed).is_empty() {
                        let reason = match &profile.names(narrowers)[..] {
                            [one] => format!("node(s) didn't satisfy plugin {one}"),
                            _ => format!("{} simultaneously", outside_reason(profile, narrowers)),
                        };
                        (this.rejectors, this.veto) = (
                            narrowers,
                            Some(Veto::Rejected {
                                code: Code::Unresolvable,
                                reason,
                            }),
                        );
                        return this;
                    }
                }
                Prepared::Reject(code, reason) => {
                    (this.rejectors, this.veto) =
                        (PluginSet::of(index), Some(Veto::Rejected { code, reason }));
                    if code == Code::Unresolvable {
                        return this;
                    }
                }
                Prepared::Error(cause) => {
                    this.veto = Some(Veto::Error(format!(
                        "running PreFilter plugin {:?}: {cause}",
                        profile.plugins[index].name()
                    )));
                    return this;
                }
            }
        }
        let turn = |index: &usize| {
            profile
                .order(Phase::Filter)
                .iter()
                .position(|filter| filter == index)
        };
        this.filters
            .filters
            .retain(|(index, _)| turn(index).is_some());
        this.filters.filters.sort_by_key(|(index, _)| turn(index));
        if this.veto.is_none() {
            this.rejectors = narrowers;
            this.narrowed = names.map(|names| {
                names
                    .into_iter()
                    .filter_map(|name| cluster.node_named(name))
                    .sorted()
                    .dedup()
                    .collect()
            });
        }
        this
    }
}

/// The reason given for the nodes outside the set that these plugins named.
pub fn outside_reason(profile: &Profile, narrowers: PluginSet) -> &'static str {
    Symbol::from(&format!(
        "node(s) didn't satisfy plugin(s) [{}]",
        profile.names(narrowers).iter().sorted().format(" ")
    ))
    .as_str()
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rejection {
    pub plugin: &'static str,
    pub reason: &'static str,
    pub fact: Option<Fact>,
}

/// Asks every filter about every node, where a cycle stops at the first objection.
pub fn every_rejection(cluster: &Cluster, profile: &Profile, pod: &Pod) -> Vec<Vec<Rejection>> {
    let mut rejections = vec![Vec::new(); cluster.nodes().len()];
    let rivals = Filters {
        cluster,
        pod,
        filters: Vec::new(),
    };
    for (_, plugin) in profile.in_phase(Phase::Filter) {
        let blanket = |reason: &str| Rejection {
            plugin: plugin.name(),
            reason: Symbol::from(reason).as_str(),
            fact: None,
        };
        let (allowed, filter) = match plugin
            .as_pre_filter()
            .map_or(Prepared::Skip, |phase| phase.pre_filter(cluster, pod))
        {
            Prepared::Skip => continue,
            Prepared::Filter(filter) => (None, filter),
            Prepared::Narrowed(names, filter) => (Some(names), filter),
            Prepared::Reject(_, reason) | Prepared::Error(reason) => {
                let detail = plugin
                    .as_pre_filter()
                    .and_then(|phase| phase.rejection_detail(cluster, pod));
                let rejection = Rejection {
                    fact: detail.map(Fact::Text),
                    ..blanket(&reason)
                };
                rejections
                    .iter_mut()
                    .for_each(|found| found.push(rejection.clone()));
                continue;
            }
        };
        let outside = blanket(&format!(
            "node(s) didn't satisfy plugin(s) [{}]",
            plugin.name()
        ));
        for (&id, found) in cluster.nodes().iter().zip(&mut rejections) {
            let mut findings = Findings::new(Depth::Details);
            let added = rivals.rivals_on(id);
            filter.check(
                NodeView {
                    id,
                    added: &added,
                    removed: &[],
                },
                &mut findings,
            );
            if findings.code.is_none() && !added.is_empty() {
                filter.check(NodeView::plain(id), &mut findings);
            }
            let is_outside = allowed
                .as_ref()
                .is_some_and(|names| !names.contains(&cluster.node(id).name()));
            found.extend((is_outside && findings.details.is_empty()).then(|| outside.clone()));
            found.extend(findings.error.as_deref().map(blanket));
            found.extend(
                findings
                    .details
                    .into_iter()
                    .map(|(reason, fact)| Rejection {
                        plugin: plugin.name(),
                        reason,
                        fact: Some(fact),
                    }),
            );
        }
    }
    rejections
}
