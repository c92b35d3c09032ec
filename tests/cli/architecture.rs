//! Holds the source to the table of modules in docs/architecture.md.

use std::{
    fs,
    path::{Path, PathBuf},
};

use regex::Regex;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.push(path);
        }
    }
    files
}

/// In the table's order.
fn documented_modules() -> Vec<String> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let (_, section) = page.split_once("## Modules").unwrap();
    let (table, _) = section.split_once("\n## ").unwrap();
    let row = Regex::new(r"(?m)^\| `(\w+)` \|").unwrap();
    row.captures_iter(table).map(|row| row[1].into()).collect()
}

#[test]
fn a_module_uses_only_those_above_it() {
    let modules = documented_modules();
    let folders = fs::read_dir(root().join("src")).unwrap();
    let folders = folders.filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), modules.len(), "{modules:?}");

    for (place, module) in modules.iter().enumerate() {
        for below in &modules[place + 1..] {
            // Either `crate::name`, or a line of a `use crate::{...}` that rustfmt has broken up.
            let pattern = format!(r"crate::(\{{([^;]*\n    |[^;\n]*, )?)?{below}\b");
            let import = Regex::new(&pattern).unwrap();
            for file in files_under(&root().join("src").join(module)) {
                let source = fs::read_to_string(&file).unwrap();
                let (source, _tests) = source.split_once("#[cfg(test)]").unwrap_or((&source, ""));
                let is_test = file.ends_with("tests.rs");
                assert!(
                    is_test || !import.is_match(source),
                    "{} uses {below}",
                    file.display()
                );
            }
        }
    }
}
