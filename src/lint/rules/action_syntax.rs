use super::{Context, Findings, Rule, Severity};
use crate::page::action::Action;
use crate::text::wording::{Advice, did_you_mean, quoted};

pub static RULE: Rule = Rule {
    name: "action-syntax",
    severity: Severity::Error,
    summary: "An `on` attribute does not parse, or calls AMP wrongly",
    explanation: "\
`on` has a grammar of its own: `event:target.method(arguments)`, with `,` between the actions of
one event and `;` between events. One slip disables the whole attribute. `AMP.setState` takes a
single object literal, whose end AMP finds by counting braces, even those inside strings.",
    faulty: r#"<button on="tap:AMP.setState({n: 1}); menu.hide">Go</button>"#,
    mended: r#"<button on="tap:AMP.setState({n: 1}), menu.hide">Go</button>"#,
    check,
};

const AMP_METHODS: &[&str] = &[
    "setState",
    "pushState",
    "navigateTo",
    "closeOrNavigateTo",
    "scrollTo",
    "goBack",
    "print",
    "copy",
    "optoutOfCid",
    "toggleTheme",
];

fn check(context: &Context, findings: &mut Findings) {
    for handlers in &context.page.handlers {
        let (code, text) = (&handlers.code, handlers.text());
        if let Some(error) = &handlers.error {
            findings.report(code.element, || code.place(error.advice(text)));
        }
        for advice in handlers
            .actions()
            .filter(|action| !code.is_templated(action.span))
            .filter_map(|action| misuse(action, text))
        {
            findings.report(code.element, || code.place(advice));
        }
    }
}

fn misuse(action: &Action, text: &str) -> Option<Advice> {
    let (target, method) = (action.target.of(text), action.method(text));
    if !action.is_global(text) {
        let means_amp =
            matches!(method, "setState" | "pushState") && target.eq_ignore_ascii_case("amp");
        return means_amp.then(|| {
            Advice::new(action.target, format!("AMP looks for an element with the id `{target}`"))
                .help("write `AMP` in capitals")
        });
    }
    if !AMP_METHODS.contains(&method) {
        let advice = Advice::new(
            action.method.unwrap_or(action.target),
            format!("`AMP` has no action {}", quoted(method)),
        );
        return Some(advice.maybe_help(did_you_mean(method, AMP_METHODS.iter().copied())));
    }
    (action.sets_state(text) && action.object.is_none()).then(|| {
        Advice::new(action.span, format!("`AMP.{method}` needs an object literal"))
            .help(format!("write `AMP.{method}({{name: value}})`"))
    })
}
