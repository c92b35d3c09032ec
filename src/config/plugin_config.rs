//! A profile's `pluginConfig`, and building plugins from it.

use serde_json::{Map, Value, json};

use super::{API_VERSION, extenders, in_tree, inert, profile::Builder, schema::ProfileSpec};
use crate::{
    framework::Plugin,
    model::Invalid,
    plugins::{Args, Extension},
};

pub const FIT: &str = "NodeResourcesFit";

impl Builder<'_> {
    /// Args are checked even where their plugin is not enabled.
    pub(super) fn check_plugin_config(
        &self,
        spec: &ProfileSpec,
        enabled: &[&str],
    ) -> Result<(), Invalid> {
        for (index, entry) in spec.plugin_config.iter().enumerate() {
            let (name, path) = (entry.name.as_str(), format!("pluginConfig[{index}].name"));
            if spec.plugin_config[..index]
                .iter()
                .any(|earlier| earlier.name == name)
            {
                return Err(Invalid::at(path, format!("{name:?} is configured twice")));
            }
            refuse_removed(name, &path)?;
            let value = Value::Object(without_type(&entry.args));
            inert::check_args(
                name,
                Args {
                    value: Some(&value),
                    release: self.release,
                },
            )
            .map_err(|invalid| invalid.under(&format!("pluginConfig[{index}].args")))?;
            if let Some(extension) = self.registry.get(name).filter(|_| !enabled.contains(&name)) {
                self.plugin(extension, spec)?;
            }
        }
        Ok(())
    }

    pub(super) fn plugin(
        &self,
        extension: &Extension,
        spec: &ProfileSpec,
    ) -> Result<Box<dyn Plugin>, Invalid> {
        let name = extension.name;
        let entry = spec
            .plugin_config
            .iter()
            .enumerate()
            .find(|(_, entry)| entry.name == name);
        let mut fields = entry
            .map(|(_, entry)| without_type(&entry.args))
            .unwrap_or_default();
        let locate = |invalid: Invalid| match entry {
            Some((index, _)) => invalid.under(&format!("pluginConfig[{index}].args")),
            None => Invalid::at("pluginConfig", format!("{name}: {invalid}")),
        };
        for (field, expected) in [
            ("apiVersion", API_VERSION),
            ("kind", &format!("{name}Args")),
        ] {
            let given = entry.and_then(|(_, entry)| entry.args.get(field));
            if given.is_some_and(|given| !given.is_null() && given != expected) {
                return Err(locate(Invalid::at(
                    field,
                    format!("must be {expected}, or left out"),
                )));
            }
        }
        // The extenders' list replaces the profile's own.
        let left_to_extenders = extenders::ignored_resources(self.extenders);
        if name == FIT && !left_to_extenders.is_empty() {
            fields.insert("ignoredResources".into(), json!(left_to_extenders));
        }
        let value = (!fields.is_empty()).then_some(Value::Object(fields));
        extension
            .build(Args {
                value: value.as_ref(),
                release: self.release,
            })
            .map_err(locate)
    }
}

fn without_type(args: &Map<String, Value>) -> Map<String, Value> {
    let mut fields = args.clone();
    fields.retain(|name, _| name != "apiVersion" && name != "kind");
    fields
}

pub fn refuse_removed(name: &str, path: &str) -> Result<(), Invalid> {
    if in_tree::REMOVED.contains(&name) {
        return Err(Invalid::at(
            path,
            format!("{name} was removed from kube-scheduler; NodeVolumeLimits does its job"),
        ));
    }
    Ok(())
}
