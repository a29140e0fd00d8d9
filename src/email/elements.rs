//! Each element by itself: its tag, its place, its children and its text.

use super::attributes::Tag;
use super::draft::Draft;
use super::fault::{Fault, Faults, Subject};
use super::stage::Stage;
use super::tree::{Node, Tree, specs_of};
use super::values::{self, choices};
use super::{advice, edits, layout, scripts};
use crate::markup::html::Element;
use crate::spec::email::tags::{BOILERPLATE, BOILERPLATE_PATTERN};
use crate::spec::email::{Children, TagSpec, Text, extensions};
use crate::spec::limits::MAX_STATE_BYTES;
use crate::text::search::has_word;
use crate::text::wording::grouped;
use crate::text::{Edit, Span};

/// Elements that are a part of the one around them, and go when that does.
const PARTS: &str = "area param source track";
const MADE_OF_PARTS: &str = "svg math noscript";

pub fn check(tree: &Tree, faults: &mut Faults) {
    let draft = tree.draft;
    let mut unique: Vec<(&TagSpec, Element)> = Vec::new();
    for (node, element) in tree.written() {
        if faults.is_full() {
            return;
        } else if draft.has_value(element.name_span()) || draft.page.is_stand_in(element) {
            continue;
        }
        let Some(spec) = node.spec() else {
            faults.extend(refused(node, element));
            continue;
        };
        if spec.is_unique {
            match unique.iter().find(|(other, _)| std::ptr::eq(*other, spec)) {
                Some((_, first)) if draft.is_doubtful(first.start_tag(), element.start_tag()) => {}
                Some((_, first)) => {
                    faults.add(repeated(element, *first, spec, draft));
                    continue;
                }
                None => unique.push((spec, element)),
            }
        }
        let is_option = element.has("option") && takes_options(node, element);
        if std::ptr::eq(spec, &extensions::SCRIPT) {
            faults.extend(scripts::extension_fault(element, draft));
        }
        let earlier = faults.list.len();
        Tag { element, spec, is_option, draft }.check(faults);
        if faults.list.len() == earlier {
            faults.extend(text_fault(node, element, spec.text));
        }
        faults.extend(place_fault(node, element, spec, tree));
        faults.extend(children_fault(node, element, &spec.children));
        if !spec.layouts.is_empty() {
            faults.extend(layout::fault(element, spec.layouts, draft));
        }
    }
}

fn refused(node: Node, element: Element) -> Option<Fault> {
    let draft = node.draft();
    let is_part =
        node.parent().is_some_and(|it| it.spec().is_none() && has_word(PARTS, node.name()))
            || node.ancestors().any(|it| has_word(MADE_OF_PARTS, it.name()));
    if is_part
        || draft.is_for_sending_service(node.name())
        || (element.is("script") && may_be_filled_in(element, draft))
    {
        return None;
    }
    let fault = advice::refused_tag(element, draft).about(subject(node));
    let is_in_body = !is_before_body(element, draft);
    let edits = as_amp_img(element, draft).filter(|_| is_in_body);
    Some(fault.fix("Use `<amp-img>`", edits.into_iter().flatten()))
}

fn is_before_body(element: Element, draft: &Draft) -> bool {
    draft.page.document.first("body").is_some_and(|body| element.id < body.id)
}

/// Whether a value may make the script one that is allowed.
fn may_be_filled_in(script: Element, draft: &Draft) -> bool {
    draft.has_unknown_attributes(script)
        || script.attribute("type").is_some_and(|it| draft.has_value(it.value_span))
}

/// The edits that make an `<img>` an `<amp-img>`, if that is then valid.
fn as_amp_img(element: Element, draft: &Draft) -> Option<[Edit; 2]> {
    let spec = element.is("img").then(|| specs_of("amp-img")[0])?;
    let mut faults = Faults::new(draft);
    Tag { element, spec, is_option: false, draft }.check(&mut faults);
    faults.extend(layout::fault(element, spec.layouts, draft));
    let tag = element.start_tag();
    let last_value = element.attributes().last()?.value_span.end();
    let is_slash = |&at: &usize| at >= last_value && draft.text.as_bytes()[at] == b'/';
    let end = Some(tag.end() - 2)
        .filter(is_slash)
        .map_or(tag.end() - 1, |at| draft.text[..at].trim_end().len());
    (faults.list.is_empty() && element.has("width") && element.has("height")).then(|| {
        [
            Edit::new(element.name_span(), "amp-img"),
            Edit::new(Span::new(end, tag.end()), "></amp-img>"),
        ]
    })
}

