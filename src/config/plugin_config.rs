//! A profile's `pluginConfig`, and building plugins from it.

use serde_json::{Map, Value, json};

use super::{
    extenders::{self, Extender},
    in_tree, inert,
    schema::{API_VERSION, PluginConfig},
};
use crate::{
    framework::{Plugin, Release},
    model::Invalid,
    plugins::{Args, Extension, Registry},
};

pub const FIT: &str = "NodeResourcesFit";

/// Builds plugins. It is the same for all profiles of a config.
pub struct PluginFactory<'a> {
    pub registry: &'a Registry,
    pub release: &'a Release,
    pub extenders: &'a [Extender],
}

impl PluginFactory<'_> {
    /// Checks each entry. A plugin that is not enabled is built here, only to check its args.
    pub fn check_configs(&self, configs: &[PluginConfig], enabled: &[&str]) -> Result<(), Invalid> {
        for (index, config) in configs.iter().enumerate() {
            let name = config.name.as_str();
            let path = format!("pluginConfig[{index}].name");
            if configs[..index].iter().any(|earlier| earlier.name == name) {
                return Err(Invalid::at(path, format!("{name:?} is configured twice")));
            }
            in_tree::refuse_removed(name, &path)?;
            let value = Value::Object(config.fields());
            let args = Args {
                value: Some(&value),
                release: self.release,
            };
            inert::check_args(name, args).map_err(|invalid| invalid.under(&args_path(index)))?;
            if !enabled.contains(&name)
                && let Some(extension) = self.registry.get(name)
            {
                self.build(extension, configs)?;
            }
        }
        Ok(())
    }

    /// Builds a plugin from its entry among `configs`, or with no args if it has none.
    pub fn build(
        &self,
        extension: &Extension,
        configs: &[PluginConfig],
    ) -> Result<Box<dyn Plugin>, Invalid> {
        let name = extension.name;
        let Some(index) = configs.iter().position(|config| config.name == name) else {
            return self
                .build_with(extension, Map::new())
                .map_err(|invalid| Invalid::at("pluginConfig", format!("{name}: {invalid}")));
        };
        let locate = |invalid: Invalid| invalid.under(&args_path(index));
        check_args_type(&configs[index]).map_err(locate)?;
        self.build_with(extension, configs[index].fields())
            .map_err(locate)
    }

    fn build_with(
        &self,
        extension: &Extension,
        mut fields: Map<String, Value>,
    ) -> Result<Box<dyn Plugin>, Invalid> {
        // The extenders' list replaces the profile's own.
        let left_to_extenders = extenders::ignored_resources(self.extenders);
        if extension.name == FIT && !left_to_extenders.is_empty() {
            fields.insert("ignoredResources".into(), json!(left_to_extenders));
        }
        let value = (!fields.is_empty()).then_some(Value::Object(fields));
        extension.build(Args {
            value: value.as_ref(),
            release: self.release,
        })
    }
}

fn args_path(index: usize) -> String {
    format!("pluginConfig[{index}].args")
}

fn check_args_type(config: &PluginConfig) -> Result<(), Invalid> {
    let kind = format!("{}Args", config.name);
    for (field, expected) in [("apiVersion", API_VERSION), ("kind", &kind)] {
        if let Some(given) = config.args.get(field)
            && !given.is_null()
            && given != expected
        {
            return Err(Invalid::at(
                field,
                format!("must be {expected}, or left out"),
            ));
        }
    }
    Ok(())
}
