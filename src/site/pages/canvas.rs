//! The two canvas games. Their scripts read every string from the markup, so no text of the
//! owner's is ever inside a script.

use super::{Widget, render, squeeze};
use crate::site::config::{Config, Texts};
use askama::Template;

macro_rules! templates {
    ($($path:literal),*) => {
        [$(include_str!(concat!("../../../templates/", $path))),*]
    };
}

#[derive(Template)]
#[template(path = "games/tron.html")]
struct Tron<'a> {
    text: &'a Texts,
    script: String,
    is_alone: bool,
}

#[derive(Template)]
#[template(path = "games/memory.html")]
struct Memory<'a> {
    text: &'a Texts,
    script: String,
}

fn script(own: &[&str]) -> String {
    squeeze::modules(&[&templates!["scripts/stage.js", "scripts/best.js"], own].concat())
}

pub fn tron(config: &Config, is_alone: bool) -> Widget {
    let script = script(&templates![
        "scripts/tron/rules.js",
        "scripts/tron/computer.js",
        "scripts/tron/draw.js",
        "scripts/tron/settings.js",
        "scripts/tron/controls.js",
        "scripts/tron/main.js"
    ]);
    let style = templates!["styles/canvas.css", "styles/tron.css"].concat();
    Widget { html: render(&Tron { text: &config.text, script, is_alone }), style, is_amp: false }
}

pub fn memory(config: &Config) -> Widget {
    let script = script(&templates![
        "scripts/memory/rules.js",
        "scripts/memory/draw.js",
        "scripts/memory/main.js"
    ]);
    let style = templates!["styles/canvas.css", "styles/memory.css"].concat();
    Widget { html: render(&Memory { text: &config.text, script }), style, is_amp: false }
}
