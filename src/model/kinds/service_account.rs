//! ServiceAccounts. Admission asks only whether one exists, so the Secrets that it names are not kept.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Deserialize, Serialize};

use super::content_macro::content;
use crate::model::{Content, Invalid, Kind};

pub const SERVICE_ACCOUNT: Kind =
    Kind::namespaced::<ServiceAccount>("", "v1", "ServiceAccount", "serviceaccounts")
        .short("sa")
        .without_them("a new pod is not refused for a ServiceAccount that does not exist");

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct ServiceAccount {
    metadata: ObjectMeta,
}

content!(ServiceAccount, |_| Ok(()));
