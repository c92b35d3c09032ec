//! The words and flags of each step, which are kubectl's: see `pkg/cmd` in kubernetes/kubectl.

use std::{path::PathBuf, time::Duration};

use clap::{ArgAction, Args, Parser, Subcommand};

use crate::model::{MAX_REPLICAS, Selector, parse_duration};

#[derive(Debug, Parser)]
#[command(
    name = "step",
    bin_name = "kubectl schedsim what-if",
    no_binary_name = true,
    disable_help_subcommand = true
)]
#[command(about = None, subcommand_value_name = "STEP", subcommand_help_heading = "Steps", arg_required_else_help = false)]
pub struct Line {
    #[command(subcommand)]
    pub command: Command,
    /// The namespace of this step
    #[arg(short, long, global = true)]
    pub namespace: Option<String>,
}

#[derive(Clone, Debug, Subcommand)]
pub enum Command {
    /// Create or update the objects in a file
    #[command(after_help = "Example:\n  kubectl schedsim what-if apply -f web.yaml")]
    Apply(Apply),
    /// Create the objects in a file, or a Deployment, a Job or a namespace
    #[command(after_help = "Example:\n  kubectl schedsim what-if create -f job.yaml")]
    Create(Create),
    /// Create a pod
    #[command(
        after_help = "Example:\n  kubectl schedsim what-if run probe --image example.com/probe:1"
    )]
    Run(Run),
    /// Replace objects with those in a file
    #[command(after_help = "Example:\n  kubectl schedsim what-if replace -f web.yaml")]
    Replace(Replace),
    /// Delete objects by name, selector or file
    #[command(after_help = "Example:\n  kubectl schedsim what-if delete node worker-3")]
    Delete(Delete),
    /// Add a taint to nodes (KEY=VALUE:EFFECT), or remove one (KEY:EFFECT-)
    #[command(
        after_help = "Example:\n  kubectl schedsim what-if taint node worker-3 retired=true:NoSchedule"
    )]
    Taint(Edit),
    /// Set a label (KEY=VALUE), or remove one (KEY-)
    #[command(after_help = "Example:\n  kubectl schedsim what-if label node worker-3 pool=fast")]
    Label(Edit),
    /// Set an annotation (KEY=VALUE), or remove one (KEY-)
    #[command(
        after_help = "Example:\n  kubectl schedsim what-if annotate pod web-0 example.com/owner=shop"
    )]
    Annotate(Edit),
    /// Mark nodes as unschedulable
    #[command(after_help = "Example:\n  kubectl schedsim what-if cordon worker-3")]
    Cordon(Nodes),
    /// Mark nodes as schedulable
    #[command(after_help = "Example:\n  kubectl schedsim what-if uncordon worker-3")]
    Uncordon(Nodes),
    /// Cordon nodes and evict their pods, as far as budgets allow
    #[command(
        after_help = "Example:\n  kubectl schedsim what-if drain worker-3 --ignore-daemonsets"
    )]
    Drain(Drain),
    /// Set the replicas of workloads
    #[command(
        after_help = "Example:\n  kubectl schedsim what-if scale deployment/web --replicas 9"
    )]
    Scale(Scale),
    /// Change fields of an object
    #[command(
        after_help = "Example:\n  kubectl schedsim what-if patch deploy web -p '{spec: {replicas: 4}}'"
    )]
    Patch(Patch),
    /// Set the images, resources or environment of containers
    #[command(subcommand)]
    #[command(
        after_help = "Example:\n  kubectl schedsim what-if set image deployment/web app=example.com/web:2"
    )]
    Set(Set),
    /// Restart, undo, pause, resume or wait for a rollout
    #[command(subcommand)]
    #[command(after_help = "Example:\n  kubectl schedsim what-if rollout restart deployment/web")]
    Rollout(Rollout),
    /// Make nodes stop answering (not a kubectl command)
    #[command(subcommand, after_help = FAIL_EXAMPLE)]
    Fail(Failure),
    /// Take autoscaled workloads to their maximum (not a kubectl command)
    #[command(after_help = "Example:\n  kubectl schedsim what-if peak deployment/web")]
    Peak {
        /// TYPE/NAME...; with none, every workload that has an autoscaler
        #[arg(value_name = "OBJECT")]
        names: Vec<String>,
    },
    /// Replace nodes one by one (not a kubectl command)
    #[command(after_help = "Example:\n  kubectl schedsim what-if upgrade -l pool=main --surge 2")]
    Upgrade(Upgrade),
    /// Add nodes like an existing one (not a kubectl command)
    #[command(subcommand, after_help = ADD_EXAMPLE)]
    Add(Addition),
    /// Let virtual time pass (not a kubectl command)
    #[command(after_help = "Example:\n  kubectl schedsim what-if cordon worker-3 then wait 10m")]
    Wait {
        /// Such as 90s, 5m or 2h30m
        #[arg(value_parser = parse_duration)]
        duration: Duration,
    },
}

