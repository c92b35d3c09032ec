//! Files or a live cluster into the model.

mod inventory;
mod live;

pub use inventory::{Entry, Inventory, Origin, Provenance, Skipped};
pub use live::{Connection, ConnectionFlags, LiveError};
