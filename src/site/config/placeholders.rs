//! The `{name}`s in a text, which a page replaces with values.

use crate::config::Value;
use crate::diagnostic::Message;
use crate::text::wording::{did_you_mean, quoted};

/// The placeholders that a script fills in the visitor's browser.
pub const OF_VISIT: [&str; 2] = ["path", "referrer"];

/// `template` with each `{name}` replaced. What is put in is never searched again.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split('{');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let filled = values
            .iter()
            .find_map(|(name, value)| Some([*value, piece.strip_prefix(name)?.strip_prefix('}')?]));
        text + &filled.unwrap_or(["{", piece]).concat()
    })
}

/// Whatever stands between a pair of braces.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0))
}

pub fn speaks_of_visit(text: &str) -> bool {
    names(text).any(|name| OF_VISIT.contains(&name))
}

/// A warning about what looks like a placeholder in `text` but is not a `known` one.
pub fn check(value: Value, text: &str, known: &[&str]) -> Option<Message> {
    if let Some((written, name)) =
        known.iter().find_map(|name| Some((malformed(text, name)?, name)))
    {
        let message = value.error(format!("malformed placeholder {}", quoted(&written)));
        return Some(message.help(format!("write `{{{name}}}`")));
    }
    let is_word = |name: &str| {
        !name.trim().is_empty() && name.trim().chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let braced = |name: &str| format!("{{{name}}}");
    let unknown: Vec<String> = names(text)
        .filter(|name| is_word(name) && !known.contains(name))
        .map(braced)
        .take(10)
        .collect();
    let known: Vec<String> = known.iter().copied().map(braced).collect();
    let help = did_you_mean(unknown.first()?, known.iter().map(String::as_str)).unwrap_or(
        match known[..] {
            [] => "this text takes none".into(),
            _ => format!("this text takes `{}`, untranslated", known.join("`, `")),
        },
    );
    let unknown: Vec<String> = unknown.iter().map(|name| quoted(name)).collect();
    Some(
        value
            .error(format!("unknown placeholder, shown as it is: {}", unknown.join(", ")))
            .help(help),
    )
}

/// The first place where `name` has braces around it, but not just one of each.
fn malformed(text: &str, name: &str) -> Option<String> {
    const BRACES: [char; 4] = ['{', '}', '｛', '｝'];
    let is_padding = |c: char| BRACES.contains(&c) || c == ' ';
    text.match_indices(name).find_map(|(at, _)| {
        let [before, after] = [&text[..at], &text[at + name.len()..]];
        let opener = &before[before.trim_end_matches(is_padding).len()..];
        let closer = &after[..after.len() - after.trim_start_matches(is_padding).len()];
        // A neighbouring placeholder has braces of its own.
        let opener = opener.rsplit(['}', '｝']).next()?.trim_start();
        let closer = closer.split(['{', '｛']).next()?.trim_end();
        let is_inside_word = (opener.is_empty() && before.ends_with(char::is_alphanumeric))
            || (closer.is_empty() && after.starts_with(char::is_alphanumeric));
        let is_sound = matches!([opener, closer], ["{", "}"] | ["", ""]) || is_inside_word;
        (!is_sound).then(|| [opener, name, closer].concat())
    })
}
