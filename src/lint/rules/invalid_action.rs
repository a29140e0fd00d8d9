use super::{Basis, Check, Context, ERROR, Findings, Message, Rule};
use crate::diagnostic::Help;
use crate::lint::calls::ActionCall;
use crate::markup::html::Element;
use crate::page::Page;
use crate::page::action::Argument;
use crate::spec::components::ActionSpec;
use crate::spec::documents::STATE_SOURCES;
use crate::text::InValue;
use crate::text::wording::{counted, nearest, quoted};

pub static RULE: Rule = Rule {
    name: "invalid-action",
    summary: "An element lacks an action, or an action lacks an argument that it can use",
    explanation: "\
Every element has `show`, `hide`, `toggleVisibility`, `toggleClass`, `toggleChecked`, `focus`,
`scrollTo` and `copy`. Any other action belongs to a component or a form, and only some of those
have one that a bare id runs. A component that ampgen does not know may have any.
A bare word is passed as text, so it cannot stand for a number or a boolean.",
    invalid: r#"<button on="tap:tip.open">Tip</button><p id="tip" hidden>Try this.</p>"#,
    valid: r#"<button on="tap:tip.show">Tip</button><p id="tip" hidden>Try this.</p>"#,
    check: Check::Page(check),
    basis: Basis::WholeCode,
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    for call in context.calls() {
        let fault = match call.spec {
            Some(spec) => missing_argument(call, spec)
                .or_else(|| unusable_argument(call, spec))
                .or_else(|| missing_slide(call, context.page))
                .or_else(|| hidden_by_layout(call))
                .or_else(|| state_without_source(call, context.page)),
            // `dead-action` reports it, since the page works.
            None if call.is_close_by_tap() => None,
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
    let help = Help::did_you_mean(call.method(), names())
        .unwrap_or_else(|| format!("it has {choices} and a few more").into());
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
        Some(stray) => {
            let written = call.text(stray.name);
            let help = format!("write `{missing}` in place of {}", quoted(written));
            Message::new(stray.name, text).help(Help::replacing(written, missing, help))
        }
        None => {
            Message::new(call.action.span, text).help(format!("write `{}({missing}=…)`", spec.name))
        }
    })
}

fn unusable_argument(call: &ActionCall, spec: &ActionSpec) -> Option<Message<InValue>> {
    let is_number = |argument: &Argument| {
        let is_quoted = call.handlers.text()[..argument.value.start()].ends_with(['\'', '"']);
        !is_quoted && call.text(argument.value).bytes().all(|byte| byte.is_ascii_digit())
    };
    let fault = |argument: &Argument| {
        let (name, value) = (call.text(argument.name), call.literal(argument)?);
        let (wanted, help) = match name {
            // Without a duration AMP still scrolls, so `null-argument` reports that.
            "duration" => return None,
            _ if call.wants_number(spec, argument) && call.is_word(argument) => (
                "a number",
                "write a number or a field of `event`; to follow state, bind an attribute of the target",
            ),
            "force"
                if spec.arguments().any(|own| own == name)
                    && !matches!(value, "true" | "false") =>
            {
                ("a boolean", "write `true`, `false` or a field of `event`")
            }
            "class" if spec.name == "toggleClass" && value.contains(' ') => {
                ("one class", "write one action for each class")
            }
            "class" if spec.name == "toggleClass" && is_number(argument) => {
                let text = "`class` needs text and gets a number, so `toggleClass` fails";
                return Some(Message::new(argument.value, text).help("put it in quotes"));
            }
            _ => return None,
        };
        let text = format!(
            "`{name}` needs {wanted} and gets the text {}, so `{}` fails",
            quoted(value),
            spec.name
        );
        Some(Message::new(argument.value, text).help(help))
    };
    call.action.arguments.iter().find_map(fault)
}

fn missing_slide(call: &ActionCall, page: &Page) -> Option<Message<InValue>> {
    /// Each call counts the slides anew, so only this many are counted.
    const MAX_SLIDES: usize = 100;
    let carousel =
        call.target.filter(|it| it.is("amp-carousel") && call.method() == "goToSlide")?;
    let argument = call.argument("index")?;
    let index: usize = call.literal(argument)?.parse().ok().filter(|index| *index < MAX_SLIDES)?;
    let is_slide = |it: &Element| it.parent().is_some_and(|parent| parent.id == carousel.id);
    let count = carousel.descendants().filter(is_slide).take(index + 1).count();
    let is_certain = || page.is_self_contained() && page.is_fixed(carousel.content());
    ((1..=index).contains(&count) && is_certain()).then(|| {
        let text = format!("the carousel has {}, so nothing happens", counted(count, "slide"));
        Message::new(argument.value, text).help("slides are numbered from 0")
    })
}

fn state_without_source(call: &ActionCall, page: &Page) -> Option<Message<InValue>> {
    let state = call.target.filter(|it| it.is("amp-state") && call.method() == "refresh")?;
    let may_have = STATE_SOURCES.iter().any(|name| state.has(name))
        || page.has_unknown_attributes(state)
        || !page.is_fixed(state.start_tag());
    (!may_have).then(|| {
        Message::new(call.head(), "this state has no `src`, so AMP refuses to refresh it")
            .help("give it a `src`, or write `AMP.setState`")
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
        .valid([
            r#"<amp-carousel id=c>{% for x in y %}<p></p>{% endfor %}</amp-carousel><a on=tap:c.goToSlide(index=5)>"#,
            r#"<amp-carousel id=c></amp-carousel><a on="tap:c.goToSlide(index='1'),c.goToSlide(index=-1),c.goToSlide(index={{i}})">"#,
            r#"<amp-carousel id=c></amp-carousel><amp-action-macro id=m arguments=to execute=c.goToSlide(index=to)></amp-action-macro><a on=tap:m.execute(to=1)>"#,
        ])
        .invalid([
            r#"<amp-carousel id=c></amp-carousel><amp-action-macro arguments=to execute=c.goToSlide(index=«last»)></amp-action-macro>"#,
            r#"<script src=/v0/amp-selector-0.1.js></script><amp-selector id=s></amp-selector><a on="tap:s.selectUp(delta=«n»)">"#,
            r#"<a on="tap:a.toggleClass(class=x,force=«n»),a.toggleClass(class='«x y»')">"#,
            r#"<amp-carousel id=c><p><b></b></p></amp-carousel><a on=tap:c.goToSlide(index=0),c.goToSlide(index=«1»)>"#,
            r#"<amp-state id=s></amp-state><a on=tap:«s.refresh»>"#,
        ])
        .snapshot();
}
