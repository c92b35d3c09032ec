//! Parses batches of pieces in parallel while the next is read, and gathers the results in file order.
//!
//! Batches are cut by size alone, so the result and the first error are the same on any number of threads.

use std::sync::Arc;

use rayon::{iter::ParallelIterator, slice::ParallelSlice};
use rustc_hash::FxHashMap;

use super::{
    Purpose, ReadError,
    decode::Stream,
    envelope::ItemType,
    error::{Cause, Limit, one_line},
    limits,
    object::{Found, Parser},
    piece::{Piece, Role},
    split::Splitter,
};
use crate::{
    model::{Item, Kind, MAX_REPLICAS_IN_ALL, Workload},
    source::{Entry, Inventory, Origin},
};

/// A file that fits in the first batch starts no threads.
const FIRST_BATCH_BYTES: usize = 128 << 10;
const BATCH_BYTES: usize = limits::MIB;
const PIECES_PER_TASK: usize = 16;
const MOST_WARNINGS: usize = 100;

pub struct Collector<'a> {
    parser: Parser<'a>,
    inventory: Inventory,
    /// For each warning's text, its place in the inventory and how many more objects it applies to.
    repeats: FxHashMap<String, (usize, usize)>,
    unlisted_warnings: usize,
    replicas: usize,
    /// What large objects count towards the limit, beyond one each.
    extra_weight: usize,
    /// All that has been found since an item whose kind is not yet known.
    waiting: Vec<Found>,
    waiting_bytes: usize,
}

struct Batch {
    pieces: Vec<Piece>,
    /// Set on the last batch.
    end: Option<Result<(), ReadError>>,
}

impl Batch {
    fn read(splitter: &mut Splitter<'_>, most_bytes: usize) -> Self {
        let (mut pieces, mut bytes) = (Vec::new(), 0);
        while bytes < most_bytes {
            match splitter.next_piece() {
                Ok(Some(piece)) => {
                    bytes += piece.text.len() + size_of::<Piece>();
                    pieces.push(piece);
                }
                end => {
                    return Self {
                        pieces,
                        end: Some(end.map(drop)),
                    };
                }
            }
        }
        Self { pieces, end: None }
    }
}

impl<'a> Collector<'a> {
    pub fn new(kinds: &'a [Kind], purpose: Purpose) -> Self {
        Self {
            parser: Parser::new(kinds, purpose),
            inventory: Inventory::default(),
            repeats: FxHashMap::default(),
            unlisted_warnings: 0,
            replicas: 0,
            extra_weight: 0,
            waiting: Vec::new(),
            waiting_bytes: 0,
        }
    }

    pub fn objects(&self) -> usize {
        self.inventory.entries.len() + self.inventory.skipped.len()
    }

    pub fn warn(&mut self, warning: String) {
        self.inventory.warnings.push(one_line(&warning));
    }

    pub fn read(&mut self, name: &str, text: Stream<'_>) -> Result<(), ReadError> {
        self.read_batches(&name.into(), Splitter::into_objects(text))
            .map_err(|error| error.in_file(name))
    }

    pub fn finish(mut self) -> Inventory {
        for (index, count) in self.repeats.into_values().filter(|&(_, count)| count > 0) {
            self.inventory.warnings[index] += &format!(" (and {count} more like it)");
        }
        if self.unlisted_warnings > 0 {
            self.inventory.warnings.push(format!(
                "{} more warnings are not listed",
                self.unlisted_warnings
            ));
        }
        self.inventory
    }

    fn read_batches(
        &mut self,
        file: &Arc<str>,
        mut splitter: Splitter<'_>,
    ) -> Result<(), ReadError> {
        let mut batch = Batch::read(&mut splitter, FIRST_BATCH_BYTES);
        if let Some(end) = batch.end {
            return self
                .add_all(file, vec![self.parser.parse(&batch.pieces)])
                .and(end);
        }
        // Inside the pool, no batch has to wake a thread and wait for it.
        rayon::scope(|_| {
            loop {
                let Batch { pieces, end } = batch;
                let (next, added) = rayon::join(
                    || {
                        end.is_none()
                            .then(|| Batch::read(&mut splitter, BATCH_BYTES))
                    },
                    || self.add_in_parallel(file, pieces),
                );
                added?;
                match next {
                    Some(next) => batch = next,
                    None => return end.unwrap_or(Ok(())),
                }
            }
        })
    }

