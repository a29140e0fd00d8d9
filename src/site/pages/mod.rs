//! Renders each page of the site from its template.

mod canvas;
mod documents;
mod email;
mod pack;
mod palette;
mod squeeze;
mod tictactoe;
mod tiny;

use crate::markup::email::has_mime_headers;
use crate::markup::html::Document;
use crate::site::config::{Config, Game};
use crate::text::wording::{UnknownName, did_you_mean};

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PageId {
    Index,
    NotFound,
    Game(Game),
    TinyTron,
    TinyMemory,
    /// The AMP part of the email.
    Email,
    /// The whole email.
    EmailMessage,
}

impl PageId {
    /// What is built unless `--only` says otherwise.
    pub const SITE: [Self; 8] = [
        Self::Index,
        Self::NotFound,
        Self::Game(Game::Tictactoe),
        Self::Game(Game::TictactoeSolo),
        Self::Game(Game::Tron),
        Self::Game(Game::Memory),
        Self::TinyTron,
        Self::TinyMemory,
    ];

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::SITE.into_iter().chain([Self::Email, Self::EmailMessage])
    }

    /// As `--only` takes it. The two files of the email share one name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Index => "index",
            Self::NotFound => "404",
            Self::Game(game) => game.name(),
            Self::TinyTron => "tiny/tron",
            Self::TinyMemory => "tiny/memory",
            Self::Email | Self::EmailMessage => "email",
        }
    }

    pub fn from_name(name: &str) -> Result<Self, UnknownName> {
        let wanted = name.trim_end_matches(".html").trim_end_matches(".eml").replace('\\', "/");
        Self::all().find(|page| page.name() == wanted).ok_or_else(|| {
            let names: Vec<&str> =
                Self::SITE.into_iter().chain([Self::Email]).map(Self::name).collect();
            let hint =
                did_you_mean(&wanted, names.clone()).map(|hint| hint + " ").unwrap_or_default();
            UnknownName::new("page", name, format!("{hint}The pages are {}", names.join(", ")))
        })
    }

    pub fn path(self) -> String {
        format!("{}.{}", self.name(), if self == Self::EmailMessage { "eml" } else { "html" })
    }

    pub fn game(self, config: &Config) -> Option<Game> {
        match self {
            Self::NotFound => Some(config.not_found.game),
            Self::Game(game) => Some(game),
            Self::Email | Self::EmailMessage => Some(Game::TictactoeSolo),
            _ => None,
        }
    }

    /// What the article that a tiny page answers needed.
    pub fn record_to_beat(self) -> Option<&'static str> {
        match self {
            Self::TinyTron => Some("the article: 219"),
            Self::TinyMemory => Some("the article: 1,024 plus a shim"),
            _ => None,
        }
    }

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

/// A game, ready to stand in a page.
struct Widget {
    html: String,
    style: String,
    is_amp: bool,
}

impl Widget {
    /// `is_alone` says that the page is there for the game only.
    fn new(game: Game, config: &Config, is_alone: bool) -> Self {
        match game {
            Game::Tictactoe => tictactoe::two_player(config),
            Game::TictactoeSolo => tictactoe::solo(config),
            Game::Tron => canvas::tron(config, is_alone),
            Game::Memory => canvas::memory(config),
        }
    }
}

pub(super) fn render(template: &impl askama::Template) -> String {
    template.render().expect("templates hold nothing that can fail")
}
