//! Draws a page for a terminal. Colours are always written; the output stream drops them if they are unwanted.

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
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let options = options
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    textwrap::wrap(&printable(text), options)
        .iter()
        .map(|line| format!("{style}{line}{style:#}"))
        .join("\n")
}

/// Below this many columns a table would break words, so each row becomes a short list.
const NARROW: u16 = 70;

fn stacked(header: &[&str], rows: &[Vec<Cell>], width: u16) -> String {
    let cells = rows
        .iter()
        .flat_map(|row| header.iter().zip(row).enumerate())
        .filter(|(_, (_, cell))| !cell.0.is_empty());
    let mut lines = cells.map(|(index, (title, Cell(text, tone)))| match index {
        0 => wrapped(text, style(*tone).bold(), Some(width)),
        _ => textwrap::indent(
            &wrapped(
                &format!("{}: {text}", title.to_lowercase()),
                style(*tone),
                Some(width - 2),
            ),
            "  ",
        ),
    });
    lines.join("\n")
}

fn table(header: &[&str], rows: &[Vec<Cell>], width: Option<u16>) -> String {
    let painted = |text: &str, style: Style| {
        if text.is_empty() {
            String::new()
        } else {
            format!("{style}{}{style:#}", printable(text))
        }
    };
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .force_no_tty()
        .set_header(
            header
                .iter()
                .map(|title| painted(title, Style::new().bold())),
        );
    table.add_rows(rows.iter().map(|row| {
        row.iter()
            .map(|Cell(text, tone)| painted(text, style(*tone)))
            .collect_vec()
    }));
    let contents = table.column_max_content_widths();
    if let Some(width) = width.filter(|&width| {
        width < NARROW
            && contents
                .iter()
                .map(|&column| u32::from(column) + 2)
                .sum::<u32>()
                > width.into()
    }) {
        return stacked(header, rows, width);
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, if index + 1 < header.len() { 2 } else { 0 }));
        // The first column holds names, which are of no use once broken over two lines.
        if index == 0 && width.is_some_and(|width| contents[0] < width / 2) {
            column.set_constraint(ColumnConstraint::ContentWidth);
        }
    }
    if let Some(width) = width {
        table
            .set_content_arrangement(ContentArrangement::Dynamic)
            .set_width(width);
    }
    table.trim_fmt()
}

impl Page {
    /// With no `width`, nothing is wrapped.
    pub fn for_terminal(&self, width: Option<u16>) -> String {
        let lines = self.0.iter().map(|block| match block {
            Block::Headline(Cell(text, tone)) => wrapped(text, style(*tone).bold(), width),
            Block::Text(Cell(text, tone)) => wrapped(text, style(*tone), width),
            Block::Verbatim(text) => format!("  {}", printable(text)),
            Block::Table { header, rows } => table(header, rows, width),
            Block::Gap => String::new(),
        });
        lines.map(|line| line + "\n").collect()
    }
}
