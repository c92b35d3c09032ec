//! Bytes into text, for files and logs alike.
//!
//! As in kubectl, text is UTF-8, or UTF-16 with a byte order mark.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The bytes as UTF-8, without a byte order mark. Invalid UTF-8 passes through unchanged.
pub fn decode<R: Read>(bytes: R) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}

#[derive(Debug, thiserror::Error)]
#[error("the text is neither UTF-8, nor UTF-16 with a byte order mark: save it as UTF-8")]
pub struct UnsupportedEncoding;

/// Fails if decoded text has a NUL among its first characters, as any wider encoding leaves.
pub fn check_decoded(text: &[u8]) -> Result<(), UnsupportedEncoding> {
    // A log that was truncated while it was being written starts with a run of NULs.
    let mut first_bytes = text.iter().skip_while(|&&byte| byte == 0).take(4);
    if first_bytes.any(|&byte| byte == 0) {
        return Err(UnsupportedEncoding);
    }
    Ok(())
}
