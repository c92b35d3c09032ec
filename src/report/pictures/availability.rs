//! How many of each workload's pods are available, over time.

use std::{cmp::Reverse, collections::BTreeMap, time::Duration};

use itertools::Itertools;
use maud::{Markup, html};

use super::{
    Picture,
    parts::{left_out, legend, swatch, workload_name},
};
use crate::{
    analysis::{Rollout, WhatIf, WorkloadState},
    model::{format_duration, kinds},
    report::simulation::workloads,
};

const WORKLOADS_DRAWN: usize = 16;
/// Time is cut into this many slices, and each shows its lowest, so that no dip is too short to see.
const SLICES: usize = 72;
/// How many slices' width shows the state before the start, and after the end.
const MARGIN: usize = 4;

#[derive(Clone)]
pub struct Curves {
    /// The worst off first.
    drawn: Vec<Curve>,
    left_out: usize,
}

#[derive(Clone)]
struct Curve {
    state: WorkloadState,
    /// When the count changes, and to what.
    steps: Vec<(Duration, usize)>,
}

/// A Job's pods are meant to end, and a DaemonSet's to come and go with their nodes.
fn is_worth_drawing(state: &WorkloadState) -> bool {
    match state.id.0 {
        kind if kind == kinds::JOB || kind == kinds::CRON_JOB => false,
        kind if kind == kinds::DAEMON_SET => state.rollout != Rollout::None,
        _ => true,
    }
}

fn ends_short(state: &WorkloadState) -> bool {
    state.available < state.desired
}

impl Curves {
    pub fn of(what_if: &WhatIf) -> Self {
        let ledger = what_if.after.ledger();
        let states = what_if.workloads.iter();
        let mut states = states
            .filter(|it| ledger.availability.get(&it.id).is_some() && is_worth_drawing(it))
            .collect_vec();
        states.sort_by_key(|it| {
            let ends_worse = ends_short(it) && it.available < it.available_before;
            let percent_kept = (it.lowest_available * 100).checked_div(it.available_before);
            (
                Reverse((ends_worse, it.has_outage())),
                percent_kept.unwrap_or(100),
                it.id,
            )
        });
        let left_out = states.len().saturating_sub(WORKLOADS_DRAWN);
        states.truncate(WORKLOADS_DRAWN);

        let mut steps: BTreeMap<_, _> = states.iter().map(|it| (it.id, Vec::new())).collect();
        for change in ledger.availability_changes.iter() {
            if let Some(steps) = steps.get_mut(&change.workload) {
                steps.push((change.at, change.available));
            }
        }
        let drawn = states.into_iter().map(|state| Curve {
            state: state.clone(),
            steps: steps.remove(&state.id).unwrap_or_default(),
        });
        Self {
            drawn: drawn.collect(),
            left_out,
        }
    }

    pub fn picture(&self) -> Option<Picture> {
        let steps = self.drawn.iter().flat_map(|curve| &curve.steps);
        let end = steps.map(|&(at, _)| at).max()?;
        let mut entries = vec![
            (swatch("pic-area"), "available"),
            (swatch("pic-wanted"), "wanted at the end"),
        ];
        if self.drawn.iter().any(|curve| curve.state.has_outage()) {
            entries.push((swatch("pic-outage"), "none available"));
        }
        let body = html! {
            div.pic {
                (legend(entries))
                @for curve in &self.drawn { (curve.draw(end)) }
                div.pic-curve.pic-axis {
                    div {
                        @if end.is_zero() {
                            small { "before" } small { "0s" } small { "after" }
                        } @else {
                            small { "0s" }
                            @if end.as_secs() > 1 { small { (format_duration(Duration::from_secs(end.as_secs() / 2))) } }
                            small { (format_duration(end)) }
                        }
                    }
                }
            }
        };
        let caption = format!(
            "The available pods of each workload whose count changes, the worst off first. The time \
             leaves out how long pods and nodes take to start, so a real dip lasts longer. Jobs, \
             and DaemonSets that are not rolled out, are left out.{}",
            left_out(self.left_out, "other workload")
        );
        Some(Picture {
            title: "Availability over time",
            caption,
            body,
        })
    }
}

impl Curve {
    /// The count to show in each slice, margins included.
    fn slices(&self, end: Duration) -> Vec<usize> {
        let slice_of = |at: Duration| {
            let slice = (at.as_millis() * (SLICES as u128 - 1)).checked_div(end.as_millis());
            slice.map_or(SLICES / 2, |slice| slice as usize)
        };
        let mut now = self.state.available_before;
        let mut slices = vec![now; MARGIN];
        let mut steps = self.steps.iter().peekable();
        for slice in 0..SLICES {
            let mut lowest = usize::MAX;
            while let Some(&(_, available)) = steps.next_if(|&&(at, _)| slice_of(at) == slice) {
                if available < now {
                    lowest = lowest.min(available);
                }
                now = available;
            }
            slices.push(lowest.min(now));
        }
        slices.extend([now; MARGIN]);
        slices
    }

    /// Such as `3 at first, 2 at 0s, 3 at 30s`.
    fn title(&self) -> String {
        const MOMENTS_TOLD: usize = 8;
        let mut now = self.state.available_before;
        let mut words = vec![format!("{now} at first")];
        let moments = self.steps.chunk_by(|a, b| a.0 == b.0).collect_vec();
        for steps in moments.iter().take(MOMENTS_TOLD) {
            let (at, last) = steps[steps.len() - 1];
            let at = format_duration(at);
            let lowest = steps.iter().map(|&(_, it)| it).min().unwrap_or(last);
            if lowest < now.min(last) {
                words.push(format!("{lowest} and then {last} at {at}"));
            } else {
                words.push(format!("{last} at {at}"));
            }
            now = last;
        }
        if moments.len() > MOMENTS_TOLD {
            words.push("…".into());
        }
        words.join(", ")
    }

    fn draw(&self, end: Duration) -> Markup {
        let state = &self.state;
        let name = workloads::name(state.id);
        let slices = self.slices(end);
        let width = slices.len();
        let top = slices
            .iter()
            .copied()
            .fold(state.desired.max(1), usize::max);
        // One unit of height is one pod.
        let mut line = format!("M0 {}", top - slices[0]);
        let mut outages = Vec::new();
        let mut x = 0;
        for (length, &available) in slices.iter().dedup_with_count() {
            line += &format!("V{}H{}", top - available, x + length);
            if available == 0 && state.has_outage() {
                outages.push((x, length));
            }
            x += length;
        }
        let percent = |slices: usize| slices as f64 * 100.0 / width as f64;
        html! {
            div.pic-curve title={ (name) ": " (self.title()) } {
                span { (workload_name(&name)) }
                div {
                    @for (x, length) in outages {
                        i.pic-outage style=(format!("left:{:.2}%;width:{:.2}%", percent(x), percent(length))) {}
                    }
                    svg viewBox={ "0 0 " (width) " " (top) } preserveAspectRatio="none" {
                        path.pic-area d={ (line) "V" (top) "H0Z" } {}
                        path.pic-wanted d={ "M0 " (top - state.desired) "H" (width) } {}
                        path.pic-line d=(line) {}
                    }
                }
                small {
                    "was " (state.available_before) ", "
                    span.pic-bad[state.has_outage()] { "lowest " (state.lowest_available) } ", "
                    span.pic-bad[ends_short(state)] { "ends " (state.available) " of " (state.desired) }
                }
            }
        }
    }
}
