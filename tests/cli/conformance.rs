//! Holds the binary against answers recorded from the real kube-scheduler.
//!
//! A case runs on its objects as the API server returned them and, where it has them, as a person
//! typed them. `CONFORMANCE_CASE=core-7 cargo test --test cli conformance::core -- --exact` runs
//! one case, and leaves its files.

use std::{
    env,
    fs::File,
    io::{BufRead, BufReader},
};

use flate2::read::MultiGzDecoder;
use itertools::Itertools;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use serde_json::{Map, Value, json};

use crate::support::{BINARY, Output, Sandbox, elements, find, testdata};

const DIFFERENCES_SHOWN: usize = 5;
const FORMS: [&str; 2] = ["served", "typed"];

/// How our answer falls short of a recorded one.
#[derive(Clone, Debug, thiserror::Error)]
enum Mismatch {
    #[error("status {status:?}: {stderr:.300}")]
    Failed { status: Option<i32>, stderr: String },
    #[error("no usable answer: {0}")]
    NotJson(String),
    #[error("not in the output")]
    Absent,
    #[error("{what}\n    real: {real}\n    ours: {ours}")]
    Differs {
        what: String,
        real: String,
        ours: String,
    },
}

#[test]
fn workloads() {
    check("workloads");
}

#[test]
fn more_workloads() {
    check("workloads-more");
}

#[test]
fn operations() {
    check("operations");
}

#[test]
fn more_operations() {
    check("operations-more");
}

#[test]
fn core() {
    check("core");
}

#[test]
fn devices() {
    check("devices");
}

#[test]
fn preemption() {
    check("preemption");
}

#[test]
fn volumes() {
    check("volumes");
}

#[test]
fn contention() {
    check("contention");
}

#[test]
fn requeue() {
    check("requeue");
}

#[test]
fn requeue_without_hints() {
    check("requeue-without-hints");
}

#[test]
fn profiles() {
    check("profiles");
}

#[test]
fn core_1_33() {
    check("core-1.33");
}

#[test]
fn core_1_35() {
    check("core-1.35");
}

#[test]
fn core_1_36() {
    check("core-1.36");
}

#[test]
fn devices_1_36() {
    check("devices-1.36");
}

#[test]
fn features_1_36() {
    check("features-1.36");
}

#[test]
fn preemption_1_36() {
    check("preemption-1.36");
}

#[test]
fn profiles_1_36() {
    check("profiles-1.36");
}

#[test]
fn requeue_1_36() {
    check("requeue-1.36");
}

#[test]
fn stranded_1_36() {
    check("stranded-1.36");
}

#[test]
fn volume_scores_1_36() {
    check("volume-scores-1.36");
}

#[test]
fn volumes_1_36() {
    check("volumes-1.36");
}

pub fn cases(suite: &str) -> Vec<Value> {
    let only = env::var("CONFORMANCE_CASE").ok();
    recorded(suite)
        .filter(|case| only.as_ref().is_none_or(|name| case["name"] == *name))
        .collect()
}

pub fn recorded(suite: &str) -> impl Iterator<Item = Value> + use<> {
    let file = File::open(testdata().join(format!("conformance/{suite}.jsonl.gz"))).unwrap();
    BufReader::new(MultiGzDecoder::new(file))
        .lines()
        .map(|line| serde_json::from_str(&line.unwrap()).unwrap())
}

fn check(suite: &str) {
    let results: Vec<Result<(), String>> = cases(suite)
        .par_iter()
        .flat_map_iter(|case| {
            let forms = FORMS.into_iter().filter(|form| case.get(form).is_some());
            forms.flat_map(|form| check_case(case, form))
        })
        .collect();
    assert!(!results.is_empty(), "{suite} has no answers");
    let wrong: Vec<&String> = results
        .iter()
        .filter_map(|result| result.as_ref().err())
        .collect();
    let shown = wrong.iter().take(DIFFERENCES_SHOWN).join("\n");
    assert!(
        wrong.is_empty(),
        "{shown}\n{suite}: {} of {} answers differ",
        wrong.len(),
        results.len()
    );
}

