//! Tic-tac-toe in amp-bind. A scheme says how the game is kept in state; the markup is shared.

mod counters;
mod replies;
mod scheme;
mod strip;

use super::{Widget, render};
use crate::expr::Expr;
use crate::site::config::{Config, Texts, fill};
use crate::site::game::{Board, Player, Status};
use askama::Template;
use scheme::{Attribute, Scheme, Wires};

#[derive(Template)]
#[template(path = "games/tictactoe.html")]
struct Markup<'a> {
    text: &'a Texts,
    scheme: &'a Scheme<'a>,
    squares: Vec<Square<'a>>,
    opening: String,
}

struct Square<'a> {
    wires: &'a Wires,
    text: Attribute,
    label: Attribute,
    opening_label: String,
}

pub fn two_player(config: &Config) -> Widget {
    let board = config.tictactoe.board;
    widget(
        board,
        &if board == Board::CLASSIC {
            counters::scheme(config)
        } else {
            strip::scheme(board, config)
        },
        config,
    )
}

pub fn solo(config: &Config) -> Widget {
    widget(Board::CLASSIC, &replies::scheme(config), config)
}

fn widget(board: Board, scheme: &Scheme, config: &Config) -> Widget {
    let squares = scheme
        .squares
        .iter()
        .enumerate()
        .map(|(index, wires)| square(index, wires, board, &config.text))
        .collect();
    let html = render(&Markup {
        text: &config.text,
        scheme,
        squares,
        opening: config.status_text(Status::Turn(Player::First)),
    });
    let sizes = format!(
        ".board{{--columns:{};--rows:{};--mark:{}}}",
        board.width,
        board.height,
        mark_size(config)
    );
    Widget {
        html,
        style: sizes + include_str!("../../../../templates/styles/tictactoe.css"),
        is_amp: true,
    }
}

fn square<'a>(index: usize, wires: &'a Wires, board: Board, text: &Texts) -> Square<'a> {
    let (row, column) =
        ((index / board.width + 1).to_string(), (index % board.width + 1).to_string());
    let pieces: Vec<String> = text
        .square()
        .split("{content}")
        .map(|piece| fill(piece, &[("row", &row), ("column", &column)]))
        .collect();
    let label = pieces[1..].iter().fold(Expr::from(&*pieces[0]), |label, piece| {
        let label = label + wires.mark.clone().or(text.empty());
        if piece.is_empty() { label } else { label + &**piece }
    });
    Square {
        wires,
        text: wires.mark.clone().or("").into(),
        label: label.into(),
        opening_label: pieces.join(text.empty()),
    }
}

/// The font size, in hundredths of a square, at which the longer mark fits.
fn mark_size(config: &Config) -> usize {
    // An emoji can be several characters wide in Unicode and still one on screen.
    let width =
        |mark: &str| if mark.contains(['\u{200d}', '\u{fe0f}']) { 1 } else { mark.chars().count() };
    let widest = config.tictactoe.marks.iter().map(|mark| width(mark)).max().unwrap_or(1);
    (90 / widest).clamp(16, 50)
}
