//! Work that is shared among like pods gives the answers that each pod would get alone.

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::{
    fixtures::{
        HOST, World, ZONE, entry, labelled, node, on, owned_by, pod, requiring, spec, term,
        workload,
    },
    support::elements,
};

/// Full nodes, and pending pods of three sorts. Pods of one sort with the same `serial` label share
/// a class.
fn backlog(serial: fn(usize) -> usize) -> World {
    let zoned = |name: &str| labelled(node(name, 4), json!({ZONE: name}));
    let mut objects = ["a", "b", "c"]
        .into_iter()
        .flat_map(|name| [zoned(name), on(name, pod(&format!("old-{name}"), "4"))])
        .collect_vec();
    let even = json!({"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule", "labelSelector": {"matchLabels": {"app": "even"}}});
    for index in 0..4 {
        let sorts = [
            pod(&format!("plain-{index}"), "1500m"),
            requiring(
                "podAntiAffinity",
                &[term("apart", HOST)],
                pod(&format!("apart-{index}"), "500m"),
            ),
            spec(
                pod(&format!("even-{index}"), "500m"),
                json!({"topologySpreadConstraints": [even]}),
            ),
        ];
        for (priority, pod) in sorts.into_iter().enumerate() {
            let pod = spec(
                pod,
                json!({"priority": priority, "preemptionPolicy": "Never"}),
            );
            objects.push(labelled(pod, json!({"serial": serial(index).to_string()})));
        }
    }
    World::new(&objects)
}

#[test]
fn a_class_that_has_failed_many_times_fares_as_its_pods_would_alone() {
    let worlds = [backlog(|_| 0), backlog(|index| index)];
    for seed in 0..8 {
        let mut dice = Rng::with_seed(seed);
        let mut idle_step = |round| match dice.u8(..4) {
            0 => format!("wait {}s", dice.u32(..700)),
            _ => format!(
                "taint node a round-{round}:PreferNoSchedule then wait {}s",
                dice.u32(..30)
            ),
        };
        let idle = (0..60).map(&mut idle_step).collect_vec();
        let mut real = [
            "delete pod old-a",
            "add node --like b",
            "delete node c",
            "wait 200s",
            "delete pod old-b",
        ];
        dice.shuffle(&mut real);
        let steps = idle.iter().map(String::as_str).chain(real).join(" then ");
        let gate = format!("--feature-gates SchedulerPopFromBackoffQ={}", seed % 2 == 0);
        let [shared, alone] = worlds
            .each_ref()
            .map(|world| world.json(&format!("{gate} --kube-version 1.34 what-if {steps}")));
        let fates = |report: &Value| {
            let pods = elements(&report["pods"]).iter();
            pods.map(|pod| {
                ["pod", "outcome", "node", "at", "message"].map(|field| pod[field].clone())
            })
            .collect_vec()
        };
        assert_eq!(fates(&shared), fates(&alone), "seed {seed}");
        let requeues = |report| entry(report, "plain-3")["requeueCount"].as_u64();
        assert!(
            requeues(&shared) < requeues(&alone),
            "seed {seed} shares no work: {:?} {:?}",
            requeues(&shared),
            requeues(&alone)
        );
    }
}

#[test]
fn the_pods_of_like_jobs_share_an_answer_unless_a_rule_names_a_job() {
    let of_job = |name: &str| {
        labelled(
            owned_by("Job", name, pod(&format!("run-{name}"), "1")),
            json!({"job-name": name}),
        )
    };
    let wary = json!({"labelSelector": {"matchLabels": {"job-name": "x"}}, "topologyKey": HOST});
    let guard = on(
        "a",
        requiring("podAntiAffinity", &[wary], pod("guard", "0")),
    );
    let world = World::new(&[
        node("a", 4),
        on("a", pod("old", "4")),
        of_job("x"),
        of_job("y"),
    ])
    .file("guard.json", &[guard]);
    assert_eq!(
        entry(&world.json("explain"), "run-y")["sameAs"],
        "default/run-x"
    );
    let report = world.json("what-if apply -f guard.json then delete pod old");
    assert_eq!(
        ["run-x", "run-y"].map(|name| &entry(&report, name)["outcome"]),
        ["pending", "scheduled"]
    );
}

#[test]
fn retries_that_are_summed_up_give_the_report_of_those_that_are_traced() {
    let mut most_requeues = 0;
    for seed in 0..6 {
        let mut dice = Rng::with_seed(seed);
        let mut objects = vec![node("a", 30), pod("huge", "99")];
        objects.extend((0..30).map(|it| on("a", pod(&format!("old-{it}"), "1"))));
        for number in 0..4 {
            let waiting = pod(&format!("new-{number}"), &dice.u8(1..30).to_string());
            objects.push(spec(waiting, json!({"priority": dice.i8(-1..2)})));
        }
        let world = World::new(&objects);
        let mut steps = (0..30).map(|it| {
            format!(
                "delete pod old-{it} --ignore-not-found then wait {}s",
                dice.u8(..40)
            )
        });
        let steps = steps.join(" then ");
        let [summed, traced] =
            ["", "--trace"].map(|flag| world.json(&format!("what-if {flag} {steps}")));
        assert_eq!(summed["pods"], traced["pods"], "seed {seed}");
        assert_eq!(summed["summary"], traced["summary"], "seed {seed}");
        most_requeues = most_requeues.max(elements(&entry(&traced, "huge")["requeues"]).len());
    }
    assert!(most_requeues >= 20, "{most_requeues}");
}

#[test]
fn a_brief_page_gives_the_causes_that_json_has() {
    for seed in 0..6 {
        let mut dice = Rng::with_seed(seed);
        let mut objects = vec![node("a", 100), node("b", 1)];
        for number in 0..12 {
            let cpu = dice.u8(2..8).to_string();
            objects.push(workload("Deployment", &format!("w{number}"), 1, &cpu));
        }
        let world = World::new(&objects);
        let report = world.json("what-if delete node a");
        let page = world.run("what-if delete node a").stdout;
        let mut shown = 0;
        for result in elements(&report["workloads"]) {
            let name = format!("{} ", result["workload"].as_str().unwrap());
            if let Some(row) = page.lines().find(|line| line.starts_with(&name)) {
                let reason = result["reason"].as_str().unwrap();
                let (_, cause) = reason.split_once(" is pending: ").unwrap();
                assert!(row.ends_with(cause), "{row}\n{cause}");
                shown += 1;
            }
        }
        assert_eq!(shown, 8, "{page}");
    }
}
