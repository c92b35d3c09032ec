//! A finding, in words.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    analysis::{
        LazyText, Stall, StalledPod, WhatIf, WorkloadState,
        validate::{Case, Check, Excuse, Finding, FindingSubject},
    },
    model::{Key, StuckTerminating, name_some},
    report::{
        ci::{Level, Location},
        node_words::{Site, by_pool_and_zone},
        outlook::{self, Outlook},
        runs::Runs,
        simulation::{
            pods::{self, PodResult},
            stalls::StuckPod,
            workloads::WorkloadResult,
        },
        words::{count, count_is},
    },
};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Finding")]
pub struct FindingResult {
    pub check: Check,
    /// Whether it fails the validation.
    pub fails: bool,
    /// False if an autoscaler may yet add a node, of a machine type that the input does not show.
    /// It fails all the same, since the change is not shown to be safe.
    pub certain: bool,
    /// For `pending`, what the cluster's autoscaler makes of the first pod.
    pub autoscaler: Option<Outlook>,
    /// Why it does not fail.
    pub excuse: Option<Excuse>,
    /// A workload or another object, such as `shop/deployment/web`, or a step.
    pub subject: String,
    pub message: String,
    /// What to say after several subjects whose findings have this cause.
    #[serde(skip)]
    pub shared_message: Option<String>,
    /// The pods that it is about; for a preemption, the victims.
    #[schemars(with = "Vec<String>")]
    pub pods: Vec<Key>,
    /// For `undrainable`, the nodes.
    pub nodes: Vec<&'static str>,
    /// The manifest or scenario that caused it, or `<stdin>`. Null where no one object or line did.
    pub file: Option<String>,
    pub line: Option<usize>,
}

impl Check {
    pub(super) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl FindingResult {
    /// The message, and why it does not fail.
    pub fn remark(&self) -> String {
        format!("{}{}", self.message, self.excuse_words())
    }

    pub fn excuse_words(&self) -> &'static str {
        match self.excuse {
            None => "",
            Some(Excuse::NotChecked) if matches!(self.check, Check::Lost | Check::Returned) => "",
            Some(Excuse::NotChecked) => " (not in --fail-on)",
            Some(Excuse::NotModelled) if self.check == Check::Undrainable => "",
            Some(Excuse::NotModelled) => " (what follows is not simulated)",
            Some(Excuse::Expected) => " (expected)",
            Some(Excuse::Ignored) => " (ignored)",
            Some(Excuse::AlreadyThere) => " (not caused by the change)",
        }
    }

    pub fn sentence(&self) -> String {
        format!("{}: {}", self.subject, self.remark())
    }

    pub fn level(&self) -> Level {
        match self.excuse {
            None => Level::Failure,
            Some(Excuse::NotChecked | Excuse::NotModelled) => Level::Warning,
            Some(Excuse::Expected | Excuse::Ignored | Excuse::AlreadyThere) => Level::Note,
        }
    }

    /// The text after `file:line: `, if the finding has a file.
    pub fn with_place(&self, text: String) -> String {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => format!("{file}:{line}: {text}"),
            _ => text,
        }
    }

    /// `None` for standard input.
    pub fn location(&self) -> Option<Location> {
        let file = self.file.as_deref().filter(|&file| file != "<stdin>")?;
        Some(Location::new(file, self.line?))
    }
}

/// Words the findings of one case.
pub struct FindingWording<'a> {
    case: &'a Case,
    what_if: &'a WhatIf,
    causes: FxHashMap<Key, &'a LazyText>,
    workloads: &'a [WorkloadResult],
    runs: &'a Runs,
}

impl<'a> FindingWording<'a> {
    pub fn new(
        case: &'a Case,
        what_if: &'a WhatIf,
        pods: &'a [PodResult],
        workloads: &'a [WorkloadResult],
        runs: &'a Runs,
    ) -> Self {
        Self {
            case,
            what_if,
            causes: pods::causes_by_pod(pods),
            workloads,
            runs,
        }
    }

    pub fn result(&self, finding: &Finding) -> FindingResult {
        let cluster = self.what_if.after.cluster();
        let subject = self.case.name_of(finding.subject);
        let pods: Vec<Key> = finding
            .pods
            .iter()
            .map(|&pod| cluster.pod(pod).key())
            .collect();
        let origin = finding.origin.as_ref();
        let mut message = self.message(finding, &subject, &pods);
        if finding.is_assumed {
            message = format!("assuming that the change does not cure its pods, {message}");
        }
        let mut shared_message = self.shared_message(finding, &pods);
        let mut autoscaler = None;
        if finding.check == Check::Pending
            && let Some(&first) = finding.pods.first()
        {
            autoscaler = Outlook::of(&self.what_if.outlooks, first);
            message = outlook::after_cause(&message, autoscaler.as_ref());
            shared_message =
                shared_message.map(|it| outlook::after_cause(&it, autoscaler.as_ref()));
        }
        FindingResult {
            certain: self.is_certain(finding),
            autoscaler,
            check: finding.check,
            fails: finding.excuse.is_none(),
            excuse: finding.excuse,
            message,
            shared_message,
            nodes: finding
                .nodes
                .iter()
                .map(|&it| cluster.node(it).name())
                .collect(),
            subject,
            pods,
            file: origin.map(|origin| origin.file.to_string()),
            line: origin.map(|origin| origin.line),
        }
    }

