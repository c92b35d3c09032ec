//! DynamicResources: finds devices for a pod's ResourceClaims.
//!
//! `catalog` indexes the ResourceSlices, and lasts until one changes. In each cycle, `claims` finds
//! the pod's claims and `demand` flattens them into requests, each with one or more choices.
//! `extended` adds the requests that the pod's extended resources imply on a node. For one node,
//! `inventory` weighs each device by the `cel` selectors, its taints, `counters` and `capacity`, and
//! `allocator` gives the results to `search`, which backtracks until every request has its devices.
//! `filter`, `score` and `binding` each call the allocator. It is deterministic, so Reserve finds
//! the devices that Filter found, and no state passes between the phases.
//!
//! Upstream: `pkg/scheduler/framework/plugins/dynamicresources/dynamicresources.go`.

mod allocator;
mod binding;
mod capacity;
mod catalog;
mod cel;
mod claims;
mod counters;
mod demand;
mod errors;
mod extended;
mod features;
mod filter;
mod hints;
mod inventory;
mod plugin;
mod score;
mod search;
mod shortfall;
mod unmet;

pub use extended::DeviceResources;
pub use plugin::DynamicResources;
