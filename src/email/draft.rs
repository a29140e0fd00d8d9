//! An email's text, and which parts of it the sender's template will still fill in.

use super::stage::Stage;
use crate::markup::html::{Attribute, Element};
use crate::markup::template::{Masked, template_tags};
use crate::page::Page;
use crate::text::search::has_word;
use crate::text::{Span, url};
use std::borrow::Cow;
use std::cell::Cell;

/// Elements in which a value is surely text.
const HOLD_TEXT: &str = "title style script textarea option a b i em strong small span p h1 h2 h3 h4 h5 h6 button label";

/// Tags and attributes that tell a sending service what to track or to insert.
const FOR_SERVICES: &str =
    "alias conversion clicktracking universal disable-tracking custom unsubscribe webversion";

pub struct Draft<'p> {
    pub page: &'p Page<'p>,
    pub stage: Stage,
    /// The source, with each of the sender's values as a run of `x`.
    pub text: Cow<'p, str>,
    /// Whether the email ends in this file.
    pub is_closed: bool,
    values: Vec<Span>,
    /// The values that may print elements: includes, and those that stand alone between tags.
    slots: Vec<Span>,
    /// The tags that reach amp-mustache.
    mustache_tags: Vec<Span>,
    has_excused: Cell<bool>,
}

impl<'p> Draft<'p> {
    pub fn new(page: &'p Page<'p>, stage: Stage) -> Self {
        let source = page.document.source;
        let (values, mustache_tags) =
            if page.is_final() { Default::default() } else { sort_tags(page) };
        let mut text = Cow::Borrowed(source);
        values.iter().for_each(|value| fill(&mut text, *value, "x"));
        let has_end = |tag: &[u8; 6]| {
            tag.eq_ignore_ascii_case(b"</html") || tag.eq_ignore_ascii_case(b"</body")
        };
        let is_closed =
            stage == Stage::Final || source.as_bytes().array_windows().rev().any(has_end);
        let slots = slots(page, &values);
        Self {
            page,
            stage,
            text,
            is_closed,
            values,
            slots,
            mustache_tags,
            has_excused: false.into(),
        }
    }

    /// The text for the HTML parser: no template tag can end a tag there, or count as text.
    pub fn view(&self) -> Cow<'_, str> {
        if self.values.is_empty() && self.mustache_tags.is_empty() && self.page.rendering.is_none()
        {
            return self.text.as_ref().into();
        }
        let unmasked = self.page.rendering.map_or(self.page.document.source, |it| &it.view);
        let masked = Masked::new(unmasked, &self.page.openers).view;
        let mut view = Cow::Owned(String::from_utf8_lossy(&masked).into_owned());
        for value in self.values.iter().filter(|it| !is_in_start_tag(self.page, **it)) {
            fill(&mut view, *value, " ");
        }
        if let Some(end) = self.page.rendering.map(|it| it.end()) {
            view.to_mut().truncate(end);
        }
        view
    }

    /// The attribute's value, with the sender's values as runs of `x`.
    pub fn value<'a>(&'a self, attribute: Attribute<'a>) -> Cow<'a, str> {
        self.filled(attribute).value()
    }

    pub fn filled<'a>(&'a self, mut attribute: Attribute<'a>) -> Attribute<'a> {
        attribute.source = &self.text;
        attribute
    }

    pub fn values_in(&self, span: Span) -> &[Span] {
        touching(&self.values, span)
    }

    pub fn has_value(&self, span: Span) -> bool {
        !self.values_in(span).is_empty()
    }

    /// Whether a value may print elements in this part.
    pub fn has_slot(&self, span: Span) -> bool {
        !touching(&self.slots, span).is_empty()
    }

    pub fn mustache_tags_in(&self, span: Span) -> &[Span] {
        touching(&self.mustache_tags, span)
    }

    /// Whether a value stands among its attributes, and so may print others.
    pub fn has_unknown_attributes(&self, element: Element) -> bool {
        let in_values = element.attributes().map(|it| self.values_in(it.value_span).len());
        let in_tag = self.values_in(element.start_tag()).len();
        in_tag > 0 && in_tag > in_values.sum::<usize>()
    }

    /// How many bytes of `text`, which was read from `span`, are surely sent.
    pub fn least_size(&self, text: &str, span: Span) -> usize {
        let values = self.values_in(span).iter().map(|it| it.len()).sum();
        // A parser reads each line break as one byte.
        (text.len() - text.matches("\r\n").count()).saturating_sub(values)
    }

    /// Whether `text`, which the validator refuses, may be a merge tag of a kind that ampgen does
    /// not know, such as `%url%`, `-link-` or `UNSUBSCRIBE_URL`. If so, the email has doubts from now on.
    pub fn excuses(&self, text: &str) -> bool {
        const PAIRS: [[&str; 2]; 6] =
            [["{", "}"], ["#{", "}"], ["-", "-"], ["##", "##"], ["__", "__"], ["((", "))"]];
        let mut characters = text.trim_start().chars();
        let is_enclosed = |[open, close]: &[&str; 2]| {
            text.strip_prefix(open).is_some_and(|it| it.ends_with(close))
        };
        let is_like_tag = PAIRS.iter().any(is_enclosed)
            || (characters.next().is_some_and(|first| "%[{$@".contains(first))
                && characters.any(char::is_alphabetic));
        let is_encoded = text.starts_with('%') && !url::decode(text).contains(['%', '\u{fffd}']);
        // Braces that are still here are amp-mustache's, and JavaScript prints the other for an object.
        let is_known = is_encoded || text.starts_with("{{") || text.starts_with("[object ");
        let is_tag = is_like_tag && !is_known;
        let is_constant = text.contains('_')
            && text
                .chars()
                .all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || "_#".contains(c));
        self.doubt_if(!self.page.is_final() && (is_tag || is_constant))
    }

    /// Whether a sending service takes out a tag or an attribute of this name. If so, the email has doubts from now on.
    pub fn is_for_sending_service(&self, name: &str) -> bool {
        self.doubt_if(
            !self.page.is_final() && (has_word(FOR_SERVICES, name) || name.starts_with("ses:")),
        )
    }

    pub fn doubt_if(&self, is_doubtful: bool) -> bool {
        self.has_excused.set(self.has_excused.get() || is_doubtful);
        is_doubtful
    }

    /// Whether the template may never print both of these. If so, the email has doubts from now on.
    pub fn is_doubtful(&self, one: Span, other: Span) -> bool {
        let both = one.min(other).to(one.max(other));
        let is_doubtful = match self.page.rendering {
            Some(rendering) => {
                !(self.prints_always(one) && self.prints_always(other))
                    && rendering.is_doubtful(both)
            }
            // Sections that enclose whole elements are read all at once.
            None => self
                .values_in(both)
                .iter()
                .any(|it| it.of(self.page.document.source).starts_with("{{/")),
        };
        self.doubt_if(is_doubtful)
    }

    /// Whether it is outside every branch and loop.
    pub fn prints_always(&self, span: Span) -> bool {
        self.page.rendering.is_none_or(|it| it.template.prints_always(it.in_source(span).start()))
    }

    pub fn has_doubts(&self) -> bool {
        !self.values.is_empty() || self.has_excused.get()
    }
}

