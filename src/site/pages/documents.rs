//! The pages that share the layout.

use super::{PageId, Widget, palette, render, squeeze};
use crate::markup::html::to_ascii;
use crate::site::config::{Config, Game, Site, Texts, fill};
use askama::Template;

const BASE_STYLE: &str = include_str!("../../../templates/styles/base.css");
const GAME_STYLE: &str = include_str!("../../../templates/styles/game.css");

struct Shell<'a> {
    site: &'a Site,
    is_amp: bool,
    canonical: String,
    style: String,
}

impl<'a> Shell<'a> {
    fn new(page: PageId, config: &'a Config, is_amp: bool, styles: &[&str]) -> Self {
        let site = &config.site;
        let style = palette::css(site) + &squeeze::css(&[BASE_STYLE, &styles.concat()].concat());
        Self { site, is_amp, canonical: site.base_path.url() + &page.path(), style }
    }
}

struct Card<'a> {
    game: Game,
    path: String,
    title: &'a str,
    description: String,
}

impl<'a> Card<'a> {
    fn new(game: Game, config: &'a Config) -> Self {
        let text = &config.text;
        let (title, description) = match game {
            Game::TictactoeSolo => (text.solo_title(), text.solo_description()),
            Game::Tictactoe => (text.tictactoe_title(), text.tictactoe_description()),
            Game::Tron => (text.tron_title(), text.tron_description()),
            Game::Memory => (text.memory_title(), text.memory_description()),
        };
        let description =
            fill(description, &[("count", &config.tictactoe.board.in_a_row.to_string())]);
        Self { game, path: PageId::Game(game).path(), title, description }
    }
}

#[derive(Template)]
#[template(path = "index.html")]
struct Index<'a> {
    shell: Shell<'a>,
    text: &'a Texts,
    cards: [Card<'a>; 4],
    marks: &'a [String; 2],
}

impl Index<'_> {
    /// The nine tiles of a game's picture: what each shows, and whether it is filled.
    fn tiles(&self, card: &Card) -> Vec<(&str, bool)> {
        let picture = match card.game {
            Game::TictactoeSolo => "xxO.O.O.x",
            Game::Tictactoe => "x.o.x..o.",
            Game::Memory => "#🐸###🐙🐸##",
            Game::Tron => "",
        };
        let tile = |(at, tile): (usize, char)| match tile {
            'x' => (&*self.marks[0], false),
            'o' | 'O' => (&*self.marks[1], tile == 'O'),
            '.' | '#' => ("", tile == '#'),
            animal => (&picture[at..at + animal.len_utf8()], false),
        };
        picture.char_indices().map(tile).collect()
    }
}

#[derive(Template)]
#[template(path = "404.html")]
struct NotFound<'a> {
    shell: Shell<'a>,
    text: &'a Texts,
    message: &'a str,
    game: String,
}

#[derive(Template)]
#[template(path = "game.html")]
struct GamePage<'a> {
    shell: Shell<'a>,
    text: &'a Texts,
    card: Card<'a>,
    game: String,
}

/// ASCII survives whatever charset a host declares. Styles, scripts and JSON are ASCII already.
fn finish(template: &impl Template) -> String {
    to_ascii(render(template).trim_end()) + "\n"
}

pub fn index(config: &Config) -> String {
    let shell = Shell::new(
        PageId::Index,
        config,
        false,
        &[include_str!("../../../templates/styles/index.css")],
    );
    let cards = Game::ALL.map(|game| Card::new(game, config));

    finish(&Index { shell, text: &config.text, cards, marks: &config.tictactoe.marks })
}

pub fn not_found(config: &Config) -> String {
    let Widget { html, style, is_amp } = Widget::new(config.not_found.game, config, false);
    let shell = Shell::new(
        PageId::NotFound,
        config,
        is_amp,
        &[GAME_STYLE, include_str!("../../../templates/styles/404.css"), &style],
    );
    finish(&NotFound { shell, text: &config.text, message: &config.not_found.message, game: html })
}

pub fn game(game: Game, config: &Config) -> String {
    let Widget { html, style, is_amp } = Widget::new(game, config, true);
    let shell = Shell::new(PageId::Game(game), config, is_amp, &[GAME_STYLE, &style]);
    finish(&GamePage { shell, text: &config.text, card: Card::new(game, config), game: html })
}
