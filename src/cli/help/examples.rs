//! Every help has an example of its own command, and every example parses.

use std::ffi::OsString;

use clap::Command;

use crate::cli::{
    arguments::{PROGRAM, parse},
    step_words, steps,
};

/// The lines under the heading `Example:` or `Examples:`.
pub fn examples(command: &Command) -> Vec<String> {
    let text = command
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    text.lines()
        .skip_while(|line| !line.starts_with("Example"))
        .skip(1)
        .map(|line| line.trim().into())
        .collect()
}

/// Every command below this one, each with the words that name it.
pub fn descendants(command: &Command) -> Vec<(Vec<&str>, &Command)> {
    let mut found = Vec::new();
    for child in command.get_subcommands() {
        found.push((vec![child.get_name()], child));
        for (mut path, descendant) in descendants(child) {
            path.insert(0, child.get_name());
            found.push((path, descendant));
        }
    }
    found
}

/// This program's part of a pipeline, from its name on.
fn arguments(example: &str) -> Vec<OsString> {
    let words = shlex::split(example)
        .unwrap()
        .into_iter()
        .skip_while(|word| word != "schedsim");
    words
        .take_while(|word| !["|", ">", ">>"].contains(&word.as_str()))
        .map(OsString::from)
        .collect()
}

pub fn assert_parses(example: &str) {
    if let Err(error) = parse(arguments(example)) {
        panic!("{example}: {error}");
    }
    let line = step_words::hoist_options(PROGRAM.clone(), arguments(example));
    if let Err(error) = step_words::parse_all(&line.step_words) {
        panic!("{example}: {error}");
    }
}

#[test]
fn every_help_has_examples_that_parse() {
    let grammar = steps::grammar();
    let mut commands = vec![(Vec::new(), &*PROGRAM)];
    commands.extend(descendants(&PROGRAM));
    commands.extend(descendants(&grammar));
    for (path, command) in commands {
        let examples = examples(command);
        assert!(!examples.is_empty(), "the help of {path:?} has no example");
        for example in examples {
            assert!(
                example.contains(&format!(" {}", path.join(" "))),
                "`{example}` is no example of {path:?}"
            );
            assert_parses(&example);
        }
    }
}
