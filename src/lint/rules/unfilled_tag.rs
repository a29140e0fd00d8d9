use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::markup::template::template_tags;
use crate::text::Span;
use crate::text::wording::quoted;

pub static RULE: Rule = Rule {
    name: "unfilled-tag",
    summary: "A saved message has a merge tag that was never filled in",
    explanation: "\
A saved message is final, so its reader sees a tag such as `{{name}}`, `*|NAME|*` or `%%name%%` as it
is written. Tags in an amp-mustache template are AMP's own, and are left alone.",
    invalid: "\
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/x-amp-html

<html amp4email>…<p>Dear *|FNAME|*,</p>
--b
Content-Type: text/html

<p>Hello</p>
--b--",
    valid: "\
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/x-amp-html

<html amp4email>…<p>Dear Ada,</p>
--b
Content-Type: text/html

<p>Hello</p>
--b--",
    check: Check::Page(check),
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    if !page.is_saved_message() {
        return;
    }
    let document = &page.document;
    let is_in_comment = |tag: Span| {
        let earlier = &document.comments
            [..document.comments.partition_point(|it| it.text.start() <= tag.start())];
        earlier.last().is_some_and(|it| it.text.contains(tag))
    };
    for tag in template_tags(document.source, &page.openers).chain(encoded_tags(document.source)) {
        let text = tag.of(document.source);
        let is_merge_tag =
            ["{{", "{%", "${", "*|", "%%", ENCODED[0]].iter().any(|it| text.starts_with(it))
                && text.contains(char::is_alphabetic)
                && !text.starts_with("%% ")
                && !text.contains('<');
        let Some(element) = document.last_before(tag.start()) else { continue };
        let has_error =
            tag.start() < element.start_tag().end() && findings.has_error_on(element.id);
        let is_for_amp = text.starts_with("{{") && page.is_in_mustache(tag.start());
        if is_merge_tag && !has_error && !is_for_amp && !is_in_comment(tag) {
            findings.report(element.id, || {
                Message::new(tag, format!("{} was never filled in", quoted(text)))
                    .help("check its name, and that your sending service fills in the AMP part too")
            });
        }
    }
}

/// Double braces in a link that a sending service has rewritten.
const ENCODED: [&str; 2] = ["%7B%7B", "%7D%7D"];

fn encoded_tags(source: &str) -> impl Iterator<Item = Span> {
    source.match_indices(ENCODED[0]).filter_map(|(at, _)| {
        let near = &source[at..source.floor_char_boundary(at + 80)];
        Some(Span::sized(at, near.find(ENCODED[1])? + ENCODED[1].len()))
    })
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, message};
    let saved = |body: &str| {
        message(&[("text/x-amp-html", &format!("<html amp4email>{body}")), ("text/html", "{{a}}")])
    };
    Tester::new(&RULE)
        .valid([
            "<html amp4email><p>{{name}}".into(),
            saved("<!-- {{a}} --><template type=amp-mustache>{{b}}</template>10%% or 20%%"),
        ])
        .invalid([saved(
            "<p title='«{{ a }}»'>«%%b%%»<a href=https://a.example/«%7B%7Bd%7D%7D»><template type=amp-mustache>«*|C|*»</template>",
        )])
        .snapshot();
}
