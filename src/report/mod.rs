//! The versioned output types, and their renderers.

mod autoscaling;
mod capacity;
mod causes;
mod diagnosis;
mod explanation;
mod header;
mod invocation;
mod page;
mod plan;
mod resilience;
mod simulation;
mod skipped;
mod validation;
mod words;

pub use capacity::CapacityReport;
pub use diagnosis::Diagnosis;
pub use explanation::Explanation;
pub use header::{Header, Source};
pub use invocation::Invocation;
pub use page::{Page, printable};
pub use plan::PlanReport;
pub use resilience::ResilienceReport;
pub use simulation::SimulationReport;
pub use validation::Validation;

/// An answer, as data for programs and as a page for people.
pub trait Report: erased_serde::Serialize + Send {
    fn header(&self) -> &Header;

    /// With `is_wide`, nothing is grouped or cut short.
    fn write(&self, page: &mut Page, is_wide: bool);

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
