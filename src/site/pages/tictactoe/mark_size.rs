//! Chooses a font size at which a mark fits its square, whatever font the visitor has.

use unicode_width::UnicodeWidthStr;

/// The room inside a square's border, in hundredths of the square.
const ROOM: f64 = 80.0;
const LINE_HEIGHT: f64 = 1.15;
/// Above this size a word stays whole. Below it, breaking the word reads better.
const SMALLEST_WHOLE_WORD: usize = 12;

/// The font size, in hundredths of a square.
pub fn mark_size(mark: &str) -> usize {
    (1..=50).rev().find(|&size| fits(mark, size)).unwrap_or(1)
}

fn fits(mark: &str, size: usize) -> bool {
    let room = ROOM / size as f64;
    let mut lines = 0.0;
    let mut used = room;
    for width in mark.split_whitespace().map(text_width) {
        if width > room && size >= SMALLEST_WHOLE_WORD {
            return false;
        } else if used + 0.4 + width <= room {
            used += 0.4 + width;
        } else {
            // A broken word can leave the width of a letter unused on each line.
            lines += if width > room { (width / (room - 1.0)).ceil() } else { 1.0 };
            used = width;
        }
    }
    lines * LINE_HEIGHT <= room
}

/// A word's width in ems: no less than in DejaVu Sans Bold, which is the widest common system font.
pub fn text_width(word: &str) -> f64 {
    let ascii = word.chars().filter(char::is_ascii).map(|c| match c {
        'M' | 'W' | 'm' | 'w' | '@' | '%' => 1.1,
        'A'..='Z' | '&' | '#' | '+' | '<' | '=' | '>' | '^' | '~' => 0.86,
        _ => 0.72,
    });
    let others: String = word.chars().filter(|c| !c.is_ascii()).collect();
    // An emoji or an ideograph takes two columns, and a letter one.
    let letters = others.chars().filter(|c| c.is_alphabetic() && *c < '\u{2e80}').count();
    ascii.sum::<f64>() + 0.64 * others.width() as f64 + 0.3 * letters as f64
}
