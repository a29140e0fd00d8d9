//! Renders each page of the site from its template.

/// The texts of these files in `templates/`.
macro_rules! templates {
    ($($path:literal),*) => {
        [$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/", $path))),*]
    };
}

mod canvas;
pub mod directions;
mod documents;
mod email;
pub mod embedded;
mod fold;
mod id;
mod pack;
mod palette;
mod prose;
mod scope;
mod setting;
mod shell;
mod shorten;
mod squeeze;
mod tictactoe;
mod tiny;
mod widget;

pub use id::PageId;
pub(super) use widget::render;

use crate::markup::email::has_mime_headers;
use crate::markup::html::Document;
use crate::site::config::{Config, Game};
use setting::Setting;
use widget::Widget;

/// Whether ampgen wrote this page, and so may replace it: its head has our generator tag, or
/// its headers name us as the mailer.
pub fn is_generated(html: &str) -> bool {
    if has_mime_headers(html) {
        return html
            .lines()
            .take_while(|line| !line.is_empty())
            .any(|line| line == email::MAILER_HEADER);
    }
    let document = Document::parse(html);
    let mut head = document.elements().take_while(|element| {
        element.is_any(&[
            "html", "head", "meta", "title", "link", "base", "script", "style", "noscript",
        ])
    });
    head.any(|element| {
        let has =
            |name: &str, wanted: &str| element.value(name).is_some_and(|value| value == wanted);
        element.is("meta") && has("name", "generator") && has("content", "ampgen")
    })
}

impl PageId {
    pub fn render(self, config: &Config) -> String {
        match self {
            Self::Index => documents::index(config),
            Self::NotFound => documents::not_found(config),
            Self::Game(game) => documents::game(game, config),
            Self::TinyTron => tiny::tron(),
            Self::TinyMemory => tiny::memory(),
            Self::Email => email::amp(config),
            Self::EmailMessage => email::message(config),
        }
    }
}

/// The scripts that a policy has to allow on the 404 page. Those of a page that is not AMP are the
/// same whatever its text says.
pub fn not_found_scripts(config: &Config) -> Vec<String> {
    let canvas = config.not_found.game.filter(|game| !game.is_amp());
    let of_game = canvas.map(|game| Widget::new(game, config, Setting::NotFound).script);
    let has_directions = !config.not_found.game.is_some_and(Game::is_amp)
        || !directions::needs_script(config).is_empty();
    of_game.flatten().into_iter().chain(has_directions.then(directions::script)).collect()
}
