//! Mutates recorded clusters, scheduler configs, scenario files and steps, and runs a whole command
//! on each.
//!
//! `SCHEDSIM_FUZZ_RUNS=0..20000 cargo test --test cli fuzz` runs more of them. A run that fails
//! leaves its files.

use std::{env, ops::Range};

use fastrand::Rng;
use itertools::Itertools;
use rayon::iter::{IntoParallelIterator, ParallelIterator};
use serde_json::{Value, json};

use crate::{
    conformance::recorded,
    fixtures::{World, node, pod, with, workload},
    support::{Sandbox, elements},
};

const SUITES: [&str; 7] = [
    "workloads",
    "devices",
    "profiles",
    "volumes",
    "preemption",
    "requeue",
    "core-1.35",
];
const CASES_PER_SUITE: usize = 40;
const WORKLOADS: &str = "Deployment StatefulSet DaemonSet";

const NUMBERS: [i64; 11] = [
    0,
    1,
    -1,
    2,
    100,
    101,
    i32::MAX as i64,
    i32::MIN as i64,
    u32::MAX as i64,
    i64::MAX,
    i64::MIN,
];
/// The numbers that most fields and flags accept. They are drawn more often, so that most runs
/// reach the simulation.
const PLAIN_NUMBERS: [i64; 6] = [0, 1, 2, 100, i32::MAX as i64, i32::MAX as i64 - 1];
const AMOUNTS: [&str; 11] = [
    "0",
    "1n",
    "-1",
    "1e999",
    "-1e999",
    "8Ei",
    "9223372036854775807",
    "4Pi",
    "1.5",
    "65535%",
    "0%",
];
const MOMENTS: [&str; 3] = [
    "0001-01-01T00:00:00Z",
    "9999-12-30T22:00:00Z",
    "1969-12-31T23:59:59.999Z",
];
const TEXTS: [&str; 12] = [
    "",
    "*",
    "a/b/c",
    "-",
    "é\u{1b}[2J",
    "Exists",
    "Gt",
    "NoExecute",
    "All",
    "=",
    "a-0",
    "'",
];
const DURATIONS: [&str; 6] = ["0s", "1ns", "10m", "2562047h", "2562047788015215h", "-1s"];

