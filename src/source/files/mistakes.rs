//! Files that are given by mistake, for which a parser's own complaint would not help.

use super::error::{Cause, Limit};

const HELM_WORDS: [&str; 6] = [
    "{{-",
    ".Values",
    ".Release",
    ".Chart",
    "{{ include",
    "{{ template",
];

/// A better place and cause for a fault at `offset`, if the text is one of the usual mistakes.
pub fn recognise(text: &str, offset: usize, cause: &Cause) -> Option<(usize, Cause)> {
    let lines = || {
        text.split_inclusive('\n').scan(0, |next, line| {
            Some((std::mem::replace(next, *next + line.len()), line))
        })
    };
    let is_malformed = matches!(
        cause,
        Cause::Syntax { .. } | Cause::NotAnObject(_) | Cause::Missing(_)
    );
    if is_malformed
        && let Some((start, _)) = lines().take(3).find(|(_, line)| starts_printout(line))
    {
        return Some((start, Cause::Printout));
    }
    if is_malformed && let Some(what) = other_file(text) {
        return Some((0, Cause::OtherFile(what)));
    }
    // The parser gives no place for these, and colour codes also look like brackets that never close.
    let has_no_place = matches!(cause, Cause::Syntax { .. } | Cause::Limit(Limit::Depth));
    if has_no_place
        && let Some((at, what)) = text
            .char_indices()
            .find_map(|(at, c)| Some((at, stray_character(c)?)))
    {
        return Some((at, Cause::Stray(what)));
    }
    let is_at_fault = |start: usize, line: &str| {
        (start..start + line.len()).contains(&offset) && line.len() < 200
    };
    let braces = lines().find_map(|(start, line)| {
        let braces = line.find("{{").filter(|&at| line[at..].contains("}}"))?;
        let is_helm = is_malformed && HELM_WORDS.iter().any(|word| line.contains(word));
        (is_helm || is_at_fault(start, line)).then_some(start + braces)
    });
    if let Some(offset) = braces.filter(|_| !matches!(cause, Cause::Limit(_))) {
        return Some((offset, Cause::Template));
    }
    let mut up_to_fault = lines().take_while(|&(start, _)| is_malformed && start <= offset);
    up_to_fault.find_map(
        |(start, line)| match line.starts_with("Error from server") {
            true => Some((start, Cause::SavedError)),
            false => Some((start, Cause::Stray(stray_text(line, start == 0)?))),
        },
    )
}

/// What a failed download or a wrong "save as" leaves, known by how it starts.
fn other_file(text: &str) -> Option<&'static str> {
    let starts = [
        ("<!doctype html", "a web page"),
        ("<html", "a web page"),
        ("{\\rtf", "a rich text document"),
        ("version https://git-lfs", "a Git LFS pointer"),
    ];
    let is_first = |start: &str| {
        text.get(..start.len())
            .is_some_and(|own| own.eq_ignore_ascii_case(start))
    };
    let has_line = |start: &str| text.lines().any(|line| line.starts_with(start));
    if !has_line("kind:")
        && (has_line("resources:") || has_line("bases:"))
        && !has_line("image:")
        && text.contains(".yaml")
    {
        return Some("a kustomization (render it first with `kustomize build`)");
    }
    let is_helm_report = is_first("NAME: ") && text.contains("\nLAST DEPLOYED: ");
    let known = starts
        .into_iter()
        .find(|(start, _)| is_first(start))
        .map(|(_, what)| what);
    known.or(is_helm_report.then_some("the report of `helm install`"))
}

fn stray_character(character: char) -> Option<&'static str> {
    match character {
        '\t' | '\n' | '\r' | '\u{85}' => None,
        '\0' => Some("a NUL byte, as left by UTF-16 that is appended to UTF-8,"),
        '\u{1b}' => Some("a terminal's colour code"),
        _ => character.is_control().then_some("a control character"),
    }
}

/// What comes along when a manifest is copied from a page or a chat.
fn stray_text(line: &str, is_first: bool) -> Option<&'static str> {
    if line.starts_with("```") {
        Some("a Markdown code fence")
    } else if line.starts_with("<<<<<<< ") {
        Some("a merge conflict's marker")
    } else if ["----", "--", "—", "–"].contains(&line.trim_end()) {
        Some("a separator other than `---`")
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
