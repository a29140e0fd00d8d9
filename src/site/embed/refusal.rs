//! Why a page cannot take a game.

use crate::site::config::Game;
use crate::spec::limits::{MAX_BINDINGS, MAX_STYLE_BYTES};
use crate::text::wording::{grouped, quoted};
use std::fmt;

#[derive(Debug)]
pub enum Refusal {
    NoPlace,
    /// The name of the element that has `data-ampgen`.
    UnfitMarker(String),
    Unclosed,
    /// What an earlier run put into the page has been changed.
    Edited,
    Generated,
    /// With the tag that shows that it is still a template.
    Unbuilt(String),
    /// The directive of the page's own Content-Security-Policy that allows no file from the site.
    Blocked(&'static str),
    ElementInAmp,
    /// A kind of AMP document that is no web page, with its article.
    OtherAmp(&'static str),
    CanvasInAmp(Game),
    NoRuntime,
    TooMuchStyle(usize),
    TooManyBindings(usize),
    /// What `lint` would say about the game there.
    Faulty(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::NoPlace => "it has no `<main>` or `<body>`\nPut `<div data-ampgen></div>` where the game should go.".into(),
            Self::UnfitMarker(name) => format!("its `<{name} data-ampgen>` cannot hold a game\nPut the attribute on a `<div>`."),
            Self::Unclosed => "it has a comment, a style rule, a script or another element that is never closed".into(),
            Self::Edited => "what ampgen put into it has been edited or minified since, and those changes would be lost\nAfter version 0.2, a text that you have changed in the config looks the same.\nMove them out of `<div data-ampgen-embed>` and of the game's style rules, or drop them with `--force`.".into(),
            Self::Generated => "`ampgen build` wrote it, so it has a game already\nFor suggestions there, set `sitemap` under `[not_found]`.".into(),
            Self::Unbuilt(sign) => format!("it is still a template, since it has {}\nRun your site generator first, and name the page that it builds.", quoted(sign)),
            Self::Blocked(directive) => format!("`{directive}` in its Content-Security-Policy would block ampgen's files\nAllow `script-src 'self'` and `connect-src 'self'` there."),
            Self::ElementInAmp => "it is an AMP page, and AMP forbids the script that `--element` needs".into(),
            Self::OtherAmp(kind) => format!("it is {kind}, not a web page"),
            Self::CanvasInAmp(game) => format!(
                "it is an AMP page, and AMP forbids the script that {} needs\nChoose `--game tictactoe-solo` or `--game tictactoe`.",
                game.name()
            ),
            Self::NoRuntime => "it is marked as AMP, but its head does not load AMP's `v0.js`".into(),
            Self::TooMuchStyle(bytes) => format!(
                "with the game it would have {} bytes of CSS, and AMP allows {}",
                grouped(*bytes),
                grouped(MAX_STYLE_BYTES)
            ),
            Self::TooManyBindings(count) => format!(
                "with the game it would have {} bindings, and AMP runs only {}",
                grouped(*count),
                grouped(MAX_BINDINGS)
            ),
            Self::Faulty(message) => format!("the game would not work there: {message}"),
        })
    }
}
