//! Words the scheduler's state and the evidence for it.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    analysis::diagnose::{Health, Log, Sign, State, Tenure, Turn},
    report::{
        Invocation, Page,
        header::age,
        page::Tone,
        words::{agree, count},
    },
    simulation::steps::shell_line,
};

#[derive(Serialize, JsonSchema)]
pub struct SchedulerHealth {
    state: State,
    evidence: Vec<Observation>,
    /// What to do or check; null if it is healthy.
    next: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Observation {
    /// `lease`, `pod`, `activity`, `backlog` or `log`.
    source: &'static str,
    says: String,
}

impl SchedulerHealth {
    pub fn new(health: &Health, invocation: &Invocation) -> Self {
        Self {
            state: health.state,
            evidence: health.signs.iter().map(observation).collect(),
            next: next(health, invocation),
        }
    }

    pub fn write(&self, page: &mut Page) {
        let (tone, headline) = match self.state {
            State::Healthy => (Tone::Good, "The scheduler is healthy."),
            State::Down => (
                Tone::Bad,
                "The scheduler is down: no pod is being scheduled.",
            ),
            State::NoLeader => (
                Tone::Bad,
                "The scheduler has no leader: no pod is being scheduled.",
            ),
            State::Unknown => (Tone::Caution, "The scheduler's state is unknown."),
        };
        page.headline(tone, headline);
        let rows = self
            .evidence
            .iter()
            .map(|seen| vec![seen.source.into(), seen.says.as_str().into()]);
        page.table(&["EVIDENCE", "SAYS"], rows, None);
        if let Some(next) = &self.next {
            page.gap();
            page.text(format!("Next: {next}"));
        }
    }
}

fn observation(sign: &Sign) -> Observation {
    let (source, says) = match sign {
        Sign::Lease {
            tenure,
            holder,
            renewed,
            lasts,
        } => ("lease", lease(*tenure, holder.as_deref(), *renewed, *lasts)),
        Sign::NoLease {
            is_unreadable: true,
        } => (
            "lease",
            "kube-system/kube-scheduler could not be read".into(),
        ),
        Sign::NoLease { .. } => (
            "lease",
            "kube-system/kube-scheduler is not in the input".into(),
        ),
        Sign::Pod { pod, trouble } => ("pod", format!("{pod}: {}", trouble.unwrap_or("ready"))),
        Sign::NoPods => (
            "pod",
            "none is visible, as on a managed control plane".into(),
        ),
        Sign::Acted {
            ago,
            is_after_lease,
        } => {
            let twist = if *is_after_lease {
                ", after its Lease ran out"
            } else {
                ""
            };
            (
                "activity",
                format!("last seen to handle a pod {} ago{twist}", age(*ago)),
            )
        }
        Sign::Neglected { pods, longest } => {
            let verb = agree(*pods, "shows", "show");
            (
                "backlog",
                format!(
                    "{} {verb} no attempt, after up to {}",
                    count(*pods, "pod"),
                    age(*longest)
                ),
            )
        }
        Sign::Log(found) => ("log", log(found)),
    };
    Observation { source, says }
}

fn lease(tenure: Tenure, holder: Option<&str>, renewed: Option<i64>, lasts: i64) -> String {
    let ago = age(renewed.unwrap_or(0));
    let last = match holder {
        Some(holder) => format!("renewed {ago} ago for {lasts}s by {holder}"),
        None => format!("given up {ago} ago"),
    };
    match tenure {
        Tenure::Held => format!("held: {last}"),
        Tenure::Lapsed => format!("expired: {last}"),
        Tenure::JustLapsed => {
            format!("only just expired, which a handover or a slow clock could explain: {last}")
        }
        Tenure::FromTheFuture => format!(
            "renewed {} from now, so a clock is wrong",
            age(-renewed.unwrap_or(0))
        ),
        Tenure::Undated => "present, but the input has no time to hold it against".into(),
    }
}

fn log(log: &Log) -> String {
    let ending = log.last_turn.as_ref().map_or(
        "says nothing of leadership or scheduling".into(),
        |(turn, line)| {
            let gist = match turn {
                Turn::SeeksLease => "ends before it leads",
                Turn::Works => "ends with it at work",
                Turn::LostLease => "ends with the Lease lost",
                Turn::Exited => "ends with its exit",
            };
            format!("{gist}: {line}")
        },
    );
    let error = log
        .last_error
        .as_ref()
        .map(|line| format!("; last error: {line}"))
        .unwrap_or_default();
    format!("{} {ending}{error}", log.name)
}

fn next(health: &Health, invocation: &Invocation) -> Option<String> {
    let pod = health.signs.iter().find_map(|sign| {
        if let Sign::Pod { pod, .. } = sign {
            Some(pod.name)
        } else {
            None
        }
    });
    let tenure = health.signs.iter().find_map(|sign| {
        if let Sign::Lease { tenure, .. } = sign {
            Some(*tenure)
        } else {
            None
        }
    });
    let log = |flag: &str| match pod {
        Some(pod) => format!(
            "read `{}{flag}`",
            invocation.kubectl(&shell_line(&["logs", "-n", "kube-system", &pod]))
        ),
        None if health.signs.iter().any(|sign| matches!(sign, Sign::Log(_))) => {
            "read the end of its log".into()
        }
        None => {
            "get its log from its host or your provider, and pass it with --scheduler-log".into()
        }
    };
    Some(match (health.state, tenure) {
        (State::Healthy, _) => return None,
        (State::Down, _) => format!("find why it stopped: {}.", log(" --previous")),
        (State::NoLeader, _) => {
            format!("check that it runs, reaches the API server and may update its Lease; {}.", log(""))
        }
        (_, Some(Tenure::Held)) => format!("it leads but leaves pods untried, so it may hang: {}.", log("")),
        (_, Some(Tenure::JustLapsed)) => "run this again in a minute.".into(),
        (_, Some(Tenure::Lapsed | Tenure::FromTheFuture)) => {
            "check the control plane's clocks, and whether it runs without leader election or with another Lease."
                .into()
        }
        (_, Some(Tenure::Undated)) => {
            "use `kubectl schedsim snapshot`, or add `kubectl get leases -A -o yaml` to the input.".into()
        }
        (_, None) => "see whether `kubectl get lease kube-scheduler -n kube-system -o yaml` shows a fresh renewTime, \
                      or whether a new pod gets a node or a FailedScheduling event."
            .into(),
    })
}
