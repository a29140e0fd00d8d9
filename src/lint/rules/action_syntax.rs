use super::{Basis, Check, Context, ERROR, Findings, Message, Rule};
use crate::amp::actions;
use crate::diagnostic::Help;
use crate::page::action::Action;
use crate::spec::actions::STATE_ACTIONS;
use crate::spec::components::GLOBAL_ACTIONS;
use crate::text::InValue;
use crate::text::wording::quoted;

pub static RULE: Rule = Rule {
    name: "action-syntax",
    summary: "An `on` attribute does not parse, or calls AMP wrongly",
    explanation: "\
`on` has a grammar of its own: `event:target.method(arguments)`, with `,` between the actions of
one event and `;` between events. One mistake disables the whole attribute. `AMP.setState` takes a
single object literal, whose end AMP finds by counting braces, even those inside strings.",
    invalid: r#"<button on="tap:AMP.setState({n: 1}); menu.hide">Go</button>"#,
    valid: r#"<button on="tap:AMP.setState({n: 1}), menu.hide">Go</button>"#,
    check: Check::Page(check),
    finds_refused_code: true,
    basis: Basis::Syntax,
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    for handlers in &context.page.handlers {
        let code = &handlers.code;
        let text = handlers.text();
        if let Some(error) = handlers.error() {
            findings.report(code.element, || code.place(error.message_quoting(text, code.value())));
        }
        for message in handlers
            .actions()
            .filter(|action| !code.is_templated(action.span))
            .filter_map(|action| misuse(action, text))
        {
            findings.report(code.element, || code.place(message));
        }
    }
}

fn misuse(action: &Action, text: &str) -> Option<Message<InValue>> {
    let target = action.target.of(text);
    let method = action.method(text);
    if !action.is_global(text) {
        let means_amp = STATE_ACTIONS.contains(&method) && target.eq_ignore_ascii_case("amp");
        return means_amp.then(|| {
            Message::new(action.target, format!("AMP looks for an element with the id `{target}`"))
                .help("write `AMP` in capitals")
        });
    }
    if actions::on_amp(method).is_none() {
        let message = Message::new(
            action.method.unwrap_or(action.target),
            format!("`AMP` has no action {}", quoted(method)),
        );
        return Some(message.maybe_help(Help::did_you_mean(
            method,
            GLOBAL_ACTIONS.iter().map(|known| known.name),
        )));
    }
    (action.sets_state(text) && action.object.is_none()).then(|| {
        Message::new(action.span, format!("`AMP.{method}` needs an object literal"))
            .help(format!("write `AMP.{method}({{name: value}})`"))
    })
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, on};
    Tester::new(&RULE)
        .valid(
            [
                "tap:AMP.setState({a: '{}'}),menu.hide;change:AMP.print",
                "change:a.toggleChecked(force=event.checked)",
                "{{actions}}",
                "tap:row-{{id}}.hide",
                "tap:AMP.setState({{{json}}})",
                "{{event}}:AMP.setState({a:{{id}}})",
                "tap:a.hide{{#b}},b.show{{/b}}",
            ]
            .map(on),
        )
        .invalid(
            [
                "tap:AMP.setState({a: '«}»'})",
                "tap:AMP.setState({a: 'x«{»'})",
                "tap:AMP.setState({a: 1}«}»)",
                "tap:AMP.setState(n «?» {a: 1} : {})",
                "tap:AMP.«setstate»({a: 1})",
                "tap:«amp».setState({a: 1})",
                "tap:«AMP.setState()»",
                "tap:a.hide, change«:»b.show",
                "«menu».toggle",
                "tap:AMP.setState(«{a: {{id}}}»",
            ]
            .map(on),
        )
        .invalid(["<amp-action-macro id=x execute='a.hide «b».hide'>"])
        .snapshot();
}
