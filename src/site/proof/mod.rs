//! Plays a finished tic-tac-toe page against the referee in `game`.

mod driver;
mod exhaustive;
mod sampled;

#[cfg(test)]
mod tests;

use crate::expr::RUNTIME_LIMIT;
use crate::markup::html::Nesting;
use crate::page::Page;
use crate::site::config::{Config, Game};
use crate::site::game::Board;
use driver::Table;
use std::fmt;

/// Where a page and the referee disagree.
#[derive(Debug)]
pub struct Disproof {
    pub reason: String,
    /// The squares tapped, numbered from 1 in reading order.
    pub moves: Vec<usize>,
}

impl From<String> for Disproof {
    fn from(reason: String) -> Self {
        Self { reason, moves: Vec::new() }
    }
}

impl fmt::Display for Disproof {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.moves.iter().map(usize::to_string).collect::<Vec<_>>().join(", ") {
            moves if moves.is_empty() => formatter.write_str(&self.reason),
            moves => write!(
                formatter,
                "{}, after tapping squares {moves} (numbered in reading order)",
                self.reason
            ),
        }
    }
}

/// What was shown about `html`, in words. None for the games that have a script.
pub fn prove(html: &str, game: Game, config: &Config) -> Result<Option<String>, Disproof> {
    let board = match game {
        Game::Tictactoe => config.tictactoe.board(),
        Game::TictactoeSolo => Board::CLASSIC,
        Game::Tron | Game::Memory => return Ok(None),
    };
    let page = Page::read(html, Nesting::All, RUNTIME_LIMIT)?;
    let mut table = Table::new(&page, board, config)?;
    let start = table.start()?;
    match game {
        Game::TictactoeSolo => exhaustive::solo(&mut table, &start),
        _ if board == Board::CLASSIC => exhaustive::two_player(&mut table, &start),
        _ => sampled::prove(&mut table, &start),
    }
    .map(Some)
}
