//! One quick pass over a JSON object: where it ends and what it says it is. The parser checks its
//! syntax later.

use std::ops::Range;

use super::{error::Limit, limits};

/// A word with 1 in each of its bytes.
const ONES: u64 = u64::from_le_bytes([1; 8]);

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The bytes scanned.
    pub length: usize,
    /// Whether the scan stopped just inside `"items": [`, and not at the end of the object.
    pub opens_items: bool,
    /// A hash of every key and its depth: objects that share it have the same spelling mistakes.
    pub layout: u64,
    /// Two objects may have run together.
    pub repeats_kind: bool,
    api_version: Range<usize>,
    kind: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ScanScope {
    /// A whole object or array.
    Whole,
    /// An object, as far as its items if it has any.
    UpToItems,
    /// The same, starting among the object's members.
    AfterItems,
}

impl Outline {
    /// `None` if the text ends too soon.
    pub fn scan(json: &[u8], scope: ScanScope) -> Result<Option<Self>, Limit> {
        let mut outline = Self::default();
        let mut depth = match scope {
            ScanScope::AfterItems => 1,
            ScanScope::Whole | ScanScope::UpToItems => 0,
        };
        let mut at = 0;
        let mut values = 0;
        // The key of the outermost object's member that the scan is in.
        let mut member: &[u8] = &[];
        let mut string = 0..0;
        while let Some(&byte) = json.get(at) {
            at += 1;
            match byte {
                b'"' => {
                    let Some(end) = closing_quote(json, at) else {
                        break;
                    };
                    string = at..end;
                    at = end + 1;
                    match member {
                        b"apiVersion" if depth == 1 => outline.api_version = string.clone(),
                        b"kind" if depth == 1 => {
                            outline.repeats_kind = outline.has_kind();
                            outline.kind = string.clone();
                        }
                        _ => {}
                    }
                }
                b':' => {
                    let key = &json[string.clone()];
                    outline.layout = mix(outline.layout ^ depth as u64, key);
                    if depth == 1 {
                        member = key;
                    }
                }
                b',' => {
                    values += 1;
                    if depth == 1 {
                        member = &[];
                    }
                }
                b'[' if depth == 1 && member == b"items" && scope != ScanScope::Whole => {
                    return Ok(Some(Self {
                        length: at,
                        opens_items: true,
                        ..outline
                    }));
                }
                b'{' | b'[' if depth == limits::DEPTH => return Err(Limit::Depth),
                b'{' | b'[' => {
                    depth += 1;
                    values += 1;
                }
                b'}' | b']' if depth > 1 => depth -= 1,
                b'}' | b']' if values > limits::OBJECT_VALUES => return Err(Limit::ObjectValues),
                b'}' | b']' => {
                    return Ok(Some(Self {
                        length: at,
                        ..outline
                    }));
                }
                // Indents are most of what kubectl prints, so they are passed in strides.
                b'\n' => {
                    while json[at..].starts_with(b"    ") {
                        at += 4;
                    }
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// `apiVersion` and `kind`, if both are there and need no unescaping.
    pub fn type_name<'a>(&self, json: &'a str) -> Option<(&'a str, &'a str)> {
        let plain_text = |range: &Range<usize>| {
            json.get(range.clone())
                .filter(|text| !text.is_empty() && !text.contains('\\'))
        };
        Some((plain_text(&self.api_version)?, plain_text(&self.kind)?))
    }

    /// Whether the object has a `kind` that is a string.
    pub fn has_kind(&self) -> bool {
        !self.kind.is_empty()
    }
}

/// Most strings are too short to repay a call to `memchr`, so this looks at eight bytes at a time
/// in place.
#[inline]
fn closing_quote(json: &[u8], mut at: usize) -> Option<usize> {
    // The lowest bit that is set lies in the first byte of `word` that equals `byte`.
    let matching = |word: u64, byte: u8| {
        let differences = word ^ (ONES * u64::from(byte));
        differences.wrapping_sub(ONES) & !differences & (ONES << 7)
    };
    loop {
        if let Some(bytes) = json.get(at..)?.first_chunk() {
            let word = u64::from_le_bytes(*bytes);
            let found = matching(word, b'"') | matching(word, b'\\');
            at += found.trailing_zeros() as usize / 8;
            if found == 0 {
                continue;
            }
        }
        match json.get(at)? {
            b'"' => return Some(at),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

#[inline]
fn mix(hash: u64, key: &[u8]) -> u64 {
    let mut hasher = rustc_hash::FxHasher::with_seed(hash as usize);
    std::hash::Hasher::write(&mut hasher, key);
    std::hash::Hasher::finish(&hasher)
}