    fn is_certain(&self, finding: &Finding) -> bool {
        let outlooks = &self.what_if.outlooks;
        match finding.check {
            Check::Pending => !outlooks.are_unknown(&finding.pods),
            Check::Rollout => {
                let state = self.state_of(finding.subject);
                state.is_none_or(|it| it.refusal.is_some() || !outlooks.are_unknown(&it.pending))
            }
            _ => true,
        }
    }

    /// `None` if what there is to say is particular to the subject.
    fn shared_message(&self, finding: &Finding, pods: &[Key]) -> Option<String> {
        let cause_of = |pod: Key| self.cause_of(pod);
        match (finding.check, &finding.stall) {
            (Check::Pending, _) if finding.reason.is_none() => {
                let verb = if self.is_certain(finding) {
                    "are"
                } else {
                    "may stay"
                };
                Some(format!("{verb} pending: {}", cause_of(*pods.first()?)?))
            }
            (Check::Rollout, _) if self.is_certain(finding) => {
                let state = self.state_of(finding.subject)?;
                let pod = self.what_if.after.cluster().pod(*state.pending.first()?);
                let cause = cause_of(pod.key())?;
                let message = format!("hang, since their pods are pending: {cause}");
                state.refusal.is_none().then_some(message)
            }
            (Check::Stuck, Some(Stall::Terminating(StuckTerminating::DeadNode(_)))) => {
                Some("stay terminating on dead nodes".into())
            }
            (Check::Stuck, Some(Stall::OnDeadNode)) => {
                Some("are never evicted from dead nodes".into())
            }
            (Check::Quota, _) => Some(format!("are refused: {}", finding.reason.as_ref()?)),
            (Check::Lost, _) => Some(format!(
                "are {} and not recreated",
                cause_of(*pods.first()?)?
            )),
            (Check::Downtime, _) => Some("have no available pod for a time".into()),
            _ => None,
        }
    }

    fn state_of(&self, subject: FindingSubject) -> Option<&WorkloadState> {
        let FindingSubject::Object { kind, key } = subject else {
            return None;
        };
        self.what_if
            .workloads
            .iter()
            .find(|it| it.id == (kind, key))
    }

    fn message(&self, finding: &Finding, subject: &str, pods: &[Key]) -> String {
        let cause = pods.first().and_then(|&pod| self.cause_of(pod));
        let cause = cause.unwrap_or_default();
        let reason = finding.reason.as_deref().unwrap_or_default();
        let pods_are = count_is(pods.len(), "pod");
        match finding.check {
            Check::Blocked if matches!(finding.subject, FindingSubject::Step(_)) => {
                format!("it is blocked: {reason}")
            }
            Check::Blocked | Check::Quota => format!("refused: {reason}"),
            Check::Rollout if !self.is_certain(finding) => {
                "its rollout hangs unless an autoscaler adds a node, which is unknown".into()
            }
            Check::Rollout => match self.reason_of_workload(subject) {
                Some(why) => format!("its rollout hangs: {why}"),
                None => "its rollout hangs".into(),
            },
            Check::Pending if !reason.is_empty() => reason.into(),
            Check::Pending if !self.is_certain(finding) => {
                format!("{} may stay pending: {cause}", count(pods.len(), "pod"))
            }
            Check::Pending => format!("{pods_are} pending: {cause}"),
            Check::Stuck | Check::Returned => self.stall_sentence(finding).unwrap_or_default(),
            Check::Stranded => format!("{pods_are} stranded until the periodic flush: {cause}"),
            Check::Preemption => format!("it preempts {}", name_some(pods.iter())),
            Check::Lost => format!("{pods_are} {cause} and not recreated"),
            Check::Expectation => reason.into(),
            Check::Unlucky => {
                let disagreement = self.runs.disagreement();
                disagreement.unwrap_or_else(|| "Another run fails.".into())
            }
            Check::Downtime => "it has no available pod for a time".into(),
            Check::Undrainable => {
                let cluster = self.what_if.after.cluster();
                let sites = finding.nodes.iter().map(|&it| Site::of(cluster.node(it)));
                let nodes = by_pool_and_zone(sites);
                match &finding.reason {
                    Some(reason) => format!("{nodes} can no longer be drained: {reason}"),
                    None => format!(
                        "drains may hang that are too many to try, or whose trial fails; not tried: {nodes}"
                    ),
                }
            }
        }
    }

    fn stall_sentence(&self, finding: &Finding) -> Option<String> {
        let stalled = StalledPod {
            pod: *finding.pods.first()?,
            stall: finding.stall.clone()?,
        };
        let first = StuckPod::new(self.what_if.after.cluster(), &stalled);
        Some(first.sentence(&first.pod.name, finding.pods.len()))
    }

    fn cause_of(&self, pod: Key) -> Option<&str> {
        Some(self.causes.get(&pod)?)
    }

    fn reason_of_workload(&self, name: &str) -> Option<&str> {
        let result = self.workloads.iter().find(|it| it.workload == name)?;
        result.reason.as_deref()
    }
}
