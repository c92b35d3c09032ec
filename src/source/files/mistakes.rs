//! Files that are given by mistake, for which a parser's own complaint would not help.

use super::error::Cause;

const HELM_WORDS: [&str; 6] = ["{{-", ".Values", ".Release", ".Chart", "{{ include", "{{ template"];

/// A better place and cause for a fault at `offset`, if the text is one of the usual mistakes.
pub fn recognise(text: &str, offset: usize, cause: &Cause) -> Option<(usize, Cause)> {
    let lines =
        || text.split_inclusive('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)));
    let is_malformed = matches!(cause, Cause::Syntax { .. } | Cause::NotAnObject(_) | Cause::Missing(_));
    if is_malformed && let Some((start, _)) = lines().take(3).find(|(_, line)| starts_printout(line)) {
        return Some((start, Cause::Printout));
    }
    let is_at_fault = |start: usize, line: &str| (start..start + line.len()).contains(&offset) && line.len() < 200;
    let braces = lines().find_map(|(start, line)| {
        let braces = line.find("{{").filter(|&at| line[at..].contains("}}"))?;
        let is_helm = is_malformed && HELM_WORDS.iter().any(|word| line.contains(word));
        (is_helm || is_at_fault(start, line)).then_some(start + braces)
    });
    braces.filter(|_| !matches!(cause, Cause::Limit(_))).map(|offset| (offset, Cause::Template))
}

/// The heading of a `kubectl get` table, or the first line of `kubectl describe`.
fn starts_printout(line: &str) -> bool {
    let is_heading = !line.contains(|c: char| c.is_lowercase() || c == ':')
        && line.split_whitespace().take(2).any(|word| word == "NAME");
    is_heading || line.starts_with("Name:  ")
}
