//! Reads the cluster that the options name, and sets up the simulation.

use std::{
    cell::Cell,
    path::{Path, PathBuf},
};

use indicatif::HumanBytes;
use miette::{Result, bail, miette};

use super::{context::Context, options::Options, progress::Progress, steps};
use crate::{
    config,
    framework::{Release, Settings, Version},
    model::{
        Cluster, Inventory, Item, Kind, Resource, Symbol,
        kinds::{evidence, pod_groups::PodGroup},
    },
    report::Source,
    simulation::{
        Simulation,
        step::{Action, AddNode, Step},
    },
    source::{self, Connection, Document, Purpose, ReadError},
};

/// The path that stands for standard input.
const STDIN: &str = "-";

/// A source that is chosen but not yet read, so that mistakes in the steps surface before a long
/// wait.
pub struct Input<'a> {
    context: &'a Context<'a>,
    pub options: &'a Options,
    /// `None` for a snapshot.
    connection: Option<Connection>,
    pub kinds: Vec<Kind>,
    pub progress: Progress,
    stdin_readers: Cell<usize>,
    /// Whether anything read so far holds a native PodGroup.
    has_pod_groups: Cell<bool>,
}

/// A cluster that is ready to simulate.
pub struct LoadedCluster {
    pub simulation: Simulation,
    /// Where it came from, for the report.
    pub source: Source,
}

impl<'a> Input<'a> {
    pub fn open(context: &'a Context<'a>) -> Result<Self> {
        let options = &context.options;
        let connection = if options.snapshot.is_empty() {
            Some(Connection::open(&options.connection)?)
        } else {
            None
        };
        Ok(Self {
            context,
            options,
            connection,
            kinds: context.registry.kinds(),
            progress: Progress::start(),
            stdin_readers: Cell::new(0),
            has_pod_groups: Cell::new(false),
        })
    }

    /// Reads Leases and Events too, which the simulation has no use for.
    pub fn with_evidence(mut self) -> Self {
        self.kinds.extend(if self.connection.is_some() {
            evidence::LIVE
        } else {
            evidence::IN_FILES
        });
        self
    }

    pub fn connection(&self) -> Option<&Connection> {
        self.connection.as_ref()
    }

    /// Counts a reader of `path`, since stdin can have only one.
    pub fn note_reader(&self, path: &Path) {
        if path == Path::new(STDIN) {
            self.stdin_readers.update(|readers| readers + 1);
        }
    }

    /// Where names resolve.
    pub fn namespace(&self) -> Symbol {
        match (&self.options.namespace, &self.connection) {
            (Some(given), _) => given.as_str().into(),
            (None, Some(connection)) => connection.default_namespace().into(),
            (None, None) => "default".into(),
        }
    }

    /// Refuses a `-n` that names no namespace.
    pub fn check_namespace(&self, cluster: &Cluster) -> Result<()> {
        if !self.options.all_namespaces
            && let Some(given) = &self.options.namespace
        {
            cluster.require_namespace(given)?;
        }
        Ok(())
    }

    fn read_files(&self, paths: &[PathBuf], purpose: Purpose) -> Result<Inventory, ReadError> {
        for path in paths {
            self.note_reader(path);
        }
        let progress = &self.progress;
        source::read_paths(paths, &self.kinds, purpose, &|done, total| {
            progress.say(|| match total {
                Some(total) => format!("Reading {} of {}", HumanBytes(done), HumanBytes(total)),
                None => format!("Reading {}", HumanBytes(done)),
            });
        })
    }

    /// Completes the steps of the command line.
    pub fn complete_steps(&self, steps: Vec<Step>) -> Result<Vec<Step>, ReadError> {
        steps
            .into_iter()
            .map(|step| self.complete_step(step, Path::new("")))
            .collect()
    }

