use super::{Basis, Check, Context, Findings, Message, Rule, WARNING};
use crate::expr::{Expr, Kind, UnaryOp};
use crate::lint::calls::ActionCall;
use crate::text::wording::{counted, did_you_mean, quoted};

pub static RULE: Rule = Rule {
    name: "null-argument",
    summary: "An argument is null or ignored",
    explanation: "\
An action's argument can be a literal or a field of `event`, but never state. AMP ignores one whose
name it does not know. A macro's parameter that a call leaves out is undefined.",
    invalid: r#"<button on="tap:tip.scrollTo(duration=settings.speed)">Go</button><p id="tip"></p>"#,
    valid: r#"<button on="tap:tip.scrollTo(duration=200)">Go</button><p id="tip"></p>"#,
    check: Check::Page(check),
    basis: Basis::WholeCode,
    ..WARNING
};

const NUMBER_ARGUMENTS: &[&str] = &["index", "duration", "delta", "percent", "time", "offset"];

fn check(context: &Context, findings: &mut Findings) {
    check_actions(context, findings);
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
            let meant = (!spec.takes(name)).then(|| did_you_mean(name, spec.arguments())).flatten();
            let meant = meant.or_else(|| unknown_parameter(call, name));
            let is_word = NUMBER_ARGUMENTS.contains(&name)
                && code.attribute.is("on")
                && !argument.is_path
                && call.text(argument.value).starts_with(char::is_alphabetic);
            // A null class throws, so that is an `invalid-action`.
            let message = if let Some(help) = meant {
                Message::new(
                    argument.name,
                    format!("`{}` ignores the argument {}", spec.name, quoted(name)),
                )
                .help(help)
            } else if is_word || (call.handlers.reads_state(argument) && name != "class") {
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

/// The help for an argument that an action macro does not declare.
fn unknown_parameter(call: &ActionCall, name: &str) -> Option<String> {
    let declared =
        call.target.filter(|target| target.is("amp-action-macro"))?.value("arguments")?;
    let is_declared = declared.split(',').any(|parameter| parameter.trim() == name);
    (!is_declared).then(|| format!("the macro takes {}", quoted(&declared)))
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
        .snapshot();
}
