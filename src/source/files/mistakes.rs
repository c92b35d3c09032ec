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
    if let Some(offset) = braces.filter(|_| !matches!(cause, Cause::Limit(_))) {
        return Some((offset, Cause::Template));
    }
    let mut up_to_fault = lines().take_while(|&(start, _)| is_malformed && start <= offset);
    up_to_fault.find_map(|(start, line)| Some((start, Cause::Stray(stray_text(line, start == 0)?))))
}

/// What comes along when a manifest is copied from a page or a chat.
fn stray_text(line: &str, is_first: bool) -> Option<&'static str> {
    if line.starts_with("```") {
        Some("a Markdown code fence")
    } else if is_first && line.starts_with("//") {
        Some("a `//` comment")
    } else {
        (line.contains(":\u{a0}") || line.starts_with('\u{a0}')).then_some("a no-break space")
    }
}

/// The heading of a `kubectl get` table, or the first line of `kubectl describe`.
fn starts_printout(line: &str) -> bool {
    let is_heading = !line.contains(|c: char| c.is_lowercase() || c == ':')
        && line.split_whitespace().take(2).any(|word| word == "NAME");
    is_heading || line.starts_with("Name:  ")
}
