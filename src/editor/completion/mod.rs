//! What can be typed at the cursor.

mod choices;
mod handler;
mod place;

pub use choices::{Choice, ChoiceKind};

use super::open_file::OpenFile;
use crate::text::Span;
use choices::Choices;
use place::{Place, Wanted};

/// The span that a choice replaces, and the choices, with the likeliest first.
pub fn complete(file: &OpenFile, offset: usize) -> Option<(Span, Vec<Choice>)> {
    let (Place { wanted, typed, profile }, readable) = place::find(file, offset)?;
    let mut choices = Choices::new(profile);
    // Each branch of a template, and each string of a program, may define something.
    OpenFile { text: &readable, ..*file }
        .for_each_page(|read| choices.add_from(read.page, &wanted));
    // Most editors have typed the closing bracket already.
    let has_bracket =
        matches!(wanted, Wanted::Binding { .. }) && file.text[offset..].starts_with(']');
    let span = Span::new(offset.checked_sub(typed)?, offset + usize::from(has_bracket));
    Some((span, choices.finish(&wanted)))
}
