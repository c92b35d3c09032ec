//! What holds for any table, on any terminal.

use anstream::adapter::strip_str;
use fastrand::Rng;
use itertools::Itertools;
use textwrap::core::display_width;

use super::{Cell, Page, Part, Screen, Tone, columns};

const HEADER: [&str; 5] = ["POD", "NODE", "LOWEST AVAILABLE", "STATE", "WHY"];
/// Those of names, and some that take two columns or none.
const LETTERS: [&str; 9] = ["a", "b", "7", "-", "/", ".", "é", "節", "e\u{301}"];

/// Each word starts with `w` and a number that no other has.
fn random_rows(rng: &mut Rng, columns: usize) -> Vec<Vec<Cell>> {
    let mut rows = vec![Vec::new(); rng.usize(1..6)];
    let mut serial = 0;
    for _ in 0..columns {
        let most_words = [1, 1, 3, 20][rng.usize(..4)];
        let most_letters = [3, 8, 45][rng.usize(..3)];
        for row in &mut rows {
            let mut words = Vec::new();
            for _ in 0..rng.usize(..=most_words) {
                serial += 1;
                let letters = 0..rng.usize(..most_letters);
                let letters = letters.map(|_| LETTERS[rng.usize(..LETTERS.len())]);
                words.push(format!("w{serial}_{}", letters.collect::<String>()));
            }
            let tone = [Tone::Plain, Tone::Bad, Tone::Faint][rng.usize(..3)];
            row.push(Cell(words.join(" "), tone));
        }
    }
    rows
}

#[test]
fn a_table_keeps_every_word_whole_and_within_the_width() {
    for seed in 0..1000 {
        let mut rng = Rng::with_seed(seed);
        let header = &HEADER[..rng.usize(1..=HEADER.len())];
        let rows = random_rows(&mut rng, header.len());
        let width = rng.usize(1..160);
        let painted = columns::table(header, &rows, Some(width));
        let text = strip_str(&painted).to_string();

        let cells = rows.iter().flatten();
        let given = cells.flat_map(|Cell(text, _)| text.split_whitespace());
        let shown = text.split_whitespace().map(|it| it.trim_end_matches(';'));
        assert_eq!(
            shown.filter(|it| it.contains('_')).sorted().collect_vec(),
            given.sorted().collect_vec(),
            "seed {seed}:\n{text}"
        );
        for line in text.lines() {
            let is_one_word = !line.trim().contains(' ');
            assert!(
                display_width(line) <= width || is_one_word,
                "seed {seed}, {width} columns:\n{text}"
            );
            assert_eq!(line, line.trim_end(), "seed {seed}");
        }
    }
}

#[test]
fn with_no_width_each_row_is_one_line_and_the_columns_line_up() {
    for seed in 0..200 {
        let rows = random_rows(&mut Rng::with_seed(seed), HEADER.len());
        let text = strip_str(&columns::table(&HEADER, &rows, None)).to_string();
        let lines = text.split('\n').collect_vec();
        assert_eq!(lines.len(), 1 + rows.len(), "seed {seed}:\n{text}");
        for (line, row) in lines[1..].iter().zip(&rows) {
            for (title, Cell(cell, _)) in HEADER.iter().zip(row) {
                if !cell.is_empty() {
                    let start = display_width(&line[..line.find(cell).unwrap()]);
                    assert_eq!(Some(start), lines[0].find(title), "seed {seed}:\n{text}");
                }
            }
        }
    }
}

#[test]
fn a_page_that_is_too_tall_counts_the_rows_that_it_hides() {
    let mut page = Page::default();
    page.headline(Tone::Bad, "FAIL");
    page.enter(Part::Details);
    let rows = (0..5000).map(|row| vec![format!("pod-{row}").into()]);
    page.table(&["POD"], rows, None);
    let painted = page.for_terminal(Screen {
        width: Some(80),
        height: Some(8),
    });
    assert_eq!(
        strip_str(&painted).to_string(),
        "POD\npod-0\npod-1\npod-2\npod-3\n... and 4996 more; -o wide shows all.\n\nFAIL\n"
    );
}

#[test]
fn a_stacked_row_leaves_out_the_cells_that_say_nothing() {
    let row = ["a-pod-with-a-long-name", "-", "", "gone"].map(|it| Cell(it.into(), Tone::Plain));
    let text = columns::table(&HEADER[..4], &[row.to_vec()], Some(24));
    assert_eq!(
        strip_str(&text).to_string(),
        "a-pod-with-a-long-name\n  state: gone"
    );
}

#[test]
fn a_row_past_the_limit_is_counted_and_not_worded() {
    let rows = (0..5).map(|row| {
        assert!(row < 2, "row {row} is worded");
        vec![Cell::from("text")]
    });
    let mut page = Page::default();
    page.table(&["POD"], rows, Some(2));
    assert!(page.as_markdown().contains("and 3 more"));
}
