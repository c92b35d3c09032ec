//! What the filters make of each node for a class of pods that fits nowhere. Upstream has nothing
//! like it.
//!
//! A backlog is retried whenever any pod is deleted, and nearly every node is then as it was. So a
//! survey is kept from one attempt to the next, and the filters are asked again only about:
//!
//! - the nodes that were touched since;
//! - the nodes that got as far as a filter whose `Filter::basis` has changed, or that has none.

use std::{
    cell::{LazyCell, OnceCell},
    sync::Arc,
};

use smallvec::SmallVec;

use super::{
    attempt::weigh,
    filter::{Filters, keep_nodes},
    findings::{Code, Depth, Findings},
    node_view::NodeView,
    profile::PluginSet,
    verdicts::{NO_SLOT, Reach, Ruling, Slot, Verdict, Verdicts, are_same},
};
use crate::model::{Cluster, Moment, NodeId};

type Bases = SmallVec<[(usize, Option<u64>); 4]>;

#[derive(Clone, Default)]
pub struct Survey {
    /// `None` until the first update.
    updated_at: Option<Moment>,
    /// By plugin, each filter's basis unless that is `Some(0)`.
    bases: Bases,
    /// The plugins whose answers were for another class of pods.
    doubted: PluginSet,
    /// By node. Forks share it until they ask about a node.
    slots: Arc<Vec<Slot>>,
    verdicts: Verdicts,
    /// At least the nodes where preemption has not been found hopeless.
    unweighed: Vec<NodeId>,
}

impl Survey {
    /// Each verdict that is in use has a node, so there are then slots for all.
    pub fn can_cover(cluster: &Cluster) -> bool {
        cluster.node_slots() < usize::from(NO_SLOT)
    }

    /// Catches up with the cluster. `order` is that of the profile's plugins at Filter.
    pub fn update(&mut self, filters: &Filters<'_>, order: &[usize]) {
        let cluster = filters.cluster;
        let stale = self.adopt_bases(filters, order);
        let nodes = match self.updated_at.replace(cluster.moment()) {
            None => cluster.nodes().to_vec(),
            Some(since) => {
                let mut nodes = self.nodes_reaching(stale, cluster);
                nodes.extend(cluster.nodes_touched_since(since));
                nodes
            }
        };
        if nodes.is_empty() && self.slots.len() == cluster.node_slots() {
            return;
        }
        let slots = Arc::make_mut(&mut self.slots);
        slots.resize(cluster.node_slots(), NO_SLOT);
        let mut asker = Asker {
            filters,
            findings: Findings::new(Depth::Reasons),
            may_remark: OnceCell::new(),
        };
        for node in nodes {
            let held = &mut slots[node.index()];
            if !cluster.has_node(node) {
                self.verdicts.move_node(held, NO_SLOT);
                continue;
            }
            let ruling = asker.ask(node);
            let is_listed = self
                .verdicts
                .get(*held)
                .is_some_and(|it| it.may_yield_to_preemption());
            if ruling.code == Some(Code::Unschedulable) && !is_listed {
                self.unweighed.push(node);
            }
            let slot = self.verdicts.slot_of(ruling, &asker.findings.reasons, None);
            self.verdicts.move_node(held, slot);
        }
    }

    /// Returns the plugins from the first on that may now judge an untouched node otherwise.
    fn adopt_bases(&mut self, filters: &Filters<'_>, order: &[usize]) -> PluginSet {
        let mut bases = Bases::new();
        for (plugin, filter) in &filters.filters {
            let basis = filter.basis();
            if basis != Some(0) {
                bases.push((*plugin, basis));
            }
        }
        let mut changed = std::mem::take(&mut self.doubted);
        for entry @ &(plugin, basis) in bases.iter().chain(&self.bases) {
            if basis.is_none() || bases.contains(entry) != self.bases.contains(entry) {
                changed.insert(plugin);
            }
        }
        self.bases = bases;
        let mut stale = PluginSet::default();
        for &plugin in order.iter().skip_while(|&&it| !changed.contains(it)) {
            stale.insert(plugin);
        }
        stale
    }

    fn nodes_reaching(&self, plugins: PluginSet, cluster: &Cluster) -> Vec<NodeId> {
        if self.reaches(plugins) {
            self.nodes_where(cluster, |verdict| verdict.reaches(plugins))
        } else {
            Vec::new()
        }
    }

