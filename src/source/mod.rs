//! Files or a live cluster into the model.

mod files;
mod inventory;
mod live;
mod snapshot;

pub use files::{Document, ReadError, parse_document, read_document, read_paths, read_text, to_yaml};
pub use inventory::{Entry, Inventory, Origin, Provenance, Skipped};
pub use live::{Connection, ConnectionFlags, LiveError};
pub use snapshot::{SnapshotError, save_snapshot, write_snapshot};