/// One result for each recorded answer. An error describes its first difference.
fn check_case(case: &Value, form: &str) -> Vec<Result<(), String>> {
    let sandbox = Sandbox::new();
    let args = command_line(case, form, &sandbox);
    let output = Output::of(sandbox.command(BINARY).args(&args), "");
    if env::var_os("CONFORMANCE_CASE").is_some() {
        println!("the {form} files are in {}", sandbox.path("").display());
        std::mem::forget(sandbox);
    }
    let report = parse_report(&output);
    let case_name = text(&case["name"]);
    let args = args.join(" ");
    let mut results = Vec::new();
    for (name, want) in fields(&case["answers"]) {
        let result = match &report {
            Ok(report) => compare_answer(case, name, want, report),
            Err(mismatch) => Err(mismatch.clone()),
        };
        results
            .push(result.map_err(|found| {
                format!("{case_name} ({form}) {name}: {found}\n    args: {args}")
            }));
    }
    results
}

fn parse_report(output: &Output) -> Result<Value, Mismatch> {
    if output.status != Some(0) {
        return Err(Mismatch::Failed {
            status: output.status,
            stderr: output.stderr.trim().into(),
        });
    }
    serde_json::from_str(&output.stdout).map_err(|error| Mismatch::NotJson(error.to_string()))
}

/// Compares what the report says of one pod or workload with the recorded answer.
fn compare_answer(case: &Value, name: &str, want: &Value, report: &Value) -> Result<(), Mismatch> {
    let lone_status = case.get("step").map(|status| json!([status]));
    if let Some(statuses) = case.get("statuses").or(lone_status.as_ref()) {
        let got = find(&report["workloads"], "workload", name).ok_or(Mismatch::Absent)?;
        return compare_workload(statuses, want, got, report);
    }
    let got = find(&report["pods"], "pod", name).ok_or(Mismatch::Absent)?;
    if let Some(ends_on) = want.get("endsOn") {
        compare_final_node(ends_on, got)
    } else if case.get("command").is_some() {
        compare_simulation(want, got)
    } else {
        compare_explanation(want, got)
    }
}

/// Writes the case's files, and returns the arguments that ask its question.
pub fn command_line<'a>(case: &'a Value, form: &str, sandbox: &Sandbox) -> Vec<&'a str> {
    let (snapshot, content) = match &case[form] {
        Value::String(yaml) => ("cluster.yaml", yaml.clone()),
        items => (
            "cluster.json",
            format!(
                "{:#}",
                json!({"apiVersion": "v1", "kind": "List", "items": items})
            ),
        ),
    };
    sandbox.write(snapshot, content);
    let mut args = vec![
        "--snapshot",
        snapshot,
        "-o",
        "json",
        "--kube-version",
        text(&case["kubeVersion"]),
    ];
    if let Some(gates) = case.get("featureGates") {
        args.extend(["--feature-gates", text(gates)]);
    }
    if let Some(settings) = case.get("config") {
        let mut config = json!({"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration"});
        for (name, value) in fields(settings) {
            config[name] = value.clone();
        }
        sandbox.write("config.json", format!("{config:#}"));
        args.extend(["--scheduler-config", "config.json"]);
    }
    if let Some(manifest) = case.get("manifest") {
        sandbox.write("change.json", format!("{manifest:#}"));
    }
    for (name, document) in fields(&case["files"]) {
        sandbox.write(name, format!("{document:#}"));
    }
    args.extend(question(case));
    args
}

fn question(case: &Value) -> Vec<&str> {
    let mut args = vec!["what-if"];
    if let Some(steps) = case.get("steps") {
        // The recorder let the cluster come to rest after each step.
        for step in elements(steps) {
            args.extend(elements(step).iter().map(text));
            args.extend(["then", "wait", "10m", "then"]);
        }
        args.pop();
    } else if let Some(command) = case.get("command") {
        args.extend(elements(command).iter().map(text));
    } else {
        return vec!["explain", "-A", "--no-fixes"];
    }
    args
}

