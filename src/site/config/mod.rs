//! The generator's settings in `ampgen.toml`. Every key is optional, and an unknown one is an error.

mod colour;
mod language;
mod link;
mod localise;
mod memory;
pub mod placeholders;
mod text;
mod translation;
mod values;

pub use colour::Colour;
pub use language::Language;
pub use link::Link;
pub use memory::{Card, Face};
pub use placeholders::fill;
pub use text::Texts;
pub use values::BasePath;

use crate::config::{self, ConfigResult, Section, Table};
use crate::diagnostic::{Diagnostic, Message, Severity};
use crate::lint::settings::{self, Settings};
use crate::site::game::{Board, Level, Player, Status};
use crate::text::{Source, url};
use memory::MEMORY;
use text::TEXT;
use translation::Translation;
use values::{address, address_glob, asset, marks, phrase, search_address, web_address};

/// What `ampgen init` writes.
pub const STARTER: &str = include_str!("../../../templates/ampgen.toml");

const SITE: Section = (
    "site",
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
        "accent_text",
        "color_scheme",
        "logo",
        "dark_logo",
        "icon",
        "stylesheet",
    ],
);
const NOT_FOUND: Section =
    ("not_found", &["game", "message", "sitemap", "include", "exclude", "search"]);
const TICTACTOE: Section = ("tictactoe", &["width", "height", "in_a_row", "marks", "level"]);
const EMAIL: Section = ("email", &["subject", "game_url"]);

#[derive(Clone)]
pub struct Config {
    pub lint: Settings,
    pub site: Site,
    pub not_found: NotFoundSettings,
    pub tictactoe: TicTacToe,
    pub email: EmailSettings,
    pub memory_cards: Vec<Card>,
    pub text: Texts,
    pub translations: Vec<Translation>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone)]
pub struct Site {
    pub base_path: BasePath,
    pub is_base_path_given: bool,
    /// Where the 404 page of one language is, below the base path.
    pub folder: String,
    pub lang: Language,
    pub is_right_to_left: bool,
    pub home: String,
    pub links: Vec<Link>,
    pub accent: Option<Colour>,
    pub background: Option<Colour>,
    pub dark_background: Option<Colour>,
    pub accent_text: Option<Colour>,
    pub color_scheme: ColourScheme,
    pub logo: Option<String>,
    pub dark_logo: Option<String>,
    pub icon: Option<String>,
    pub stylesheet: Option<String>,
}

#[derive(Clone, Copy, Default)]
pub enum ColourScheme {
    /// Light or dark, as the visitor's system has it.
    #[default]
    Auto,
    Light,
    Dark,
}

#[derive(Clone)]
pub struct NotFoundSettings {
    pub game: Option<Game>,
    /// The sitemap or the published folder, as a path from the folder of the config file.
    pub sitemap: Option<String>,
    /// Globs of addresses that are listed, though no sitemap or link leads there.
    pub include: Vec<String>,
    /// Globs of addresses that are never listed.
    pub exclude: Vec<String>,
    pub search: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Game {
    TictactoeSolo,
    Tictactoe,
    Tron,
    Memory,
}

#[derive(Clone)]
pub struct TicTacToe {
    pub board: Board,
    pub marks: [String; 2],
    pub level: Level,
}

#[derive(Clone)]
pub struct EmailSettings {
    pub subject: Option<String>,
    pub game_url: Option<String>,
}

impl Config {
    pub fn parse(toml: &str) -> Result<Self, Box<Diagnostic>> {
        use settings::{FILES, LINT, TOP};
        let sections = [TOP, SITE, NOT_FOUND, TICTACTOE, MEMORY, EMAIL, LINT, FILES, TEXT];
        let mut warnings = Vec::new();
        let config = config::read(toml, &sections, |root| Self::read(root, &mut warnings))?;
        let source = Source::new(toml.trim_start_matches('\u{feff}'));
        let warnings = warnings
            .into_iter()
            .map(|message| Diagnostic::new("invalid-config", Severity::Warning, message, &source));
        Ok(Self { warnings: warnings.collect(), ..config })
    }

    fn read(root: Table, warnings: &mut Vec<Message>) -> ConfigResult<Self> {
        let lint = Settings::read(root)?;
        let site = Site::read(root.section(SITE)?, warnings)?;
        let mut own = text::OwnTexts::default();
        for (section, keys) in
            [(SITE, &["title"][..]), (NOT_FOUND, &["message"]), (TEXT, Texts::KEYS)]
        {
            text::read(root.section(section)?, keys, &mut own, warnings)?;
        }
        Ok(Self {
            lint,
            not_found: NotFoundSettings::read(root.section(NOT_FOUND)?)?,
            tictactoe: TicTacToe::read(root.section(TICTACTOE)?)?,
            memory_cards: memory::read(root.section(MEMORY)?)?,
            email: EmailSettings::read(root.section(EMAIL)?)?,
            text: Texts::new(own, &site.lang),
            translations: translation::read(root, warnings)?,
            site,
            warnings: Vec::new(),
        })
    }

    /// What tic-tac-toe's status line says.
    pub fn status_text(&self, status: Status) -> String {
        let with_mark =
            |text, player: Player| fill(text, &[("mark", &self.tictactoe.marks[player as usize])]);
        match status {
            Status::Turn(player) => with_mark(self.text.turn(), player),
            Status::Won(player) => with_mark(self.text.win(), player),
            Status::Drawn => self.text.draw().into(),
        }
    }

