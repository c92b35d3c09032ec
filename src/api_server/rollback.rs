//! Gives a workload a pod template that it had before.

use serde_json::Value;

use super::{
    ApiServer, Author, Refusal, TemplateChange,
    objects::rewritten,
    template_change::{APPLIED_DIGEST, is_cut_down},
};
use crate::model::Object;

impl ApiServer {
    /// `template` is that of `earlier`, a ReplicaSet or a former state of the workload. It keeps
    /// its revision, so the pods that were made from it are up to date again.
    pub fn roll_back(
        &mut self,
        live: &Object,
        earlier: &Object,
        template: Value,
    ) -> Result<(), Refusal> {
        let mut json = live.whole_json();
        json["spec"]["template"] = template;
        let mut object = rewritten(live, &json, TemplateChange::NewRevision)?;
        if is_cut_down(earlier) {
            // An empty checksum says that no manifest can be shown to equal the template.
            object.annotate(APPLIED_DIGEST, String::new());
        }
        self.replace_object(object, TemplateChange::Unchanged, Author::User)
    }
}