    /// Gives a step its namespace, kinds and manifests. Its relative paths start at `folder`.
    pub fn complete_step(&self, mut step: Step, folder: &Path) -> Result<Step, ReadError> {
        let locate = |path: &PathBuf| {
            if path == Path::new(STDIN) {
                path.clone()
            } else {
                folder.join(path)
            }
        };
        if let Action::Patch(patch) = &mut step.action
            && let Some(path) = &patch.patch_file
        {
            patch.patch = self.read_document(&locate(path))?.value;
        }
        let paths: Vec<_> = step.action.files().iter().map(locate).collect();
        if !paths.is_empty() {
            step.manifests = self.read_files(&paths, Purpose::Manifests)?;
            self.note_pod_groups(&step.manifests);
        }
        step.default_namespace = self.namespace();
        step.kinds.clone_from(&self.kinds);
        Ok(step)
    }

    pub fn read_document(&self, path: &Path) -> Result<Document, ReadError> {
        self.note_reader(path);
        source::read_document(path)
    }

    /// The step that adds one node like this node or file.
    pub fn add_node_step(&self, like: &str) -> Result<Step> {
        let step = Step::new(Action::AddNode(AddNode {
            like: steps::node_model(like),
            count: 1,
            labels: Vec::new(),
        }));
        Ok(self.complete_step(step, Path::new(""))?)
    }

    pub fn check_stdin(&self) -> Result<()> {
        if self.stdin_readers.get() > 1 {
            bail!("standard input (-) can be read only once: give the other input as a file");
        }
        Ok(())
    }

    /// Reads the cluster's objects.
    pub fn read(&self) -> Result<Inventory> {
        match &self.connection {
            Some(connection) => self.read_live(connection),
            None => self.read_snapshot(),
        }
    }

    fn read_live(&self, connection: &Connection) -> Result<Inventory> {
        self.check_stdin()?;
        let progress = &self.progress;
        progress.say(|| "Connecting".into());
        Ok(connection.read(&self.kinds, &|kind, count| {
            progress.say(|| format!("Listing {}: {count}", kind.plural));
        })?)
    }

    fn read_snapshot(&self) -> Result<Inventory> {
        let mut inventory = self.read_files(&self.options.snapshot, Purpose::Snapshot)?;
        if self.options.connection.context.is_some() {
            let warning = "--context is ignored, since --snapshot gives the cluster.";
            inventory.warnings.push(warning.into());
        }
        self.context.keep_input_warnings(inventory.all_warnings());
        self.check_stdin()?;
        if inventory.entries.is_empty() {
            bail!(
                help = "Save one with `kubectl schedsim snapshot FILE`.",
                "the snapshot holds no nodes, pods or other objects that the simulation reads"
            );
        }
        Ok(inventory)
    }

    /// `None` without `--scheduler-config`.
    fn read_scheduler_config(&self) -> Result<Option<Document>> {
        let Some(path) = &self.options.scheduler_config else {
            return Ok(None);
        };
        let document = self.read_document(path)?;
        let embedded =
            config::in_config_map(&document.value).map_err(|invalid| document.error_at(invalid))?;
        let Some((key, text)) = embedded else {
            return Ok(Some(document));
        };
        let name = format!("{key} in {}", path.display());
        Ok(Some(source::parse_document(&name, text)?))
    }

    fn release(&self, version: Version) -> Result<Release> {
        let mut release = Release::new(version);
        for gate in &self.options.feature_gates {
            release
                .set_gate(&gate.name, gate.enabled)
                .map_err(|cause| miette!("{cause}"))?;
        }
        if self.has_pod_groups.get() && release.behaviour.has_pod_groups {
            self.assume_gang_gates(&mut release)?;
        }
        Ok(release)
    }

    fn note_pod_groups(&self, inventory: &Inventory) {
        let mut entries = inventory.entries.iter();
        if entries.any(|entry| entry.item.kind() == PodGroup::KIND) {
            self.has_pod_groups.set(true);
        }
    }

