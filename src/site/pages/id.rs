//! The pages that can be built.

use super::directions;
use crate::site::config::{Config, Game};
use crate::text::wording::{UnknownName, did_you_mean};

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

    /// The page's name, as `--only` takes it. The two files of the email share one.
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

    /// The settings that keep a page with an AMP game from being valid AMP.
    pub fn beyond_amp(self, config: &Config) -> Vec<&'static str> {
        let mut settings = Vec::from_iter(config.site.stylesheet.as_ref().map(|_| "`stylesheet`"));
        match self {
            Self::NotFound => settings.extend(directions::needs_script(config)),
            Self::Game(_) => {}
            _ => return Vec::new(),
        }
        if self.game(config).is_some_and(Game::is_amp) { settings } else { Vec::new() }
    }

    pub fn game(self, config: &Config) -> Option<Game> {
        match self {
            Self::NotFound => config.not_found.game,
            Self::Game(game) => Some(game),
            Self::Email | Self::EmailMessage => Some(Game::TictactoeSolo),
            _ => None,
        }
    }

    /// The size of the game that a tiny page is modelled on.
    pub fn record_to_beat(self) -> Option<&'static str> {
        match self {
            Self::TinyTron => Some("the original tron took 219"),
            Self::TinyMemory => Some("the original JS1K entry took 1,024 and a shim"),
            _ => None,
        }
    }
}
