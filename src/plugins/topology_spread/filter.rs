//! DoNotSchedule constraints.

use std::{cell::OnceCell, sync::Arc};

use super::Constraints;
use crate::{
    framework::{Code, Fact, Filter, Findings, NodeView},
    model::{DomainCounts, NodeSet, Spread, Symbol},
};

struct Skew {
    constraint: Spread,
    counted_nodes: Arc<NodeSet>,
    domains: Arc<Vec<u32>>,
    counts: Arc<DomainCounts>,
    /// 1 if the pod itself matches the selector.
    own_share: i64,
    lowest: i64,
    emptiest: OnceCell<Option<Symbol>>,
}

impl Skew {
    fn has_enough_domains(&self) -> bool {
        self.domains.len() >= self.constraint.min_domains
    }

    fn lowest_except(&self, skipped: Option<usize>) -> Option<i64> {
        let others = self
            .domains
            .iter()
            .map(|&domain| domain as usize)
            .filter(|&domain| Some(domain) != skipped);
        others
            .map(|domain| self.counts.per_domain[domain])
            .min()
            .map(i64::from)
    }

    /// The lowest count once `domain` has gone from `before` to `after`.
    fn lowest_after(&self, domain: usize, before: i64, after: i64) -> i64 {
        if !self.has_enough_domains() {
            0
        } else if after > before && before == self.lowest {
            self.lowest_except(Some(domain))
                .map_or(after, |others| others.min(after))
        } else {
            self.lowest.min(after)
        }
    }

    fn emptiest(&self) -> Option<Symbol> {
        *self.emptiest.get_or_init(|| {
            let emptiest = self
                .domains
                .iter()
                .map(|&domain| domain as usize)
                .min_by_key(|&domain| self.counts.per_domain[domain]);
            emptiest
                .filter(|_| self.has_enough_domains())
                .map(|domain| self.counts.topology.values[domain])
        })
    }
}

pub struct Skews {
    namespace: Symbol,
    skews: Vec<Skew>,
}

impl Skews {
    pub fn new(constraints: &Constraints<'_>) -> Self {
        let labelled = constraints.labelled_nodes();
        let skews = constraints.list.iter().map(|constraint| {
            let (key, counted_nodes) = (
                constraint.topology_key,
                constraints.counted_nodes(constraint, &labelled),
            );
            let mut skew = Skew {
                constraint: constraint.clone(),
                domains: constraints.cluster.domains_among(key, &counted_nodes),
                counts: constraints.count(constraint, key, Some(counted_nodes.clone())),
                counted_nodes,
                own_share: constraint.selector.matches(constraints.pod.labels()).into(),
                lowest: 0,
                emptiest: OnceCell::new(),
            };
            if skew.has_enough_domains() && skew.counts.occupied == skew.domains.len() {
                skew.lowest = skew.lowest_except(None).unwrap_or(0);
            }
            skew
        });
        Self {
            namespace: constraints.pod.meta.namespace,
            skews: skews.collect(),
        }
    }
}

impl Filter for Skews {
    #[inline(always)]
    fn check(&self, node: NodeView<'_>, findings: &mut Findings) {
        for skew in &self.skews {
            let Spread {
                topology_key: key,
                max_skew,
                ref selector,
                ..
            } = skew.constraint;
            let Some(domain) = skew.counts.topology.domain(node.id()) else {
                let reason =
                    "node(s) didn't match pod topology spread constraints (missing required label)";
                findings.reject(Code::Unresolvable, reason, || Fact::MissingLabel(key));
                continue;
            };
            let (mut count, mut min) = (i64::from(skew.counts.per_domain[domain]), skew.lowest);
            // As in the real plugin, a pod that is imagined away is subtracted even if it was never
            // counted.
            let shift = node.shift(|other| {
                (other.meta.namespace == self.namespace && selector.matches(other.labels())).into()
            });
            if shift != 0 && skew.counted_nodes.contains(node.id()) {
                min = skew.lowest_after(domain, count, count + shift);
                count += shift;
            }
            if count + skew.own_share - min > max_skew {
                findings.reject(
                    Code::Unschedulable,
                    "node(s) didn't match pod topology spread constraints",
                    || Fact::Skew {
                        key,
                        domain: skew.counts.topology.values[domain],
                        count,
                        lowest: skew.emptiest(),
                        min,
                        max_skew,
                    },
                );
            }
        }
    }
}
