//! Tic-tac-toe in amp-bind. A scheme says how the game is kept in state; the markup is shared.

mod counters;
mod mark_size;
mod replies;
mod scheme;
mod scripted;
mod strip;

use super::{Widget, render};
use crate::expr::Expr;
use crate::expr::build::array;
use crate::site::config::{Config, Texts, fill};
use crate::site::game::{Board, Player, Status};
use askama::Template;
pub use mark_size::{mark_size, text_width};
pub use scheme::Json;
use scheme::{Attribute, Scheme, Square};
pub use scripted::without_amp;

#[derive(Template)]
#[template(path = "games/tictactoe.html")]
struct Markup<'a> {
    text: &'a Texts,
    scheme: &'a Scheme<'a>,
    buttons: Vec<SquareButton<'a>>,
    opening: String,
    /// The text that begins each id.
    prefix: &'a str,
    /// Whether it can say that AMP did not load. An email cannot, since a client without AMP shows another part.
    has_notice: bool,
    /// An email needs a class for the chosen level, since its style sheet cannot select `aria-pressed`.
    is_email: bool,
}

impl Markup<'_> {
    /// The action that lets the notice show if a tap gets no answer.
    fn watch(&self) -> String {
        let action = format!("{}unavailable.toggleClass(class=due,force=true),", self.prefix);
        if self.has_notice { action } else { String::new() }
    }
}

struct SquareButton<'a> {
    square: &'a Square,
    text: Attribute,
    is_closed: Attribute,
    label: Attribute,
    opening_label: String,
}

const OPENING: Status = Status::Turn(Player::First);

pub fn two_player(config: &Config, prefix: &str, has_notice: bool) -> Widget {
    let board = config.tictactoe.board;
    let scheme = if board == Board::CLASSIC {
        counters::scheme(config)
    } else {
        strip::scheme(board, config)
    };
    let scheme = scheme.with_prefix(prefix);
    let markup = markup(&scheme, board, config.status_text(OPENING), config);
    widget(Markup { prefix, has_notice, ..markup }, board, config)
}

pub fn solo(config: &Config, prefix: &str, has_notice: bool) -> Widget {
    let scheme = replies::scheme(config, false).with_prefix(prefix);
    let markup = markup(&scheme, Board::CLASSIC, config.solo_status_text(OPENING), config);
    widget(Markup { prefix, has_notice, ..markup }, Board::CLASSIC, config)
}

/// The solo game's markup alone, since an email has a style sheet of its own.
pub fn for_email(config: &Config) -> String {
    let scheme = replies::scheme(config, true);
    render(&Markup {
        is_email: true,
        ..markup(&scheme, Board::CLASSIC, config.solo_status_text(OPENING), config)
    })
}

fn markup<'a>(scheme: &'a Scheme, board: Board, opening: String, config: &'a Config) -> Markup<'a> {
    let buttons = scheme
        .squares
        .iter()
        .enumerate()
        .map(|(index, square)| button(index, square, board, &config.text));
    Markup {
        text: &config.text,
        scheme,
        buttons: buttons.collect(),
        opening,
        prefix: "",
        has_notice: false,
        is_email: false,
    }
}

fn widget(markup: Markup, board: Board, config: &Config) -> Widget {
    let [x, o] = config.tictactoe.marks.each_ref().map(|mark| mark_size(mark));
    let [board_style, notice] = templates!["styles/tictactoe.css", "styles/unavailable.css"];
    let sizes = format!(
        ".board{{--columns:{};--rows:{};--mark:{x}}}.o{{--mark:{o}}}",
        board.width, board.height
    );
    Widget {
        html: render(&markup),
        style: sizes + board_style + if markup.has_notice { notice } else { "" },
        script: None,
    }
}

fn button<'a>(index: usize, square: &'a Square, board: Board, text: &Texts) -> SquareButton<'a> {
    let [row, column] =
        [index / board.width, index % board.width].map(|number| (number + 1).to_string());
    let pieces: Vec<String> = text
        .square()
        .split("{content}")
        .map(|piece| fill(piece, &[("row", &row), ("column", &column)]))
        .collect();
    let content = square.mark.clone().or(text.empty());
    let label = match &pieces[..] {
        [before, after] if after.is_empty() => Expr::from(&**before) + content,
        _ => array(pieces.iter().map(String::as_str)).method("join", [content]),
    };
    SquareButton {
        square,
        text: square.mark.clone().or("").into(),
        is_closed: (Expr::from("") + square.is_closed.clone()).into(),
        label: label.into(),
        opening_label: pieces.join(text.empty()),
    }
}