    /// Only a cluster with these gates on has a use for a PodGroup. `--feature-gates` comes first.
    fn assume_gang_gates(&self, release: &mut Release) -> Result<()> {
        let mut needed = vec!["GenericWorkload"];
        if !release.behaviour.queues_pod_groups {
            needed.push("GangScheduling");
        }
        let given = &self.options.feature_gates;
        if given
            .iter()
            .any(|gate| !gate.enabled && needed[0] == gate.name)
        {
            return Ok(());
        }
        needed.retain(|name| given.iter().all(|gate| gate.name != *name));
        for name in &needed {
            release
                .set_gate(name, true)
                .map_err(|cause| miette!("{cause}"))?;
        }
        if !needed.is_empty() {
            release.warnings.push(format!(
                "The input holds a PodGroup, so these feature gates are taken to be on: {}. They \
                 are off by default, and --feature-gates overrules this.",
                needed.join(", ")
            ));
        }
        Ok(())
    }

    fn settings(&self, document: Option<&Document>, release: Release) -> Result<Settings> {
        let value = document.map(|document| &document.value);
        config::settings(
            value,
            &self.options.treat_as_default,
            self.context.registry,
            release,
        )
        .map_err(|invalid| match document {
            Some(document) => document.error_at(invalid).into(),
            None => miette!("the default profile cannot be built: {invalid}"),
        })
    }

    pub fn load(&self) -> Result<LoadedCluster> {
        self.load_after(|_| ())
    }

    /// Like `load`, once `prepare` has had the objects as they were read.
    pub fn load_after(&self, prepare: impl FnOnce(&mut Inventory)) -> Result<LoadedCluster> {
        let options = self.options;
        // The small files come first, so that a mistake in one does not wait for the cluster.
        let scheduler_config = self.read_scheduler_config()?;
        let mut additions = Vec::new();
        for group in &options.autoscale {
            additions.push(self.add_node_step(&group.like)?);
        }
        let mut inventory = self.read()?;
        self.progress.say(|| "Simulating".into());
        prepare(&mut inventory);
        self.note_pod_groups(&inventory);

        let version = options.kube_version.or_else(|| version_of(&inventory));
        let release = self.release(version.unwrap_or(Version::NEWEST_VERIFIED))?;
        let settings = self.settings(scheduler_config.as_ref(), release)?;
        let source = self.source_of(&inventory, version);
        let mut simulation = Simulation::new(inventory, settings);
        for (addition, group) in additions.iter().zip(&options.autoscale) {
            simulation.autoscale_with(addition, group.max)?;
        }
        if options.is_autoscale_ignored {
            let note = "--autoscale is ignored: it applies to what-if, validate and resilience.";
            simulation.notes.add(note.into());
        }
        Ok(LoadedCluster { simulation, source })
    }

    /// `version` is `None` if neither the options nor the cluster give one.
    fn source_of(&self, inventory: &Inventory, version: Option<Version>) -> Source {
        let options = self.options;
        let provenance = &inventory.provenance;
        let shown = |path: &PathBuf| path.display().to_string();
        Source {
            invocation: options.invocation(provenance.context.as_deref()),
            context: provenance.context.clone(),
            files: options.snapshot.iter().map(shown).collect(),
            taken_at: match self.connection {
                Some(_) => None,
                None => provenance.taken_at,
            },
            version_assumed: version.is_none(),
            scheduler_config: options.scheduler_config.as_ref().map(shown),
            feature_gates: options
                .feature_gates
                .iter()
                .map(ToString::to_string)
                .collect(),
        }
    }
}

/// The API server's version or, in a plain dump, the newest kubelet's, which cannot be ahead of it.
fn version_of(inventory: &Inventory) -> Option<Version> {
    if let Some(text) = &inventory.provenance.server_version
        && let Ok(version) = text.parse()
    {
        return Some(version);
    }
    let entries = inventory.entries.iter();
    entries
        .filter_map(|entry| kubelet_version(&entry.item))
        .max()
}

fn kubelet_version(item: &Item) -> Option<Version> {
    match item {
        Item::Node(node) if !node.status.node_info.kubelet_version.is_empty() => {
            node.status.node_info.kubelet_version.parse().ok()
        }
        _ => None,
    }
}
