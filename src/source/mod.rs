//! Files or a live cluster into the model.

mod inventory;

pub use inventory::{Entry, Inventory, Origin, Provenance, Skipped};
