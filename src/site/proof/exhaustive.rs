//! Proofs that visit every position of the classic board.

use super::driver::{Driver, ProofResult};
use super::stepper::GameState;
use crate::site::game::{Board, Level, Player, Position, Solver, Status};
use crate::text::wording::grouped;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Games {
    first_wins: usize,
    second_wins: usize,
    draws: usize,
}

/// The published counts for tic-tac-toe.
const POSITIONS: usize = 5478;
const GAMES: Games = Games { first_wins: 131_184, second_wins: 77_904, draws: 46_080 };

/// The values that `random()` is given, which reach every choice among up to eight.
const DRAWS: [f64; 9] = [0.0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1.0 - f64::EPSILON];

struct GameSearch<'d> {
    driver: &'d mut Driver,
    /// The level of the computer, if it plays.
    level: Option<Level>,
    solver: Solver,
    start: Vec<u8>,
    /// The state at the start of each level.
    level_starts: &'d [(Level, Vec<u8>)],
    /// Each state that was checked: the position it showed, and the games that go on from it.
    seen: FxHashMap<Vec<u8>, (Position, Games)>,
}

pub fn two_player(driver: &mut Driver, start: &GameState) -> ProofResult<String> {
    let (positions, games) = GameSearch::run(driver, start, None, &[])?;
    if (positions, games) != (POSITIONS, GAMES) {
        return driver.fail(format!(
            "it has {positions} states and {games:?}, not {POSITIONS} and {GAMES:?}"
        ));
    }
    Ok(format!("proved at all {} positions, {} games", grouped(positions), grouped(games.total())))
}

pub fn solo(driver: &mut Driver, start: &GameState, first_level: Level) -> ProofResult<String> {
    let hard_start = driver.choose_level(start, Level::Hard)?;
    let easy_start = driver.choose_level(start, Level::Easy)?;
    let starts = [(Level::Hard, driver.key(&hard_start)), (Level::Easy, driver.key(&easy_start))];
    if !starts.contains(&(first_level, driver.key(start))) {
        return driver.fail(format!("the page does not open on the {} level", first_level.name()));
    }
    let (_, hard) = GameSearch::run(driver, &hard_start, Some(Level::Hard), &starts)?;
    let (_, easy) = GameSearch::run(driver, &easy_start, Some(Level::Easy), &starts)?;
    match (hard.first_wins, easy.first_wins) {
        (1.., _) => driver.fail("the hard level can be beaten"),
        (_, 0) => driver.fail("the easy level cannot be beaten"),
        (_, wins) => Ok(format!(
            "proved in every game: hard loses 0 of {}, easy {} of {}",
            grouped(hard.total()),
            grouped(wins),
            grouped(easy.total())
        )),
    }
}

impl Games {
    fn ended_by(status: Status) -> Self {
        Self {
            first_wins: usize::from(status == Status::Won(Player::First)),
            second_wins: usize::from(status == Status::Won(Player::Second)),
            draws: usize::from(status == Status::Drawn),
        }
    }

    fn add(&mut self, other: Self) {
        self.first_wins += other.first_wins;
        self.second_wins += other.second_wins;
        self.draws += other.draws;
    }

    fn total(self) -> usize {
        self.first_wins + self.second_wins + self.draws
    }
}

impl GameSearch<'_> {
    fn run(
        driver: &mut Driver,
        start: &GameState,
        level: Option<Level>,
        level_starts: &[(Level, Vec<u8>)],
    ) -> ProofResult<(usize, Games)> {
        let mut search = GameSearch {
            start: driver.key(start),
            driver,
            level,
            solver: Solver::default(),
            level_starts,
            seen: FxHashMap::default(),
        };
        let games = search.visit(start.clone(), Position::start(Board::CLASSIC))?;
        Ok((search.seen.len(), games))
    }

    fn visit(&mut self, mut state: GameState, position: Position) -> ProofResult<Games> {
        let key = self.driver.key(&state);
        if let Some((_, games)) = self.seen.get(&key).filter(|(known, _)| *known == position) {
            return Ok(*games);
        }
        self.driver.render(&mut state)?;
        self.driver.check(&state, &position)?;
        self.driver.check_other_taps(
            &state,
            (0..9).filter(|&square| !position.is_legal(square)),
            &self.start,
        )?;
        self.check_levels(&state, &key)?;
        let mut games = Games::ended_by(position.status);
        for square in position.moves() {
            let outcomes = self.driver.tap_with_each_draw(
                &state,
                square,
                if self.level.is_some() { &DRAWS } else { &DRAWS[..1] },
            )?;
            for mut next in outcomes {
                let answered = self.with_reply(&mut next, position.play(square))?;
                games.add(self.visit(next, answered)?);
            }
            self.driver.moves.pop();
        }
        self.seen.insert(key, (position, games));
        Ok(games)
    }

    /// Checks that choosing the current level changes nothing, and that choosing another starts a game on it.
    fn check_levels(&mut self, state: &GameState, key: &[u8]) -> ProofResult {
        for (level, start) in self.level_starts {
            let chosen = self.driver.choose_level(state, *level)?;
            let (expected, otherwise) = if self.level == Some(*level) {
                (key, "changes the game")
            } else {
                (&start[..], "does not start a game")
            };
            if self.driver.key(&chosen) != expected {
                return self
                    .driver
                    .fail(format!("choosing the {} level {otherwise}", level.name()));
            }
        }
        Ok(())
    }

    /// `position` after the move that the page made in answer, if it has a computer.
    fn with_reply(&mut self, state: &mut GameState, position: Position) -> ProofResult<Position> {
        let Some(level) = self.level.filter(|_| position.status == Status::Turn(Player::Second))
        else {
            return Ok(position);
        };
        self.driver.render(state)?;
        match position.moves().find(|&square| self.driver.shows_mark(state, square, Player::Second))
        {
            None => self.driver.fail("the computer does not reply"),
            Some(reply) if self.solver.replies(&position, level).contains(&reply) => {
                Ok(position.play(reply))
            }
            Some(_) => self
                .driver
                .fail(format!("the computer's reply is too weak for the {} level", level.name())),
        }
    }
}
