//! Files that are given by mistake, for which a parser's own complaint would not help.

use super::error::{Limit, ReadCause};

const HELM_WORDS: [&str; 6] = [
    "{{-",
    ".Values",
    ".Release",
    ".Chart",
    "{{ include",
    "{{ template",
];

/// A longer line is more likely a whole JSON object than a line of a template.
const LONGEST_TEMPLATE_LINE: usize = 199;

/// One of the usual mistakes, and where it shows.
pub struct Mistake {
    pub offset: usize,
    pub cause: ReadCause,
}

/// A better place and cause for a fault at `offset`, if the text is one of the usual mistakes.
pub fn recognise(text: &str, offset: usize, cause: &ReadCause) -> Option<Mistake> {
    let mistake = |offset, cause| Some(Mistake { offset, cause });
    if is_malformed(cause) {
        for (start, line) in lines_with_offsets(text).take(3) {
            if starts_printout(line) {
                return mistake(start, ReadCause::Printout);
            }
        }
        if let Some(what) = other_file(text) {
            return mistake(0, ReadCause::OtherFile(what));
        }
    }
    // The parser gives no place for control characters, and colour codes also look like brackets
    // that never close.
    if matches!(
        cause,
        ReadCause::Syntax { .. } | ReadCause::Limit(Limit::Depth)
    ) {
        for (at, character) in text.char_indices() {
            if let Some(what) = stray_character(character) {
                return mistake(at, ReadCause::Stray(what));
            }
        }
    }
    if let Some(at) = find_template_action(text, offset, cause) {
        return mistake(at, ReadCause::Template);
    }
    if is_malformed(cause) {
        for (start, line) in lines_with_offsets(text).take_while(|&(start, _)| start <= offset) {
            if line.starts_with("Error from server") {
                return mistake(start, ReadCause::SavedError);
            }
            if start == 0 && line.starts_with("//") {
                return mistake(start, ReadCause::Stray("a `//` comment"));
            }
            if let Some(what) = stray_text(line) {
                return mistake(start, ReadCause::Stray(what));
            }
        }
    }
    None
}

/// Whether the text is no object at all, as against an object with a bad field.
fn is_malformed(cause: &ReadCause) -> bool {
    matches!(
        cause,
        ReadCause::Syntax { .. } | ReadCause::NotAnObject(_) | ReadCause::Missing(_)
    )
}

fn lines_with_offsets(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    text.split_inclusive('\n').map(move |line| {
        let start = end;
        end += line.len();
        (start, line)
    })
}

/// The offset of a `{{ ... }}` that is plainly Helm's, or that is on the line of the fault.
fn find_template_action(text: &str, fault: usize, cause: &ReadCause) -> Option<usize> {
    if matches!(cause, ReadCause::Limit(_)) {
        return None;
    }
    for (start, line) in lines_with_offsets(text) {
        let Some(braces) = line.find("{{") else {
            continue;
        };
        if !line[braces..].contains("}}") {
            continue;
        }
        let is_helm = is_malformed(cause) && HELM_WORDS.iter().any(|word| line.contains(word));
        let has_fault = (start..start + line.len()).contains(&fault);
        if is_helm || (has_fault && line.len() <= LONGEST_TEMPLATE_LINE) {
            return Some(start + braces);
        }
    }
    None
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
    if is_first("NAME: ") && text.contains("\nLAST DEPLOYED: ") {
        return Some("the report of `helm install`");
    }
    let (_, what) = starts.into_iter().find(|(start, _)| is_first(start))?;
    Some(what)
}

fn stray_character(character: char) -> Option<&'static str> {
    match character {
        '\t' | '\n' | '\r' | '\u{85}' => None,
        '\0' => Some("a NUL byte, as left by UTF-16 that is appended to UTF-8,"),
        '\u{1b}' => Some("a terminal's colour code"),
        _ if character.is_control() => Some("a control character"),
        _ => None,
    }
}

/// What comes along when a manifest is copied from a page or a chat.
fn stray_text(line: &str) -> Option<&'static str> {
    if line.starts_with("```") {
        Some("a Markdown code fence")
    } else if line.starts_with("<<<<<<< ") {
        Some("a merge conflict's marker")
    } else if ["----", "--", "—", "–"].contains(&line.trim_end()) {
        Some("a separator other than `---`")
    } else if line.contains(":\u{a0}") || line.starts_with('\u{a0}') {
        Some("a no-break space")
    } else {
        None
    }
}

/// The heading of a `kubectl get` table, or the first line of `kubectl describe`.
fn starts_printout(line: &str) -> bool {
    let is_heading = !line.contains(|c: char| c.is_lowercase() || c == ':')
        && line.split_whitespace().take(2).any(|word| word == "NAME");
    is_heading || line.starts_with("Name:  ")
}
