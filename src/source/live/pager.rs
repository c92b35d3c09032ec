//! Follows a list's `continue` tokens, as client-go's `tools/pager/pager.go` does.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ListMeta;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, de::DeserializeOwned};

use super::{api::Api, error::LiveError};
use crate::model::Kind;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

pub struct Pager {
    first_page: String,
    /// The path and query to get next. `None` after the last page.
    next_page: Option<String>,
}

#[derive(Deserialize)]
struct ListPage<T> {
    metadata: ListMeta,
    items: Option<Vec<T>>,
}

/// Which objects of a kind to list, and how many at a time.
#[derive(Default)]
pub struct ListOptions<'a> {
    pub namespace: Option<&'a str>,
    pub field_selector: Option<String>,
    pub limit: usize,
}

impl Pager {
    pub fn new(kind: Kind, options: &ListOptions<'_>) -> Self {
        let root = if kind.group.is_empty() { "api" } else { "apis" };
        let mut path = format!("/{root}/{}", kind.api_version());
        if let Some(namespace) = options.namespace {
            path += &format!("/namespaces/{}", utf8_percent_encode(namespace, ESCAPED));
        }
        path += &format!("/{}?limit={}", kind.plural, options.limit);
        if let Some(selector) = &options.field_selector {
            path += &format!("&fieldSelector={}", utf8_percent_encode(selector, ESCAPED));
        }
        Self {
            next_page: Some(path.clone()),
            first_page: path,
        }
    }

    /// The items of the next page, or `None` if the list has ended.
    pub async fn next<T: DeserializeOwned>(
        &mut self,
        api: &Api,
    ) -> Result<Option<Vec<T>>, LiveError> {
        let Some(path) = self.next_page.take() else {
            return Ok(None);
        };
        let page: ListPage<T> = api.get(&path).await?;
        if let Some(token) = page.metadata.continue_
            && !token.is_empty()
        {
            let token = utf8_percent_encode(&token, ESCAPED);
            self.next_page = Some(format!("{}&continue={token}", self.first_page));
        }
        Ok(Some(page.items.unwrap_or_default()))
    }
}
