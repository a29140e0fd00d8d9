//! Proofs that visit every position of the classic board.

use super::driver::{Checked, Driver};
use crate::runtime::machine::Snapshot;
use crate::site::game::{Board, Player, Position, Solver, Status};
use crate::text::wording::grouped;
use rustc_hash::FxHashMap;

/// How many games the first player wins, the second wins, and are drawn.
type Games = [usize; 3];

/// The published counts for tic-tac-toe.
const POSITIONS: usize = 5478;
const GAMES: Games = [131_184, 77_904, 46_080];

enum Opponent {
    Person,
    Computer,
    /// The computer, which must keep the best result that it can force.
    Perfect(Solver),
}

struct Search<'t, 'p> {
    driver: &'t mut Driver<'p>,
    opponent: Opponent,
    start: Vec<u8>,
    /// Each state that was checked: the position it showed, and the games that go on from it.
    seen: FxHashMap<Vec<u8>, (Position, Games)>,
}

pub fn two_player(driver: &mut Driver, start: &Snapshot) -> Checked<String> {
    let (positions, games) = Search::run(driver, start, Opponent::Person)?;
    if (positions, games) != (POSITIONS, GAMES) {
        return driver.fail(format!(
            "it has {positions} states and the games {games:?}, not {POSITIONS} and {GAMES:?}"
        ));
    }
    Ok(format!(
        "proved at all {} positions, {} games",
        grouped(positions),
        grouped(games.iter().sum())
    ))
}

pub fn solo(driver: &mut Driver, start: &Snapshot) -> Checked<String> {
    let (_, hard) = Search::run(driver, start, Opponent::Perfect(Solver::default()))?;
    let easy_start = driver.choose_level(start, "easy")?;
    let (_, easy) = Search::run(driver, &easy_start, Opponent::Computer)?;
    let back = driver.choose_level(&easy_start, "hard")?;
    match (hard[0], easy[0]) {
        _ if driver.key(&back) != driver.key(start) => {
            driver.fail("choosing the hard level does not return to the start")
        }
        (1.., _) => driver.fail("the hard level can be beaten"),
        (_, 0) => driver.fail("the easy level cannot be beaten"),
        (_, wins) => Ok(format!(
            "proved in every game: hard loses 0 of {}, easy {wins} of {}",
            hard.iter().sum::<usize>(),
            easy.iter().sum::<usize>()
        )),
    }
}

impl Search<'_, '_> {
    fn run(driver: &mut Driver, start: &Snapshot, opponent: Opponent) -> Checked<(usize, Games)> {
        let mut search =
            Search { start: driver.key(start), driver, opponent, seen: FxHashMap::default() };
        let games = search.visit(start.clone(), Position::start(Board::CLASSIC))?;
        Ok((search.seen.len(), games))
    }

    fn visit(&mut self, mut snapshot: Snapshot, position: Position) -> Checked<Games> {
        let key = self.driver.key(&snapshot);
        if let Some((_, games)) = self.seen.get(&key).filter(|(known, _)| *known == position) {
            return Ok(*games);
        }
        self.driver.render(&mut snapshot)?;
        self.driver.check(&snapshot, &position)?;
        self.driver.check_other_taps(
            &snapshot,
            (0..9).filter(|&square| position.marks[square].is_some()),
            &self.start,
        )?;
        let mut games = [Status::Won(Player::First), Status::Won(Player::Second), Status::Drawn]
            .map(|end| usize::from(position.status == end));
        for square in position.moves() {
            let mut next = self.driver.tap(&snapshot, square)?;
            let answered = self.with_reply(&mut next, position.play(square))?;
            let further = self.visit(next, answered)?;
            games = [0, 1, 2].map(|end| games[end] + further[end]);
            self.driver.moves.pop();
        }
        self.seen.insert(key, (position, games));
        Ok(games)
    }

    /// `position` after the move that the page made in answer, if it has a computer.
    fn with_reply(&mut self, snapshot: &mut Snapshot, position: Position) -> Checked<Position> {
        if matches!(self.opponent, Opponent::Person)
            || position.status != Status::Turn(Player::Second)
        {
            return Ok(position);
        }
        self.driver.render(snapshot)?;
        let Some(reply) = position
            .moves()
            .find(|&square| self.driver.shows_mark(snapshot, square, Player::Second))
        else {
            return self.driver.fail("the computer does not reply");
        };
        let answered = position.play(reply);
        let wins = |after: &Position| after.status == Status::Won(Player::Second);
        if !wins(&answered) && position.moves().any(|square| wins(&position.play(square))) {
            return self.driver.fail("the computer misses a win");
        }
        if let Opponent::Perfect(solver) = &mut self.opponent
            && solver.score(&position).signum() != -solver.score(&answered).signum()
        {
            return self.driver.fail("the computer's reply is not its best");
        }
        Ok(answered)
    }
}
