//! `snapshot`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use clap::Args;
use miette::{Result, bail};

use super::{Options, input::Input, options::Format, output};
use crate::{
    model::{Kind, kinds::evidence},
    plugins::Registry,
    report::printable,
    source,
};

/// Save what the simulation needs, safe to share
///
/// The file holds no env values, args, last-applied annotations, Secrets or ConfigMaps. Read it back with --snapshot.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kubectl schedsim snapshot prod.json\n  kubectl schedsim --snapshot dump.yaml snapshot shareable.json"
)]
pub struct Snapshot {
    /// Where to write it [default: standard output]
    file: Option<PathBuf>,
}

impl Snapshot {
    pub fn run(self, options: &Options, registry: &Registry) -> Result<()> {
        if !matches!(options.output, Format::Table | Format::Json) {
            bail!("a snapshot is always JSON: leave out -o");
        }
        let target = self.file.as_ref().and_then(|path| path.canonicalize().ok());
        if let Some(input) = options
            .snapshot
            .iter()
            .find(|input| target.is_some() && input.canonicalize().ok() == target)
        {
            bail!(
                "{} is also the input, and a snapshot keeps only part of it: name another file",
                input.display()
            );
        }
        let mut inventory = Input::open(options, registry)?.with_evidence().read()?;
        inventory
            .entries
            .retain(|entry| !evidence::is_unrelated_event(&entry.item));
        if let Some(version) = options.kube_version {
            inventory.provenance.server_version = Some(format!("v{version}"));
        }
        options.input_warnings.take();
        output::warn(&inventory.all_warnings(), options.color);
        let annotations = registry.annotation_prefixes();
        let Some(path) = self
            .file
            .filter(|path| path != Path::new("-") && path != Path::new("/dev/stdout"))
        else {
            return output::to_stdout(|out| source::write_snapshot(&inventory, &annotations, out));
        };
        source::save_snapshot(&inventory, &annotations, &path)?;
        let count = |kind| {
            inventory
                .entries
                .iter()
                .filter(|entry| entry.item.kind() == kind)
                .count()
        };
        let (nodes, pods, path) = (count(Kind::NODE), count(Kind::POD), path.to_string_lossy());
        let others = inventory.entries.len() - nodes - pods;
        output::to_stdout(|out| {
            writeln!(
                out,
                "Saved {} (nodes: {nodes}, pods: {pods}, other objects: {others}).",
                printable(&path)
            )
        })
    }
}