/// The sender's tags, and amp-mustache's. Braces in an amp-mustache template are amp-mustache's,
/// unless some outside one show that the sender uses them too.
fn sort_tags(page: &Page) -> (Vec<Span>, Vec<Span>) {
    let view = page.rendering.map_or(page.document.source, |it| &it.view);
    let is_braces = |tag: &Span| tag.of(view).starts_with("{{");
    let tags = template_tags(view, &page.openers).filter(|it| !it.of(view).starts_with("<?xml"));
    let mut values: Vec<Span> = tags.collect();
    let are_all_amps =
        values.iter().filter(|it| is_braces(it)).all(|it| page.is_in_mustache(it.start()));
    let mustache_tags = values.extract_if(.., |it| are_all_amps && is_braces(it)).collect();
    values.extend(page.templating().values_in(Span::whole(view)));
    values.sort();
    values.dedup_by(|next, kept| next.start() < kept.end());
    (values, mustache_tags)
}

fn slots(page: &Page, values: &[Span]) -> Vec<Span> {
    let source = page.document.source;
    let is_blank =
        |before: &Span, after: &Span| source[before.end()..after.start()].trim().is_empty();
    let runs = values.chunk_by(is_blank).map(|run| run[0].to(run[run.len() - 1]));
    let stands_alone = |run: &Span| {
        let (before, after) = (source[..run.start()].trim_end(), source[run.end()..].trim_start());
        let is_in_text_element = page
            .document
            .last_before(run.start())
            .is_some_and(|it| has_word(HOLD_TEXT, &it.name()) && run.start() < it.content().end());
        (before.is_empty() || before.ends_with('>'))
            // What ends a rendering begins with a quote.
            && (after.is_empty() || after.starts_with(['<', '"']))
            && !is_in_text_element
            && !is_in_start_tag(page, *run)
    };
    let includes = |run: &Span| {
        let mut words = run.of(source).split(|c: char| !c.is_ascii_alphabetic());
        (run.of(source).starts_with("{{>")
            || words.any(|it| has_word("include render yield partial block", it)))
            && !is_in_start_tag(page, *run)
    };
    runs.filter(|it| stands_alone(it) || includes(it)).collect()
}

fn is_in_start_tag(page: &Page, span: Span) -> bool {
    page.document.last_before(span.start()).is_some_and(|it| span.start() < it.start_tag().end())
}

/// Those of `spans`, which are in order, that overlap `span`.
fn touching(spans: &[Span], span: Span) -> &[Span] {
    let rest = &spans[spans.partition_point(|it| it.end() <= span.start())..];
    &rest[..rest.partition_point(|it| it.start() < span.end())]
}

fn fill(text: &mut Cow<str>, span: Span, letter: &str) {
    text.to_mut().replace_range(span.range(), &letter.repeat(span.len()));
}
