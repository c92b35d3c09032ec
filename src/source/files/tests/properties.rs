use fastrand::Rng;
use miette::{GraphicalReportHandler, GraphicalTheme};
use serde_json::{Value, json};

use super::{POD_JSON, POD_YAML, as_item, listed, read};
use crate::source::files::{parse_document, to_yaml, yaml};

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\n", " ", "  ", "- ", "-", ": ", ":", "#", " #", "\"", "'", "\\", "{", "}", "[", "]", ",", "&a ", "*a", "<<: ",
    "---\n", "---", "...", "|", ">", "!", "? ", "\t", "\r", "é", "\u{feff}", "null", "no", "0644", "1e3", ".inf", "0x", "_",
    "items:\n", "\"items\":[", "{{ x }}", "a", "1", ".", "\u{1b}", "\0", "kind: ",
];

fn mutated(rng: &mut Rng, text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let end = (start + rng.usize(..4).pow(2)).min(bytes.len());
        let fragment = rng.choice(FRAGMENTS).unwrap();
        let only_deletes = rng.u8(..4) == 0;
        let inserted = if only_deletes { "" } else { fragment };
        bytes.splice(start..end, inserted.bytes());
    }
    bytes
}

fn rounds() -> usize {
    std::env::var("SCHEDSIM_FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap())
}

#[test]
fn no_input_panics() {
    let samples = [
        format!("{POD_YAML}---\n{POD_JSON}"),
        format!("apiVersion: v1\nx: &a b\nitems:\n{}kind: PodList\n", as_item(POD_YAML).repeat(2)),
        format!("{{\"items\":[\n{POD_JSON},\n{POD_JSON}],\"kind\":\"List\"}}"),
        format!("Warning: a\r  kind: List\r\n  'items':\n  {}", as_item(POD_YAML).replace('\n', "\r  ")),
        "{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {selector: {}}}".into(),
        "{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a}, spec: {jobTemplate: {spec: {template: {}}}}}"
            .into(),
    ];
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::none());
    let mut rng = Rng::with_seed(1);
    for sample in samples.iter().cycle().take(rounds()) {
        let bytes = mutated(&mut rng, sample);
        if let Err(error) = read(&bytes) {
            handler.render_report(&mut String::new(), &error).unwrap();
        }
        if let Ok(document) = parse_document("f", &String::from_utf8_lossy(&bytes)) {
            document.origin_of("spec.containers[0].name");
        }
    }
}

#[test]
fn the_quick_yaml_reader_agrees_with_the_general_one() {
    let sample = "- a: 'b'\n  c:\n  - - \"d\\n\"\n    - 12\n  - e: {}\n    f:\n      g: --h=i:j\n    k:\n- l\n";
    let mut rng = Rng::with_seed(2);
    let mut buffer = Vec::new();
    let mut taken = 0;
    assert!(yaml::block_to_json(sample, &mut buffer).is_some());
    for sample in [sample, POD_YAML].iter().cycle().take(10 * rounds()) {
        let text = String::from_utf8_lossy(&mutated(&mut rng, sample)).into_owned();
        if let Some(json) = yaml::block_to_json(&text, &mut buffer) {
            // Both go through JSON text, which may round a float's last digit.
            let reread = |json: &str| serde_json::from_str::<Value>(json).unwrap();
            assert_eq!(
                Some(reread(json)),
                yaml::parse(&text)
                    .ok()
                    .map(|value| reread(&value.to_string())),
                "{text}"
            );
            taken += 1;
        }
    }
    assert!(taken > rounds() / 2, "{taken}");
}

#[test]
fn written_yaml_reads_back() {
    let value = json!({"a": [{"b": "no", "c": []}, ["0644", "500m"]], "d": {"on": "12:30"}});
    let expected = "a:\n- b: \"no\"\n  c: []\n- - \"0644\"\n  - 500m\nd:\n  \"on\": \"12:30\"\n";
    assert_eq!(to_yaml(&value).unwrap(), expected);
    let mut rng = Rng::with_seed(3);
    for _ in 0..rounds() {
        let mut text = || {
            (0..rng.usize(..4))
                .map(|_| *rng.choice(FRAGMENTS).unwrap())
                .collect::<String>()
        };
        let value = json!({text(): [text(), {text(): text()}, null, 1.5]});
        assert_eq!(yaml::parse(&to_yaml(&value).unwrap()).ok(), Some(value));
    }
}

#[test]
fn threads_change_neither_the_result_nor_the_first_error() {
    let pods = |bad: &[usize]| {
        let pod = |i: usize| {
            POD_JSON
                .replace("web", &i.to_string())
                .replace("500m", if bad.contains(&i) { "x" } else { "1" })
        };
        format!(
            "{{\"kind\":\"List\",\"items\":[\n{}",
            (0..6000).map(|i| pod(i) + ",\n").collect::<String>()
        )
    };
    let expected: Vec<String> = (0..6000)
        .map(|i| format!("Pod shop/{i}@{}", i + 2))
        .collect();
    for threads in [1, 4] {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| {
                assert_eq!(
                    listed(&read(pods(&[]) + "]}").unwrap()),
                    expected.join(", ")
                );
                assert!(
                    read(pods(&[4000, 4100]))
                        .unwrap_err()
                        .to_string()
                        .starts_with("f:4002: Pod shop/4000")
                );
            });
    }
}
