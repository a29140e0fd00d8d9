//! An element's attributes: which it may have, their values, and which it lacks.

use super::draft::Draft;
use super::fault::{Fault, Faults};
use super::{address, advice, edits, values};
use crate::markup::html::{Attribute, Element};
use crate::spec::documents::EMAIL_BOILERPLATE;
use crate::spec::email::attributes::*;
use crate::spec::email::{AttributeSpec, Mustache, Presence, Refuses, TagSpec, Value};
use crate::text::search::has_word;
use crate::text::wording::{nearest, quoted};
use crate::text::{Edit, Span};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

static GLOBAL_BY_NAME: LazyLock<FxHashMap<&str, &AttributeSpec>> = LazyLock::new(|| {
    GLOBAL.iter().flat_map(|spec| spec.names.split(' ').map(move |name| (name, spec))).collect()
});

/// An element, and what its attributes are judged by.
#[derive(Clone, Copy)]
pub struct Tag<'a> {
    pub element: Element<'a, 'a>,
    pub spec: &'static TagSpec,
    /// Whether an `<amp-selector>` takes it as an option.
    pub is_option: bool,
    pub draft: &'a Draft<'a>,
}

impl Tag<'_> {
    pub fn check(self, faults: &mut Faults) {
        let Self { element, draft, .. } = self;
        let is_missing = |name: &&str| !element.has(name) && !draft.has_unknown_attributes(element);
        let required = self
            .spec
            .attributes
            .iter()
            .filter(|it| matches!(it.presence, Presence::Required | Presence::Selects));
        let mut missing = Vec::from_iter(required.map(|it| it.names).filter(is_missing));
        if let Some(fault) = self.tag_among_attributes().or_else(|| self.early_quote()) {
            return faults.add(fault);
        }
        let known = element.attributes().filter(|it| !draft.has_value(it.name_span));
        faults.extend(known.filter_map(|attribute| self.attribute_fault(attribute, &mut missing)));
        faults.extend(missing.into_iter().map(|name| advice::missing_attribute(element, name)));
    }

    /// The tables that its attributes are in, but for the global one.
    fn own_specs(self) -> impl Iterator<Item = &'static AttributeSpec> {
        let option = if self.is_option { OPTION } else { &[] };
        let component = if self.spec.layouts.is_empty() { &[] } else { COMPONENT };
        option.iter().chain(self.spec.attributes).chain(component)
    }

    fn spec_of(self, name: &str) -> Option<&'static AttributeSpec> {
        let own = self.own_specs().find(|spec| has_word(spec.names, name));
        own.or_else(|| GLOBAL_BY_NAME.get(name).copied())
    }

    fn tag_among_attributes(self) -> Option<Fault> {
        let tags = self.draft.mustache_tags_in(self.element.start_tag());
        let is_in_value =
            |tag: &Span| self.element.attributes().any(|it| it.value_span.contains(*tag));
        let in_final_name = || {
            let mut attributes = self.element.attributes().filter(|_| self.draft.page.is_final());
            attributes.find(|it| it.written_name().contains("{{")).map(|it| it.name_span)
        };
        let span =
            tags.iter().take(64).copied().find(|it| !is_in_value(it)).or_else(in_final_name)?;
        Some(Fault::new(self.element, span, "a mustache tag cannot stand among attributes").help(
            "put the section around the whole element, and write the element once for each case",
        ))
    }

    /// A quote within a value ends it, and what follows is read as attributes, up to the one with the last quote.
    fn early_quote(self) -> Option<Fault> {
        let mut attributes = self.element.attributes();
        let source = self.draft.page.document.source;
        let cut_short =
            attributes.find(|it| source[it.extent().end()..].starts_with(char::is_alphanumeric))?;
        let is_rest =
            |it: Attribute| it.written_name().contains('"') && !self.draft.has_value(it.name_span);
        attributes.any(is_rest).then(|| {
            let quote = Span::sized(cut_short.value_span.end(), 1);
            Fault::new(
                self.element,
                quote,
                format!("this quote ends the value of {}", quoted(cut_short.written_name())),
            )
            .help("within the value, write single quotes")
        })
    }

    /// A refused attribute that is meant for a `missing` one takes it off that list.
    fn attribute_fault(
        self,
        attribute: Attribute,
        missing: &mut Vec<&'static str>,
    ) -> Option<Fault> {
        let name = attribute.name();
        let Some(spec) = self.spec_of(&name) else {
            let is_data_name =
                |it: &str| it.chars().all(|c| c.is_ascii_alphanumeric() || DATA_MARKS.contains(c));
            let is_data = name.strip_prefix(DATA_PREFIX).is_some_and(is_data_name)
                && !(name == DEVELOPMENT_MARK && self.element.is("html"));
            if is_data {
                return self.mustache_fault(attribute);
            }
            let is_meant = |it: &&str| {
                it.starts_with(&*name)
                    || *it == EMAIL_BOILERPLATE
                    || nearest(&name, [*it]).is_some()
            };
            let meant = missing.iter().position(is_meant).map(|at| missing.remove(at));
            let known = self.own_specs().chain(GLOBAL).flat_map(|spec| spec.names.split(' '));
            let is_excused =
                || self.draft.excuses(&name) || self.draft.is_for_sending_service(&name);
            return (name.starts_with('[') || !is_excused())
                .then(|| advice::refused_attribute(self.element, attribute, meant, known));
        };
        self.mustache_fault(attribute)
            .or_else(|| self.value_fault(attribute, spec))
            .or_else(|| self.refused_part(attribute, spec.refuses))
            .or_else(|| self.needs_fault(attribute, spec.needs))
    }

    fn mustache_fault(self, attribute: Attribute) -> Option<Fault> {
        let value = self.element.is_in_template().then(|| self.draft.value(attribute))?;
        let mut signs = value.match_indices("{{").map(|(at, _)| value[at + 2..].trim_ascii_start());
        let text = match signs.find(|rest| rest.starts_with(['{', '&', '>']))?.starts_with('>') {
            true => "amp-mustache has no partials",
            false => "an attribute cannot have an unescaped mustache tag",
        };
        Some(
            Fault::on_value(self.element, attribute, text)
                .help("write a plain tag, such as `{{name}}`"),
        )
    }

    fn value_fault(self, attribute: Attribute, spec: &AttributeSpec) -> Option<Fault> {
        if matches!(spec.value, Value::Any | Value::Css | Value::TemplateId) {
            return None;
        }
        let Self { element, draft, .. } = self;
        let (name, value) = (attribute.name(), draft.value(attribute));
        let first_value = draft.values_in(attribute.value_span).first();
        if element.is_in_template() && has_mustache(&value) {
            return None;
        }
        if let Value::Url(url) = spec.value {
            let mut known = attribute;
            if let Some(first) = first_value {
                let start = attribute.value_span.start();
                known.value_span = Span::new(start, first.start().max(start));
            }
            let (text, help) = address::fault(&known.value(), first_value.is_none(), url, draft)?;
            return Some(
                Fault::on_value(element, attribute, text)
                    .help(advice::on_address(&value, help, draft)),
            );
        }
        let is_own_name = matches!(spec.value, Value::Flag) && value == name;
        if first_value.is_some()
            || is_own_name
            || values::allows(spec.value, &value)
            || draft.excuses(&value)
        {
            return None;
        }
        let text = format!("in an email, `{name}` cannot be {}", quoted_or_empty(&value));
        let fault =
            Fault::on_value(element, attribute, text).help(values::help(spec.value, &value));
        Some(match spec.value {
            // To a browser, `hidden="false"` hides, which its author may not have meant.
            Value::Flag if value != "false" => {
                fault.fix("Remove the value", [edits::remove_value(attribute)])
            }
            // Another charset's bytes would have to change too.
            _ if name == "charset" && !draft.text.is_ascii() => fault,
            Value::OneOf(only) | Value::OneOfAnyCase(only)
                if !only.contains(' ') && name != "type" =>
            {
                fault.fix(format!("Write `{only}`"), [edits::set_value(attribute, only)])
            }
            _ => fault,
        })
    }

    fn refused_part(self, attribute: Attribute, refuses: Refuses) -> Option<Fault> {
        if matches!(refuses, Refuses::Nothing) {
            return None;
        }
        let (name, value) = (attribute.name(), self.draft.value(attribute));
        let fault = |text: String, help: &str| {
            Some(Fault::on_value(self.element, attribute, text).help(help))
        };
        let mut words = value.split(|c: char| c.is_ascii_whitespace());
        match refuses {
            Refuses::Nothing => None,
            Refuses::InternalClass => {
                let class = words.find(|it| it.starts_with(INTERNAL_PREFIX))?;
                fault(format!("the class {} is AMP's own", quoted(class)), "choose another name")
            }
            Refuses::Words(lists) => {
                let word = words.find(|word| lists.iter().any(|list| has_like(list, word)))?;
                Some(advice::refused_word(self.element, attribute, word, self.draft))
            }
            Refuses::SourceOrigin(_) if has_in_any_case(&value, SOURCE_ORIGIN) => fault(
                format!("an address cannot have `{SOURCE_ORIGIN}`"),
                "remove it: AMP adds it by itself",
            ),
            Refuses::SourceOrigin(_) if !value.contains("{{") && !value.contains("}}") => None,
            Refuses::SourceOrigin(Mustache::Anywhere) => None,
            Refuses::SourceOrigin(Mustache::Whole) if self.element.is_in_template() => {
                let help = "have the server send the whole address, and write only its tag, as in `{{url}}`";
                fault(format!("a mustache tag must be the whole of `{name}`"), help)
                    .filter(|_| !is_one_tag(&value))
            }
            Refuses::SourceOrigin(mustache) => {
                let help =
                    "fill it in before the email is sent, or write braces as `%7B` and `%7D`";
                fault(format!("`{name}` cannot have a tag in double braces"), help)
                    .filter(|_| mustache == Mustache::Never || !is_one_tag(&value))
            }
        }
    }

    fn needs_fault(self, attribute: Attribute, needs: &'static str) -> Option<Fault> {
        let Self { element, draft, .. } = self;
        let is_tap = |value: &str| value.starts_with("tap:") && !value.contains('\n');
        if needs.is_empty() || (needs == TAP_NEEDS && !is_tap(&draft.value(attribute))) {
            return None;
        }
        let is_implied =
            |name: &str| self.spec_of(name).is_some_and(|it| it.presence == Presence::Implied);
        let lacking =
            Vec::from_iter(needs.split(' ').filter(|it| !element.has(it) && !is_implied(it)));
        if lacking.is_empty() || draft.has_unknown_attributes(element) {
            return None;
        }
        let names = lacking.join("` and `");
        if needs != TAP_NEEDS {
            let text = format!("`{}` needs `{names}` beside it", attribute.name());
            return Some(
                Fault::new(element, attribute.name_span, text).help(format!("add `{names}`")),
            );
        }
        let usual =
            |name: &&str| if *name == "role" { " role=\"button\"" } else { " tabindex=\"0\"" };
        let added = String::from_iter(lacking.iter().map(usual));
        let only = (lacking == ["tabindex"]).then(|| Edit::new(edits::after_name(element), &added));
        Some(
            Fault::new(
                element,
                attribute.name_span,
                format!("an element that takes taps needs `{names}`"),
            )
            .help(format!("add `{}`, or use a `<button>`", added.trim_start()))
            .fix("Add `tabindex`", only),
        )
    }
}

/// Whether one line of it has `{{` and then `}}`.
pub fn has_mustache(value: &str) -> bool {
    value.lines().any(|line| line.split_once("{{").is_some_and(|(_, rest)| rest.contains("}}")))
}

fn is_one_tag(value: &str) -> bool {
    let inside = value.strip_prefix("{{").and_then(|it| it.strip_suffix("}}"));
    inside.is_some_and(|it| {
        !it.starts_with(['{', '#', '/', '^'])
            && !it.ends_with('}')
            && !it.contains("{{")
            && !it.contains("}}")
    })
}

fn has_like(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| match known.strip_suffix('*') {
        Some(start) => word.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start)),
        None => known.eq_ignore_ascii_case(word),
    })
}

fn has_in_any_case(text: &str, part: &str) -> bool {
    let mut starts = memchr::memmem::find_iter(text.as_bytes(), &part[..2]);
    starts.any(|at| text.get(at..at + part.len()).is_some_and(|it| it.eq_ignore_ascii_case(part)))
}

fn quoted_or_empty(value: &str) -> String {
    if value.trim().is_empty() { "empty".into() } else { quoted(value) }
}
