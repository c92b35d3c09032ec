//! Native gang scheduling.
