use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::amp::sanitizer::{AttributeVerdict, Sanitizer, TagVerdict};
use crate::markup::html::{Attribute, Element};
use crate::page::{Page, PageKind};
use crate::text::Span;
use crate::text::wording::quoted;
use crate::wiring::template_around;
use rustc_hash::FxHashSet;
use std::cell::LazyCell;

pub static RULE: Rule = Rule {
    name: "lost-markup",
    summary: "Part of an amp-mustache template does not reach the page",
    explanation: "\
AMP removes some of what a template renders: a `name` or an `id` such as `title`, `action` or `id`,
which would hide a member of the form or the document; a `style` with `!important`; an input of the
type `button`; and tags such as `<img>`. An id is reported only if a label, a link or a style needs it.
And in a `<template>`, the browser moves a section out of a table before AMP reads it.",
    invalid: r#"<template type="amp-mustache"><form><input name="id" value="{{id}}"></form></template>"#,
    valid: r#"<template type="amp-mustache"><form><input name="book" value="{{id}}"></form></template>"#,
    check: Check::Page(check),
    ..WARNING
};

/// The elements of a table in which a browser lets no text stay.
const TABLE_FRAMES: &[&str] = &["table", "thead", "tbody", "tfoot", "tr", "colgroup"];
const TABLE_PARTS: &[&str] =
    &["caption", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "th", "td"];

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let sanitizer = Sanitizer::new(page.profile, &page.scripts);
    let needed_ids = LazyCell::new(|| needed_ids(context));
    for element in page.document.elements() {
        let Some(template) = template_around(element).filter(|_| !page.is_stand_in(element)) else {
            continue;
        };
        if let Some(message) = lost_tag(element, sanitizer, page)
            .or_else(|| moved_section(element, page).filter(|_| template.is("template")))
        {
            findings.report(element.id, || message);
        }
        let tag = element.name();
        for attribute in element.attributes() {
            let value = attribute.value();
            let message = match sanitizer.attribute(&tag, &attribute.name(), &value, false) {
                AttributeVerdict::Refused => refused(attribute),
                AttributeVerdict::Shadows if attribute.is("name") && needs_name(element, page) => {
                    shadowing(attribute, "this field has none, and is not sent")
                }
                AttributeVerdict::Shadows if attribute.is("id") && needed_ids.contains(&*value) => {
                    shadowing(attribute, "the label, link or style that names it finds nothing")
                }
                _ => continue,
            };
            findings.report(element.id, || message);
        }
    }
}

fn lost_tag(element: Element, sanitizer: Sanitizer, page: &Page) -> Option<Message> {
    let tag = element.name();
    let is_lost = match sanitizer.tag(&tag, element.value("type").as_deref(), element.is_svg()) {
        TagVerdict::Kept => false,
        TagVerdict::Unwrapped => tag == "img" || element.is_amp(),
        TagVerdict::RemovedWithContent => true,
    };
    // Nobody sees `<noscript>` where templates run, and a plugin may convert the tags of a partial.
    let is_missed =
        || page.kind == PageKind::Whole && !element.ancestors().any(|it| it.is("noscript"));
    (is_lost && is_missed()).then(|| {
        let help = match &*tag {
            "img" | "video" | "audio" | "iframe" => format!("write `<amp-{tag}>`"),
            _ => "move it out of the template".into(),
        };
        let text = format!("AMP removes `<{tag}>` from a template in {}", page.profile.noun());
        Message::new(element.name_span(), text).help(help)
    })
}

fn refused(attribute: Attribute) -> Message {
    let help = match &*attribute.name() {
        "style" => "move `!important` and a fixed or sticky position to the style sheet",
        "class" => "leave out the classes that begin with `i-amphtml-`",
        "type" => "write a `<button>`, or another type",
        _ => "leave it out",
    };
    let text = format!("AMP removes this `{}` when it renders the template", attribute.name());
    Message::new(attribute.name_span, text).help(help)
}

fn shadowing(attribute: Attribute, outcome: &str) -> Message {
    let (name, value) = (attribute.name(), quoted(attribute.written_value()));
    Message::new(
        attribute.value_span,
        format!("AMP removes the {name} {value} from a template, so {outcome}"),
    )
    .help(format!("choose another {name}: a form or the document has a member called {value}"))
}

/// Whether a form may send it. The form may be around a list that names the template, or in another file.
fn needs_name(field: Element, page: &Page) -> bool {
    let has_type = |wanted: &str| field.value("type").is_some_and(|kind| kind == wanted);
    let is_button = field.is("button") || has_type("submit") || has_type("reset");
    let is_sent = match is_button {
        true => field.has("value") && field.value("name").is_none_or(|name| name != "submit"),
        false => field.is_any(&["input", "select", "textarea", "amp-selector"]),
    };
    let may_be_in_form = || {
        field.ancestors().any(|it| it.is("form"))
            || (!field.has("on")
                && (page.kind != PageKind::Whole
                    || template_around(field).is_some_and(|it| it.has("id"))))
    };
    is_sent && (has_type("radio") || may_be_in_form())
}