const FAIL_EXAMPLE: &str = "Example:\n  kubectl schedsim what-if fail node worker-3";
const ADD_EXAMPLE: &str = "Example:\n  kubectl schedsim what-if add node --like worker-1 --count 2";

#[derive(Clone, Debug, Args)]
pub struct Files {
    /// A file, a folder, or - for standard input
    #[arg(
        short,
        long,
        required = true,
        value_delimiter = ',',
        value_name = "PATH"
    )]
    pub filename: Vec<PathBuf>,
}

#[derive(Clone, Debug, Args)]
pub struct Apply {
    #[command(flatten)]
    pub files: Files,
    /// Apply, and prune, only the objects that match
    #[arg(short = 'l', long)]
    pub selector: Option<Selector>,
    /// Delete what was applied before and is not in the files; needs -l or --all
    #[arg(long)]
    pub prune: bool,
    /// Prune whatever its labels
    #[arg(long)]
    pub all: bool,
    /// A kind to prune, such as apps/v1/Deployment
    #[arg(long, value_name = "GROUP/VERSION/KIND")]
    pub prune_allowlist: Vec<String>,
    /// Merge by who owns each field
    #[arg(long)]
    pub server_side: bool,
    /// With --server-side, take over fields that another manager owns
    #[arg(long)]
    pub force_conflicts: bool,
    /// Who owns the fields that are applied
    #[arg(long, value_name = "NAME")]
    pub field_manager: Option<String>,
    /// Delete and create an object whose update is refused
    #[arg(long)]
    pub force: bool,
}

#[derive(Clone, Debug, Args)]
#[command(
    subcommand_negates_reqs = true,
    subcommand_value_name = "TYPE",
    subcommand_help_heading = "Types"
)]
pub struct Create {
    #[command(subcommand)]
    pub generator: Option<Generator>,
    #[command(flatten)]
    pub files: Files,
    /// Record the manifest for a later apply
    #[arg(long)]
    pub save_config: bool,
}

#[derive(Clone, Debug, Subcommand)]
pub enum Generator {
    /// Create a Deployment, whose pods have the label app=NAME
    #[command(alias = "deploy")]
    #[command(
        after_help = "Example:\n  kubectl schedsim what-if create deployment web --image example.com/web:2"
    )]
    Deployment(CreateDeployment),
    /// Create a Job from an image or a CronJob
    #[command(
        after_help = "Example:\n  kubectl schedsim what-if create job once --from cronjob/nightly"
    )]
    Job(CreateJob),
    /// Create a namespace
    #[command(alias = "ns")]
    #[command(after_help = "Example:\n  kubectl schedsim what-if create namespace shop")]
    Namespace {
        /// Its name
        name: String,
    },
}

#[derive(Clone, Debug, Args)]
pub struct CreateDeployment {
    /// Its name
    pub name: String,
    /// An image for each container
    #[arg(long, required = true, value_delimiter = ',')]
    pub image: Vec<String>,
    /// The number of replicas
    #[arg(short, long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_REPLICAS)), value_name = "N")]
    pub replicas: u32,
    #[arg(last = true, hide = true)]
    _command: Vec<String>,
}

#[derive(Clone, Debug, Args)]
pub struct CreateJob {
    /// Its name
    pub name: String,
    /// Its container's image
    #[arg(long, required_unless_present = "from")]
    pub image: Option<String>,
    /// The CronJob whose template it takes
    #[arg(long, conflicts_with = "image", value_name = "cronjob/NAME")]
    pub from: Option<String>,
    #[arg(last = true, hide = true, conflicts_with = "from")]
    _command: Vec<String>,
}

