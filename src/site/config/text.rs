//! The `[text]` table: every string that a page shows or speaks.

use super::values::phrase;
use crate::config::{ConfigResult, Table, Value};
use rustc_hash::FxHashMap;

/// The owner's texts, by key.
pub struct Texts(FxHashMap<&'static str, String>);

macro_rules! texts {
    ($($key:ident = $default:literal,)*) => {
        impl Texts {
            pub const KEYS: &[&str] = &[$(stringify!($key),)*];
            /// The English text for each of the keys.
            pub const DEFAULTS: &[&str] = &[$($default,)*];

            $(pub fn $key(&self) -> &str {
                self.0.get(stringify!($key)).map_or($default, |text| text)
            })*
        }
    };
}

texts! {
    not_found = "Page not found",
    home = "Back to the home page",
    invitation = "While you are here, have a game.",
    introduction = "Four small games. Each is one page, with nothing to install.",
    all_games = "All games",
    tiny_editions = "Tiny editions",
    tiny_keys = "steer with i, j, k and l",
    restart = "New game",
    board = "Board",
    solo_title = "Tic-tac-toe against the computer",
    solo_description = "You move first. Three in a row wins.",
    tictactoe_title = "Tic-tac-toe for two",
    tictactoe_description = "Take turns. {count} in a row wins.",
    turn = "{mark} to move",
    win = "{mark} wins",
    draw = "It is a draw",
    solo_turn = "Your move against the computer",
    solo_win = "You win",
    solo_lose = "You lose",
    unavailable = "The game did not load. Check your connection, and reload the page.",
    square = "Row {row}, column {column}: {content}",
    empty = "empty",
    level = "Level",
    hard = "Unbeatable",
    easy = "Easy",
    tron_title = "Tron",
    tron_description = "Stay off the walls and the trails.",
    tron_help = "Steer with the arrows, WASD, IJKL or a swipe. Space pauses and restarts.",
    tron_ready = "Steer to start",
    tron_running = "Riding",
    tron_paused = "Paused",
    tron_over = "Game over. Score {score}",
    tron_won = "You win. Score {score}",
    tron_lost = "Game over: you lose. Score {score}",
    tron_draw = "Game over: a draw. Score {score}",
    tron_hard = "Hard",
    you = "You",
    score = "Score",
    best = "Best",
    pause = "Pause",
    computer = "Computer",
    slow = "Slow",
    up = "Up",
    down = "Down",
    left = "Left",
    right = "Right",
    memory_title = "Memory",
    memory_description = "Find the eight pairs of animals.",
    memory_help = "Tap a card, or Tab to the board and use the arrows and Enter.",
    memory_ready = "Turn a card",
    memory_pair = "{animal}: a pair",
    memory_miss = "{first} and {second}: no pair",
    memory_won = "You win in {moves} moves and {time}",
    moves = "Moves",
    time = "Time",
    face_down = "face down",
    matched = "{animal}, matched",
    animals = "Snake, Snail, Octopus, Bee, Turtle, Penguin, Camel, Elephant, Frog, Pig, Panda, Monkey, Ladybird, Whale, Chick, Tiger",
}

/// `template` with each `{name}` replaced. What is put in is never searched again.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split('{');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let filled = values
            .iter()
            .find_map(|(name, value)| Some([*value, piece.strip_prefix(name)?.strip_prefix('}')?]));
        text + &filled.unwrap_or(["{", piece]).concat()
    })
}

fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    text.split('{')
        .skip(1)
        .filter_map(|piece| Some(piece.split_once('}')?.0))
        .filter(|name| !name.is_empty() && name.chars().all(char::is_alphabetic))
}

impl Texts {
    pub(super) fn read(table: Table) -> ConfigResult<Self> {
        let mut texts = FxHashMap::default();
        for (&key, default) in Self::KEYS.iter().zip(Self::DEFAULTS) {
            let Some(value) = table.value(key) else { continue };
            let text = phrase(value)?;
            check_placeholders(value, &text, default)?;
            let [found, wanted] = [&*text, default].map(|names| list_items(names).len());
            if key == "animals" && found != wanted {
                let message = value.error(format!("there must be {wanted} animals, not {found}"));
                return Err(message.help(format!("translate these, in order: {default}")));
            }
            texts.insert(key, text);
        }
        Ok(Self(texts))
    }

    fn is_given(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// A text that came after the first release, unless the owner has translated its `neighbour`
    /// but not it. Their page then gets `stand_in`, so that no English appears in it.
    pub fn unless_translated<'a>(
        &self,
        key: &str,
        text: &'a str,
        neighbour: &str,
        stand_in: &'a str,
    ) -> &'a str {
        if self.is_given(neighbour) && !self.is_given(key) { stand_in } else { text }
    }

    pub fn animal_names(&self) -> Vec<&str> {
        list_items(self.animals())
    }
}

fn list_items(list: &str) -> Vec<&str> {
    list.split([',', '،', '、', '，']).map(str::trim).filter(|name| !name.is_empty()).collect()
}

/// Braces are plain text too, so a name is only suspect where it seems to replace a real one.
fn check_placeholders(value: Value, text: &str, default: &str) -> ConfigResult<()> {
    let has = |text: &str, name: &str| placeholders(text).any(|other| other == name);
    let Some(meant) = placeholders(default).find(|name| !has(text, name)) else { return Ok(()) };
    match placeholders(text)
        .find(|name| !has(default, name) && !text.contains(&format!("{{{{{name}}}}}")))
    {
        Some(unknown) => Err(value
            .error(format!("unknown placeholder `{{{unknown}}}`"))
            .help(format!("did you mean `{{{meant}}}`? Placeholders are not translated"))),
        None => Ok(()),
    }
}
