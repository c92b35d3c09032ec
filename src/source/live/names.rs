//! The names and labels of one kind's objects, for completion.

use std::time::Instant;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ListMeta;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;

use super::{Connection, LiveError};
use crate::model::{Kind, Labels, Meta, Symbol};

/// Larger than a full read's, since round trips are what a short deadline cannot afford.
const PAGE_SIZE: usize = 2000;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

#[derive(Deserialize)]
struct Page {
    metadata: ListMeta,
    items: Option<Vec<Object>>,
}

#[derive(Deserialize)]
struct Object {
    metadata: Meta,
}

impl Connection {
    /// Asks for one namespace only, if given: that is quicker, and needs no rights in the others.
    pub fn names(
        &self,
        kind: Kind,
        namespace: Option<&str>,
    ) -> Result<Vec<(Symbol, Labels)>, LiveError> {
        let root = if kind.group.is_empty() { "api" } else { "apis" };
        let scope =
            namespace.map(|name| format!("namespaces/{}/", utf8_percent_encode(name, ESCAPED)));
        let first_page = format!(
            "/{root}/{}/{}{}?limit={PAGE_SIZE}",
            kind.api_version(),
            scope.unwrap_or_default(),
            kind.plural
        );
        self.with_api(Instant::now(), async |api| {
            let (mut names, mut next) = (Vec::new(), Some(first_page.clone()));
            while let Some(path) = next {
                let Page { metadata, items } = api.get(&path).await?;
                names.extend(
                    items
                        .into_iter()
                        .flatten()
                        .map(|object| (object.metadata.name, object.metadata.labels)),
                );
                let token = metadata.continue_.filter(|token| !token.is_empty());
                next = token.map(|token| {
                    format!(
                        "{first_page}&continue={}",
                        utf8_percent_encode(&token, ESCAPED)
                    )
                });
            }
            Ok(names)
        })
    }
}
