//! Renders each page of the site from its template.

mod canvas;
mod documents;
pub mod hosting;
mod pack;
mod palette;
mod squeeze;
mod tictactoe;
mod tiny;

use crate::site::config::{Config, Game};
use crate::text::wording::{did_you_mean, quoted};

/// Marks a page as ours to replace.
pub const SIGNATURE: &str = r#"<meta name="generator" content="ampgen">"#;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PageId {
    Index,
    NotFound,
    Game(Game),
    TinyTron,
    TinyMemory,
}

impl PageId {
    pub const ALL: [Self; 8] = [
        Self::Index,
        Self::NotFound,
        Self::Game(Game::Tictactoe),
        Self::Game(Game::TictactoeSolo),
        Self::Game(Game::Tron),
        Self::Game(Game::Memory),
        Self::TinyTron,
        Self::TinyMemory,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Index => "index",
            Self::NotFound => "404",
            Self::Game(Game::Tictactoe) => "tictactoe",
            Self::Game(Game::TictactoeSolo) => "tictactoe-solo",
            Self::Game(Game::Tron) => "tron",
            Self::Game(Game::Memory) => "memory",
            Self::TinyTron => "tiny/tron",
            Self::TinyMemory => "tiny/memory",
        }
    }

    pub fn from_name(name: &str) -> Result<Self, String> {
        let (wanted, names) = (
            name.strip_suffix(".html").unwrap_or(name).replace('\\', "/"),
            Self::ALL.map(Self::name),
        );
        Self::ALL.into_iter().find(|page| page.name() == wanted).ok_or_else(|| {
            let hint = did_you_mean(&wanted, names).map(|hint| hint + " ").unwrap_or_default();
            format!("there is no page {}; {hint}The pages are {}", quoted(name), names.join(", "))
        })
    }

    pub fn path(self) -> String {
        format!("{}.html", self.name())
    }

    pub fn game(self, config: &Config) -> Option<Game> {
        match self {
            Self::NotFound => Some(config.not_found.game),
            Self::Game(game) => Some(game),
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

fn render(template: &impl askama::Template) -> String {
    template.render().expect("templates hold nothing that can fail")
}
