//! One piece into the objects that it holds.

use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::{
    ReadError,
    envelope::{ItemType, SnapshotHeader},
    error::Cause,
    limits,
    normalise::normalise,
    outline::Outline,
    piece::{Piece, Role, Syntax, join},
    spelling::{self, Slip},
};
use crate::{
    model::{Item, Key, Kind, Workload},
    source::Skipped,
};

/// Older API versions whose objects mean the same as the current ones.
const SAME_SCHEMA: [&str; 6] = [
    "apps/v1beta2",
    "batch/v1beta1",
    "node.k8s.io/v1beta1",
    "resource.k8s.io/v1beta2",
    "scheduling.k8s.io/v1beta1",
    "storage.k8s.io/v1beta1",
];

#[expect(clippy::large_enum_variant, reason = "nearly every one is an item")]
pub enum Found {
    Item {
        item: Item,
        line: usize,
    },
    Skipped(Skipped),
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

/// An `Outline::layout`, and whether the object is a pod.
type Layout = (u64, bool);

/// What all threads share.
pub struct Parser<'a> {
    pub kinds: &'a [Kind],
    /// So that a thousand pods that are written alike are checked once.
    slips: RwLock<FxHashMap<Layout, Arc<[Slip]>>>,
}

impl<'a> Parser<'a> {
    pub fn new(kinds: &'a [Kind]) -> Self {
        Self { kinds, slips: RwLock::default() }
    }

    /// Parses pieces in order, as far as the first failure.
    pub fn parse(&self, pieces: &[Piece]) -> Vec<Found> {
        let found = Vec::with_capacity(pieces.len());
        let mut run = Run { parser: self, found, clean_layout: None, located: FxHashSet::default() };
        let mut buffer = String::new();
        if let Err(error) = pieces.iter().try_for_each(|piece| run.piece(piece, &mut buffer)) {
            run.found.push(Found::Failure(error));
        }
        run.found
    }

    fn kind(&self, api_version: &str, name: &str) -> Option<(Kind, bool)> {
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        let kind = *self.kinds.iter().find(|kind| kind.name == name && kind.group == group)?;
        let is_readable = kind.version == version || (kind.version == "v1" && SAME_SCHEMA.contains(&api_version));
        Some((kind, is_readable))
    }

    fn slips(&self, layout: Layout, json: &str) -> Arc<[Slip]> {
        if let Some(slips) = self.slips.read().unwrap_or_else(PoisonError::into_inner).get(&layout) {
            return slips.clone();
        }
        let slips: Arc<[Slip]> = spelling::check(&serde_json::from_str(json).unwrap_or_default(), layout.1).into();
        self.slips.write().unwrap_or_else(PoisonError::into_inner).insert(layout, slips.clone());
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
        let site = Site { piece, path: "", line: piece.line };
        let item_type = match &piece.role {
            Role::Envelope => return self.envelope(site, &piece.value()?),
            Role::Item(item_type) => item_type.as_deref(),
            Role::Document => None,
        };
        if matches!(piece.syntax, Syntax::Yaml) && piece.text.lines().filter(|l| l.starts_with("kind:")).count() > 1 {
            let text = "`kind` is given twice and only the last counts: is a `---` missing between two objects?";
            self.found.push(Found::Warning { line: piece.line, object: "document".into(), text: text.into() });
        }
        if piece.quick_json(buffer).is_some_and(|(json, outline)| self.quickly(site, json, &outline, item_type)) {
            return Ok(());
        }
        let value = piece.value()?;
        if matches!(piece.role, Role::Item(None)) && value.is_object() && text(&value["kind"]).is_none() {
            self.found.push(Found::Kindless(Box::new(piece.clone())));
            return Ok(());
        }
        self.value(site, value, item_type)
    }