    fn add_in_parallel(&mut self, file: &Arc<str>, pieces: Vec<Piece>) -> Result<(), ReadError> {
        let found = pieces
            .par_chunks(PIECES_PER_TASK)
            .map(|pieces| self.parser.parse(pieces))
            .collect();
        self.add_all(file, found)
    }

    fn add_all(&mut self, file: &Arc<str>, found: Vec<Vec<Found>>) -> Result<(), ReadError> {
        found
            .into_iter()
            .flatten()
            .try_for_each(|found| self.add(file, found))
    }

    fn add(&mut self, file: &Arc<str>, found: Found) -> Result<(), ReadError> {
        if self.objects() + self.waiting.len() + self.extra_weight > limits::OBJECTS {
            return Err(ReadError::new(Limit::Objects));
        }
        match found {
            Found::Failure(error) => return Err(error),
            Found::EndOfList(item_type) => {
                return self.release_waiting(file, item_type.map(Arc::new));
            }
            Found::Kindless(piece) => {
                self.waiting_bytes += piece.text.len();
                if self.waiting_bytes > limits::WAITING_BYTES {
                    return Err(ReadError::new(Limit::Waiting).on_line(piece.line));
                }
                self.waiting.push(Found::Kindless(piece));
            }
            found if !self.waiting.is_empty() => self.waiting.push(found),
            Found::Item {
                item,
                line,
                violation,
            } => {
                self.extra_weight += weight(&item) - 1;
                self.replicas += replicas_to_create(&item);
                if self.replicas > MAX_REPLICAS_IN_ALL {
                    return Err(ReadError::new(Limit::Replicas).on_line(line));
                }
                let origin = Origin {
                    file: file.clone(),
                    line,
                };
                self.inventory
                    .entries
                    .push(Entry::new(item, Some(origin), violation));
            }
            Found::Skipped(skipped) => self.inventory.skipped.push(skipped),
            Found::Omission(text) => {
                if self.inventory.omissions.len() < MOST_WARNINGS {
                    self.inventory.omissions.push(one_line(&text));
                }
            }
            Found::Snapshot(header) => header.record(self.parser.kinds, &mut self.inventory),
            Found::Warning { line, object, text } => {
                let listed = self.inventory.warnings.len();
                if let Some((_, count)) = self.repeats.get_mut(&text) {
                    *count += 1;
                } else if listed < MOST_WARNINGS {
                    self.warn(format!("{file}:{line}: {object}: {text}"));
                    self.repeats.insert(text, (listed, 0));
                } else {
                    self.unlisted_warnings += 1;
                }
            }
        }
        Ok(())
    }

    fn release_waiting(
        &mut self,
        file: &Arc<str>,
        item_type: Option<Arc<ItemType>>,
    ) -> Result<(), ReadError> {
        self.waiting_bytes = 0;
        for found in std::mem::take(&mut self.waiting) {
            match found {
                Found::Kindless(piece) if item_type.is_none() => {
                    return Err(piece.error_at("", Cause::Missing("kind")));
                }
                Found::Kindless(piece) => {
                    let piece = Piece {
                        role: Role::Item(item_type.clone()),
                        ..*piece
                    };
                    self.add_all(file, vec![self.parser.parse(&[piece])])?;
                }
                found => self.add(file, found)?,
            }
        }
        Ok(())
    }
}

/// The pods that a typed workload asks for. One from a cluster has its pods beside it.
fn replicas_to_create(item: &Item) -> usize {
    let Item::Object(object) = item else { return 0 };
    let counts = object
        .get()
        .filter(|_| item.is_typed())
        .into_iter()
        .flat_map(Workload::stated_counts);
    counts.map(|(_, count)| count as usize).max().unwrap_or(0)
}

fn weight(item: &Item) -> usize {
    match item {
        Item::Pod(_) => 1,
        _ if item.pod_spec().is_some() => limits::WORKLOAD_WEIGHT,
        _ => limits::OTHER_WEIGHT,
    }
}
