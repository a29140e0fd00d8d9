//! Finds the few places in a page where a template tag, or a sign of a dialect, can begin.

use crate::text::{Span, search};

pub const LONGEST_GUESSED_TAG: usize = 400;
/// How many bytes are sampled at an opener: more than any sign of a dialect has.
const REACH: usize = 16;

/// The offsets at which a tag may open, in order. Most pages have none.
#[derive(Default)]
pub struct Openers {
    offsets: Vec<u32>,
    /// The signs of FreeMarker and Blade, whose tags are found only once the dialect is known.
    dialect_signs: Vec<u32>,
}

impl Openers {
    /// Finds the openers in `text`. Each has one of a few bytes that are rare in HTML.
    pub fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let Self { mut offsets, mut dialect_signs } = Self::default();
        search::for_each_in([b'#'..=b'%', b'?'..=b'@', b'{'..=b'|'], bytes, |at| {
            let (before, rest) = bytes.split_at(at);
            if let ([.., b'<'], [b'%' | b'?', ..]) | ([.., b'*'], [b'|', ..]) = (before, rest) {
                offsets.push(at as u32 - 1);
            }
            match rest {
                [b'{', b'{' | b'%' | b'#' | b'/', ..] | [b'%', b'%', ..] | [b'$', b'{', ..] => {
                    offsets.push(at as u32)
                }
                [b'#', ..] if before.ends_with(b"</") => dialect_signs.push(at as u32 - 2),
                [b'@', b'e', b'n', b'd', ..] => dialect_signs.push(at as u32),
                _ => {}
            }
        });
        Self { offsets, dialect_signs }
    }

    pub fn offsets(&self) -> impl Iterator<Item = usize> {
        self.offsets.iter().map(|&at| at as usize)
    }

    /// The span from the first opener to the last.
    pub fn extent(&self) -> Span {
        let ends = self.offsets.first().zip(self.offsets.last());
        ends.map_or(Span::default(), |(&first, &last)| Span::new(first as usize, last as usize + 2))
    }

    /// The text at each opener, joined.
    pub(super) fn samples(&self, source: &str) -> String {
        let mut samples = String::with_capacity(self.offsets.len().min(256) * 2 * REACH);
        let mut copied = 0..0;
        for at in self.offsets.iter().chain(&self.dialect_signs).map(|&at| at as usize) {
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
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::super::dialects::DIALECTS;
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn every_sign_is_in_the_samples_wherever_it_stands() {
        for sign in DIALECTS.iter().flat_map(|dialect| dialect.signs) {
            let is_word = sign.bytes().all(|byte| byte.is_ascii_lowercase());
            let tag = if is_word { format!("{{%-    {sign} %}}") } else { sign.to_string() };
            for padding in 0..70 {
                let page = format!("{}{tag}", "é".repeat(padding / 2) + &" ".repeat(padding % 2));
                assert!(Openers::of(&page).samples(&page).contains(sign), "{page}");
            }
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(5000))]

        #[test]
        fn finds_what_a_plain_search_finds(pieces in prop::collection::vec(prop::sample::select(vec![
            "{", "}", "{{", "}}", "%", "#", "$", "*", "|", "<", ">", "?", "/", "é", "some plain text, long enough to fill a block",
        ]), 0..24)) {
            let page = pieces.concat();
            let pairs = ["<%", "<?", "${", "*|", "{{", "{%", "{#", "{/", "%%"];
            let opens = |&at: &usize| pairs.iter().any(|pair| page.as_bytes()[at..].starts_with(pair.as_bytes()));
            prop_assert_eq!(Vec::from_iter(Openers::of(&page).offsets()), Vec::from_iter((0..page.len()).filter(opens)));
        }
    }
}
