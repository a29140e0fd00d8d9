//! Rewords the TOML reader's errors for someone who has never met serde.

use crate::text::wording::{Advice, did_you_mean};
use crate::text::{Excerpt, Locator, Position, Span};

#[derive(Debug)]
pub struct ConfigError {
    pub advice: Advice,
    pub position: Position,
    pub excerpt: Excerpt,
}

/// Keys that people put under the wrong heading, and the right one.
const HOMES: &[(&[&str], &str)] = &[
    (&["max_operands"], "at the top of the file, above every `[table]`"),
    (
        &[
            "title",
            "base_path",
            "lang",
            "dir",
            "home",
            "links",
            "accent",
            "background",
            "dark_background",
        ],
        "under `[site]`",
    ),
    (&["game", "message"], "under `[not_found]`"),
    (&["width", "height", "in_a_row", "marks"], "under `[tictactoe]`"),
    (&["allow", "deny_warnings"], "under `[lint]`"),
];

impl ConfigError {
    pub(super) fn new(advice: Advice, toml: &str) -> Self {
        let span = advice.span.snapped(toml);
        Self {
            position: Locator::new(toml.as_bytes()).locate(span.start),
            excerpt: Excerpt::around(toml, span),
            advice,
        }
    }

    pub(super) fn from_toml(error: &toml::de::Error, toml: &str) -> Self {
        let (span, message) = (error.span().unwrap_or_default().into(), error.message());
        let advice = unknown_name(span, message).unwrap_or_else(|| {
            let (message, help) = message
                .split_once("; ")
                .map_or((message, None), |(message, help)| (message, Some(help.to_owned())));
            let plain = message
                .replace("invalid type: ", "wrong type: found ")
                .replace("wanted string or table", "wrong type: expected a string")
                .replace("sequence", "list")
                .replace("found map", "found table")
                .replace("missing field", "missing key");
            let written = toml.get(span.range()).unwrap_or_default();
            Advice::new(span, &*plain).maybe_help(
                help.or_else(|| retyped(&plain, written)).or_else(|| lookalike(toml, span)),
            )
        });
        Self::new(advice, toml)
    }
}

fn unknown_name(span: Span, message: &str) -> Option<Advice> {
    let (what, rest) = [("key", "unknown field `"), ("value", "unknown variant `")]
        .into_iter()
        .find_map(|(what, start)| Some((what, message.strip_prefix(start)?)))?;
    let (name, expected) = rest.rsplit_once("`, expected ")?;
    let choices: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
    let in_text =
        super::Texts::KEYS.iter().any(|(key, _)| *key == name).then_some("under `[text]`");
    let home = HOMES
        .iter()
        .find(|(keys, _)| keys.contains(&name))
        .map(|(_, home)| *home)
        .or(in_text)
        .filter(|_| what == "key");
    let help = home
        .map(|home| format!("it belongs {home}"))
        .or_else(|| did_you_mean(name, choices.iter().copied()))
        .or_else(|| {
            let synonym = if name.contains("colo") {
                "accent"
            } else {
                choices.iter().find(|choice| name.starts_with(**choice))?
            };
            choices.contains(&synonym).then(|| format!("did you mean `{synonym}`?"))
        });
    Some(
        Advice::new(span, format!("unknown {what} `{name}`"))
            .help(help.unwrap_or_else(|| format!("choose from {}", choices.join(", ")))),
    )
}

/// Lines that look right to the eye.
fn lookalike(toml: &str, span: Span) -> Option<String> {
    let line = toml.split('\n').nth(toml.get(..span.start)?.matches('\n').count())?;
    if line.split_once('=').is_some_and(|(_, value)| value.trim_start().starts_with('#')) {
        return Some("a bare `#` starts a comment: put the colour in quotes".into());
    }
    let (found, plain) = line.chars().find_map(|c| match c {
        '\u{a0}' => Some(("a no-break space", "an ordinary one")),
        '“' | '”' | '„' | '‘' | '’' => Some(("curly quotes", "straight ones")),
        _ => None,
    })?;
    Some(format!("the line has {found}: type {plain}"))
}

fn retyped(message: &str, written: &str) -> Option<String> {
    let bare = written.trim_matches(['"', '\'']);
    let wanted = message.strip_prefix("wrong type")?.rsplit_once("expected ")?.1;
    match wanted {
        "a list" => Some(format!("put it in brackets: `[{written}]`")),
        "a string" if !written.starts_with(['[', '{']) => {
            Some(format!("put it in quotes: `\"{written}\"`"))
        }
        "a boolean" => Some("write `true` or `false`, without quotes".into()),
        _ if bare != written && bare.parse::<u32>().is_ok() => {
            Some(format!("drop the quotes: `{bare}`"))
        }
        _ => None,
    }
}
