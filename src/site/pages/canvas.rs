//! The two canvas games. Their scripts read every string from the markup, so no text of the
//! owner's is ever inside a script.

use super::{Widget, render, squeeze};
use crate::site::config::{Config, Texts};
use askama::Template;

#[derive(Template)]
#[template(path = "games/tron.html")]
struct Tron<'a> {
    text: &'a Texts,
    is_alone: bool,
}

#[derive(Template)]
#[template(path = "games/memory.html")]
struct Memory<'a> {
    text: &'a Texts,
    /// The owner's own cards, as JSON.
    cards: Option<String>,
}

fn script(is_mounted: bool, own: &[&str]) -> String {
    let shared = templates!["scripts/shadow.js", "scripts/stage.js", "scripts/best.js"];
    squeeze::modules(&[&shared[usize::from(is_mounted)..], own].concat())
}

pub fn tron(config: &Config, is_alone: bool, is_mounted: bool) -> Widget {
    let script = script(
        is_mounted,
        &templates![
            "scripts/tron/rules.js",
            "scripts/tron/computer.js",
            "scripts/tron/draw.js",
            "scripts/tron/settings.js",
            "scripts/tron/controls.js",
            "scripts/tron/main.js"
        ],
    );
    let style = templates!["styles/canvas.css", "styles/tron.css"].concat();
    Widget { html: render(&Tron { text: &config.text, is_alone }), style, script: Some(script) }
}

pub fn memory(config: &Config, is_mounted: bool) -> Widget {
    let script = script(
        is_mounted,
        &templates![
            "scripts/memory/rules.js",
            "scripts/memory/faces.js",
            "scripts/memory/draw.js",
            "scripts/memory/main.js"
        ],
    );
    let style = templates!["styles/canvas.css", "styles/memory.css"].concat();
    let cards = (!config.memory_cards.is_empty())
        .then(|| serde_json::to_string(&config.memory_cards).expect("cards hold only strings"));
    Widget { html: render(&Memory { text: &config.text, cards }), style, script: Some(script) }
}
