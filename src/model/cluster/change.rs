//! The direction in which an index or a total is updated.

/// Whether a pod or a node is being added or removed. An update is a removal and then an addition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Add,
    Remove,
}

impl Change {
    /// What it does to a count.
    pub fn sign(self) -> i32 {
        match self {
            Self::Add => 1,
            Self::Remove => -1,
        }
    }
}
