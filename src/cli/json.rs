//! Indented JSON, in which the tail of a long list has one entry a line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, PrettyFormatter};

/// A list of the report has this many entries indented, which is more than anyone reads.
const ENTRIES_INDENTED: usize = 200;
/// Within a report, and within one of its lists.
const ENTRY_DEPTH: usize = 2;

pub fn write(out: &mut impl Write, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut *out,
        Layout::default(),
    ))?;
    writeln!(out)
}

#[derive(Default)]
struct Layout {
    pretty: PrettyFormatter<'static>,
    depth: usize,
    entries: usize,
}

impl Layout {
    /// Whether what comes next goes on its entry's line.
    fn is_flat(&self) -> bool {
        self.depth > ENTRY_DEPTH && self.entries > ENTRIES_INDENTED
    }

    fn open(&mut self) -> bool {
        self.depth += 1;
        self.entries = if self.depth == ENTRY_DEPTH {
            0
        } else {
            self.entries
        };
        self.is_flat()
    }

    fn close(&mut self) -> bool {
        let was_flat = self.is_flat();
        self.depth -= 1;
        was_flat
    }
}

fn separate(out: &mut (impl Write + ?Sized), is_first: bool) -> io::Result<()> {
    if is_first {
        Ok(())
    } else {
        out.write_all(b",")
    }
}

impl Formatter for Layout {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if self.open() {
            out.write_all(b"[")
        } else {
            self.pretty.begin_array(out)
        }
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if self.close() {
            out.write_all(b"]")
        } else {
            self.pretty.end_array(out)
        }
    }

    fn begin_array_value<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.entries += usize::from(self.depth == ENTRY_DEPTH);
        if self.is_flat() {
            separate(out, is_first)
        } else {
            self.pretty.begin_array_value(out, is_first)
        }
    }

    fn end_array_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.pretty.end_array_value(out)
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if self.open() {
            out.write_all(b"{")
        } else {
            self.pretty.begin_object(out)
        }
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if self.close() {
            out.write_all(b"}")
        } else {
            self.pretty.end_object(out)
        }
    }

    fn begin_object_key<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        if self.is_flat() {
            separate(out, is_first)
        } else {
            self.pretty.begin_object_key(out, is_first)
        }
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if self.is_flat() {
            out.write_all(b":")
        } else {
            self.pretty.begin_object_value(out)
        }
    }

    fn end_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.pretty.end_object_value(out)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::ENTRIES_INDENTED;

    #[test]
    fn only_the_tail_of_a_long_list_is_flat() {
        let entry = json!({"a": [1, {"b": []}], "c": {}});
        let written = |entries: usize| {
            let (report, mut out) = (
                json!({"pods": vec![&entry; entries], "rest": [entry]}),
                Vec::new(),
            );
            super::write(&mut out, &report).unwrap();
            assert_eq!(serde_json::from_slice::<Value>(&out).unwrap(), report);
            (String::from_utf8(out).unwrap(), format!("{report:#}\n"))
        };
        let (short, pretty) = written(ENTRIES_INDENTED);
        assert_eq!(short, pretty);
        assert_eq!(
            written(ENTRIES_INDENTED + 7).0.lines().count(),
            short.lines().count() + 7
        );
    }
}
