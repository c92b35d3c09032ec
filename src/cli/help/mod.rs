//! Tests of what is made from the clap definitions: the examples in the help, `completions/` and
//! `man/`.

mod examples;
mod man;
mod manual;

use std::{collections::BTreeMap, env, fs, path::Path};

use clap::ValueEnum;

use super::{arguments::PROGRAM, completion::Shell};

/// Holds the folder against these files, or with `UPDATE_EXPECT` set, makes it so.
fn expect_folder(name: &str, fresh: &BTreeMap<String, String>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    let present = || {
        fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
    };
    if env::var_os("UPDATE_EXPECT").is_some() {
        for file in present() {
            if !fresh.contains_key(&file) {
                fs::remove_file(folder.join(file)).unwrap();
            }
        }
        for (file, content) in fresh {
            fs::write(folder.join(file), content).unwrap();
        }
    }
    for file in present().chain(fresh.keys().cloned()) {
        let is_fresh = fs::read_to_string(folder.join(&file)).ok().as_ref() == fresh.get(&file);
        assert!(
            is_fresh,
            "{name}/{file} is stale: `UPDATE_EXPECT=1 cargo test --lib help` rewrites it"
        );
    }
}

#[test]
fn the_completion_scripts_are_fresh() {
    let scripts = Shell::value_variants()
        .iter()
        .map(|shell| (shell.file_name().into(), shell.script(&PROGRAM)));
    expect_folder("completions", &scripts.collect());
}

#[test]
fn the_man_pages_are_fresh() {
    expect_folder("man", &man::pages());
}
