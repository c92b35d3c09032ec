//! The published formats: the schemas are fresh, and files of version 1 still open.

use std::{fs, path::Path};

use crate::support::{Sandbox, elements};

#[test]
fn the_published_schemas_are_fresh() {
    let sandbox = Sandbox::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("schemas");
    let names = sandbox.run("schema").expect_status(0).stdout;
    for name in names.lines() {
        let fresh = sandbox
            .run(&format!("schema {name}"))
            .expect_status(0)
            .stdout;
        let path = folder.join(format!("{name}.json"));
        if std::env::var_os("UPDATE_EXPECT").is_some() {
            fs::write(&path, &fresh).unwrap();
        }
        assert!(
            fs::read_to_string(&path).ok() == Some(fresh),
            "{name}.json is stale: UPDATE_EXPECT=1 rewrites it"
        );
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), names.lines().count());
}

/// The sample stands for the files that users have saved, so it is never regenerated.
#[test]
fn a_version_1_snapshot_opens_whole_and_gives_the_same_answers() {
    let sandbox = Sandbox::in_testdata();
    let resaved = sandbox
        .run("--snapshot snapshots/v1.json snapshot")
        .expect_status(0);
    assert_eq!(elements(&resaved.json()["items"]).len(), 15);
    assert_eq!(resaved.stderr, "");
    for question in [
        "explain -A",
        "what-if delete node worker-c",
        "validate --scenario scenarios/retire-node.yaml",
    ] {
        let [saved, typed] = ["snapshots/v1.json", "examples/shop.yaml"].map(|file| {
            let mut report = sandbox
                .run(&format!("--snapshot {file} -o json {question}"))
                .expect_status(0)
                .json();
            report["source"].take();
            report
        });
        assert_eq!(saved, typed, "{question}");
    }
}
