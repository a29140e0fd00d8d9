//! `<amp-state>` elements.

use crate::expr::eval::json_error;
use crate::markup::html::Element;
use crate::markup::template::placeholders as holes;
use crate::text::Span;
use crate::text::wording::{Advice, grouped};
use std::borrow::Cow;

const MAX_BYTES: usize = 100_000;

pub struct State<'s> {
    pub element: usize,
    pub id: Option<Cow<'s, str>>,
    /// Where its JSON is, if it has any that AMP will read.
    pub json: Option<Span>,
    pub is_templated: bool,
    pub is_fetched: bool,
    pub fault: Option<Advice>,
}

impl<'s> State<'s> {
    pub fn read(element: Element<'_, 's>, source: &str) -> Self {
        let id = element.value("id").filter(|id| !id.is_empty());
        let is_fetched = ["src", "[src]", "data-amp-bind-src"].iter().any(|name| element.has(name));
        let mut state = Self {
            element: element.index,
            id,
            json: None,
            is_templated: false,
            is_fetched,
            fault: None,
        };
        state.fault = state.read_content(element, source).err();
        if state.id.is_none() {
            state.fault = Some(
                Advice::new(element.name_span(), "`<amp-state>` has no `id`")
                    .help("the id is the name that expressions read it by"),
            );
        }
        state
    }

    fn read_content(&mut self, element: Element, source: &str) -> Result<(), Advice> {
        let wanted = "put the JSON in one `<script type=\"application/json\">`";
        let mut children = element.descendants();
        let Some(script) = children.next() else {
            let text = element.content().of(source).trim_start();
            self.is_templated = holes::find(text).first().is_some_and(|hole| hole.span.start == 0);
            let has_bare_json = !self.is_templated && text.starts_with(['{', '[', '"']);
            return if has_bare_json {
                Err(Advice::new(element.name_span(), "AMP ignores JSON that is not in a script")
                    .help(wanted))
            } else {
                Ok(())
            };
        };
        if let Some(second) = children.next() {
            let between = Span::new(
                script.content().end.min(second.start_tag().start),
                second.start_tag().start,
            );
            // `{% if %}<script>…{% else %}<script>…` leaves one child.
            self.is_templated = !holes::find(between.of(source)).is_empty();
            let advice = Advice::new(
                second.name_span(),
                "`<amp-state>` has more than one child, so AMP ignores them all",
            );
            return if self.is_templated {
                Ok(())
            } else {
                Err(advice.help(format!("{wanted}, and close the element after it")))
            };
        }
        if !script.is("script")
            || !script
                .value("type")
                .is_some_and(|kind| kind.eq_ignore_ascii_case("application/json"))
        {
            return Err(Advice::new(
                script.name_span(),
                "the child of `<amp-state>` is not a JSON script",
            )
            .help(wanted));
        }
        self.read_json(script.content(), source)
    }

    fn read_json(&mut self, span: Span, source: &str) -> Result<(), Advice> {
        let written = span.of(source);
        let holes = holes::find(written);
        self.is_templated = !holes.is_empty();
        let check = |json: &str| json_error(json).map_or(Ok(()), |(at, _)| Err(at));
        let filled = if self.is_templated {
            holes::fill(written, &holes, check).map(Cow::from)
        } else {
            Some(written.into())
        };
        if let Some((at, reason)) = filled.as_deref().and_then(json_error) {
            let at = written.floor_char_boundary(at);
            let advice = explain(written, at, &reason);
            return Err(Advice { span: advice.span.shifted(span.start), ..advice });
        }
        self.json = Some(span).filter(|_| !self.is_templated || json_error(written).is_none());
        let bytes = written.len() - holes.iter().map(|hole| hole.span.range().len()).sum::<usize>();
        if bytes > MAX_BYTES {
            let message =
                format!("state is {} bytes, and AMP allows {}", grouped(bytes), grouped(MAX_BYTES));
            return Err(Advice::new(Span::new(span.start, span.start + 1), message)
                .help("load it with `src`, or split it"));
        }
        Ok(())
    }
}

fn explain(json: &str, at: usize, reason: &str) -> Advice {
    let (before, rest) = (json[..at].trim_end(), &json[at..]);
    let here = Span::new(at, json.ceil_char_boundary(at + 1));
    let (span, cause, help) = match rest.chars().next() {
        None if before.is_empty() => (here, "it is empty", Some("write `{}`")),
        None => (
            Span::new(json.floor_char_boundary(before.len() - 1), before.len()),
            "it ends too early",
            Some("close every `{`, `[` and `\"`"),
        ),
        Some('}' | ']') if before.ends_with(',') => (
            Span::new(before.len() - 1, before.len()),
            "it has a trailing comma",
            Some("remove the comma"),
        ),
        Some('\'' | '‘' | '’' | '“' | '”') => {
            (here, "strings need straight double quotes", Some("write `\"`"))
        }
        Some('&') => (
            here,
            "it is HTML-escaped",
            Some("a script's text is never decoded: write `\"` itself, not `&quot;`"),
        ),
        Some('/') => (here, "JSON has no comments", None),
        _ if reason.contains("key must be") => (here, "a key needs double quotes", None),
        _ => (here, reason, None),
    };
    Advice::new(span, format!("state is not valid JSON: {cause}")).maybe_help(help.map(Into::into))
}
