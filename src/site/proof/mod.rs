//! Plays a finished tic-tac-toe page against the referee in `game`.

mod driver;
mod exhaustive;
mod sampled;
mod stepper;

#[cfg(test)]
mod tests;

use crate::page::Page;
use crate::site::config::{Config, Game};
use crate::site::game::Board;
use driver::{Driver, ProofResult};

/// What was shown about the page, in words. None for the games that have a script.
pub fn prove(page: &Page, game: Game, config: &Config) -> ProofResult<Option<String>> {
    let board = match game {
        Game::Tictactoe => config.tictactoe.board,
        Game::TictactoeSolo => Board::CLASSIC,
        Game::Tron | Game::Memory => return Ok(None),
    };
    let mut driver = Driver::new(page, board, &config.tictactoe.marks, |status| match game {
        Game::TictactoeSolo => config.solo_status_text(status),
        _ => config.status_text(status),
    })?;
    let start = driver.start()?;
    match game {
        Game::TictactoeSolo => exhaustive::solo(&mut driver, &start, config.tictactoe.level),
        _ if board == Board::CLASSIC => exhaustive::two_player(&mut driver, &start),
        _ => sampled::prove(&mut driver, &start),
    }
    .map(Some)
}
