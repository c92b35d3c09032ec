//! Words that are slow to find, and that a page may never show.

use std::{
    ops::Deref,
    sync::{Arc, LazyLock},
};

use serde::{Serialize, Serializer};

type Find = Box<dyn FnOnce() -> Arc<str> + Send>;

/// It reads as a `str`. The first read of a deferred one may ask every filter about every node,
/// so code that passes over many should clone them, and not read them.
#[derive(Clone)]
pub enum LazyText {
    Known(Arc<str>),
    Deferred(Arc<LazyLock<Arc<str>, Find>>),
}

impl LazyText {
    /// `find` runs when the text is first read.
    pub fn deferred(find: impl FnOnce() -> String + Send + 'static) -> Self {
        Self::Deferred(Arc::new(LazyLock::new(Box::new(|| find().into()))))
    }
}

impl<T: Into<Arc<str>>> From<T> for LazyText {
    fn from(text: T) -> Self {
        Self::Known(text.into())
    }
}

impl Deref for LazyText {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Known(text) => text,
            Self::Deferred(text) => text,
        }
    }
}

impl Serialize for LazyText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}
