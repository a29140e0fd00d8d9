//! The `[memory]` table: the owner's own cards.

use super::values::{asset, phrase};
use crate::config::{ConfigResult, Section, Table, Value};
use serde::Serialize;

pub const MEMORY: Section = ("memory", &["cards"]);

/// A game deals this many pairs.
const PAIRS: usize = 8;

/// One card of the memory game, as its script reads it.
#[derive(Clone, Serialize)]
pub struct Card {
    name: String,
    #[serde(flatten)]
    pub face: Face,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Face {
    Emoji(String),
    Image(String),
}

/// Reads the owner's cards. Empty if the default animals are to be used.
pub fn read(table: Table) -> ConfigResult<Vec<Card>> {
    let Some(list) = table.value("cards") else { return Ok(Vec::new()) };
    let mut cards: Vec<Card> = Vec::new();
    for value in list.list(Ok)? {
        let card = read_card(value)?;
        if cards.iter().any(|other| other.face == card.face || other.name == card.name) {
            return Err(value
                .error("an earlier card has this face or this name")
                .help("list each card once: the game makes the pairs"));
        }
        cards.push(card);
        if cards.len() > 100 {
            return Err(value.error("there can be at most 100 cards"));
        }
    }
    if cards.len() < PAIRS {
        return Err(
            list.error(format!("there must be at least {PAIRS} cards, not {}", cards.len()))
        );
    }
    Ok(cards)
}

fn read_card(value: Value) -> ConfigResult<Card> {
    let table = value.table()?.allowing(&["emoji", "image", "name"])?;
    match (table.get("name", phrase)?, table.get("emoji", phrase)?, table.get("image", asset)?) {
        (Some(name), Some(emoji), None) => Ok(Card { name, face: Face::Emoji(emoji) }),
        (Some(name), None, Some(image)) => Ok(Card { name, face: Face::Image(image) }),
        _ => Err(value
            .error("a card needs `name`, and either `emoji` or `image`")
            .help("write `{ emoji = \"☕\", name = \"Coffee\" }`")),
    }
}
