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
    UnreachablePart,
    ForwardedTooOften,
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotMarkup(format) => write!(formatter, "it is {format}, not HTML or an email"),
            Self::NotAnEmail => formatter.write_str("it is not an email: it has no headers"),
            Self::DamagedPart => formatter.write_str("its AMP part is damaged or cut short"),
            Self::UnreachablePart => formatter.write_str(
                "it has an AMP part that its MIME structure does not lead to; check the boundaries and line ends, and save one message a file",
            ),
            Self::ForwardedTooOften => {
                write!(formatter, "it holds more than {} forwarded messages", email::MAX_FORWARDED)
            }
        }
    }
}

impl std::error::Error for ReadError {}

/// What a file's name says that it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Named {
    Page,
    Email,
    Nothing,
}

impl Named {
    pub fn by_extension(extension: &str) -> Self {
        let is = |known: &str| extension.eq_ignore_ascii_case(known);
        match () {
            _ if is("html") || is("htm") || is("amphtml") => Self::Page,
            _ if is("eml") => Self::Email,
            _ => Self::Nothing,
        }
    }
}

/// An email is recognised by its headers too, whatever its name.
pub fn read(bytes: &[u8], named: Named) -> Result<Content<'_>, ReadError> {
    let decoded = Decoded::page(bytes);
    if let Some(format) = formats::other_than_text(bytes, &decoded.text) {
        return Err(ReadError::NotMarkup(format));
    }
    if named == Named::Email || email::has_mime_headers(&decoded.text) {
        let email = Email::parse(bytes)?;
        // A page that was saved with its HTTP headers is still a page.
        if named != Named::Page || !email.amp_parts.is_empty() {
            return Ok(Content::Email(email));
        }
    }
    Ok(Content::Html(decoded))
}
