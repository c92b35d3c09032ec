//! Decides whether a command, a flag or a value comes next, and offers those.

use clap::Arg;
use itertools::Itertools;

use super::{
    line::Line,
    offer::{Candidate, Offer},
    values,
};
use crate::{cli::steps, model::Kind, simulation::step::SEPARATOR};

/// What could complete `partial`, the word at the cursor.
pub fn offer(line: &Line<'_>, partial: &str, kinds: &[Kind]) -> Offer {
    let values_of = |arg, partial| values::offer(line, arg, partial, kinds).matching(partial);
    if let Some(arg) = line.awaited {
        return values_of(arg, partial);
    }
    if partial.starts_with('-') {
        let Some((flag, value)) = partial.split_once('=') else {
            return flags(line).matching(partial);
        };
        // The shell keeps `--flag=` on the line, so only values are offered.
        return match line.option(flag) {
            Some(option) => values_of(option.arg, value),
            None => Offer::default(),
        };
    }
    let clause = line.step.as_ref().unwrap_or(&line.program);
    let mut offer = Offer::default();
    if clause.positionals.is_empty() {
        for command in clause.command.get_subcommands() {
            let candidate = Candidate::described(command.get_name(), command.get_about());
            offer.candidates.push(candidate);
        }
    }
    if let Some(arg) = clause.next_positional() {
        offer = offer.and(values_of(arg, partial));
    }
    if is_step_whole(line) {
        offer.candidates.push(Candidate::new(SEPARATOR));
    }
    offer.matching(partial)
}

/// The step's long flags, and then the program's.
fn flags(line: &Line<'_>) -> Offer {
    let mut args: Vec<&Arg> = Vec::new();
    if let Some(step) = line.named_step() {
        args.extend(step.command.get_arguments());
    }
    args.extend(line.program.command.get_arguments());
    args.retain(|arg| !arg.is_hide_set());
    let mut offer = Offer::default();
    for arg in args.into_iter().unique_by(|&arg| arg.get_long()) {
        if let Some(long) = arg.get_long() {
            let candidate = Candidate::described(format!("--{long}"), arg.get_help());
            offer.candidates.push(candidate);
        }
    }
    offer
}

fn is_step_whole(line: &Line<'_>) -> bool {
    let Some(step) = line.named_step() else {
        return false;
    };
    !values::lacks_objects(step) && steps::check(&line.step_words).is_ok()
}
