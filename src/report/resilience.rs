//! The answer of `resilience`.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Header, Page, Report, Source,
    autoscaling::Autoscaling,
    causes,
    page::{Cell, Tone},
    words::{agree, count, domain_kind},
};
use crate::{
    analysis::{
        caveats,
        resilience::{Resilience, Trial, unlabelled},
    },
    controllers::workloads,
    model::{Key, PodId, name_some},
    simulation::steps::{StepError, shell_line},
};

/// Finding a cause asks every filter about every node, so it is done only for the rows that are shown.
const DOMAINS_SHOWN: usize = 20;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ResilienceReport {
    #[serde(flatten)]
    header: Header,
    /// Whether every domain is survived.
    survives: bool,
    /// The label whose values are the domains; null if each node is one.
    by: Option<String>,
    /// Whether the nodes are drained, and not deleted.
    drain: bool,
    /// The nodes that lack that label, and so are never lost.
    unlabelled_nodes: Vec<&'static str>,
    /// What is added for the pods that are pending already, before any loss.
    #[serde(flatten)]
    autoscaling: Autoscaling,
    /// Worst first.
    domains: Vec<DomainResult>,
}

/// Pods are named as they ran before, not by their replacements.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct DomainResult {
    /// The node, or the label's value.
    name: &'static str,
    /// How many nodes it has.
    nodes: usize,
    /// The what-if step that was simulated.
    step: String,
    /// False if a pod is pending or not recreated, or the drain hangs.
    survives: bool,
    /// The pods whose replacements get no node.
    #[schemars(with = "Vec<String>")]
    pending: Vec<Key>,
    /// The pods that their workloads want back but cannot create.
    #[schemars(with = "Vec<String>")]
    not_recreated: Vec<Key>,
    /// The pods that have no controller to bring them back.
    #[schemars(with = "Vec<String>")]
    lost: Vec<Key>,
    /// The pods whose replacements get a node only at the periodic flush.
    #[schemars(with = "Vec<String>")]
    stranded: Vec<Key>,
    /// The pods that are preempted to make room.
    #[schemars(with = "Vec<String>")]
    preempted: Vec<Key>,
    /// How many pods are replaced on other nodes without such a wait.
    moved: usize,
    /// How many more nodes `--autoscale` adds because of this loss.
    nodes_added: usize,
    /// Whether a node group is then at its maximum.
    at_max: bool,
    /// Why the drain hangs.
    blocked: Option<String>,
    /// Why the first pod that is pending, or else not recreated, is so. Given for the twenty worst domains.
    cause: Option<String>,
    /// The `--autoscale` flags of the groups that outlive it.
    #[serde(skip)]
    autoscale: Vec<String>,
}

impl ResilienceReport {
    pub fn of(
        resilience: Resilience,
        (by, drain): (Option<String>, bool),
        source: &Source,
        is_wide: bool,
    ) -> Result<Self, StepError> {
        let Resilience {
            base,
            domains,
            mut notes,
        } = resilience;
        let keys = |pods: &[PodId]| {
            pods.iter()
                .map(|&id| base.cluster().pod(id).key())
                .collect()
        };
        let mut results = Vec::new();
        for (rank, (domain, harm)) in domains.into_iter().enumerate() {
            let mut cause = None;
            if (is_wide || rank < DOMAINS_SHOWN)
                && !(harm.pending.is_empty() && harm.not_recreated.is_empty())
            {
                let trial = Trial::run(&base, &domain)?;
                cause = first_cause(&trial);
                // The warnings that go with any pending verdict need saying only once.
                if rank == 0 {
                    notes.absorb(caveats(
                        &trial.after,
                        trial.pending.iter().map(|fate| fate.pod),
                    ));
                }
            }
            let settings = base.scheduler().settings();
            for pod in harm.pending.iter().map(|&id| base.cluster().pod(id)) {
                if settings.profile_of(pod).is_none() {
                    notes.about(
                        pod.key(),
                        "These pods count as pending only because their scheduler is not modelled",
                    );
                }
            }
            let groups = base
                .node_groups()
                .iter()
                .filter(|group| domain.outage.is_none_or(|it| !group.is_in(it)));
            results.push(DomainResult {
                autoscale: groups
                    .flat_map(|group| ["--autoscale".into(), group.as_flag()])
                    .collect(),
                name: domain.name,
                nodes: domain.nodes,
                step: shell_line(&domain.step),
                survives: harm.is_survived(),
                pending: keys(&harm.pending),
                not_recreated: keys(&harm.not_recreated),
                lost: keys(&harm.lost),
                stranded: keys(&harm.stranded),
                preempted: keys(&harm.preempted),
                moved: harm.moved.len(),
                nodes_added: harm.nodes_added,
                at_max: harm.is_at_max,
                blocked: harm.blocked,
                cause,
            });
        }
        Ok(Self {
            autoscaling: Autoscaling::of(&base),
            header: Header::new("Resilience", source, &base, &notes),
            survives: results.iter().all(|domain| domain.survives),
            unlabelled_nodes: by
                .as_deref()
                .map(|label| unlabelled(base.cluster(), label))
                .unwrap_or_default(),
            by,
            drain,
            domains: results,
        })
    }

