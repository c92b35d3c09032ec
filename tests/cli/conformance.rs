//! Holds the binary against answers recorded from the real kube-scheduler.
//!
//! Each case runs twice: on its objects as the API server returned them, and as a person typed them.
//! `CONFORMANCE_CASE=core-7 cargo test --test cli conformance::core -- --exact` runs one case, and leaves its files.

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

#[test]
fn workloads() {
    check("workloads");
}

#[test]
fn more_workloads() {
    check("workloads-more");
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
    let (cases, keep_files) = (cases(suite), env::var_os("CONFORMANCE_CASE").is_some());
    let results: Vec<Option<String>> = cases
        .par_iter()
        .flat_map_iter(|case| {
            ["served", "typed"]
                .into_iter()
                .flat_map(|form| differences(case, form, keep_files))
        })
        .collect();
    assert!(!results.is_empty(), "{suite} has no answers");
    let wrong: Vec<&String> = results.iter().flatten().collect();
    let shown = wrong.iter().take(DIFFERENCES_SHOWN).join("\n");
    assert!(
        wrong.is_empty(),
        "{shown}\n{suite}: {} of {} answers differ",
        wrong.len(),
        results.len()
    );
}

/// For each recorded answer, its first difference if it has one.
fn differences(case: &Value, form: &str, keep_files: bool) -> Vec<Option<String>> {
    let sandbox = Sandbox::new();
    let args = command_line(case, form, &sandbox);
    let output = Output::of(sandbox.command(BINARY).args(&args), "");
    if keep_files {
        println!("the {form} files are in {}", sandbox.path("").display());
        std::mem::forget(sandbox);
    }
    let report = match output.status {
        Some(0) => serde_json::from_str::<Value>(&output.stdout)
            .map_err(|error| format!("no usable answer: {error}")),
        status => Err(format!("status {status:?}: {:.300}", output.stderr.trim())),
    };
    let subject = if case.get("step").is_some() {
        "workload"
    } else {
        "pod"
    };
    let compare = |name: &str, want: &Value| -> Result<(), String> {
        let report = report.as_ref()?;
        let got = find(&report[format!("{subject}s")], subject, name).ok_or("not in the output")?;
        match (case.get("step"), case.get("command")) {
            (Some(status), _) => compare_workload(status, want, got, report),
            (None, Some(_)) => compare_simulation(want, got),
            (None, None) => compare_explanation(want, got),
        }
    };
    let (case_name, args) = (text(&case["name"]), args.join(" "));
    fields(&case["answers"])
        .map(|(name, want)| {
            compare(name, want)
                .err()
                .map(|found| format!("{case_name} ({form}) {name}: {found}\n    args: {args}"))
        })
        .collect()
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
        fields(settings).for_each(|(name, value)| config[name] = value.clone());
        sandbox.write("config.json", format!("{config:#}"));
        args.extend(["--scheduler-config", "config.json"]);
    }
    if let Some(manifest) = case.get("manifest") {
        sandbox.write("change.json", format!("{manifest:#}"));
    }
    match case.get("command") {
        Some(command) => args.extend(
            ["what-if"]
                .into_iter()
                .chain(elements(command).iter().map(text)),
        ),
        None => args.extend(["explain", "-A", "--no-fixes"]),
    }
    args
}

fn compare_explanation(want: &Value, got: &Value) -> Result<(), String> {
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

fn compare_scores(want: &Value, got: &Value) -> Result<(), String> {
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

fn compare_simulation(want: &Value, got: &Value) -> Result<(), String> {
    same(
        "first requeue",
        &want["requeuedBy"],
        &got["requeues"][0]["event"],
    )?;
    same("outcome", &want["outcome"], &got["outcome"])?;
    if let Some(best) = want
        .get("best")
        .filter(|best| !elements(best).contains(&got["node"]))
    {
        return Err(difference("node, one of", best, &got["node"]));
    }
    want.get("message")
        .map_or(Ok(()), |message| same("message", message, &got["message"]))
}

fn compare_workload(
    status: &Value,
    want: &Value,
    got: &Value,
    report: &Value,
) -> Result<(), String> {
    same("step status", status, &report["steps"][0]["status"])?;
    fields(want)
        .try_for_each(|(count, real)| same(&format!("{count} pods at the end"), real, &got[count]))
}

fn same(what: &str, real: &Value, ours: &Value) -> Result<(), String> {
    if real == ours {
        Ok(())
    } else {
        Err(difference(what, real, ours))
    }
}

fn difference(what: &str, real: &Value, ours: &Value) -> String {
    format!("{what}\n    real: {real}\n    ours: {ours}")
}

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn text(recorded: &Value) -> &str {
    recorded.as_str().expect("a string in the recorded case")
}
