//! The places in a template that look like AMP's code, and that no rendering has shown yet. What is
//! left at the end was not checked. So however a template is misread, no code is lost in silence.

use crate::markup::html::Element;
use crate::markup::template::{Rendering, Template};
use crate::page::{Page, PageKind, detect};
use crate::text::Span;
use std::collections::BTreeSet;

const LONGEST_START_TAG: usize = 2000;

pub struct Unseen(BTreeSet<usize>);

impl Unseen {
    pub fn in_template(template: &Template) -> Self {
        let mut unseen = Self(detect::code_sites(template.source).collect());
        template.unprinted.iter().for_each(|&span| _ = unseen.remove(span));
        unseen
    }

    /// Removes the places in this part of the source, and says how many there were.
    pub fn remove(&mut self, span: Span) -> usize {
        self.0.extract_if(span.range(), |_| true).count()
    }

    /// Removes the places that this page has checked, and those that a browser would not run from it.
    pub fn remove_seen(&mut self, page: &Page, rendering: &Rendering) {
        let document = &page.document;
        if page.kind != PageKind::NotAmp {
            let handlers = page.handlers.iter().map(|handlers| &handlers.code);
            for code in page.expressions.iter().map(|expression| &expression.code).chain(handlers) {
                self.remove(
                    rendering.in_source(code.attribute.name_span.to(code.attribute.value_span)),
                );
            }
            let holds_code =
                |it: &Element| it.is_any(&["amp-state", "amp-bind-macro", "amp-action-macro"]);
            for element in document.elements().filter(holds_code) {
                self.remove(
                    rendering.in_source(Span::new(
                        element.start_tag().start(),
                        element.name_span().end(),
                    )),
                );
            }
        }
        if self.0.is_empty() {
            return;
        }
        let is_in_comment = |site: usize| {
            let next = document.comments.partition_point(|comment| comment.text.end() <= site);
            document.comments.get(next).is_some_and(|comment| comment.text.start() <= site)
        };
        let dialect = rendering.template.dialect;
        let follows_value = |site: usize| {
            let near = rendering.view.floor_char_boundary(site.saturating_sub(LONGEST_START_TAG));
            let start = rendering.view[near..site].rfind('>').map_or(near, |end| near + end);
            !rendering.placeholders_in(Span::new(start, site)).is_empty()
        };
        let is_text = |site: usize| match document.last_before(site) {
            Some(element) if site < element.start_tag().end() => false,
            // A component's script may hand its strings to the markup.
            Some(element) if element.is("script") && site < element.content().end() => {
                !dialect.has_components && !page.has_unknown_attributes(element)
            }
            // A value may print the start of a tag, and a program's string may be put anywhere.
            element => (element.is_some() || !dialect.is_code()) && !follows_value(site),
        };
        for site in
            detect::code_sites(&rendering.view).filter(|&site| is_in_comment(site) || is_text(site))
        {
            self.remove(rendering.in_source(Span::sized(site, 1)));
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn first(&self) -> Option<usize> {
        self.0.first().copied()
    }
}
