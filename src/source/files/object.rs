//! One piece into the objects that it holds.

use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::{
    Purpose, ReadError,
    envelope::{ItemType, SnapshotHeader},
    error::Cause,
    limits,
    normalise::{as_current_version, normalise},
    outline::Outline,
    piece::{Piece, Role, Syntax, join},
    spelling::{self, Slip, Sort},
    violations,
};
use crate::{
    model::{Item, Key, Kind, PodSpec},
    source::{SchemaViolation, Skipped},
};

/// An older API version that is still served, and whose objects mean the same as the current ones.
const SAME_SCHEMA: &str = "resource.k8s.io/v1beta2";

#[expect(clippy::large_enum_variant, reason = "nearly every one is an item")]
pub enum Found {
    Item {
        item: Item,
        line: usize,
        violation: Option<SchemaViolation>,
    },
    Skipped(Skipped),
    /// What a snapshot made from this input is to say of objects that it lacks.
    Omission(String),
    /// Warnings with the same `text` are counted, not repeated.
    Warning {
        line: usize,
        object: String,
        text: String,
    },
    /// An item without a kind, in a list that has not yet given its own.
    Kindless(Box<Piece>),
    EndOfList(Option<ItemType>),
    Snapshot(Box<SnapshotHeader>),
    Failure(ReadError),
}

/// An `Outline::layout`, and the kind of object that has it.
type Layout = (u64, Sort);

/// What all threads share.
pub struct Parser<'a> {
    pub kinds: &'a [Kind],
    purpose: Purpose,
    /// So that a thousand pods that are written alike are checked once.
    slips: RwLock<FxHashMap<Layout, Arc<[Slip]>>>,
}

impl<'a> Parser<'a> {
    pub fn new(kinds: &'a [Kind], purpose: Purpose) -> Self {
        Self {
            kinds,
            purpose,
            slips: RwLock::default(),
        }
    }

    /// Parses pieces in order, as far as the first failure.
    pub fn parse(&self, pieces: &[Piece]) -> Vec<Found> {
        let found = Vec::with_capacity(pieces.len());
        let mut run = Run {
            parser: self,
            found,
            clean_layout: None,
            located: FxHashSet::default(),
        };
        let mut buffer = String::new();
        if let Err(error) = pieces
            .iter()
            .try_for_each(|piece| run.piece(piece, &mut buffer))
        {
            run.found.push(Found::Failure(error));
        }
        run.found
    }

    fn kind(&self, api_version: &str, name: &str) -> Option<(Kind, bool)> {
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        let kind = *self
            .kinds
            .iter()
            .find(|kind| kind.name == name && kind.group == group)?;
        let is_older = || api_version == SAME_SCHEMA || violations::is_removed(api_version);
        let is_readable = kind.version == version || (kind.version == "v1" && is_older());
        Some((kind, is_readable))
    }

    /// An API server has already dropped the unknown fields of what it stored, but a manifest may since have been edited.
    fn sort_to_check(&self, item: &Item) -> Option<Sort> {
        (item.is_typed() || self.purpose == Purpose::Manifests)
            .then(|| Sort::of(item))
            .flatten()
    }

    fn slips(&self, layout: Layout, json: &str) -> Arc<[Slip]> {
        if let Some(slips) = self
            .slips
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&layout)
        {
            return slips.clone();
        }
        let slips: Arc<[Slip]> =
            spelling::check(&serde_json::from_str(json).unwrap_or_default(), layout.1).into();
        self.slips
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(layout, slips.clone());
        slips
    }
}

/// An object's place: its piece, and the path to it if the piece holds a whole list.
#[derive(Clone, Copy)]
struct Site<'a> {
    piece: &'a Piece,
    path: &'a str,
    line: usize,
}

impl Site<'_> {
    fn error(self, field: &str, cause: Cause) -> ReadError {
        self.piece.error_at(&join(self.path, field), cause)
    }
}

/// One thread's work on some consecutive pieces.
struct Run<'a> {
    parser: &'a Parser<'a>,
    found: Vec<Found>,
    clean_layout: Option<Layout>,
    /// Finding a field's line is slow, and only the first of each warning shows it.
    located: FxHashSet<String>,
}

