//! What to write in place of the tags and attributes that senders most often use.

use super::draft::Draft;
use super::edits;
use super::fault::{Fault, Subject};
use crate::markup::html::{Attribute, Element};
use crate::spec::documents::{EMAIL_BOILERPLATE, EMAIL_MARKS, PAGE_MARKS};
use crate::spec::email::tags::TAGS;
use crate::text::Edit;
use crate::text::search::has_word;
use crate::text::wording::{abridged, did_you_mean, quoted};

const FOR_TAGS: &[(&str, &str)] = &[
    ("img image picture", "use `<amp-img>`, with `width` and `height`"),
    ("amp-pixel amp-analytics", "count opens with an `<amp-img>` of one pixel"),
    ("amp-form", "write `<form>`"),
    ("center", "use `<div align=\"center\">`"),
    ("font big tt basefont", "use a `<span>` with a `style`"),
    ("strike", "use `<s>`"),
    ("svg canvas map", "show a picture of it with `<amp-img>`"),
    (
        "video audio iframe embed object amp-video amp-audio amp-iframe amp-youtube",
        "link to it from an `<amp-img>`",
    ),
    ("link", "remove it; styles go in `<style amp-custom>`, and an email cannot load fonts"),
    ("base", "remove it, and write each address in full"),
    ("noscript", "remove it: other clients show the message's HTML part"),
    ("script", "remove it: an email runs only AMP's own scripts, and amp-bind does its logic"),
];

const FOR_ATTRIBUTES: &[(&str, &str)] = &[
    ("background", "use `background-image` in a style"),
    ("bgcolor", "use `background-color` in a style"),
    ("align", "use `text-align` or `margin` in a style"),
    ("valign", "use `vertical-align` in a style"),
    ("width height border color", "set it in a style"),
    ("action", "write `action-xhr`: an email's form is sent without leaving it"),
    ("srcset", "remove it, and give one picture in `src`"),
    (
        "option selected",
        "only an element in an `<amp-selector>` is an option, and not one inside another option",
    ),
    ("onclick onchange onsubmit", "use `on`, as in `on=\"tap:menu.show\"`"),
];

