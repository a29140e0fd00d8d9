//! The classic board, on the article's scheme: a counter for each line, and one for the centre.
//!
//! `turn` alternates between 1 and −1 and is added to each line through the square, so ±3 is a
//! win. The centre lies on four lines, too many for one move, so it is added when they are read.

use super::scheme::{self, Json, Macro, Scheme, Wires, mark_of};
use crate::expr::build::{array, call, object, var};
use crate::expr::{Expr, Kind};
use crate::site::config::Config;
use crate::site::game::{Board, Player, Status};

const CENTRE: usize = 4;
const COUNTERS: [&str; 8] = ["row1", "row2", "row3", "col1", "col2", "col3", "down", "up"];

/// A restart can name only 16 variables. A move on an edge updates one counter fewer than a
/// move in a corner, so the edges can afford to share one.
const EDGES: &str = "edges";

fn is_edge(square: usize) -> bool {
    square % 2 == 1
}

fn name(square: usize) -> String {
    if square == CENTRE { "centre".into() } else { format!("s{}", square + 1) }
}

fn value(square: usize) -> Expr {
    if is_edge(square) { var(EDGES).member(&name(square)) } else { var(&name(square)) }
}

fn lines() -> impl Iterator<Item = (&'static str, Vec<usize>)> {
    COUNTERS.into_iter().zip(Board::CLASSIC.lines())
}

fn totals(lines: impl Iterator<Item = (&'static str, Vec<usize>)>) -> Expr {
    array(lines.map(|(counter, squares)| {
        if squares.contains(&CENTRE) { var(counter) + value(CENTRE) } else { var(counter) }
    }))
}

/// Each part leaves the state as it is if the square is taken, since a second tap can arrive
/// before `[disabled]` does.
fn tap(square: usize) -> Expr {
    let claim = (name(square), value(square).or(var("turn")));
    let mut change = vec![
        if is_edge(square) { (EDGES.into(), object([claim])) } else { claim },
        ("turn".into(), value(square).choose(var("turn"), -var("turn"))),
        ("moves".into(), var("moves") + !value(square)),
    ];
    let through = lines().filter(|(_, squares)| square != CENTRE && squares.contains(&square));
    change.extend(
        through.map(|(counter, _)| (counter.into(), var(counter) + !value(square) * var("turn"))),
    );
    object(change)
}

fn restart() -> Expr {
    let squares = (0..9).filter(|&square| !is_edge(square)).map(name);
    let cleared = squares.chain([EDGES, "moves"].into_iter().chain(COUNTERS).map(String::from));
    object(cleared.map(|name| (name, Kind::Null.into())).chain([("turn".into(), 1.into())]))
}

pub fn scheme(config: &Config) -> Scheme<'_> {
    let is_won = totals(lines()).method("includes", [var("turn") * -3.0]);
    let highlight = var("totals").method("includes", [var("square") * 3]).choose(" win", "");
    let look = var("square").choose(var("square").exceeds(0).choose("x", "o") + highlight, "");
    let by_turn = |first, second| {
        var("turn").exceeds(0).choose(config.status_text(first), config.status_text(second))
    };
    let under_way = var("moves").equals(9).choose(
        config.status_text(Status::Drawn),
        by_turn(Status::Turn(Player::First), Status::Turn(Player::Second)),
    );
    let squares = (0..9).map(|square| Wires {
        tap: tap(square).into(),
        mark: mark_of(value(square)),
        class: call(
            "look",
            [value(square), totals(lines().filter(|(_, squares)| squares.contains(&square)))],
        )
        .into(),
        disabled: (!!value(square)).or(call("won", [])).into(),
    });
    Scheme {
        states: vec![("turn", Json(1.into())), scheme::marks(config, ["1", "-1"])],
        macros: vec![Macro::new("won", "", is_won), Macro::new("look", "square,totals", look)],
        squares: squares.collect(),
        status: call("won", [])
            .choose(by_turn(Status::Won(Player::Second), Status::Won(Player::First)), under_way)
            .into(),
        restart: restart().into(),
        levels: Vec::new(),
    }
}
