use super::{Basis, Check, Context, ERROR, Findings, Message, Rule};
use crate::expr::eval::JsonError;
use crate::markup::html::Document;
use crate::page::{State, StateFault};
use crate::spec::limits::MAX_STATE_BYTES;
use crate::text::wording::grouped;
use crate::text::{InValue, Span};

pub static RULE: Rule = Rule {
    name: "invalid-state",
    summary: "An `<amp-state>` cannot be read",
    explanation: "\
State needs an `id`, and either a `src` or one `<script type=\"application/json\">` child with
strict JSON. Otherwise everything that reads it gets null. AMP's validator also refuses more than
100,000 bytes of it, and `<!--` in it.",
    invalid: r#"<amp-state id="cart"><script type="application/json">{"items": 2,}</script></amp-state>"#,
    valid: r#"<amp-state id="cart"><script type="application/json">{"items": 2}</script></amp-state>"#,
    check: Check::Page(check),
    finds_refused_code: true,
    basis: Basis::Syntax,
    reports_code_once: true,
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    for state in &context.page.states {
        if let Some(fault) = state.fault {
            findings.report(state.element, || message(state, fault, &context.page.document));
        }
    }
}

fn message(state: &State, fault: StateFault, document: &Document) -> Message {
    let name = |element| document.element(element).name_span();
    let wanted = "put the JSON in one `<script type=\"application/json\">`";
    match fault {
        StateFault::NoId => Message::new(name(state.element), "`<amp-state>` has no `id`")
            .help("the id is the name that expressions read it by"),
        StateFault::JsonOutsideScript => {
            Message::new(name(state.element), "AMP ignores JSON that is not in a script")
                .help(wanted)
        }
        StateFault::SecondChild(child) => Message::new(
            name(child),
            "`<amp-state>` has more than one child, so AMP ignores them all",
        )
        .help(format!("{wanted}, and close the element after it")),
        StateFault::NotJsonScript(child) => {
            Message::new(name(child), "the child of `<amp-state>` is not a JSON script")
                .help(wanted)
        }
        StateFault::InvalidJson { json, error } => json_message(json.of(document.source), error)
            .map_spans(|span| span.shifted(json.start())),
        StateFault::HasComment(span) => {
            Message::new(span, "AMP's validator refuses `<!--` in a state")
                .help(r"write `\u003c!--`")
        }
        StateFault::TooLarge { json, bytes } => {
            let text = format!(
                "state is {} bytes, and AMP's validator allows {}",
                grouped(bytes),
                grouped(MAX_STATE_BYTES)
            );
            Message::new(Span::sized(json.start(), 1), text).help("load it with `src`, or split it")
        }
    }
}

fn json_message(json: &str, error: JsonError) -> Message<InValue> {
    let (before, rest) = json.split_at(json.floor_char_boundary(error.offset));
    let here = Span::new(before.len(), json.ceil_char_boundary(before.len() + 1));
    let before = before.trim_end();
    let previous =
        Span::new(json.floor_char_boundary(before.len().saturating_sub(1)), before.len());
    let fault = error.fault.to_string();
    let (span, cause, help) = match rest.chars().next() {
        None if before.is_empty() => (here, "it is empty", Some("write `{}`")),
        None => (previous, &*fault, Some("close every `{`, `[` and `\"`")),
        Some('}' | ']') if before.ends_with(',') => {
            (previous, "it has a trailing comma", Some("remove the comma"))
        }
        Some('\'' | '‘' | '’' | '“' | '”') => {
            (here, "strings need straight double quotes", Some("write `\"`"))
        }
        Some('&') => (
            here,
            "it is HTML-escaped",
            Some("a script's text is never decoded: write `\"` itself, not `&quot;`"),
        ),
        Some('/') => (here, "JSON has no comments", None),
        _ => (here, &*fault, None),
    };
    Message::new(span, format!("state is not valid JSON: {cause}")).maybe_help(help)
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, state};
    let string = |length: usize| format!("\n\"{}\"", "a".repeat(length - 3));
    Tester::new(&RULE)
        .valid(
            [
                r#"["\ud800", 1e999]"#,
                &string(100_000),
                "{{{json}}}",
                r#"{"a": {{n}}, {{key}}: "{{s}}"}"#,
                "[{% for x in xs %}{{x}}{% unless forloop.last %},{% endunless %}{% endfor %}]",
                r#"{"a": *|N|*}"#,
                r#"{% capture x %}Hi{% endcapture %}{"p": {{ {"a": {"b": 1}} | tojson }} }"#,
            ]
            .map(state),
        )
        .valid(["<amp-state id=s><script type=APPLICATION/JSON>1</script></amp-state>"])
        .invalid(
            [
                "«»",
                "{\n\"é\": 1,\n«b»: 2}",
                "[1 «2»]",
                "[«1»",
                "[«'»a']",
                "{«&»quot;a&quot;: 1}",
                "[1] «/»/ one",
                r#"{"a": {{n}}«,»}"#,
                &format!("« »{}", string(100_000)),
            ]
            .map(state),
        )
        .invalid([
            r#"<«amp-state» id=s>{"a": 1}</amp-state>"#,
            "<amp-state id=s><«script»>{}</script></amp-state>",
            "<amp-state id=s><script type=application/json>1</script><«p»></amp-state>",
            "<«amp-state» src=/></amp-state>",
        ])
        .snapshot();
}
