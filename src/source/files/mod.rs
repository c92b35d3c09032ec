//! Manifests and snapshots, from files, folders or stdin.
//!
//! Bytes are decoded (`decode`), cut into pieces of one object each (`split`), parsed in parallel
//! (`object`) and gathered in file order (`collect`). `docs/input.md` says what is accepted.

mod collect;
mod decode;
mod document;
mod envelope;
mod error;
mod limits;
mod mistakes;
mod normalise;
mod object;
mod outline;
mod paths;
mod piece;
mod schema;
mod split;
#[cfg(test)]
mod tests;
mod violations;
mod yaml;

use std::{
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering},
};

pub use document::{Document, parse_document, read_document};
pub use error::ReadError;
pub use paths::files_at;
pub use schema::Purpose;
pub use yaml::to_yaml;

use self::{collect::Collector, paths::InputFile};
use crate::model::{Inventory, Kind};

/// Reads files, folders and `-` for stdin. `progress` gets the bytes read so far, and their total
/// if it is known.
pub fn read_paths(
    paths: &[PathBuf],
    kinds: &[Kind],
    purpose: Purpose,
    progress: &(dyn Fn(u64, Option<u64>) + Sync),
) -> Result<Inventory, ReadError> {
    let listings = paths
        .iter()
        .map(|path| paths::list(path))
        .collect::<Result<Vec<_>, _>>()?;
    let total = listings
        .iter()
        .flat_map(|listing| &listing.inputs)
        .map(InputFile::size)
        .sum();
    let done = AtomicU64::new(0);
    let on_read = |bytes| progress(done.fetch_add(bytes, Ordering::Relaxed) + bytes, total);

    let mut collector = Collector::new(kinds, purpose);
    for listing in listings {
        let objects_before = collector.objects();
        for input in &listing.inputs {
            let name = input.name();
            let text = input
                .open()
                .and_then(|bytes| decode::to_utf8(bytes, &on_read))
                .map_err(|error| ReadError::from(error).in_file(&name))?;
            collector.read(&name, text)?;
        }
        if let Some(warning) = listing.passed_over_warning() {
            collector.warn(warning);
        }
        if collector.objects() == objects_before {
            collector.warn(format!("{} holds no objects", listing.name));
        }
    }
    Ok(collector.finish())
}

/// Reads text that is already in memory. `name` stands for the file in origins and errors.
#[cfg(test)]
fn read_text(name: &str, text: &str, kinds: &[Kind]) -> Result<Inventory, ReadError> {
    let mut collector = Collector::new(kinds, Purpose::Snapshot);
    let text = decode::to_utf8(text.as_bytes(), &|_| ())
        .map_err(|error| ReadError::from(error).in_file(name))?;
    collector.read(name, text)?;
    Ok(collector.finish())
}
