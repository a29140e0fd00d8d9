//! From a file's bytes to its tags: charsets, emails, template tags and HTML.

pub mod charset;
pub mod css;
pub mod email;
mod error;
mod formats;
pub mod html;
pub mod template;

pub use error::ReadError;

use charset::Decoded;
use email::Email;

/// What a file holds.
pub enum Content<'b> {
    Html(Decoded<'b>),
    Email(Email<'b>),
}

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
        if ["html", "htm", "amphtml"].into_iter().any(is) {
            Self::Page
        } else if is("eml") {
            Self::Email
        } else {
            Self::Nothing
        }
    }
}

/// Whether a file that begins so is text.
pub fn is_text(start: &[u8]) -> bool {
    formats::other_than_text(start, &Decoded::page(start).text).is_none()
}

/// Decodes a file as a page or an email. An email is recognised by its headers too, whatever its name.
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