    /// Whether some node got as far as these plugins, which are the last ones at Filter.
    pub fn reaches(&self, plugins: PluginSet) -> bool {
        self.verdicts
            .in_use()
            .any(|(verdict, _)| verdict.reaches(plugins))
    }

    /// How many nodes none of these first plugins rejects.
    pub fn nodes_passing(&self, plugins: PluginSet) -> usize {
        let passes = |verdict: &Verdict| {
            verdict
                .ruling
                .rejector
                .is_none_or(|it| !plugins.contains(it))
        };
        let passing = self
            .verdicts
            .in_use()
            .filter(|(verdict, _)| passes(verdict));
        passing.map(|(_, nodes)| nodes).sum()
    }

    /// The last ones of `order`, which no node got as far as.
    pub fn unreached(&self, order: &[usize]) -> PluginSet {
        let mut ends = PluginSet::default();
        for ruling in self.rulings() {
            match ruling.reach {
                Reach::To(plugins) => ends.extend(plugins),
                Reach::All => return PluginSet::default(),
            }
        }
        let reached = order.iter().rposition(|&plugin| ends.contains(plugin));
        PluginSet::of_all(&order[reached.map_or(0, |last| last + 1)..])
    }

    /// Has the next update ask again about each node that got as far as these plugins.
    pub fn doubt(&mut self, plugins: PluginSet) {
        self.doubted.extend(plugins);
    }

    /// Whether one of these plugins may be what rules out some node, with or without preemption.
    pub fn may_rest_on(&self, plugins: PluginSet) -> bool {
        self.rulings().any(|ruling| match ruling.reach {
            Reach::To(ends) => ends.overlaps(plugins),
            Reach::All if ruling.code == Some(Code::Unresolvable) => {
                ruling.rejector.is_none_or(|it| plugins.contains(it))
            }
            Reach::All => true,
        })
    }

    /// The basis of the plugin's filter at the last update. It is `Some(0)` if there was no filter.
    pub fn basis_of(&self, plugin: usize) -> Option<u64> {
        let entry = self.bases.iter().find(|&&(other, _)| other == plugin);
        entry.map_or(Some(0), |&(_, basis)| basis)
    }