    fn write_autoscaling(&self, page: &mut Page) {
        if let added @ 1.. = self.autoscaling.nodes_added {
            page.text(format!(
                "Autoscaling first adds {} for pods that are pending already.",
                count(added, "node")
            ));
        }
        let most = self
            .domains
            .iter()
            .rev()
            .max_by_key(|domain| domain.nodes_added);
        if let Some(most) = most.filter(|domain| domain.nodes_added > 0) {
            page.text(format!(
                "Autoscaling adds at most {}, to make up for {}.",
                count(most.nodes_added, "node"),
                most.name
            ));
        }
        let capped = self
            .domains
            .iter()
            .filter(|domain| domain.at_max)
            .map(|domain| domain.name)
            .collect_vec();
        if !capped.is_empty() {
            page.headline(
                Tone::Caution,
                format!(
                    "Autoscaling reaches a maximum in making up for {}.",
                    name_some(capped.iter())
                ),
            );
        }
    }

    /// What one domain is called.
    fn noun(&self) -> String {
        match self.by.as_deref().map(domain_kind) {
            None => "node".into(),
            Some(kind @ ("node" | "zone" | "region")) => kind.into(),
            Some(label) => format!("{label} group"),
        }
    }
}

fn first_cause(
    Trial {
        after,
        pending,
        harm,
    }: &Trial,
) -> Option<String> {
    let (cluster, scheduler) = (after.cluster(), after.scheduler());
    let Some(fate) = pending.first() else {
        let workload = cluster.workload_of(cluster.pod(*harm.not_recreated.first()?));
        let refusal =
            workload.and_then(|workload| after.ledger().refusals.get(&workloads::id_of(workload)));
        return Some(
            refusal
                .map_or("its controller holds the replacement back", String::as_str)
                .into(),
        );
    };
    match scheduler.queue_entry(fate.pod).map(|entry| &entry.gate) {
        None => Some(causes::unqueued(cluster.pod(fate.pod))),
        Some(Some((_, reason))) => Some(reason.clone()),
        Some(None) => Some(causes::of_failure(
            fate.last_failure.as_ref()?,
            &scheduler.rejections(fate.pod),
        )),
    }
}

impl DomainResult {
    fn pod_lists(&self) -> impl Iterator<Item = (&'static str, &[Key])> {
        let lists = [
            ("pending", &self.pending),
            ("not recreated", &self.not_recreated),
            ("lost for good", &self.lost),
            ("stranded", &self.stranded),
            ("preempted", &self.preempted),
        ];
        lists
            .into_iter()
            .filter(|(_, pods)| !pods.is_empty())
            .map(|(what, pods)| (what, &pods[..]))
    }

    fn is_unharmed(&self) -> bool {
        self.survives && self.pod_lists().next().is_none()
    }

