//! Draws a page for a terminal. Colours are always written; the output stream drops them if they
//! are unwanted.

use anstyle::{AnsiColor, Style};
use comfy_table::{ColumnConstraint, ContentArrangement, Table, presets};
use itertools::Itertools;

use super::{Block, Cell, Page, Tone, printable};

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Bad => AnsiColor::Red.on_default(),
        Tone::Caution => AnsiColor::Yellow.on_default(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Plain => Style::new(),
        Tone::Faint => Style::new().dimmed(),
    }
}

fn wrapped(text: &str, style: Style, width: Option<u16>) -> String {
    let options = textwrap::Options::new(width.map_or(usize::MAX, usize::from))
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    textwrap::wrap(&printable(text), options)
        .iter()
        .map(|line| format!("{style}{line}{style:#}"))
        .join("\n")
}

/// Below this many columns a table would break words, so each row becomes a short list.
const NARROW: u16 = 70;

/// The space between two columns.
const GUTTER: u16 = 2;

/// Each row as its first cell, with the other cells indented below it.
fn stacked(header: &[&str], rows: &[Vec<Cell>], width: u16) -> String {
    let mut lines = Vec::new();
    for row in rows {
        for (column, (title, Cell(text, tone))) in header.iter().zip(row).enumerate() {
            if text.is_empty() {
                continue;
            }
            if column == 0 {
                lines.push(wrapped(text, style(*tone).bold(), Some(width)));
            } else {
                let labelled = format!("{}: {text}", title.to_lowercase());
                let paragraph = wrapped(&labelled, style(*tone), Some(width - 2));
                lines.push(textwrap::indent(&paragraph, "  "));
            }
        }
    }
    lines.join("\n")
}

fn painted(text: &str, style: Style) -> String {
    if text.is_empty() {
        return String::new();
    }
    format!("{style}{}{style:#}", printable(text))
}

fn table(header: &[&str], rows: &[Vec<Cell>], width: Option<u16>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).force_no_tty();
    let bold = Style::new().bold();
    table.set_header(header.iter().map(|title| painted(title, bold)));
    for row in rows {
        let cells = row
            .iter()
            .map(|Cell(text, tone)| painted(text, style(*tone)));
        table.add_row(cells.collect_vec());
    }
    let content_widths = table.column_max_content_widths();
    for (index, column) in table.column_iter_mut().enumerate() {
        let is_last = index + 1 >= header.len();
        column.set_padding((0, if is_last { 0 } else { GUTTER }));
    }
    let Some(width) = width else {
        return table.trim_fmt();
    };

    let full_width: u32 = content_widths
        .iter()
        .map(|&column| u32::from(column) + u32::from(GUTTER))
        .sum();
    if width < NARROW && full_width > u32::from(width) {
        return stacked(header, rows, width);
    }
    // The first column holds names, which are of no use once broken over two lines.
    if let Some(names) = table.column_mut(0)
        && content_widths[0] < width / 2
    {
        names.set_constraint(ColumnConstraint::ContentWidth);
    }
    table
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(width);
    table.trim_fmt()
}

impl Page {
    /// With no `width`, nothing is wrapped.
    pub fn for_terminal(&self, width: Option<u16>) -> String {
        let mut out = String::new();
        for block in &self.blocks {
            out += &match block {
                Block::Headline(Cell(text, tone)) => wrapped(text, style(*tone).bold(), width),
                Block::Text(Cell(text, tone)) => wrapped(text, style(*tone), width),
                Block::Verbatim(text) => format!("  {}", printable(text)),
                Block::Table { header, rows } => table(header, rows, width),
                Block::Gap => String::new(),
            };
            out.push('\n');
        }
        out
    }
}