fn compare_explanation(want: &Value, got: &Value) -> Result<(), Mismatch> {
    let sorted = |list: &Value| {
        elements(list)
            .iter()
            .sorted_by_key(|name| name.as_str())
            .cloned()
            .collect::<Value>()
    };
    same("verdict", &want["verdict"], &got["verdict"])?;
    match text(&want["verdict"]) {
        "unschedulable" => {
            same("message", &want["message"], &got["message"])?;
            same(
                "rejectedBy",
                &want["rejectedBy"],
                &sorted(&got["rejectedBy"]),
            )
        }
        "preempts" => {
            same("node", &want["node"], &got["node"])?;
            same("victims", &want["victims"], &sorted(&got["victims"]))
        }
        "fits" => compare_scores(&want["scores"], got),
        _ => Ok(()),
    }
}

fn compare_scores(want: &Value, got: &Value) -> Result<(), Mismatch> {
    let feasible = elements(&got["nodes"])
        .iter()
        .filter(|node| node["feasible"] == true);
    let real_names: Vec<&String> = fields(want).map(|(name, _)| name).sorted().collect();
    let our_names: Vec<_> = feasible
        .map(|node| node["name"].as_str())
        .sorted()
        .collect();
    same("feasible nodes", &json!(real_names), &json!(our_names))?;

    // The scheduler does not score a lone feasible node.
    if real_names.len() > 1 {
        let nonzero = |scores: &Value| {
            let scored = fields(scores).filter(|(_, score)| **score != 0);
            Value::Object(
                scored
                    .map(|(plugin, score)| (plugin.clone(), score.clone()))
                    .collect::<Map<_, _>>(),
            )
        };
        for (name, scores) in fields(want) {
            let ours =
                find(&got["nodes"], "name", name).map_or(&Value::Null, |node| &node["scores"]);
            same(
                &format!("scores on {name}"),
                &nonzero(scores),
                &nonzero(ours),
            )?;
        }
    }
    let total = |scores: &Value| {
        fields(scores)
            .filter_map(|(_, score)| score.as_i64())
            .sum::<i64>()
    };
    let best = fields(want).map(|(_, scores)| total(scores)).max();
    let chosen = got["node"]
        .as_str()
        .and_then(|node| want.get(node))
        .map(total);
    same("total of the chosen node", &json!(best), &json!(chosen))
}

fn compare_simulation(want: &Value, got: &Value) -> Result<(), Mismatch> {
    same(
        "first requeue",
        &want["requeuedBy"],
        &got["requeues"][0]["event"],
    )?;
    same("outcome", &want["outcome"], &got["outcome"])?;
    if let Some(best) = want.get("best")
        && !elements(best).contains(&got["node"])
    {
        return Err(difference("node, one of", best, &got["node"]));
    }
    if let Some(message) = want.get("message") {
        same("message", message, &got["message"])?;
    }
    Ok(())
}

/// The recorded answer is a node's name, `removed`, or null for a pod that is left pending.
fn compare_final_node(want: &Value, got: &Value) -> Result<(), Mismatch> {
    let ours = match text(&got["outcome"]) {
        "scheduled" => got["node"].clone(),
        "removed" => json!("removed"),
        _ => Value::Null,
    };
    same("ends on", want, &ours)
}

fn compare_workload(
    statuses: &Value,
    want: &Value,
    got: &Value,
    report: &Value,
) -> Result<(), Mismatch> {
    // Every other step is a wait that `question` adds.
    let asked = elements(&report["steps"]).iter().step_by(2);
    let ours = asked.map(|step| step["status"].clone()).collect();
    same("status of each step", statuses, &ours)?;
    for (count, real) in fields(want) {
        same(&format!("{count} pods at the end"), real, &got[count])?;
    }
    Ok(())
}

fn same(what: &str, real: &Value, ours: &Value) -> Result<(), Mismatch> {
    if real == ours {
        Ok(())
    } else {
        Err(difference(what, real, ours))
    }
}

fn difference(what: &str, real: &Value, ours: &Value) -> Mismatch {
    Mismatch::Differs {
        what: what.into(),
        real: real.to_string(),
        ours: ours.to_string(),
    }
}

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn text(recorded: &Value) -> &str {
    recorded.as_str().expect("a string in the recorded case")
}
