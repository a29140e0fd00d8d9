//! One mistake in an email, and the list of them.

use super::draft::Draft;
use crate::diagnostic::{Help, Message};
use crate::markup::html::{Attribute, Element, ElementId};
use crate::spec::documents::EMAIL_MARKS;
use crate::text::wording::pasted_character;
use crate::text::{Edit, Span};

/// How many faults of one kind are looked for. Each costs a message, and may cost a search for a name.
const MAX_FAULTS: usize = 2000;

pub struct Fault {
    pub element: Option<ElementId>,
    pub message: Message,
    /// The title and the edits of the only way to mend it.
    pub fix: Option<(String, Vec<Edit>)>,
    pub subject: Subject,
}

/// What a fault is about, where that can also stop a page from working, and so be found another way.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Other,
    Binding,
    /// With the `<amp-state>`.
    State(ElementId),
    FormAction,
    TemplateId,
    /// With the name of an extension that is not loaded.
    Extension(&'static str),
}

impl Fault {
    pub fn new(element: Element, span: Span, text: impl Into<String>) -> Self {
        Self { element: Some(element.id), ..Self::in_document(span, text) }
    }

    pub fn in_document(span: Span, text: impl Into<String>) -> Self {
        Self {
            element: None,
            message: Message::new(span, text),
            fix: None,
            subject: Subject::Other,
        }
    }

    pub fn on_tag(element: Element, text: impl Into<String>) -> Self {
        Self::new(element, element.name_span(), text)
    }

    /// Underlines the attribute's value, or its name if the value is empty.
    pub fn on_value(element: Element, attribute: Attribute, text: impl Into<String>) -> Self {
        let span = Some(attribute.value_span).filter(|it| !it.is_empty());
        Self::new(element, span.unwrap_or(attribute.name_span), text)
    }

    pub fn help(self, help: impl Into<Help>) -> Self {
        Self { message: self.message.help(help), ..self }
    }

    pub fn label(self, span: Span, text: &'static str) -> Self {
        Self { message: self.message.label(span, text), ..self }
    }

    pub fn about(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }

    pub fn fix(self, title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        let edits = Vec::from_iter(edits);
        Self { fix: (!edits.is_empty()).then(|| (title.into(), edits)), ..self }
    }
}

pub struct Faults<'d> {
    pub list: Vec<Fault>,
    draft: &'d Draft<'d>,
    /// The place of an email's mark, if the template may also print it without one.
    conditional_mark: Option<Span>,
}

impl<'d> Faults<'d> {
    pub fn new(draft: &'d Draft) -> Self {
        let html = draft.page.document.first("html");
        let mark = html.and_then(|html| EMAIL_MARKS.iter().find_map(|it| html.attribute(it)));
        let place = mark.map(|it| it.name_span).or(html.map(Element::name_span));
        let is_from_value =
            mark.is_none() && html.is_some_and(|it| draft.has_unknown_attributes(it));
        let conditional_mark = place.filter(|it| is_from_value || !draft.prints_always(*it));
        Self { list: Vec::new(), draft, conditional_mark }
    }

    pub fn is_full(&self) -> bool {
        self.list.len() >= MAX_FAULTS
    }

    pub fn add(&mut self, mut fault: Fault) {
        // One template may print both an AMP email and its fallback.
        let (draft, span) = (self.draft, fault.message.span);
        let is_in_own_branch = |mark: Span| {
            !draft.prints_always(span)
                && draft
                    .page
                    .templating()
                    .varies(Span::new(mark.end() + 1, span.start().max(mark.end() + 1)))
        };
        let may_be_in_fallback =
            draft.doubt_if(self.conditional_mark.is_some_and(is_in_own_branch));
        // In a longer text, such a character may be meant.
        let start = span.of(draft.page.document.source).split(' ').next().unwrap_or_default();
        if let Some(cause) = pasted_character(start) {
            let message = &mut fault.message;
            (message.help, message.suggestion) = (vec![format!("it has {cause}")], None);
            fault.fix = None;
        }
        if !self.is_full() && !may_be_in_fallback {
            self.list.push(fault);
        }
    }

    pub fn extend(&mut self, faults: impl IntoIterator<Item = Fault>) {
        for fault in faults {
            if self.is_full() {
                break;
            }
            self.add(fault);
        }
    }

    pub fn has_one_on(&self, element: Element) -> bool {
        self.list.iter().any(|fault| fault.element == Some(element.id))
    }
}
