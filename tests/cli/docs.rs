//! Runs every `console` example in the README and the manual, and compares what it prints.

use std::{fs, path::Path};

use crate::support::{Output, Sandbox};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// What a terminal of 110 columns would show.
fn run(line: &str) -> String {
    let sandbox = Sandbox::new();
    let mut shell = sandbox.command("sh");
    let script = format!(
        "exec 2>&1; {}",
        line.replace("kubectl schedsim", "kubectl-schedsim")
    );
    Output::of(
        shell
            .current_dir(ROOT)
            .env("COLUMNS", "110")
            .args(["-c", &script]),
        "",
    )
    .stdout
}

/// The page with fresh output under each `$` line, and how many of those there are.
fn refreshed(page: &str) -> (String, usize) {
    let (mut fresh, mut examples, mut is_example) = (String::new(), 0, false);
    for line in page.lines() {
        is_example &= line != "```";
        match line.strip_prefix("$ ") {
            Some(command) if is_example => {
                fresh += &format!("{line}\n{}", run(command));
                examples += 1;
            }
            _ if is_example => {}
            _ => fresh += &format!("{line}\n"),
        }
        is_example |= line == "```console";
    }
    (fresh, examples)
}

#[test]
#[cfg(unix)]
fn examples_print_what_the_pages_say() {
    let manual = fs::read_dir(Path::new(ROOT).join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut total = 0;
    for path in manual
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain([Path::new(ROOT).join("README.md")])
    {
        let page = fs::read_to_string(&path).unwrap();
        let (fresh, examples) = refreshed(&page);
        total += examples;
        if std::env::var_os("UPDATE_EXPECT").is_some() {
            fs::write(&path, fresh).unwrap();
        } else {
            assert!(
                page == fresh,
                "{} is stale (UPDATE_EXPECT=1 rewrites it). It should read:\n{fresh}",
                path.display()
            );
        }
    }
    assert!(total > 0);
}
