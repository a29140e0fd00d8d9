//! Recognises files that cannot be markup, so that they do not pass as pages without expressions.

const SIGNATURES: &[(&[u8], &str)] = &[
    (b"\x1f\x8b", "compressed with gzip"),
    (b"\x28\xb5\x2f\xfd", "compressed with Zstandard"),
    (b"\xfd7zXZ", "compressed with xz"),
    (b"PK\x03\x04", "a zip archive"),
    (b"%PDF-", "a PDF"),
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"{\\rtf", "rich text (RTF)"),
    (b"\xd0\xcf\x11\xe0", "an Outlook .msg or Office file"),
    (b"\xff\xfe\0\0", "in UTF-32"),
    (b"\0\0\xfe\xff", "in UTF-32"),
    (b"version https://git-lfs.github.com/", "a Git LFS pointer"),
];

/// What the file is, if it is not text. `text` is the file as decoded.
pub fn other_than_text(bytes: &[u8], text: &str) -> Option<&'static str> {
    const SAMPLE_BYTES: usize = 512;
    let known = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature));
    known.map(|(_, format)| *format).or_else(|| {
        // A page may hold a few control characters. In compressed data, one byte in ten is one.
        let sample = &text.as_bytes()[..text.len().min(SAMPLE_BYTES)];
        let is_binary = |byte: &&u8| matches!(byte, 0..=8 | 0x0e..=0x1a | 0x1c..=0x1f);
        let controls = || sample.iter().filter(is_binary).count();
        let opens_a_tag =
            matches!(sample.trim_ascii_start(), [b'<', b'!' | b'A'..=b'z', b' '..=b'~', ..]);
        (!opens_a_tag && controls() > 1 + sample.len() / 50).then_some("binary data")
    })
}