#[derive(Clone, Debug, Args)]
pub struct Run {
    /// The pod's name
    pub name: String,
    /// Its container's image
    #[arg(long)]
    pub image: String,
    /// Its labels [default: run=NAME]
    #[arg(short, long, value_delimiter = ',', value_name = "KEY=VALUE")]
    pub labels: Vec<String>,
    /// An annotation (repeatable)
    #[arg(long, value_name = "KEY=VALUE")]
    pub annotations: Vec<String>,
    /// Make its container privileged
    #[arg(long)]
    pub privileged: bool,
    /// A JSON merge patch of the pod
    #[arg(long, value_name = "JSON")]
    pub overrides: Option<String>,
    #[arg(hide = true)]
    _arguments: Vec<String>,
}

#[derive(Clone, Debug, Args)]
pub struct Replace {
    #[command(flatten)]
    pub files: Files,
    /// Delete each object and create it anew
    #[arg(long)]
    pub force: bool,
    /// Record the manifest for a later apply
    #[arg(long)]
    pub save_config: bool,
}

#[derive(Clone, Debug, Subcommand)]
pub enum Failure {
    /// Make nodes stop answering. Their Node objects stay
    #[command(aliases = ["nodes", "no"], after_help = FAIL_EXAMPLE)]
    Node(Nodes),
}

#[derive(Clone, Debug, Default, Args)]
pub struct Filter {
    /// A label selector, such as app=web
    #[arg(short = 'l', long)]
    pub selector: Option<Selector>,
    /// A field selector, such as spec.nodeName=worker-3
    #[arg(long, value_delimiter = ',', value_name = "FIELD=VALUE")]
    pub field_selector: Vec<String>,
    /// Every object of the type
    #[arg(long)]
    pub all: bool,
    /// Select in every namespace
    #[arg(short = 'A', long)]
    pub all_namespaces: bool,
}

#[derive(Clone, Debug, Args)]
pub struct Delete {
    /// TYPE NAME..., or TYPE/NAME...
    #[arg(value_name = "OBJECT")]
    pub targets: Vec<String>,
    /// Delete the objects that this file names
    #[arg(short, long, value_delimiter = ',', value_name = "PATH")]
    pub filename: Vec<PathBuf>,
    #[command(flatten)]
    pub filter: Filter,
    /// Seconds that a pod has to terminate; negative for its own grace period
    #[arg(long, default_value_t = -1, allow_negative_numbers = true, value_name = "SECONDS")]
    pub grace_period: i32,
    /// Remove pods at once
    #[arg(long)]
    pub force: bool,
    /// The same as --grace-period=1
    #[arg(long)]
    pub now: bool,
    /// What becomes of the objects' dependents
    #[arg(long, num_args = 0..=1, require_equals = true, default_value = "background", default_missing_value = "background", value_name = "HOW")]
    pub cascade: Cascade,
    /// How long to wait before giving up
    #[arg(long, value_parser = parse_duration, value_name = "DURATION")]
    pub timeout: Option<Duration>,
    /// With false, the next step does not wait until the objects are gone
    #[arg(long, num_args = 0..=1, require_equals = true, default_value = "true", default_missing_value = "true", action = ArgAction::Set)]
    #[arg(value_name = "BOOL", hide_possible_values = true)]
    pub wait: bool,
    /// A name that does not exist is no error
    #[arg(long)]
    pub ignore_not_found: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Cascade {
    #[value(alias = "true")]
    Background,
    Foreground,
    #[value(alias = "false")]
    Orphan,
}

#[derive(Clone, Debug, Args)]
pub struct Edit {
    /// TYPE NAME..., then the changes
    #[arg(required = true, value_name = "OBJECT|CHANGE")]
    pub words: Vec<String>,
    #[command(flatten)]
    pub filter: Filter,
    /// Replace a value that is already there
    #[arg(long)]
    pub overwrite: bool,
}

#[derive(Clone, Debug, Default, Args)]
pub struct Nodes {
    /// The nodes' names
    #[arg(required_unless_present = "selector", value_name = "NODE")]
    pub nodes: Vec<String>,
    /// A label selector, such as pool=old
    #[arg(short = 'l', long)]
    pub selector: Option<Selector>,
}

#[derive(Clone, Debug, Subcommand)]
pub enum Addition {
    /// Add nodes like an existing one
    #[command(alias = "nodes", after_help = ADD_EXAMPLE)]
    Node(AddNode),
}

#[derive(Clone, Debug, Args)]
pub struct AddNode {
    /// The node to copy, or a file that holds one
    #[arg(long, value_name = "NODE|FILE")]
    pub like: String,
    /// How many to add
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(0..=20_000), value_name = "N")]
    pub count: u32,
    /// A label to set on the new nodes
    #[arg(long, value_name = "KEY=VALUE", value_delimiter = ',')]
    pub label: Vec<String>,
}

