//! Bytes as they were saved, into UTF-8.

use std::{
    io::{self, Cursor, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::{error::Limit, limits, utf32};

pub type Stream<'a> = Box<dyn Read + Send + 'a>;

const SNIFFED_BYTES: usize = 1024;

/// Undoes gzip, UTF-16, UTF-32 and bare carriage returns. `on_read` is told of each run of bytes taken from `saved`.
pub fn to_utf8<'a>(
    saved: impl Read + Send + 'a,
    on_read: &'a (dyn Fn(u64) + Sync),
) -> io::Result<Stream<'a>> {
    let saved_bytes = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&saved_bytes);
    let saved = tap(saved, move |bytes| {
        counter.fetch_add(bytes.len() as u64, Ordering::Relaxed);
        on_read(bytes.len() as u64);
        Ok(())
    });

    let (mut start, mut stream) = sniff(saved)?;
    // A download of a `.gz` file is sometimes compressed once more.
    for _ in 0..2 {
        if start.starts_with(b"\x1f\x8b") {
            (start, stream) = sniff(MultiGzDecoder::new(stream))?;
        }
    }
    if let Some(format) = archive_format(&start) {
        return Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("it is a {format} file: unpack it first"),
        ));
    }
    if let Some(order) = utf32::byte_order(&start) {
        (start, stream) = sniff(utf32::Decoder::new(stream, order))?;
    } else if let Some(mark) = missing_utf16_mark(&start) {
        let mut decoder = DecodeReaderBytesBuilder::new();
        (start, stream) = sniff(decoder.strip_bom(true).build(mark.chain(stream)))?;
    }
    if !start.contains(&b'\n') && start.windows(2).any(|pair| pair[0] == b'\r') {
        stream = tap(stream, |bytes| {
            bytes
                .iter_mut()
                .filter(|byte| **byte == b'\r')
                .for_each(|byte| *byte = b'\n');
            Ok(())
        });
    }

    let mut total = 0;
    Ok(tap(stream, move |bytes| {
        total += bytes.len() as u64;
        if total > limits::decompressed_bytes(saved_bytes.load(Ordering::Relaxed)) {
            return Err(io::Error::other(Limit::Decompression));
        }
        if total > limits::FILE_BYTES {
            Err(io::Error::other(Limit::FileBytes))
        } else {
            Ok(())
        }
    }))
}

/// The first bytes of a stream, and the stream with them put back.
fn sniff<'a>(mut stream: impl Read + Send + 'a) -> io::Result<(Vec<u8>, Stream<'a>)> {
    let mut start = Vec::with_capacity(SNIFFED_BYTES);
    stream
        .by_ref()
        .take(SNIFFED_BYTES as u64)
        .read_to_end(&mut start)?;
    // A terminal would wait for a second end of input.
    let rest = stream.take(if start.len() < SNIFFED_BYTES {
        0
    } else {
        u64::MAX
    });
    Ok((start.clone(), Box::new(Cursor::new(start).chain(rest))))
}

fn archive_format(start: &[u8]) -> Option<&'static str> {
    let magic: [(usize, &[u8], &str); 6] = [
        (0, b"PK\x03\x04", "zip"),
        (0, b"\x28\xb5\x2f\xfd", "zstd"),
        (0, b"\xfd7zXZ", "xz"),
        (0, b"7z\xbc\xaf", "7z"),
        (4, b"1AY&SY", "bzip2"),
        (257, b"ustar", "tar"),
    ];
    let found = |(offset, bytes, _): &(usize, &[u8], &str)| {
        start.get(*offset..).is_some_and(|s| s.starts_with(bytes))
    };
    let is_binary = start.iter().any(|&byte| byte < b'\t');
    magic
        .into_iter()
        .find(found)
        .filter(|_| is_binary)
        .map(|(_, _, format)| format)
}

/// For UTF-16, what must go in front so that it starts with a byte order mark.
fn missing_utf16_mark(start: &[u8]) -> Option<&'static [u8]> {
    match start {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(b""),
        [1..=0x7f, 0, 1..=0x7f, 0, ..] => Some(b"\xff\xfe"),
        [0, 1..=0x7f, 0, 1..=0x7f, ..] => Some(b"\xfe\xff"),
        _ => None,
    }
}

/// Shows `inspect` everything that is read from `inner`.
fn tap<'a>(
    inner: impl Read + Send + 'a,
    inspect: impl FnMut(&mut [u8]) -> io::Result<()> + Send + 'a,
) -> Stream<'a> {
    Box::new(Tap { inner, inspect })
}

struct Tap<R, F> {
    inner: R,
    inspect: F,
}

impl<R: Read, F: FnMut(&mut [u8]) -> io::Result<()>> Read for Tap<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        (self.inspect)(&mut buffer[..count])?;
        Ok(count)
    }
}
