//! Chooses the form of a game for the page that it stands in.

use super::{Widget, canvas, tictactoe};
use crate::site::config::{Config, Game};

/// The page that a game stands in.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// A page that is there for the game only.
    Alone,
    NotFound,
    /// The owner's AMP page, whose names the game must not take.
    InAmpPage,
    /// A shadow tree in the owner's page, which the script gets as `shadow`.
    Mounted,
}

impl Widget {
    pub fn new(game: Game, config: &Config, setting: Setting) -> Self {
        let prefix = if setting == Setting::InAmpPage { "ampgen_" } else { "" };
        let is_mounted = setting == Setting::Mounted;
        let widget = match game {
            Game::Tictactoe => tictactoe::two_player(config, prefix, !is_mounted),
            Game::TictactoeSolo => tictactoe::solo(config, prefix, !is_mounted),
            Game::Tron => canvas::tron(config, setting == Setting::Alone, is_mounted),
            Game::Memory => canvas::memory(config, is_mounted),
        };
        let widget =
            if is_mounted && game.is_amp() { tictactoe::without_amp(widget) } else { widget };
        Self { style: templates!["styles/game.css"].concat() + &widget.style, ..widget }
    }
}
