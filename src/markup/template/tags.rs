//! Finds template tags: mustache, and the merge tags of mail services and site generators.

use crate::text::Span;
use memchr::memmem;

const DELIMITERS: &[(&str, &str)] = &[
    ("{%", "%}"),
    ("{#", "#}"),
    ("${", "}"),
    ("*|", "|*"),
    ("%%", "%%"),
    ("<%", "%>"),
    ("<?", "?>"),
];
pub const LONGEST_TAG: usize = 400;

/// Comments that can hold whole elements, and so may be of any length.
const COMMENTS: &[(&str, &str)] = &[
    ("{{!--", "--}}"),
    ("{{/*", "*/}}"),
    ("{# ", "#}"),
    ("{#-", "#}"),
    ("{#\n", "#}"),
    ("{#\r", "#}"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    /// It renders nothing.
    Silent,
    Open,
    Else,
    Close,
}

pub fn template_tags(text: &str) -> impl Iterator<Item = Span> {
    // Every opener but `<?` has one of three bytes that are rare in HTML, first or second.
    let mut marks = memchr::memchr3_iter(b'{', b'%', b'|', text.as_bytes()).peekable();
    let mut questions = memmem::find_iter(text.as_bytes(), "<?").peekable();
    let mut end = 0;
    let mut has_closer = [true; COMMENTS.len()];
    std::iter::from_fn(move || {
        loop {
            let mark = questions
                .next_if(|question| marks.peek().is_none_or(|mark| question < mark))
                .or_else(|| marks.next())?;
            let is_second = mark > end
                && matches!(&text.as_bytes()[mark - 1..=mark], b"${" | b"*|" | b"<%" | b"\\{");
            let starts = (mark - usize::from(is_second)..=mark).filter(|&start| start >= end);
            if let Some(tag) = starts.into_iter().find_map(|start| {
                Some(Span::new(start, start + tag_length(&text[start..], &mut has_closer)?))
            }) {
                end = tag.end();
                return Some(tag);
            }
        }
    })
}

/// `has_closer` remembers a failed search, which would otherwise be repeated at every opener.
fn tag_length(rest: &str, has_closer: &mut [bool]) -> Option<usize> {
    if !matches!(rest.as_bytes().get(1)?, b'{' | b'%' | b'#' | b'|' | b'?') {
        return None;
    }
    for ((open, close), has_closer) in
        COMMENTS.iter().zip(has_closer).filter(|((open, _), _)| rest.starts_with(open))
    {
        match has_closer.then(|| rest[open.len()..].find(close)).flatten() {
            Some(length) => return Some(open.len() + length + close.len()),
            None => *has_closer = false,
        }
    }
    let near = &rest[..rest.floor_char_boundary(LONGEST_TAG)];
    // Handlebars passes a tag on to amp-mustache as `\{{x}}`.
    if let Some(inside) = near.strip_prefix('\\').unwrap_or(near).strip_prefix("{{") {
        let body = mustache_body(inside, true).or_else(|| mustache_body(inside, false))?;
        return Some(near.len() - inside.len() + body + 2);
    }
    DELIMITERS.iter().find_map(|(open, close)| {
        let inside = near.strip_prefix(open)?;
        let body = &inside[..inside.find(close)?];
        // In `'${' + a + '}'` there is no tag.
        (!body.is_empty() && !body.starts_with(['{', '%', '\'', '"']))
            .then_some(open.len() + body.len() + close.len())
    })
}

/// Up to the `}}` that pairs with the opener, as in `{{{x}}}`, `{{${x}}}` and `{{ '}}' }}`.
fn mustache_body(inside: &str, skips_strings: bool) -> Option<usize> {
    let mut at = 0;
    let mut depth = 0;
    loop {
        match &inside.as_bytes()[at..] {
            [b'}', b'}', ..] if depth == 0 => return Some(at).filter(|&length| length > 0),
            [] | [b'}', ..] if depth == 0 => return None,
            [b'{', ..] => depth += 1,
            [b'}', ..] => depth -= 1,
            [quote @ (b'\'' | b'"' | b'`'), string @ ..] if skips_strings => {
                at += 1 + memchr::memchr(*quote, string)?
            }
            other => _ = other.first()?,
        }
        at += 1;
    }
}

/// What follows the opening delimiter, without white space and the marks that trim it.
pub fn body(tag: &str) -> &str {
    tag.trim_start_matches('\\')[2..]
        .trim_start_matches("php")
        .trim_start_matches([' ', '\t', '\r', '\n', '-', '~', '['])
}

pub fn first_word(body: &str) -> String {
    body.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .next()
        .unwrap_or_default()
        .to_ascii_lowercase()
}

pub fn role(tag: &str) -> Role {
    let body = body(tag);
    let is_statement = tag.starts_with("{%")
        || tag.starts_with("%%[")
        || (tag.starts_with('<') && !body.starts_with('=') && !body.starts_with("echo"));
    match (body.chars().next(), first_word(body).as_str()) {
        _ if tag.starts_with("{#") || body.starts_with('!') || body.starts_with("/*") => {
            Role::Silent
        }
        (_, "else" | "elsif" | "elif" | "elseif" | "when") => Role::Else,
        (Some('#' | '^'), _)
        | (_, "if" | "ifnot" | "unless" | "for" | "case" | "range" | "with") => Role::Open,
        (_, "comment" | "capture") if is_statement => Role::Open,
        (Some('/'), _)
        | (
            _,
            "end" | "endif" | "endunless" | "endfor" | "endcase" | "endwith" | "endcomment"
            | "endcapture",
        ) => Role::Close,
        (_, "next") if is_statement => Role::Close,
        _ if is_statement => Role::Silent,
        _ => Role::Value,
    }
}
