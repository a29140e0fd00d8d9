use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::diagnostic::Help;
use crate::expr::{Expr, Kind, UnaryOp};
use crate::lint::calls::ActionCall;
use crate::page::Page;
use crate::text::Span;
use crate::text::wording::quoted;
use crate::wiring::EventSource;
use indexmap::IndexSet;

pub static RULE: Rule = Rule {
    name: "unknown-event-field",
    summary: "An action reads a field that its event does not have",
    explanation: "\
The field is null. A checkbox's `value` is there, but is the same whether it is ticked or not, and
that of a `<select multiple>` is only its first chosen option. An `<amp-state id=\"event\">` hides
the real event from every expression.",
    invalid: r#"<textarea on="change:AMP.setState({note: event.text})"></textarea>"#,
    valid: r#"<textarea on="change:AMP.setState({note: event.value})"></textarea>"#,
    check: Check::Page(check),
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let mut hiding_state = page.states.iter().find(|state| state.id.as_deref() == Some("event"));
    let is_hidden = hiding_state.is_some();
    for call in context.calls() {
        let reads = fields_read(call, page);
        if reads.is_empty() {
            continue;
        }
        let Some(sources) =
            context.sources(call.handlers, call.handler).filter(|found| !found.is_empty())
        else {
            continue;
        };
        for (field, span) in reads {
            let fault = fault(&field, span, &sources, call, page);
            if is_hidden && call.action.expression.is_some() {
                // Otherwise the author means the state's own field.
                let Some(state) = hiding_state.take_if(|_| fault.is_none()) else { continue };
                findings.report(call.handlers.code.element, || {
                    Message::new(
                        span,
                        "this reads the state named `event`, which hides the real event",
                    )
                    .label(page.document.element(state.element).name_span(), "that state")
                    .help("give the state another id")
                });
            } else if let Some(message) = fault {
                findings.report(call.handlers.code.element, || message);
            }
        }
    }
}

fn fields_read(call: &ActionCall, page: &Page) -> Vec<(String, Span)> {
    let paths = call
        .action
        .arguments
        .iter()
        .filter(|argument| argument.is_path && call.is_known(argument.value));
    let mut fields: Vec<_> = paths
        .filter_map(|argument| {
            let field = call.text(argument.value).strip_prefix("event.")?.split('.').next()?;
            Some((field.into(), call.handlers.code.in_document(argument.value)))
        })
        .collect();
    if let Some(expression) = call.action.expression.map(|id| &page.expressions[id])
        && let Some(tree) = expression.tree()
        && tree.parameters().all(|name| &*name.text != "event")
    {
        for node in tree.nodes().filter(|node| !expression.is_templated_at(node.span)) {
            if let Kind::Member(owner, name) = &node.kind
                && owner.is_variable("event")
            {
                fields.push((name.text.to_string(), expression.in_document(node.span)));
            }
        }
    }
    fields
}

fn fault(
    field: &str,
    span: Span,
    sources: &[EventSource],
    call: &ActionCall,
    page: &Page,
) -> Option<Message> {
    let fields = || sources.iter().flat_map(|source| source.event.fields.split_ascii_whitespace());
    let is_bare_checkbox = |source: &EventSource| {
        let control = page.document.element(source.element);
        let has_value =
            ["value", "[value]", "data-amp-bind-value"].iter().any(|name| control.has(name));
        control.value("type").is_some_and(|kind| kind == "checkbox") && !has_value
    };
    if field == "value"
        && sources.iter().all(is_bare_checkbox)
        && !call.handlers.text().contains("checked")
    {
        return Some(
            Message::new(span, "this checkbox's value is always \"on\", ticked or not")
                .help("write `event.checked`"),
        );
    }
    let is_multiple = |source: &EventSource| {
        let control = page.document.element(source.element);
        control.is("select") && control.has("multiple")
    };
    if field == "value" && sources.iter().all(is_multiple) && !only_tests_value(call, page) {
        return Some(
            Message::new(span, "this is only the first of the options that are chosen")
                .help("write `<amp-selector multiple>`, and read `event.selectedOptions`"),
        );
    }
    fields().all(|known| known != field).then(|| {
        let known: IndexSet<&str> = fields().collect();
        let text = format!(
            "{} has no field {} here, so this is null",
            quoted(call.text(call.handler.event)),
            quoted(field)
        );
        let all = || {
            (!known.is_empty())
                .then(|| format!("it has {}", Vec::from_iter(known.clone()).join(", ")).into())
        };
        Message::new(span, text)
            .maybe_help(Help::did_you_mean(field, known.iter().copied()).or_else(all))
    })
}

/// Whether the action asks no more of `event.value` than whether it is empty.
fn only_tests_value(call: &ActionCall, page: &Page) -> bool {
    let Some(tree) = call.action.expression.and_then(|id| page.expressions[id].tree()) else {
        return false;
    };
    let is_value =
        |node: &Expr| matches!(&node.kind, Kind::Member(owner, _) if owner.is_variable("event"));
    let is_test = |node: &&Expr| match &node.kind {
        Kind::Unary(UnaryOp::Not, operand) => is_value(operand),
        Kind::Conditional(parts) => is_value(&parts[0]),
        Kind::Binary(operator, pair) => {
            operator.is_comparison()
                && is_value(&pair[0])
                && pair[1].as_string().is_some_and(|it| it.is_empty())
        }
        _ => false,
    };
    tree.nodes().filter(is_test).count() == tree.nodes().filter(|node| is_value(node)).count()
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<div on="change:AMP.setState({n: event.checked})"><select></select><input></div>"#, r#"<amp-chart on="pick:AMP.setState({n: event.star})">"#])
        .invalid([r#"<form on="submit-success:AMP.setState({n: «event.ref»})"></form>"#, r#"<input type=checkbox on="change:AMP.setState({n: «event.value»}),a.toggleChecked(force=«event.chekced»)">"#, r#"<amp-state id=event><script type=application/json>{}</script></amp-state><input on="change:AMP.setState({n: «event.value»})">"#])
        .valid([r#"<select multiple on="change:AMP.setState({n: event.value != '', m: !event.value})"></select>"#])
        .invalid([r#"<select multiple on="change:AMP.setState({n: «event.value»})"></select>"#])
        .snapshot();
}
