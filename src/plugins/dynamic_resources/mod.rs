//! DynamicResources: finds devices for a pod's ResourceClaims.
//!
//! `catalog` indexes the ResourceSlices, and lasts until one changes. In each cycle, `claims` finds
//! the pod's claims and `demand` flattens them into requests, each with one or more choices. For
//! one node, `allocator` gathers the pools that the node reaches, runs the `cel` selectors on each
//! device, and gives the results to `search`, which backtracks until every request has its devices.
//! `filter`, `score` and `binding` each call the allocator. It is deterministic, so Reserve finds
//! the devices that Filter found, and no state passes between the phases.
//!
//! Upstream: `pkg/scheduler/framework/plugins/dynamicresources/dynamicresources.go`.

mod allocator;
mod binding;
mod catalog;
mod cel;
mod claims;
mod demand;
mod errors;
mod features;
mod filter;
mod hints;
mod plugin;
mod score;
mod search;
mod shortfall;

pub use plugin::DynamicResources;