    /// The path of nearly every object: a known kind, parsed once. False if it needs a closer look.
    fn quickly(&mut self, site: Site<'_>, json: &str, outline: &Outline, item_type: Option<&ItemType>) -> bool {
        let implied = item_type.filter(|_| !outline.has_kind()).map(|t| (t.api_version.as_str(), t.kind.as_str()));
        let kind = outline.type_name(json).or(implied).and_then(|(version, name)| self.parser.kind(version, name));
        let Some((kind, true)) = kind else { return false };
        let Some(item) = kind.parse(json).ok().filter(has_usable_name) else { return false };
        let layout = (outline.layout, kind == Kind::POD);
        if self.clean_layout != Some(layout) && may_have_slips(&item) {
            let slips = self.parser.slips(layout, json);
            self.clean_layout = slips.is_empty().then_some(layout);
            self.report(site, &item, &slips);
        }
        self.found.push(Found::Item { item, line: site.line });
        true
    }

    fn value(&mut self, site: Site<'_>, mut value: Value, item_type: Option<&ItemType>) -> Result<(), ReadError> {
        let is_list = text(&value["kind"]).is_some_and(|kind| kind.ends_with("List") || kind == "Snapshot");
        match &mut value {
            Value::Null => Ok(()),
            Value::Array(items) => self.items(site, std::mem::take(items), None),
            Value::Object(fields) => match fields.remove("items") {
                Some(Value::Array(items)) => {
                    self.list_fields(site, &value)?;
                    self.items(Site { path: &join(site.path, "items"), ..site }, items, ItemType::of(&value).as_ref())
                }
                Some(Value::Null) | None if is_list && value["metadata"]["name"].is_null() => {
                    self.list_fields(site, &value)
                }
                Some(_) if is_list => Err(site.error("items", Cause::NotAnObject("`items` that are not a list"))),
                _ => self.object(site, value, item_type),
            },
            _ => Err(site.error("", Cause::NotAnObject("plain text"))),
        }
    }

    /// The items of a list that could not be cut up beforehand, such as one inside another.
    fn items(&mut self, site: Site<'_>, items: Vec<Value>, item_type: Option<&ItemType>) -> Result<(), ReadError> {
        // Each look-up parses the piece anew, so the items of a large one share its first line.
        let finds_lines = items.len().saturating_mul(site.piece.text.len()) < limits::MIB && site.path.len() < 16;
        items.into_iter().enumerate().try_for_each(|(index, item)| {
            let path = &format!("{}[{index}]", site.path);
            let line = if finds_lines { site.piece.line_of(path) } else { site.line };
            self.value(Site { path, line, ..site }, item, item_type)
        })
    }

    fn envelope(&mut self, site: Site<'_>, list: &Value) -> Result<(), ReadError> {
        self.found.push(Found::EndOfList(ItemType::of(list)));
        self.list_fields(site, list)?;
        // Items are left only if `items` is given twice, the second time on one line.
        self.items(site, list["items"].as_array().cloned().unwrap_or_default(), ItemType::of(list).as_ref())
    }

    fn list_fields(&mut self, site: Site<'_>, list: &Value) -> Result<(), ReadError> {
        text(&list["kind"]).ok_or_else(|| site.error("", Cause::Missing("kind")))?;
        let header = SnapshotHeader::of(list).map_err(|cause| match &cause {
            Cause::Invalid(invalid) => site.error(&invalid.path.clone(), cause),
            _ => site.error("formatVersion", cause),
        })?;
        self.found.extend(header.map(|header| Found::Snapshot(Box::new(header))));
        Ok(())
    }

