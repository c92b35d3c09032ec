//! All the objects of one kind, page by page.

use http::StatusCode;
use itertools::Itertools;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIGroup, APIResourceList, ListMeta};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rayon::iter::{Either, IntoParallelRefIterator, ParallelIterator};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{LiveError, api::Api};
use crate::model::{Item, Key, Kind, kinds::evidence};

/// The same as kubectl's.
const PAGE_SIZE: usize = 500;
/// How often a list starts over because its pages expired.
const RESTARTS: usize = 3;
const INVALID_OBJECTS_NAMED: usize = 3;

pub enum Listing {
    Read(Objects),
    Unreadable(String),
}

#[derive(Default)]
pub struct Objects {
    pub items: Vec<Item>,
    /// Each one's name and flaw. The server keeps objects that were valid under older rules.
    invalid: Vec<String>,
}

#[derive(Deserialize)]
struct Page {
    metadata: ListMeta,
    items: Option<Vec<Box<RawValue>>>,
}

impl Objects {
    fn parse(kind: Kind, raw: &[Box<RawValue>]) -> Self {
        let (items, invalid) = raw
            .par_iter()
            .partition_map(|json| match kind.parse(json.get()) {
                Ok(item) => Either::Left(item),
                Err(flaw) => Either::Right(format!("{} ({flaw})", key_in(json))),
            });
        Self { items, invalid }
    }

    pub fn warning(&self, kind: Kind) -> Option<String> {
        let named = self.invalid.iter().take(INVALID_OBJECTS_NAMED).join("; ");
        let more = if self.invalid.len() > INVALID_OBJECTS_NAMED {
            "; ..."
        } else {
            ""
        };
        let (count, plural) = (self.invalid.len(), kind.plural);
        (count > 0).then(|| format!("left out {count} of the {plural} as invalid: {named}{more}"))
    }
}

fn key_in(json: &RawValue) -> Key {
    let object: Value = serde_json::from_str(json.get()).unwrap_or_default();
    let field = |name| object["metadata"][name].as_str().unwrap_or_default();
    Key::new(field("namespace"), field("name"))
}

pub async fn all_of(
    api: &Api,
    kind: Kind,
    progress: &(dyn Fn(Kind, usize) + Sync),
) -> Result<Listing, LiveError> {
    let is_essential = kind == Kind::NODE || kind == Kind::POD;
    for _ in 0..=RESTARTS {
        return match read_lists(api, kind, progress).await {
            Ok(objects) => Ok(Listing::Read(objects)),
            Err(LiveError::Status {
                status: StatusCode::GONE,
                ..
            }) => continue,
            Err(LiveError::Status {
                status: StatusCode::FORBIDDEN,
                message,
                ..
            }) if is_essential => Err(LiveError::Forbidden {
                plural: kind.plural,
                message,
            }),
            Err(LiveError::Status {
                status: StatusCode::FORBIDDEN,
                message,
                ..
            }) => {
                // Rights are checked first, so even a kind that does not exist can be forbidden.
                let is_absent = served_versions(api, kind)
                    .await
                    .is_ok_and(|versions| versions.is_empty());
                Ok(if is_absent {
                    Listing::Read(Objects::default())
                } else {
                    Listing::Unreadable(message)
                })
            }
            Err(LiveError::Status {
                status: StatusCode::NOT_FOUND,
                ..
            }) if !is_essential => not_found(api, kind).await,
            // Events often have an etcd of their own, and an answer can do without them.
            Err(error @ (LiveError::Status { .. } | LiveError::RequestTimeout { .. }))
                if evidence::LIVE.contains(&kind) =>
            {
                Ok(Listing::Unreadable(error.to_string()))
            }
            Err(error) => Err(error),
        };
    }
    Err(LiveError::ListExpires {
        plural: kind.plural,
    })
}

/// The first page of each list that makes up the kind. Leases and Events are many, and few of them matter.
fn first_pages(kind: Kind) -> Vec<String> {
    let root = if kind.group.is_empty() { "api" } else { "apis" };
    let scope = if kind == evidence::LEASE {
        format!("namespaces/{}/", evidence::SYSTEM_NAMESPACE)
    } else {
        String::new()
    };
    let all = format!(
        "/{root}/{}/{scope}{}?limit={PAGE_SIZE}",
        kind.api_version(),
        kind.plural
    );
    if kind == evidence::EVENT {
        return evidence::SCHEDULING_REASONS
            .map(|reason| format!("{all}&fieldSelector=reason%3D{reason}"))
            .into();
    }
    vec![all]
}

async fn read_lists(
    api: &Api,
    kind: Kind,
    progress: &(dyn Fn(Kind, usize) + Sync),
) -> Result<Objects, LiveError> {
    let mut objects = Objects::default();
    for first_page in first_pages(kind) {
        read_pages(api, kind, &first_page, &mut objects, progress).await?;
    }
    Ok(objects)
}

async fn read_pages(
    api: &Api,
    kind: Kind,
    first_page: &str,
    objects: &mut Objects,
    progress: &(dyn Fn(Kind, usize) + Sync),
) -> Result<(), LiveError> {
    let mut next = Some(api.get::<Page>(first_page).await?);
    while let Some(Page { metadata, items }) = next.take() {
        // One page is decoded while the next is on its way.
        let decoding =
            tokio::task::spawn_blocking(move || Objects::parse(kind, &items.unwrap_or_default()));
        if let Some(token) = metadata.continue_.filter(|token| !token.is_empty()) {
            let token = utf8_percent_encode(&token, NON_ALPHANUMERIC);
            next = Some(api.get(&format!("{first_page}&continue={token}")).await?);
        }
        let decoded = decoding.await.map_err(|source| LiveError::Interrupted {
            plural: kind.plural,
            source,
        })?;
        objects.items.extend(decoded.items);
        objects.invalid.extend(decoded.invalid);
        progress(kind, objects.items.len());
    }
    Ok(())
}

/// A kind that the server lacks has no objects, but one that it serves at another version may have.
async fn not_found(api: &Api, kind: Kind) -> Result<Listing, LiveError> {
    let wanted = kind.api_version();
    Ok(match served_versions(api, kind).await {
        Ok(served) if served.is_empty() => Listing::Read(Objects::default()),
        Ok(served) => Listing::Unreadable(format!(
            "{wanted} was not found; the server has {}",
            served.join(", ")
        )),
        Err(LiveError::Status { message, .. }) => Listing::Unreadable(format!(
            "{wanted} was not found, and other versions cannot be looked up: {message}"
        )),
        Err(error) => return Err(error),
    })
}

/// The `apiVersion`s under which discovery lists the kind.
async fn served_versions(api: &Api, kind: Kind) -> Result<Vec<String>, LiveError> {
    let paths = if kind.group.is_empty() {
        vec!["/api/v1".to_owned()]
    } else {
        let group = or_empty(api.get::<APIGroup>(&format!("/apis/{}", kind.group)).await)?;
        group
            .versions
            .iter()
            .map(|version| format!("/apis/{}", version.group_version))
            .collect()
    };
    let mut served = Vec::new();
    for path in paths {
        let list = or_empty(api.get::<APIResourceList>(&path).await)?;
        if list
            .resources
            .iter()
            .any(|resource| resource.name == kind.plural)
        {
            served.push(list.group_version);
        }
    }
    Ok(served)
}

fn or_empty<T: Default>(result: Result<T, LiveError>) -> Result<T, LiveError> {
    match result {
        Err(LiveError::Status {
            status: StatusCode::NOT_FOUND,
            ..
        }) => Ok(T::default()),
        result => result,
    }
}
