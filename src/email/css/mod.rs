//! An email's style sheet and its `style` attributes.

mod declarations;
mod media;
mod selectors;
mod sheet;
mod styles;
mod tokens;

use super::fault::{Fault, Faults};
use super::stage::Stage;
use super::tree::Tree;
use crate::markup::html::Element;
use crate::spec::email::Text;
use crate::spec::email::css::{MAX_INLINE_BYTES, STRICT_MARK};
use crate::spec::limits::MAX_STYLE_BYTES;
use crate::text::wording::grouped;
use styles::Styles;

pub fn check<'d>(tree: &Tree<'d>, faults: &mut Faults<'d>) {
    let draft = tree.draft;
    let html = draft.page.document.first("html").filter(|_| draft.stage != Stage::Partial);
    let is_strict = html.is_some_and(|it| it.has(STRICT_MARK));
    let (mut sheet_bytes, mut inline_bytes) = (0, 0);
    let mut sheet = None;
    for (node, element) in tree.written() {
        let Some(spec) = node.spec().filter(|_| !faults.is_full()) else { continue };
        if spec.text == Text::StyleSheet {
            let text = element.content().of(&draft.text);
            let bytes = draft.least_size(text, element.content());
            if bytes > MAX_STYLE_BYTES {
                faults.add(too_large(element, "the style sheet has", bytes));
            }
            (sheet, sheet_bytes) = (sheet.or(Some(element)), sheet_bytes.max(bytes));
            sheet::check(&mut Styles::new(
                element,
                element.content(),
                text,
                None,
                is_strict,
                draft,
                faults,
            ));
        }
        if let Some(style) = element.attribute("style") {
            let unescaped = draft.filled(style).unescaped();
            let text = unescaped.as_ref().map_or(style.value_span.of(&draft.text), |it| &it.text);
            let bytes = draft.least_size(text, style.value_span);
            inline_bytes += bytes;
            if is_strict && bytes > MAX_INLINE_BYTES {
                let text = format!(
                    "this `style` has {} bytes, and an email allows {}",
                    grouped(bytes),
                    grouped(MAX_INLINE_BYTES)
                );
                faults.add(
                    Fault::new(element, style.name_span, text)
                        .help("move it to a class in `<style amp-custom>`"),
                );
            }
            let map = unescaped.as_ref().map(|it| &it.to_written);
            let styles =
                &mut Styles::new(element, style.value_span, text, map, is_strict, draft, faults);
            let tokens = styles.tokens();
            declarations::check(&tokens, styles);
        }
    }
    let total = sheet_bytes + inline_bytes;
    if is_strict && total > MAX_STYLE_BYTES && sheet_bytes <= MAX_STYLE_BYTES {
        faults.extend(
            sheet
                .or(html)
                .map(|it| too_large(it, "the style sheet and all `style` attributes have", total)),
        );
    }
}

fn too_large(element: Element, subject: &str, bytes: usize) -> Fault {
    let text = format!(
        "{subject} {} bytes, and an email allows {}",
        grouped(bytes),
        grouped(MAX_STYLE_BYTES)
    );
    Fault::on_tag(element, text)
        .help("remove unused rules, and do not inline the styles of the AMP part")
}