fn repeated(element: Element, first: Element, spec: &TagSpec, draft: &Draft) -> Fault {
    let fault = |text: &str| Fault::on_tag(element, text).label(first.name_span(), "the first one");
    let is_copy = element.inner_html().trim() == first.inner_html().trim()
        && element.value("src") == first.value("src");
    match spec.required {
        Some(_) => fault("an email has only one of these").help("remove it").fix(
            "Remove it",
            edits::remove_element(element, draft.page.document.source).filter(|_| is_copy),
        ),
        None => fault("an email has only one style sheet")
            .help("put all the rules in one `<style amp-custom>`"),
    }
}

fn takes_options(node: Node, element: Element) -> bool {
    let is_option = |it: &Node| it.element().is_some_and(|it| it.has("option"));
    let around = node.ancestors().find(|it| it.name() == "amp-selector" || is_option(it));
    around.map_or_else(|| may_be_enclosed(element, node.draft()), |it| it.name() == "amp-selector")
}

/// Whether another file or a value may open an element around this one.
fn may_be_enclosed(element: Element, draft: &Draft) -> bool {
    draft.stage == Stage::Partial || draft.has_slot(Span::new(0, element.start_tag().start()))
}

/// A fault in a state, or in its child, may have stopped the state from working too.
fn subject(node: Node) -> Subject {
    let state =
        [Some(node), node.parent()].into_iter().flatten().find(|it| it.name() == "amp-state");
    state.and_then(Node::element).map_or(Subject::Other, |it| Subject::State(it.id))
}

fn place_fault(node: Node, element: Element, spec: &TagSpec, tree: &Tree) -> Option<Fault> {
    let (name, draft) = (node.name(), node.draft());
    let this = || match name {
        "div" | "nav" | "meta" | "script" | "style" => format!("this `<{name}>`"),
        _ => format!("`<{name}>`"),
    };
    let has_parent = |wanted: &str| node.parent().is_some_and(|it| it.name() == wanted);
    let is_inside = |wanted: &str| node.ancestors().any(|it| it.name() == wanted);
    match (spec.parent, spec.inside) {
        (Some("head"), _) if !has_parent("head") && draft.stage != Stage::Partial => {
            // What ended the head too early is the fault, and not all that it has pushed out.
            let is_pushed_out = tree.outline.body_opener.is_some_and(|opener| {
                draft.page.document.first("body").is_some_and(|body| {
                    opener != body.start_tag() && element.start_tag() < body.start_tag()
                })
            });
            let fault = Fault::on_tag(element, format!("{} must be in the head", this()));
            return (!is_pushed_out).then(|| fault.help("move it there"));
        }
        (Some(parent), _)
            if parent != "head" && !has_parent(parent) && !may_be_enclosed(element, draft) =>
        {
            let fault =
                Fault::on_tag(element, format!("{} must be a child of `<{parent}>`", this()));
            return Some(fault.help("put it directly in one"));
        }
        (_, Some(outer)) if !is_inside(outer) && !may_be_enclosed(element, draft) => {
            let fault = Fault::on_tag(element, format!("{} must be inside `<{outer}>`", this()));
            return Some(fault.help("move it there"));
        }
        _ => {}
    }
    spec.not_inside.iter().find_map(|refused| {
        let (tag, attributes) = refused.split_once(' ').unwrap_or((refused, ""));
        let mut outer = node.ancestors().filter(|it| it.name() == tag).filter_map(Node::element);
        let outer = outer.find(|it| attributes.split_whitespace().all(|name| it.has(name)))?;
        let fault = Fault::on_tag(element, format!("{} cannot be inside `<{refused}>`", this()));
        let help = if name == "section" {
            "use a `<div>`"
        } else {
            "move it out, or close that element before it"
        };
        (!draft.is_doubtful(outer.start_tag(), element.start_tag())).then(|| {
            fault.label(outer.name_span(), "it is inside this").help(help).about(subject(node))
        })
    })
}

