//! UTF-32, which PowerShell can write and `encoding_rs` does not read.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

const READ_BYTES: u64 = 64 << 10;

pub type ByteOrder = fn([u8; 4]) -> u32;

/// `None` unless the text starts with a byte order mark or an ASCII character in UTF-32.
pub fn byte_order(start: &[u8]) -> Option<ByteOrder> {
    let first = *start.first_chunk()?;
    let orders: [ByteOrder; 2] = [u32::from_le_bytes, u32::from_be_bytes];
    orders
        .into_iter()
        .find(|order| matches!(order(first), 1..=0x7f | 0xfeff))
}

pub struct Decoder<R> {
    inner: R,
    order: ByteOrder,
    decoded: VecDeque<u8>,
}

impl<R> Decoder<R> {
    pub fn new(inner: R, order: ByteOrder) -> Self {
        Self {
            inner,
            order,
            decoded: VecDeque::new(),
        }
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.is_empty() {
            let mut bytes = Vec::new();
            self.inner
                .by_ref()
                .take(READ_BYTES)
                .read_to_end(&mut bytes)?;
            let decode = |&unit: &[u8; 4]| {
                char::from_u32((self.order)(unit)).unwrap_or(char::REPLACEMENT_CHARACTER)
            };
            self.decoded = bytes
                .as_chunks()
                .0
                .iter()
                .map(decode)
                .collect::<String>()
                .into_bytes()
                .into();
        }
        self.decoded.read(buffer)
    }
}
