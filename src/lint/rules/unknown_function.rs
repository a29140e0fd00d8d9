use super::{Context, Findings, Rule, Severity};
use crate::expr::eval::{ARRAY_METHODS, FUNCTIONS, NUMBER_METHODS, STRING_METHODS};
use crate::expr::{Call, RUNTIME_LIMIT};
use crate::page::{Expression, ExpressionKind, Page};
use crate::text::Span;
use crate::text::wording::{Advice, did_you_mean, quoted};
use rustc_hash::FxHashMap;

pub static RULE: Rule = Rule {
    name: "unknown-function",
    severity: Severity::Error,
    summary: "An expression calls something that amp-bind does not have",
    explanation: "\
amp-bind has a short list of functions and methods, and no `Math`, `JSON` or `Date`. A macro can
call only the macros above it, and one that does not parse or is over the runtime's limit is not
defined. In a fragment, an unknown name may be a macro from another file and is let pass.",
    faulty: r#"<p [text]="Math.round(n)"></p>"#,
    mended: r#"<p [text]="round(n)"></p>"#,
    check,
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
    let definitions: FxHashMap<&str, usize> = page
        .definitions
        .iter()
        .map(|definition| (&*definition.name, definition.expression))
        .collect();
    for (index, expression) in page.expressions.iter().enumerate() {
        for call in expression
            .tree()
            .into_iter()
            .flat_map(|tree| tree.calls())
            .filter(|call| !expression.is_unknown(call.name.span))
        {
            let name = &*call.name.text;
            let mut report = |advice: &dyn Fn() -> Advice| {
                findings.report(expression.element(), || expression.place(advice()))
            };
            if let Some(global) = javascript_global(call, page) {
                report(&|| global_advice(global, call));
            } else if call.receiver.is_some() {
                if !is_method(call) {
                    report(&|| method_advice(call));
                }
            } else if !FUNCTIONS.contains(&name)
                && page.macros_for(expression).resolve(call).is_none()
            {
                match definitions.get(name) {
                    Some(&defined) if page.expressions[defined].parsed.is_none() => {}
                    Some(&defined) => report(&|| {
                        macro_advice(
                            call,
                            defined >= index && expression.kind == ExpressionKind::Macro,
                            &page.expressions[defined],
                        )
                    }),
                    None if replacement(name).is_some() || context.is_self_contained() => {
                        report(&|| function_advice(call, page))
                    }
                    None => {}
                }
            }
        }
    }
}

fn methods() -> impl Iterator<Item = &'static str> {
    [ARRAY_METHODS, STRING_METHODS, NUMBER_METHODS].into_iter().flatten().copied()
}

fn is_method(call: &Call) -> bool {
    match call.receiver.as_ref().and_then(|receiver| receiver.as_string()) {
        Some(_) => STRING_METHODS.contains(&&*call.name.text),
        None => methods().any(|method| method == &*call.name.text),
    }
}

/// `Math` in `Math.round(…)`, where that cannot be a method of the page's own state.
fn javascript_global(call: &Call, page: &Page) -> Option<&'static str> {
    let receiver = call.receiver.as_ref()?;
    let global = JAVASCRIPT_GLOBALS.iter().find(|global| receiver.is_variable(global))?;
    (!is_method(call) && !page.states.iter().any(|state| state.id.as_deref() == Some(global)))
        .then_some(*global)
}

fn global_advice(global: &str, call: &Call) -> Advice {
    let name = &*call.name.text;
    let span = Span::new(
        call.receiver.as_ref().map_or(0, |receiver| receiver.span.start),
        call.name.span.end,
    );
    let help = if FUNCTIONS.contains(&name) {
        Some(format!("write `{name}` alone"))
    } else {
        replacement(name).map(Into::into)
    };
    Advice::new(
        span,
        format!(
            "amp-bind has no `{global}`, so {} gives null",
            quoted(&format!("{global}.{name}"))
        ),
    )
    .maybe_help(help)
}

fn method_advice(call: &Call) -> Advice {
    let name = &*call.name.text;
    let help = match replacement(name) {
        Some(help) => Some(help.into()),
        None if name == "includes" => {
            Some("only arrays have it: write `.indexOf(part) >= 0`".into())
        }
        None if FUNCTIONS.contains(&name) => Some(format!("it is a function: write `{name}(x)`")),
        None => did_you_mean(name, methods()),
    };
    let on = if methods().any(|method| method == name) { " for strings" } else { "" };
    Advice::new(call.name.span, format!("amp-bind has no method {}{on}", quoted(name)))
        .maybe_help(help)
}

fn function_advice(call: &Call, page: &Page) -> Advice {
    let name = &*call.name.text;
    let help = match replacement(name) {
        Some(help) => Some(help.into()),
        None if methods().any(|method| method == name) => {
            Some(format!("it is a method: write `x.{name}(…)`"))
        }
        None => did_you_mean(
            name,
            FUNCTIONS
                .iter()
                .copied()
                .chain(page.definitions.iter().map(|definition| &*definition.name)),
        ),
    };
    Advice::new(
        call.name.span,
        format!("{} is neither a function of amp-bind nor a macro", quoted(name)),
    )
    .maybe_help(help)
}

fn macro_advice(call: &Call, is_later: bool, definition: &Expression) -> Advice {
    let (cause, help) = match definition.size {
        _ if is_later => (
            "is defined too late: a macro sees only earlier ones, and never itself".into(),
            "move its definition above this one",
        ),
        Some(size) => (
            format!(
                "was dropped for its size: {size} operands, and AMP's limit is {RUNTIME_LIMIT}"
            ),
            "make the macro smaller",
        ),
        None => ("is not defined, because it does not parse".into(), "mend the macro"),
    };
    Advice::new(call.name.span, format!("the macro {} {cause}", quoted(&call.name.text))).help(help)
}

/// Each `Math.` that can be deleted to leave the function that was meant, in order.
pub fn needless_math_prefixes(expression: &Expression, page: &Page) -> Vec<Span> {
    let calls = expression.tree().into_iter().flat_map(|tree| tree.calls()).filter(|call| {
        let name = &*call.name.text;
        let is_shadowed = || page.definitions.iter().any(|definition| definition.name == name);
        javascript_global(call, page) == Some("Math") && FUNCTIONS.contains(&name) && !is_shadowed()
    });
    let mut prefixes: Vec<Span> = calls
        .filter_map(|call| {
            Some(Span::new(call.receiver.as_ref()?.span.start, call.name.span.start))
        })
        .collect();
    prefixes.sort();
    prefixes
}