fn children_fault(node: Node, element: Element, wanted: &Children) -> Option<Fault> {
    if wanted.count.is_none() && wanted.first.is_empty() && wanted.all.is_empty() {
        return None;
    }
    let (name, draft) = (node.name(), node.draft());
    let children = Vec::from_iter(node.children());
    let extents =
        children.iter().filter_map(|it| it.element()).map(|it| it.start_tag().to(it.content()));
    let values_in_children: usize = extents.map(|it| draft.values_in(it).len()).sum();
    let has_own_value = draft.values_in(element.content()).len() > values_in_children;
    let wrong_child = |child: &Node, which: &str, allowed: &str| {
        let is_refused = child.spec().is_none();
        let text = format!("{which} of this `<{name}>` must be {}", choices(allowed, "`<", ">`"));
        let (owner, help) = match child.element() {
            Some(written) => (written, "change its tag, or wrap it in one".into()),
            None => (
                element,
                format!(
                    "a browser adds a `<{}>` here, for a stray or missing end tag",
                    child.name()
                ),
            ),
        };
        (!allowed.is_empty() && !has_word(allowed, child.name()) && !is_refused)
            .then(|| Fault::on_tag(owner, text).help(help).about(subject(node)))
    };
    let count = || {
        let count = wanted.count.filter(|it| *it != children.len())?;
        let (noun, help) = match count {
            1 => ("child", "put one list in it"),
            _ => ("children", "give it a heading, and one element with all its content"),
        };
        let text = format!("this `<{name}>` must have {count} {noun}, and has {}", children.len());
        Some(Fault::on_tag(element, text).help(help))
    };
    let first = || wrong_child(children.first()?, "the first child", wanted.first);
    let any = children.iter().find_map(|child| wrong_child(child, "each child", wanted.all));
    any.or_else(|| (!has_own_value).then(|| count().or_else(first))?)
}

fn text_fault(node: Node, element: Element, wanted: Text) -> Option<Fault> {
    let (draft, content) = (node.draft(), element.content());
    let text = Some(content.of(&draft.text)).filter(|it| !it.is_empty())?;
    let whole = Span::sized(content.end() - text.trim_start().len(), text.trim().len());
    let whole = if whole.is_empty() { element.name_span() } else { whole };
    let is_known = !draft.has_value(content);
    let fault = match wanted {
        Text::Nothing | Text::NoCode
            if is_known
                && (wanted == Text::Nothing || !text.trim_matches(['\r', '\n']).is_empty()) =>
        {
            let emptied = text.trim().is_empty().then(|| Edit::new(content, ""));
            Fault::new(element, whole, format!("this `<{}>` must be empty", node.name()))
                .help("remove what is in it, white space included")
                .fix("Empty it", emptied)
        }
        Text::Boilerplate
            if is_known && text != BOILERPLATE && !values::matches(BOILERPLATE_PATTERN, text) =>
        {
            let has_own_rules = {
                let letters =
                    |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
                !["", &letters(BOILERPLATE)].contains(&&*letters(text).replace("important", ""))
            };
            Fault::new(element, whole, "the boilerplate has been changed")
                .help(format!(
                    "write just `{BOILERPLATE}`, and put other rules in `<style amp-custom>`"
                ))
                .fix(
                    "Restore the boilerplate",
                    (!has_own_rules).then(|| Edit::new(content, BOILERPLATE)),
                )
        }
        Text::State if draft.least_size(text, content) > MAX_STATE_BYTES => Fault::on_tag(
            element,
            format!("a state may have at most {} bytes", grouped(MAX_STATE_BYTES)),
        )
        .help("split it"),
        Text::NoComment | Text::State => {
            let comment = Span::sized(content.start() + text.find("<!--")?, "<!--".len());
            Fault::new(element, comment, "a script cannot have `<!--` in it")
                .help("remove the comment")
        }
        _ => return None,
    };
    Some(fault.about(subject(node)))
}
