//! All the objects of one kind, page by page.

use http::StatusCode;
use itertools::Itertools;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIGroup, APIResourceList};
use rayon::iter::{Either, IntoParallelRefIterator, ParallelIterator};
use serde_json::{Value, value::RawValue};

use super::{
    LiveError,
    api::Api,
    pager::{ListOptions, Pager},
};
use crate::model::{
    Item, Key, Kind, Resource,
    kinds::{device_taints::DeviceTaintRule, evidence, pod_groups},
};

/// The same as kubectl's.
const PAGE_SIZE: usize = 500;
/// How often a list starts over because its pages expired.
const RESTARTS: usize = 3;
const INVALID_OBJECTS_NAMED: usize = 3;

pub enum ListResult {
    Read(Objects),
    Unreadable(String),
}

#[derive(Default)]
pub struct Objects {
    pub items: Vec<Item>,
    /// Each one's name and flaw. The server keeps objects that were valid under older rules.
    invalid: Vec<String>,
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
        if self.invalid.is_empty() {
            return None;
        }
        let named = self.invalid.iter().take(INVALID_OBJECTS_NAMED).join("; ");
        let more = if self.invalid.len() > INVALID_OBJECTS_NAMED {
            "; ..."
        } else {
            ""
        };
        let count = self.invalid.len();
        let plural = kind.plural;
        Some(format!(
            "left out {count} of the {plural} as invalid: {named}{more}"
        ))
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
) -> Result<ListResult, LiveError> {
    for _ in 0..=RESTARTS {
        match read_any_version(api, kind, progress).await {
            Ok(objects) => return Ok(ListResult::Read(objects)),
            Err(error) if error.status() == Some(StatusCode::GONE) => {}
            Err(error) => return do_without(api, kind, error).await,
        }
    }
    Err(LiveError::ListExpires {
        plural: kind.plural,
    })
}

/// Reads the first version of the kind that the server has, of those that can be read.
async fn read_any_version(
    api: &Api,
    kind: Kind,
    progress: &(dyn Fn(Kind, usize) + Sync),
) -> Result<Objects, LiveError> {
    let mut result = read_lists(api, kind, progress).await;
    for other in other_versions(kind) {
        if result
            .as_ref()
            .is_err_and(|error| error.status() == Some(StatusCode::NOT_FOUND))
        {
            result = read_lists(api, other, progress).await;
        }
    }
    result
}

/// The kind at the other versions that are read the same way, newest first.
fn other_versions(kind: Kind) -> Vec<Kind> {
    if kind != DeviceTaintRule::KIND {
        return pod_groups::other_versions(kind);
    }
    let mut others = vec![kind; 2];
    others[0].version = "v1beta2";
    others[1].version = "v1alpha3";
    others
}

/// What a failed list leaves of a kind, or the error if no answer can do without the kind.
async fn do_without(api: &Api, kind: Kind, error: LiveError) -> Result<ListResult, LiveError> {
    let is_essential = kind == Kind::NODE || kind == Kind::POD;
    match error {
        LiveError::Status {
            status: StatusCode::FORBIDDEN,
            message,
            ..
        } => {
            if is_essential {
                return Err(LiveError::Forbidden {
                    plural: kind.plural,
                    message,
                });
            }
            // Rights are checked first, so even a kind that does not exist can be forbidden.
            match served_versions(api, kind).await {
                Ok(versions) if versions.is_empty() => Ok(ListResult::Read(Objects::default())),
                _ => Ok(ListResult::Unreadable(message)),
            }
        }
        _ if error.status() == Some(StatusCode::NOT_FOUND) && !is_essential => {
            not_found(api, kind).await
        }
        // Events often have an etcd of their own, and an answer can do without them.
        LiveError::Status { .. } | LiveError::RequestTimeout { .. }
            if evidence::LIVE.contains(&kind) =>
        {
            Ok(ListResult::Unreadable(error.to_string()))
        }
        _ => Err(error),
    }
}

/// The lists that make up the kind. Leases and Events are many, and few of them matter.
fn lists_of(kind: Kind) -> Vec<ListOptions<'static>> {
    let all = ListOptions {
        limit: PAGE_SIZE,
        ..ListOptions::default()
    };
    if kind == evidence::LEASE {
        return vec![ListOptions {
            namespace: Some(evidence::SYSTEM_NAMESPACE),
            ..all
        }];
    }
    if kind == evidence::EVENT {
        let with_reason = |reason| ListOptions {
            field_selector: Some(format!("reason={reason}")),
            ..all
        };
        return evidence::LISTED_REASONS.map(with_reason).into();
    }
    vec![all]
}

async fn read_lists(
    api: &Api,
    kind: Kind,
    progress: &(dyn Fn(Kind, usize) + Sync),
) -> Result<Objects, LiveError> {
    let mut objects = Objects::default();
    for options in lists_of(kind) {
        let mut pager = Pager::new(kind, &options);
        let mut next_page = pager.next::<Box<RawValue>>(api).await?;
        while let Some(page) = next_page {
            // One page is decoded while the next is on its way.
            let decoding = tokio::task::spawn_blocking(move || Objects::parse(kind, &page));
            next_page = pager.next(api).await?;
            let decoded = decoding.await.map_err(|source| LiveError::Interrupted {
                plural: kind.plural,
                source,
            })?;
            objects.items.extend(decoded.items);
            objects.invalid.extend(decoded.invalid);
            progress(kind, objects.items.len());
        }
    }
    Ok(objects)
}

/// A kind that the server lacks has no objects, but one that it serves at another version may have.
async fn not_found(api: &Api, kind: Kind) -> Result<ListResult, LiveError> {
    let wanted = kind.api_version();
    Ok(match served_versions(api, kind).await {
        Ok(served) if served.is_empty() => ListResult::Read(Objects::default()),
        Ok(served) => ListResult::Unreadable(format!(
            "{wanted} was not found; the server has {}",
            served.join(", ")
        )),
        Err(LiveError::Status { message, .. }) => ListResult::Unreadable(format!(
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
        Err(error) if error.status() == Some(StatusCode::NOT_FOUND) => Ok(T::default()),
        result => result,
    }
}
