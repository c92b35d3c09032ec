//! The flags that every command takes, as they are typed. `options` resolves them.

use std::{fmt, path::PathBuf, str::FromStr};

use clap::{Args, ValueEnum, builder::NonEmptyStringValueParser};

use super::connection::ConnectionArgs;
use crate::{autoscalers::MOST_NEW_NODES, framework::Version};

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct GlobalFlags {
    /// Read the cluster from a file, a folder or - instead of live (repeatable)
    #[arg(long, global = true, value_name = "PATH")]
    pub snapshot: Vec<PathBuf>,
    /// The namespace in which names resolve
    #[arg(short, long, global = true)]
    pub namespace: Option<String>,
    /// Look at every namespace
    #[arg(short = 'A', long, global = true)]
    pub all_namespaces: bool,
    /// The output format; junit, sarif and github are for validate and audit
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
    /// The scheduler's KubeSchedulerConfiguration, bare or in a ConfigMap [default: the default
    /// config]
    #[arg(long, global = true, value_name = "FILE")]
    pub scheduler_config: Option<PathBuf>,
    /// Run this schedulerName's pods through the default profile (repeatable)
    #[arg(long, global = true, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    pub treat_as_default: Vec<String>,
    /// The scheduler's feature gates, such as SchedulerPopFromBackoffQ=false
    #[arg(long, global = true, value_name = "GATE=BOOL", value_delimiter = ',')]
    pub feature_gates: Vec<GateSetting>,
    /// In what-if, validate, audit and resilience, add up to MAX nodes like this node, pool/NAME or file while they help a
    /// pending pod (repeatable)
    #[arg(long, global = true, value_name = "NODE|POOL|FILE[:MAX]")]
    pub autoscale: Vec<AutoscaleFlag>,
    /// Leave out Karpenter and the cluster autoscaler: no node comes by itself
    #[arg(long, global = true, conflicts_with = "autoscale")]
    pub no_autoscale: bool,
    /// Machine types and prices: KWOK's JSON, the output of `aws ec2 describe-instance-types`, or a
    /// CSV
    #[arg(long, global = true, value_name = "FILE")]
    pub instance_types: Option<PathBuf>,
    /// In what-if, validate and resilience, try this many variations of ties, order and timing
    /// [default: up to 20, by the cluster's size]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub runs: Option<u32>,
    /// In what-if, validate and resilience, show this variation in full [default: 0]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub connection: ConnectionArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Wide,
    Json,
    Yaml,
    Markdown,
    Html,
    Junit,
    Sarif,
    Github,
}

impl Format {
    /// Whether long tables are cut short.
    pub fn is_brief(self) -> bool {
        matches!(self, Self::Table | Self::Markdown)
    }

    pub fn is_for_ci(self) -> bool {
        matches!(self, Self::Junit | Self::Sarif | Self::Github)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum InvalidFlag {
    #[error("name a node or a file")]
    NoModel,
    #[error("MAX must be a number from 0 to {MOST_NEW_NODES}")]
    Max,
    #[error("write NAME=true or NAME=false")]
    Gate,
}

/// `NODE|POOL|FILE[:MAX]`
#[derive(Clone)]
pub struct AutoscaleFlag {
    pub like: String,
    pub max: Option<usize>,
}

impl FromStr for AutoscaleFlag {
    type Err = InvalidFlag;

    fn from_str(text: &str) -> Result<Self, InvalidFlag> {
        // A colon that a path follows is part of a file's name, as in `C:\node.yaml`.
        let flag = match text.rsplit_once(':') {
            Some((like, max)) if !max.contains(['/', '\\', '.']) => Self {
                like: like.into(),
                max: Some(parse_max(max)?),
            },
            _ => Self {
                like: text.into(),
                max: None,
            },
        };
        if flag.like.is_empty() {
            return Err(InvalidFlag::NoModel);
        }
        Ok(flag)
    }
}

impl fmt::Display for AutoscaleFlag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.max {
            Some(max) => write!(f, "{}:{max}", self.like),
            None => f.write_str(&self.like),
        }
    }
}

fn parse_max(text: &str) -> Result<usize, InvalidFlag> {
    match text.parse() {
        Ok(max) if max <= MOST_NEW_NODES => Ok(max),
        _ => Err(InvalidFlag::Max),
    }
}

/// `GATE=BOOL`
#[derive(Clone)]
pub struct GateSetting {
    pub name: String,
    pub enabled: bool,
}

impl FromStr for GateSetting {
    type Err = InvalidFlag;

    fn from_str(text: &str) -> Result<Self, InvalidFlag> {
        let (name, value) = text.split_once('=').ok_or(InvalidFlag::Gate)?;
        let value = value.trim().to_lowercase();
        Ok(Self {
            name: name.trim().into(),
            enabled: value.parse().map_err(|_| InvalidFlag::Gate)?,
        })
    }
}

impl fmt::Display for GateSetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.enabled)
    }
}
