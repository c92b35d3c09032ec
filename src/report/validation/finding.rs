//! A finding, in words.

use std::path::{Component, Path};

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    analysis::{
        StalledPod, WhatIf,
        validate::{Case, Check, Excuse, Finding, FindingSubject},
    },
    model::{Key, name_some},
    report::{
        simulation::{
            pods::{self, PodResult},
            stalls::StuckPod,
            workloads::WorkloadResult,
        },
        words::count_is,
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Failure,
    /// It does not fail, and yet the change may do harm.
    Warning,
    Note,
}

/// A line of a file, as a code host names it.
pub struct Location {
    pub path: String,
    pub line: usize,
}

impl FindingResult {
    /// The message, and why it does not fail.
    pub fn remark(&self) -> String {
        let excuse = match self.excuse {
            None => "",
            Some(Excuse::NotChecked) if matches!(self.check, Check::Lost | Check::Returned) => "",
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

    pub fn severity(&self) -> Severity {
        match self.excuse {
            None => Severity::Failure,
            Some(Excuse::NotChecked | Excuse::NotModelled) => Severity::Warning,
            Some(Excuse::Expected | Excuse::AlreadyThere) => Severity::Note,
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
        Some(Location {
            path: normalized(file),
            line: self.line?,
        })
    }
}

/// Code hosts match paths as text, so this resolves `.` and `..`, and joins with `/`.
fn normalized(path: &str) -> String {
    // Joined with what follows, an empty first part makes the leading slash.
    const ROOT: &str = "";
    let mut parts: Vec<&str> = Vec::new();
    for component in Path::new(path).components() {
        match component {
            Component::CurDir => {}
            Component::RootDir => {
                if parts.is_empty() {
                    parts.push(ROOT);
                }
            }
            Component::ParentDir => match parts.last() {
                None | Some(&(ROOT | "..")) => parts.push(".."),
                Some(_) => {
                    parts.pop();
                }
            },
            Component::Prefix(_) | Component::Normal(_) => {
                parts.extend(component.as_os_str().to_str());
            }
        }
    }
    parts.join("/")
}

/// Words the findings of one case.
pub struct FindingWording<'a> {
    case: &'a Case,
    what_if: &'a WhatIf,
    causes: FxHashMap<Key, &'a str>,
    workloads: &'a [WorkloadResult],
}

impl<'a> FindingWording<'a> {
    pub fn new(
        case: &'a Case,
        what_if: &'a WhatIf,
        pods: &'a [PodResult],
        workloads: &'a [WorkloadResult],
    ) -> Self {
        Self {
            case,
            what_if,
            causes: pods::causes_by_pod(pods),
            workloads,
        }
    }

    pub fn result(&self, finding: &Finding) -> FindingResult {
        let cluster = self.what_if.after.cluster();
        let subject = self.subject(finding.subject);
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
        FindingResult {
            check: finding.check,
            fails: finding.excuse.is_none(),
            excuse: finding.excuse,
            message,
            subject,
            pods,
            file: origin.map(|origin| origin.file.to_string()),
            line: origin.map(|origin| origin.line),
        }
    }

    fn subject(&self, subject: FindingSubject) -> String {
        match subject {
            FindingSubject::Step(index) => self.case.steps[index].text.clone(),
            FindingSubject::Object { kind, key } => object_name(kind.name, key),
            FindingSubject::MissingOwner { kind, key } => match kind {
                Some(kind) => object_name(kind, key),
                None => key.to_string(),
            },
        }
    }

    fn message(&self, finding: &Finding, subject: &str, pods: &[Key]) -> String {
        let cause = pods.first().and_then(|pod| self.causes.get(pod));
        let cause = cause.copied().unwrap_or_default();
        let reason = finding.reason.as_deref().unwrap_or_default();
        let pods_are = count_is(pods.len(), "pod");
        match finding.check {
            Check::Blocked if matches!(finding.subject, FindingSubject::Step(_)) => {
                format!("it is blocked: {reason}")
            }
            Check::Blocked | Check::Quota => format!("refused: {reason}"),
            Check::Rollout => match self.reason_of_workload(subject) {
                Some(why) => format!("its rollout hangs: {why}"),
                None => "its rollout hangs".into(),
            },
            Check::Pending if !reason.is_empty() => reason.into(),
            Check::Pending => format!("{pods_are} pending: {cause}"),
            Check::Stuck | Check::Returned => self.stall_sentence(finding).unwrap_or_default(),
            Check::Stranded => format!("{pods_are} stranded until the periodic flush: {cause}"),
            Check::Preemption => format!("it preempts {}", name_some(pods.iter())),
            Check::Lost => format!("{pods_are} {cause} and not recreated"),
            Check::Expectation => reason.into(),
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

    fn reason_of_workload(&self, name: &str) -> Option<&str> {
        let result = self.workloads.iter().find(|it| it.workload == name)?;
        result.reason.as_deref()
    }
}

/// `[NAMESPACE/]TYPE/NAME`.
fn object_name(kind: &str, key: Key) -> String {
    let kind = kind.to_lowercase();
    if key.namespace.is_empty() {
        format!("{kind}/{}", key.name)
    } else {
        format!("{}/{kind}/{}", key.namespace, key.name)
    }
}
