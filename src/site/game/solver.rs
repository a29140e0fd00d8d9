//! The computer's moves on the classic board.

use super::{Position, Status};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    /// Never loses, and wins as soon as it can.
    Hard,
    /// Takes a win and blocks a line, but does not see a fork coming.
    Easy,
}

impl Level {
    pub const NAMES: [(&str, Self); 2] = [("easy", Self::Easy), ("hard", Self::Hard)];

    pub fn name(self) -> &'static str {
        Self::NAMES[usize::from(self == Self::Hard)].0
    }
}

#[derive(Default)]
pub struct Solver {
    scores: FxHashMap<Position, i8>,
}

impl Solver {
    /// The moves that this level finds equally good. There are none once the game is over.
    pub fn replies(&mut self, position: &Position, level: Level) -> Vec<usize> {
        let wins =
            |position: &Position, square| matches!(position.play(square).status, Status::Won(_));
        let mut cost = |square| match level {
            Level::Hard => self.score(&position.play(square)),
            Level::Easy if wins(position, square) => -2,
            Level::Easy => -i8::from(wins(&position.after_pass(), square)),
        };
        let costs: Vec<(usize, i8)> =
            position.moves().map(|square| (square, cost(square))).collect();
        let least = costs.iter().map(|(_, cost)| *cost).min();
        costs
            .into_iter()
            .filter(|(_, cost)| Some(*cost) == least)
            .map(|(square, _)| square)
            .collect()
    }

    /// A position's worth to the player to move: above 0 wins, below 0 loses, and sooner is further from 0.
    fn score(&mut self, position: &Position) -> i8 {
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
