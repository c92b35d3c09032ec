//! A report laid out for people, before it is drawn for a terminal, as Markdown or as HTML.

mod columns;
pub mod html;
mod markdown;
mod paint;
mod terminal;
#[cfg(test)]
mod tests;

use itertools::Itertools;
pub use terminal::Screen;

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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell(pub String, pub Tone);

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self(text.into(), Tone::Plain)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Block {
    Headline(Cell),
    Text(Cell),
    /// Text to copy or search for, so it is never wrapped.
    Verbatim(String),
    Table(Table),
    Gap,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Table {
    header: Vec<&'static str>,
    rows: Vec<Vec<Cell>>,
    /// How many of the rows are drawn.
    shown: usize,
    /// How many rows there are, with those that were not kept.
    total: usize,
}

impl Table {
    fn shown_rows(&self) -> &[Vec<Cell>] {
        &self.rows[..self.shown]
    }

    /// What follows a table that is cut short.
    fn remark(&self) -> Option<String> {
        let more = self.total - self.shown;
        (more > 0).then(|| format!("... and {more} more; -o wide shows all."))
    }
}

/// Where on a page something goes. Each renderer puts the verdict where its reader looks first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    /// The answer, and what to do about it. It should take less than 24 lines.
    #[default]
    Verdict,
    /// What stands behind the answer.
    Details,
    /// What answered.
    Source,
}

/// Holds plain text only. Escaping is the renderers' job, so nothing from a user's objects can
/// become markup.
#[derive(Clone, Debug, Default)]
pub struct Page {
    verdict: Vec<Block>,
    details: Vec<Block>,
    source: Vec<Block>,
    current: Part,
}

impl Page {
    /// What is written from now on goes at the end of this part.
    pub fn enter(&mut self, part: Part) {
        self.current = part;
    }

    fn blocks(&mut self) -> &mut Vec<Block> {
        match self.current {
            Part::Verdict => &mut self.verdict,
            Part::Details => &mut self.details,
            Part::Source => &mut self.source,
        }
    }

    pub fn headline(&mut self, tone: Tone, text: impl Into<String>) {
        self.blocks().push(Block::Headline(Cell(text.into(), tone)));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks().push(Block::Text(Cell::from(text)));
    }

    pub fn aside(&mut self, text: impl Into<String>) {
        self.blocks()
            .push(Block::Text(Cell(text.into(), Tone::Faint)));
    }

    pub fn verbatim(&mut self, text: impl Into<String>) {
        self.blocks().push(Block::Verbatim(text.into()));
    }

    pub fn gap(&mut self) {
        if !matches!(self.blocks().last(), None | Some(Block::Gap)) {
            self.blocks().push(Block::Gap);
        }
    }

    /// Adds a table after a gap, unless it has no rows. Rows past `limit` are counted, not shown. A
    /// terminal may hide more of the last rows, so the most important go first.
    pub fn table(
        &mut self,
        header: &[&'static str],
        rows: impl IntoIterator<Item = Vec<Cell>>,
        limit: Option<usize>,
    ) {
        let mut rows = rows.into_iter();
        let kept: Vec<_> = rows.by_ref().take(limit.unwrap_or(usize::MAX)).collect();
        if kept.is_empty() {
            return;
        }
        self.gap();
        self.blocks().push(Block::Table(Table {
            header: header.into(),
            shown: kept.len(),
            // Counting them one by one would word them.
            total: kept.len() + rows.try_len().unwrap_or_else(|_| rows.count()),
            rows: kept,
        }));
    }
}
