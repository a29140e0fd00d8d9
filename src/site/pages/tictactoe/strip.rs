//! Larger boards, as one string.
//!
//! The strip spells out every row, column and diagonal, with a letter of its own for each square,
//! so each square stands in it four times. A move replaces that letter with `x` or `o`, and a win
//! is then a substring. No expression grows with the board.

use super::scheme::{self, Json, Macro, Scheme, Square, mark_of};
use crate::expr::Expr;
use crate::expr::build::{array, arrow, call, object, var};
use crate::site::config::Config;
use crate::site::game::{Board, Player, Status};
use serde_json::json;

const COPIES: usize = 4;

fn find(text: Expr, run: impl Into<Expr>) -> Expr {
    text.method("indexOf", [run.into()])
}

/// One more than the number of times that `mark` stands in the strip.
fn pieces(mark: &str) -> Expr {
    var("strip").method("split", [mark.into()]).member("length")
}

pub fn scheme(board: Board, config: &Config) -> Scheme<'_> {
    // The lead-in lets a window around the first square start at 0.
    let reach = board.in_a_row - 1;
    let tracks =
        board.tracks().into_iter().flat_map(|track| track.into_iter().map(Some).chain([None]));
    let layout: Vec<Option<usize>> = std::iter::repeat_n(None, reach).chain(tracks).collect();
    let letter = |square: &Option<usize>| {
        square.and_then(|square| char::from_u32(0x100 + square as u32)).unwrap_or(' ')
    };
    let start: String = layout.iter().map(letter).collect();

    let runs = ["x", "o"].map(|mark| mark.repeat(board.in_a_row));
    let [first_run, second_run] = runs.each_ref().map(|run| find(var("strip"), &**run));
    let is_second_turn = || pieces("x").exceeds(pieces("o"));
    let played = var("strip")
        .method("split", [var("start").at(var("at"))])
        .method("join", [is_second_turn().choose("o", "x")]);
    let stored = || var("strip").at(var("at"));
    let window = var("strip").method("substr", [var("from"), (2 * reach + 1).into()]);
    let is_winning = var("windows")
        .method("some", [arrow(&["from"], find(window, var("runs").at(stored())) + 1)]);
    let macros = vec![
        // Both are −1 until one side has a run.
        Macro::new("won", "", first_run.clone().differs(second_run.clone())),
        Macro::new("play", "at", call("won", []).choose(var("strip"), played)),
        Macro::new(
            "look",
            "at,windows",
            mark_of(stored()).choose(stored() + is_winning.choose(" win", ""), ""),
        ),
    ];

    let squares = (0..board.squares()).map(|square| {
        let places: Vec<usize> =
            (0..layout.len()).filter(|&at| layout[at] == Some(square)).collect();
        let mark = mark_of(var("strip").at(places[0]));
        Square {
            tap: object([("strip", call("play", [places[0].into()]))]).into(),
            class: call("look", [places[0].into(), array(places.iter().map(|at| at - reach))])
                .into(),
            is_closed: (!!mark.clone()).or(call("won", [])),
            mark,
        }
    });
    let is_full = pieces(if board.squares() % 2 == 1 { "x" } else { "o" })
        .exceeds(COPIES * board.squares().div_ceil(2));
    let turn = is_second_turn().choose(
        config.status_text(Status::Turn(Player::Second)),
        config.status_text(Status::Turn(Player::First)),
    );
    let under_way = is_full.choose(config.status_text(Status::Drawn), turn);
    let won = |player| config.status_text(Status::Won(player));
    Scheme {
        squares: squares.collect(),
        states: vec![
            ("start", Json(json!(start))),
            ("strip", Json(json!(start))),
            ("runs", Json(json!({"x": runs[0], "o": runs[1]}))),
            scheme::marks(config, ["x", "o"]),
        ],
        macros,
        status: (first_run + 1)
            .choose(won(Player::First), (second_run + 1).choose(won(Player::Second), under_way))
            .into(),
        class: call("won", []).choose("game won", "game").into(),
        restart: object([("strip", var("start"))]).into(),
        levels: Vec::new(),
    }
}
