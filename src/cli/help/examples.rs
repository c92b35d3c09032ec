//! Every help has an example of its own command, and every example parses.

use std::ffi::OsString;

use clap::{Command, CommandFactory};

use crate::{
    cli::steps,
    cli::{Arguments, parse, step_words},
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
        let below = [(Vec::new(), child)].into_iter().chain(descendants(child));
        found.extend(
            below.map(|(path, command)| ([vec![child.get_name()], path].concat(), command)),
        );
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
    assert_eq!(
        parse(arguments(example))
            .err()
            .map(|error| error.to_string()),
        None,
        "{example}"
    );
    let steps = step_words::hoisted_steps(&step_words::hoist_options(arguments(example)));
    assert_eq!(
        step_words::check(&steps).map_err(|error| error.to_string()),
        Ok(()),
        "{example}"
    );
}

#[test]
fn every_help_has_examples_that_parse() {
    let (program, grammar) = (Arguments::command(), steps::grammar());
    for (path, command) in [
        vec![(Vec::new(), &program)],
        descendants(&program),
        descendants(&grammar),
    ]
    .concat()
    {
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
