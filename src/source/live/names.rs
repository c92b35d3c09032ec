//! The names and labels of one kind's objects, for completion.

use std::time::Instant;

use serde::Deserialize;

use super::{
    Connection, LiveError,
    pager::{ListOptions, Pager},
};
use crate::model::{Kind, Labels, Meta, Symbol};

/// Larger than a full read's, since round trips are what a short deadline cannot afford.
const PAGE_SIZE: usize = 2000;

#[derive(Deserialize)]
struct PartialObjectMetadata {
    metadata: Meta,
}

impl Connection {
    /// Asks for one namespace only, if given: that is quicker, and needs no rights in the others.
    pub fn names(
        &self,
        kind: Kind,
        namespace: Option<&str>,
    ) -> Result<Vec<(Symbol, Labels)>, LiveError> {
        let options = ListOptions {
            namespace,
            field_selector: None,
            limit: PAGE_SIZE,
        };
        let mut pager = Pager::new(kind, &options);
        self.with_api(Instant::now(), async |api| {
            let mut names = Vec::new();
            while let Some(page) = pager.next(api).await? {
                for PartialObjectMetadata { metadata } in page {
                    names.push((metadata.name, metadata.labels));
                }
            }
            Ok(names)
        })
    }
}
