use super::{Basis, Check, Context, Findings, Message, Rule, WARNING};
use crate::diagnostic::Help;
use crate::expr::{Expr, Kind, UnaryOp};
use crate::lint::calls::ActionCall;
use crate::spec::components::actions;
use crate::text::wording::{counted, quoted};

pub static RULE: Rule = Rule {
    name: "null-argument",
    summary: "An argument is null or ignored",
    explanation: "\
An action's argument can be a literal or a field of `event`, but never state. AMP ignores one whose
name it does not know. A macro's parameter that a call leaves out is undefined, and an argument too
many is dropped. A bare word is text: where the target is in another file, one that stands for a number is reported here.",
    invalid: r#"<button on="tap:tip.scrollTo(duration=settings.speed)">Go</button><p id="tip"></p>"#,
    valid: r#"<button on="tap:tip.scrollTo(duration=200)">Go</button><p id="tip"></p>"#,
    check: Check::Page(check),
    basis: Basis::WholeCode,
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    check_actions(context, findings);
    check_numbers(context, findings);
    check_macro_calls(context, findings);
}

fn check_actions(context: &Context, findings: &mut Findings) {
    for call in context.calls().iter().filter(|call| call.is_known(call.action.span)) {
        // `invalid-action` reports those that AMP refuses.
        let Some(spec) = call.spec else { continue };
        if spec.required_arguments().any(|name| call.argument(name).is_none()) {
            continue;
        }
        let code = &call.handlers.code;
        for argument in &call.action.arguments {
            let name = call.text(argument.name);
            let meant =
                (!spec.takes(name)).then(|| Help::did_you_mean(name, spec.arguments())).flatten();
            let meant = meant.or_else(|| unknown_parameter(call, name));
            // A null class throws, so that is an `invalid-action`.
            let message = if let Some(help) = meant {
                Message::new(
                    argument.name,
                    format!("`{}` ignores the argument {}", spec.name, quoted(name)),
                )
                .help(help)
            } else if call.handlers.reads_state(argument) && name != "class" {
                Message::new(
                    argument.value,
                    "an argument cannot read state, so this does not have its value",
                )
                .help("bind an attribute of the target, or quote the value if it is text")
            } else {
                continue;
            };
            findings.report(code.element, || code.place(message));
        }
    }
}

/// Reports a word in place of a number, except where the action is known to fail: `invalid-action` has those.
fn check_numbers(context: &Context, findings: &mut Findings) {
    for call in context.calls() {
        for argument in call.action.arguments.iter().filter(|it| call.is_known(it.value)) {
            let name = call.text(argument.name);
            let is_lost = match call.spec {
                Some(spec) => {
                    name == "duration"
                        && call.wants_number(spec, argument)
                        && call.is_word(argument)
                }
                None => {
                    call.component.is_none()
                        && (call.is_word(argument) || call.handlers.reads_state(argument))
                        && actions()
                            .any(|it| it.name == call.method() && call.wants_number(it, argument))
                }
            };
            if is_lost {
                findings.report(call.owner.id, || {
                    let text =
                        format!("`{name}` needs a number, and an argument cannot read a variable");
                    let help =
                        "write a number or a field of `event`, or have the template print one";
                    call.handlers.code.place(Message::new(argument.value, text).help(help))
                });
            }
        }
    }
}

/// The help for an argument that an action macro does not declare.
fn unknown_parameter(call: &ActionCall, name: &str) -> Option<Help> {
    let declared =
        call.target.filter(|target| target.is("amp-action-macro"))?.value("arguments")?;
    let is_declared = declared.split(',').any(|parameter| parameter.trim() == name);
    (!is_declared).then(|| format!("the macro takes {}", quoted(&declared)).into())
}

fn check_macro_calls(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let expressions = page
        .expressions
        .iter()
        .filter(|found| !page.definitions.is_empty() && !found.is_templated());
    for expression in expressions {
        let Some(tree) = expression.tree() else { continue };
        for call in tree.calls() {
            let Some((called, _)) = page.macros_for(expression).resolve(call) else { continue };
            let count = called.parameters.iter().filter(|name| !name.is_empty()).count();
            if let Some(extra) = call.arguments.get(count) {
                findings.report(expression.element(), || {
                    let (name, count) = (quoted(&call.name.text), counted(count, "argument"));
                    let message = Message::new(
                        extra.span,
                        format!("{name} takes {count}, so this one is dropped"),
                    );
                    expression.place(
                        message.help("remove it, or add a parameter to the macro's `arguments`"),
                    )
                });
            }
            let mut left_out = called.parameters.iter().skip(call.arguments.len());
            let Some(needed) = left_out.find(|name| needs(&called.body, &name.to_string())) else {
                continue;
            };
            findings.report(expression.element(), || {
                let text = format!(
                    "{} takes {}, so {} is undefined here",
                    quoted(&call.name.text),
                    counted(called.parameters.len(), "argument"),
                    quoted(&needed.to_string())
                );
                expression.place(Message::new(call.name.span, text))
            });
        }
    }
}

/// Whether a body uses a parameter, and never asks whether it was given.
fn needs(body: &Expr, parameter: &str) -> bool {
    let is_test = |node: &Expr| match &node.kind {
        Kind::Conditional(parts) => parts[0].is_variable(parameter),
        Kind::Unary(UnaryOp::Not, operand) => operand.is_variable(parameter),
        Kind::Binary(operator, pair) => {
            (operator.is_logical() || pair[1].kind == Kind::Null) && pair[0].is_variable(parameter)
        }
        _ => false,
    };
    body.nodes().any(|node| node.is_variable(parameter)) && !body.nodes().any(is_test)
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<amp-bind-macro id=f arguments="x,y" expression="x + (y || 0)"></amp-bind-macro><p [text]=f(1)>"#, r#"<input on="change:a.toggleClass(class=x,force=event.checked)">"#])
        .invalid([r#"<amp-action-macro id=x arguments=c execute=a.scrollTo(duration=c)></amp-action-macro><a on="tap:x.execute(«k»=1),a.scrollTo(duration=«n»)">"#,r#"<amp-bind-macro id=f arguments="x,y" expression="x + y"></amp-bind-macro><p [text]=«f»(1)>"#, r#"<a on="tap:a.toggleClass(class=x,«forse»=true),a.toggleChecked(force=«n.on»)">"#])
        .invalid([
            r#"<amp-bind-macro id=f arguments=x expression=x></amp-bind-macro><p [text]="f(1, «2», 3)">"#,
            r#"{% include 'album' %}<a on="tap:album.goToSlide(index=«i»),album-{{n}}.toggle(index=«row.i»),album.execute(index=i)">"#,
        ])
        .snapshot();
}
