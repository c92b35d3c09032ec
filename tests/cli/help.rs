//! `--help`, as a user asks for it.

use crate::support::Sandbox;

#[test]
fn every_command_that_takes_steps_shows_their_help_without_a_cluster() {
    for command in ["what-if", "validate", "plan", "plan --like a cordon a then"] {
        for step in ["drain", "add node", "set image"] {
            let help = Sandbox::new()
                .run(&format!("{command} {step} --help"))
                .expect_status(0)
                .stdout;
            assert!(
                help.contains(&format!("Example:\n  kubectl schedsim what-if {step} ")),
                "{command}: {help}"
            );
        }
    }
}

#[test]
fn a_step_without_help_does_not_hide_a_missing_option() {
    assert!(
        Sandbox::new()
            .run("plan drain a")
            .expect_status(2)
            .stderr
            .contains("--like")
    );
}
