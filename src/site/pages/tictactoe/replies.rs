//! The game against the computer, which is solved here and looked up in the page.
//!
//! The board is one number in base 3, with a digit for each square: 1 is the visitor's and 2 the
//! computer's. Above those digits stands the ending. For each level, a string has a letter at the
//! number of every board that the visitor can make. The letter names four amounts, of which a tap
//! adds one at random: the computer's reply, an ending, or both.

use super::scheme::{Json, LevelButton, Macro, Scheme, Square, mark_of};
use crate::expr::build::{arrow, call, object, var};
use crate::expr::{BinaryOp, Expr};
use crate::site::config::Config;
use crate::site::game::{Board, Level, Player, Position, Solver, Status};
use indexmap::IndexSet;
use serde_json::{Map, json};

/// The value of the place above the nine squares.
const ENDING: usize = 3usize.pow(9);

/// What a tap may add to the board. With fewer than four choices, they repeat.
type Amounts = [usize; 4];

/// The statuses in the order of their endings. A win's number is also the winner's digit.
const STATUSES: [Status; 4] = [
    Status::Turn(Player::First),
    Status::Won(Player::First),
    Status::Won(Player::Second),
    Status::Drawn,
];

/// The letters that name amounts. None needs an escape in JSON, or can begin a template tag.
/// None is a digit, so that a script can have a run of one as a letter and a count.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!()+,-./:;=?[]^_~";

/// How many letters fit on a line of an email.
const PIECE_LETTERS: usize = 900;

fn place(square: usize) -> usize {
    3usize.pow(square as u32)
}

fn squares_number(position: &Position) -> usize {
    let digits = position.marks.iter().map(|mark| mark.map_or(0, |player| player as usize + 1));
    digits.enumerate().map(|(square, digit)| digit * place(square)).sum()
}

fn number(position: &Position) -> usize {
    squares_number(position)
        + ENDING * STATUSES.iter().position(|&status| status == position.status).unwrap_or(0)
}

/// How many replies the computer may choose from. Every further choice multiplies the boards that the page has to list.
/// The hard level gets a second one, since it has only one sound answer to a corner.
fn most_choices(position: &Position, level: Level) -> usize {
    match (position.moves().count(), level) {
        (8, _) => 4,
        (6, Level::Hard) => 2,
        _ => 1,
    }
}

/// The string for one level. Amounts that it names are added to `named`.
fn letters(level: Level, named: &mut IndexSet<Amounts>) -> String {
    let mut letters: Vec<Option<usize>> = vec![None; ENDING];
    let mut solver = Solver::default();
    let mut random = fastrand::Rng::with_seed(0);
    let mut pending = vec![Position::start(Board::CLASSIC)];
    while let Some(position) = pending.pop() {
        for played in position.moves().map(|square| position.play(square)) {
            letters[squares_number(&played)].get_or_insert_with(|| {
                let mut replies = solver.replies(&played, level);
                let most = most_choices(&played, level);
                while most > 1 && replies.len() > most {
                    replies.remove(random.u32(..replies.len() as u32) as usize);
                }
                // Boards that are next to each other then often share their reply, which compresses well.
                replies.drain(..replies.len().saturating_sub(most));
                let mut outcomes: Vec<Position> =
                    replies.iter().map(|&square| played.play(square)).collect();
                outcomes.extend(replies.is_empty().then(|| played.clone()));
                let amounts = std::array::from_fn(|index| {
                    number(&outcomes[index % outcomes.len()]) - squares_number(&played)
                });
                pending.extend(outcomes);
                named.insert_full(amounts).0
            });
        }
    }
    // No tap reads the letters in between. Repeating the last one compresses best.
    let used = letters.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let filled = letters[..used].iter().scan(0, |last, letter| {
        *last = letter.unwrap_or(*last);
        Some(&LETTERS[*last..=*last])
    });
    filled.collect()
}