impl Run<'_> {
    fn piece(&mut self, piece: &Piece, buffer: &mut String) -> Result<(), ReadError> {
        let site = Site {
            piece,
            path: "",
            line: piece.line,
        };
        let item_type = match &piece.role {
            Role::Envelope => return self.envelope(site, &piece.value()?),
            Role::Item(item_type) => item_type.as_deref(),
            Role::Document => None,
        };
        if piece
            .quick_json(buffer)
            .is_some_and(|(json, outline)| self.quickly(site, json, &outline, item_type))
        {
            return Ok(());
        }
        let value = piece.value()?;
        if matches!(piece.role, Role::Item(None))
            && value.is_object()
            && text(&value["kind"]).is_none()
        {
            self.found.push(Found::Kindless(Box::new(piece.clone())));
            return Ok(());
        }
        if piece.repeats_kind() {
            let separator = if matches!(piece.syntax, Syntax::YamlEntry { .. }) {
                "-"
            } else {
                "---"
            };
            let why = "`kind` is given twice and only the last counts";
            self.omit(
                site,
                "document",
                format!("{why}: is a `{separator}` missing between two objects?"),
            );
        }
        self.value(site, value, item_type)
    }

    /// Warns of objects that are lost.
    fn omit(&mut self, site: Site<'_>, object: &str, text: String) {
        self.found
            .push(Found::Omission(format!("{object}: {text}")));
        self.found.push(Found::Warning {
            line: site.line,
            object: object.into(),
            text,
        });
    }

    /// The path of nearly every object: a known kind, parsed once. False if it needs a closer look.
    fn quickly(
        &mut self,
        site: Site<'_>,
        json: &str,
        outline: &Outline,
        item_type: Option<&ItemType>,
    ) -> bool {
        let implied = item_type
            .filter(|_| !outline.has_kind())
            .map(|t| (t.api_version.as_str(), t.kind.as_str()));
        let Some((version, name)) = outline.type_name(json).or(implied) else {
            return false;
        };
        let Some((kind, true)) = self.parser.kind(version, name) else {
            return false;
        };
        if outline.repeats_kind || !version.ends_with(kind.version) {
            return false;
        }
        let Some(item) = kind
            .parse(json)
            .ok()
            .filter(|item| has_usable_name(item) && template_field(item).is_none())
        else {
            return false;
        };
        if let Some(sort) = self.parser.sort_to_check(&item) {
            if sort == Sort::Workload && violations::may_have_wrong_restart_policy(kind, json) {
                return false;
            }
            let layout = (outline.layout, sort);
            if self.clean_layout != Some(layout) {
                let slips = self.parser.slips(layout, json);
                self.clean_layout = slips.is_empty().then_some(layout);
                self.report(site, &item, &slips);
            }
        }
        self.found.push(Found::Item {
            item,
            line: site.line,
            violation: None,
        });
        true
    }

    fn value(
        &mut self,
        site: Site<'_>,
        mut value: Value,
        item_type: Option<&ItemType>,
    ) -> Result<(), ReadError> {
        let is_list =
            text(&value["kind"]).is_some_and(|kind| kind.ends_with("List") || kind == "Snapshot");
        match &mut value {
            Value::Null => Ok(()),
            Value::Array(items) => self.items(site, std::mem::take(items), None),
            Value::Object(fields) => match fields.remove("items") {
                Some(Value::Array(items)) => {
                    self.list_fields(site, &value)?;
                    self.items(
                        Site {
                            path: &join(site.path, "items"),
                            ..site
                        },
                        items,
                        ItemType::of(&value).as_ref(),
                    )
                }
                None if is_list && fields.values().any(holds_objects) => {
                    Err(site.error("", Cause::Missing("items")))
                }
                Some(Value::Null) | None if is_list && value["metadata"]["name"].is_null() => {
                    self.list_fields(site, &value)
                }
                Some(_) if is_list => {
                    Err(site.error("items", Cause::NotAnObject("`items` that are not a list")))
                }
                _ => self.object(site, value, item_type),
            },
            _ => Err(site.error("", Cause::NotAnObject("plain text"))),
        }
    }

    /// The items of a list that could not be cut up beforehand, such as one inside another.
    fn items(
        &mut self,
        site: Site<'_>,
        items: Vec<Value>,
        item_type: Option<&ItemType>,
    ) -> Result<(), ReadError> {
        // Each look-up parses the piece anew, so the items of a large one share its first line.
        let finds_lines =
            items.len().saturating_mul(site.piece.text.len()) < limits::MIB && site.path.len() < 16;
        items.into_iter().enumerate().try_for_each(|(index, item)| {
            let path = &format!("{}[{index}]", site.path);
            let line = if finds_lines {
                site.piece.line_of(path)
            } else {
                site.line
            };
            self.value(Site { path, line, ..site }, item, item_type)
        })
    }

    fn envelope(&mut self, site: Site<'_>, list: &Value) -> Result<(), ReadError> {
        self.found.push(Found::EndOfList(ItemType::of(list)));
        self.list_fields(site, list)?;
        // Items are left only if `items` is given twice, the second time on one line.
        self.items(
            site,
            list["items"].as_array().cloned().unwrap_or_default(),
            ItemType::of(list).as_ref(),
        )
    }

    fn list_fields(&mut self, site: Site<'_>, list: &Value) -> Result<(), ReadError> {
        text(&list["kind"]).ok_or_else(|| site.error("", Cause::Missing("kind")))?;
        let header = SnapshotHeader::of(list).map_err(|cause| match &cause {
            Cause::Invalid(invalid) => site.error(&invalid.path.clone(), cause),
            _ => site.error("formatVersion", cause),
        })?;
        if text(&list["metadata"]["continue"]).is_some() {
            self.omit(
                site,
                "list",
                "it is one page of a longer list, so objects may be missing".into(),
            );
        }
        self.found
            .extend(header.map(|header| Found::Snapshot(Box::new(header))));
        Ok(())
    }

    fn object(
        &mut self,
        site: Site<'_>,
        mut value: Value,
        item_type: Option<&ItemType>,
    ) -> Result<(), ReadError> {
        normalise(&mut value);
        let missing = |field, near| site.error(near, Cause::Missing(field));
        let kind_name = text(&value["kind"])
            .or(item_type.map(|t| &*t.kind))
            .ok_or_else(|| missing("kind", ""))?;
        let metadata = &value["metadata"];
        let name = text(&metadata["name"]).or(text(&metadata["generateName"]));
        let key = Key::new(
            text(&metadata["namespace"]).unwrap_or_default(),
            name.unwrap_or_default(),
        );
        let object = if name.is_some() {
            format!("{kind_name} {key}")
        } else {
            kind_name.into()
        };
        let about = |error: ReadError| error.about(Some(object.clone()));

        let api_version = text(&value["apiVersion"]).or(item_type.map(|t| &*t.api_version));
        let api_version = api_version.ok_or_else(|| about(missing("apiVersion", "")))?;
        if key.name.contains("{{") {
            return Err(about(site.error("metadata.name", Cause::Template)));
        }
        match (api_version, kind_name) {
            ("v1", "Status") => return Err(site.error("message", Cause::SavedError)),
            ("meta.k8s.io/v1", "Table") => return Err(site.error("kind", Cause::Printout)),
            _ => {}
        }
        let known = self.parser.kind(api_version, kind_name);
        let parsed = match known {
            // Such as a Kustomization, which is a tool's settings and no object.
            None if name.is_none()
                && api_version.contains('.')
                && !value["spec"]["template"].is_object() =>
            {
                Err(Some(match kind_name {
                    "Kustomization" => {
                        "skipped, so it has no effect: render it first with `kustomize build`"
                            .into()
                    }
                    "KubeSchedulerConfiguration" => {
                        "skipped: give it with --scheduler-config".into()
                    }
                    "Scenario" => "skipped: give it to `validate` with --scenario".into(),
                    _ => "skipped: it has no name, so it is not an API object".into(),
                }))
            }
            Some((kind, true)) => Ok(kind
                .parse(&as_current_version(&value, kind).to_string())
                .map_err(|invalid| {
                    about(site.error(&invalid.path.clone(), Cause::Invalid(invalid)))
                })?),
            Some((kind, false)) => Err(Some(format!(
                "skipped: {api_version} differs from {}, which is what is read",
                kind.api_version()
            ))),
            None if value
                .pointer("/spec/template/spec/containers")
                .is_some_and(Value::is_array) =>
            {
                let parsed =
                    Kind::foreign_workload(api_version, kind_name).parse(&value.to_string());
                parsed.map_err(|invalid| {
                    Some(format!(
                        "skipped: its pod template cannot be read: {invalid}"
                    ))
                })
            }
            None => Err(self.mistaken_type(api_version, kind_name)),
        };
        if name.is_none() && (parsed.is_ok() || !api_version.contains('.')) {
            return Err(about(missing("metadata.name", "metadata")));
        }
        match parsed {
            Ok(item) if let Some(field) = template_field(&item) => {
                return Err(about(site.error(field, Cause::Template)));
            }
            Ok(item) => {
                let sort = self.parser.sort_to_check(&item);
                if let Some(sort) = sort {
                    let mut slips = spelling::check(&value, sort);
                    // The rest of a foreign kind's spec has a schema of its own.
                    slips.retain(|slip| {
                        known.is_some() || slip.path.starts_with("spec.template.spec.")
                    });
                    self.report(site, &item, &slips);
                }
                let kind = known.map(|(kind, _)| kind).filter(|_| item.is_typed());
                let of_version = kind.and_then(|kind| violations::of_version(kind, api_version));
                if let Some(violation) = &of_version {
                    self.found.push(Found::Warning {
                        line: site.line,
                        object,
                        text: violation.to_string(),
                    });
                }
                let of_policy = || {
                    violations::of_restart_policy(
                        kind.filter(|_| sort == Some(Sort::Workload))?,
                        &value,
                    )
                };
                self.found.push(Found::Item {
                    item,
                    line: site.line,
                    violation: of_version.or_else(of_policy),
                });
            }
            Err(warning) => {
                warning
                    .into_iter()
                    .for_each(|text| self.omit(site, &object, text));
                self.found.push(Found::Skipped(Skipped {
                    kind: kind_name.into(),
                    key,
                }));
            }
        }
        Ok(())
    }

    /// A custom resource's group has a dot in it. Without one, a familiar kind is a mistake and not a namesake.
    fn mistaken_type(&self, api_version: &str, name: &str) -> Option<String> {
        let is_meant = |kind: &&Kind| match api_version == kind.api_version() {
            true => spelling::distance(name.trim(), kind.name).is_some(),
            false => !api_version.contains('.') && kind.name.eq_ignore_ascii_case(name),
        };
        match self.parser.kinds.iter().find(is_meant) {
            Some(meant) => Some(format!(
                "skipped: did you mean apiVersion {}, kind {}?",
                meant.api_version(),
                meant.name
            )),
            None if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') => None,
            None => Some(format!("skipped: no kind can be called {name:?}")),
        }
    }

    fn report(&mut self, site: Site<'_>, item: &Item, slips: &[Slip]) {
        for (index, slip @ Slip { path, .. }) in slips.iter().enumerate() {
            let locates = index < 10
                && site.piece.text.len() < limits::MIB
                && self.located.insert(path.clone());
            let line = if locates {
                site.piece.line_of(&join(site.path, path))
            } else {
                site.line
            };
            let object = format!(
                "{} {}{}",
                item.kind().name,
                item.key(),
                item.generate_name()
                    .filter(|_| item.key().name.is_empty())
                    .unwrap_or_default()
            );
            self.found.push(Found::Warning {
                line,
                object,
                text: slip.to_string(),
            });
        }
    }
}

fn text(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

fn has_usable_name(item: &Item) -> bool {
    let name = item.key().name;
    if name.is_empty() {
        item.generate_name()
            .is_some_and(|prefix| !prefix.is_empty())
    } else {
        !name.contains('{')
    }
}

/// The part of a typed object in which quotes have kept a template's placeholder from breaking the syntax.
fn template_field(item: &Item) -> Option<&'static str> {
    let is_placeholder = |text: &str| text.contains("{{");
    let has_one = |spec: &PodSpec| {
        spec.all_containers()
            .any(|container| is_placeholder(&container.image))
    };
    match item.pod_spec() {
        _ if !item.is_typed() => None,
        _ if is_placeholder(&item.key().namespace) => Some("metadata.namespace"),
        spec => spec.is_some_and(has_one).then_some("spec"),
    }
}

fn holds_objects(field: &Value) -> bool {
    field[0]["metadata"].is_object()
}