    /// Catches up if no touched node has a new verdict, and says whether that is so. The caller
    /// knows that the other nodes have none.
    ///
    /// A node that one of the `settled` plugins rejected is not looked at. For the rest, `leading`
    /// gives some of the first filters, which must reject the node just as before.
    pub fn confirm<'a>(
        &mut self,
        cluster: &Cluster,
        settled: PluginSet,
        leading: impl FnOnce() -> Filters<'a>,
    ) -> bool {
        let Some(since) = self.updated_at else {
            return false;
        };
        let in_doubt = || {
            let nodes = cluster.nodes_touched_since(since);
            let verdicts = nodes.filter_map(|node| Some((node, self.verdict(node)?)));
            verdicts.filter(|(_, it)| it.ruling.rejector.is_none_or(|by| !settled.contains(by)))
        };
        let needs_all_filters = |(node, verdict): (NodeId, &Verdict)| {
            cluster.has_nominated_pods(node) || verdict.ruling.reach == Reach::All
        };
        if in_doubt().any(needs_all_filters) {
            return false;
        }
        let filters = LazyCell::new(leading);
        let mut findings = Findings::new(Depth::Reasons);
        for (node, verdict) in in_doubt() {
            let ruling = verdict.ruling;
            if filters.first_rejector(NodeView::plain(node), &mut findings) != ruling.rejector
                || findings.code != ruling.code
                || !are_same(&findings.reasons, &verdict.reasons)
            {
                return false;
            }
            if let Some(reasons) = &verdict.hopeless
                && (weigh(&filters, node, &mut findings).is_none()
                    || !are_same(&findings.reasons, reasons))
            {
                return false;
            }
        }
        self.updated_at = Some(cluster.moment());
        true
    }

    fn nodes_where(&self, cluster: &Cluster, holds: impl Fn(&Verdict) -> bool) -> Vec<NodeId> {
        let by_slot = self.verdicts.test(holds);
        let mut nodes = cluster.nodes().to_vec();
        keep_nodes(&mut nodes, |node| {
            let slot = self.slots.get(node.index()).unwrap_or(&NO_SLOT);
            by_slot.get(usize::from(*slot)) == Some(&true)
        });
        nodes
    }

    fn verdict(&self, node: NodeId) -> Option<&Verdict> {
        self.verdicts.get(self.slots[node.index()])
    }

    fn rulings(&self) -> impl Iterator<Item = Ruling> {
        self.verdicts.in_use().map(|(verdict, _)| verdict.ruling)
    }

    /// Whether a search would go round all nodes, and find neither room nor a caveat or error.
    pub fn rules_out_every_node(&self) -> bool {
        self.rulings()
            .all(|ruling| ruling.rejector.is_some() && !ruling.is_remarkable)
    }

    pub fn rejectors(&self) -> PluginSet {
        let mut rejectors = PluginSet::default();
        for plugin in self.rulings().filter_map(|ruling| ruling.rejector) {
            rejectors.insert(plugin);
        }
        rejectors
    }

    /// The middle of the FailedScheduling message.
    pub fn reasons(&self) -> Arc<str> {
        self.verdicts.reasons()
    }

    pub fn resolvable_nodes(&self, cluster: &Cluster) -> Vec<NodeId> {
        self.nodes_where(cluster, Verdict::is_resolvable)
    }

    pub fn is_resolvable(&self, node: NodeId) -> bool {
        self.verdict(node).is_some_and(Verdict::is_resolvable)
    }

    pub fn may_yield_to_preemption(&self, node: NodeId) -> bool {
        self.verdict(node)
            .is_some_and(Verdict::may_yield_to_preemption)
    }

    /// Why preemption helps on no node; `None` if it helps on some. Only the nodes that are not yet
    /// known to be hopeless are weighed.
    pub fn reasons_against_preemption(&mut self, filters: &Filters<'_>) -> Option<Arc<str>> {
        if !self.unweighed.is_empty() {
            self.weigh_nodes(filters)?;
        }
        Some(self.verdicts.hopeless_reasons())
    }

    /// Stops with `None` at the first node where preemption helps.
    fn weigh_nodes(&mut self, filters: &Filters<'_>) -> Option<()> {
        let slots = Arc::make_mut(&mut self.slots);
        let mut findings = Findings::new(Depth::Reasons);
        let mut reasons = Vec::new();
        while let Some(&node) = self.unweighed.last() {
            let held = &mut slots[node.index()];
            if let Some(verdict) = self.verdicts.get(*held)
                && verdict.may_yield_to_preemption()
            {
                let hopeless = weigh(filters, node, &mut findings)?;
                let mut ruling = verdict.ruling;
                if let (Reach::To(ends), Some(plugin)) = (&mut ruling.reach, hopeless.rejector) {
                    ends.insert(plugin);
                }
                if hopeless.is_asked_twice {
                    ruling.reach = Reach::All;
                }
                reasons.clone_from(&verdict.reasons);
                let slot = self
                    .verdicts
                    .slot_of(ruling, &reasons, Some(&findings.reasons));
                self.verdicts.move_node(held, slot);
            }
            self.unweighed.pop();
        }
        self.unweighed = Vec::new();
        Some(())
    }
}

/// Asks the filters about nodes, one at a time.
struct Asker<'a> {
    filters: &'a Filters<'a>,
    /// After a question, it has the filters' reasons.
    findings: Findings,
    may_remark: OnceCell<bool>,
}

impl Asker<'_> {
    #[inline]
    fn ask(&mut self, node: NodeId) -> Ruling {
        let Self {
            filters, findings, ..
        } = self;
        let view = NodeView::plain(node);
        let mut is_asked_twice = false;
        let mut rejector = None;
        if filters.cluster.has_nominated_pods(node) {
            // A search first asks without the nominated pods, and may meet a caveat only then.
            let may_remark = || filters.filters.iter().any(|(_, it)| it.may_remark());
            if *self.may_remark.get_or_init(may_remark) {
                filters.run_until_rejected(view, findings);
                is_asked_twice = true;
            }
            rejector = filters.rejector_with_nominated(view, findings);
            is_asked_twice |= rejector.is_none() && filters.must_leave_room_on(node);
        }
        let rejector = rejector.or_else(|| filters.run_until_rejected(view, findings));
        let is_remarkable = findings.caveat.is_some() || findings.error.is_some();
        if is_remarkable {
            findings.caveat = None;
            findings.error = None;
        }
        Ruling {
            rejector,
            code: findings.code,
            reach: match rejector {
                Some(plugin) if !is_asked_twice => Reach::To(PluginSet::of(plugin)),
                _ => Reach::All,
            },
            is_remarkable,
        }
    }
}
