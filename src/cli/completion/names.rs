//! Names from the cluster that the line is about. Whatever goes wrong, there are just no names.

use std::{collections::BTreeSet, env, path::PathBuf, sync::mpsc, thread, time::Duration};

use clap::Parser;
use k8s_openapi::api::core::v1::Namespace;
use kube::config::Kubeconfig;

use super::line::Line;
use crate::{
    cli::Options,
    model::{Kind, Labels, Resource, Symbol},
    source::{self, Connection, ConnectionFlags},
};

/// The shell is frozen for this long at most.
const DEADLINE: Duration = Duration::from_secs(2);
/// Lets a live read end by its own deadline, so that it stops a credential plugin that hangs.
const GRACE: Duration = Duration::from_millis(200);

#[derive(Parser)]
#[command(no_binary_name = true, args_override_self = true)]
struct GlobalOptions {
    #[command(flatten)]
    options: Options,
}

pub struct Names<'a> {
    /// `None` if they do not parse, for then it is not known which cluster is meant.
    options: Option<Options>,
    /// Whether objects of every namespace count.
    is_anywhere: bool,
    kinds: &'a [Kind],
}

impl<'a> Names<'a> {
    pub fn of(line: &Line<'_>, kinds: &'a [Kind]) -> Self {
        let global = line
            .program
            .options
            .iter()
            .filter(|(arg, _)| arg.is_global_set());
        let step = line.named_step();
        // Last, so that it wins over the program's.
        let own_namespace = step
            .iter()
            .flat_map(|step| &step.options)
            .filter(|(arg, _)| arg.get_id() == "namespace");
        let parsed = GlobalOptions::try_parse_from(
            global.chain(own_namespace).flat_map(|(_, words)| *words),
        );
        let is_anywhere = step.unwrap_or(&line.program).has("all_namespaces")
            || step.is_some_and(|step| step.command.get_name() == "drain");
        Self {
            options: parsed.ok().map(|parsed| parsed.options),
            is_anywhere,
            kinds,
        }
    }

    pub fn of_kind(&self, kind: Kind) -> BTreeSet<&'static str> {
        self.objects(kind)
            .into_iter()
            .map(|(name, _)| name.as_str())
            .collect()
    }

    pub fn labels(&self, kind: Kind) -> BTreeSet<(&'static str, &'static str)> {
        self.objects(kind)
            .iter()
            .flat_map(|(_, labels)| labels.iter())
            .collect()
    }

    /// The names that `--context`, `--cluster` or `--user` can take.
    pub fn in_kubeconfig(&self, flag: &str) -> BTreeSet<String> {
        let Some(options) = &self.options else {
            return BTreeSet::new();
        };
        let file = options
            .connection
            .kubeconfig
            .as_ref()
            .map_or_else(Kubeconfig::read, Kubeconfig::read_from);
        let Kubeconfig {
            contexts,
            clusters,
            auth_infos,
            ..
        } = file.unwrap_or_default();
        match flag {
            "context" => contexts.into_iter().map(|entry| entry.name).collect(),
            "cluster" => clusters.into_iter().map(|entry| entry.name).collect(),
            _ => auth_infos.into_iter().map(|entry| entry.name).collect(),
        }
    }

    fn objects(&self, kind: Kind) -> Vec<(Symbol, Labels)> {
        let Some(options) = &self.options else {
            return Vec::new();
        };
        let query = Query {
            kind,
            namespace: options.namespace.clone().filter(|name| !name.is_empty()),
            is_anywhere: self.is_anywhere || !kind.namespaced,
        };
        let (paths, flags, kinds) = (
            options.snapshot.clone(),
            options.connection.clone(),
            self.kinds.to_vec(),
        );
        let (sender, receiver) = mpsc::channel();
        let read = move || {
            sender.send(if paths.is_empty() {
                query.live(flags)
            } else {
                query.in_files(paths, &kinds)
            })
        };
        thread::spawn(read);
        receiver
            .recv_timeout(DEADLINE + GRACE)
            .ok()
            .flatten()
            .unwrap_or_default()
    }
}

struct Query {
    kind: Kind,
    namespace: Option<String>,
    is_anywhere: bool,
}

impl Query {
    fn scope<'a>(&'a self, default: &'a str) -> Option<&'a str> {
        (!self.is_anywhere).then(|| self.namespace.as_deref().unwrap_or(default))
    }

    fn live(&self, flags: ConnectionFlags) -> Option<Vec<(Symbol, Labels)>> {
        let connection = Connection::open(&ConnectionFlags {
            read_deadline: Some(DEADLINE),
            ..flags
        })
        .ok()?;
        connection
            .names(self.kind, self.scope(connection.default_namespace()))
            .ok()
    }

    fn in_files(&self, paths: Vec<PathBuf>, kinds: &[Kind]) -> Option<Vec<(Symbol, Labels)>> {
        // Standard input and pipes are for the real run to read.
        let is_stored =
            |path: &PathBuf| path.as_os_str() != "-" && (path.is_file() || path.is_dir());
        let paths: Vec<_> = paths.into_iter().map(with_home).filter(is_stored).collect();
        let wants_namespaces = self.kind == Namespace::KIND;
        let kinds = if wants_namespaces {
            kinds
        } else {
            std::slice::from_ref(&self.kind)
        };
        let entries = source::read_paths(&paths, kinds, source::Purpose::Snapshot, &|_, _| ())
            .ok()?
            .entries;
        let found = entries.iter().filter_map(|source::Entry { item, .. }| {
            let key = item.key();
            let namespace = if key.namespace.is_empty() {
                Symbol::from("default")
            } else {
                key.namespace
            };
            if item.kind() == self.kind {
                self.scope("default")
                    .is_none_or(|scope| scope == namespace.as_str())
                    .then(|| (key.name, item.labels()))
            } else {
                // A namespace that is in use exists.
                (wants_namespaces && item.kind().namespaced).then(|| (namespace, Labels::default()))
            }
        });
        Some(found.collect())
    }
}

/// fish hands on a word as it was typed, without expanding `~`.
fn with_home(path: PathBuf) -> PathBuf {
    path.strip_prefix("~")
        .ok()
        .zip(env::home_dir())
        .map(|(rest, home)| home.join(rest))
        .unwrap_or(path)
}
