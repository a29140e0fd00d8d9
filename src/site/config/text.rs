//! Every string that a page shows or speaks: the owner's, else a bundled translation, else English.

use super::language::Language;
use super::placeholders;
use super::values::phrase;
use crate::config::Section;
use crate::config::{ConfigResult, Table, Value};
use crate::diagnostic::Message;
use rustc_hash::FxHashMap;

pub const TEXT: Section = ("text", Texts::KEYS);

/// The owner's texts, by key.
pub type OwnTexts = FxHashMap<&'static str, String>;

#[derive(Clone)]
pub struct Texts {
    pub(super) own: OwnTexts,
    bundled: FxHashMap<String, String>,
    is_translated: bool,
}

macro_rules! texts {
    ($($key:ident = $default:literal,)*) => {
        impl Texts {
            /// Each key with its English text.
            const ENGLISH: &[(&str, &str)] = &[$((stringify!($key), $default),)*];
            const ALL_KEYS: &[&str] = &[$(stringify!($key),)*];

            $(pub fn $key(&self) -> &str {
                self.get(stringify!($key)).unwrap_or($default)
            })*
        }
    };
}

texts! {
    title = "Small games",
    message = "That page does not exist.",
    not_found = "Page not found",
    home = "Back to the home page",
    did_you_mean = "Did you mean:",
    section = "Look in this section:",
    search = "Search",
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
    loading = "Loading…",
    unavailable = "The game has not loaded yet. If this lasts, check your connection and reload the page.",
    square = "Row {row}, column {column}: {content}",
    empty = "empty",
    level = "Level",
    hard = "Unbeatable",
    easy = "Easy",
    tron_title = "Tron",
    tron_description = "Stay off the walls and the trails.",
    tron_help = "Steer with the arrows, WASD, IJKL or a swipe. Space pauses and restarts.",
    tron_again = "After a crash, tap the arena or an arrow to play again.",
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
    memory_description = "Find the eight pairs.",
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

impl Texts {
    /// The keys of `[text]`. The first two texts are set in other tables.
    pub const KEYS: &[&str] = Self::ALL_KEYS.split_at(2).1;

    pub fn new(own: OwnTexts, language: &Language) -> Self {
        let bundled = language.bundled_texts();
        Self { own, is_translated: !bundled.is_empty(), bundled }
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.own.get(key).or_else(|| self.bundled.get(key)).map(String::as_str)
    }

    /// What `[text]` would hold if it were written out in full.
    pub fn table(&self) -> impl Iterator<Item = (&str, &str)> {
        let in_table = Self::ENGLISH.iter().filter(|(key, _)| Self::KEYS.contains(key));
        in_table.map(|(key, english)| (*key, self.get(key).unwrap_or(english)))
    }

    pub fn is_own(&self, key: &str) -> bool {
        self.own.contains_key(key)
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
        let would_be_english = !self.is_translated && !self.is_own(key);
        if self.is_own(neighbour) && would_be_english { stand_in } else { text }
    }

    pub fn animal_names(&self) -> Vec<&str> {
        list_items(self.animals())
    }

    /// The keys whose English shows in what `render` makes of these texts.
    pub fn untranslated(&self, render: impl FnOnce(Self) -> String) -> Vec<&'static str> {
        let marker = |key: &str| format!("untranslated_{key}_text");
        let missing = || Self::ALL_KEYS.iter().copied().filter(|key| self.get(key).is_none());
        let bundled = missing().map(|key| (key.into(), marker(key))).collect();
        let output = render(Self { bundled, ..self.clone() });
        missing().filter(|key| output.contains(&marker(key))).collect()
    }
}

/// Reads those of `keys` that the table has into `own`.
pub fn read(
    table: Table,
    keys: &[&str],
    own: &mut OwnTexts,
    warnings: &mut Vec<Message>,
) -> ConfigResult<()> {
    for &(key, english) in Texts::ENGLISH.iter().filter(|(key, _)| keys.contains(key)) {
        let Some(value) = table.value(key) else { continue };
        let text = phrase(value)?;
        let known: Vec<&str> = match key {
            "message" => placeholders::OF_VISIT.into(),
            // The description of the game for two is not the only one that may give its length.
            _ if key.ends_with("_description") => vec!["count"],
            "solo_turn" | "solo_win" | "solo_lose" => vec!["mark"],
            _ => placeholders::names(english).collect(),
        };
        warnings.extend(placeholders::check(value, &text, &known));
        if key == "animals" {
            check_animals(value, &text, english)?;
        }
        own.insert(key, text);
    }
    Ok(())
}

fn check_animals(value: Value, text: &str, english: &str) -> ConfigResult<()> {
    match [text, english].map(|names| list_items(names).len()) {
        [found, wanted] if found != wanted => Err(value
            .error(format!("there must be {wanted} animals, not {found}"))
            .help(format!("translate these, in order: {english}"))),
        _ => Ok(()),
    }
}

fn list_items(list: &str) -> Vec<&str> {
    list.split([',', '،', '、', '，']).map(str::trim).filter(|name| !name.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::super::language::BUNDLES;
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn each_bundle_has_every_text_with_its_placeholders() {
        for (tag, _) in BUNDLES {
            let texts = Texts::new(OwnTexts::default(), &Language::parse(tag).unwrap());
            assert_eq!(texts.bundled.len(), Texts::ENGLISH.len(), "{tag}");
            for (key, english) in Texts::ENGLISH {
                let [found, wanted] = [texts.get(key).expect(key), english]
                    .map(|text| placeholders::names(text).collect::<BTreeSet<_>>());
                assert_eq!(found, wanted, "{tag}: {key}");
            }
            assert_eq!(BTreeSet::from_iter(texts.animal_names()).len(), 16, "{tag}");
        }
    }
}
