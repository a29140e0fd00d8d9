//! Reads a page that version 0.2 embedded in. That wrote no checksum, so an edit is known by
//! something that it would not have written.

use crate::markup::html::{Element, text_of};
use crate::site::config::{Config, Texts};
use crate::text::Span;
use rustc_hash::FxHashSet;

const AROUND_STYLES: [&str; 2] = ["/*ampgen{*/", "/*}ampgen*/"];
const AROUND_HEAD: [&str; 2] = ["<!--ampgen-->", "<!--/ampgen-->"];

/// The children of the block that version 0.2 wrote, less the owner's message, in order. Some may be missing.
const CHILDREN: &str = "div form ul p amp-state amp-bind-macro div template iframe script";
/// Every tag that version 0.2 put inside the children of its block.
const DESCENDANTS: &str = "a b bdi button canvas div input li p script ul";
/// The last style rule that version 0.2 wrote has one of these.
const ENDS_OF_STYLES: [&str; 3] = ["margin:1.5em auto}", "--win:", "bdi{display:inline-block}"];
const ATTRIBUTES_OF_BLOCK: [&str; 3] = ["data-ampgen-embed", "id", "data-accent"];

/// The comments that version 0.2 put around its styles and around what it added to the head.
pub fn comments(source: &str) -> impl Iterator<Item = Span> {
    let all = AROUND_STYLES.into_iter().chain(AROUND_HEAD);
    all.filter_map(|comment| Some(Span::sized(source.find(comment)?, comment.len())))
}

/// The part of a style sheet that can have ampgen's rules.
pub fn part_of_sheet(source: &str, sheet: Span) -> Span {
    let [start, end] =
        AROUND_STYLES.map(|comment| Some(sheet.start() + sheet.of(source).find(comment)?));
    start
        .zip(end)
        .filter(|(start, end)| start < end)
        .map_or(sheet, |(start, end)| Span::new(start, end))
}

/// Whether the owner has changed a block of version 0.2. `rules` are those in its part of the style sheet.
pub fn is_edited(block: Element, rules: &str, config: &Config) -> bool {
    // Its own rules were minified, and these are what a person would type.
    let is_handwritten = ["\n", " {", "{ ", ";}"].iter().any(|sign| rules.contains(sign));
    let has_its_end = rules.is_empty()
        || ENDS_OF_STYLES
            .iter()
            .any(|end| rules.rsplit("#ampgen_game").next().is_some_and(|last| last.contains(end)));
    is_handwritten
        || !has_its_end
        || !block.descendants().all(|element| has_its_attributes(element, config))
        || !has_its_shape(block, config)
        || !has_known_words(block, config)
}

/// Whether an element of the part that an owner is likely to touch has only what was written there.
fn has_its_attributes(element: Element, config: &Config) -> bool {
    let is_in_game =
        element.ancestors().any(|it| it.value("class").is_some_and(|it| it.starts_with("game")));
    let is_its_link = |href: &str| {
        config
            .site
            .links
            .iter()
            .any(|link| href.starts_with(link.url.split('{').next().unwrap_or_default()))
    };
    element.attributes().all(|attribute| match &*attribute.name() {
        "style" => false,
        "href" => is_its_link(&attribute.value()),
        "class" => is_in_game || attribute.written_value() == "column",
        "id" => is_in_game || element.is_amp(),
        name => !name.starts_with("on") || name == "on",
    })
}

fn has_its_shape(block: Element, config: &Config) -> bool {
    // In an AMP page, one more element is around it all.
    let holder = if block.has("id") { block.descendants().next().unwrap_or(block) } else { block };
    let is_child =
        |element: &Element| element.parent().is_some_and(|parent| parent.id == holder.id);
    let (mut children, deeper): (Vec<Element>, Vec<Element>) =
        holder.descendants().partition(is_child);
    let paragraphs = children.iter().filter(|child| child.is("p")).count();
    if paragraphs == 2 && config.text.is_own("message") && children[0].is("p") {
        children.remove(0);
    }
    children.dedup_by(|next, kept| next.is_amp() && next.name() == kept.name());
    let mut expected = CHILDREN.split(' ');
    block.attributes().all(|attribute| ATTRIBUTES_OF_BLOCK.contains(&&*attribute.name()))
        && block.descendants().last().map(|last| last.id)
            == holder.descendants().last().map(|last| last.id)
        && !block.inner_html().contains("<!--")
        && children.iter().all(|child| expected.any(|name| name == child.name()))
        && deeper.iter().all(|element| DESCENDANTS.split(' ').any(|name| name == element.name()))
}

/// The texts of version 0.2 that ampgen now words otherwise, in each bundled language.
const REWORDED: &str = include_str!("reworded.txt");

/// Whether each word of its text is from the config, or from ampgen's own texts.
fn has_known_words(block: Element, config: &Config) -> bool {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(Into::into)
            .collect()
    };
    let bundled = Texts::new(Default::default(), &config.site.lang);
    let texts = config.text.table().chain(bundled.table()).map(|(_, text)| text);
    let links = config.site.links.iter().map(|link| &*link.text);
    let marks = config.tictactoe.marks.iter().map(String::as_str);
    let known = texts.chain(links).chain(marks).chain([config.text.message(), "0:00", REWORDED]);
    let known: FxHashSet<String> = known.flat_map(words).collect();
    let states = block.descendants().filter(|element| element.is("amp-state"));
    let prose = states
        .fold(block.inner_html().to_owned(), |html, state| html.replace(state.inner_html(), ""));
    words(&text_of(&prose.replace("</", " </").replace("<bdi", " <bdi")))
        .iter()
        .all(|word| known.contains(word))
}
