use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::amp::Profile;
use crate::amp::mustache::is_mustache;
use crate::text::Span;

pub static RULE: Rule = Rule {
    name: "set-delimiter",
    summary: "An email's amp-mustache template changes its delimiters",
    explanation: "\
AMP's validator passes a tag such as `{{=<% %>=}}`, but Gmail does not take one. It is reported in a saved
message and with `--dialect none`: elsewhere it may be for the sender's own Mustache.",
    invalid: "\
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/x-amp-html

<html amp4email>…<template type=\"amp-mustache\">{{=[[ ]]=}}[[dish]]</template>
--b
Content-Type: text/html

<p>Hello</p>
--b--",
    valid: "\
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/x-amp-html

<html amp4email>…<template type=\"amp-mustache\">{{dish}}</template>
--b
Content-Type: text/html

<p>Hello</p>
--b--",
    check: Check::Page(check),
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    if page.profile != Profile::Email || !page.is_final() {
        return;
    }
    for template in page.document.elements().filter(|it| is_mustache(*it) && !it.is_in_template()) {
        let text = template.inner_html();
        let tag = text
            .find("{{=")
            .and_then(|at| Some(Span::sized(at, text[at..].find("=}}")? + "=}}".len())));
        if let Some(tag) = tag.map(|it: Span| it.shifted(template.content().start())) {
            findings.report(template.id, || {
                Message::new(tag, "Gmail does not take a template that changes its delimiters")
                    .help("remove this, and write its tags in double braces")
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, message};
    let email = "<html amp4email><template type=amp-mustache>«{{=| |=}}»|a|</template>";
    Tester::new(&RULE)
        .valid([email.replace(['«', '»'], "")])
        .invalid([message(&[("text/x-amp-html", email), ("text/html", "a")])])
        .snapshot();
}