    fn object(&mut self, site: Site<'_>, mut value: Value, item_type: Option<&ItemType>) -> Result<(), ReadError> {
        normalise(&mut value);
        let missing = |field, near| site.error(near, Cause::Missing(field));
        let kind_name = text(&value["kind"]).or(item_type.map(|t| &*t.kind)).ok_or_else(|| missing("kind", ""))?;
        let metadata = &value["metadata"];
        let name = text(&metadata["name"]).or(text(&metadata["generateName"]));
        let key = Key::new(text(&metadata["namespace"]).unwrap_or_default(), name.unwrap_or_default());
        let object = if name.is_some() { format!("{kind_name} {key}") } else { kind_name.into() };
        let about = |error: ReadError| error.about(Some(object.clone()));

        let api_version = text(&value["apiVersion"]).or(item_type.map(|t| &*t.api_version));
        let api_version = api_version.ok_or_else(|| about(missing("apiVersion", "")))?;
        if key.name.contains("{{") {
            return Err(about(site.error("metadata.name", Cause::Template)));
        }
        let known = self.parser.kind(api_version, kind_name);
        let parsed = match known {
            Some((kind, true)) => Ok(kind
                .parse(&value.to_string())
                .map_err(|invalid| about(site.error(&invalid.path.clone(), Cause::Invalid(invalid))))?),
            Some((kind, false)) => {
                Err(Some(format!("skipped: {api_version} differs from {}, which is what is read", kind.api_version())))
            }
            None if value.pointer("/spec/template/spec/containers").is_some_and(Value::is_array) => {
                let parsed = Kind::foreign_workload(api_version, kind_name).parse(&value.to_string());
                parsed.map_err(|invalid| Some(format!("skipped: its pod template cannot be read: {invalid}")))
            }
            None => Err(self.mistaken_type(api_version, kind_name)),
        };
        if name.is_none() {
            return Err(about(missing("metadata.name", "metadata")));
        }
        match parsed {
            Ok(item) => {
                if may_have_slips(&item) {
                    let mut slips = spelling::check(&value, item.kind() == Kind::POD);
                    // The rest of a foreign kind's spec has a schema of its own.
                    slips.retain(|slip| known.is_some() || slip.path.starts_with("spec.template.spec."));
                    self.report(site, &item, &slips);
                }
                self.found.push(Found::Item { item, line: site.line });
            }
            Err(warning) => {
                self.found.extend(warning.map(|text| Found::Warning { line: site.line, object, text }));
                self.found.push(Found::Skipped(Skipped { kind: kind_name.into(), key }));
            }
        }
        Ok(())
    }

    /// A custom resource's group has a dot in it. Without one, a familiar kind is a mistake and not a namesake.
    fn mistaken_type(&self, api_version: &str, name: &str) -> Option<String> {
        let meant = self.parser.kinds.iter().find(|kind| kind.name.eq_ignore_ascii_case(name))?;
        (!api_version.contains('.') || api_version == meant.api_version())
            .then(|| format!("skipped: did you mean apiVersion {}, kind {}?", meant.api_version(), meant.name))
    }

    fn report(&mut self, site: Site<'_>, item: &Item, slips: &[Slip]) {
        for (index, Slip { path, advice }) in slips.iter().enumerate() {
            let locates = index < 10 && site.piece.text.len() < limits::MIB && self.located.insert(path.clone());
            let line = if locates { site.piece.line_of(&join(site.path, path)) } else { site.line };
            let object = format!(
                "{} {}{}",
                item.kind().name,
                item.key(),
                item.generate_name().filter(|_| item.key().name.is_empty()).unwrap_or_default()
            );
            self.found.push(Found::Warning { line, object, text: format!("`{path}` is ignored: {advice}") });
        }
    }
}

fn text(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

fn has_usable_name(item: &Item) -> bool {
    let name = item.key().name;
    if name.is_empty() { item.generate_name().is_some_and(|prefix| !prefix.is_empty()) } else { !name.contains('{') }
}

/// An API server has already dropped the unknown fields of whatever it stored.
fn may_have_slips(item: &Item) -> bool {
    item.is_typed()
        && match item {
            Item::Pod(_) => true,
            Item::Node(_) => false,
            Item::Object(object) => object.get::<Workload>().is_some(),
        }
}
