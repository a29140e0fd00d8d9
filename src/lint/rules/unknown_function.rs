use super::{Check, Context, ERROR, Findings, Message, Remedy, Rule};
use crate::diagnostic::Help;
use crate::expr::{Call, Span};
use crate::page::{ExpressionId, ExpressionKind, Page};
use crate::spec::builtins::{self, Receiver};
use crate::spec::limits::MAX_OPERANDS;
use crate::text::wording::quoted;
use crate::text::{Edit, InExpression};
use crate::wiring::Definition;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::LazyCell;

pub static RULE: Rule = Rule {
    name: "unknown-function",
    summary: "An expression calls something that amp-bind does not have",
    explanation: "\
amp-bind has a short list of functions and methods, and no `Math`, `JSON` or `Date`. A macro can
call only the macros above it, and one that does not parse or is over the runtime's limit is not
defined. In a fragment, an unknown name may be a macro from another file and is let pass.",
    invalid: r#"<p [text]="Math.round(n)"></p>"#,
    valid: r#"<p [text]="round(n)"></p>"#,
    check: Check::Page(check),
    ..ERROR
};

pub const JAVASCRIPT_GLOBALS: &[&str] =
    &["Math", "JSON", "Object", "Array", "Number", "String", "Date", "console"];

fn replacement(function: &str) -> Option<&'static str> {
    Some(match function {
        "parseInt" | "trunc" => "write `floor(x)`, or `ceil(x)` below zero",
        "parseFloat" | "Number" => "write `+x`",
        "String" => "write `'' + x`",
        "Boolean" => "write `!!x`",
        "isNaN" => "write `+x != +x`",
        "find" => "write `.filter(…)[0]`",
        "findIndex" => "write `.map(x => condition).indexOf(true)`",
        "every" => "write `!items.some(x => !condition)`",
        "forEach" => "write `.map(…)`",
        "push" => "write `.concat([item])`",
        "pop" => "write `.slice(0, -1)` for the rest",
        "shift" => "write `.slice(1)` for the rest",
        "at" => "write `[index]`",
        "trim" => "write `.split(' ').filter(word => word).join(' ')`",
        "startsWith" => "write `.indexOf(start) == 0`",
        "endsWith" => "write `.slice(-end.length) == end`",
        "replaceAll" => "write `.split(old).join(new)`",
        "toLocaleString" => "write `.toFixed(2)`",
        "length" => "write `.length` without parentheses",
        _ => return None,
    })
}

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let macros: FxHashMap<&str, ExpressionId> =
        page.definitions.iter().map(|found| (&*found.name, found.expression)).collect();
    let state_ids = LazyCell::new(|| {
        page.states.iter().filter_map(|state| state.id.as_deref()).collect::<FxHashSet<_>>()
    });
    for (id, expression) in page.expressions.iter_enumerated() {
        let Some(tree) = expression.tree() else { continue };
        let element = expression.element();
        for call in tree.calls().filter(|call| !expression.is_templated_at(call.name.span)) {
            let name = &*call.name.text;
            let is_function = || builtins::function(name).is_some();
            match &call.receiver {
                Some(_) if is_method(call) => {}
                Some(receiver) => match JAVASCRIPT_GLOBALS
                    .iter()
                    .find(|global| receiver.is_variable(global))
                {
                    Some(&global) if !state_ids.contains(global) => findings.report_with_remedy(
                        expression,
                        || expression.place(global_message(global, receiver.span, call)),
                        || {
                            let prefix = Edit::new(
                                Span::new(receiver.span.start(), call.name.span.start()),
                                "",
                            );
                            let is_certain =
                                global == "Math" && is_function() && !macros.contains_key(name);
                            expression
                                .edits_in_document(&[prefix])
                                .filter(|_| is_certain)
                                .map_or(Remedy::None, |edits| Remedy::fix("Remove `Math.`", edits))
                        },
                    ),
                    _ => findings.report(element, || expression.place(method_message(call))),
                },
                None if is_function() || page.macros_for(expression).resolve(call).is_some() => {}
                None => match macros.get(name) {
                    Some(&definition) if page.expressions[definition].is_unknown() => {}
                    Some(&definition) => {
                        findings.report(element, || macro_message(call, id, definition, page))
                    }
                    None if replacement(name).is_some()
                        || !context.may_define(Definition::Id, name) =>
                    {
                        findings.report(element, || expression.place(function_message(call, page)));
                    }
                    None => {}
                },
            }
        }
    }
}

