//! The generator's settings in `ampgen.toml`. Every key is optional, and an unknown one is an error.

mod colour;
mod text;
mod values;

pub use colour::Colour;
pub use text::{Texts, fill};
pub use values::{BasePath, Language};

use crate::config::{self, ConfigResult, Section, Table, Value};
use crate::diagnostic::Diagnostic;
use crate::lint::settings::{self, Settings};
use crate::site::game::{Board, Level, Player, Status};
use values::{address, marks, phrase, web_address};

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
    ],
);
const NOT_FOUND: Section = ("not_found", &["game", "message"]);
const TICTACTOE: Section = ("tictactoe", &["width", "height", "in_a_row", "marks", "level"]);
const EMAIL: Section = ("email", &["subject", "game_url"]);
const TEXT: Section = ("text", Texts::KEYS);

pub struct Config {
    pub lint: Settings,
    pub site: Site,
    pub not_found: NotFound,
    pub tictactoe: TicTacToe,
    pub email: Email,
    pub text: Texts,
}

pub struct Site {
    pub title: String,
    pub base_path: BasePath,
    pub lang: Language,
    pub is_right_to_left: bool,
    pub home: String,
    pub links: Vec<Link>,
    pub accent: Option<Colour>,
    pub background: Option<Colour>,
    pub dark_background: Option<Colour>,
}

pub struct Link {
    pub text: String,
    pub url: String,
}

pub struct NotFound {
    pub game: Game,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Game {
    TictactoeSolo,
    Tictactoe,
    Tron,
    Memory,
}

pub struct TicTacToe {
    pub board: Board,
    pub marks: [String; 2],
    pub level: Level,
}

pub struct Email {
    pub subject: Option<String>,
    pub game_url: Option<String>,
}

impl Config {
    pub fn parse(toml: &str) -> Result<Self, Box<Diagnostic>> {
        config::read(
            toml,
            &[
                settings::TOP,
                SITE,
                NOT_FOUND,
                TICTACTOE,
                EMAIL,
                settings::LINT,
                settings::FILES,
                TEXT,
            ],
            |root| {
                Ok(Self {
                    lint: Settings::read(root)?,
                    site: Site::read(root.section(SITE)?)?,
                    not_found: NotFound::read(root.section(NOT_FOUND)?)?,
                    tictactoe: TicTacToe::read(root.section(TICTACTOE)?)?,
                    email: Email::read(root.section(EMAIL)?)?,
                    text: Texts::read(root.section(TEXT)?)?,
                })
            },
        )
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

    /// The same against the computer. An owner's `turn` and `win` stand in for texts that they left out.
    pub fn solo_status_text(&self, status: Status) -> String {
        let (key, stand_in, text) = match status {
            Status::Turn(Player::First) => ("solo_turn", "turn", self.text.solo_turn()),
            Status::Won(Player::First) => ("solo_win", "win", self.text.solo_win()),
            Status::Won(Player::Second) => ("solo_lose", "win", self.text.solo_lose()),
            _ => return self.status_text(status),
        };
        let mark = &self.tictactoe.marks[usize::from(status == Status::Won(Player::Second))];
        self.text
            .unless_translated(
                key,
                &fill(text, &[("mark", mark)]),
                stand_in,
                &self.status_text(status),
            )
            .into()
    }

    /// The full address of the solo game, if the config says where the site is.
    pub fn known_game_url(&self) -> Option<String> {
        self.email.game_url.clone().or_else(|| {
            let (scheme, rest) = self
                .site
                .home
                .split_once("://")
                .filter(|(scheme, _)| !scheme.contains(['/', ':']))?;
            Some(self.game_url_on(&format!("{scheme}://{}", rest.split(['/', '?', '#']).next()?)))
        })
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
    fn read(table: Table) -> ConfigResult<Self> {
        let base_path = table.get("base_path", BasePath::read)?.unwrap_or_default();
        let lang = table.get("lang", Language::read)?.unwrap_or_default();
        let dir = table.get("dir", |value| value.choice(&[("ltr", false), ("rtl", true)]))?;
        Ok(Self {
            title: table.get("title", phrase)?.unwrap_or_else(|| "Small games".into()),
            is_right_to_left: dir.unwrap_or_else(|| lang.is_right_to_left()),
            home: table.get("home", address)?.unwrap_or_else(|| base_path.url()),
            links: table.get("links", |links| links.list(Link::read))?.unwrap_or_default(),
            accent: table.get("accent", Colour::read)?,
            background: table.get("background", Colour::read)?,
            dark_background: table.get("dark_background", Colour::read)?,
            base_path,
            lang,
        })
    }
}

impl Link {
    /// `{ text = "Blog", url = "/blog/" }`, or `["Blog", "/blog/"]`.
    fn read(value: Value) -> ConfigResult<Self> {
        let pair = match value.list(Ok) {
            Ok(items) => items,
            Err(_) => {
                let table = value.table()?.allowing(&["text", "url"])?;
                ["text", "url"].into_iter().filter_map(|key| table.value(key)).collect()
            }
        };
        let [text, url] = pair[..] else {
            return Err(value
                .error("a link needs `text` and `url`")
                .help("write `{ text = \"Blog\", url = \"/blog/\" }`"));
        };
        Ok(Self { text: phrase(text)?, url: address(url)? })
    }
}

impl NotFound {
    fn read(table: Table) -> ConfigResult<Self> {
        let games = Game::ALL.map(|game| (game.name(), game));
        Ok(Self {
            game: table.get("game", |value| value.choice(&games))?.unwrap_or(Game::TictactoeSolo),
            message: table
                .get("message", phrase)?
                .unwrap_or_else(|| "That page does not exist.".into()),
        })
    }
}

impl Email {
    fn read(table: Table) -> ConfigResult<Self> {
        Ok(Self {
            subject: table.get("subject", phrase)?,
            game_url: table.get("game_url", web_address)?,
        })
    }
}

impl Game {
    pub const ALL: [Self; 4] = [Self::TictactoeSolo, Self::Tictactoe, Self::Tron, Self::Memory];

    pub fn name(self) -> &'static str {
        match self {
            Self::TictactoeSolo => "tictactoe-solo",
            Self::Tictactoe => "tictactoe",
            Self::Tron => "tron",
            Self::Memory => "memory",
        }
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