    /// One row for each kind of harm.
    fn rows(&self, is_wide: bool) -> Vec<Vec<Cell>> {
        let mut cause = self.cause.as_ref();
        let lists = self.pod_lists().map(|(what, pods)| {
            let names = if is_wide {
                pods.iter().join(", ")
            } else {
                name_some(pods.iter())
            };
            let detail = match (cause.take(), pods) {
                (Some(cause), [_]) => format!("{names}: {cause}"),
                (Some(cause), [first, ..]) => format!("{names} ({}: {cause})", first.name),
                _ => names,
            };
            (format!("{} {what}", pods.len()), detail)
        });
        let mut harms = self
            .blocked
            .iter()
            .map(|why| ("drain hangs".into(), why.clone()))
            .chain(lists)
            .collect_vec();
        harms.extend(harms.is_empty().then(|| ("none".into(), String::new())));
        let verdict = match self.survives {
            true => Cell(
                "yes".into(),
                if self.is_unharmed() {
                    Tone::Good
                } else {
                    Tone::Caution
                },
            ),
            false => Cell("no".into(), Tone::Bad),
        };
        let mut lead = Some([self.name.into(), verdict, self.moved.to_string().into()]);
        let row = |(harm, detail): (String, String)| {
            lead.take()
                .unwrap_or_default()
                .into_iter()
                .chain([harm.into(), detail.into()])
                .collect()
        };
        harms.into_iter().map(row).collect()
    }
}

impl Report for ResilienceReport {
    fn header(&self) -> &Header {
        &self.header
    }

    fn has_passed(&self) -> bool {
        self.survives
    }

    fn write(&self, page: &mut Page, is_wide: bool) {
        let (noun, verb) = (self.noun(), if self.drain { "drained" } else { "lost" });
        let all = count(self.domains.len(), &noun);
        match self
            .domains
            .iter()
            .filter(|domain| !domain.survives)
            .count()
        {
            0 if self.domains.len() == 1 => {
                page.headline(
                    Tone::Good,
                    format!("The one {noun} can be {verb} with no pod left pending."),
                );
            }
            0 => page.headline(
                Tone::Good,
                format!("Any one of {all} can be {verb} with no pod left pending."),
            ),
            fatal => page.headline(
                Tone::Bad,
                format!("{fatal} of {all} cannot be {verb} safely."),
            ),
        }
        if let lost @ 1.. = self
            .domains
            .iter()
            .flat_map(|domain| &domain.lost)
            .unique()
            .count()
        {
            let has = agree(lost, "has", "have");
            page.headline(
                Tone::Caution,
                format!(
                    "{} {has} no controller, and would not come back.",
                    count(lost, "pod")
                ),
            );
        }
        self.write_autoscaling(page);
        if let (Some(label), lacking @ 1..) = (&self.by, self.unlabelled_nodes.len()) {
            let nodes = self.unlabelled_nodes.iter();
            let names = if is_wide {
                nodes.format(", ").to_string()
            } else {
                name_some(nodes)
            };
            let verbs = agree(lacking, "lacks the label and is", "lack the label and are");
            page.text(format!(
                "{} {} not tried: {names}.",
                count(lacking, "node"),
                verbs.replace("the label", label)
            ));
        }
        let harmful = self
            .domains
            .iter()
            .filter(|domain| !domain.is_unharmed())
            .count();
        let shown = match self.domains.len() {
            all if is_wide || all <= DOMAINS_SHOWN => all,
            _ => harmful.min(DOMAINS_SHOWN),
        };
        let (shown, rest) = self.domains.split_at(shown);
        let title = if self.by.is_some() { "DOMAIN" } else { "NODE" };
        let rows = shown.iter().flat_map(|domain| domain.rows(is_wide));
        page.table(&[title, "SURVIVES", "MOVED", "HARM", "PODS"], rows, None);
        if !rest.is_empty() && !shown.is_empty() {
            page.aside(format!(
                "... and {} more, {} with harm; -o wide shows all.",
                rest.len(),
                harmful - shown.len()
            ));
        }
        if let Some(worst) = self.domains.first().filter(|domain| !domain.is_unharmed()) {
            page.gap();
            page.text("To see the worst in full:");
            page.verbatim(
                self.header
                    .invocation()
                    .with(worst.autoscale.clone())
                    .what_if(std::slice::from_ref(&worst.step)),
            );
        }
    }
}
