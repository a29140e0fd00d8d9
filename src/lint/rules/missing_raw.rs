use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::amp::Profile;
use crate::amp::mustache::is_mustache;
use crate::markup::template::{Openers, Rendering, template_tags};
use crate::text::Span;
use rustc_hash::FxHashSet;
use std::cell::LazyCell;

pub static RULE: Rule = Rule {
    name: "missing-raw",
    summary: "The sender's template language fills in an amp-mustache template",
    explanation: "\
Liquid, Jinja, Handlebars and others write values as amp-mustache does. They fill in its tags before the
email is sent, so each row reaches the reader blank. This is reported if none of a template's tags is
left for AMP, and none of their names is used outside it.",
    invalid: r#"<html amp4email>{% if member %}Welcome back.{% endif %}
<div><template type="amp-mustache">{{dish}}</template></div>"#,
    valid: r#"<html amp4email>{% if member %}Welcome back.{% endif %}
<div><template type="amp-mustache">{% raw %}{{dish}}{% endraw %}</template></div>"#,
    check: Check::Page(check),
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let Some(rendering) = page
        .rendering
        .filter(|it| page.profile == Profile::Email && !it.template.may_be_no_template())
    else {
        return;
    };
    let templates =
        || page.document.elements().filter(|it| is_mustache(*it) && !it.is_in_template());
    let senders_names = LazyCell::new(|| {
        let contents = templates().map(|it| rendering.around_in_source(it.content()));
        names_outside(rendering.template.source, contents.collect())
    });
    for template in templates() {
        let values = rendering.placeholders_in(template.content());
        let is_for_amp = |value: &Span| {
            let name = plain_name(rendering.in_source(*value).of(rendering.template.source));
            name.is_some_and(|it| words(it).next().is_none_or(|root| !senders_names.contains(root)))
        };
        let lost = values.iter().find(|it| is_for_amp(it));
        if let Some(&first) =
            lost.filter(|_| !template.content().of(&rendering.view).contains("{{"))
        {
            findings.report(template.id, || {
                Message::new(
                    first,
                    "this is filled in before the email is sent, so AMP never sees it",
                )
                .label(template.name_span(), "none of this template's tags is left")
                .help(help(rendering))
            });
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty())
}

/// The variables in every statement, which may name a loop's, and in each value outside `contents`.
fn names_outside(source: &str, mut contents: Vec<Span>) -> FxHashSet<&str> {
    contents.sort();
    let is_inside = |tag: Span| {
        contents[..contents.partition_point(|it| it.start() <= tag.start())]
            .last()
            .is_some_and(|it| it.contains(tag))
    };
    let openers = Openers::of(source);
    let tags = template_tags(source, &openers)
        .filter(|it| !it.of(source).starts_with("{{") || !is_inside(*it));
    let paths = tags
        .flat_map(|it| it.of(source).split(|c: char| !c.is_alphanumeric() && !"_.".contains(c)));
    paths.filter_map(|path| words(path).next()).collect()
}

/// The name in a tag that amp-mustache could fill in.
fn plain_name(tag: &str) -> Option<&str> {
    let name = tag.strip_prefix("{{")?.trim_matches(['{', '}', '#', '^', '/']).trim();
    name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)).then_some(name)
}

fn help(rendering: &Rendering) -> &'static str {
    match rendering.template.dialect.names[0] {
        "liquid" | "jinja" => "put the template's content between `{% raw %}` and `{% endraw %}`",
        "twig" | "django" => {
            "put the template's content between `{% verbatim %}` and `{% endverbatim %}`"
        }
        "blade" => "put the template's content between `@verbatim` and `@endverbatim`",
        "handlebars" => r"put a backslash before each of AMP's tags, as in `\{{name}}`",
        _ => "have the template print AMP's tags as text",
    }
}

#[cfg(test)]
#[test]
fn cases() {
    let liquid = |mark: &str, content: &str| {
        format!(
            "<html {mark}>{{% if a %}}{{{{ b.c }}}}{{% endif %}}\n<template type=amp-mustache>{content}</template>"
        )
    };
    crate::testing::rules::Tester::new(&RULE)
        .valid([
            liquid("amp4email", "{{ a }} {{ b.d }} {{ 'e' | t }}"),
            liquid("amp4email", "{{ f }} {% raw %}{{g}}{% endraw %}"),
            liquid("amp", "{{dish}}"),
            "<html amp4email><template type=amp-mustache><p class='{{#a}}b{{/a}}'>{{dish}}</template>".into(),
        ])
        .invalid([liquid("amp4email", "{{ a }} «{{c}}» {{price}}")])
        .snapshot();
}
