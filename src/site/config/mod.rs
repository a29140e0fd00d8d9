//! `ampgen.toml`. Every key is optional, and an unknown one is an error.

mod colour;
mod error;
mod text;
mod values;

pub use colour::Colour;
pub use error::ConfigError;
pub use text::{Texts, fill};
pub use values::{Address, BasePath, Phrase};

use crate::lint::{DEFAULT_MAX_OPERANDS, Options};
use crate::site::game::{Board, Player, Status};
use crate::text::wording::Advice;
use serde::Deserialize;
use toml::Spanned;
use values::{Bounded, Language, Marks, RuleName};

pub const FILE_NAME: &str = "ampgen.toml";

/// What `ampgen init` writes.
pub const STARTER: &str = include_str!("../../../templates/ampgen.toml");

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    max_operands: Option<Bounded<1, { u32::MAX as usize }>>,
    pub site: Site,
    pub not_found: NotFound,
    pub tictactoe: TicTacToe,
    pub lint: Lint,
    pub text: Texts,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct Site {
    pub title: Phrase,
    pub base_path: BasePath,
    pub lang: Language,
    dir: Option<Direction>,
    home: Option<Address>,
    pub links: Vec<Link>,
    pub accent: Option<Colour>,
    pub background: Option<Colour>,
    pub dark_background: Option<Colour>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Ltr,
    Rtl,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `text` and `url`")]
pub struct Link {
    pub text: Phrase,
    pub url: Address,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct NotFound {
    pub game: Game,
    pub message: Phrase,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Game {
    TictactoeSolo,
    Tictactoe,
    Tron,
    Memory,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct TicTacToe {
    width: Option<Bounded<3, 10>>,
    height: Option<Bounded<3, 10>>,
    in_a_row: Option<Spanned<Bounded<3, 5>>>,
    pub marks: Marks,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct Lint {
    allow: Vec<RuleName>,
    pub deny_warnings: bool,
}

impl Default for Site {
    fn default() -> Self {
        Self {
            title: "Small games".into(),
            base_path: BasePath::default(),
            lang: Language::default(),
            dir: None,
            home: None,
            links: Vec::new(),
            accent: None,
            background: None,
            dark_background: None,
        }
    }
}

impl Default for NotFound {
    fn default() -> Self {
        Self { game: Game::TictactoeSolo, message: "That page does not exist.".into() }
    }
}

impl Config {
    pub fn parse(toml: &str) -> Result<Self, ConfigError> {
        let toml = toml.strip_prefix('\u{feff}').unwrap_or(toml);
        let config: Self =
            toml::from_str(toml).map_err(|error| ConfigError::from_toml(&error, toml))?;
        let problem = config.tictactoe.problem().or_else(|| config.text.problem());
        problem.map_or(Ok(config), |advice| Err(ConfigError::new(advice, toml)))
    }

    /// What tic-tac-toe's status line says.
    pub fn status_text(&self, status: Status) -> String {
        let with_mark = |text, player: Player| {
            fill(text, &[("mark", &self.tictactoe.marks.0[player as usize])])
        };
        match status {
            Status::Turn(player) => with_mark(self.text.turn(), player),
            Status::Won(player) => with_mark(self.text.win(), player),
            Status::Drawn => self.text.draw().into(),
        }
    }

    /// `max_operands` from a flag wins over the file's.
    pub fn max_operands(&self, flag: Option<usize>) -> usize {
        flag.or(self.max_operands.map(usize::from)).unwrap_or(DEFAULT_MAX_OPERANDS)
    }

    pub fn lint_options(&self, max_operands: Option<usize>) -> Options {
        Options::new(
            self.max_operands(max_operands),
            self.lint.allow.iter().map(|name| name.0).collect(),
        )
    }
}

impl Site {
    pub fn home(&self) -> String {
        self.home.as_ref().map_or_else(|| self.base_path.url(), ToString::to_string)
    }

    pub fn is_right_to_left(&self) -> bool {
        self.dir.map_or_else(|| self.lang.is_right_to_left(), |dir| dir == Direction::Rtl)
    }
}

impl TicTacToe {
    pub fn board(&self) -> Board {
        Board {
            width: self.width.map_or(Board::CLASSIC.width, usize::from),
            height: self.height.map_or(Board::CLASSIC.height, usize::from),
            in_a_row: self
                .in_a_row
                .as_ref()
                .map_or(Board::CLASSIC.in_a_row, |length| (*length.get_ref()).into()),
        }
    }

    fn problem(&self) -> Option<Advice> {
        let Board { width, height, in_a_row } = self.board();
        let written = self.in_a_row.as_ref().filter(|_| in_a_row > width.max(height))?;
        let advice = Advice::new(
            written.span().into(),
            format!("{in_a_row} in a row cannot be made on a {width}×{height} board"),
        );
        Some(advice.help(format!(
            "set `in_a_row` to at most {}, or `width` or `height` to at least {in_a_row}",
            width.max(height)
        )))
    }
}
