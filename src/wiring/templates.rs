//! amp-mustache's templates, and the ids that do not outlast their rendering.

use crate::amp::mustache::is_mustache;
use crate::amp::sanitizer::Sanitizer;
use crate::markup::html::Element;
use crate::page::Page;
use crate::text::Span;
use rustc_hash::FxHashSet;

/// The attributes that mark where a form renders a template.
const RESPONSE_MARKS: [&str; 4] = ["submit-success", "submit-error", "submitting", "verify-error"];

#[derive(Clone, Copy)]
pub enum IdLoss {
    /// The sanitizer removes it.
    Sanitized,
    /// amp-form gives an id of its own to the only top element of what it renders.
    Replaced,
}

/// The innermost template that renders this element.
pub fn template_around<'d, 's>(element: Element<'d, 's>) -> Option<Element<'d, 's>> {
    element.is_in_template().then(|| element.ancestors().skip(1).find(|it| is_mustache(*it)))?
}

/// The templates that the forms of a page name by id.
pub fn named_responses(page: &Page) -> FxHashSet<String> {
    let blocks = page.document.elements().filter(|it| is_response_block(*it));
    blocks.filter_map(|block| Some(block.value("template")?.into())).collect()
}

/// How an element in a template loses its id, if it does. `is_named_response` asks [`named_responses`].
pub fn id_loss(
    page: &Page,
    element: Element,
    is_named_response: impl FnOnce(&str) -> bool,
) -> Option<IdLoss> {
    let template = template_around(element)?;
    if Sanitizer::new(page.profile, &page.scripts).shadows(&element.value("id")?) {
        return Some(IdLoss::Sanitized);
    }
    let mut owners = template.ancestors().take_while(|it| !it.is_amp() && !it.is("form"));
    let is_replaced = is_only_content(page, element, template)
        && (owners.any(is_response_block)
            || template.value("id").is_some_and(|id| is_named_response(&id)));
    is_replaced.then_some(IdLoss::Replaced)
}

fn is_response_block(element: Element) -> bool {
    RESPONSE_MARKS.iter().any(|mark| element.has(mark))
}

fn is_only_content(page: &Page, element: Element, template: Element) -> bool {
    let before = Span::new(template.content().start(), element.start_tag().start());
    let after = Span::new(element.content().end(), template.content().end());
    let text = |span: Span| span.of(page.document.source).trim();
    let is_end_tag = |text: &str| text.starts_with("</") && text.find('>') == Some(text.len() - 1);
    text(before).is_empty()
        && (text(after).is_empty() || is_end_tag(text(after)))
        && page.is_fixed(before)
        && page.is_fixed(after)
}
