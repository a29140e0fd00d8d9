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
mod pack;
mod palette;
mod prose;
mod scope;
mod shell;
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
            Self::NotFound => Some(config.not_found.game),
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
    /// The AMP games have none.
    script: Option<String>,
}

/// The page that a game stands in.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    /// One that is there for the game only.
    Alone,
    NotFound,
    /// The owner's, whose names the game must not take.
    Embedded,
}

impl Widget {
    fn new(game: Game, config: &Config, setting: Setting) -> Self {
        let prefix = if setting == Setting::Embedded { "ampgen_" } else { "" };
        let widget = match game {
            Game::Tictactoe => tictactoe::two_player(config, prefix),
            Game::TictactoeSolo => tictactoe::solo(config, prefix),
            Game::Tron => canvas::tron(config, setting == Setting::Alone),
            Game::Memory => canvas::memory(config),
        };
        Self { style: templates!["styles/game.css"].concat() + &widget.style, ..widget }
    }
}

/// The scripts that a policy has to allow on the 404 page. Those of a page that is not AMP are the
/// same whatever its text says.
pub fn not_found_scripts(config: &Config) -> Vec<String> {
    let game = config.not_found.game;
    let of_game = (!game.is_amp()).then(|| Widget::new(game, config, Setting::NotFound).script);
    let has_directions = !game.is_amp() || !directions::needs_script(config).is_empty();
    of_game.flatten().into_iter().chain(has_directions.then(directions::script)).collect()
}

pub(super) fn render(template: &impl askama::Template) -> String {
    template.render().expect("templates hold nothing that can fail")
}
