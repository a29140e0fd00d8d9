//! What can be typed at the cursor.

mod choices;
mod handler;
mod place;
mod read_keys;

pub use choices::{Choice, ChoiceKind};

use super::open_file::OpenFile;
use super::pointer::is_in_name;
use crate::text::Span;
use choices::Choices;
use place::{Place, Wanted};

/// The span that a choice replaces, and the choices, with the likeliest first.
pub fn complete(file: &OpenFile, offset: usize) -> Option<(Span, Vec<Choice>)> {
    let (Place { wanted, typed, profile }, readable) = place::find(file, offset)?;
    let mut choices = Choices::new(profile);
    // Each branch of a template, and each string of a program, may define something.
    OpenFile { text: &readable, ..*file }
        .for_each_page(|in_file| choices.add_from(in_file.page, &wanted));
    let rest = if typed > 0 { rest_of_word(&file.text[offset..], &wanted) } else { 0 };
    let span = Span::new(offset.checked_sub(typed)?, offset + rest);
    Some((span, choices.finish(&wanted)))
}

/// How much of the text after the cursor belongs to the word that is being typed.
fn rest_of_word(after: &str, wanted: &Wanted) -> usize {
    let has_hyphens = !matches!(wanted, Wanted::Name { .. });
    let rest = after.trim_start_matches(|c| is_in_name(c) || (has_hyphens && c == '-'));
    // Most editors have typed a binding's closing bracket already.
    let has_bracket = matches!(wanted, Wanted::Binding { .. }) && rest.starts_with(']');
    after.len() - rest.len() + usize::from(has_bracket)
}
