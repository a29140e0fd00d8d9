//! `<amp-state>` elements.

use super::templating::Templating;
use crate::amp::components::holds_state;
use crate::expr::eval::{JsonError, check_json};
use crate::markup::html::{Element, ElementId};
use crate::markup::template::placeholders::{self, Placeholder};
use crate::spec::documents::STATE_SOURCES;
use crate::spec::limits::MAX_STATE_BYTES;
use crate::text::{Span, search};
use std::borrow::Cow;

pub struct State<'s> {
    pub element: ElementId,
    pub id: Option<Cow<'s, str>>,
    /// Where its JSON is, if it has any that AMP will read.
    pub json: Option<Span>,
    /// JSON that is valid only once a template has filled it: its place, and its text with stand-ins of the same lengths.
    pub filled_json: Option<(Span, String)>,
    pub is_templated: bool,
    pub has_unknown_id: bool,
    pub is_fetched: bool,
    pub fault: Option<StateFault>,
}

/// Why an `<amp-state>` cannot be read.
#[derive(Clone, Copy)]
pub enum StateFault {
    NoId,
    JsonOutsideScript,
    SecondChild(ElementId),
    NotJsonScript(ElementId),
    InvalidJson { json: Span, error: JsonError },
    HasComment(Span),
    TooLarge { json: Span, bytes: usize },
}

impl<'s> State<'s> {
    pub(super) fn read(element: Element<'_, 's>, source: &str, templating: Templating) -> Self {
        let mut state = Self {
            element: element.id,
            id: element.value("id").filter(|id| !id.is_empty()),
            json: None,
            filled_json: None,
            is_templated: false,
            has_unknown_id: element.attribute("id").is_some_and(|id| {
                id.written_value().contains(['{', '%', '|'])
                    || !templating.values_in(id.value_span).is_empty()
            }),
            is_fetched: STATE_SOURCES.iter().any(|name| element.has(name)),
            fault: None,
        };
        let is_open = |element| templating.has_unknown_attributes(element);
        let has_server_element = templating.has_components()
            && ["runat=", "<partial ", "<vc:"]
                .iter()
                .any(|sign| element.content().of(source).contains(sign));
        if has_server_element || is_open(element) || element.descendants().take(1).any(is_open) {
            return Self { is_templated: true, has_unknown_id: true, ..state };
        }
        let find = |span: Span| templating.placeholders(span.of(source), span, |offset| offset);
        let content_fault = match templating.closes_itself(element) {
            true => None,
            false => state.read_content(element, source, find).err(),
        };
        state.fault = if state.id.is_none() { Some(StateFault::NoId) } else { content_fault };
        state
    }

    fn read_content(
        &mut self,
        element: Element,
        source: &str,
        find: impl Fn(Span) -> Vec<Placeholder>,
    ) -> Result<(), StateFault> {
        let mut children = element.descendants();
        let Some(script) = children.next() else {
            let content = element.content();
            let text = content.of(source).trim_start();
            let trimmed = Span::new(content.end() - text.len(), content.end());
            self.is_templated = find(trimmed).first().is_some_and(|first| first.span.start() == 0);
            let has_bare_json = !self.is_templated && text.starts_with(['{', '[', '"']);
            return if has_bare_json { Err(StateFault::JsonOutsideScript) } else { Ok(()) };
        };
        if let Some(second) = children.next() {
            // `{% if %}<script>…{% else %}<script>…` leaves one child.
            let end = second.start_tag().start();
            self.is_templated = !find(Span::new(script.content().end().min(end), end)).is_empty();
            return if self.is_templated {
                Ok(())
            } else {
                Err(StateFault::SecondChild(second.id))
            };
        }
        if !holds_state(&script.name(), script.value("type").as_deref()) {
            return Err(StateFault::NotJsonScript(script.id));
        }
        self.read_json(script.content(), source, &find(script.content()))
    }

    fn read_json(
        &mut self,
        json: Span,
        source: &str,
        placeholders: &[Placeholder],
    ) -> Result<(), StateFault> {
        let written = json.of(source);
        self.is_templated = !placeholders.is_empty();
        let filled = if self.is_templated {
            let check = |text: &str| check_json(text).map_err(|error| error.offset);
            placeholders::fill(written, placeholders, check).map(Cow::from)
        } else {
            Some(written.into())
        };
        if let Some(Err(error)) = filled.as_deref().map(check_json) {
            return Err(StateFault::InvalidJson { json, error });
        }
        self.json = Some(json).filter(|_| !self.is_templated || check_json(written).is_ok());
        self.filled_json = filled.filter(|_| self.json.is_none()).map(|text| (json, text.into()));
        if let Some(at) = search::find(written, "<!--").filter(|_| !self.is_templated) {
            return Err(StateFault::HasComment(Span::sized(json.start() + at, 4)));
        }
        let bytes =
            written.len() - placeholders.iter().map(|found| found.span.len()).sum::<usize>();
        if bytes > MAX_STATE_BYTES { Err(StateFault::TooLarge { json, bytes }) } else { Ok(()) }
    }
}