#[derive(Clone, Debug, Default, Args)]
pub struct Drain {
    #[command(flatten)]
    pub nodes: Nodes,
    /// Leave DaemonSet pods where they are, instead of refusing
    #[arg(long)]
    pub ignore_daemonsets: bool,
    /// Evict pods that have emptyDir volumes, instead of refusing
    #[arg(long, alias = "delete-local-data")]
    pub delete_emptydir_data: bool,
    /// Evict pods that have no controller, instead of refusing
    #[arg(long)]
    pub force: bool,
    /// Delete pods without regard to their budgets
    #[arg(long)]
    pub disable_eviction: bool,
    /// Evict only the pods that match
    #[arg(long, value_name = "SELECTOR")]
    pub pod_selector: Option<Selector>,
    /// Seconds that a pod has to terminate; negative for its own grace period
    #[arg(long, default_value_t = -1, allow_negative_numbers = true, value_name = "SECONDS")]
    pub grace_period: i32,
    /// How long to wait for each node before giving up
    #[arg(long, value_parser = parse_duration, value_name = "DURATION")]
    pub timeout: Option<Duration>,
    /// Do not wait for a pod that should have gone this many seconds ago
    #[arg(
        long,
        default_value_t = 0,
        hide_default_value = true,
        value_name = "SECONDS"
    )]
    pub skip_wait_for_delete_timeout: u32,
}

#[derive(Clone, Debug, Args)]
pub struct Upgrade {
    /// The nodes' names
    #[arg(required_unless_present = "selector", value_name = "NODE")]
    pub nodes: Vec<String>,
    /// A label selector, such as pool=old
    #[arg(short = 'l', long)]
    pub selector: Option<Selector>,
    /// How many new nodes join before the old ones are drained
    #[arg(long, default_value_t = 1, value_name = "N")]
    pub surge: usize,
}

#[derive(Clone, Debug, Args)]
pub struct Targets {
    /// TYPE NAME..., or TYPE/NAME...
    #[arg(required = true, value_name = "OBJECT")]
    pub names: Vec<String>,
    #[command(flatten)]
    pub filter: Filter,
}

#[derive(Clone, Debug, Args)]
pub struct Scale {
    #[command(flatten)]
    pub targets: Targets,
    /// The new number of replicas
    #[arg(long, value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_REPLICAS)), value_name = "N")]
    pub replicas: u32,
    /// Scale only if it now has this many
    #[arg(long, allow_negative_numbers = true, value_name = "N")]
    pub current_replicas: Option<i64>,
    /// Wait this long for the pods to exist
    #[arg(long, value_parser = parse_duration, value_name = "DURATION")]
    pub timeout: Option<Duration>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum PatchType {
    Strategic,
    Merge,
    Json,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Subresource {
    Status,
    Resize,
    Scale,
}

#[derive(Clone, Debug, Args)]
pub struct Patch {
    /// TYPE NAME, or TYPE/NAME
    #[arg(required = true, value_name = "OBJECT")]
    pub targets: Vec<String>,
    /// The patch, as JSON or YAML
    #[arg(
        short,
        long,
        allow_hyphen_values = true,
        required_unless_present = "patch_file"
    )]
    pub patch: Option<String>,
    /// A file that holds the patch
    #[arg(long, conflicts_with = "patch", value_name = "PATH")]
    pub patch_file: Option<PathBuf>,
    /// How to apply it
    #[arg(long = "type", default_value = "strategic", value_name = "TYPE")]
    pub kind: PatchType,
    /// The subresource to patch
    #[arg(long)]
    pub subresource: Option<Subresource>,
}