fn lookup(table: &[(&str, &'static str)], name: &str) -> Option<String> {
    table.iter().find(|(names, _)| has_word(names, name)).map(|(_, help)| (*help).into())
}

pub fn refused_tag(element: Element, draft: &Draft) -> Fault {
    let name = element.name();
    let known = TAGS.iter().flat_map(|spec| spec.names.split(' '));
    let for_outlook =
        || name.contains(':').then(|| "put Outlook's markup in a conditional comment".into());
    let mut help = lookup(FOR_TAGS, &name)
        .or_else(for_outlook)
        .or_else(|| did_you_mean(&name, known))
        .unwrap_or_else(|| "use a `<div>` or a `<span>`".into());
    if draft.page.is_saved_message() && name == "img" {
        help += "; if it is not in your template, your sending service added it, so turn its open tracking off for AMP";
    }
    let subject = if name == "script" {
        "a script of its own".into()
    } else {
        format!("`<{}>`", abridged(&name, 48))
    };
    Fault::on_tag(element, format!("an email cannot have {subject}")).help(help)
}

/// `meant` is a required attribute that this one seems to stand for.
pub fn refused_attribute<'k>(
    element: Element,
    attribute: Attribute,
    meant: Option<&str>,
    known: impl Iterator<Item = &'k str>,
) -> Fault {
    let (tag, name) = (element.name(), attribute.name());
    let fault = Fault::new(
        element,
        attribute.name_span,
        format!("in an email, `<{tag}>` cannot have {}", quoted(&name)),
    );
    let is_mark = PAGE_MARKS.contains(&&*name) || name.contains("4email");
    if tag == "html" && is_mark && !EMAIL_MARKS.iter().any(|it| element.has(it)) {
        let mark = EMAIL_MARKS[0];
        return Fault::new(
            element,
            attribute.name_span,
            format!("{} does not mark an email", quoted(&name)),
        )
        .help(if name.is_ascii() {
            format!("write `{mark}`")
        } else {
            format!("write `{mark}`, which no wrong charset can damage")
        })
        .fix(format!("Write `{mark}`"), [Edit::new(attribute.name_span, mark)]);
    }
    if name.starts_with("xmlns") || (tag == "html" && is_mark) {
        return fault
            .help("remove it")
            .fix(format!("Remove `{name}`"), [edits::remove_attribute(attribute)]);
    }
    let help = match (&*tag, &*name, meant) {
        ("style", "amp-boilerplate", _) => Some("that is a page's: write `<style amp4email-boilerplate>body{visibility:hidden}</style>`".into()),
        ("meta", "http-equiv", _) => Some("remove the tag; the charset goes in `<meta charset=\"utf-8\">`".into()),
        (_, _, Some(meant)) => lookup(FOR_ATTRIBUTES, &name).or(Some(format!("write `{meant}`"))),
        _ => lookup(FOR_ATTRIBUTES, &name).or_else(|| did_you_mean(&name, known)),
    };
    let subject = match (&*tag, &*name) {
        _ if name.starts_with('[') => Subject::Binding,
        ("form", _) if meant.is_some() => Subject::FormAction,
        ("amp-state", "src" | "id") => Subject::State(element.id),
        _ => Subject::Other,
    };
    fault.help(help.unwrap_or_else(|| "remove it".into())).about(subject)
}

pub fn missing_attribute(element: Element, name: &str) -> Fault {
    let fault = Fault::on_tag(element, format!("`<{}>` needs `{name}`", element.name()));
    let added = |attribute: &str| Edit::new(edits::after_name(element), format!(" {attribute}"));
    let only = match name {
        "async" | "amp-custom" | EMAIL_BOILERPLATE => name,
        "type" if element.is("template") => "type=\"amp-mustache\"",
        "type" => "type=\"text/plain\"",
        "action-xhr" => {
            return fault
                .help("add the `https:` address that it posts to")
                .about(Subject::FormAction);
        }
        "id" if element.is("amp-state") => {
            return fault.help("add it").about(Subject::State(element.id));
        }
        _ => return fault.help("add it"),
    };
    fault.help(format!("add `{only}`")).fix(format!("Add `{only}`"), [added(only)])
}

pub fn refused_word(element: Element, attribute: Attribute, word: &str, draft: &Draft) -> Fault {
    let (tag, name) = (element.name(), attribute.name());
    let fault = |text: String| Fault::on_value(element, attribute, text);
    match (&*tag, &*name) {
        ("meta", "name") => fault(format!("an email cannot have the meta tag {}", quoted(word)))
            .help("remove the tag")
            .fix("Remove the tag", edits::remove_element(element, draft.page.document.source)),
        (_, "id" | "name") => {
            fault(format!("{} is reserved, and cannot be an element's `{name}`", quoted(word)))
                .help("choose another")
        }
        (_, "type") if word.is_empty() => {
            fault("`type` cannot be empty, or have a stray space".into())
                .help("write one type, such as `text`")
        }
        (_, "type") => fault(format!("an email cannot have a field of the type {}", quoted(word)))
            .help("link to a page that has it"),
        _ => fault(format!("in an email, `{name}` cannot be {}", quoted(word))).help("remove it"),
    }
}

/// The help for a refused address, which in a final email may be a merge tag or a sending service's work.
pub fn on_address(address: &str, help: String, draft: &Draft) -> String {
    if ["{{", "*|", "%%"].iter().any(|it| address.trim_start().starts_with(it)) {
        "this merge tag was never filled in; amp-mustache fills in only those in a `<template>`"
            .into()
    } else if draft.page.is_saved_message() {
        help + "; if your template has another, your sending service rewrote it"
    } else {
        help
    }
}
