//! The pages that share the layout.

use super::shell::{Shell, finish};
use super::tictactoe::text_width;
use super::{PageId, Setting, Widget, directions};
use crate::site::config::{Config, Game, Texts, fill};
use crate::site::listing;
use askama::Template;

struct GameCard<'a> {
    game: Game,
    path: String,
    title: &'a str,
    description: String,
}

impl<'a> GameCard<'a> {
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
    cards: [GameCard<'a>; 4],
    marks: &'a [String; 2],
    links: String,
}

impl Index<'_> {
    /// The nine tiles of a game's picture: what each shows, and whether it is filled.
    fn tiles(&self, card: &GameCard) -> Vec<(&str, bool)> {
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

/// The font size at which a face fits a tile of a game's picture on one line.
fn face_size(face: &str) -> String {
    format!("{:.1}", (32.0 / text_width(face)).min(19.0))
}

#[derive(Template)]
#[template(path = "404.html")]
struct NotFound<'a> {
    shell: Shell<'a>,
    text: &'a Texts,
    directions: String,
    links: String,
    game: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "game.html")]
struct GamePage<'a> {
    shell: Shell<'a>,
    text: &'a Texts,
    card: GameCard<'a>,
    game: &'a str,
}

pub fn index(config: &Config) -> String {
    finish(&Index {
        shell: Shell::new(
            &PageId::Index.path(),
            config,
            &templates!["styles/index.css"],
            None,
            None,
        ),
        text: &config.text,
        cards: Game::ALL.map(|game| GameCard::new(game, config)),
        marks: &config.tictactoe.marks,
        links: directions::links(config, false, true),
    })
}

pub fn not_found(config: &Config) -> String {
    let game = config.not_found.game.map(|game| Widget::new(game, config, Setting::NotFound));
    let script = (!directions::needs_script(config).is_empty()).then(directions::script);
    let styles = templates![
        "styles/split.css",
        "styles/404.css",
        "styles/directions.css",
        "styles/404-directions.css"
    ];
    let styles = &styles[..if script.is_some() { 4 } else { 2 }];
    // The search button has the styles of a game's.
    let buttons = templates!["styles/game.css"];
    let styles = &[&buttons[..usize::from(game.is_none())], styles].concat();
    let list = config.site.base_path.url_of(listing::FILE_NAME);
    let path = config.site.folder.clone() + &PageId::NotFound.path();
    finish(&NotFound {
        shell: Shell::new(&path, config, styles, game.as_ref(), script),
        text: &config.text,
        directions: directions::html(config, config.not_found.sitemap.as_ref().map(|_| &*list)),
        links: directions::links(config, true, true),
        game: game.as_ref().map(|it| &*it.html),
    })
}

pub fn game(game: Game, config: &Config) -> String {
    let widget = Widget::new(game, config, Setting::Alone);
    let path = PageId::Game(game).path();
    finish(&GamePage {
        shell: Shell::new(
            &path,
            config,
            &templates!["styles/split.css", "styles/game-page.css"],
            Some(&widget),
            None,
        ),
        text: &config.text,
        card: GameCard::new(game, config),
        game: &widget.html,
    })
}
