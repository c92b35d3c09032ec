//! The end of a log file.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use super::text;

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
    let excess = file.metadata()?.len().saturating_sub(KEPT_BYTES as u64);
    if excess == 0 {
        return end_of(file);
    }
    // UTF-16 needs its byte order mark, and has to go on from an even offset.
    let mut first_bytes = [0; 2];
    file.read_exact(&mut first_bytes)?;
    file.seek(SeekFrom::Start(excess.next_multiple_of(2)))?;
    end_of(first_bytes.chain(file))
}

fn end_of(bytes: impl Read) -> io::Result<String> {
    let mut reader = text::decode(bytes).take(MOST_PIPED_BYTES);
    let mut kept = Vec::new();
    loop {
        let mut chunk = reader.by_ref().take(KEPT_BYTES as u64);
        if chunk.read_to_end(&mut kept)? == 0 {
            break;
        }
        kept.drain(..kept.len().saturating_sub(KEPT_BYTES));
    }
    if reader.limit() == 0 {
        return Err(io::Error::other("it goes on past 1 GiB: pass only its end"));
    }
    text::check_decoded(&kept).map_err(io::Error::other)?;
    Ok(String::from_utf8_lossy(&kept).into_owned())
}

#[cfg(test)]
mod tests {
    use std::{fs, io};

    use super::{KEPT_BYTES, read_log_end};

    fn read(saved: impl AsRef<[u8]>) -> io::Result<String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, saved).unwrap();
        read_log_end(file.path())
    }

    fn utf16(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn a_byte_order_mark_gives_the_encoding() {
        assert_eq!(read("\u{feff}café\n").unwrap(), "café\n");
        assert_eq!(read(utf16("\u{feff}café\n")).unwrap(), "café\n");
        let error = read(utf16("café\n")).unwrap_err().to_string();
        assert!(error.ends_with("save it as UTF-8"), "{error}");
    }

    #[test]
    fn a_long_log_keeps_its_encoding() {
        let text = format!("\u{feff}{}\ncafé\n", "x".repeat(KEPT_BYTES / 2));
        assert!(read(utf16(&text)).unwrap().ends_with("xx\ncafé\n"));
    }
}
