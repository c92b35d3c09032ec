//! Extenders. They are never called, so each becomes a caveat about the pods that it would be asked
//! about.

use serde::Deserialize;

use super::inert::duration;
use crate::{
    framework::Caveat,
    model::{Invalid, Symbol, labels, requests},
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Extender {
    url_prefix: String,
    filter_verb: String,
    preempt_verb: String,
    prioritize_verb: String,
    bind_verb: String,
    weight: i64,
    managed_resources: Vec<ManagedResource>,
    #[serde(rename = "enableHTTPS")]
    enable_https: bool,
    tls_config: TlsConfig,
    http_timeout: Option<String>,
    node_cache_capable: bool,
    ignorable: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ManagedResource {
    name: String,
    ignored_by_scheduler: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TlsConfig {
    insecure: bool,
    server_name: String,
    cert_file: String,
    key_file: String,
    ca_file: String,
    cert_data: String,
    key_data: String,
    ca_data: String,
}

impl Extender {
    fn check(&self, earlier: &[Self]) -> Result<(), Invalid> {
        if !self.prioritize_verb.is_empty() && self.weight < 1 {
            return Err(Invalid::at(
                "weight",
                "an extender with a prioritizeVerb needs a weight of at least 1",
            ));
        }
        if !self.bind_verb.is_empty() && earlier.iter().any(|other| !other.bind_verb.is_empty()) {
            return Err(Invalid::at("bindVerb", "only one extender can bind"));
        }
        duration("httpTimeout", self.http_timeout.as_deref())?;
        for (index, ManagedResource { name, .. }) in self.managed_resources.iter().enumerate() {
            let path = format!("managedResources[{index}].name");
            if !labels::is_valid_key(name) || !requests::is_extended(name) {
                return Err(Invalid::at(
                    path,
                    format!("{name:?} is not an extended resource, such as example.com/gpu"),
                ));
            }
            let mut taken = earlier
                .iter()
                .flat_map(|other| &other.managed_resources)
                .chain(&self.managed_resources[..index]);
            if taken.any(|other| other.name == *name) {
                return Err(Invalid::at(path, format!("{name} is managed twice")));
            }
        }
        Ok(())
    }

    /// Only the host is shown, since a URL can hold a password and reports get shared.
    fn caveat(&self) -> Caveat {
        let address = self.url_prefix.rsplit('@').next().unwrap_or_default();
        let address = address.split_once("://").map_or(address, |(_, rest)| rest);
        let host = address.split(['/', '?']).next().unwrap_or_default();
        Caveat {
            sentence: format!(
                "The extender at {host:?} is not called, so these pods may be placed or held back \
                 differently"
            ),
            resources: self
                .managed_resources
                .iter()
                .map(|resource| Symbol::from(&resource.name))
                .collect(),
        }
    }
}

pub fn check(extenders: &[Extender]) -> Result<(), Invalid> {
    for (index, extender) in extenders.iter().enumerate() {
        extender
            .check(&extenders[..index])
            .map_err(|invalid| invalid.under(&format!("extenders[{index}]")))?;
    }
    Ok(())
}

pub fn caveats(extenders: &[Extender]) -> Vec<Caveat> {
    extenders.iter().map(Extender::caveat).collect()
}

/// The resources that NodeResourcesFit leaves to the extenders.
pub fn ignored_resources(extenders: &[Extender]) -> Vec<&str> {
    let managed = extenders
        .iter()
        .flat_map(|extender| &extender.managed_resources);
    managed
        .filter(|resource| resource.ignored_by_scheduler)
        .map(|resource| resource.name.as_str())
        .collect()
}
