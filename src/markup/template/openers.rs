//! Finds the few places in a page where a template tag, or a sign of a dialect, can begin.

use crate::text::Span;
use crate::text::search::positions_in_block;
use memchr::memmem::Finder;
use std::sync::LazyLock;

pub const LONGEST_GUESSED_TAG: usize = 400;
/// Longer than any sign of a dialect.
const REACH: usize = 16;

/// The first offset, from `start` on, at which a tag may open.
pub fn next(text: &str, start: usize) -> Option<usize> {
    let bytes = text.as_bytes().get(start..)?;
    let opener_at = |at: usize| match (
        at.checked_sub(1).map(|before| bytes[before]),
        bytes[at],
        bytes.get(at + 1),
    ) {
        (Some(b'<'), b'%' | b'?', _) | (Some(b'$'), b'{', _) | (Some(b'*'), b'|', _) => {
            Some(start + at - 1)
        }
        (_, b'{', Some(b'{' | b'%' | b'#' | b'/')) | (_, b'%', Some(b'%')) => Some(start + at),
        _ => None,
    };
    // Each opener has one of four bytes that are rare in HTML.
    let in_block = |offset: usize, block: &[u8; 64]| {
        let mut marks = positions_in_block(b"{%|?", block);
        while marks != 0 {
            if let found @ Some(_) = opener_at(offset + marks.trailing_zeros() as usize) {
                return found;
            }
            marks &= marks - 1;
        }
        None
    };
    let (blocks, tail) = bytes.as_chunks();
    blocks.iter().enumerate().find_map(|(index, block)| in_block(index * 64, block)).or_else(|| {
        let mut last = [0; 64];
        last[..tail.len()].copy_from_slice(tail);
        in_block(blocks.len() * 64, &last)
    })
}

/// What one pass over a page finds.
pub struct Survey {
    /// The text at each opener, joined.
    pub samples: String,
    /// From the first opener to the last. Most pages have none, or have them close together.
    pub tagged: Span,
}

pub fn survey(source: &str) -> Survey {
    /// The signs of FreeMarker and Blade, whose tags are found only once the dialect is known.
    static OTHERS: LazyLock<[Finder; 2]> = LazyLock::new(|| ["</#", "@end"].map(Finder::new));
    let mut tagged = Span::default();
    let openers =
        std::iter::successors(next(source, 0), |at| next(source, at + 1)).inspect(|&at| {
            tagged = Span::new(if tagged.is_empty() { at } else { tagged.start() }, at + 2);
        });
    let mut samples = String::new();
    let mut copied = 0..0;
    for at in openers.chain(OTHERS.iter().flat_map(|sign| sign.find_iter(source.as_bytes()))) {
        // The word that gives such a tag away can be anywhere in it.
        let reach = if source[at..].starts_with("{%") { LONGEST_GUESSED_TAG } else { REACH };
        let start = source.floor_char_boundary(at.saturating_sub(1));
        if !copied.contains(&start) {
            samples.push('\0');
            copied = start..start;
        }
        let end = source.ceil_char_boundary(at + reach).max(copied.end);
        samples += &source[copied.end..end];
        copied.end = end;
    }
    Survey { samples, tagged }
}

#[cfg(test)]
mod tests {
    use super::super::dialects::DIALECTS;
    use super::super::tags::{template_tags, template_tags_in};
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn every_sign_is_in_the_samples_wherever_it_stands() {
        for sign in DIALECTS.iter().flat_map(|dialect| dialect.signs) {
            let is_word = sign.bytes().all(|byte| byte.is_ascii_lowercase());
            let tag = if is_word { format!("{{%-    {sign} %}}") } else { sign.to_string() };
            for padding in 0..70 {
                let page = format!("{}{tag}", "é".repeat(padding / 2) + &" ".repeat(padding % 2));
                assert!(survey(&page).samples.contains(sign), "{page}");
            }
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(5000))]

        #[test]
        fn no_tag_opens_outside_the_tagged_part(pieces in prop::collection::vec(prop::sample::select(vec![
            "{", "}", "{{", "}}", "%", "#", "$", "*", "|", "<", ">", "?", "\\", "é", "some plain text, long enough to fill a block",
        ]), 0..24)) {
            let page = pieces.concat();
            let within: Vec<Span> = template_tags_in(&page, survey(&page).tagged).collect();
            prop_assert_eq!(within, template_tags(&page).collect::<Vec<_>>());
        }
    }
}
