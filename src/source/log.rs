//! The end of a log file.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

/// Only the end says how the process stands now.
const KEPT_BYTES: usize = 4 << 20;
/// A pipe may never end.
const MOST_PIPED_BYTES: u64 = 1 << 30;

/// The last few megabytes of a file, or of stdin for `-`.
pub fn read_log_end(path: &Path) -> io::Result<String> {
    if path == Path::new("-") {
        return end_of(io::stdin().lock());
    }
    let mut file = File::open(path)?;
    if file.metadata()?.len() > KEPT_BYTES as u64 {
        file.seek(SeekFrom::End(-(KEPT_BYTES as i64)))?;
    }
    end_of(file)
}

fn end_of(reader: impl Read) -> io::Result<String> {
    let (mut reader, mut kept) = (reader.take(MOST_PIPED_BYTES), Vec::new());
    while reader
        .by_ref()
        .take(KEPT_BYTES as u64)
        .read_to_end(&mut kept)?
        > 0
    {
        kept.drain(..kept.len().saturating_sub(KEPT_BYTES));
    }
    if reader.limit() == 0 {
        return Err(io::Error::other("it goes on past 1 GiB: pass only its end"));
    }
    Ok(String::from_utf8_lossy(&kept).into_owned())
}
