//! Hints, events and preemption.
