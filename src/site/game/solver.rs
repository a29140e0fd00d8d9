//! The computer's moves on the classic board.

use super::{Position, Status};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    /// Never loses, and wins as soon as it can.
    Hard,
    /// Takes a win, but never blocks on purpose.
    Easy,
}

#[derive(Default)]
pub struct Solver {
    scores: FxHashMap<Position, i8>,
}

impl Solver {
    /// The move to make, unless the game is over.
    pub fn reply(&mut self, position: &Position, level: Level) -> Option<usize> {
        let moves: Vec<usize> = position.moves().collect();
        match level {
            Level::Hard => {
                moves.into_iter().min_by_key(|&square| self.score(&position.play(square)))
            }
            Level::Easy => {
                // Varied enough to look like a choice, yet fixed, so that every game can be proved.
                let whim =
                    position.marks.iter().fold(0, |sum, mark| {
                        sum * 3 + mark.map_or(0, |player| player as usize + 1)
                    }) % 101;
                let win = moves
                    .iter()
                    .find(|&&square| matches!(position.play(square).status, Status::Won(_)));
                win.or_else(|| moves.get(whim.checked_rem(moves.len())?)).copied()
            }
        }
    }

    /// For the player to move: above 0 wins, below 0 loses, and sooner is further from 0.
    pub fn score(&mut self, position: &Position) -> i8 {
        if let Some(&known) = self.scores.get(position) {
            return known;
        }
        let score = match position.status {
            Status::Drawn => 0,
            Status::Won(_) => {
                -1 - position.marks.iter().filter(|mark| mark.is_none()).count() as i8
            }
            Status::Turn(_) => position
                .moves()
                .map(|square| -self.score(&position.play(square)))
                .max()
                .unwrap_or(0),
        };
        self.scores.insert(position.clone(), score);
        score
    }
}