/// Fields that the recorded cases seldom have: the kinds that take one, its path, and what it
/// holds.
const RARE_FIELDS: &[(&str, &str, &str)] = &[
    ("Pod", "spec.terminationGracePeriodSeconds", "NUMBER"),
    ("Pod", "spec.activeDeadlineSeconds", "NUMBER"),
    ("Pod", "spec.priority", "NUMBER"),
    ("Pod", "spec.overhead.memory", r#""AMOUNT""#),
    ("Pod", "spec.resources.requests.cpu", r#""AMOUNT""#),
    (
        "Pod",
        "spec.tolerations",
        r#"[{"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": NUMBER}]"#,
    ),
    ("Pod", "status.nominatedNodeName", r#""NODE""#),
    ("Pod", "status.startTime", r#""MOMENT""#),
    (
        "Pod Node Deployment",
        "metadata.creationTimestamp",
        r#""MOMENT""#,
    ),
    (
        "Pod Node Deployment",
        "metadata.deletionTimestamp",
        r#""MOMENT""#,
    ),
    (
        "Node",
        "status.images",
        r#"[{"names": ["example.com/app:1"], "sizeBytes": NUMBER}]"#,
    ),
    (
        "Node",
        "status.allocatable",
        r#"{"cpu": "AMOUNT", "memory": "AMOUNT", "pods": "AMOUNT"}"#,
    ),
    (
        "Deployment StatefulSet DaemonSet",
        "spec.minReadySeconds",
        "NUMBER",
    ),
    (
        "Deployment StatefulSet DaemonSet Job",
        "spec.template.spec.terminationGracePeriodSeconds",
        "NUMBER",
    ),
    (
        "Deployment",
        "spec.strategy.rollingUpdate",
        r#"{"maxSurge": NUMBER, "maxUnavailable": "AMOUNT"}"#,
    ),
    (
        "StatefulSet DaemonSet",
        "spec.updateStrategy.rollingUpdate",
        r#"{"maxUnavailable": NUMBER, "partition": NUMBER}"#,
    ),
    ("StatefulSet", "spec.ordinals.start", "NUMBER"),
    ("Job", "spec.completions", "NUMBER"),
    ("PodDisruptionBudget", "spec.minAvailable", "NUMBER"),
    ("PodDisruptionBudget", "status.disruptionsAllowed", "NUMBER"),
];

const STEPS: &[&str] = &[
    "delete node NODE",
    "delete pod POD --grace-period NUMBER",
    "delete OBJECT --wait=false",
    "delete pods --all -A",
    "taint node NODE a=b:NoExecute",
    "label OBJECT app=TEXT --overwrite",
    "cordon NODE",
    "drain NODE --force --ignore-daemonsets --delete-emptydir-data --timeout DURATION --grace-period NUMBER",
    "drain NODE --force --ignore-daemonsets",
    "upgrade -l kubernetes.io/hostname --surge NUMBER",
    "add node --like NODE --count COUNT",
    "scale WORKLOAD --replicas COUNT",
    "scale WORKLOAD --replicas COUNT --timeout DURATION",
    "rollout restart WORKLOAD",
    "rollout undo WORKLOAD",
    "rollout undo WORKLOAD --to-revision NUMBER",
    "rollout pause WORKLOAD",
    "rollout resume WORKLOAD",
    "rollout status WORKLOAD --timeout DURATION",
    "rollout restart deployments then rollout status deployments then rollout undo deployments",
    "set env WORKLOAD LEVEL=TEXT OLD-",
    "annotate OBJECT note=TEXT --overwrite",
    "delete OBJECT --cascade=orphan then apply -f change.json",
    "delete OBJECT --cascade=foreground --timeout DURATION",
    "delete all --all -A",
    "delete pods -A --field-selector spec.nodeName=NODE",
    "fail node NODE",
    "peak",
    "peak WORKLOAD",
    r#"run probe --image TEXT --overrides '{"spec": {"priority": NUMBER}}'"#,
    "create deployment fresh --image TEXT --replicas COUNT",
    "create job once --from WORKLOAD",
    "create job once --image TEXT",
    "create namespace TEXT",
    "replace -f change.json",
    "replace -f change.json --force",
    "apply -f change.json --prune --all",
    "apply -f change.json --server-side",
    "set image WORKLOAD *=TEXT",
    "set resources WORKLOAD --requests cpu=AMOUNT,memory=AMOUNT",
    r#"patch OBJECT -p '{"spec": {"priority": NUMBER, "replicas": NUMBER, "template": null}}'"#,
    r#"patch OBJECT --type json -p '[{"op": "remove", "path": "/spec"}]'"#,
    r#"patch node NODE --subresource status -p '{"status": {"allocatable": {"cpu": "AMOUNT"}}}'"#,
    "apply -f change.json",
    "create -f change.json",
    "delete -f change.json",
    "wait DURATION",
];

const COMMANDS: &[&str] = &[
    "what-if STEPS",
    "what-if --trace STEPS",
    "what-if --autoscale NODE:2 STEPS",
    "validate -f change.json STEPS",
    "validate --scenario scenario.json",
    "explain -A",
    "explain -f change.json",
    "capacity pod/POD",
    "resilience",
    "resilience --drain",
    "plan --like NODE STEPS",
    "diagnose -A",
];

struct Mutator {
    rng: Rng,
    objects: Vec<Value>,
}

/// How a step names an object.
enum Naming {
    NameOnly,
    KindAndName,
}

impl Mutator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn number(&mut self) -> i64 {
        if self.rng.bool() {
            self.pick(&PLAIN_NUMBERS)
        } else {
            self.pick(&NUMBERS)
        }
    }

    /// Any object's `prefix/name` and namespace flag, as a step names it.
    fn target(&mut self, kinds: &str, naming: Naming) -> String {
        let fitting = self
            .objects
            .iter()
            .filter(|object| kinds.is_empty() || is_one_of(object, kinds))
            .collect_vec();
        let Some(object) = self.rng.choice(fitting) else {
            return "absent".into();
        };
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let kind = match naming {
            Naming::KindAndName => text(&object["kind"]) + "/",
            Naming::NameOnly => String::new(),
        };
        let namespace = object["metadata"]["namespace"]
            .as_str()
            .map(|name| format!(" -n {name}"));
        kind + &text(&object["metadata"]["name"]) + &namespace.unwrap_or_default()
    }

    /// Replaces each word in capitals by a value of that sort.
    fn fill(&mut self, template: &str) -> String {
        let mut text = template.to_owned();
        for slot in [
            "NUMBER", "COUNT", "AMOUNT", "MOMENT", "DURATION", "TEXT", "NODE", "POD", "WORKLOAD",
            "OBJECT",
        ] {
            while text.contains(slot) {
                let value = match slot {
                    "NUMBER" => self.number().to_string(),
                    "COUNT" => self.pick(&[0, 1, 2, 3, 30]).to_string(),
                    "AMOUNT" => self.pick(&AMOUNTS).into(),
                    "MOMENT" => self.pick(&MOMENTS).into(),
                    "DURATION" => self.pick(&DURATIONS).into(),
                    "TEXT" => self.pick(&TEXTS).into(),
                    "NODE" => self.target("Node", Naming::NameOnly),
                    "POD" => self.target("Pod", Naming::NameOnly),
                    "WORKLOAD" => self.target(WORKLOADS, Naming::KindAndName),
                    _ => self.target("", Naming::KindAndName),
                };
                text = text.replacen(slot, &value, 1);
            }
        }
        text
    }

    fn step(&mut self) -> String {
        let has_workloads = self
            .objects
            .iter()
            .any(|object| is_one_of(object, WORKLOADS));
        let fitting = STEPS
            .iter()
            .copied()
            .filter(|step| has_workloads || !step.contains("WORKLOAD"))
            .collect_vec();
        let template = self.pick(&fitting);
        let mut words = self
            .fill(template)
            .split(' ')
            .map(String::from)
            .collect_vec();
        let at = self.rng.usize(..words.len());
        match self.rng.u8(..40) {
            0 => drop(words.remove(at)),
            1 => words[at] = self.pick(&TEXTS).into(),
            2 => words[at] += self.pick(&["=", ",", "-", "/", ":"]),
            _ => {}
        }
        words.join(" ")
    }

    /// Changes one value, mostly to an extreme of its own sort, since the reader would refuse
    /// another.
    fn mutate(&mut self, document: &mut Value) {
        let mut places = Vec::new();
        list_places(document, String::new(), &mut places);
        let is_numeric = |value: &Value| {
            value.is_number()
                || value
                    .as_str()
                    .is_some_and(|s| s.starts_with(char::is_numeric))
        };
        if self.rng.bool() {
            places.retain(|place| document.pointer(place).is_some_and(is_numeric));
        }
        let Some(value) = self
            .rng
            .choice(places)
            .and_then(|place| document.pointer_mut(&place))
        else {
            return;
        };
        *value = match &*value {
            _ if self.rng.u8(..10) == 0 => Value::Null,
            Value::Bool(flag) => (!flag).into(),
            Value::Number(_) => self.number().into(),
            Value::String(text) if text.ends_with('Z') => self.pick(&MOMENTS).into(),
            text if is_numeric(text) => self.pick(&AMOUNTS).into(),
            Value::String(_) => self.pick(&TEXTS).into(),
            Value::Array(entries) => entries
                .iter()
                .cycle()
                .take(entries.len() * self.pick(&[0, 2]))
                .cloned()
                .collect(),
            _ => json!({}),
        };
    }

    fn mutate_object(&mut self, object: &mut Value) {
        let fitting = RARE_FIELDS
            .iter()
            .filter(|(kinds, ..)| is_one_of(object, kinds))
            .collect_vec();
        match self.rng.choice(fitting) {
            Some((_, path, template)) if self.rng.bool() => {
                let value = serde_json::from_str(&self.fill(template)).unwrap();
                json_patch::merge(
                    object,
                    &path
                        .rsplit('.')
                        .fold(value, |inner: Value, name| json!({name: inner})),
                );
            }
            _ => self.mutate(object),
        }
    }

    /// Writes the files of one run, and returns its arguments.
    fn prepare(&mut self, case: &Value, sandbox: &Sandbox) -> String {
        let mut objects = self.objects.clone();
        for _ in 0..self.rng.usize(..4) {
            // By kind first, so that the few odd objects are not lost among the pods.
            let kinds = objects
                .iter()
                .map(|object| object["kind"].as_str().map(String::from))
                .unique()
                .collect_vec();
            let kind = self.rng.choice(kinds).unwrap();
            let of_kind = objects
                .iter_mut()
                .filter(|object| object["kind"].as_str() == kind.as_deref())
                .collect_vec();
            let object = self.rng.choice(of_kind).unwrap();
            self.mutate_object(object);
        }
        let mut change = self.rng.choice(&self.objects).unwrap().clone();
        if self.rng.bool() {
            change["metadata"]["name"] = "new".into();
        }
        if self.rng.bool() {
            self.mutate_object(&mut change);
        }
        sandbox
            .write("cluster.json", Value::from(objects).to_string())
            .write("change.json", change.to_string());

        let mut config = json!({"podInitialBackoffSeconds": 1, "podMaxBackoffSeconds": 10, "percentageOfNodesToScore": 0});
        json_patch::merge(&mut config, case.get("config").unwrap_or(&json!({})));
        if self.rng.u8(..10) < if case.get("config").is_some() { 5 } else { 1 } {
            self.mutate(&mut config);
        }
        config["apiVersion"] = "kubescheduler.config.k8s.io/v1".into();
        config["kind"] = "KubeSchedulerConfiguration".into();
        sandbox.write("config.json", config.to_string());

        let steps = (0..self.rng.usize(1..4)).map(|_| self.step()).collect_vec();
        let (subject, name) = self
            .rng
            .choice(case["answers"].as_object().unwrap().keys())
            .map_or(("pod", ""), |name| {
                (
                    if case.get("step").is_some() {
                        "workload"
                    } else {
                        "pod"
                    },
                    name,
                )
            });
        let expect =
            json!([{subject: name, "outcome": "scheduled", "requeued": true, "zone": ["zone-a"]}]);
        let mut scenario = json!({"apiVersion": "schedsim/v1", "kind": "Scenario", "steps": steps, "expect": expect});
        if self.rng.bool() {
            self.mutate(&mut scenario);
        }
        sandbox.write("scenario.json", scenario.to_string());

        let command = self.pick(COMMANDS);
        let format = self.pick(&["table", "wide", "json", "yaml", "markdown"]);
        let steps = steps
            .iter()
            .map(|step| shlex::try_quote(step).unwrap())
            .join(" then ");
        let command = self.fill(command).replace("STEPS", &steps);
        let version = self.pick(&["1.31", "1.33", "1.34", "1.34", "1.35"]);
        format!(
            "--snapshot cluster.json --scheduler-config config.json --kube-version {version} -o {format} {command}"
        )
    }
}

fn is_one_of(object: &Value, kinds: &str) -> bool {
    kinds.split(' ').any(|kind| object["kind"] == kind)
}

/// The JSON pointer of everything inside `value`.
fn list_places(value: &Value, place: String, places: &mut Vec<String>) {
    let fields = value
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, child)| (name.replace('/', "~1"), child));
    let entries = elements(value)
        .iter()
        .enumerate()
        .map(|(index, child)| (index.to_string(), child));
    for (step, child) in fields.chain(entries) {
        places.push(format!("{place}/{step}"));
        list_places(child, format!("{place}/{step}"), places);
    }
}

fn seeds() -> Range<u64> {
    let Ok(range) = env::var("SCHEDSIM_FUZZ_RUNS") else {
        return 0..100;
    };
    let (start, end) = range.split_once("..").expect("a range such as 0..20000");
    start.parse().unwrap()..end.parse().unwrap()
}

/// Whether the run gave an answer, or else why it is wrong. A refusal with a message is right.
fn run(seed: u64, suites: &[Vec<Value>]) -> Result<bool, String> {
    let mut rng = Rng::with_seed(seed);
    let suite = rng.choice(suites).unwrap();
    let case = rng.choice(suite).unwrap();
    let form = if rng.bool() && case["served"].is_array() {
        "served"
    } else {
        "typed"
    };
    let sandbox = Sandbox::new();
    let line = Mutator {
        rng,
        objects: elements(&case[form]).to_vec(),
    }
    .prepare(case, &sandbox);
    let output = sandbox.run(&line);
    let has_escapes = output.stdout.contains('\u{1b}') || output.stderr.contains('\u{1b}');
    match output.status {
        Some(0 | 1) if !has_escapes => Ok(true),
        Some(2)
            if !has_escapes
                && output
                    .stderr
                    .lines()
                    .any(|line| line.starts_with("error: ")) =>
        {
            Ok(false)
        }
        status => {
            let fault = format!(
                "seed {seed}: cd {}; {line}\n{status:?} {:.300}",
                sandbox.path("").display(),
                output.stderr
            );
            // At once, since a long run may be stopped.
            eprintln!("{fault}");
            std::mem::forget(sandbox);
            Err(fault)
        }
    }
}

#[test]
fn every_run_ends_with_an_answer_or_a_message() {
    let suites = SUITES.map(|suite| {
        recorded(suite)
            .take(CASES_PER_SUITE)
            .filter(|case| case["typed"].is_array())
            .collect()
    });
    let results: Vec<_> = seeds()
        .into_par_iter()
        .map(|seed| run(seed, &suites))
        .collect();
    let (answered, faults): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
    let runs = answered.len();
    let answers = answered.into_iter().filter(|&is_answer| is_answer).count();
    println!("{answers} answers and {} refusals", runs - answers);
    assert!(
        faults.is_empty(),
        "{} runs failed, first {}",
        faults.len(),
        faults[0]
    );
    assert!(
        runs < 100 || answers > runs / 4,
        "only {answers} of {runs} runs reached the simulation"
    );
}

#[test]
fn a_pod_that_one_step_creates_and_the_next_replaces_can_be_judged() {
    let world =
        World::new(&[node("a", 1)]).file("new.json", &[workload("Deployment", "web", 1, "1")]);
    let output = world
        .run("validate -f new.json cordon a then delete pods --all")
        .expect_status(1);
    assert!(output.stdout.contains("web"), "{output}");
}

#[test]
fn many_replicas_on_one_node_are_not_taken_for_a_loop() {
    let roomy = with(
        node("a", 1),
        json!({"status": {"allocatable": {"memory": "1e999", "pods": "1e999"}}}),
    );
    let report = World::new(&[roomy, pod("p", "0")]).json("capacity pod/p --max 1000");
    assert_eq!(
        (&report["replicas"], &report["warnings"]),
        (&json!(1000), &json!([]))
    );
}
