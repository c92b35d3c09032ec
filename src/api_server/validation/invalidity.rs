//! The ways in which an object can be invalid.

use crate::model::{Invalid, Quantity, SchemaViolation, Symbol};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Invalidity {
    /// It does not parse.
    #[error(transparent)]
    Field(#[from] Invalid),
    #[error("{0}")]
    Schema(Box<SchemaViolation>),
    #[error("its name or namespace holds a variable that is not filled in")]
    UnfilledVariable,
    #[error("its name and namespace cannot be changed")]
    KeyFixed,
    #[error("{key}={value} is not a valid label")]
    Label { key: Symbol, value: Symbol },

    #[error("it has no containers")]
    NoContainers,
    #[error("container {container} requests {request} of {resource}, above its limit of {limit}")]
    RequestAboveLimit {
        container: Symbol,
        resource: Symbol,
        request: Quantity,
        limit: Quantity,
    },
    #[error("container {container} needs a limit of {resource} equal to its request")]
    Overcommitted { container: Symbol, resource: Symbol },
    #[error(
        "container {container} asks for {resource}, which is neither a standard resource nor has \
         a domain prefix"
    )]
    UnknownResource { container: Symbol, resource: Symbol },
    #[error(
        "of an existing pod's spec, only images, added tolerations and removed scheduling gates \
         can change. Delete it first"
    )]
    PodSpecFixed,
    #[error("of a running pod's spec, only images, resources and added tolerations can change")]
    RunningPodSpecFixed,

    #[error("it has no pod template")]
    NoTemplate,
    #[error("{given} is no longer served: use {current}")]
    RemovedVersion { given: String, current: String },
    #[error("{api_version} has no kind {kind}")]
    UnknownKind {
        api_version: String,
        kind: &'static str,
    },
    #[error("spec.selector is missing")]
    NoSelector,
    #[error("its selector does not match its template's labels")]
    SelectorMismatch,
    #[error("its strategy is {given:?}, and must be RollingUpdate or {other}")]
    UnknownStrategy { given: String, other: &'static str },
    #[error("maxUnavailable cannot be 0 while maxSurge is 0")]
    RolloutCannotMove,
    #[error(
        "{other} takes no spec.{field}.rollingUpdate, which the server fills in: set it to null"
    )]
    RollingUpdateLeft {
        field: &'static str,
        other: &'static str,
    },
    #[error("it changes a field that {0:?} manages: add --force-conflicts, or leave the field out")]
    Conflict(String),
    #[error("its {0} cannot be changed")]
    FieldFixed(&'static str),
    #[error("a claim cannot shrink")]
    ClaimShrinks,
    #[error("a claim cannot grow until it is bound")]
    UnboundClaimGrows,
    #[error("it cannot grow, because its StorageClass does not set allowVolumeExpansion")]
    ClassForbidsExpansion,
    #[error("its selector cannot be changed")]
    SelectorFixed,
    #[error("a StatefulSet's {0} cannot be changed")]
    StatefulSetFieldFixed(&'static str),
    #[error("a Job's pod template cannot be changed")]
    JobTemplateFixed,
    #[error("the spec of a ResourceClaim cannot change. Delete it first")]
    ResourceClaimSpecFixed,
}
