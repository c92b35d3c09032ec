//! An answer in kubectl's completion protocol: a candidate a line, then `:` and a directive for the
//! shell.

use std::fmt;

use clap::builder::StyledStr;

// The bits of a directive, from cobra's `ShellCompDirective`.
const NO_SPACE: u8 = 2;
const NO_FILES: u8 = 4;

pub struct Candidate {
    word: String,
    description: Option<String>,
}

impl Candidate {
    pub fn new(word: impl Into<String>) -> Self {
        Self {
            word: word.into(),
            description: None,
        }
    }

    pub fn described(word: impl Into<String>, description: Option<&StyledStr>) -> Self {
        let first_line =
            description.and_then(|text| text.to_string().lines().next().map(String::from));
        Self {
            word: word.into(),
            description: first_line,
        }
    }

    /// Names come from files and servers, and some of kubectl's shell scripts expand what they are
    /// given.
    fn is_inert(&self) -> bool {
        !self.word.is_empty()
            && self
                .word
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_./=:,@".contains(c))
    }
}

#[derive(Default)]
pub struct Offer {
    pub candidates: Vec<Candidate>,
    /// Whether the shell completes a file's name when there is no candidate.
    pub or_files: bool,
}

impl Offer {
    pub fn of(candidates: impl IntoIterator<Item = Candidate>) -> Self {
        Self {
            candidates: candidates.into_iter().collect(),
            or_files: false,
        }
    }

    pub fn words(words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::of(words.into_iter().map(Candidate::new))
    }

    pub fn and(mut self, other: Self) -> Self {
        self.candidates.extend(other.candidates);
        Self {
            or_files: self.or_files || other.or_files,
            ..self
        }
    }

    /// The same, as the ends of words that start with `head`.
    pub fn after(mut self, head: &str) -> Self {
        if head.is_empty() {
            return self;
        }
        for candidate in &mut self.candidates {
            // No description, since kubectl's bash script matches no word that has both that and a
            // comma.
            *candidate = Candidate::new(format!("{head}{}", candidate.word));
        }
        self
    }

    pub fn matching(mut self, partial: &str) -> Self {
        self.candidates
            .retain(|candidate| candidate.word.starts_with(partial) && candidate.is_inert());
        self
    }
}

impl fmt::Display for Offer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Candidate { word, description } in &self.candidates {
            match description {
                Some(description) => writeln!(f, "{word}\t{description}")?,
                None => writeln!(f, "{word}")?,
            }
        }
        let goes_on = self
            .candidates
            .iter()
            .any(|candidate| candidate.word.ends_with(['/', '=']));
        let wants_files = self.or_files && self.candidates.is_empty();
        let mut directive = 0;
        if goes_on {
            directive |= NO_SPACE;
        }
        if !wants_files {
            directive |= NO_FILES;
        }
        writeln!(f, ":{directive}")
    }
}