fn is_method(call: &Call) -> bool {
    match call.receiver.as_ref().and_then(|receiver| receiver.as_string()) {
        Some(_) => builtins::find(Receiver::String, &call.name.text).is_some(),
        None => builtins::is_method(&call.name.text),
    }
}

fn global_message(global: &str, receiver: Span, call: &Call) -> Message<InExpression> {
    let name = &*call.name.text;
    let help = match builtins::function(name) {
        Some(_) => Some(format!("write `{name}` alone")),
        None => replacement(name).map(Into::into),
    };
    let text = format!(
        "amp-bind has no `{global}`, so {} gives null",
        quoted(&format!("{global}.{name}"))
    );
    Message::new(receiver.to(call.name.span), text).maybe_help(help)
}

fn method_message(call: &Call) -> Message<InExpression> {
    let name = &*call.name.text;
    let help = match replacement(name) {
        Some(help) => Some(help.into()),
        None if name == "includes" => {
            Some("only arrays have it: write `.indexOf(part) >= 0`".into())
        }
        None if builtins::function(name).is_some() => {
            Some(format!("it is a function: write `{name}(x)`").into())
        }
        None => Help::did_you_mean(name, builtins::methods().map(|method| method.name)),
    };
    let on = if builtins::is_method(name) { " for strings" } else { "" };
    Message::new(call.name.span, format!("amp-bind has no method {}{on}", quoted(name)))
        .maybe_help(help)
}

fn function_message(call: &Call, page: &Page) -> Message<InExpression> {
    let name = &*call.name.text;
    let macros = page.definitions.iter().map(|definition| &*definition.name);
    let help = match replacement(name) {
        Some(help) => Some(help.into()),
        None if builtins::is_method(name) => {
            Some(format!("it is a method: write `x.{name}(…)`").into())
        }
        None => Help::did_you_mean(
            name,
            builtins::functions().map(|function| function.name).chain(macros),
        ),
    };
    Message::new(
        call.name.span,
        format!("{} is neither a function of amp-bind nor a macro", quoted(name)),
    )
    .maybe_help(help)
}

/// The message for a call of a macro that the page has, but that AMP has not defined at that point.
fn macro_message(
    call: &Call,
    caller: ExpressionId,
    definition: ExpressionId,
    page: &Page,
) -> Message {
    let is_later = definition >= caller && page.expressions[caller].kind == ExpressionKind::Macro;
    let definition = &page.expressions[definition];
    let (cause, help) = match definition.size() {
        _ if is_later => (
            "is defined too late: a macro sees only earlier ones, and never itself".into(),
            "move its definition above this one",
        ),
        Some(size) => (
            format!("was dropped for its size: {size} operands, and AMP's limit is {MAX_OPERANDS}"),
            "make the macro smaller",
        ),
        None => ("is not defined, because it does not parse".into(), "fix the macro"),
    };
    let message =
        Message::new(call.name.span, format!("the macro {} {cause}", quoted(&call.name.text)));
    page.expressions[caller]
        .place(message.help(help))
        .label(definition.code.attribute.name_span, "the macro")
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, define, text};
    Tester::new(&RULE)
        .valid([
            text("f(1, 2)") + &define("f", "x + y"),
            text("round(n).toFixed(2).slice(1)"),
            text("{{helper}}(n)"),
        ])
        .invalid([
            text("'a'.«includes»(n)"),
            text("«JSON.stringify»(n)"),
            text("«parseInt»(n) + «slice»(n) + n.«abs»()"),
            text("{{a}}.«trim»()"),
            text("«Math.round»(«Math . max»(n, 1)) + «Math.trunc»(n)"),
            define("round", "x") + &text("«Math.round»(n)"),
            define("total", "x") + &text("«totl»(1)"),
            define("f", "«f»(x)"),
            define("f", "x «expression-syntax→+»") + &text("«f»(1)"),
            define("f", "x * «expression-syntax→.5»") + &text("«f»(1) + «Math.trunc»(n)"),
        ])
        .snapshot();
}
