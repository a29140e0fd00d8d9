//! For boards with too many positions: every line for both players, a draw, and random games.

use super::driver::{Driver, ProofResult};
use super::stepper::GameState;
use crate::expr::eval::RANDOM_SEED;
use crate::site::game::{Board, Player, Position, Status};
use crate::text::wording::grouped;
use fastrand::Rng;

const RANDOM_GAMES: usize = 20;
const ATTEMPTS: usize = 5000;

pub fn prove(driver: &mut Driver, start: &GameState) -> ProofResult<String> {
    let board = driver.board;
    let mut random = Rng::with_seed(RANDOM_SEED);
    let lines = board.lines();
    for (line, player) in
        lines.iter().flat_map(|line| [(line, Player::First), (line, Player::Second)])
    {
        let Some(moves) =
            game_ending(board, Status::Won(player), || line_game(board, line, player, &mut random))
        else {
            return driver.fail(format!("found no game that the line {line:?} wins"));
        };
        play(driver, start, &moves, moves.len() - 1)?;
    }
    let draw = game_ending(board, Status::Drawn, || drawn_game(board, &mut random));
    draw.iter().try_for_each(|moves| play(driver, start, moves, 0))?;
    for _ in 0..RANDOM_GAMES {
        play(driver, start, &shuffled(0..board.squares(), &mut random), 0)?;
    }
    let draw = if draw.is_some() { "a draw, " } else { "" };
    Ok(format!(
        "sampled: all {} winning lines for both players, {draw}and {RANDOM_GAMES} random games",
        grouped(lines.len())
    ))
}

/// Plays until the game ends, and checks the page after each move from the one at `checked_from`.
fn play(
    driver: &mut Driver,
    start: &GameState,
    moves: &[usize],
    checked_from: usize,
) -> ProofResult {
    let start_key = driver.key(start);
    let mut state = start.clone();
    let mut position = Position::start(driver.board);
    driver.moves.clear();
    for (index, &square) in moves.iter().enumerate() {
        if !position.is_legal(square) {
            break;
        }
        (state, position) = (driver.tap(&state, square)?, position.play(square));
        if index >= checked_from {
            driver.render(&mut state)?;
            driver.check(&state, &position)?;
            let empty_after_end = (0..position.marks.len())
                .find(|&other| position.marks[other].is_none() && !position.is_legal(other));
            driver.check_other_taps(
                &state,
                [moves[0], square].into_iter().chain(empty_after_end),
                &start_key,
            )?;
        }
    }
    Ok(())
}

/// The first proposed game that the referee ends with `ending`, at its last move.
fn game_ending(
    board: Board,
    ending: Status,
    propose: impl FnMut() -> Vec<usize>,
) -> Option<Vec<usize>> {
    std::iter::repeat_with(propose).take(ATTEMPTS).find(|moves| {
        let end = moves.iter().try_fold(Position::start(board), |position, &square| {
            position.is_legal(square).then(|| position.play(square))
        });
        end.is_some_and(|end| end.status == ending)
    })
}

fn shuffled(squares: impl Iterator<Item = usize>, random: &mut Rng) -> Vec<usize> {
    let mut squares: Vec<usize> = squares.collect();
    random.shuffle(&mut squares);
    squares
}

fn in_turn(first: &[usize], second: &[usize]) -> Vec<usize> {
    (0..first.len())
        .flat_map(|index| [first.get(index), second.get(index)])
        .flatten()
        .copied()
        .collect()
}

fn line_game(board: Board, line: &[usize], winner: Player, random: &mut Rng) -> Vec<usize> {
    let (own, others) = (
        shuffled(line.iter().copied(), random),
        shuffled((0..board.squares()).filter(|square| !line.contains(square)), random),
    );
    match winner {
        Player::First => in_turn(&own, &others[..line.len() - 1]),
        Player::Second => in_turn(&others[..line.len()], &own),
    }
}

/// A game that ends in a draw.
/// Pairs of squares laid like bricks hold no line. A few may change sides to even the count.
fn drawn_game(board: Board, random: &mut Rng) -> Vec<usize> {
    let (shift, is_upright) = (random.usize(0..4), random.bool());
    let side = |square: &usize| {
        let (column, row) = (square % board.width, square / board.width);
        let (along, across) = if is_upright { (row, column) } else { (column, row) };
        ((along + shift) / 2 + across) % 2
    };
    let mut squares = shuffled(0..board.squares(), random);
    squares.sort_by_key(side);
    let (first, second) = squares.split_at(board.squares().div_ceil(2));
    in_turn(first, second)
}
