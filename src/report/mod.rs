//! The versioned output types, and their renderers. They word what `analysis` found, and run no
//! simulation.

pub mod autoscaling;
pub mod capacity;
mod causes;
mod diagnosis;
mod explanation;
mod header;
mod invocation;
mod page;
pub mod plan;
mod refused;
pub mod resilience;
mod simulation;
mod skipped;
mod validation;
mod wording;
mod words;

pub use capacity::CapacityReport;
pub use diagnosis::Diagnosis;
pub use explanation::Explanation;
pub use header::{Header, Source};
pub use invocation::Invocation;
pub use page::{Detail, Page, printable};
pub use plan::PlanReport;
pub use resilience::ResilienceReport;
pub use simulation::{SimulationReport, Timeline};
pub use validation::Validation;
pub use wording::FAILURE_WORDING;

/// An answer, as data for programs and as a page for people.
pub trait Report: erased_serde::Serialize + Send {
    fn header(&self) -> &Header;

    /// Lays the answer out for people.
    fn render(&self, page: &mut Page, detail: Detail);

    /// False if it is the report of a check that failed.
    fn has_passed(&self) -> bool {
        true
    }

    /// The one report that has formats for CI.
    fn as_validation(&self) -> Option<&Validation> {
        None
    }
}

erased_serde::serialize_trait_object!(Report);
