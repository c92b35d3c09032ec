//! A report laid out for people, before it is drawn for a terminal or as Markdown.

mod markdown;
mod terminal;

pub use crate::model::printable;

/// How much of a report a page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Like rows are grouped and long tables are cut short, to fit a screen.
    Brief,
    /// Nothing is grouped or cut short, as with `-o wide`.
    Wide,
}

impl Detail {
    pub fn is_wide(self) -> bool {
        self == Self::Wide
    }

    /// The limit for [`Page::table`]: this many rows on a brief page, and none on a wide one.
    pub fn limit(self, rows: usize) -> Option<usize> {
        match self {
            Self::Brief => Some(rows),
            Self::Wide => None,
        }
    }

    /// Splits the items into those to show and the rest.
    pub fn split<T>(self, items: &[T], shown: usize) -> (&[T], &[T]) {
        match self {
            Self::Brief => items.split_at(shown.min(items.len())),
            Self::Wide => (items, &[]),
        }
    }
}

/// Ordered from the most urgent to the least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tone {
    Bad,
    Caution,
    Good,
    #[default]
    Plain,
    Faint,
}

#[derive(Clone, Debug, Default)]
pub struct Cell(pub String, pub Tone);

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self(text.into(), Tone::Plain)
    }
}

#[derive(Clone, Debug)]
enum Block {
    Headline(Cell),
    Text(Cell),
    /// Text to copy or search for, so it is never wrapped.
    Verbatim(String),
    Table {
        header: Vec<&'static str>,
        rows: Vec<Vec<Cell>>,
    },
    Gap,
}

/// Holds plain text only. Escaping is the renderers' job, so nothing from a user's objects can
/// become markup.
#[derive(Clone, Debug, Default)]
pub struct Page {
    blocks: Vec<Block>,
}

impl Page {
    pub fn headline(&mut self, tone: Tone, text: impl Into<String>) {
        self.blocks.push(Block::Headline(Cell(text.into(), tone)));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(Cell::from(text)));
    }

    pub fn aside(&mut self, text: impl Into<String>) {
        self.blocks
            .push(Block::Text(Cell(text.into(), Tone::Faint)));
    }

    pub fn verbatim(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Verbatim(text.into()));
    }

    pub fn gap(&mut self) {
        if !matches!(self.blocks.last(), None | Some(Block::Gap)) {
            self.blocks.push(Block::Gap);
        }
    }

    /// Adds a table after a gap, unless it has no rows. Rows past `limit` are counted, not shown.
    pub fn table(
        &mut self,
        header: &[&'static str],
        rows: impl IntoIterator<Item = Vec<Cell>>,
        limit: Option<usize>,
    ) {
        let mut rows = rows.into_iter();
        let shown: Vec<_> = rows.by_ref().take(limit.unwrap_or(usize::MAX)).collect();
        if !shown.is_empty() {
            self.gap();
            self.blocks.push(Block::Table {
                header: header.into(),
                rows: shown,
            });
        }
        let more = rows.count();
        if more > 0 {
            self.aside(format!("... and {more} more; -o wide shows all."));
        }
    }
}
