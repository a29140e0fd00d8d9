//! Goes through a document's elements, and collects what amp-bind would.

use super::expression::Place;
use super::{Binding, Definition};
use super::{Expression, ExpressionKind, Handlers, State};
use crate::markup::html::{Attribute, Element};
use crate::spec::bindable;
use rustc_hash::FxHashSet;

pub const MARKER: &str = "i-amphtml-binding";

#[derive(Default)]
pub struct Scan<'s> {
    pub needs_marker: bool,
    /// Emails and fragments are usually filled in later.
    pub is_source: bool,
    pub loads_amp: bool,
    pub loads_amp_bind: bool,
    pub expressions: Vec<Expression<'s>>,
    pub bindings: Vec<Binding>,
    pub handlers: Vec<Handlers<'s>>,
    pub definitions: Vec<Definition<'s>>,
    pub states: Vec<State<'s>>,
}

impl<'s> Scan<'s> {
    pub fn element(&mut self, element: Element<'_, 's>, source: &str) {
        if element.is("script") {
            let address = element.value("src").unwrap_or_default();
            let extension = element.value("custom-element").unwrap_or_default();
            self.loads_amp_bind |= extension == "amp-bind" || address.contains("/amp-bind-");
            self.loads_amp |= extension.starts_with("amp-")
                || address.contains("cdn.ampproject.org/")
                || address.ends_with("/v0.js");
        } else if element.is("amp-state") {
            self.states.push(State::read(element, source));
        }
        let (mut host, is_source) = (None, self.is_source);
        let place = || Place {
            element: element.index,
            expects_tags: is_source || element.is_in_template(),
        };
        for attribute in element.attributes() {
            if let Some(property) = bound_property(attribute.name()) {
                let host =
                    host.get_or_insert_with(|| Host::new(element, place(), self.needs_marker));
                self.binding(host, attribute, property.to_ascii_lowercase());
            } else if attribute.is("on")
                || (attribute.is("execute") && element.is("amp-action-macro"))
            {
                self.handlers.push(Handlers::read(place(), attribute, &mut self.expressions));
            } else if attribute.is("expression") && element.is("amp-bind-macro") {
                let parameters = element
                    .value("arguments")
                    .unwrap_or_default()
                    .split(',')
                    .map(|name| name.trim().to_owned())
                    .collect();
                self.definitions.push(Definition {
                    name: element.value("id").unwrap_or_default(),
                    parameters,
                    expression: self.expressions.len(),
                });
                self.expressions.push(Expression::whole(ExpressionKind::Macro, place(), attribute));
            }
        }
    }

    fn binding(&mut self, host: &Host, attribute: Attribute<'s>, property: String) {
        if attribute.name().starts_with('[') || !host.bracketed.contains(&property) {
            let (is_bindable, is_static) =
                (bindable::can_bind(&host.tag, &property), host.is_static);
            self.bindings.push(Binding {
                expression: self.expressions.len(),
                property,
                is_bindable,
                is_unmarked: host.is_unmarked,
                is_static,
            });
            self.expressions.push(Expression::whole(
                ExpressionKind::Binding,
                host.place,
                attribute,
            ));
        }
    }
}

/// What the bindings of one element have in common.
struct Host {
    place: Place,
    tag: String,
    is_static: bool,
    is_unmarked: bool,
    /// `[name]` wins over `data-amp-bind-name`.
    bracketed: FxHashSet<String>,
}

impl Host {
    fn new(element: Element, place: Place, needs_marker: bool) -> Self {
        let bracketed = element
            .attributes()
            .map(Attribute::name)
            .filter(|name| name.starts_with('['))
            .filter_map(bound_property);
        Self {
            place,
            tag: element.name().to_ascii_lowercase(),
            is_static: !element
                .lineage()
                .skip(1)
                .any(|ancestor| ancestor.is_any(&["template", "script", "amp-list", "amp-render"])),
            // amp-mustache marks what it renders by itself.
            is_unmarked: needs_marker && !element.has(MARKER) && !element.is_in_template(),
            bracketed: bracketed.map(str::to_ascii_lowercase).collect(),
        }
    }
}

fn bound_property(attribute: &str) -> Option<&str> {
    const PREFIX: &str = "data-amp-bind-";
    let property = match attribute.strip_prefix('[') {
        Some(rest) => rest.strip_suffix(']')?,
        None => {
            attribute
                .split_at_checked(PREFIX.len())
                .filter(|(start, _)| start.eq_ignore_ascii_case(PREFIX))?
                .1
        }
    };
    Some(property).filter(|property| !property.is_empty())
}