/// The ids that labels, links and styles name. `unknown-target` covers those that actions name.
fn needed_ids(context: &Context) -> FxHashSet<String> {
    let mut ids = FxHashSet::from_iter(context.style_rules().iter().flat_map(|rule| rule.ids()));
    for attribute in context.page.document.elements().flat_map(Element::attributes) {
        let value = attribute.written_value();
        match &*attribute.name() {
            "href" => ids.extend(value.strip_prefix('#').map(Into::into)),
            "for" | "list" | "validation-for" | "aria-labelledby" | "aria-describedby" => {
                ids.extend(value.split_ascii_whitespace().map(Into::into))
            }
            _ => {}
        }
    }
    ids.retain(|id| {
        let mut owners = context.ids().get(id).iter();
        owners.all(|&owner| context.page.document.element(owner).is_in_template())
    });
    ids
}

fn moved_section(part: Element, page: &Page) -> Option<Message> {
    // A server's own Mustache or Handlebars takes the sections away before a browser sees them.
    let has_server =
        page.rendering.is_some_and(|it| !it.template.is_guessed && it.template.is_only_mustache());
    if !part.is_any(TABLE_PARTS) || has_server {
        return None;
    }
    let start = part.start_tag().start();
    // After a cell whose end tag is left out, the text is in that cell.
    let mut around = page.document.last_before(start - 1)?.ancestors();
    around.find(|it| it.content().end() >= start).filter(|it| it.is_any(TABLE_FRAMES))?;
    let gap = Span::new(page.document.source[..start].rfind('>')? + 1, start);
    let text = page.mustache_source(gap)?;
    let at = text.find("{{#").or_else(|| text.find("{{^"))?;
    let tag = &text[at..at + text[at..].find("}}")? + 2];
    // `{{#each rows}}` is for a server, and a comment stays where it is.
    if tag[3..tag.len() - 2].trim().contains(' ') || text[..at].contains('<') {
        return None;
    }
    // In a rendering, the sections themselves are gone.
    let span =
        page.rendering.map_or(Span::sized(gap.start() + at, tag.len()), |_| part.name_span());
    let text = format!(
        "the browser moves {} out of the table, so it no longer holds this `<{}>`",
        quoted(tag),
        part.name()
    );
    let help =
        "write `<script type=\"text/plain\" template=\"amp-mustache\">` in place of `<template>`";
    Some(Message::new(span, text).help(help))
}

#[cfg(test)]
#[test]
fn cases() {
    let template = |body: &str| format!("<template type=amp-mustache>{body}</template>");
    crate::testing::rules::Tester::new(&RULE)
        .valid([
            "<form action=/><input name=Title><input name={{name}}><input type=submit name=submit value=Go></form>",
            "<input name=title on=change:a.hide><h2 id=title>{{title}}</h2>",
            "<amp-img><noscript><img></noscript></amp-img><svg><title>A</title></svg><x-y></x-y>",
            "{{#a}}<table><tr><td>{{#b}}B{{/b}}</td><td>{{#c}}<td>{{/c}}</table>{{/a}}",
            "<table><!-- {{#a}} --><tr><td>A</td></tr><!-- {{/a}} --></table>",
            "<table>{{#each rows}}<tr><td>A</td></tr>{{/each}}</table>",
        ].map(template))
        .valid([
            "<template><form><input name=id><img></form></template>".into(),
            "<script type=text/plain template=amp-mustache><table>{{#a}}<tr></tr>{{/a}}</table></script>".into(),
            "<script src=/v0/amp-mustache-0.1.js></script>".to_owned() + &template("<form><input name=id></form>"),
        ])
        .invalid([
            "<form action=/><select name=«action»></select><button name=«method» value=a></button></form>",
            "<label for=title></label><input id=«title»>",
            "<p «style»='top: 0 !important'><input «type»=button><«img» src=/a.png>",
            "<table>«{{#a}}»<tbody><tr><td>A</td>«{{^b}}»<td>B</td>{{/b}}</tr></tbody>{{/a}}</table>",
            "<table>{{#a}}<«tr» {{#b}}hidden{{/b}}><td>A</td></tr>{{/a}}</table>",
        ].map(template))
        .invalid([
            "<style>#body {}</style>".to_owned() + &template("<p id=«body»>"),
            "<html amp4email>".to_owned() + &template("<«amp-list»></amp-list><input «type»=password>"),
        ])
        .snapshot();
}
