//! A simulation as a pass or a fail.
//!
//! A [`Case`] is run as a `what-if`. Then `checks` finds the trouble in it, `expectations` holds it
//! against the scenario file, `baseline` excuses what happens with no change too, and `blame` traces
//! each finding to a line of the input.

mod baseline;
mod blame;
mod case;
mod checks;
mod expectations;
mod finding;
mod judge;
pub mod scenario;

pub use baseline::Baseline;
pub use case::Case;
pub use finding::{Check, Excuse, Finding, FindingSubject};
