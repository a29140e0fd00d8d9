//! The game against the computer, which is solved here and looked up in the page.
//!
//! The board is a string, `123456789` at first, in which `x` and `o` replace digits. A table maps
//! each board that the visitor can make to the digit of the reply. A tap that makes any other
//! board, as on a taken square or after the end, changes nothing.

use super::scheme::{self, Json, LevelButton, Macro, Scheme, Wires, mark_of};
use crate::expr::Expr;
use crate::expr::build::{array, arrow, call, object, var};
use crate::site::config::Config;
use crate::site::game::{Board, Level, Player, Position, Solver, Status};
use serde_json::json;
use std::collections::BTreeMap;

/// The reply when the visitor's move ends the game. It is truthy, and on no board.
const NO_REPLY: isize = -1;

fn spell(position: &Position) -> String {
    let letter = |(mark, digit): (&Option<Player>, char)| {
        mark.map_or(digit, |player| if player == Player::First { 'x' } else { 'o' })
    };
    position.marks.iter().zip('1'..).map(letter).collect()
}

fn table(level: Level) -> BTreeMap<String, isize> {
    let (mut table, mut solver, mut pending) =
        (BTreeMap::new(), Solver::default(), vec![Position::start(Board::CLASSIC)]);
    while let Some(position) = pending.pop() {
        for after in position.moves().map(|square| position.play(square)) {
            table.entry(spell(&after)).or_insert_with(|| {
                let reply = solver.reply(&after, level);
                pending.extend(reply.map(|square| after.play(square)));
                reply.map_or(NO_REPLY, |square| square as isize + 1)
            });
        }
    }
    table
}

fn stored(square: impl Into<Expr>) -> Expr {
    var("board").at(square)
}

fn reply_to(board: &str) -> Expr {
    var("replies").at(var("level")).at(var(board))
}

fn line_is_all(mark: Expr) -> Expr {
    !var("line").method("some", [arrow(&["i"], stored(var("i")).differs(mark))])
}

fn macros() -> Vec<Macro> {
    let answered = reply_to("next")
        .choose(var("next").method("replace", [reply_to("next"), "o".into()]), var("board"));
    let play = array([var("board").method("replace", [var("digit"), "x".into()])])
        .method("map", [arrow(&["next"], answered)])
        .at(0);
    let some_line = |test| var("lines").method("some", [arrow(&["line"], test)]);
    let own = || stored(var("at"));
    let is_winning = some_line(var("line").method("includes", [var("at")]).and(line_is_all(own())));
    vec![
        Macro::new("play", "digit", play),
        Macro::new("won", "mark", some_line(line_is_all(var("mark")))),
        Macro::new("look", "at", mark_of(own()).choose(own() + is_winning.choose(" win", ""), "")),
    ]
}

pub fn scheme(config: &Config) -> Scheme<'_> {
    let start = spell(&Position::start(Board::CLASSIC));
    let wins = || ["x", "o"].map(|mark| call("won", [mark.into()]));
    let squares = (0..9).map(|square| Wires {
        tap: object([("board", call("play", [(square + 1).into()]))]).into(),
        mark: mark_of(stored(square)),
        class: call("look", [square.into()]).into(),
        disabled: wins().into_iter().fold(stored(square).differs(square + 1), Expr::or).into(),
    });
    // Each table covers only its own games, so choosing a level starts again.
    let levels = [("hard", config.text.hard()), ("easy", config.text.easy())].map(|(id, label)| {
        LevelButton {
            id,
            label,
            is_chosen: (Expr::from("") + var("level").equals(id)).into(),
            choose: object([("level", id.into()), ("board", (&*start).into())]).into(),
        }
    });
    Scheme {
        states: vec![
            ("board", Json(json!(start))),
            ("level", Json(json!(levels[0].id))),
            ("lines", Json(json!(Board::CLASSIC.lines()))),
            ("replies", Json(json!({"hard": table(Level::Hard), "easy": table(Level::Easy)}))),
            scheme::marks(config, ["x", "o"]),
        ],
        macros: macros(),
        squares: squares.collect(),
        // A board that is itself in the table is one that the visitor's move ended.
        status: scheme::status(
            config,
            wins(),
            reply_to("board"),
            config.status_text(Status::Turn(Player::First)).into(),
        ),
        restart: object([("board", start.into())]).into(),
        levels: levels.into(),
    }
}
