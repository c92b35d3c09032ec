//! The plugins that weigh a pod's requests against a node's resources.

mod args;
mod balanced;
mod fit;
mod memo;
mod scored;
mod strategy;

pub use balanced::BalancedAllocation;
pub use fit::Fit;
pub use strategy::{Curve, ShapePoint};
