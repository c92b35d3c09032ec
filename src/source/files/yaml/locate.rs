//! Where a field is written. JSON is YAML too, so this serves for both.
//!
//! `serde_yaml` gives positions only in errors, so the search walks to the field and fails there on
//! purpose.

use std::{cell::Cell, fmt};

use serde::de::{self, DeserializeSeed, IgnoredAny};

/// The offset of a field such as `spec.containers[0].image`, or of its nearest parent that is
/// written out.
pub fn locate(text: &str, path: &str) -> usize {
    if super::parse::check_before_parsing(text).is_err() {
        return 0;
    }
    let text = &*super::without_idle_tabs(text);
    let unmatched = Cell::new(path.len());
    let search = |path| {
        let search = Search {
            path,
            unmatched: &unmatched,
        };
        let error = search
            .deserialize(serde_yaml::Deserializer::from_str(text))
            .err()?;
        if unmatched.get() > 0 {
            return None;
        }
        super::offset_of(&error, text)
    };
    search(path)
        .or_else(|| search(&path[..path.len() - unmatched.get()]))
        .unwrap_or(0)
}

#[derive(Clone, Copy)]
struct Search<'a> {
    path: &'a str,
    /// The shortest that `path` has been.
    unmatched: &'a Cell<usize>,
}

impl Search<'_> {
    /// The search below `step`, if the path goes that way. Keys may hold dots, so the path is not
    /// split beforehand.
    fn after(self, step: &str) -> Option<Self> {
        let path = self.path.strip_prefix('.').unwrap_or(self.path);
        let path = path.strip_prefix(step)?;
        if !path.is_empty() && !path.starts_with(['.', '[']) {
            return None;
        }
        self.unmatched.set(self.unmatched.get().min(path.len()));
        Some(Self { path, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Search<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.path.is_empty() {
            self.unmatched.set(0);
            return deserializer.deserialize_any(FailAtValue);
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> de::Visitor<'de> for Search<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map or a list")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(below) = map.next_key_seed(KeySearch(self))? {
            match below {
                Some(search) => map.next_value_seed(search)?,
                None => {
                    map.next_value::<IgnoredAny>()?;
                }
            }
        }
        Ok(())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut sequence: A) -> Result<(), A::Error> {
        for index in 0_usize.. {
            let has_entry = match self.after(&format!("[{index}]")) {
                Some(search) => sequence.next_element_seed(search)?.is_some(),
                None => sequence.next_element::<IgnoredAny>()?.is_some(),
            };
            if !has_entry {
                break;
            }
        }
        Ok(())
    }
}

/// Fails at the key that ends the path, since its value may start on a later line.
struct KeySearch<'a>(Search<'a>);

impl<'de, 'a> DeserializeSeed<'de> for KeySearch<'a> {
    type Value = Option<Search<'a>>;

    fn deserialize<D: de::Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'a> de::Visitor<'_> for KeySearch<'a> {
    type Value = Option<Search<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Self::Value, E> {
        match self.0.after(key) {
            Some(below) if below.path.is_empty() => Err(E::custom("found")),
            below => Ok(below),
        }
    }
}

/// Fails at whatever it is given.
struct FailAtValue;

impl de::Visitor<'_> for FailAtValue {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("nothing")
    }
}
