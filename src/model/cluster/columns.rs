//! Each resource's totals, as one array over all nodes.

use super::Cluster;
use crate::model::{Amounts, NodeId, Symbol, Usage};

#[derive(Clone, Debug)]
pub struct Column {
    pub name: Symbol,
    pub allocatable: Vec<i64>,
    pub requested: Vec<i64>,
    pub for_scoring: Vec<i64>,
    /// No node has less free than this, so a smaller request need not be held against each. It only ever falls.
    pub least_free: i64,
}

impl Column {
    #[inline]
    pub fn free(&self, row: usize) -> i64 {
        self.allocatable[row].wrapping_sub(self.requested[row])
    }

    fn note_change(&mut self, row: usize) {
        self.least_free = self.least_free.min(self.free(row));
    }
}

#[derive(Clone, Debug, Default)]
pub struct Columns {
    columns: Vec<Column>,
    /// By node, a number above zero that changes whenever one of its cells does.
    stamps: Vec<u32>,
}

impl Columns {
    pub fn add_row(&mut self) {
        self.stamps.push(1);
        for column in &mut self.columns {
            [
                &mut column.allocatable,
                &mut column.requested,
                &mut column.for_scoring,
            ]
            .into_iter()
            .for_each(|cells| cells.push(0));
        }
    }

    fn column(&mut self, name: Symbol) -> &mut Column {
        let index = self
            .columns
            .iter()
            .position(|column| column.name == name)
            .unwrap_or_else(|| {
                let zeros = vec![0; self.stamps.len()];
                self.columns.push(Column {
                    name,
                    allocatable: zeros.clone(),
                    requested: zeros.clone(),
                    for_scoring: zeros,
                    least_free: if self.stamps.len() > 1 { 0 } else { i64::MAX },
                });
                self.columns.len() - 1
            });
        &mut self.columns[index]
    }

    pub fn set_allocatable(&mut self, node: NodeId, amounts: &Amounts) {
        self.stamps[node.index()] += 1;
        self.columns
            .iter_mut()
            .for_each(|column| column.allocatable[node.index()] = 0);
        amounts
            .iter()
            .for_each(|(name, amount)| self.column(name).allocatable[node.index()] = amount);
        self.columns
            .iter_mut()
            .for_each(|column| column.note_change(node.index()));
    }

    /// Sums wrap, as the scheduler's do, so that taking a pod off always undoes putting it on.
    pub fn charge(&mut self, node: NodeId, usage: &Usage, sign: i64) {
        self.stamps[node.index()] += 1;
        for (name, amount) in usage.requested.iter() {
            let (column, row) = (self.column(name), node.index());
            column.requested[row] = column.requested[row].wrapping_add(sign * amount);
            column.note_change(row);
        }
        for (name, amount) in usage.for_scoring.iter() {
            let (column, row) = (self.column(name), node.index());
            column.for_scoring[row] = column.for_scoring[row].wrapping_add(sign * amount);
            column.note_change(row);
        }
    }
}

impl Cluster {
    /// How much of a resource the node can hold, in the units of `Pod::request`.
    pub fn allocatable(&self, node: NodeId, resource: &str) -> i64 {
        self.column(resource.into())
            .map_or(0, |column| column.allocatable[node.index()])
    }

    /// How much of a resource the node's pods request, in the units of `Pod::request`.
    pub fn requested(&self, node: NodeId, resource: &str) -> i64 {
        self.column(resource.into())
            .map_or(0, |column| column.requested[node.index()])
    }

    /// `None` if no node has the resource and no placed pod asks for it.
    pub(crate) fn column(&self, resource: Symbol) -> Option<&Column> {
        self.columns().iter().find(|column| column.name == resource)
    }

    pub(crate) fn column_stamps(&self) -> &[u32] {
        &self.columns.stamps
    }

    pub(crate) fn columns(&self) -> &[Column] {
        &self.columns.columns
    }
}
