//! Near misses of mistyped names.

/// The candidate that `typed` was most likely meant to be.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let edits = strsim::osa_distance(&typed, &candidate);
        // People often leave off the generated end of a name.
        if typed.len() >= 3 && candidate.starts_with(&typed) {
            edits.min(1)
        } else {
            edits
        }
    };
    let most_edits = (typed.len() / 3).clamp(1, 4);
    let ranked = candidates
        .into_iter()
        .map(|candidate| (distance(candidate), candidate));
    let (edits, closest) = ranked.min()?;
    (edits <= most_edits).then_some(closest)
}

/// A sentence to append to a message, with its leading space; empty if nothing is near.
pub fn did_you_mean<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, candidates)
        .map(|name| format!(" Did you mean {name:?}?"))
        .unwrap_or_default()
}
