//! Reads the cluster that the options name, and sets up the simulation.

use std::{
    cell::Cell,
    path::{Path, PathBuf},
};

use indicatif::HumanBytes;
use miette::{Result, bail, miette};

use super::{Options, progress::Progress, step_words};
use crate::{
    config,
    framework::{Release, Settings, Version},
    model::{Cluster, Item, Kind, Symbol, kinds::evidence},
    plugins::Registry,
    report::Source,
    simulation::{
        Simulation,
        step::{Action, AddNode, Step},
    },
    source::{self, Connection, Document, Inventory, Purpose, ReadError},
};

/// A source that is chosen but not yet read, so that mistakes in the steps surface before a long wait.
pub struct Input<'a> {
    options: &'a Options,
    registry: &'a Registry,
    connection: Option<Connection>,
    pub kinds: Vec<Kind>,
    pub progress: Progress,
    stdin_readers: Cell<usize>,
}

impl<'a> Input<'a> {
    pub fn open(options: &'a Options, registry: &'a Registry) -> Result<Self> {
        let connection = options
            .snapshot
            .is_empty()
            .then(|| Connection::open(&options.connection))
            .transpose()?;
        let (kinds, progress) = (registry.kinds(), Progress::start());
        Ok(Self {
            options,
            registry,
            connection,
            kinds,
            progress,
            stdin_readers: Cell::new(0),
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
        self.stdin_readers
            .update(|readers| readers + usize::from(path == Path::new("-")));
    }

    /// Where names resolve.
    pub fn namespace(&self) -> Symbol {
        let given = self
            .options
            .namespace
            .as_deref()
            .filter(|name| !name.is_empty());
        given
            .or(self.connection.as_ref().map(Connection::default_namespace))
            .unwrap_or("default")
            .into()
    }

    /// Refuses a `-n` that names no namespace.
    pub fn check_namespace(&self, cluster: &Cluster) -> Result<()> {
        let given = self
            .options
            .namespace
            .as_deref()
            .filter(|name| !name.is_empty() && !self.options.all_namespaces);
        Ok(given.map_or(Ok(()), |name| cluster.require_namespace(name))?)
    }

    fn read_files(&self, paths: &[PathBuf], purpose: Purpose) -> Result<Inventory, ReadError> {
        self.stdin_readers.update(|readers| {
            readers + paths.iter().filter(|path| *path == Path::new("-")).count()
        });
        let progress = &self.progress;
        source::read_paths(paths, &self.kinds, purpose, &|done, total| {
            let of_total = || {
                total
                    .map(|total| format!(" of {}", HumanBytes(total)))
                    .unwrap_or_default()
            };
            progress.say(|| format!("Reading {}{}", HumanBytes(done), of_total()));
        })
    }

    pub fn parse_steps(&self, words: &[String]) -> Result<Vec<Step>> {
        let mut parsed = Vec::new();
        for words in step_words::split(words) {
            parsed.push(self.complete_step(super::steps::parse(words)?, Path::new(""))?);
        }
        Ok(parsed)
    }

    /// Gives a step its namespace, kinds and manifests. Its relative paths start at `folder`.
    pub fn complete_step(&self, mut step: Step, folder: &Path) -> Result<Step, ReadError> {
        let resolve = |path: &PathBuf| {
            if path == Path::new("-") {
                path.clone()
            } else {
                folder.join(path)
            }
        };
        let paths: Vec<PathBuf> = step.action.files().iter().map(resolve).collect();
        if !paths.is_empty() {
            step.manifests = self.read_files(&paths, Purpose::Manifests)?;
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
    pub fn parse_addition(&self, like: &str) -> Result<Step> {
        let step = Step::new(Action::AddNode(AddNode {
            like: super::steps::node_model(like),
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

    pub fn read(&self) -> Result<Inventory> {
        let Some(connection) = &self.connection else {
            let mut inventory = self.read_files(&self.options.snapshot, Purpose::Snapshot)?;
            if self.options.connection.context.is_some() {
                inventory
                    .warnings
                    .push("--context is ignored, since --snapshot gives the cluster.".into());
            }
            self.options
                .input_warnings
                .replace(inventory.all_warnings());
            self.check_stdin()?;
            if inventory.entries.is_empty() {
                bail!(
                    help = "Save one with `kubectl schedsim snapshot FILE`.",
                    "the snapshot holds no nodes, pods or other objects that the simulation reads"
                );
            }
            return Ok(inventory);
        };
        self.check_stdin()?;
        let progress = &self.progress;
        progress.say(|| "Connecting".into());
        Ok(connection.read(&self.kinds, &|kind, count| {
            progress.say(|| format!("Listing {}: {count}", kind.plural))
        })?)
    }

    fn read_scheduler_config(&self, path: &Path) -> Result<Document> {
        let document = self.read_document(path)?;
        match config::in_config_map(&document.value)
            .map_err(|invalid| document.error_at(invalid))?
        {
            Some((key, text)) => Ok(source::parse_document(
                &format!("{key} in {}", path.display()),
                text,
            )?),
            None => Ok(document),
        }
    }

    fn settings(&self, document: Option<&Document>, release: Release) -> Result<Settings> {
        let value = document.map(|document| &document.value);
        config::settings(
            value,
            &self.options.treat_as_default,
            self.registry,
            release,
        )
        .map_err(|invalid| match document {
            Some(document) => document.error_at(invalid).into(),
            None => miette!("the default profile cannot be built: {invalid}"),
        })
    }

    pub fn load(&self) -> Result<(Simulation, Source)> {
        self.load_after(|_| ())
    }

    /// Like `load`, once `prepare` has had the objects as they were read.
    pub fn load_after(&self, prepare: impl FnOnce(&mut Inventory)) -> Result<(Simulation, Source)> {
        let options = self.options;
        let document = options
            .scheduler_config
            .as_deref()
            .map(|path| self.read_scheduler_config(path))
            .transpose()?;
        let groups = options.autoscale.iter().filter(|_| options.may_autoscale);
        let groups = groups
            .map(|(like, max)| Ok((self.parse_addition(like)?, *max)))
            .collect::<Result<Vec<_>>>()?;
        let mut inventory = self.read()?;
        self.progress.say(|| "Simulating".into());
        prepare(&mut inventory);
        let version = options.kube_version.or_else(|| version_of(&inventory));
        let mut release = Release::new(version.unwrap_or(Version::NEWEST_VERIFIED));
        for (name, on) in &options.feature_gates {
            release
                .set_gate(name, *on)
                .map_err(|cause| miette!("{cause}"))?;
        }
        let settings = self.settings(document.as_ref(), release)?;
        let source = Source {
            invocation: options.invocation(inventory.provenance.context.as_deref()),
            context: inventory.provenance.context.clone(),
            files: options
                .snapshot
                .iter()
                .map(|path| path.display().to_string())
                .collect(),
            taken_at: inventory
                .provenance
                .taken_at
                .filter(|_| self.connection.is_none()),
            version_assumed: version.is_none(),
            scheduler_config: options
                .scheduler_config
                .as_ref()
                .map(|path| path.display().to_string()),
            feature_gates: options
                .feature_gates
                .iter()
                .map(|(name, on)| format!("{name}={on}"))
                .collect(),
        };
        let loaded = source::assemble(inventory, &settings.release);
        let mut simulation = Simulation::new(loaded, settings);
        groups
            .iter()
            .try_for_each(|(addition, max)| simulation.autoscale_with(addition, *max))?;
        if groups.len() < options.autoscale.len() {
            simulation.notes.add(
                "--autoscale is ignored: it applies to what-if, validate and resilience.".into(),
            );
        }
        Ok((simulation, source))
    }
}

/// The API server's version or, in a plain dump, the newest kubelet's, which cannot be ahead of it.
fn version_of(inventory: &Inventory) -> Option<Version> {
    let kubelets = inventory
        .entries
        .iter()
        .filter_map(|entry| match &entry.item {
            Item::Node(node) if !node.status.node_info.kubelet_version.is_empty() => {
                node.status.node_info.kubelet_version.parse().ok()
            }
            _ => None,
        });
    inventory
        .provenance
        .server_version
        .as_deref()
        .and_then(|text| text.parse().ok())
        .or_else(|| kubelets.max())
}