#[derive(Clone, Debug, Subcommand)]
pub enum Set {
    /// Set containers' images
    #[command(
        after_help = "Example:\n  kubectl schedsim what-if set image deployment/web app=example.com/web:2"
    )]
    Image(SetImage),
    /// Set containers' requests and limits
    #[command(
        after_help = "Example:\n  kubectl schedsim what-if set resources deployment/web --requests cpu=500m"
    )]
    Resources(SetResources),
    /// Set an environment variable (NAME=VALUE), or remove one (NAME-)
    #[command(
        after_help = "Example:\n  kubectl schedsim what-if set env deployment/web LEVEL=debug"
    )]
    Env(SetEnv),
}

#[derive(Clone, Debug, Args)]
pub struct SetEnv {
    /// TYPE/NAME..., then the changes
    #[arg(required = true, value_name = "OBJECT|CHANGE")]
    pub words: Vec<String>,
    #[command(flatten)]
    pub filter: Filter,
    /// The containers to change; * stands for any text
    #[arg(short, long, default_value = "*")]
    pub containers: String,
    /// A change, as a flag (repeatable)
    #[arg(short, long, value_name = "NAME=VALUE")]
    pub env: Vec<String>,
    /// Text to put before each name that is set
    #[arg(long, value_name = "TEXT")]
    pub prefix: Option<String>,
}

#[derive(Clone, Debug, Args)]
pub struct SetImage {
    /// TYPE/NAME..., then CONTAINER=IMAGE...
    #[arg(required = true, value_name = "OBJECT|CHANGE")]
    pub words: Vec<String>,
    #[command(flatten)]
    pub filter: Filter,
}

#[derive(Clone, Debug, Args)]
pub struct SetResources {
    #[command(flatten)]
    pub targets: Targets,
    /// The containers to change; * stands for any text
    #[arg(short, long, default_value = "*")]
    pub containers: String,
    /// Such as cpu=500m,memory=1Gi
    #[arg(
        long,
        value_delimiter = ',',
        required_unless_present = "limits",
        value_name = "RESOURCE=QUANTITY"
    )]
    pub requests: Vec<String>,
    /// Such as cpu=1,memory=2Gi
    #[arg(long, value_delimiter = ',', value_name = "RESOURCE=QUANTITY")]
    pub limits: Vec<String>,
}

#[derive(Clone, Debug, Subcommand)]
pub enum Rollout {
    /// Replace every pod of these workloads
    #[command(after_help = "Example:\n  kubectl schedsim what-if rollout restart deployment/web")]
    Restart(Targets),
    /// Go back to an earlier pod template
    #[command(after_help = "Example:\n  kubectl schedsim what-if rollout undo deployment/web")]
    Undo {
        #[command(flatten)]
        targets: Targets,
        /// The revision; 0 for the one before the latest
        #[arg(long, default_value_t = 0, value_name = "N")]
        to_revision: u64,
    },
    /// Stop Deployments from rolling out changes
    #[command(after_help = "Example:\n  kubectl schedsim what-if rollout pause deployment/web")]
    Pause(Targets),
    /// Let paused Deployments roll out
    #[command(after_help = "Example:\n  kubectl schedsim what-if rollout resume deployment/web")]
    Resume(Targets),
    /// Wait until rollouts are complete
    #[command(
        after_help = "Example:\n  kubectl schedsim what-if apply -f web.yaml then rollout status deployment/web"
    )]
    Status {
        #[command(flatten)]
        targets: Targets,
        /// With false, do not wait
        #[arg(short, long, num_args = 0..=1, require_equals = true, default_value = "true", default_missing_value = "true", action = ArgAction::Set)]
        #[arg(value_name = "BOOL", hide_possible_values = true)]
        watch: bool,
        /// How long to wait for each workload before giving up
        #[arg(long, value_parser = parse_duration, value_name = "DURATION")]
        timeout: Option<Duration>,
    },
}
