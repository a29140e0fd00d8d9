use super::{Check, Context, ERROR, Findings, Message, Rule};
use crate::amp::bindings::BindingFault;
use crate::amp::{Profile, actions};
use crate::page::Page;
use crate::spec::limits::MAX_EMAIL_BYTES;
use crate::text::wording::{grouped, quoted};

pub static RULE: Rule = Rule {
    name: "email-restriction",
    summary: "An AMP email uses something that only pages may",
    explanation: "\
In `<html ⚡4email>` or `<html amp4email>`, `src`, `srcset`, `href` and `xlink:href` cannot be
bound, and `<amp-state>` cannot have `src`. Only some actions run: the target `AMP` has just `setState`.
The document may have at most 200,000 bytes.",
    invalid: r#"<html amp4email>
<button on="tap:AMP.pushState({n: 1})">Go</button>"#,
    valid: r#"<html amp4email>
<button on="tap:AMP.setState({n: 1})">Go</button>"#,
    check: Check::Page(check),
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    if context.page.profile == Profile::Email {
        check_size(context.page, findings);
        check_addresses(context.page, findings);
        check_actions(context, findings);
    }
}

fn check_size(page: &Page, findings: &mut Findings) {
    let bytes = page.document.source.len();
    if bytes > MAX_EMAIL_BYTES
        && let Some(html) = page.document.first("html")
    {
        let text = format!(
            "the email is {} bytes, and AMP allows {}",
            grouped(bytes),
            grouped(MAX_EMAIL_BYTES)
        );
        findings.report(html.id, || Message::new(html.name_span(), text));
    }
}

fn check_addresses(page: &Page, findings: &mut Findings) {
    for binding in
        page.bindings.iter().filter(|binding| binding.fault == Some(BindingFault::InEmail))
    {
        let code = &page.expressions[binding.expression].code;
        findings.report(code.element, || {
            Message::new(
                code.attribute.name_span,
                format!("an email cannot bind `{}`", page.property(binding)),
            )
            .help("write one element for each address, and bind `hidden`")
        });
    }
    for state in &page.states {
        if let Some(src) = page.document.element(state.element).attribute("src") {
            findings.report(state.element, || {
                Message::new(src.name_span, "`<amp-state>` cannot have `src` in an email")
                    .help("put the JSON inline, or fetch with `<amp-list>`")
            });
        }
    }
}

fn check_actions(context: &Context, findings: &mut Findings) {
    for call in context.calls().iter().filter(|call| {
        call.spec.is_some() && actions::check(call.spec, Profile::Email, false).is_err()
    }) {
        let code = &call.handlers.code;
        findings.report(code.element, || {
            let text = format!("an email cannot run {}", quoted(call.text(call.head())));
            let help = call.target.is_none().then_some("`AMP.setState` is its only `AMP` action");
            code.place(Message::new(call.action.span, text).maybe_help(help))
        });
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{SCRIPT, Tester};
    let email = |mark: &str, body: &str| format!("<html {mark}>{SCRIPT}\n{body}");
    Tester::new(&RULE)
        .valid([
            email("amp", "<a [href]=1 on=tap:AMP.print>"),
            email("amp4email", "<a [class]=null on=tap:AMP.{{action}}>"),
            "<html amp4email>".to_owned() + &" ".repeat(200_000 - 16),
        ])
        .invalid([
            email("amp4email", "<a «data-amp-bind-href»=1 on=tap:«AMP.print»>"),
            email("⚡4email", "<amp-state id=s «src»=/s.json></amp-state>"),
            email("⚡\u{fe0f}4email", "<amp-img «[src]»=1>"),
            email("{{#if amp}}⚡4email{{/if}}", "<a «[href]»=1>"),
            "<«html» amp4email>\n".to_owned() + &" ".repeat(200_000 - 16),
        ])
        .snapshot();
}