    /// What the status line says against the computer. An owner's `turn` and `win` stand in for texts they left out.
    pub fn solo_status_text(&self, status: Status) -> String {
        let (key, stand_in, text) = match status {
            Status::Turn(Player::First) => ("solo_turn", "turn", self.text.solo_turn()),
            Status::Won(Player::First) => ("solo_win", "win", self.text.solo_win()),
            Status::Won(Player::Second) => ("solo_lose", "win", self.text.solo_lose()),
            _ => return self.status_text(status),
        };
        let mark = &self.tictactoe.marks[usize::from(status == Status::Won(Player::Second))];
        if self.text.is_own(stand_in) && !self.text.is_own(key) {
            self.status_text(status)
        } else {
            fill(text, &[("mark", mark)])
        }
    }

    /// The full address of the solo game, if the config says where the site is.
    pub fn known_game_url(&self) -> Option<String> {
        let origin = Some(url::split_origin(&self.site.home).0).filter(|origin| !origin.is_empty());
        self.email.game_url.clone().or_else(|| Some(self.game_url_on(origin?)))
    }

    /// Where an email's fallback leads.
    pub fn game_url(&self) -> String {
        self.known_game_url().unwrap_or_else(|| self.game_url_on("https://example.com"))
    }

    fn game_url_on(&self, origin: &str) -> String {
        format!("{origin}{}{}.html", self.site.base_path.url(), Game::TictactoeSolo.name())
    }
}

impl Site {
    fn read(table: Table, warnings: &mut Vec<Message>) -> ConfigResult<Self> {
        let base_path = table.get("base_path", BasePath::read)?.unwrap_or_default();
        let lang = table.get("lang", Language::read)?.unwrap_or_default();
        let dir = table.get("dir", |value| value.choice(&[("ltr", false), ("rtl", true)]))?;
        let schemes = [
            ("auto", ColourScheme::Auto),
            ("light", ColourScheme::Light),
            ("dark", ColourScheme::Dark),
        ];
        Ok(Self {
            is_base_path_given: table.value("base_path").is_some(),
            folder: String::new(),
            is_right_to_left: dir.unwrap_or_else(|| lang.is_right_to_left()),
            home: table.get("home", address)?.unwrap_or_else(|| base_path.url()),
            links: table.get("links", |links| Link::read_all(links, warnings))?.unwrap_or_default(),
            accent: table.get("accent", Colour::read)?,
            background: table.get("background", Colour::read)?,
            dark_background: table.get("dark_background", Colour::read)?,
            accent_text: table.get("accent_text", Colour::read)?,
            color_scheme: table
                .get("color_scheme", |value| value.choice(&schemes))?
                .unwrap_or_default(),
            logo: table.get("logo", asset)?,
            dark_logo: table.get("dark_logo", asset)?,
            icon: table.get("icon", asset)?,
            stylesheet: table.get("stylesheet", asset)?,
            base_path,
            lang,
        })
    }
}

impl NotFoundSettings {
    fn read(table: Table) -> ConfigResult<Self> {
        Ok(Self {
            game: table
                .get("game", |value| value.choice(Game::CHOICES))?
                .unwrap_or(Some(Game::TictactoeSolo)),
            sitemap: table.get("sitemap", phrase)?,
            include: table.get("include", |globs| globs.list(address_glob))?.unwrap_or_default(),
            exclude: table.get("exclude", |globs| globs.list(address_glob))?.unwrap_or_default(),
            search: table.get("search", search_address)?,
        })
    }
}

impl EmailSettings {
    fn read(table: Table) -> ConfigResult<Self> {
        Ok(Self {
            subject: table.get("subject", phrase)?,
            game_url: table.get("game_url", web_address)?,
        })
    }
}

impl Game {
    pub const ALL: [Self; 4] = [Self::TictactoeSolo, Self::Tictactoe, Self::Tron, Self::Memory];

    /// What a 404 page can have.
    pub const CHOICES: &[(&str, Option<Self>)] = &[
        ("tictactoe-solo", Some(Self::TictactoeSolo)),
        ("tictactoe", Some(Self::Tictactoe)),
        ("tron", Some(Self::Tron)),
        ("memory", Some(Self::Memory)),
        ("none", None),
    ];

    pub fn name(self) -> &'static str {
        Self::CHOICES[self as usize].0
    }

    pub fn is_amp(self) -> bool {
        matches!(self, Self::TictactoeSolo | Self::Tictactoe)
    }
}

impl TicTacToe {
    fn read(table: Table) -> ConfigResult<Self> {
        let width =
            table.get("width", |value| value.number(3..=10))?.unwrap_or(Board::CLASSIC.width);
        let height =
            table.get("height", |value| value.number(3..=10))?.unwrap_or(Board::CLASSIC.height);
        let longest = width.max(height);
        let in_a_row = table.get("in_a_row", |value| match value.number(3..=5)? {
            length if length <= longest => Ok(length),
            length => Err(value
                .error(format!("{length} in a row cannot be made on a {width}×{height} board"))
                .help(format!("set `in_a_row` to at most {longest}, or `width` or `height` to at least {length}"))),
        })?;
        Ok(Self {
            board: Board { width, height, in_a_row: in_a_row.unwrap_or(Board::CLASSIC.in_a_row) },
            level: table.get("level", |value| value.choice(&Level::NAMES))?.unwrap_or(Level::Easy),
            marks: table.get("marks", marks)?.unwrap_or_else(|| ["⚡", "O"].map(Into::into)),
        })
    }
}
