//! Writes a page as GitHub-flavoured Markdown.

use itertools::Itertools;

use super::{Block, Cell, Page, printable};

/// Text that stays text: no markup, links, mentions or HTML.
fn escaped(text: &str) -> String {
    let mut out = String::new();
    for c in printable(text).chars() {
        match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '!' | '$' => {
                out.extend(['\\', c])
            }
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            '@' => out.push_str("@&#8203;"),
            _ => out.push(c),
        }
    }
    out.replace("://", ":&#8203;//")
        .replace("www.", "www&#8203;.")
}

fn row<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    format!("| {} |", cells.map(escaped).format(" | "))
}

impl Page {
    pub fn as_markdown(&self) -> String {
        let blocks = self.0.iter().filter_map(|block| match block {
            Block::Headline(Cell(text, _)) => Some(format!("**{}**", escaped(text.trim()))),
            Block::Text(Cell(text, _)) => Some(escaped(text)),
            Block::Verbatim(text) => {
                let fence = "`".repeat(text.matches('`').count().max(2) + 1);
                Some(format!("{fence}\n{}\n{fence}", printable(text)))
            }
            Block::Table { header, rows } => {
                let head = [
                    row(header.iter().copied()),
                    row(header.iter().map(|_| "---")),
                ];
                Some(
                    head.into_iter()
                        .chain(
                            rows.iter()
                                .map(|cells| row(cells.iter().map(|cell| cell.0.as_str()))),
                        )
                        .join("\n"),
                )
            }
            Block::Gap => None,
        });
        blocks.format("\n\n").to_string() + "\n"
    }
}
