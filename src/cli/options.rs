//! The options that every command takes.

use std::{cell::RefCell, fmt::Display, path::PathBuf};

use clap::{Args, ValueEnum};

use crate::{
    framework::Version, report::Invocation, simulation::MOST_NEW_NODES, source::ConnectionFlags,
};

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Read the cluster from a file, a folder or - instead of live (repeatable)
    #[arg(long, global = true, value_name = "PATH")]
    pub snapshot: Vec<PathBuf>,
    /// The namespace in which names resolve
    #[arg(short, long, global = true)]
    pub namespace: Option<String>,
    /// Look at every namespace
    #[arg(short = 'A', long, global = true)]
    pub all_namespaces: bool,
    /// The output format; junit, sarif and github are for validate
    #[arg(
        short,
        long,
        global = true,
        default_value = "table",
        value_name = "FORMAT"
    )]
    pub output: Format,
    /// When to use colour; NO_COLOR is honoured
    #[arg(long, global = true, default_value = "auto", value_name = "WHEN")]
    pub color: clap::ColorChoice,
    /// The release to model [default: the cluster's own, else the newest verified]
    #[arg(long, global = true, value_name = "X.Y[.Z]")]
    pub kube_version: Option<Version>,
    /// The scheduler's KubeSchedulerConfiguration, bare or in a ConfigMap [default: the default config]
    #[arg(long, global = true, value_name = "FILE")]
    pub scheduler_config: Option<PathBuf>,
    /// Run this schedulerName's pods through the default profile (repeatable)
    #[arg(long, global = true, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub treat_as_default: Vec<String>,
    /// The scheduler's feature gates, such as SchedulerPopFromBackoffQ=false
    #[arg(long, global = true, value_name = "GATE=BOOL", value_delimiter = ',', value_parser = gate_setting)]
    pub feature_gates: Vec<(String, bool)>,
    /// In what-if, validate and resilience, add up to MAX nodes like this one while they help a pending pod (repeatable)
    #[arg(long, global = true, value_name = "NODE|FILE[:MAX]", value_parser = node_group)]
    pub autoscale: Vec<(String, Option<usize>)>,
    /// Whether the command is one that `--autoscale` applies to.
    #[arg(skip)]
    pub may_autoscale: bool,
    /// What the snapshot was warned of, which may explain a later error.
    #[arg(skip)]
    pub input_warnings: RefCell<Vec<String>>,
    #[command(flatten)]
    pub connection: ConnectionFlags,
}

impl Options {
    /// How to come back to the same cluster and scheduler. `origin` is the context that a snapshot was taken from.
    pub fn invocation(&self, origin: Option<&str>) -> Invocation {
        fn flag<T: Display>(name: &str, values: impl IntoIterator<Item = T>) -> Vec<String> {
            values
                .into_iter()
                .flat_map(|value| [name.into(), value.to_string()])
                .collect()
        }
        let connection = &self.connection;
        let address = [
            flag(
                "--kubeconfig",
                connection.kubeconfig.iter().map(|path| path.display()),
            ),
            flag("--context", &connection.context),
            flag("--cluster", &connection.cluster),
            // A URL may hold a password.
            flag(
                "--server",
                connection
                    .server
                    .iter()
                    .map(|url| if url.contains('@') { "URL" } else { url }),
            ),
        ]
        .concat();
        let (input, kubectl_flags) = match &self.snapshot[..] {
            [] => (address.clone(), address),
            paths => (
                flag("--snapshot", paths.iter().map(|path| path.display())),
                flag("--context", origin),
            ),
        };
        let own_flags = [
            input,
            flag("--kube-version", self.kube_version),
            flag(
                "--scheduler-config",
                self.scheduler_config.iter().map(|path| path.display()),
            ),
            flag("--treat-as-default", &self.treat_as_default),
            flag(
                "--feature-gates",
                self.feature_gates
                    .iter()
                    .map(|(name, on)| format!("{name}={on}")),
            ),
        ];
        Invocation {
            kubectl_flags,
            own_flags: own_flags.concat(),
            namespace: self.namespace.clone(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Wide,
    Json,
    Yaml,
    Markdown,
    Junit,
    Sarif,
    Github,
}

impl Format {
    pub fn is_for_ci(self) -> bool {
        matches!(self, Self::Junit | Self::Sarif | Self::Github)
    }
}

fn node_group(text: &str) -> Result<(String, Option<usize>), String> {
    // A colon that a path follows is part of a file's name, as in `C:\node.yaml`.
    let (like, max) = match text
        .rsplit_once(':')
        .filter(|(_, max)| !max.contains(['/', '\\', '.']))
    {
        Some((like, max)) => {
            let max = max.parse().ok().filter(|&max| max <= MOST_NEW_NODES);
            (
                like,
                Some(max.ok_or(format!("MAX must be a number from 0 to {MOST_NEW_NODES}"))?),
            )
        }
        None => (text, None),
    };
    if like.is_empty() {
        Err("name a node or a file".into())
    } else {
        Ok((like.into(), max))
    }
}

fn gate_setting(text: &str) -> Result<(String, bool), &'static str> {
    let setting = text.split_once('=').and_then(|(name, value)| {
        Some((
            name.trim().into(),
            value.trim().to_lowercase().parse().ok()?,
        ))
    });
    setting.ok_or("write NAME=true or NAME=false")
}
