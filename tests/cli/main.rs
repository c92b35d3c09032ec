//! Tests that run the binary as a user would. They are one program, since each takes a while to
//! link.

mod autoscale;
mod backlog;
mod capacity;
mod completion;
mod conformance;
mod control_plane;
mod devices;
mod diagnose;
mod docs;
mod fixes;
mod fixtures;
mod fuzz;
mod gangs;
mod help;
mod input;
mod limits;
mod live;
mod live_faults;
#[path = "../../src/source/live/mock_server.rs"]
mod mock_server;
mod outside_plugins;
mod plan;
mod profiles;
mod released_api;
mod resilience;
mod sampling;
mod schemas;
mod stranded;
mod support;
mod validate;
mod validate_formats;
mod volumes;
mod what_if;
mod workloads;
