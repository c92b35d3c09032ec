//! Files or a live cluster into the model; defaulting and admission.

mod admission;
mod assemble;
pub mod defaults;
pub mod defaults_storage;
mod files;
mod inventory;
mod live;
mod log;
mod omissions;
mod replace;
mod schema_violation;
mod snapshot;
mod text;

pub use admission::{Admission, Objection};
pub use assemble::{Loaded, assemble};
pub use files::{
    Document, Purpose, ReadError, files_at, misspelt_fields, parse_document, read_document,
    read_paths, to_yaml,
};
pub use inventory::{Entry, Inventory, Origin, Provenance, Skipped};
pub use live::{Connection, ConnectionFlags};
pub use log::read_log_end;
pub use schema_violation::SchemaViolation;
pub use snapshot::{save_snapshot, write_snapshot};
