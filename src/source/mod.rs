//! Files or a live cluster into the model.

mod inventory;
mod live;
mod snapshot;

pub use inventory::{Entry, Inventory, Origin, Provenance, Skipped};
pub use live::{Connection, ConnectionFlags, LiveError};
pub use snapshot::{SnapshotError, save_snapshot, write_snapshot};