fn macros(is_in_pieces: bool) -> Vec<Macro> {
    let above = |place: Expr| call("floor", [var("board").binary(BinaryOp::Divide, place)]);
    let digit = |place: &str| call("digit", [var(place)]);
    let is_empty = var("board")
        .binary(BinaryOp::Divide, var("place"))
        .binary(BinaryOp::Remainder, 3)
        .binary(BinaryOp::Less, 1);
    let played = || var("board") + var("place");
    let choice = call("floor", [call("random", []) * Amounts::default().len()]);
    let letters = var("replies").at(var("level"));
    let letters = if is_in_pieces { letters.method("join", ["".into()]) } else { letters };
    let amount = var("amounts").at(letters.at(played())).at(choice);
    // No square has the digit 3, so no line matches during a game or after a draw.
    let is_winners = !var("line")
        .method("some", [arrow(&["other"], digit("other").differs(call("ending", []).or(3)))]);
    let is_on_it = var("line").method("includes", [var("place")]);
    let is_winning = var("lines").method("some", [arrow(&["line"], is_on_it.and(is_winners))]);
    vec![
        Macro::new("digit", "place", above(var("place")).binary(BinaryOp::Remainder, 3)),
        Macro::new("ending", "", above(ENDING.into())),
        Macro::new("open", "place", is_empty.and(var("board").binary(BinaryOp::Less, ENDING))),
        Macro::new(
            "play",
            "place",
            call("open", [var("place")]).choose(played() + amount, var("board")),
        ),
        Macro::new(
            "look",
            "place",
            var("looks").at(digit("place")) + is_winning.choose(" win", ""),
        ),
    ]
}

/// An email's lines must be short, so it keeps each string in pieces.
pub fn scheme(config: &Config, is_in_pieces: bool) -> Scheme<'_> {
    let change = |level: Expr, board: Expr| object([("level", level), ("board", board)]).into();
    let squares = (0..9).map(place).map(|place| Square {
        tap: change(var("level"), call("play", [place.into()])),
        mark: mark_of(call("digit", [place.into()])),
        class: call("look", [place.into()]).into(),
        is_closed: !call("open", [place.into()]),
    });
    let levels = Level::NAMES.map(|(id, level)| LevelButton {
        id,
        label: if level == Level::Hard { config.text.hard() } else { config.text.easy() },
        starts_chosen: level == config.tictactoe.level,
        is_chosen: (Expr::from("") + var("level").equals(id)).into(),
        class: var("level").equals(id).choose("chosen", "").into(),
        // Each string covers only its own games, so another level starts again.
        choose: change(id.into(), var("level").equals(id).choose(var("board"), 0)),
    });
    let mut named = IndexSet::new();
    let replies: Map<_, _> = Level::NAMES
        .into_iter()
        .map(|(id, level)| {
            let letters = letters(level, &mut named);
            let pieces = letters.as_bytes().chunks(PIECE_LETTERS).map(String::from_utf8_lossy);
            (id.into(), if is_in_pieces { pieces.collect() } else { json!(letters) })
        })
        .collect();
    let amounts: Map<_, _> = LETTERS
        .chars()
        .zip(named)
        .map(|(letter, amounts)| (letter.into(), json!(amounts)))
        .collect();
    let lines: Vec<Vec<usize>> = Board::CLASSIC
        .lines()
        .iter()
        .map(|line| line.iter().copied().map(place).collect())
        .collect();
    // Each round adds an odd number to the board. A class that changes with it starts the beat's animation anew.
    let round = var("board").binary(BinaryOp::Remainder, 2);
    let [first_mark, second_mark] = &config.tictactoe.marks;
    Scheme {
        states: vec![
            ("board", Json(json!(0))),
            ("level", Json(json!(config.tictactoe.level.name()))),
            ("marks", Json(json!(["", first_mark, second_mark]))),
            ("looks", Json(json!(["", "x", "o reply"]))),
            ("statuses", Json(json!(STATUSES.map(|status| config.solo_status_text(status))))),
            (
                "classes",
                Json(json!(["game", "game won", "game lost", "game", "game even", "game odd"])),
            ),
            ("lines", Json(json!(lines))),
            ("amounts", Json(amounts.into())),
            ("replies", Json(replies.into())),
        ],
        macros: macros(is_in_pieces),
        squares: squares.collect(),
        status: var("statuses").at(call("ending", [])).into(),
        class: var("classes")
            .at(call("ending", []).or(var("board").and(round + STATUSES.len())))
            .into(),
        restart: change(var("level"), 0.into()),
        levels: levels.into(),
    }
}
