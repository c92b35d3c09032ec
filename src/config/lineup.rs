//! Merges a profile's `plugins` with the defaults: who runs at each extension point, and with what weight.

use itertools::Itertools;

use super::schema::{Mention, Points};
use crate::{framework::Phase, plugins::Extension};

pub struct Lineup<'a> {
    points: &'a Points,
    /// With weights.
    multi_point: Vec<(&'a str, i64)>,
}

impl<'a> Lineup<'a> {
    /// A default that is enabled again keeps its place, unless it is also disabled.
    pub fn new(points: &'a Points, defaults: impl Iterator<Item = &'a Extension>) -> Self {
        let edits = &points.multi_point;
        let kept = defaults
            .filter(|default| !edits.disables(default.name))
            .map(|default| {
                (
                    default.name,
                    edits
                        .enabling(default.name)
                        .map_or(default.weight, Mention::weight),
                )
            });
        let added = edits
            .enabled
            .iter()
            .map(|mention| (mention.name.as_str(), mention.weight()));
        Self {
            points,
            multi_point: kept.chain(added).unique_by(|&(name, _)| name).collect(),
        }
    }

    pub fn multi_point(&self) -> impl Iterator<Item = &'a str> {
        self.multi_point.iter().map(|&(name, _)| name)
    }

    /// Every plugin that is enabled anywhere.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        let mentioned = self
            .points
            .all()
            .flat_map(|(_, edits)| &edits.enabled)
            .map(|mention| mention.name.as_str());
        self.multi_point().chain(mentioned).unique()
    }

    /// First the point's own entries that it would also inherit from multiPoint, then the other inherited ones, then
    /// the rest of its own.
    pub fn at(&self, phase: Phase, extends: impl Fn(&str) -> bool) -> Vec<&'a str> {
        let (_, edits) = self.points.at(phase);
        let inherited = self
            .multi_point()
            .filter(|name| extends(name) && !edits.disables(name))
            .collect_vec();
        let own = edits.enabled.iter().map(|mention| mention.name.as_str());
        let promoted = own.clone().filter(|name| inherited.contains(name));
        promoted
            .chain(inherited.iter().copied())
            .chain(own)
            .unique()
            .collect()
    }

    pub fn weight(&self, name: &str) -> i64 {
        let inherited = self
            .multi_point
            .iter()
            .find(|&&(other, _)| other == name)
            .map(|&(_, weight)| weight);
        self.points
            .score
            .enabling(name)
            .map(Mention::weight)
            .or(inherited)
            .unwrap_or(1)
    }
}
