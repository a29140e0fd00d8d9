use super::{Basis, Check, Context, ERROR, Findings, Message, Rule};
use crate::lint::calls::ActionCall;
use crate::spec::components::ActionSpec;
use crate::text::InValue;
use crate::text::wording::{did_you_mean, nearest, quoted};

pub static RULE: Rule = Rule {
    name: "invalid-action",
    summary: "An element lacks an action, or an action lacks an argument",
    explanation: "\
Every element has `show`, `hide`, `toggleVisibility`, `toggleClass`, `toggleChecked`, `focus`,
`scrollTo` and `copy`. Any other action belongs to a component or a form, and only some of those
have one that a bare id runs. A component that ampgen does not know may have any.",
    invalid: r#"<button on="tap:tip.open">Tip</button><p id="tip" hidden>Try this.</p>"#,
    valid: r#"<button on="tap:tip.show">Tip</button><p id="tip" hidden>Try this.</p>"#,
    check: Check::Page(check),
    basis: Basis::WholeCode,
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    for call in context.calls() {
        let fault = match call.spec {
            Some(spec) => missing_argument(call, spec).or_else(|| hidden_by_layout(call)),
            None => unknown_action(call),
        };
        if let Some(message) = fault {
            findings.report(call.handlers.code.element, || call.handlers.code.place(message));
        }
    }
}

fn unknown_action(call: &ActionCall) -> Option<Message<InValue>> {
    let (component, tag) = (call.component?, call.target?.name());
    let names = || component.all_actions().map(|spec| spec.name);
    let own = component.actions.iter().map(|spec| spec.name);
    let choices = own.chain(["show", "hide", "toggleVisibility"]).collect::<Vec<_>>().join(", ");
    let text = match call.action.method {
        Some(_) => format!("`<{tag}>` has no action {}, so nothing happens", quoted(call.method())),
        None => format!("`<{tag}>` has no default action, so nothing happens"),
    };
    let help = did_you_mean(call.method(), names())
        .unwrap_or_else(|| format!("it has {choices} and a few more"));
    Some(Message::new(call.action.method.unwrap_or(call.action.target), text).help(help))
}

fn missing_argument(call: &ActionCall, spec: &ActionSpec) -> Option<Message<InValue>> {
    let arguments = &call.action.arguments;
    // A template may supply any name, and one that supplies a value may add more.
    if call.action.object.is_some() || !call.is_known(call.action.span) {
        return None;
    }
    if let Some(class) = call.argument("class").filter(|class| call.handlers.reads_state(class)) {
        let text = "an argument cannot read state, so this class is null and AMP throws";
        return Some(Message::new(class.value, text).help("bind `[class]` instead"));
    }
    let missing = spec.required_arguments().find(|name| call.argument(name).is_none())?;
    let text =
        format!("`{}` needs the argument `{missing}`, and does nothing without it", spec.name);
    let strays = || arguments.iter().filter(|argument| !spec.takes(call.text(argument.name)));
    let closest = strays().find(|stray| nearest(call.text(stray.name), [missing]).is_some());
    Some(match closest.or(strays().next()) {
        Some(stray) => Message::new(stray.name, text)
            .help(format!("write `{missing}` in place of {}", quoted(call.text(stray.name)))),
        None => {
            Message::new(call.action.span, text).help(format!("write `{}({missing}=…)`", spec.name))
        }
    })
}

fn hidden_by_layout(call: &ActionCall) -> Option<Message<InValue>> {
    let is_nodisplay = call.target?.value("layout").is_some_and(|layout| layout == "nodisplay");
    let has_open = call.component?.actions.iter().any(|spec| spec.name == "open");
    (is_nodisplay && call.method() == "show" && call.target?.name().starts_with("amp-")).then(
        || {
            Message::new(call.head(), "AMP refuses to show an element with `layout=\"nodisplay\"`")
                .help(if has_open {
                    "write `open`"
                } else {
                    "give it another layout, and `hidden`"
                })
        },
    )
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([
            r#"<amp-chart id=c></amp-chart><a on=tap:c.spin>"#,
            r#"<amp-sidebar id=c></amp-sidebar><a on=tap:c>"#,
            r#"<a on="tap:a.{{method}},a.toggleClass({{arguments}})">"#,
        ])
        .invalid([
            r#"<a on=tap:a.«hdie»,«b»>"#,
            r#"<a on="tap:a.toggleClass(«clas»=x),«AMP.navigateTo()»,a.toggleClass(class=«n.x»)">"#,
            r#"<amp-lightbox id=c layout=nodisplay></amp-lightbox><a on=tap:«c.show»>"#,
        ])
        .snapshot();
}
