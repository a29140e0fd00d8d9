use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::diagnostic::Help;
use crate::expr::is_name;
use crate::page::{Expression, Page};
use crate::text::wording::quoted;
use crate::text::{InExpression, Span};
use crate::wiring::Definition;
use crate::wiring::shape::{Note, ShapeFault};
use rustc_hash::FxHashSet;

pub static RULE: Rule = Rule {
    name: "undefined-key",
    summary: "An expression reads a key that nothing sets",
    explanation: "\
ampgen infers what the state can hold from every `<amp-state>` and `AMP.setState`, through computed
keys, macros and arrow functions. Fetched data can hold anything. A key that is tested for, as in
`a.b || 0`, is reported only if it is one slip away from a key that exists. A key with a hyphen
needs brackets, as in `a['is-open']`.",
    invalid: r#"<button on="tap:AMP.setState({item: {price: 9}})" [text]="item.prcie">Pick</button>"#,
    valid: r#"<button on="tap:AMP.setState({item: {price: 9}})" [text]="item.price">Pick</button>"#,
    check: Check::Page(check),
    ..WARNING
};

fn check<'a>(context: &'a Context, findings: &mut Findings) {
    let tested_key = |note: &'a Note| match &note.fault {
        ShapeFault::MissingKey { key, is_tested: true, .. } => Some(key),
        _ => None,
    };
    let tested: FxHashSet<&String> = context.shape_notes().iter().filter_map(tested_key).collect();
    let mut seen = FxHashSet::default();
    for note in context.shape_notes() {
        let ShapeFault::MissingKey { key, known, .. } = &note.fault else { continue };
        let expression = &context.page.expressions[note.expression];
        if let Some(word) = hyphenated_key(note, context.page) {
            findings.report(expression.element(), || {
                expression.place(hyphen_message(note.span, word, true))
            });
            continue;
        }
        // `row3` beside `row2` is no slip.
        let is_slip = |other: &String| {
            !key.contains(|c: char| c.is_ascii_digit())
                && key.len() > 2
                && strsim::osa_distance(key, other) == 1
        };
        if !seen.insert((note.expression, key))
            || (tested.contains(key) && !known.iter().any(is_slip))
            || context.may_define(Definition::Other, key)
        {
            continue;
        }
        findings.report(expression.element(), || {
            let message = Message::new(
                note.span,
                format!("nothing sets the key {}, so this is always null", quoted(key)),
            );
            expression.place(
                message.maybe_help(
                    Help::did_you_mean(key, known.iter().map(String::as_str))
                        .map(|it| it.replacing_only(is_name)),
                ),
            )
        });
    }
}

/// The key such as `is-open` that the state has, where a note is about its first part.
pub fn hyphenated_key<'a>(note: &Note, page: &'a Page) -> Option<&'a str> {
    let ShapeFault::MissingKey { known, .. } = &note.fault else { return None };
    let (word, _) = hyphenated_word(note.span.start(), &page.expressions[note.expression])?;
    known.iter().any(|key| key == word).then_some(word)
}

/// The word such as `my-cart` that begins before this offset or at it, and whether a dot is before it.
pub fn hyphenated_word<'a>(at: usize, expression: &'a Expression) -> Option<(&'a str, bool)> {
    const LONGEST_WORD: usize = 100;
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    let (text, (before, after)) = (expression.text(), expression.text().split_at(at));
    let start = at - before.bytes().rev().take(LONGEST_WORD).take_while(is_part).count();
    let end = at + after.bytes().take(LONGEST_WORD).take_while(is_part).count();
    text[start..end].contains('-').then(|| (&text[start..end], text[..start].ends_with('.')))
}

pub fn hyphen_message(span: Span<InExpression>, word: &str, is_key: bool) -> Message<InExpression> {
    let text = format!("the hyphen in {} subtracts, so that name is never read", quoted(word));
    Message::new(span, text).help(match is_key {
        true => format!("write `['{word}']` in place of `.{word}`"),
        false => format!("write `global['{word}']`"),
    })
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<amp-state id=s><script type=application/json>{"a": []}</script></amp-state><p [hidden]=!s.error [text]="s.error + s.a[0].b + s.a.length">"#,r#"<amp-state id=s><script type=application/json>{"a": 1}</script></amp-state><p [text]="s.other || s.a"><a on="tap:AMP.setState({s: {b: s.c}})" [text]=s.b.d><a on="tap:AMP.setState({s: {c: {d: 1}}})">"#, r#"<amp-state id=s src=/s></amp-state><p [text]=s.a.b>"#, r#"<amp-state id=s><script type=application/json>{}</script></amp-state><a on="tap:AMP.setState({s: {[n]: 1}})" [text]=s.a>"#])
        .invalid([r#"<amp-state id=s><script type=application/json>{"a": [1]}</script></amp-state><p [text]="s.a.«lenght» ? s.a.lenght : 0">"#,r#"<amp-state id=s><script type=application/json>{"rows": [{"price": 1}]}</script></amp-state><p [text]="s.rows.filter(r => r.«prcie» > 0)[n].«cost»">"#, r#"<amp-state id=s><script type=application/json>{"x": {"open": 1}}</script></amp-state><a on="tap:AMP.setState({t: s[n]})" [hidden]="!t.«opne»">"#, r#"<amp-state id=s><script type=application/json>{"a": 1}</script></amp-state><amp-bind-macro id=f arguments=o expression=o.«b»></amp-bind-macro><p [text]=f(s)>"#])
        // A number that is too large for a float hides nothing, and nor does an escape in a key.
        .invalid([r#"<amp-state id=s><script type=application/json> [{"n": 1e999}, {"\u0061": {"b": "]}\""}}] </script></amp-state><p [text]="s[0].a.b + s[1].a.«c»">"#])
        .invalid([r#"<a on="tap:AMP.setState({s: {'is-open': 1, 'row-2': 1}})" [hidden]="!s.«is»-open" [text]="s.«row»-2">"#])
        .snapshot();
}
