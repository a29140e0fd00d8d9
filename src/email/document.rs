//! The email as a whole: its doctype, its mark, where its body begins, and its templates' ids.

use super::attributes::{Tag, has_mustache};
use super::fault::{Fault, Faults, Subject};
use super::tree::{Tree, specs_of};
use super::{edits, head};
use crate::diagnostic::Help;
use crate::markup::html::{Element, is_doctype};
use crate::spec::documents::{EMAIL_MARKS, PAGE_MARKS};
use crate::spec::email::Value;
use crate::spec::email::tags::DOCTYPE;
use crate::text::wording::quoted;
use crate::text::{Edit, Span};
use rustc_hash::FxHashSet;

pub fn check(tree: &Tree, faults: &mut Faults) {
    let draft = tree.draft;
    let document = &draft.page.document;
    let body = document.first("body").map(Element::start_tag);
    check_repeated_roots(tree, faults);
    faults.extend(instructions(tree));
    check_template_ids(tree, faults);
    // A file that stops before the body may be only the start of an email.
    if body.is_none() && !draft.is_closed {
        return;
    }
    faults.extend(doctype_fault(tree));
    faults.extend(mark_fault(tree));
    faults.extend(body_fault(tree, faults));
    if !draft.has_slot(Span::new(0, body.map_or(draft.text.len(), Span::start))) {
        head::check(tree, faults);
    }
}

/// A second `<html>` or `<body>` makes no element, but gives its attributes to the first.
fn check_repeated_roots(tree: &Tree, faults: &mut Faults) {
    let draft = tree.draft;
    for name in ["html", "body"] {
        let roots = draft.page.document.elements().filter(|it| it.is(name) && !it.is_in_template());
        for element in roots.skip(1) {
            Tag { element, spec: specs_of(name)[0], is_option: false, draft }.check(faults);
        }
    }
}

/// Each `<?…>`, which the validator takes for a tag.
fn instructions<'t>(tree: &'t Tree) -> impl Iterator<Item = Fault> + 't {
    let source = tree.draft.page.document.source;
    let xml = memchr::memmem::find_iter(source.as_bytes(), "<?xml").take(1);
    let first_tag =
        tree.draft.page.document.elements().next().map_or(0, |it| it.start_tag().start());
    // A template's view has no prolog, which looks like PHP.
    let prolog = xml.filter(move |&at| at < first_tag && source[..at].trim().is_empty());
    let others = tree.outline.declarations.iter().filter(|it| it.of(source).starts_with("<?"));
    let mut starts = Vec::from_iter(prolog.chain(others.map(|it| it.start())));
    starts.dedup();
    starts.into_iter().map(|at| {
        let span = Span::sized(at, source[at..].find('>').map_or(2, |end| end + 1));
        Fault::in_document(span, "an email cannot have `<?…>`").help("remove it")
    })
}

fn doctype_fault(tree: &Tree) -> Option<Fault> {
    let draft = tree.draft;
    let source = draft.page.document.source;
    let first = draft.page.document.elements().next();
    let before_tags = Span::new(0, first.map_or(source.len(), |it| it.start_tag().start()));
    let mut declarations = tree.outline.declarations.iter().copied();
    let doctype = declarations.find(|it| before_tags.contains(*it) && is_doctype(it.of(source)));
    let fault = |span, text| match first {
        Some(first) => Fault::new(first, span, text),
        None => Fault::in_document(span, text),
    };
    let Some(doctype) = doctype else {
        let fault =
            fault(first.map_or(Span::default(), Element::name_span), "the email has no doctype");
        let edit = first.map(|it| Edit::new(Span::sized(it.start_tag().start(), 0), DOCTYPE));
        return (!draft.has_value(before_tags)).then(|| {
            fault.help(format!("begin it with `{DOCTYPE}`")).fix("Add the doctype", edit)
        });
    };
    let name = doctype.of(source)["<!doctype".len()..].trim_end_matches('>').trim_ascii();
    let is_unknown = draft.has_value(doctype);
    (!name.eq_ignore_ascii_case("html") && !is_unknown).then(|| {
        fault(doctype, "an email cannot have this doctype")
            .help(format!("write `{DOCTYPE}`"))
            .fix(format!("Write `{DOCTYPE}`"), [Edit::new(doctype, DOCTYPE)])
    })
}

