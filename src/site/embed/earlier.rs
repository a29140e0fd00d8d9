//! The markup that an earlier run put into a page, and whether the owner has changed it since. The element
//! that holds the game carries a checksum of it all.

use super::style::{OwnRules, own_rules};
use super::{Refusal, unsealed};
use crate::markup::html::{Document, Element, text_of};
use crate::site::config::Config;
use crate::site::pages::embedded::MARK;
use crate::text::{Edit, Span};
use sha2::{Digest, Sha256};

pub struct Insertions<'d, 's> {
    document: &'d Document<'s>,
    blocks: Vec<Element<'d, 's>>,
    rules: OwnRules,
}

/// Where ampgen's parts stood, in the page without them.
#[derive(Clone, Copy, Default)]
pub struct Places {
    pub block: Option<usize>,
    pub style: Option<usize>,
}

const END_TAG: &str = "</div>";

pub fn custom_style<'d, 's>(document: &'d Document<'s>) -> Option<Element<'d, 's>> {
    document.elements().find(|element| element.is("style") && element.has("amp-custom"))
}

fn whole(block: Element) -> Span {
    Span::new(block.start_tag().start(), block.content().end() + END_TAG.len())
}

impl<'d, 's> Insertions<'d, 's> {
    pub fn find(document: &'d Document<'s>) -> Result<Self, Refusal> {
        let blocks: Vec<Element> = document
            .elements()
            .filter(|element| element.has(MARK) && !element.is("script"))
            .collect();
        if !blocks.iter().all(|block| document.source[block.content().end()..].starts_with(END_TAG))
        {
            return Err(Refusal::Unclosed);
        }
        let sheet = custom_style(document).map(Element::content).unwrap_or_default();
        let rules = own_rules(document.source, unsealed::part_of_sheet(document.source, sheet));
        Ok(Self { document, blocks, rules })
    }

    /// Whether the game and its styles are where a browser will find them.
    pub fn is_whole(&self) -> bool {
        self.blocks.len() == 1 && self.rules.start.is_some()
    }

    /// The edits that take all of ampgen's parts out, in order, and where that leaves their places.
    /// What went into the head stays, since the owner may have come to rely on it.
    pub fn removal(&self) -> (Vec<Edit>, Places) {
        let mut spans: Vec<Span> = self.blocks.iter().copied().map(whole).collect();
        spans.extend(
            self.rules.spans.iter().copied().chain(unsealed::comments(self.document.source)),
        );
        spans.sort();
        spans.dedup_by(|next, kept| next.start() < kept.end());
        let moved = |offset: usize| {
            let before = spans.iter().filter(|span| span.end() <= offset);
            offset - before.map(|span| span.len()).sum::<usize>()
        };
        let places = Places {
            block: self.blocks.first().map(|block| moved(block.start_tag().start())),
            style: self.rules.start.map(moved),
        };
        (spans.into_iter().map(|span| Edit::new(span, "")).collect(), places)
    }

    pub fn is_edited(&self, config: &Config) -> bool {
        let rules: String =
            self.rules.spans.iter().map(|span| span.of(self.document.source)).collect();
        self.blocks.iter().any(|&block| match block.value(MARK).unwrap_or_default() {
            sum if sum.is_empty() => unsealed::is_edited(block, &rules, config),
            sum => sum != self.checksum(block),
        })
    }

    /// The edits that write each checksum.
    pub fn seals(&self) -> Vec<Edit> {
        let seal = |&block: &Element| {
            Some(Edit::new(block.attribute(MARK)?.value_span, self.checksum(block)))
        };
        self.blocks.iter().filter_map(seal).collect()
    }

    /// A checksum of ampgen's parts, less white space and quotes, which editors and version control change unasked.
    fn checksum(&self, block: Element) -> String {
        let source = self.document.source;
        let mut content = text_of(block.inner_html());
        for element in [block].into_iter().chain(block.descendants()) {
            content += &element.name();
            let attributes = element.attributes().filter(|attribute| !attribute.is(MARK));
            content.extend(attributes.flat_map(|attribute| [attribute.name(), attribute.value()]));
        }
        let comments = self.document.comments.iter().map(|comment| comment.text);
        let comments = comments.filter(|comment| block.content().contains(*comment));
        content
            .extend(comments.chain(self.rules.spans.iter().copied()).map(|span| span.of(source)));
        content.retain(|c| !c.is_whitespace());
        short_hash(&content)
    }
}

pub fn short_hash(text: &str) -> String {
    Sha256::digest(text)[..4].iter().map(|byte| format!("{byte:02x}")).collect()
}
