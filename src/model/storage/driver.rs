//! A CSIDriver, with the field that is newer than `k8s_openapi`'s type.

use std::any::Any;

use k8s_openapi::{
    api::storage::v1::{CSIDriver, CSIDriverSpec},
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};
use serde::{Deserialize, Serialize};

use crate::model::{Content, meta::is_default};

/// It also answers to `get::<CSIDriver>()`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "StatedDriver", into = "StatedDriver")]
pub struct CsiDriver {
    driver: CSIDriver,
    /// `spec.preventPodSchedulingIfMissing`.
    pub must_be_installed: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StatedDriver {
    metadata: ObjectMeta,
    spec: StatedSpec,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct StatedSpec {
    #[serde(skip_serializing_if = "Option::is_none")]
    attach_required: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    storage_capacity: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    prevent_pod_scheduling_if_missing: bool,
}

impl From<StatedDriver> for CsiDriver {
    fn from(StatedDriver { metadata, spec }: StatedDriver) -> Self {
        Self {
            must_be_installed: spec.prevent_pod_scheduling_if_missing,
            driver: CSIDriver {
                metadata,
                spec: CSIDriverSpec {
                    attach_required: spec.attach_required,
                    storage_capacity: spec.storage_capacity,
                    ..CSIDriverSpec::default()
                },
            },
        }
    }
}

impl From<CsiDriver> for StatedDriver {
    fn from(
        CsiDriver {
            driver,
            must_be_installed,
        }: CsiDriver,
    ) -> Self {
        Self {
            metadata: driver.metadata,
            spec: StatedSpec {
                attach_required: driver.spec.attach_required,
                storage_capacity: driver.spec.storage_capacity,
                prevent_pod_scheduling_if_missing: must_be_installed,
            },
        }
    }
}

impl Content for CsiDriver {
    fn metadata(&self) -> &ObjectMeta {
        &self.driver.metadata
    }

    fn metadata_mut(&mut self) -> &mut ObjectMeta {
        &mut self.driver.metadata
    }

    fn wrapped(&self) -> Option<&dyn Any> {
        Some(&self.driver)
    }
}
