//! Commands to copy, aimed at the cluster that the report is about.

use itertools::Itertools;

use crate::simulation::step::{SEPARATOR, shell_line};

/// The flags that a suggested command needs. Credentials are never among them.
#[derive(Clone, Debug, Default)]
pub struct Invocation {
    /// Those that take kubectl to the cluster.
    pub kubectl_flags: Vec<String>,
    /// Those that choose the input and the scheduler.
    pub own_flags: Vec<String>,
    pub namespace: Option<String>,
}

impl Invocation {
    /// For steps whose names resolve in the `-n` that was given.
    pub fn in_namespace(&self) -> Self {
        match &self.namespace {
            Some(namespace) => self.with(["-n".into(), namespace.clone()]),
            None => self.clone(),
        }
    }

    /// The same, with more flags of `kubectl schedsim`.
    pub fn with(&self, flags: impl IntoIterator<Item = String>) -> Self {
        let mut invocation = self.clone();
        invocation.own_flags.extend(flags);
        invocation
    }

    /// `rest` is quoted already.
    pub fn kubectl(&self, rest: &str) -> String {
        line(["kubectl", &shell_line(&self.kubectl_flags), rest])
    }

    /// `rest` is quoted already.
    pub fn schedsim(&self, rest: &str) -> String {
        line(["kubectl schedsim", &shell_line(&self.own_flags), rest])
    }

    /// Each of `steps` is quoted already.
    pub fn what_if(&self, steps: &[String]) -> String {
        let steps = steps.join(&format!(" {SEPARATOR} "));
        self.schedsim(&line(["what-if", &steps]))
    }
}

fn line<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).join(" ")
}
