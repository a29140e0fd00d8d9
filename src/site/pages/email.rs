//! Solo tic-tac-toe as an email: its AMP part, and the whole message.

use super::fold::fold;
use super::tictactoe::{self, mark_size};
use super::{palette, render, squeeze};
use crate::markup::html::to_ascii;
use crate::site::config::Config;
use crate::spec::documents::EMAIL_SUBTYPE;
use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

/// Marks a message as ours to replace.
pub const MAILER_HEADER: &str = "X-Mailer: ampgen";

/// The boundary between the message's parts. Base64 has no `-`, so no part can hold this.
const BOUNDARY: &str = "ampgen-alternative";

/// The width of a square, as in the style sheet.
const SQUARE_PIXELS: usize = 88;

#[derive(Template)]
#[template(path = "email/amp.html")]
struct AmpMessage<'a> {
    config: &'a Config,
    style: String,
    game: String,
}

#[derive(Template)]
#[template(path = "email/fallback.html")]
struct HtmlPart<'a> {
    config: &'a Config,
    style: &'a dyn Fn(&str) -> String,
}

pub fn amp(config: &Config) -> String {
    let sheet = squeeze::css(include_str!("../../../templates/styles/email.css"));
    let mut style = palette::inlined(&sheet, &config.site);
    for (class, mark) in ["x", "o"].into_iter().zip(&config.tictactoe.marks) {
        // Some text fonts have a thin, black ⚡, and an email may not set `font-variant-emoji`.
        let emoji_fonts = if mark.chars().any(char::is_alphanumeric) {
            ""
        } else {
            "Apple Color Emoji,Segoe UI Emoji,Noto Color Emoji,"
        };
        let size = mark_size(mark) * SQUARE_PIXELS / 100;
        style += &format!(
            ".board .{class}{{font-size:{size}px;font-family:{emoji_fonts}system-ui,sans-serif}}"
        );
    }
    fold(&to_ascii(&render(&AmpMessage { config, style, game: tictactoe::for_email(config) })))
        + "\n"
}

/// The whole MIME message. It has no `From`, `To` or `Date`, which are the sender's to add.
pub fn message(config: &Config) -> String {
    let text = &config.text;
    let plain =
        format!("{}\n\n{}\n\n{}\n", text.solo_title(), text.solo_description(), config.game_url());
    let html =
        to_ascii(&render(&HtmlPart { config, style: &|css| palette::inlined(css, &config.site) }));
    let mut lines = vec![
        format!(
            "Subject: {}",
            header_text(config.email.subject.as_deref().unwrap_or(text.solo_title()))
        ),
        MAILER_HEADER.into(),
        "MIME-Version: 1.0".into(),
        format!("Content-Type: multipart/alternative; boundary=\"{BOUNDARY}\""),
        String::new(),
    ];
    // A client shows the last part that it understands, and some show the last whatever it is.
    for (subtype, body) in [("plain", plain), (EMAIL_SUBTYPE, amp(config)), ("html", html)] {
        lines.push(format!("--{BOUNDARY}"));
        lines.push(format!("Content-Type: text/{subtype}; charset=utf-8"));
        lines.extend(["Content-Transfer-Encoding: base64".into(), String::new()]);
        let body = if subtype == "plain" { body.replace('\n', "\r\n") } else { body };
        lines.extend(body.as_bytes().chunks(57).map(|chunk| BASE64_STANDARD.encode(chunk)));
    }
    lines.push(format!("--{BOUNDARY}--\r\n"));
    lines.join("\r\n")
}

/// Any text as a header's value, in RFC 2047's encoded words unless it is short and plain.
fn header_text(text: &str) -> String {
    const BYTES_PER_WORD: usize = 39;
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.is_ascii() && text.len() <= 68 && !text.contains("=?") {
        return text;
    }
    let mut rest = &*text;
    let words = std::iter::from_fn(|| {
        let word;
        (word, rest) = rest.split_at(rest.floor_char_boundary(BYTES_PER_WORD));
        (!word.is_empty()).then(|| format!("=?utf-8?B?{}?=", BASE64_STANDARD.encode(word)))
    });
    words.collect::<Vec<_>>().join("\r\n ")
}
