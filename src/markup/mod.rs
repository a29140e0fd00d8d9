//! From a file's bytes to its tags: charsets, emails, template tags and HTML.

pub mod charset;
pub mod email;
mod formats;
pub mod html;
pub mod template;

use charset::Decoded;
use email::Email;
use std::fmt;

/// What a file holds.
pub enum Content<'b> {
    Html(Decoded<'b>),
    Email(Email<'b>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReadError {
    /// The file is in another format, which is named with its article.
    NotMarkup(&'static str),
    NotAnEmail,
    DamagedPart,
    ForwardedTooOften,
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotMarkup(format) => write!(formatter, "it is {format}, not HTML or an email"),
            Self::NotAnEmail => formatter.write_str("it is not an email: it has no headers"),
            Self::DamagedPart => formatter.write_str("its AMP part is damaged or cut short"),
            Self::ForwardedTooOften => {
                write!(formatter, "it holds more than {} forwarded messages", email::MAX_FORWARDED)
            }
        }
    }
}

impl std::error::Error for ReadError {}

/// `is_named_email` says that the file's name promises an email. One is recognised without that too.
pub fn read(bytes: &[u8], is_named_email: bool) -> Result<Content<'_>, ReadError> {
    let decoded = Decoded::page(bytes);
    if let Some(format) = formats::other_than_text(bytes, &decoded.text) {
        Err(ReadError::NotMarkup(format))
    } else if is_named_email || email::has_mime_headers(&decoded.text) {
        Email::parse(bytes).map(Content::Email)
    } else {
        Ok(Content::Html(decoded))
    }
}
