//! The text between tags.

use super::{Token, Tokenizer};

/// What a browser makes of `markup` without its tags and comments.
pub fn text_of(markup: &str) -> String {
    let mut tokenizer = Tokenizer::new(markup.as_bytes(), 0);
    let mut text = String::new();
    let mut copied = 0;
    while let Some(token) = tokenizer.next(&mut Vec::new()) {
        let (start, end) = match token {
            Token::StartTag { tag, .. } | Token::EndTag { tag, .. } => (tag.start(), tag.end()),
            Token::Comment(inside) => (
                markup[..inside.start()].rfind('<').unwrap_or(copied),
                markup[inside.end()..].find('>').map_or(markup.len(), |at| inside.end() + at + 1),
            ),
        };
        text += &markup[copied..start.max(copied)];
        copied = end;
    }
    decode_text(&(text + &markup[copied..]))
}

/// The text with its character references and line ends decoded.
pub fn decode_text(written: &str) -> String {
    htmlize::unescape(written.replace("\r\n", "\n").replace('\r', "\n")).into()
}
