//! Chooses the form of a game for the page that it stands in.

use super::{Widget, canvas, tictactoe};
use crate::site::config::{Config, Game};

/// The page that a game stands in.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// A page that is there for the game only.
    Alone,
    NotFound,
    /// The owner's page, whose names the game must not take.
    Embedded,
}

impl Widget {
    pub fn new(game: Game, config: &Config, setting: Setting) -> Self {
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
