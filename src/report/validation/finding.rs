//! A finding, in words.

use std::path::{Component, Path};

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    analysis::{
        WhatIf,
        validate::{Case, Check, Excuse, Finding, Subject},
    },
    model::{Key, name_some},
    report::{
        simulation::{pods::PodResult, workloads::WorkloadResult},
        words::{agree, count},
    },
};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Finding")]
pub struct FindingResult {
    pub check: Check,
    /// Whether it fails the validation.
    pub fails: bool,
    /// Why it does not.
    pub excuse: Option<Excuse>,
    /// A workload or another object, such as `shop/deployment/web`, or a step.
    pub subject: String,
    pub message: String,
    /// The pods that it is about; for a preemption, the victims.
    #[schemars(with = "Vec<String>")]
    pub pods: Vec<Key>,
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
        let excuse = match self.excuse {
            None => "",
            Some(Excuse::NotChecked) if self.check == Check::Lost => "",
            Some(Excuse::NotChecked) => " (not in --fail-on)",
            Some(Excuse::NotModelled) => " (what follows is not simulated)",
            Some(Excuse::Expected) => " (expected)",
            Some(Excuse::AlreadyThere) => " (not caused by the change)",
        };
        format!("{}{excuse}", self.message)
    }

    pub fn sentence(&self) -> String {
        format!("{}: {}", self.subject, self.remark())
    }

    /// Whether it does not fail, and yet the change may do harm.
    pub fn is_warning(&self) -> bool {
        matches!(self.excuse, Some(Excuse::NotChecked | Excuse::NotModelled))
    }

    pub fn place(&self) -> Option<String> {
        Some(format!("{}:{}", self.file.as_ref()?, self.line?))
    }

    /// The file and line, unless it was standard input. Code hosts match paths as text, so `.` and `..` are resolved.
    pub fn path_and_line(&self) -> Option<(String, usize)> {
        let mut parts: Vec<&str> = Vec::new();
        for component in
            Path::new(self.file.as_ref().filter(|file| *file != "<stdin>")?).components()
        {
            match component {
                Component::CurDir => {}
                Component::RootDir => parts.extend(parts.is_empty().then_some("")),
                Component::ParentDir
                    if parts.last().is_some_and(|last| !["", ".."].contains(last)) =>
                {
                    parts.pop();
                }
                other => parts.extend(other.as_os_str().to_str()),
            }
        }
        Some((parts.join("/"), self.line?))
    }
}

pub struct Wording<'a> {
    case: &'a Case,
    what_if: &'a WhatIf,
    causes: FxHashMap<Key, &'a str>,
    workloads: &'a [WorkloadResult],
}

impl<'a> Wording<'a> {
    pub fn new(
        case: &'a Case,
        what_if: &'a WhatIf,
        pods: &'a [PodResult],
        workloads: &'a [WorkloadResult],
    ) -> Self {
        let causes = pods
            .iter()
            .filter_map(|pod| Some((pod.pod, pod.cause.as_deref()?)))
            .collect();
        Self {
            case,
            what_if,
            causes,
            workloads,
        }
    }

    fn subject(&self, subject: Subject) -> String {
        let (kind, key) = match subject {
            Subject::Step(index) => return self.case.steps[index].text.clone(),
            Subject::MissingOwner(None, key) => return key.to_string(),
            Subject::MissingOwner(Some(kind), key) => (kind, key),
            Subject::Object((kind, key)) => (kind.name, key),
        };
        let slash = if key.namespace.is_empty() { "" } else { "/" };
        format!(
            "{}{slash}{}/{}",
            key.namespace,
            kind.to_lowercase(),
            key.name
        )
    }

    pub fn result(&self, finding: &Finding) -> FindingResult {
        let subject = self.subject(finding.subject);
        let pods: Vec<Key> = finding
            .pods
            .iter()
            .map(|&pod| self.what_if.after.cluster().pod(pod).key())
            .collect();
        let cause = pods
            .first()
            .and_then(|pod| self.causes.get(pod))
            .copied()
            .unwrap_or_default();
        let reason = finding.reason.as_deref().unwrap_or_default();
        let pods_are = format!(
            "{} {}",
            count(pods.len(), "pod"),
            agree(pods.len(), "is", "are")
        );
        let message = match finding.check {
            Check::Blocked if matches!(finding.subject, Subject::Step(_)) => {
                format!("it is blocked: {reason}")
            }
            Check::Blocked | Check::Quota => format!("refused: {reason}"),
            Check::Rollout => {
                let workload = self
                    .workloads
                    .iter()
                    .find(|workload| workload.workload == subject);
                let why = workload.and_then(|workload| workload.reason.as_ref());
                format!(
                    "its rollout hangs{}",
                    why.map(|why| format!(": {why}")).unwrap_or_default()
                )
            }
            Check::Pending if !reason.is_empty() => reason.into(),
            Check::Pending => format!("{pods_are} pending: {cause}"),
            Check::Stranded => format!("{pods_are} stranded until the periodic flush: {cause}"),
            Check::Preemption => format!("it preempts {}", name_some(pods.iter())),
            Check::Lost => format!("{pods_are} {cause} and not recreated"),
            Check::Expectation => reason.into(),
        };
        FindingResult {
            check: finding.check,
            fails: finding.excuse.is_none(),
            excuse: finding.excuse,
            subject,
            message,
            pods,
            file: finding
                .origin
                .as_ref()
                .map(|origin| origin.file.to_string()),
            line: finding.origin.as_ref().map(|origin| origin.line),
        }
    }
}