fn mark_fault(tree: &Tree) -> Option<Fault> {
    let draft = tree.draft;
    let (document, mark) = (&draft.page.document, EMAIL_MARKS[0]);
    let Some(html) = document.first("html") else {
        let span = document.elements().next().map_or(Span::default(), Element::name_span);
        let fault = Fault::in_document(span, "the email has no `<html>`");
        return (!draft.has_slot(Span::new(0, span.start())))
            .then(|| fault.help(format!("put it in `<html {mark}>`")));
    };
    // A wrong mark is reported as an attribute.
    let is_attempt = |name: &str| PAGE_MARKS.contains(&name) || name.contains("4email");
    let is_marked = |it: Element| it.is("html") && it.attributes().any(|it| is_attempt(&it.name()));
    (!document.elements().any(is_marked) && !draft.has_unknown_attributes(html)).then(|| {
        Fault::on_tag(html, "`<html>` does not mark this as an AMP email")
            .help(format!("write `<html {mark}>`"))
            .fix(format!("Add `{mark}`"), [Edit::new(edits::after_name(html), format!(" {mark}"))])
    })
}

fn body_fault(tree: &Tree, faults: &Faults) -> Option<Fault> {
    let draft = tree.draft;
    let document = &draft.page.document;
    let opener = tree.outline.body_opener;
    let element = opener.and_then(|it| document.last_before(it.start()));
    let is_tag = element.is_some_and(|it| Some(it.start_tag()) == opener);
    let Some(body) = document.first("body") else {
        let span =
            element.filter(|_| is_tag).map(Element::name_span).or(opener).unwrap_or_default();
        let fault =
            Fault::in_document(span, "the email has no `<body>`").help("put its content in one");
        return (!draft.has_slot(Span::new(0, opener.map_or(draft.text.len(), Span::start))))
            .then_some(fault);
    };
    let opener = opener.filter(|it| *it != body.start_tag())?;
    let (span, what) = match element.filter(|_| is_tag) {
        Some(element) if faults.has_one_on(element) => return None,
        Some(element) => (element.name_span(), format!("`<{}>`", element.name())),
        // It may be a statement of a language that ampgen does not know.
        None if draft.excuses(&opener.of(&draft.text).replacen(['#', '<'], "@", 1)) => {
            return None;
        }
        None if opener.of(&draft.text).starts_with('\u{feff}') => {
            (opener, "a byte-order mark".into())
        }
        None => (opener, quoted(opener.of(document.source))),
    };
    let fault = Fault::new(element.unwrap_or(body), span, format!("{what} stands before `<body>`"));
    Some(
        fault
            .label(body.name_span(), "the body begins here")
            .help("move it into the body, or remove it"),
    )
}

fn check_template_ids(tree: &Tree, faults: &mut Faults) {
    let draft = tree.draft;
    let templates = tree
        .written()
        .filter(|(node, _)| node.spec().is_some_and(|it| it.extension == Some("amp-mustache")));
    let ids = Vec::from_iter(templates.filter_map(|(_, it)| it.attribute("id")));
    if !draft.is_closed
        || draft.has_slot(Span::whole(&draft.text))
        || ids.iter().any(|it| draft.has_value(it.value_span))
    {
        return;
    }
    let ids = FxHashSet::from_iter(ids.iter().map(|it| it.value()));
    for (node, element) in tree.written() {
        let mut specs = node.spec().into_iter().flat_map(|it| it.attributes);
        let Some(attribute) = element.attribute("template") else { continue };
        let id = attribute.value();
        let is_unknown = draft.has_value(attribute.value_span)
            || (element.is_in_template() && has_mustache(&id));
        if specs.any(|it| matches!(it.value, Value::TemplateId))
            && !ids.contains(&id)
            && !is_unknown
            && !draft.page.omits(&id)
            && !faults.is_full()
        {
            let help = Help::did_you_mean(&id, ids.iter().map(|it| &**it));
            let fault = Fault::on_value(
                element,
                attribute,
                format!("no template has the id {}", quoted(&id)),
            );
            faults.add(
                fault
                    .help(help.unwrap_or_else(|| {
                        "give the id of a `<template type=\"amp-mustache\">`".into()
                    }))
                    .about(Subject::TemplateId),
            );
        }
    }
}
