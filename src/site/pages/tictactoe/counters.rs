//! The classic board, kept as a counter for each line.
//!
//! The turn alternates between 1 and −1. A move adds it to the square and to each line through the
//! square, so ±3 is a win. The turn, the squares and the lines are all items of one array, and a
//! table of weights says what a move adds to each.

use super::scheme::{self, Json, Macro, Scheme, Square, mark_of};
use crate::expr::Expr;
use crate::expr::build::{arrow, call, object, var};
use crate::site::config::Config;
use crate::site::game::{Board, Player, Status};
use serde_json::json;

const SQUARES: usize = 9;

fn turn() -> Expr {
    var("counters").at(0)
}

fn value(square: Expr) -> Expr {
    var("counters").at(square)
}

/// How many times a move on `square` adds the turn to each counter. Adding it −2 times flips it.
fn weights(square: usize) -> Vec<i8> {
    let squares = (0..SQUARES).map(|other| other == square);
    let lines = Board::CLASSIC.lines().into_iter().map(|line| line.contains(&square));
    [-2].into_iter().chain(squares.chain(lines).map(i8::from)).collect()
}

fn macros() -> Vec<Macro> {
    let own = || value(var("at"));
    let own_weights = || var("weights").at(var("at"));
    let added = var("count") + turn() * own_weights().at(var("i"));
    let played = var("counters").method("map", [arrow(&["count", "i"], added)]);
    let completes_line = var("weight").and((value(var("i")) * own()).equals(3));
    let is_winning = own_weights().method("some", [arrow(&["weight", "i"], completes_line)]);
    vec![
        Macro::new("won", "", var("counters").method("includes", [turn() * -3.0])),
        Macro::new("play", "at", own().or(call("won", [])).choose(var("counters"), played)),
        Macro::new(
            "look",
            "at",
            own().choose(own().exceeds(0).choose("x", "o") + is_winning.choose(" win", ""), ""),
        ),
    ]
}

pub fn scheme(config: &Config) -> Scheme<'_> {
    // The turn comes first, so the squares are numbered from 1.
    let squares = (1..=SQUARES).map(|at| Square {
        tap: object([("counters", call("play", [at.into()]))]).into(),
        mark: mark_of(value(at.into())),
        class: call("look", [at.into()]).into(),
        is_closed: (!!value(at.into())).or(call("won", [])),
    });
    let all_weights: Vec<Vec<i8>> =
        [Vec::new()].into_iter().chain((0..SQUARES).map(weights)).collect();
    let mut start = vec![0; all_weights[1].len()];
    start[0] = 1;

    let by_turn = |first, second| {
        turn().exceeds(0).choose(config.status_text(first), config.status_text(second))
    };
    let has_room = var("counters")
        .method("slice", [0.into(), (SQUARES + 1).into()])
        .method("includes", [0.into()]);
    let under_way = has_room.choose(
        by_turn(Status::Turn(Player::First), Status::Turn(Player::Second)),
        config.status_text(Status::Drawn),
    );
    Scheme {
        states: vec![
            ("start", Json(json!(start))),
            ("counters", Json(json!(start))),
            ("weights", Json(json!(all_weights))),
            scheme::marks(config, ["1", "-1"]),
        ],
        macros: macros(),
        squares: squares.collect(),
        status: call("won", [])
            .choose(by_turn(Status::Won(Player::Second), Status::Won(Player::First)), under_way)
            .into(),
        class: call("won", []).choose("game won", "game").into(),
        restart: object([("counters", var("start"))]).into(),
        levels: Vec::new(),
    }
}
