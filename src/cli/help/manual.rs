//! The parts of the manual that no `console` example runs.

use std::{collections::BTreeSet, fs, path::Path};

use k8s_openapi::api::rbac::v1::ClusterRole;

use super::examples::assert_parses;
use crate::{model::kinds::evidence, plugins::Registry, source::parse_document};

/// The `sh` and `yaml` blocks of every page, each with its language.
fn blocks() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let pages: Vec<_> = paths
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let fenced = pages
        .iter()
        .flat_map(|page| page.split("```").skip(1).step_by(2))
        .filter_map(|it| it.split_once('\n'));
    fenced
        .filter(|(language, _)| ["sh", "yaml"].contains(language))
        .map(|(a, b)| (a.into(), b.into()))
        .collect()
}

#[test]
fn every_recipe_parses() {
    let mut commands = 0;
    for (language, text) in blocks() {
        if language == "yaml" {
            parse_document("a recipe", &text).unwrap();
        }
        let lines = text
            .lines()
            .filter_map(|line| line.split('#').next())
            .map(str::trim_end);
        let starts = ["kubectl schedsim ", "kubectl-schedsim ", "cargo run -- "];
        for (_, rest) in
            lines.filter_map(|line| starts.iter().find_map(|start| line.split_once(start)))
        {
            assert_parses(&format!("schedsim {}", rest.split(')').next().unwrap()));
            commands += 1;
        }
    }
    assert!(commands > 10);
}

#[test]
fn the_documented_role_lists_exactly_the_kinds_that_are_read() {
    let mut blocks = include_str!("../../../docs/ci.md")
        .split("```yaml\n")
        .filter_map(|b| b.split("```").next());
    let text = blocks.find(|block| block.contains("\nrules:\n")).unwrap();
    let role: ClusterRole =
        serde_json::from_value(parse_document("ci.md", text).unwrap().value).unwrap();
    let mut granted = BTreeSet::new();
    for rule in role.rules.iter().flatten() {
        assert_eq!(rule.verbs, ["list"]);
        let (groups, resources) = (
            rule.api_groups.iter().flatten(),
            rule.resources.iter().flatten(),
        );
        granted.extend(itertools::iproduct!(
            groups.map(String::as_str),
            resources.map(String::as_str)
        ));
    }
    let read = Registry::default()
        .kinds()
        .into_iter()
        .chain(evidence::LIVE.iter().copied());
    assert_eq!(
        granted,
        read.map(|kind| (kind.group, kind.plural)).collect()
    );
}
